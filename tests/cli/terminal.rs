//! What holds for the output of every command. The commands come from `--help`, so none is missed.

use crate::events::ALEMBIC;
use crate::sandbox::{Run, Sandbox};

/// A run that prints, for each command.
const RUNS: &[&[&str]] = &[
    &["--help"],
    &["compile"],
    &["completions", "zsh"],
    &["demo"],
    &["doctor"],
    &["eval", "suite"],
    &["explain", ALEMBIC],
    &["export"],
    &["install"],
    &["library", "list"],
    &["lint"],
    &["list"],
    &["list", "--json"],
    &["mute", "postgres-tuning"],
    &["profile", "schema"],
    &["projects"],
    &["reindex"],
    &["search", "alembic"],
    &["stats"],
    &["suggest", ALEMBIC],
    &["toolbox"],
    &["toolbox", "check"],
    &["uninstall"],
    &["unmute", "postgres-tuning"],
];

fn furnished() -> Sandbox {
    let sandbox = Sandbox::with_skills();
    sandbox.write("project/.agents/skills/knit/SKILL.md", "---\nname: knit\n---\nKnit.");
    let skill = r#"{"id": "a", "text": "---\ndescription: Repair alembic heads\n---\nMerge."}"#;
    let query = r#"{"id": "q", "prompt": "alembic heads", "kind": "positive", "relevant": ["a"]}"#;
    sandbox.write("project/suite/skills.jsonl", skill);
    sandbox.write("project/suite/queries.jsonl", query);
    sandbox
}

fn help(sandbox: &Sandbox, command: &[String]) -> String {
    let words: Vec<&str> = command.iter().map(String::as_str).chain(["--help"]).collect();
    sandbox.run(&words).succeeds()
}

fn subcommands(help: &str) -> Vec<String> {
    let section = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let entries = section.take_while(|line| !line.is_empty()).filter(|it| !it.starts_with("   "));
    let names = entries.filter_map(|line| line.split_whitespace().next());
    names.filter(|name| *name != "help").map(String::from).collect()
}

#[test]
fn every_help_has_an_example_of_its_command() {
    let sandbox = Sandbox::new();
    let mut pending = vec![Vec::new()];
    while let Some(command) = pending.pop() {
        let help = help(&sandbox, &command);
        let examples = help.split_once("\nExample").map_or("", |(_, examples)| examples);
        let typed = format!("skillcue {}", command.join(" "));
        assert!(examples.contains(&typed), "`{typed} --help` has no example:\n{help}");
        pending.extend(subcommands(&help).into_iter().map(|it| [&command[..], &[it]].concat()));
    }
}

#[test]
fn every_command_has_a_run_here() {
    let commands = subcommands(&help(&Sandbox::new(), &[]));
    assert!(commands.contains(&"suggest".to_owned()));
    for command in commands.iter().filter(|command| *command != "hook") {
        assert!(RUNS.iter().any(|run| run[0] == command), "add a run of `{command}` to RUNS");
    }
}

#[test]
fn a_closed_pipe_is_no_error() {
    let (open, closed) = (furnished(), furnished());
    for run in RUNS {
        let expected = open.run(run);
        assert!(!expected.stdout.is_empty(), "{run:?} printed nothing: {expected:?}");

        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = closed.command(run).stdout(writer).output().unwrap();
        let stderr = String::from_utf8(output.stderr).unwrap();
        assert!(stderr.lines().count() <= expected.stderr.lines().count(), "{run:?}: {stderr}");
        assert_eq!(output.status.code(), expected.code, "{run:?}: {stderr}");
    }
}

/// `CLICOLOR_FORCE` stands in for a terminal.
#[test]
fn colour_needs_a_terminal_and_yields_to_no_color() {
    let coloured = |variables: &[(&str, &str)]| {
        let sandbox = furnished();
        let has_colour = |run: &&&[&str]| {
            let printed = Run::of(sandbox.command(run).envs(variables.iter().copied()), b"");
            printed.stdout.contains('\u{1b}') || printed.stderr.contains('\u{1b}')
        };
        RUNS.iter().filter(has_colour).map(|run| run.join(" ")).collect::<Vec<_>>()
    };
    assert_eq!(coloured(&[("TERM", "xterm")]), [""; 0]);
    assert_eq!(coloured(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]), [""; 0]);
    let forced = coloured(&[("CLICOLOR_FORCE", "1")]).join(",");
    assert!(forced.contains("lint,list") && !forced.contains("--json"), "{forced}");
}

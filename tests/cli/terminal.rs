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
    &["listing"],
    &["lint"],
    &["list"],
    &["list", "--json"],
    &["log"],
    &["mute", "postgres-tuning"],
    &["profile", "schema"],
    &["projects"],
    &["reindex"],
    &["replay"],
    &["search", "alembic"],
    &["stats"],
    &["suggest", ALEMBIC],
    &["teach", "garden-rota", "the plants are thirsty"],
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
    let list = help.split_once("\nUsage:").unwrap().1;
    let list = ["\nArguments:", "\nOptions:"]
        .iter()
        .fold(list, |list, end| list.split(end).next().unwrap());
    let section = list.lines().filter(|line| line.starts_with("  "));
    let entries = section.filter(|it| !it.starts_with("   "));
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
fn the_help_puts_the_everyday_commands_first_and_uses_plain_words() {
    let sandbox = Sandbox::new();
    let top = help(&sandbox, &[]);
    let commands = subcommands(&top);
    assert_eq!(commands[..3], ["demo", "replay", "install"]);
    assert!(top.contains("\nGet started:\n") && top.contains("\nMaintenance:\n"), "{top}");
    assert!(top.lines().all(|line| line.chars().count() <= 80), "{top}");
    for command in commands {
        let text = help(&sandbox, &[command]).to_lowercase().replace("--element", "");
        assert!(!["element", "facet", "hybrid"].iter().any(|word| text.contains(word)), "{text}");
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

/// The work goes on, and the exit code stays, when the reader of both streams has left.
#[test]
fn a_closed_pipe_cuts_no_work_short() {
    let sandbox = furnished();
    sandbox.write("home/.claude/skills/broken/SKILL.md", "---\nname: [");
    sandbox.write("shelf/weave/SKILL.md", "---\ndescription: Weave\n---\nWeave.");
    let unread = |arguments: &[&str]| {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = sandbox.command(arguments);
        command.stdout(writer.try_clone().unwrap()).stderr(writer).status().unwrap().code()
    };
    let skill = sandbox.path("home/.claude/skills/setup-agent/SKILL.md");
    assert_eq!(unread(&["install"]), Some(0));
    assert!(skill.exists() && sandbox.state_files("views").len() == 1);
    assert_eq!(unread(&["library", "add", "../shelf", "--allow-read"]), Some(0));
    assert!(sandbox.read("home/.claude/settings.json").contains("shelf/**"));
    assert_eq!(unread(&["uninstall"]), Some(0));
    assert!(!skill.exists());
    assert_eq!(unread(&["eval", "suite", "--min", "quiet=1"]), Some(1));
    sandbox.write("project/empty.agent.toml", "");
    assert_eq!(unread(&["profile", "validate", "empty.agent.toml"]), Some(1));
}

#[test]
fn advice_names_the_host_that_was_asked_about() {
    let sandbox = Sandbox::new();
    sandbox.write("home/.agents/skills/broken/SKILL.md", "no frontmatter");
    sandbox.write("home/.claude/skillcue/last-error", "a fault");
    for (command, advice) in
        [("projects", "reindex"), ("list", "reindex"), ("doctor", "doctor --fix")]
    {
        let Run { stdout, stderr, .. } = sandbox.run(&[command, "--host", "codex"]);
        let (printed, advice) = (stdout + &stderr, format!("skillcue {advice}"));
        let with_host = printed.matches(&format!("{advice} --host codex")).count();
        assert!(with_host > 0 && with_host == printed.matches(&advice).count(), "{printed}");
    }
}

/// What a command prints on a terminal of this many columns.
#[cfg(target_os = "linux")]
fn on_terminal(sandbox: &Sandbox, arguments: &[&str], columns: u16) -> String {
    use std::fs::File;
    use std::io::Read;
    use std::os::fd::FromRawFd;
    use std::ptr::{null, null_mut};

    let size = libc::winsize { ws_row: 24, ws_col: columns, ws_xpixel: 0, ws_ypixel: 0 };
    let (mut near, mut far) = (0, 0);
    // SAFETY: the pointers are valid or null, and each new descriptor gets one owner.
    let (mut near, far) = unsafe {
        assert_eq!(libc::openpty(&mut near, &mut far, null_mut(), null(), &size), 0);
        (File::from_raw_fd(near), File::from_raw_fd(far))
    };
    let mut command = sandbox.command(arguments);
    command.env("NO_COLOR", "1").stdout(far.try_clone().unwrap()).stderr(far.try_clone().unwrap());
    std::thread::scope(|scope| {
        // Another test's child may inherit the far end, so its closing cannot end the reading.
        scope.spawn(|| command.status().and_then(|_| std::io::Write::write_all(&mut &far, b"\0")));
        let bytes = std::io::BufReader::new(&mut near).bytes().map(Result::unwrap);
        String::from_utf8(bytes.take_while(|byte| *byte != 0).collect()).unwrap()
    })
}

#[cfg(target_os = "linux")]
#[test]
fn only_a_long_path_runs_past_a_narrow_terminal() {
    const COLUMNS: u16 = 50;
    /// These print a document, which must stay as it is.
    const DOCUMENTS: [&str; 5] = ["compile", "completions", "export", "profile", "toolbox"];
    let sandbox = furnished();
    let failing: &[&str] = &["mute", "alembic-repiar"];
    let for_reading = |run: &&&[&str]| !DOCUMENTS.contains(&run[0]) && !run.contains(&"--json");
    for run in RUNS.iter().filter(for_reading).chain([&failing]) {
        for line in on_terminal(&sandbox, run, COLUMNS).lines() {
            let unbreakable = line.rsplit(' ').next().filter(|word| word.contains('/'));
            let rest = line.strip_suffix(unbreakable.unwrap_or_default()).unwrap();
            assert!(rest.chars().count() <= COLUMNS.into(), "{run:?}: {line}");
        }
    }
}

#[cfg(target_os = "linux")]
#[test]
fn at_80_columns_every_name_can_be_copied() {
    let sandbox = Sandbox::new();
    let names = ["one", "two"]
        .map(|end| format!("backend-development-and-database-migration-repair-toolkit-{end}"));
    sandbox.skill(&names[0], "Repair an Alembic migration with multiple revision heads");
    sandbox.skill(&names[1], "Plan garden watering rotas");
    sandbox.session_start("s", "startup");
    sandbox.prompt("s", ALEMBIC).unwrap();
    for run in [&["list"][..], &["search", "alembic"], &["suggest", ALEMBIC], &["stats"], &["log"]]
    {
        let text = on_terminal(&sandbox, run, 80);
        assert!(text.contains(&names[0]), "{text}");
        assert!(text.lines().all(|line| line.chars().count() <= 80), "{text}");
    }
}

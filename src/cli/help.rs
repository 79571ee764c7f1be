//! The list of commands in `--help`, in groups with the everyday ones first. clap knows no groups,
//! so the list is laid out here and put into its template.

use clap::Command;

use super::terminal::wrapped;

/// A command that no group names is listed in the last.
const GROUPS: [(&str, &[&str]); 5] = [
    ("Get started", &["demo", "replay", "install", "doctor", "uninstall"]),
    ("See what it does", &["log", "stats", "listing", "list", "search", "suggest", "explain"]),
    ("Correct it", &["teach", "mute", "unmute", "library"]),
    ("For authors and teams", &["lint", "eval", "toolbox", "profile", "compile", "export"]),
    ("Maintenance", &["reindex", "projects", "hook", "completions"]),
];

pub fn with_groups(program: Command) -> Command {
    let (heading, literal) =
        (program.get_styles().get_header(), program.get_styles().get_literal());
    let mut commands: Vec<&Command> = program.get_subcommands().collect();
    commands.sort_by_key(|command| place(command));
    let width = commands.iter().map(|command| command.get_name().len()).max().unwrap_or(0);

    let mut template = "{about-with-newline}\n{usage-heading} {usage}\n".to_owned();
    for group in commands.chunk_by(|a, b| place(a).0 == place(b).0) {
        template += &format!("\n{heading}{}:{heading:#}\n", GROUPS[place(group[0]).0].0);
        for command in group {
            let about = command.get_about().map(ToString::to_string).unwrap_or_default();
            let (name, about) = (command.get_name(), wrapped(&about, width + 4));
            template += &format!("  {literal}{name:width$}{literal:#}  {about}\n");
        }
    }
    template += &format!("\n{heading}Options:{heading:#}\n{{options}}{{after-help}}");
    program.help_template(template)
}

/// The command's group, and its place in it.
fn place(command: &Command) -> (usize, usize) {
    for (group, (_, names)) in GROUPS.iter().enumerate() {
        if let Some(at) = names.iter().position(|name| *name == command.get_name()) {
            return (group, at);
        }
    }
    (GROUPS.len() - 1, usize::MAX)
}

use std::io::{self, IsTerminal};
use std::process::ExitCode;

use skillcue::{cli, hook, signals};

/// The hook runs before any argument parser, which would cost a third of its time, and whose exit
/// code for a usage error tells the host to erase the prompt.
fn main() -> ExitCode {
    signals::survive_file_size_limit();
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    match arguments.as_slice() {
        [command, flag] if command == "hook" && (flag == "--help" || flag == "-h") => cli::run(),
        [command, flags @ ..] if command == "hook" => hook::run(flags),
        // Some hosts drop a hook's arguments.
        [] if !io::stdin().is_terminal() => hook::run(&[]),
        _ => cli::run(),
    }
}

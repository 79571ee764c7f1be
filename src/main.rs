#![cfg_attr(all(target_os = "linux", target_env = "gnu"), no_main)]

use std::io::{self, IsTerminal};

use skillcue::base::process;
use skillcue::{cli, hook};

/// Entered straight from the C library: see [`process::without_runtime`].
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[unsafe(no_mangle)]
extern "C" fn main() -> std::ffi::c_int {
    process::without_runtime(dispatch)
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
fn main() -> std::process::ExitCode {
    dispatch().into()
}

/// The hook runs before any argument parser, which would cost a third of its time, and whose exit
/// code for a usage error tells the host to erase the prompt.
fn dispatch() -> u8 {
    process::survive_file_size_limit();
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let flags = match arguments.as_slice() {
        [command, flag] if command == "hook" && (flag == "--help" || flag == "-h") => {
            return cli::run();
        }
        [command, flags @ ..] if command == "hook" => flags,
        // Some hosts drop a hook's arguments.
        [] if !io::stdin().is_terminal() => &[],
        _ => return cli::run(),
    };
    hook::run(flags);
    process::exit_at_once()
}

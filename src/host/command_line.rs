//! The hook as a line for a shell, for hosts that cannot run a program without one.

/// `program` as one word that the shell runs: PowerShell on Windows, a POSIX shell elsewhere.
pub fn quoted(program: &str) -> String {
    let is_plain = |c: char| {
        c.is_ascii_alphanumeric() || "/._-".contains(c) || cfg!(windows) && r"\:".contains(c)
    };
    if program.chars().all(is_plain) {
        program.to_owned()
    } else if cfg!(windows) {
        format!("& '{}'", program.replace('\'', "''"))
    } else {
        // Gemini CLI fills in `$NAME` anywhere in its settings, so no name may follow a `$`.
        format!("'{}'", program.replace('\'', r"'\''").replace('$', "$''"))
    }
}

/// The program of a line that runs just `PROGRAM`, `PROGRAM hook` or `PROGRAM hook --host NAME`.
///
/// More words make it someone's own command line, such as `notify && skillcue`.
pub fn hook_program(line: &str) -> Option<String> {
    let line = line.trim().trim_end_matches(ALWAYS_SUCCEEDS);
    let line = if cfg!(windows) { &line.trim_start_matches('&').replace('\\', "/") } else { line };
    let words = shlex::split(line)?;
    match words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        [program] | [program, "hook"] | [program, "hook", "--host", _] => Some(program.to_owned()),
        [program, "hook", flag] if flag.starts_with("--host=") => Some(program.to_owned()),
        _ => None,
    }
}

/// Ends a line, in either shell, so that even a missing executable exits with 0.
pub const ALWAYS_SUCCEEDS: &str = "; exit 0";

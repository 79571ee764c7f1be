use std::process::ExitCode;

fn main() -> ExitCode {
    skillcue::cli::run()
}

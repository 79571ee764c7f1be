use clap::Args;

use super::{Globals, Outcome};

/// Answer one event from the host, read on stdin
///
/// The host runs this at the start of a session and on every prompt. It prints one JSON object or
/// nothing, and always exits 0. SKILLCUE_DISABLE=1 silences it; SKILLCUE_LOG=1 makes it explain
/// itself on stderr.
#[derive(Args)]
#[command(after_help = r#"Example:
  echo '{"hook_event_name":"UserPromptSubmit","prompt":"tune this query"}' | skillcue hook"#)]
pub struct Hook {}

impl Hook {
    /// Reached only when a flag comes before `hook`: otherwise `main` goes straight to the hook.
    pub fn run(self, globals: &Globals) -> Outcome {
        let mut flags = vec!["--host".into(), globals.host.adapter().id().into()];
        flags.extend(globals.project.iter().flat_map(|path| ["--project".into(), path.into()]));
        crate::hook::run(&flags);
        Outcome::Fine
    }
}

//! A host runs both the plugin's hook and one in its settings, at the same moment. The plugin's
//! stands by, so that skillcue speaks once and the two never have to agree on anything.

use super::log;
use crate::host::{Environment, EventKind, claude_plugin};
use crate::session::Standby;

/// Settings are read at a start and after a change. A prompt reads only the result.
pub fn is_left_to_settings(environment: &Environment, kind: &EventKind) -> bool {
    if !claude_plugin::is_this_process() {
        return false;
    }
    if matches!(kind, EventKind::SessionStart(_))
        && let Err(error) = claude_plugin::stand_in_for_launcher()
    {
        log(format_args!("cannot provide the plugin's executable: {error}"));
    }
    let known = match kind {
        EventKind::SessionStart(_) | EventKind::Change => None,
        _ => Standby::read(environment),
    };
    let standby = known.unwrap_or_else(|| {
        let standby = Standby::for_events(&claude_plugin::events_in_settings(environment));
        if let Err(error) = standby.write(environment) {
            log(format_args!("cannot note what the settings run: {error}"));
        }
        standby
    });
    standby.covers(claude_plugin::event_name(kind))
}

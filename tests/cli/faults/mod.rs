//! Whatever goes wrong, the hook exits 0 and gives no wrong name, and the next start repairs it.

mod builders;
mod concurrency;
mod crashes;
mod damage;
mod edits;
mod hostile_text;
mod limits;
#[cfg(unix)]
mod links;
#[cfg(target_os = "linux")]
mod machines;
#[cfg(unix)]
mod system;

use crate::events::ALEMBIC;
use crate::sandbox::Sandbox;

/// The right name, or none.
#[track_caller]
fn assert_harmless(sandbox: &Sandbox) {
    let named = sandbox.named(ALEMBIC);
    assert!(named.is_empty() || named == ["alembic-repair"], "{named:?}");
}

#[track_caller]
fn assert_repaired_by_a_start(sandbox: &Sandbox) {
    sandbox.session_start("s", "startup");
    assert_eq!(sandbox.named(ALEMBIC), ["alembic-repair"]);
}

//! Text that a command is given on stdin.

use std::io::{self, Read};

use anyhow::{Context, ensure};

use super::BadInput;
use crate::base::files::Text;
use crate::hook::MAX_INPUT_BYTES;
use crate::host::without_envelopes;

/// The argument itself, or all of stdin for `-`, without what a host or a tool put around it.
pub fn prompt(argument: String) -> anyhow::Result<String> {
    let text = if argument == "-" { stdin("prompt", MAX_INPUT_BYTES as u64)? } else { argument };
    Ok(without_envelopes(&text).to_owned())
}

/// All of stdin. An error calls it `what`.
pub fn stdin(what: &str, max_bytes: u64) -> anyhow::Result<String> {
    let mut bytes = Vec::new();
    (io::stdin().take(max_bytes + 1).read_to_end(&mut bytes))
        .context(BadInput(format!("cannot read the {what} from stdin")))?;
    ensure!(
        bytes.len() as u64 <= max_bytes,
        BadInput(format!("the {what} is over the limit of {max_bytes} bytes"))
    );
    Ok(Text::decode(bytes).into_string())
}

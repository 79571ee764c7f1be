//! A prompt given on the command line.

use std::io::{self, Read};

use anyhow::{Context, ensure};

use super::BadInput;
use crate::base::files::Text;
use crate::hook::MAX_INPUT_BYTES;
use crate::host::without_envelopes;

/// The argument itself, or all of stdin for `-`, without what a host or a tool put around it.
pub fn read(argument: String) -> anyhow::Result<String> {
    if argument != "-" {
        return Ok(without_envelopes(&argument).to_owned());
    }
    let mut bytes = Vec::new();
    (io::stdin().take(MAX_INPUT_BYTES as u64 + 1).read_to_end(&mut bytes))
        .context(BadInput("cannot read the prompt from stdin".into()))?;
    ensure!(
        bytes.len() <= MAX_INPUT_BYTES,
        BadInput(format!("the prompt is over the limit of {MAX_INPUT_BYTES} bytes"))
    );
    Ok(without_envelopes(Text::decode(bytes).as_str()).to_owned())
}

//! Reads one JSON object from stdin, without waiting for the end of the input.

mod scanner;

use std::io::{self, ErrorKind, Read};
use std::time::Duration;

use super::Failure;
use crate::base::process;
use scanner::Scanner;

/// Far more than fits in any model's context.
pub const MAX_INPUT_BYTES: usize = 32 << 20;
/// Holds most events, within one page of memory.
const FIRST_READ_BYTES: usize = 2 << 10;
/// A pipe's capacity: no read gives more.
const MAX_READ_BYTES: usize = 64 << 10;
/// A host writes its event at once. This is under the timeout that `install` registers.
const PATIENCE: Duration = Duration::from_secs(3);

pub fn read_event() -> Result<String, Failure> {
    read_object(PatientStdin)
}

pub fn read_object(mut input: impl Read) -> Result<String, Failure> {
    let (mut bytes, mut buffer) = (Vec::new(), vec![0; FIRST_READ_BYTES]);
    let mut scanner = Scanner::default();
    let mut total = 0;
    let end = loop {
        let count = match input.read(&mut buffer) {
            Ok(0) => return Err(Failure::NoObject),
            Ok(count) => count,
            Err(error) if error.kind() == ErrorKind::Interrupted => 0,
            Err(error) => return Err(Failure::Input(error)),
        };
        bytes.extend_from_slice(&buffer[..count]);
        if count == buffer.len() && count < MAX_READ_BYTES {
            buffer = vec![0; (4 * count).min(MAX_READ_BYTES)];
        }
        total += count;
        if total > MAX_INPUT_BYTES {
            return Err(Failure::InputTooLarge(MAX_INPUT_BYTES));
        }
        if let Some(end) = scanner.find_end(&mut bytes)? {
            break end;
        }
    };
    // JSON is UTF-8. `Text` would ask the processor for its features, which a virtual machine
    // answers in a twentieth of the hook's time.
    Ok(String::from_utf8_lossy(&bytes[..end]).trim_start_matches('\u{FEFF}').to_owned())
}

/// Stdin that gives up on a writer that has stalled.
struct PatientStdin;

impl Read for PatientStdin {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        process::read_stdin_within(PATIENCE, buffer)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_end_is_found_wherever_the_reads_split() {
        let object = r#" {"a":"}\\","b":{"c":["\"}{"]},"語":1}"#;
        let input = format!("\u{FEFF}{object}{{\"next\":");
        for split in 0..input.len() {
            let (first, second) = input.as_bytes().split_at(split);
            assert_eq!(read_object(first.chain(second)).unwrap(), object, "split at {split}");
        }
    }

    #[test]
    fn a_long_string_keeps_its_ends_whatever_the_cuts_fall_on() {
        for unit in ["a", "語", r"\\", r#"\""#, r"\u8a9e", r#"\\\""#, r#"{\"k\":1}\n"#] {
            for padding in (0..6).map(|count| "x".repeat(count)) {
                let paste = unit.repeat((1 << 20) / unit.len());
                let event = format!(r#"{{"a":"first{padding}{paste}{padding}last","b":"}}"}}"#);
                let kept = read_object(event.as_bytes()).unwrap();
                assert!((500_000..530_000).contains(&kept.len()), "{unit}: {}", kept.len());
                let kept: serde_json::Value = serde_json::from_str(&kept).unwrap();
                let text = kept["a"].as_str().unwrap();
                assert!(text.starts_with("first") && text.ends_with("last"), "{unit}");
                assert!(!text.contains(char::REPLACEMENT_CHARACTER) && kept["b"] == "}", "{unit}");
            }
        }
    }

    #[test]
    fn endless_input_is_refused() {
        let endless = br#"{"prompt":""#.chain(io::repeat(b'a'));
        assert!(matches!(read_object(endless), Err(Failure::InputTooLarge(_))));
        assert!(matches!(read_object(io::repeat(0)), Err(Failure::NoObject)));
    }
}

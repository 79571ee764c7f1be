//! Reads one JSON object from stdin, without waiting for the end of the input.

use std::io::{self, ErrorKind, Read};

use super::Silence;

/// Far more than fits in any model's context.
pub const MAX_INPUT_BYTES: usize = 32 << 20;
/// Holds most events, within one page of memory.
const FIRST_READ_BYTES: usize = 2 << 10;
/// A pipe's capacity: no read gives more.
const MAX_READ_BYTES: usize = 64 << 10;
const BYTE_ORDER_MARK: &[u8] = b"\xEF\xBB\xBF";

pub fn read_event() -> Result<String, Silence> {
    read_object(PatientStdin)
}

fn read_object(mut input: impl Read) -> Result<String, Silence> {
    let mut bytes = Vec::new();
    let mut scanner = Scanner::default();
    let mut filled = 0;
    let end = loop {
        if filled > MAX_INPUT_BYTES {
            return Err(Silence::InputTooLarge(MAX_INPUT_BYTES));
        }
        bytes.resize(filled + filled.clamp(FIRST_READ_BYTES, MAX_READ_BYTES), 0);
        match input.read(&mut bytes[filled..]) {
            Ok(0) => return Err(Silence::NoObject),
            Ok(count) => filled += count,
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => return Err(Silence::Input(error)),
        }
        if let Some(end) = scanner.find_end(&bytes[..filled])? {
            break end;
        }
    };
    bytes.truncate(end);
    if bytes.starts_with(BYTE_ORDER_MARK) {
        bytes.drain(..BYTE_ORDER_MARK.len());
    }
    Ok(String::from_utf8(bytes)
        .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned()))
}

/// Matches braces across reads. Whether what lies between them is JSON is the parser's business.
#[derive(Default)]
struct Scanner {
    position: usize,
    depth: usize,
    in_string: bool,
}

impl Scanner {
    fn find_end(&mut self, bytes: &[u8]) -> Result<Option<usize>, Silence> {
        while let Some(&byte) = bytes.get(self.position) {
            self.position += 1;
            match (self.in_string, byte) {
                (true, b'"') => self.in_string = false,
                (true, b'\\') => self.position += 1,
                (true, _) => {
                    let rest = &bytes[self.position..];
                    self.position += memchr::memchr2(b'"', b'\\', rest).unwrap_or(rest.len());
                }
                (false, b'{') => self.depth += 1,
                (false, _) if byte.is_ascii_whitespace() || BYTE_ORDER_MARK.contains(&byte) => {}
                (false, _) if self.depth == 0 => return Err(Silence::NoObject),
                (false, b'"') => self.in_string = true,
                (false, b'}') if self.depth == 1 => return Ok(Some(self.position)),
                (false, b'}') => self.depth -= 1,
                (false, _) => {}
            }
        }
        Ok(None)
    }
}

/// Unbuffered stdin that gives up on a writer that has stalled.
struct PatientStdin;

#[cfg(unix)]
impl Read for PatientStdin {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        /// A host writes its event at once. This is under the timeout that `install` registers.
        const PATIENCE_MILLISECONDS: i32 = 3_000;

        let mut stdin = libc::pollfd { fd: libc::STDIN_FILENO, events: libc::POLLIN, revents: 0 };
        // SAFETY: the pointer is to one valid `pollfd`, and the count says one.
        if unsafe { libc::poll(&raw mut stdin, 1, PATIENCE_MILLISECONDS) } == 0 {
            return Err(ErrorKind::TimedOut.into());
        }
        // SAFETY: the pointer and the length are those of one writable slice.
        let count = unsafe { libc::read(stdin.fd, buffer.as_mut_ptr().cast(), buffer.len()) };
        usize::try_from(count).map_err(|_| io::Error::last_os_error())
    }
}

#[cfg(not(unix))]
impl Read for PatientStdin {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        io::stdin().read(buffer)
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
    fn endless_input_is_refused() {
        let endless = br#"{"prompt":""#.chain(io::repeat(b'a'));
        assert!(matches!(read_object(endless), Err(Silence::InputTooLarge(_))));
        assert!(matches!(read_object(io::repeat(0)), Err(Silence::NoObject)));
    }
}

/// Why bytes cannot be read as an index. The remedy is always to build the index again.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("not an index file")]
    Foreign,
    #[error("index format {found}, where {expected} is current")]
    Version { expected: u32, found: u32 },
    #[error("damaged index: {0}")]
    Damaged(&'static str),
}

/// For a writer that copies from a damaged index.
impl From<Error> for std::io::Error {
    fn from(error: Error) -> Self {
        Self::new(std::io::ErrorKind::InvalidData, error)
    }
}

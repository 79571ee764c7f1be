//! Checksummed values, alone or in a table that is read one record at a time.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::Error;
use crate::bytes::{Section, checksum, u32_at};

/// Bounds what a crafted length can make the decoder allocate.
const MAX_DECODED_BYTES: usize = 1 << 29;

/// A value as checksummed bytes.
///
/// # Panics
/// If the value refuses to serialise, as a path that is not UTF-8 does.
pub fn encode<T: Serialize + ?Sized>(value: &T) -> Vec<u8> {
    let bytes = bincode::serde::encode_to_vec(value, bincode::config::standard());
    seal(bytes.expect("index values are plain data"))
}

pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Error> {
    let config = bincode::config::standard().with_limit::<MAX_DECODED_BYTES>();
    let decoded = bincode::serde::borrow_decode_from_slice(unseal(bytes)?, config);
    decoded.map(|(value, _)| value).map_err(|_| Error::Damaged("a record does not decode"))
}

/// Appends a checksum to raw bytes.
pub fn seal(mut bytes: Vec<u8>) -> Vec<u8> {
    bytes.extend(checksum(&bytes).to_le_bytes());
    bytes
}

/// Checks and removes the checksum that [`seal`] appended.
pub fn unseal(bytes: &[u8]) -> Result<&[u8], Error> {
    match bytes.split_last_chunk() {
        Some((content, sum)) if checksum(content) == u32::from_le_bytes(*sum) => Ok(content),
        _ => Err(Error::Damaged("wrong record checksum")),
    }
}

/// A table of byte strings. Opening it costs nothing, and a record costs two small reads.
#[derive(Clone, Copy)]
pub struct Records<'a>(Section<'a>);

impl<'a> Records<'a> {
    pub fn new(section: Section<'a>) -> Self {
        Self(section)
    }

    pub fn count(&self) -> Result<usize, Error> {
        let first_start = u32::from_le_bytes(self.0.array(0)?) as usize;
        Ok((first_start / 4).saturating_sub(1))
    }

    /// Decodes a record that [`encode`] wrote.
    pub fn get<T: DeserializeOwned>(&self, index: usize) -> Result<T, Error> {
        decode(self.raw(index)?.fetch(&mut Vec::new()))
    }

    pub fn raw(&self, index: usize) -> Result<Section<'a>, Error> {
        let bounds: [u8; 8] = self.0.array(index.saturating_mul(4))?;
        self.between(&bounds)
    }

    pub(crate) fn raw_with_offsets_in_place(&self, index: usize) -> Result<Section<'a>, Error> {
        self.between(self.0.bytes().get(index.saturating_mul(4)..).unwrap_or_default())
    }

    fn between(&self, offsets: &[u8]) -> Result<Section<'a>, Error> {
        self.0.slice(u32_at(offsets, 0)? as usize..u32_at(offsets, 4)? as usize)
    }
}

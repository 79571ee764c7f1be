//! Checked access to a file's bytes.

use std::ops::Range;

use crate::Error;

/// Copies bytes out of the file behind a mapping.
///
/// The first touch of a mapped page costs about eight positioned reads, so a process that
/// lives for one query reads scattered bytes this way.
pub trait FarReader: Sync {
    /// Fills `buffer` from `offset`, or returns false.
    fn read_at(&self, offset: usize, buffer: &mut [u8]) -> bool;
}

/// A run of bytes that knows where it lies in its file.
#[derive(Clone, Copy)]
pub struct Section<'a> {
    bytes: &'a [u8],
    offset: usize,
    far: Option<&'a dyn FarReader>,
}

impl<'a> Section<'a> {
    pub fn whole_file(bytes: &'a [u8], far: Option<&'a dyn FarReader>) -> Self {
        Self { bytes, offset: 0, far }
    }

    /// The bytes in place.
    pub fn bytes(&self) -> &'a [u8] {
        self.bytes
    }

    pub fn slice(&self, range: Range<usize>) -> Result<Self, Error> {
        let bytes = self.bytes.get(range.clone()).ok_or(Error::Damaged("offset out of bounds"))?;
        Ok(Self { bytes, offset: self.offset + range.start, far: self.far })
    }

    /// The bytes, copied into `buffer` if there is a far reader and in place otherwise.
    pub fn fetch<'b>(&self, buffer: &'b mut Vec<u8>) -> &'b [u8]
    where
        'a: 'b,
    {
        let Some(far) = self.far else { return self.bytes };
        if buffer.len() < self.bytes.len() {
            buffer.resize(self.bytes.len(), 0);
        }
        let copy = &mut buffer[..self.bytes.len()];
        if far.read_at(self.offset, copy) { copy } else { self.bytes }
    }

    pub(crate) fn array<const N: usize>(&self, at: usize) -> Result<[u8; N], Error> {
        let part = self.slice(at..at.saturating_add(N))?;
        let mut array = [0; N];
        if !self.far.is_some_and(|far| far.read_at(part.offset, &mut array)) {
            array.copy_from_slice(part.bytes);
        }
        Ok(array)
    }
}

pub(crate) fn u32_at(bytes: &[u8], at: usize) -> Result<u32, Error> {
    let field = bytes.get(at..).and_then(<[u8]>::first_chunk).ok_or(Error::Damaged("cut short"))?;
    Ok(u32::from_le_bytes(*field))
}

/// A length or offset as it is stored.
///
/// # Panics
/// Past 4 GiB, which the limits on elements keep an index well under.
pub(crate) fn stored(value: usize) -> [u8; 4] {
    u32::try_from(value).expect("an index file is under 4 GiB").to_le_bytes()
}

pub(crate) fn checksum(bytes: &[u8]) -> u32 {
    xxhash_rust::xxh3::xxh3_64(bytes) as u32
}

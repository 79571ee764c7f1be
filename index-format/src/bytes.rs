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

/// Linux maps this much at the first touch of a file, and whoever opens one touches its header.
const MAPPED_WITH_HEADER: usize = 64 << 10;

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

    /// The bytes, copied into `buffer` if they are far and there is a reader, and otherwise in place.
    pub fn fetch<'b>(&self, buffer: &'b mut Vec<u8>) -> &'b [u8]
    where
        'a: 'b,
    {
        if self.far_reader().is_some() && buffer.len() < self.bytes.len() {
            buffer.resize(self.bytes.len(), 0);
        }
        self.fetch_into(buffer)
    }

    /// Like [`Self::fetch`], but bytes that do not fit into `buffer` are read in place.
    pub(crate) fn fetch_into<'b>(&self, buffer: &'b mut [u8]) -> &'b [u8]
    where
        'a: 'b,
    {
        if let (Some(far), Some(copy)) = (self.far_reader(), buffer.get_mut(..self.bytes.len()))
            && far.read_at(self.offset, copy)
        {
            return copy;
        }
        self.bytes
    }

    pub(crate) fn array<const N: usize>(&self, at: usize) -> Result<[u8; N], Error> {
        let (part, mut buffer, mut array) = (self.slice(at..at.saturating_add(N))?, [0; N], [0; N]);
        array.copy_from_slice(part.fetch_into(&mut buffer));
        Ok(array)
    }

    fn far_reader(&self) -> Option<&'a dyn FarReader> {
        self.far.filter(|_| self.offset + self.bytes.len() > MAPPED_WITH_HEADER)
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

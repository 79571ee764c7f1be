//! The envelope of every index file: a header, a table of tagged sections, and the sections.

use std::io::{self, Seek, Write};

use xxhash_rust::xxh3::Xxh3Default;

use crate::bytes::{FarReader, Section, checksum, stored, u32_at};
use crate::{Error, seal};

/// Raised by any change to a layout in `FORMAT.md`.
pub const VERSION: u32 = 2;

/// Names a kind of file, or a section within one.
pub type Tag = [u8; 4];

const MAGIC: &[u8; 8] = b"skillcue";
const VERSION_AT: usize = 8;
const KIND_AT: usize = 12;
const LENGTH_AT: usize = 16;
const BODY_CHECKSUM_AT: usize = 20;
const SECTION_COUNT_AT: usize = 24;
const TABLE_AT: usize = 28;
const ENTRY_BYTES: usize = 12;

#[derive(Clone, Copy)]
pub struct Container<'a> {
    file: Section<'a>,
    /// Up to and including its own checksum.
    header: &'a [u8],
}

impl<'a> Container<'a> {
    /// Checks the header and the file's length, and reads nothing else.
    pub fn open(bytes: &'a [u8], kind: Tag) -> Result<Self, Error> {
        Self::open_with(bytes, kind, None)
    }

    /// Like [`Self::open`], with a cheaper way to read scattered parts of the same bytes.
    pub fn open_with(
        bytes: &'a [u8],
        kind: Tag,
        far: Option<&'a dyn FarReader>,
    ) -> Result<Self, Error> {
        if !bytes.starts_with(MAGIC) {
            return Err(Error::Foreign);
        }
        let found = u32_at(bytes, VERSION_AT)?;
        if found != VERSION {
            return Err(Error::Version { expected: VERSION, found });
        }
        let sections = u32_at(bytes, SECTION_COUNT_AT)? as usize;
        let table_end = sections.saturating_mul(ENTRY_BYTES).saturating_add(TABLE_AT);
        if u32_at(bytes, table_end)? != checksum(&bytes[..table_end]) {
            return Err(Error::Damaged("wrong header checksum"));
        }
        if bytes[KIND_AT..LENGTH_AT] != kind {
            return Err(Error::Foreign);
        }
        if u32_at(bytes, LENGTH_AT)? as usize != bytes.len() {
            return Err(Error::Damaged("wrong length"));
        }
        Ok(Self { file: Section::whole_file(bytes, far), header: &bytes[..table_end + 4] })
    }

    pub fn section(&self, tag: Tag) -> Result<Section<'a>, Error> {
        let entry = self.header[TABLE_AT..]
            .chunks_exact(ENTRY_BYTES)
            .find(|entry| entry[..4] == tag)
            .ok_or(Error::Damaged("a section is missing"))?;
        let start = u32_at(entry, 4)? as usize;
        self.file.slice(start..start.saturating_add(u32_at(entry, 8)? as usize))
    }

    /// Reads the whole file and compares it with its checksum.
    pub fn verify(&self) -> Result<(), Error> {
        let body = &self.file.bytes()[self.header.len()..];
        if checksum(body) == u32_at(self.header, BODY_CHECKSUM_AT)? {
            Ok(())
        } else {
            Err(Error::Damaged("wrong file checksum"))
        }
    }
}

/// Lays sections out in the order given, so the hot ones should come first.
pub struct ContainerWriter<'a> {
    kind: Tag,
    /// Each one's tag and length.
    sections: Vec<(Tag, usize)>,
    pieces: Vec<Piece<'a>>,
}

/// A stretch of the file.
pub(crate) enum Piece<'a> {
    Held(Vec<u8>),
    Borrowed(&'a [u8]),
    /// Bytes that wait in a scratch file, at this offset and of this length.
    Spilled(&'a dyn Spill, u64, usize),
}

/// A scratch file, which keeps what has been made of a large corpus out of memory.
pub(crate) trait Spill {
    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()>;
}

impl Piece<'_> {
    fn len(&self) -> usize {
        match self {
            Self::Held(bytes) => bytes.len(),
            Self::Borrowed(bytes) => bytes.len(),
            Self::Spilled(.., length) => *length,
        }
    }

    fn bytes<'b>(&'b self, buffer: &'b mut Vec<u8>) -> io::Result<&'b [u8]> {
        Ok(match *self {
            Self::Held(ref bytes) => bytes,
            Self::Borrowed(bytes) => bytes,
            Self::Spilled(spill, offset, length) => {
                buffer.resize(length, 0);
                spill.read_at(offset, buffer)?;
                buffer
            }
        })
    }
}

impl<'a> ContainerWriter<'a> {
    pub fn new(kind: Tag) -> Self {
        Self { kind, sections: Vec::new(), pieces: Vec::new() }
    }

    pub fn add(&mut self, tag: Tag, bytes: Vec<u8>) -> &mut Self {
        self.add_pieces(tag, vec![Piece::Held(bytes)])
    }

    pub(crate) fn add_pieces(&mut self, tag: Tag, pieces: Vec<Piece<'a>>) -> &mut Self {
        self.sections.push((tag, pieces.iter().map(Piece::len).sum()));
        self.pieces.extend(pieces);
        self
    }

    /// Adds a table that [`Records`](crate::Records) can read.
    pub fn add_records(
        &mut self,
        tag: Tag,
        records: impl IntoIterator<Item = Vec<u8>>,
    ) -> &mut Self {
        self.add_table(tag, records.into_iter().map(Piece::Held).collect())
    }

    pub(crate) fn add_table(&mut self, tag: Tag, records: Vec<Piece<'a>>) -> &mut Self {
        let mut end = (records.len() + 1) * 4;
        let mut offsets = Vec::from(stored(end));
        for record in &records {
            end += record.len();
            offsets.extend(stored(end));
        }
        self.sections.push((tag, end));
        self.pieces.push(Piece::Held(offsets));
        self.pieces.extend(records);
        self
    }

    /// Makes a write for each piece, so `file` should be buffered. The header is written again at
    /// the end, when the checksum is known.
    pub fn write_to(&self, mut file: impl Write + Seek) -> io::Result<()> {
        let (mut body, mut buffer) = (Xxh3Default::new(), Vec::new());
        file.write_all(&self.header(0))?;
        for piece in &self.pieces {
            let bytes = piece.bytes(&mut buffer)?;
            body.update(bytes);
            file.write_all(bytes)?;
        }
        file.rewind()?;
        file.write_all(&self.header(body.digest() as u32))
    }

    fn header(&self, body_checksum: u32) -> Vec<u8> {
        let mut start = TABLE_AT + self.sections.len() * ENTRY_BYTES + 4;
        let body_length: usize = self.sections.iter().map(|(_, length)| length).sum();

        let mut header = Vec::from(MAGIC);
        header.extend(VERSION.to_le_bytes());
        header.extend(self.kind);
        header.extend(stored(start + body_length));
        header.extend(body_checksum.to_le_bytes());
        header.extend(stored(self.sections.len()));
        for &(tag, length) in &self.sections {
            header.extend([tag, stored(start), stored(length)].as_flattened());
            start += length;
        }
        seal(header)
    }
}

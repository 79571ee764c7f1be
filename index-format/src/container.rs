//! The envelope of every index file: a header, a table of tagged sections, and the sections.

use crate::Error;
use crate::bytes::{FarReader, Section, checksum, stored, u32_at};

/// Raised by any change to a layout in `FORMAT.md`.
pub const VERSION: u32 = 1;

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
pub struct ContainerWriter {
    kind: Tag,
    sections: Vec<(Tag, Vec<u8>)>,
}

impl ContainerWriter {
    pub fn new(kind: Tag) -> Self {
        Self { kind, sections: Vec::new() }
    }

    pub fn add(&mut self, tag: Tag, bytes: Vec<u8>) -> &mut Self {
        self.sections.push((tag, bytes));
        self
    }

    pub fn finish(self) -> Vec<u8> {
        let table_end = TABLE_AT + self.sections.len() * ENTRY_BYTES;
        let body_start = table_end + 4;
        let length = body_start + self.sections.iter().map(|(_, bytes)| bytes.len()).sum::<usize>();

        let mut file = Vec::with_capacity(length);
        file.extend(MAGIC);
        file.extend(VERSION.to_le_bytes());
        file.extend(self.kind);
        file.extend(stored(length));
        file.extend([0; 4]);
        file.extend(stored(self.sections.len()));
        let mut start = body_start;
        for (tag, bytes) in &self.sections {
            file.extend([*tag, stored(start), stored(bytes.len())].as_flattened());
            start += bytes.len();
        }
        file.extend([0; 4]);
        for (_, bytes) in self.sections {
            file.extend(bytes);
        }

        let body_checksum = checksum(&file[body_start..]).to_le_bytes();
        file[BODY_CHECKSUM_AT..SECTION_COUNT_AT].copy_from_slice(&body_checksum);
        let header_checksum = checksum(&file[..table_end]).to_le_bytes();
        file[table_end..body_start].copy_from_slice(&header_checksum);
        file
    }
}

//! An index file in memory.

use std::fs::File;
use std::path::Path;

use memmap2::Mmap;
use skillcue_index::FarReader;

use super::Error;
use crate::base::files::{Stamp, open_without_waiting, read_exact_at};

pub struct Mapped {
    file: File,
    map: Mmap,
}

impl Mapped {
    pub fn open(path: &Path) -> Result<Self, Error> {
        let file = open_without_waiting(path).map_err(Error::reading(path))?;
        // SAFETY: index files are never changed in place. They are replaced by rename or removed,
        // and either leaves the mapped bytes as they were. Should another program truncate one,
        // the hook catches the signal that follows.
        let map = unsafe { Mmap::map(&file) }.map_err(Error::reading(path))?;
        Ok(Self { file, map })
    }

    pub fn stamp(&self) -> Stamp {
        self.file.metadata().map_or(Stamp::MISSING, |metadata| Stamp::exact(&metadata))
    }

    pub fn bytes(&self) -> &[u8] {
        &self.map
    }
}

impl FarReader for Mapped {
    fn read_at(&self, offset: usize, buffer: &mut [u8]) -> bool {
        read_exact_at(&self.file, offset, buffer)
    }
}

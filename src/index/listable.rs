//! The skills and agents that a host's listing can name.

use ranker::Eligibility;
use serde::{Deserialize, Serialize};

use crate::host::listing::Listed;

/// A document's number, its demand, the length of its name, and a byte for each flag.
type Row = [[u8; 4]; 4];

/// An element that the model can invoke once the host has listed it.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Listable {
    pub name: String,
    pub is_agent: bool,
    /// Its number across the view's segments.
    pub document: usize,
    /// Whether the host is expected to list it from the start. One with `paths` comes later.
    pub is_expected: bool,
    /// Whether skillcue's settings keep it from being suggested.
    pub is_silenced: bool,
    /// Whether the host's settings ask for its name alone.
    pub is_name_only: bool,
    /// The share of turns in this project that need it, as far as can be told with no prompt or use.
    pub demand: f32,
}

impl Listable {
    /// Whether it is out of the ranking only because the host was thought not to have it.
    pub fn is_held_back(&self, eligibilities: &[u8]) -> bool {
        !self.is_silenced && eligibilities.get(self.document) == Some(&(Eligibility::Out as u8))
    }

    pub fn listed_among(&self) -> Listed {
        if self.is_agent { Listed::Agents } else { Listed::Skills }
    }
}

/// The listables as a view keeps them: rows of one width, and the names end to end. A prompt can
/// then look for a few among thousands without decoding the rest.
pub struct Listables<'a> {
    rows: &'a [Row],
    names: &'a str,
}

impl<'a> Listables<'a> {
    pub fn write(listables: &[Listable]) -> Vec<u8> {
        let mut bytes = Vec::from((listables.len() as u32).to_le_bytes());
        for it in listables {
            let row: Row = [
                (it.document as u32).to_le_bytes(),
                it.demand.to_le_bytes(),
                (it.name.len() as u32).to_le_bytes(),
                [it.is_agent, it.is_expected, it.is_silenced, it.is_name_only].map(u8::from),
            ];
            bytes.extend(row.as_flattened());
        }
        bytes.extend(listables.iter().flat_map(|it| it.name.bytes()));
        bytes
    }

    pub fn read(bytes: &'a [u8]) -> Option<Self> {
        let (&count, rest) = bytes.split_first_chunk()?;
        let length = (u32::from_le_bytes(count) as usize).checked_mul(size_of::<Row>())?;
        let (rows, names) = rest.split_at_checked(length)?;
        Some(Self { rows: rows.as_chunks().0.as_chunks().0, names: str::from_utf8(names).ok()? })
    }

    /// Those whose documents' numbers pass the test.
    pub fn decode(&self, is_wanted: impl Fn(usize) -> bool) -> Vec<Listable> {
        let (mut listables, mut end) = (Vec::new(), 0usize);
        for &[document, demand, length, flags] in self.rows {
            let (document, start) = (u32::from_le_bytes(document) as usize, end);
            end = start.saturating_add(u32::from_le_bytes(length) as usize);
            if is_wanted(document) {
                let [is_agent, is_expected, is_silenced, is_name_only] = flags;
                listables.push(Listable {
                    name: self.names.get(start..end).unwrap_or_default().to_owned(),
                    is_agent: is_agent != 0,
                    document,
                    is_expected: is_expected != 0,
                    is_silenced: is_silenced != 0,
                    is_name_only: is_name_only != 0,
                    demand: f32::from_le_bytes(demand),
                });
            }
        }
        listables
    }
}

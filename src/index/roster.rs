//! What a host takes in only as it starts: plugins' elements, and the folders that it will watch.
//!
//! Each document has a ticket, which stands for the element if a plugin provides it and otherwise
//! for its folder. A conversation keeps the roster of tickets from its start, and is not told of a
//! document whose ticket is missing there.

use std::path::{Path, PathBuf};

use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use crate::catalog::{Element, Source};

pub type Ticket = [u8; 4];

/// For a document that the host need not load. Every roster admits it.
const FREE: Ticket = [0; 4];

/// Sorted tickets.
pub struct Roster(Vec<Ticket>);

/// A view's roster, and one ticket for each of its documents.
pub struct Admission {
    pub roster: Roster,
    pub tickets: Vec<Ticket>,
}

impl Admission {
    /// `folders` are the element folders that exist, even if they are empty. Where the host
    /// watches none, every installed element has a ticket of its own.
    pub fn new(elements: &[Option<Element>], folders: &[PathBuf], is_fixed_at_start: bool) -> Self {
        let folders: Vec<_> = folders.iter().map(|it| (bytes_of(it), folder_ticket(it))).collect();
        let ticket_of = |element: &Element| match element.source {
            Source::Plugin(_) => Some(own_ticket(element)),
            Source::Managed | Source::User | Source::Project if is_fixed_at_start => {
                Some(own_ticket(element))
            }
            _ => folders.iter().find(|it| bytes_of(&element.path).starts_with(it.0)).map(|it| it.1),
        };
        let tickets: Vec<_> =
            elements.iter().map(|it| it.as_ref().and_then(ticket_of).unwrap_or(FREE)).collect();
        let mut roster: Vec<_> = folders.iter().map(|it| it.1).chain([FREE]).collect();
        roster.extend(&tickets);
        roster.sort_unstable();
        roster.dedup();
        Self { roster: Roster(roster), tickets }
    }
}

impl Roster {
    pub fn from_bytes(bytes: &[u8]) -> Self {
        Self(bytes.as_chunks().0.to_vec())
    }

    pub fn as_bytes(&self) -> &[u8] {
        self.0.as_flattened()
    }

    /// Equal digests spare a prompt the reading of both rosters.
    pub fn digest(&self) -> u64 {
        xxh3_64(self.as_bytes())
    }

    pub fn admits(&self, ticket: &Ticket) -> bool {
        self.0.binary_search(ticket).is_ok()
    }
}

fn bytes_of(path: &Path) -> &[u8] {
    path.as_os_str().as_encoded_bytes()
}

fn own_ticket(element: &Element) -> Ticket {
    shorten(xxh3_64_with_seed(element.name.as_bytes(), element.kind as u64))
}

fn folder_ticket(folder: &Path) -> Ticket {
    shorten(xxh3_64(bytes_of(folder)))
}

fn shorten(hash: u64) -> Ticket {
    (hash as u32).to_le_bytes()
}

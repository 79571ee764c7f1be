//! Reading and writing users' files, the same way everywhere.

mod read;
mod stamp;
mod write;
pub mod yaml;

pub use read::{decode, read_optional_bytes, read_optional_text, read_text};
pub use stamp::Stamp;
pub use write::replace_user_file;

//! Reading and writing users' files, the same way everywhere.

mod encoding;
mod excerpt;
mod inside;
mod line_ends;
mod program;
mod read;
mod stamp;
mod write;
pub mod yaml;

pub use encoding::Encoding;
pub use excerpt::{Excerpt, KeyPath, MAX_JSON_BYTES};
pub use inside::is_inside;
pub use line_ends::with_line_ends_of;
pub use program::{can_run, is_on_path};
pub use read::{
    decode, is_utf16, open_without_waiting, read_bytes, read_exact_at, read_optional_bytes,
    read_optional_text, read_text,
};
pub use stamp::Stamp;
pub use write::replace_user_file;

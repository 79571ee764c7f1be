//! Reading and writing users' files, the same way everywhere.

mod excerpt;
mod program;
mod read;
mod stamp;
mod text;
mod walk;
mod write;
pub mod yaml;

pub use excerpt::{Excerpt, KeyPath, MAX_JSON_BYTES};
pub use program::{can_run, is_on_path};
pub use read::{
    open_without_waiting, read_exact_at, read_optional_bytes, read_optional_text, read_text,
};
pub use stamp::Stamp;
pub use text::Text;
pub use walk::{Found, Search, Walker, is_tool_folder};
pub use write::replace_user_file;

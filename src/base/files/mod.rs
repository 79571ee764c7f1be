//! Reading and writing users' files, the same way everywhere.

mod boundary;
mod edit;
mod excerpt;
mod owner;
mod program;
mod read;
mod replace;
mod stamp;
mod text;
mod transient;
mod walk;
pub mod yaml;

pub use boundary::Boundary;
pub use edit::{Change, edit, overwrite, would_edit};
pub use excerpt::{Excerpt, KeyPath, MAX_JSON_BYTES};
pub use owner::{adopt, create_folders};
pub use program::{can_run, copy_program, is_on_path};
pub use read::{
    open_without_waiting, read_exact_at, read_optional_bytes, read_optional_text, read_text,
};
pub use replace::{is_draft, rename_past_readers};
pub use stamp::Stamp;
pub use text::Text;
pub use transient::saw_transient_error;
pub use walk::{Found, Search, Walker, is_tool_folder, stat};

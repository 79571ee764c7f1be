//! Progress bars on stderr. Off a terminal they draw nothing.

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

use crate::indexer::Progress;

/// Fewer documents are indexed before a bar could be read.
const MIN_DOCUMENTS: usize = 200;

/// It clears itself when dropped.
pub struct IndexingBar(ProgressBar);

impl Default for IndexingBar {
    fn default() -> Self {
        let style = ProgressStyle::with_template("indexing {bar:30} {pos}/{len}")
            .expect("the template is valid");
        Self(ProgressBar::hidden().with_style(style).with_finish(ProgressFinish::AndClear))
    }
}

impl Progress for IndexingBar {
    fn wait(&self) {
        // Without stderr the build is still worth waiting for.
        let _ = super::remark("waiting for another skillcue process to finish indexing");
    }

    fn start(&self, documents: usize) {
        self.0.set_length(documents as u64);
        if documents >= MIN_DOCUMENTS {
            self.0.set_draw_target(ProgressDrawTarget::stderr());
        }
    }

    fn advance(&self, documents: usize) {
        self.0.inc(documents as u64);
    }
}

/// A bar for reading files of so many bytes in all.
pub fn reading_bar(bytes: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("reading {bar:30} {bytes}/{total_bytes}")
        .expect("the template is valid");
    ProgressBar::new(bytes).with_style(style)
}

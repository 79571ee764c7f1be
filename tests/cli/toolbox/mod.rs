//! The toolbox. What needs only files and commands is data, in `cases/`.

mod cases;
mod files;
mod git;

use serde_json::Value;

use crate::sandbox::Sandbox;

impl Sandbox {
    fn with_agents_file(text: impl AsRef<[u8]>) -> Self {
        let sandbox = Self::new();
        sandbox.write("project/.agents.yml", text);
        sandbox
    }

    #[track_caller]
    fn toolbox(&self) -> Value {
        self.run(&["toolbox", "--json"]).json()
    }
}

//! Every host but Claude Code. `tests/host` checks the same against their real CLIs.

mod copilot;
mod events;
mod install;
mod skills;

use crate::sandbox::Sandbox;

impl Sandbox {
    /// Writes a skill that is named after its folder.
    fn skill_in(&self, folder: &str, description: &str) {
        let name = folder.rsplit('/').next().unwrap();
        let text = format!("---\nname: {name}\ndescription: {description}\n---\n{description}\n");
        self.write(format!("{folder}/SKILL.md"), text);
    }
}

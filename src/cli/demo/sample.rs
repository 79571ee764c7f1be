//! The sample project, in a temporary folder with a home of its own.

use crate::base::process::own_path;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::{env, fs};

use anyhow::Context;
use serde_json::{Value, json};
use tempfile::TempDir;

pub const SKILLS: [(&str, &str); 5] = [
    ("alembic-migrations", include_str!("sample/skills/alembic-migrations.md")),
    ("docker-images", include_str!("sample/skills/docker-images.md")),
    ("postgres-tuning", include_str!("sample/skills/postgres-tuning.md")),
    ("pytest-fixtures", include_str!("sample/skills/pytest-fixtures.md")),
    ("ship-release", include_str!("sample/skills/ship-release.md")),
];
pub const AGENTS: [(&str, &str); 2] = [
    ("python-builder", include_str!("sample/agents/python-builder.md")),
    ("security-reviewer", include_str!("sample/agents/security-reviewer.md")),
];
const TOOLBOX: &str = include_str!("sample/agents.yml");
/// Parts of Windows fail in a process that lacks `SystemRoot`.
const INHERITED: [&str; 2] = ["SKILLCUE_LOG", "SystemRoot"];

/// Dropping it removes the folder.
pub struct Sample(TempDir);

impl Sample {
    pub fn create() -> anyhow::Result<Self> {
        let folder =
            TempDir::with_prefix("skillcue-demo-").context("cannot make a temporary folder")?;
        let sample = Self(folder);
        for (name, text) in SKILLS {
            sample.write(&format!(".claude/skills/{name}/SKILL.md"), text)?;
        }
        for (name, text) in AGENTS {
            sample.write(&format!(".claude/agents/{name}.md"), text)?;
        }
        sample.write(".agents.yml", TOOLBOX)?;
        // Marks the project's root, where the search of parent folders stops.
        sample.write(".git/HEAD", "ref: refs/heads/main\n")?;
        Ok(sample)
    }

    /// Runs this executable as the host would, and gives its reply: null if it is silent.
    pub fn send(&self, mut event: Value) -> anyhow::Result<Value> {
        event["session_id"] = json!("demo");
        let home = self.0.path().join("home");
        let mut hook = Command::new(own_path()?)
            .arg("hook")
            .current_dir(self.project())
            .env_clear()
            .envs(INHERITED.iter().filter_map(|name| Some((name, env::var_os(name)?))))
            .envs([("HOME", &home), ("USERPROFILE", &home)])
            .env("SKILLCUE_MANAGED_DIR", home.join("managed"))
            .env("SKILLCUE_WAIT_MS", "60000")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .context("cannot start the hook")?;
        hook.stdin
            .take()
            .context("the hook has no stdin")?
            .write_all(event.to_string().as_bytes())?;
        match hook.wait_with_output()?.stdout.as_slice() {
            [] => Ok(Value::Null),
            reply => serde_json::from_slice(reply).context("the hook's reply is not JSON"),
        }
    }

    fn project(&self) -> PathBuf {
        self.0.path().join("project")
    }

    fn write(&self, relative: &str, text: &str) -> anyhow::Result<()> {
        let path = self.project().join(relative);
        (path.parent().map_or(Ok(()), fs::create_dir_all))
            .and_then(|()| fs::write(&path, text))
            .with_context(|| format!("cannot write {}", path.display()))
    }
}

//! A scratch home with a library of skills, and the commands and events that run in it.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::{Value, json};
use skillcue::tools::eval::suite::Skill;

pub struct Home {
    pub root: PathBuf,
    /// The invocable names of its skills.
    pub names: Vec<String>,
    pub text_bytes: usize,
}

impl Home {
    /// Takes `size` skills evenly from `source`, or repeats it under numbered names. Files that an
    /// earlier run left in `root` are kept.
    pub fn install(root: PathBuf, source: &[Skill], size: usize) -> io::Result<Self> {
        let mut home = Self { root, names: Vec::new(), text_bytes: 0 };
        fs::create_dir_all(home.project().join(".git"))?;
        for at in 0..size {
            let skill = &source[at * source.len() / size];
            let copy = at % size.div_ceil(source.len());
            let name = if copy == 0 { skill.id.clone() } else { format!("{}-v{copy}", skill.id) };
            let file = home.skill_file(&name);
            if !file.exists() {
                fs::create_dir_all(home.skills().join(&name))?;
                fs::write(file, &skill.text)?;
            }
            home.text_bytes += skill.text.len();
            home.names.push(name);
        }
        home.configure("")?;
        Ok(home)
    }

    pub fn skills(&self) -> PathBuf {
        self.root.join(".claude/skills")
    }

    pub fn skill_file(&self, name: &str) -> PathBuf {
        self.skills().join(name).join("SKILL.md")
    }

    pub fn project(&self) -> PathBuf {
        self.root.join("project")
    }

    pub fn state(&self) -> PathBuf {
        self.root.join(".claude/skillcue")
    }

    pub fn configure(&self, settings: &str) -> io::Result<()> {
        fs::write(self.root.join(".claude/skillcue.toml"), settings)
    }

    pub fn remove_state(&self) -> io::Result<()> {
        match fs::remove_dir_all(self.state()) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
            other => other,
        }
    }

    /// Drops the index from the page cache.
    pub fn evict_index(&self) -> io::Result<()> {
        for folder in ["views", "corpora"] {
            for entry in fs::read_dir(self.state().join(folder))? {
                evict(&entry?.path())?;
            }
        }
        Ok(())
    }

    /// Inherits nothing but `PATH`, so that no real configuration is touched.
    pub fn command(&self, program: impl AsRef<OsStr>, argument: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command
            .arg(argument)
            .env_clear()
            .envs(std::env::var_os("PATH").map(|path| ("PATH", path)))
            .env("HOME", &self.root)
            .env("CLAUDE_CONFIG_DIR", self.root.join(".claude"))
            .current_dir(self.project());
        command
    }

    pub fn start_event(&self, conversation: &str) -> String {
        self.event("SessionStart", conversation, json!({"source": "startup"}))
    }

    pub fn prompt_event(&self, conversation: &str, prompt: &str) -> String {
        self.event("UserPromptSubmit", conversation, json!({"prompt": prompt}))
    }

    pub fn command_event(&self, conversation: &str, command: &str) -> String {
        let fields = json!({"tool_name": "Bash", "tool_input": {"command": command}});
        self.event("PreToolUse", conversation, fields)
    }

    pub fn use_event(&self, conversation: &str, skill: &str) -> String {
        let (input, response) = (json!({"skill": skill}), json!({"success": true}));
        let fields = json!({"tool_name": "Skill", "tool_input": input, "tool_response": response});
        self.event("PostToolUse", conversation, fields)
    }

    /// The host's text has every name, and a description for the first hundred.
    pub fn listing_event(&self, conversation: &str, prompt: &str) -> String {
        let description = ": ".to_owned() + &"Does one thing, and says when to use it. ".repeat(5);
        let mut text =
            "The following skills are available for use with the Skill tool:\n".to_owned();
        for (at, name) in self.names.iter().enumerate() {
            text.extend(["\n- ", name, if at < 100 { &description } else { "" }]);
        }
        let fields = json!({"listing": "skills", "text": text, "prompt": prompt});
        self.event("Listing", conversation, fields)
    }

    fn event(&self, name: &str, conversation: &str, mut fields: Value) -> String {
        let transcript = self.root.join(format!(".claude/projects/{conversation}.jsonl"));
        fields["hook_event_name"] = json!(name);
        fields["session_id"] = json!(conversation);
        fields["transcript_path"] = json!(transcript);
        fields["cwd"] = json!(self.project());
        fields["permission_mode"] = json!("default");
        fields.to_string()
    }
}

/// Only clean pages can be dropped.
fn evict(path: &Path) -> io::Result<()> {
    let file = File::open(path)?;
    file.sync_all()?;
    #[cfg(target_os = "linux")]
    rustix::fs::fadvise(&file, 0, None, rustix::fs::Advice::DontNeed)?;
    Ok(())
}

//! The whole hook process on real prompts, as a ratio to an empty static executable.
//!
//! `cargo bench --bench hook -- DATA`, where `DATA` holds the suite `authors-dev`.

mod patterns;

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, ensure};
use skillcue::eval::suite;

const SKILLCUE: &str = env!("CARGO_BIN_EXE_skillcue");
/// Conversation memory is on, so prompts come in conversations of this length.
const PROMPTS_PER_CONVERSATION: usize = 20;

fn main() -> anyhow::Result<()> {
    let Some(data) = std::env::args().skip(1).find(|argument| !argument.starts_with("--")) else {
        println!("usage: cargo bench --bench hook -- DATA");
        return Ok(());
    };
    let data = PathBuf::from(data).join("authors-dev");
    let scratch = tempfile::tempdir()?;
    let home = scratch.path();
    let mut names = Vec::new();
    for skill in suite::read_skills(&data)? {
        let folder = home.join(".claude/skills").join(&skill.id);
        fs::create_dir_all(&folder)?;
        fs::write(folder.join("SKILL.md"), skill.text)?;
        names.push(skill.id);
    }
    fs::create_dir_all(home.join("tuned/.claude"))?;
    fs::write(home.join("tuned/.claude/skillcue.toml"), patterns::settings(&names))?;
    for project in ["plain", "tuned"].map(|name| home.join(name)) {
        fs::create_dir_all(project.join(".git"))?;
        let status = command(SKILLCUE.as_ref(), home).current_dir(project).arg("reindex").status();
        ensure!(status?.success(), "reindex failed");
    }
    let floor = build_floor(home)?;

    let sides =
        [(floor.as_path(), "plain"), (SKILLCUE.as_ref(), "plain"), (SKILLCUE.as_ref(), "tuned")];
    let mut times = sides.map(|_| Vec::new());
    for (at, case) in suite::read_cases(&data)?.iter().enumerate() {
        for side in (at..at + sides.len()).map(|turn| turn % sides.len()) {
            let (program, project) = sides[side];
            let event = serde_json::json!({
                "hook_event_name": "UserPromptSubmit",
                "session_id": format!("{project}-{}", at / PROMPTS_PER_CONVERSATION),
                "cwd": home.join(project),
                "prompt": case.prompt,
            });
            fs::write(home.join("event.json"), event.to_string())?;
            let mut command = command(program, home);
            command.arg("hook").stdin(File::open(home.join("event.json"))?);
            let start = Instant::now();
            command.status()?;
            times[side].push(start.elapsed());
        }
    }
    times.iter_mut().for_each(|times| times.sort());
    for percentile in [50, 95] {
        let [floor, plain, tuned] = times.each_ref().map(|it| it[it.len() * percentile / 100]);
        println!("p{percentile}: floor {floor:?}");
        for (label, hook) in [("hook", plain), ("with 100 patterns", tuned)] {
            println!("  {label} {hook:?}: {:.2} times", hook.div_duration_f64(floor));
        }
    }
    Ok(())
}

fn command(program: &Path, home: &Path) -> Command {
    let mut command = Command::new(program);
    command
        .env_clear()
        .env("HOME", home)
        .env("CLAUDE_CONFIG_DIR", home.join(".claude"))
        .current_dir(home)
        .stdout(Stdio::null());
    command
}

fn build_floor(folder: &Path) -> anyhow::Result<PathBuf> {
    let (source, floor) = (folder.join("floor.c"), folder.join("floor"));
    fs::write(&source, "int main(void) { return 0; }\n")?;
    let status =
        Command::new("cc").args(["-O2", "-static", "-s", "-o"]).args([&floor, &source]).status();
    ensure!(status.context("cannot run cc")?.success(), "cannot link a static executable");
    Ok(floor)
}

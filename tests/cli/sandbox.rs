//! A scratch home and project. The executable never sees the real ones, nor any inherited variable.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

/// Marks a command for [`assert_no_crash`]. The executable does not read it.
const CRASHES_EXPECTED: &str = "CRASHES_EXPECTED";
/// Every system's pipes hold this much.
const PIPE_BYTES: usize = 4000;

/// `SKILLCUE_BIN` names another build to test, such as the optimised one.
pub fn executable() -> PathBuf {
    std::env::var_os("SKILLCUE_BIN").unwrap_or(env!("CARGO_BIN_EXE_skillcue").into()).into()
}

/// Holds `home/`, with the config directory `home/.claude/`, and the git repository `project/`.
pub struct Sandbox {
    root: PathBuf,
    expects_crashes: bool,
    _cleanup: TempDir,
}

#[derive(Debug)]
pub struct Run {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Sandbox {
    pub fn new() -> Self {
        let folder = TempDir::new().unwrap();
        let root = dunce::canonicalize(folder.path()).unwrap();
        fs::create_dir_all(root.join("home/.claude")).unwrap();
        // Marks the project's root, so that no search for parents leaves the sandbox.
        fs::create_dir_all(root.join("project/.git")).unwrap();
        Self { root, expects_crashes: false, _cleanup: folder }
    }

    /// For a test that damages the index, or crashes the hook on purpose.
    pub fn expecting_crashes(self) -> Self {
        Self { expects_crashes: true, ..self }
    }

    pub fn path(&self, relative: impl AsRef<Path>) -> PathBuf {
        let path = self.root.join(relative);
        // Going by components gives the separators that Windows prints.
        if cfg!(windows) { path.components().collect() } else { path }
    }

    pub fn write(&self, relative: impl AsRef<Path>, contents: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(relative);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, contents).unwrap();
        path
    }

    pub fn read(&self, relative: impl AsRef<Path>) -> String {
        fs::read_to_string(self.path(relative)).unwrap()
    }

    /// Installs a skill of the user's.
    pub fn skill(&self, name: &str, description: &str) -> PathBuf {
        let text = format!("---\nname: {name}\ndescription: {description}\n---\n{description}\n");
        self.write(format!("home/.claude/skills/{name}/SKILL.md"), text)
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = self.program(executable());
        command.args(arguments);
        command
    }

    /// Puts the executable in a folder, and gives its path there.
    pub fn copy_executable(&self, folder: &str) -> PathBuf {
        let built = &executable();
        let copy = self.path(folder).join(built.file_name().unwrap());
        fs::create_dir_all(self.path(folder)).unwrap();
        if cfg!(unix) {
            // A file that this process wrote could still be open in a child that another test is
            // starting, and could then not be run.
            assert!(Command::new("cp").arg(built).arg(&copy).status().unwrap().success());
        } else {
            fs::copy(built, &copy).unwrap();
        }
        copy
    }

    /// As in a bare container.
    pub fn without_home(&self, arguments: &[&str]) -> Command {
        let mut command = self.command(arguments);
        command.env_remove("HOME").env_remove("USERPROFILE").env_remove("CLAUDE_CONFIG_DIR");
        command
    }

    /// Any program, in the sandbox's environment.
    pub fn program(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(self.path("project"))
            .env_clear()
            .env("PATH", std::env::var_os("PATH").unwrap_or_default())
            .env("HOME", self.path("home"))
            .env("USERPROFILE", self.path("home"))
            // On a busy machine a debug build can take longer than a start would wait.
            .env("SKILLCUE_WAIT_MS", "60000")
            .env("SKILLCUE_MANAGED_DIR", self.path("managed"))
            .env("CLAUDE_CONFIG_DIR", self.path("home/.claude"));
        // Programs on Windows need these to find the system, and each other.
        for name in ["SystemRoot", "PATHEXT", "TEMP"].into_iter().filter(|_| cfg!(windows)) {
            command.envs(std::env::var_os(name).map(|value| (name, value)));
        }
        if self.expects_crashes {
            command.env(CRASHES_EXPECTED, "1");
        }
        command
    }

    pub fn run(&self, arguments: &[&str]) -> Run {
        Run::of(&mut self.command(arguments), b"")
    }
}

impl Run {
    pub fn of(command: &mut Command, stdin: &[u8]) -> Self {
        // The hook gives up on a writer that stalls, as this thread can on a busy machine. So the
        // input is in the pipe before the command starts, as far as it fits.
        let (reader, mut writer) = std::io::pipe().unwrap();
        let (first, rest) = stdin.split_at(stdin.len().min(PIPE_BYTES));
        writer.write_all(first).unwrap();
        let writer = (!rest.is_empty()).then_some(writer);
        let child =
            command.stdin(reader).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        // The command may rightly exit without reading all of it, and must be the last reader then.
        command.stdin(Stdio::null());
        let _ = writer.map(|mut writer| writer.write_all(rest));
        let output = child.wait_with_output().unwrap();
        assert_no_crash(command);
        Self {
            code: output.status.code(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }

    /// Asserts exit code 0, and gives stdout.
    #[track_caller]
    pub fn succeeds(self) -> String {
        assert_eq!(self.code, Some(0), "{self:#?}");
        self.stdout
    }

    /// Asserts the exit code, and gives stderr.
    #[track_caller]
    pub fn fails(self, code: i32) -> String {
        assert_eq!(self.code, Some(code), "{self:#?}");
        self.stderr
    }

    #[track_caller]
    pub fn json(self) -> Value {
        serde_json::from_str(&self.succeeds()).unwrap()
    }
}

/// A hook that crashes exits 0 and prints nothing, which is just what a test of silence expects.
/// Only its record tells the two apart.
fn assert_no_crash(command: &Command) {
    let variable = |name: &str| command.get_envs().find(|it| it.0 == name)?.1.map(PathBuf::from);
    let state = variable("SKILLCUE_HOME")
        .or_else(|| Some(variable("CLAUDE_CONFIG_DIR")?.join("skillcue")))
        .or_else(|| Some(variable("HOME")?.join(".claude/skillcue")));
    if let Some(state) = state.filter(|_| variable(CRASHES_EXPECTED).is_none()) {
        let record = fs::read_to_string(state.join("last-error")).unwrap_or_default();
        assert!(!record.starts_with("crashed"), "{record}");
    }
}

//! Running one process, and what it cost.

use std::io::{self, Write};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};

/// A pipe takes this much with nobody reading.
const PIPE_BYTES: usize = 16 << 10;

#[derive(Clone, Copy)]
pub struct Cost {
    pub time: Duration,
    pub faults: u64,
}

/// From before the spawn until the exit, with `input` on a pipe, as a host sends it.
pub fn run(mut command: Command, input: &str) -> anyhow::Result<Cost> {
    let (reader, mut writer) = io::pipe()?;
    let (early, late) = input.as_bytes().split_at(input.len().min(PIPE_BYTES));
    writer.write_all(early)?;
    let program = command.get_program().display().to_string();
    command.stdin(reader).stdout(Stdio::null()).stderr(Stdio::null());

    let (faults_before, start) = (children_faults(), Instant::now());
    let mut child = command.spawn().with_context(|| format!("cannot run {program}"))?;
    drop(command);
    // The floor reads nothing.
    let _ = writer.write_all(late);
    let status = child.wait()?;
    let time = start.elapsed();
    ensure!(status.success(), "{program} ended with {status}");
    Ok(Cost { time, faults: children_faults() - faults_before })
}

/// What a tool can count in a process that it runs.
#[derive(Clone, Copy)]
pub enum Count {
    SystemCalls,
    Instructions,
    /// A child of the benchmark itself would inherit the benchmark's peak.
    PeakKibibytes,
}

impl Count {
    /// `None` if the tool is not installed.
    pub fn of(self, command: &Command, input: &str) -> Option<u64> {
        let report = tempfile::NamedTempFile::new().ok()?;
        let path = report.path().display();
        let (tool, flags) = match self {
            Self::SystemCalls => ("strace", format!("-qq -o {path}")),
            Self::Instructions => {
                ("valgrind", format!("--tool=callgrind --callgrind-out-file={path}"))
            }
            Self::PeakKibibytes => ("time", format!("-f %M -o {path}")),
        };
        let mut wrapped = Command::new(tool);
        wrapped.args(flags.split(' ')).arg(command.get_program()).args(command.get_args());
        let variables = command.get_envs().filter_map(|(name, value)| Some((name, value?)));
        wrapped.env_clear().envs(variables).current_dir(command.get_current_dir()?);
        run(wrapped, input).ok()?;

        let report = std::fs::read_to_string(report.path()).ok()?;
        match self {
            Self::SystemCalls => Some(report.lines().count() as u64),
            Self::Instructions => {
                report.lines().find_map(|line| line.strip_prefix("summary: "))?.parse().ok()
            }
            Self::PeakKibibytes => report.trim().parse().ok(),
        }
    }
}

/// The value that `share` of the others do not exceed.
pub fn quantile<T: Ord + Copy>(values: impl IntoIterator<Item = T>, share: f64) -> Option<T> {
    let mut values: Vec<T> = values.into_iter().collect();
    values.sort_unstable();
    values.get((values.len() as f64 * share) as usize).copied()
}

pub fn median<T: Ord + Copy>(values: impl IntoIterator<Item = T>) -> Option<T> {
    quantile(values, 0.5)
}

#[cfg(unix)]
fn children_faults() -> u64 {
    // SAFETY: all zeros is a valid `rusage`.
    let mut usage: libc::rusage = unsafe { std::mem::zeroed() };
    // SAFETY: the pointer is to one writable `rusage`.
    unsafe { libc::getrusage(libc::RUSAGE_CHILDREN, &raw mut usage) };
    (usage.ru_minflt + usage.ru_majflt) as u64
}

#[cfg(not(unix))]
fn children_faults() -> u64 {
    0
}

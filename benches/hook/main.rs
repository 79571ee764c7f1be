//! The whole hook process on real prompts, against an empty executable and SQLite's FTS5.
//!
//! `docs/speed.md` has the method and the latest results.

mod baselines;
mod home;
mod measures;
mod patterns;
mod plot;
mod process;
mod table;
mod turns;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use clap::Parser;
use skillcue::tools::eval::{conversations, suite};

use home::Home;
use measures::Bench;
use process::{Count, median};
use table::Table;

// The rows that the plot draws.
const FLOOR: &str = "Floor";
const PROMPT: &str = "`authors-dev` prompt, median";
const SQLITE: &str = "The same prompts by `sqlite3`";

#[derive(Parser)]
#[command(bin_name = "cargo bench --bench hook --", arg_required_else_help = true)]
struct Arguments {
    /// The folder that holds the suites authors-dev, conversations and scale
    data: PathBuf,
    /// Numbers of skills
    #[arg(long, value_delimiter = ',', default_value = "100,1000,5937,59370")]
    sizes: Vec<usize>,
    /// Measure everything this many times, and give the medians
    #[arg(long, default_value = "3")]
    runs: usize,
    /// Measure this executable, and not a release build of the checkout
    #[arg(long)]
    executable: Option<PathBuf>,
    /// Keep the installed skills in this folder, for the next run
    #[arg(long)]
    keep: Option<PathBuf>,
    /// Measure only prompts and tool calls
    #[arg(long)]
    quick: bool,
    /// Draw time against library size into this SVG file
    #[arg(long, conflicts_with = "quick")]
    plot: Option<PathBuf>,
    /// Cargo adds it.
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> anyhow::Result<()> {
    let arguments = Arguments::parse();
    let scratch = tempfile::tempdir()?;
    let folder = arguments.keep.as_deref().unwrap_or(scratch.path());
    fs::create_dir_all(folder)?;
    let folder = folder.canonicalize()?;
    let (floor, executable) = (baselines::build_floor(&folder)?, folder.join("skillcue"));
    let built = arguments.executable.map_or_else(build_as_shipped, Ok)?;

    let cases = suite::read_cases(&arguments.data.join("authors-dev"))?;
    let prompts: Vec<_> = cases.into_iter().map(|it| it.prompt).collect();
    let real = conversations::Suite::read(&arguments.data.join("conversations"))?;
    let install = |&size| install(&arguments.data, &folder, size);
    let homes = arguments.sizes.iter().map(install).collect::<Result<Vec<_>, _>>()?;

    let mut table = Table::default();
    for run in 1..=arguments.runs {
        for home in &homes {
            table.size = home.names.len();
            eprintln!("run {run}: measuring {} skills", table.size);
            install_executable(&built, &executable)?;
            let bench = Bench { home, executable: &executable, floor: &floor, prompts: &prompts };
            if arguments.quick {
                bench.reindex()?;
                measure_prompts(&bench, &real, &mut table)?;
            } else {
                measure_all(&bench, &real, &mut table)?;
            }
        }
    }
    println!("{table}");
    println!("Executable: {:.1} MB", built.metadata()?.len() as f64 / 1e6);
    if let Some(path) = &arguments.plot {
        fs::write(path, plot::draw([SQLITE, PROMPT, FLOOR].map(|row| table.times(row))))?;
    }
    Ok(())
}

/// What `cargo bench` has built has the tests' dependencies too. That changes the hashes of its
/// symbols, and so how its code is laid out.
fn build_as_shipped() -> anyhow::Result<PathBuf> {
    let status = Command::new(env!("CARGO")).args(["build", "--release", "--locked"]).status()?;
    anyhow::ensure!(status.success(), "cannot build the executable");
    Ok(env!("CARGO_BIN_EXE_skillcue").into())
}

/// Copies it, as `cargo install` does. A file that the linker wrote, or that the system has dropped
/// and read back during a long run, lies otherwise in the page cache and costs more to map.
fn install_executable(built: &Path, executable: &Path) -> std::io::Result<()> {
    let copy = executable.with_extension("new");
    fs::copy(built, &copy)?;
    fs::rename(copy, executable)
}

fn install(data: &Path, folder: &Path, size: usize) -> anyhow::Result<Home> {
    let mut skills = suite::read_skills(&data.join("authors-dev"))?;
    if size > skills.len() {
        skills = suite::read_skills(&data.join("scale"))?;
    }
    Ok(Home::install(folder.join(size.to_string()), &skills, size)?)
}

fn measure_prompts(
    bench: &Bench,
    real: &conversations::Suite,
    table: &mut Table,
) -> anyhow::Result<()> {
    let (turns, prompts) = (turns::play(bench, real)?, bench.prompts()?);
    table.time(FLOOR, prompts.median.floor);
    table.timed("Real turn, median", turns.median);
    table.timed(PROMPT, prompts.median);
    table.timed("`authors-dev` prompt up to 4 KB, p99", prompts.p99);
    table.timed("Floor, p99", prompts.floor_p99);
    table.timed("Tool call that meets no rule", bench.tool_call()?);
    table.count("Page faults of the floor", prompts.floor_faults);
    table.count("Page faults", prompts.faults);
    Ok(())
}

fn measure_all(
    bench: &Bench,
    real: &conversations::Suite,
    table: &mut Table,
) -> anyhow::Result<()> {
    let indexing = bench.indexing()?;
    measure_prompts(bench, real, table)?;
    table.count("System calls", median(bench.counts(Count::SystemCalls)?));
    table.count("Instructions", median(bench.counts(Count::Instructions)?));
    table.memory("Peak memory", bench.counts(Count::PeakKibibytes)?.into_iter().max());
    table.time("Scoring a real turn in a warm process", bench.warm_scoring(&turns::typed(real))?);
    table.timed(SQLITE, bench.fts5()?);
    table.timed("Prompt with 100 patterns", bench.prompts_with_patterns()?);
    let (huge, huge_peak) = bench.huge_prompt()?;
    table.timed("Prompt of 10 MB", huge);
    table.memory("Its peak memory", huge_peak);
    table.timed("`SessionStart`, nothing changed", bench.session_start()?);
    table.timed("`Listing` of the skills", bench.listing()?);
    table.timed("Prompt with the index evicted", bench.evicted()?);

    table.memory("Text", Some(bench.home.text_bytes as u64 / 1024));
    table.time("FTS5 indexing", indexing.fts5);
    table.share("Full reindex (of FTS5's)", indexing.full, indexing.fts5);
    table.memory("Full reindex, peak memory", indexing.peak_kibibytes);
    table.share("Reindex of one change (of a full one)", indexing.after_one_change, indexing.full);
    Ok(())
}

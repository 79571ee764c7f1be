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

use std::fs;
use std::path::PathBuf;

use clap::Parser;
use skillcue::tools::eval::suite;

use home::Home;
use measures::Bench;
use process::{Count, median};
use table::Table;

#[derive(Parser)]
#[command(bin_name = "cargo bench --bench hook --", arg_required_else_help = true)]
struct Arguments {
    /// The folder that holds the suites authors-dev and scale
    data: PathBuf,
    /// Numbers of skills
    #[arg(long, value_delimiter = ',', default_value = "100,1000,5937,59370")]
    sizes: Vec<usize>,
    /// Measure this executable, and not the one that cargo has built
    #[arg(long, default_value = env!("CARGO_BIN_EXE_skillcue"))]
    executable: PathBuf,
    /// Keep the installed skills in this folder, for the next run
    #[arg(long)]
    keep: Option<PathBuf>,
    /// Measure only prompts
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
    let (folder, executable) = (folder.canonicalize()?, arguments.executable.canonicalize()?);
    let floor = baselines::build_floor(&folder)?;
    let labelled = arguments.data.join("authors-dev");
    let prompts: Vec<_> = suite::read_cases(&labelled)?.into_iter().map(|it| it.prompt).collect();

    let (mut table, mut points) = (Table::default(), Vec::new());
    for &size in &arguments.sizes {
        eprintln!("measuring {size} skills");
        let mut skills = suite::read_skills(&labelled)?;
        if size > skills.len() {
            skills = suite::read_skills(&arguments.data.join("scale"))?;
        }
        let home = Home::install(folder.join(size.to_string()), &skills, size)?;
        drop(skills);
        let bench =
            Bench { home: &home, executable: &executable, floor: &floor, prompts: &prompts };
        table.start_column(size);
        if arguments.quick {
            bench.reindex()?;
            measure_prompts(&bench, &mut table)?;
        } else {
            points.push(measure_all(&bench, &mut table)?);
        }
    }
    println!("{table}");
    println!("Executable: {:.1} MB", executable.metadata()?.len() as f64 / 1e6);
    if let Some(path) = &arguments.plot {
        fs::write(path, plot::draw(&points))?;
    }
    Ok(())
}

fn measure_prompts(bench: &Bench, table: &mut Table) -> anyhow::Result<measures::Timed> {
    let runs = bench.prompts()?;
    table.time("Floor", runs.median.floor);
    table.timed("Prompt, median", runs.median);
    table.timed("Prompt up to 4 KB, p99", runs.p99);
    table.timed("Floor, p99", runs.floor_p99);
    table.text("Page faults (floor)", format!("{} ({})", runs.faults[0], runs.faults[1]));
    Ok(runs.median)
}

fn measure_all(bench: &Bench, table: &mut Table) -> anyhow::Result<plot::Point> {
    let indexing = bench.indexing()?;
    let hook = measure_prompts(bench, table)?;
    table.count("System calls", median(bench.counts(Count::SystemCalls)?));
    table.count("Instructions", median(bench.counts(Count::Instructions)?));
    table.memory("Peak memory", bench.counts(Count::PeakKibibytes)?.into_iter().max());
    table.time("Scoring in a warm process", bench.warm_scoring()?);
    let fts5 = bench.fts5()?;
    table.timed("The same prompts by `sqlite3`", fts5);
    table.timed("Prompt with 100 patterns", bench.prompts_with_patterns()?);
    table.timed("Tool call that meets no rule", bench.tool_call()?);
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
    Ok(plot::Point { skills: bench.home.names.len(), times: [fts5.time, hook.time, hook.floor] })
}

//! The measurements on one library. Whatever is compared takes turns, so that drift hits both.

use std::fs;
use std::hint::black_box;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::Context;
use ranker::MAX_SHOWN;
use skillcue::base::state::StateDir;
use skillcue::host::{Environment, Host};
use skillcue::index::Index;

use crate::baselines::{fts5_answer, fts5_index};
use crate::home::Home;
use crate::patterns;
use crate::process::{self, Cost, Count, median, quantile};

/// Conversation memory is on, so prompts come in conversations of this length.
const PROMPTS_PER_CONVERSATION: usize = 20;
/// Longer prompts are left out of the 99th percentile.
const USUAL_PROMPT_BYTES: usize = 4 << 10;
/// Slow measurements take this many prompts, evenly spaced.
const SAMPLE: usize = 21;
/// Each start has every skill's file checked behind it, so a large library gets fewer conversations.
const MAX_CHECKED_FILES: usize = 1_200_000;
/// With patterns, one in this many of the prompts is timed.
const PATTERN_STEP: usize = 4;
const TOOL_CALLS: usize = 301;
const TIME_TO_TAKE_THE_LOCK: Duration = Duration::from_millis(10);
const HUGE_PROMPT_BYTES: usize = 10_000_000;
/// Each way of indexing is repeated up to seven times, while it has read less text than this.
const INDEXED_BYTES: usize = 200_000_000;

pub struct Bench<'a> {
    pub home: &'a Home,
    pub executable: &'a Path,
    pub floor: &'a Path,
    pub prompts: &'a [String],
}

/// A time, and the median of the floor's runs that took turns with it.
#[derive(Clone, Copy)]
pub struct Timed {
    pub time: Duration,
    pub floor: Duration,
}

pub struct Runs {
    pub median: Timed,
    pub p99: Timed,
    /// What the machine alone adds to the slowest runs.
    pub floor_p99: Timed,
    pub faults: Option<u64>,
    pub floor_faults: Option<u64>,
}

/// One run of the hook, and the run of the floor beside it.
pub struct Sample {
    hook: Cost,
    floor: Cost,
    /// Whether it counts for the 99th percentile.
    is_usual: bool,
}

pub struct Indexing {
    pub full: Duration,
    pub after_one_change: Duration,
    pub fts5: Duration,
    pub peak_kibibytes: Option<u64>,
}

impl Runs {
    pub fn of(samples: &[Sample]) -> anyhow::Result<Self> {
        let middle = medians(samples);
        let p99 = |side: fn(&Sample) -> Duration| {
            let time = quantile(samples.iter().filter(|it| it.is_usual).map(side), 0.99);
            time.map(|time| Timed { time, ..middle }).context("no prompts")
        };
        Ok(Self {
            median: middle,
            p99: p99(|it| it.hook.time)?,
            floor_p99: p99(|it| it.floor.time)?,
            faults: median(samples.iter().map(|it| it.hook.faults)),
            floor_faults: median(samples.iter().map(|it| it.floor.faults)),
        })
    }
}

impl Bench<'_> {
    /// Leaves an index and an FTS5 table for the other measurements.
    pub fn indexing(&self) -> anyhow::Result<Indexing> {
        let changed = self.home.skill_file(&self.home.names[self.home.names.len() / 2]);
        let text = fs::read_to_string(&changed)?;
        let (mut rounds, mut peak_kibibytes) = (Vec::new(), None);
        for round in 0..(INDEXED_BYTES / self.home.text_bytes).clamp(1, 7) {
            let fts5 = fts5_index(self.home)?.time;
            self.home.remove_state()?;
            fs::write(&changed, format!("{text}\nA line that is about to go: quokka.\n"))?;
            // The largest library gets one round only, so the first also gives the peak.
            let start = Instant::now();
            if round == 0 {
                peak_kibibytes = Count::PeakKibibytes.of(&self.skillcue("reindex"), "");
            }
            let is_built = round == 0 && peak_kibibytes.is_some();
            let full = if is_built { start.elapsed() } else { self.reindex()? };
            fs::write(&changed, &text)?;
            rounds.push([full, self.reindex()?, fts5]);
        }
        let [full, after_one_change, fts5] =
            [0, 1, 2].map(|at| median(rounds.iter().map(|round| round[at])).unwrap_or_default());
        Ok(Indexing { full, after_one_change, fts5, peak_kibibytes })
    }

    pub fn reindex(&self) -> anyhow::Result<Duration> {
        Ok(process::run(self.skillcue("reindex"), "")?.time)
    }

    pub fn prompts(&self) -> anyhow::Result<Runs> {
        self.in_conversations(self.affordable_prompts())
    }

    pub fn max_conversations(&self) -> usize {
        (MAX_CHECKED_FILES / self.home.names.len()).max(1)
    }

    fn affordable_prompts(&self) -> impl Iterator<Item = &String> {
        spaced(self.prompts, self.max_conversations() * PROMPTS_PER_CONVERSATION)
    }

    pub fn prompts_with_patterns(&self) -> anyhow::Result<Timed> {
        self.home.configure(&patterns::settings(&self.home.names))?;
        self.reindex()?;
        let runs = self.in_conversations(self.affordable_prompts().step_by(PATTERN_STEP));
        self.home.configure("")?;
        self.reindex()?;
        Ok(runs?.median)
    }

    fn in_conversations<'a>(
        &self,
        prompts: impl Iterator<Item = &'a String>,
    ) -> anyhow::Result<Runs> {
        let mut samples = Vec::new();
        for (turn, prompt) in prompts.enumerate() {
            let conversation = format!("prompts-{}", turn / PROMPTS_PER_CONVERSATION);
            if turn % PROMPTS_PER_CONVERSATION == 0 {
                self.start(&conversation)?;
            }
            samples.push(self.prompt(turn, &conversation, prompt)?);
        }
        Runs::of(&samples)
    }

    pub fn prompt(&self, turn: usize, conversation: &str, prompt: &str) -> anyhow::Result<Sample> {
        let event = self.home.prompt_event(conversation, prompt);
        let sample = self.with_floor(turn, || self.hook(&event))?;
        Ok(Sample { is_usual: prompt.len() <= USUAL_PROMPT_BYTES, ..sample })
    }

    /// With both built-in guards on, for a command that neither is about.
    pub fn tool_call(&self) -> anyhow::Result<Timed> {
        let config = self.home.project().join(".agents.yml");
        fs::write(&config, "toolbox: {guards: [destructive-commands, protected-paths]}")?;
        self.reindex()?;
        let command = "git status && cargo test --workspace";
        let event = self.home.command_event(&self.start("tools")?, command);
        let calls = (0..TOOL_CALLS).map(|turn| self.with_floor(turn, || self.hook(&event)));
        let samples: anyhow::Result<Vec<_>> = calls.collect();
        fs::remove_file(config)?;
        self.reindex()?;
        Ok(medians(&samples?))
    }

    /// Also gives its peak memory.
    pub fn huge_prompt(&self) -> anyhow::Result<(Timed, Option<u64>)> {
        let all = self.prompts.join("\n");
        let prompt = all.repeat(HUGE_PROMPT_BYTES.div_ceil(all.len()));
        let prompt = &prompt[..prompt.floor_char_boundary(HUGE_PROMPT_BYTES)];
        let event = self.home.prompt_event(&self.start("huge")?, prompt);
        let peak = Count::PeakKibibytes.of(&self.skillcue("hook"), &event);
        Ok((self.sampled(|_| self.hook(&event))?, peak))
    }

    pub fn session_start(&self) -> anyhow::Result<Timed> {
        self.sampled(|prompt| self.start_and_settle(&format!("{:p}", prompt.as_ptr())))
    }

    /// The mod's question about the skills, in the default mode.
    pub fn listing(&self) -> anyhow::Result<Timed> {
        self.sampled(|prompt| {
            let conversation = self.start(&format!("{:p}", prompt.as_ptr()))?;
            self.hook(&self.home.listing_event(&conversation, prompt))
        })
    }

    pub fn evicted(&self) -> anyhow::Result<Timed> {
        let conversation = self.start("evicted")?;
        self.sampled(|prompt| {
            self.home.evict_index()?;
            self.hook(&self.home.prompt_event(&conversation, prompt))
        })
    }

    pub fn fts5(&self) -> anyhow::Result<Timed> {
        self.sampled(|prompt| fts5_answer(self.home, prompt))
    }

    /// One for each prompt of the sample, or none without the tool.
    pub fn counts(&self, count: Count) -> anyhow::Result<Vec<u64>> {
        let (conversation, command) = (self.start("counts")?, self.skillcue("hook"));
        let events =
            spaced(self.prompts, SAMPLE).map(|it| self.home.prompt_event(&conversation, it));
        Ok(events.map_while(|event| count.of(&command, &event)).collect())
    }

    /// The ranker alone, in this process, on the second pass over the prompts.
    pub fn warm_scoring(&self, prompts: &[&str]) -> anyhow::Result<Duration> {
        let claude_dir = self.home.root.join(".claude");
        let index = Index::open(&Environment {
            host: Host::Claude,
            host_dir: claude_dir.clone(),
            home: Some(self.home.root.clone()),
            claude_dir,
            state: StateDir::new(self.home.state()),
            project: self.home.project(),
        })?;
        let mut times = Vec::new();
        for prompt in prompts.iter().chain(prompts) {
            let start = Instant::now();
            black_box(index.rank(prompt, MAX_SHOWN, None)?);
            times.push(start.elapsed());
        }
        median(times.split_off(prompts.len())).context("no prompts")
    }

    fn sampled(&self, run: impl Fn(&str) -> anyhow::Result<Cost>) -> anyhow::Result<Timed> {
        let prompts = spaced(self.prompts, SAMPLE).enumerate();
        let samples = prompts.map(|(turn, prompt)| self.with_floor(turn, || run(prompt)));
        Ok(medians(&samples.collect::<Result<Vec<_>, _>>()?))
    }

    /// The cost of `run`, and of the floor, which goes first on every other turn.
    fn with_floor(
        &self,
        turn: usize,
        run: impl FnOnce() -> anyhow::Result<Cost>,
    ) -> anyhow::Result<Sample> {
        let floor = || process::run(self.home.command(self.floor, "hook"), "");
        let before = turn.is_multiple_of(2).then(floor);
        Ok(Sample { hook: run()?, floor: before.unwrap_or_else(floor)?, is_usual: true })
    }

    /// Starts a conversation with an empty memory, and gives its id.
    pub fn start(&self, conversation: &str) -> anyhow::Result<String> {
        self.start_and_settle(conversation).map(|_| conversation.to_owned())
    }

    /// The check of single files goes on behind a start, and must not slow the next measurement.
    fn start_and_settle(&self, conversation: &str) -> anyhow::Result<Cost> {
        let cost = self.hook(&self.home.start_event(conversation))?;
        std::thread::sleep(TIME_TO_TAKE_THE_LOCK);
        fs::File::open(StateDir::new(self.home.state()).build_lock())?.lock()?;
        Ok(cost)
    }

    pub fn hook(&self, event: &str) -> anyhow::Result<Cost> {
        process::run(self.skillcue("hook"), event)
    }

    fn skillcue(&self, subcommand: &str) -> Command {
        self.home.command(self.executable, subcommand)
    }
}

fn medians(samples: &[Sample]) -> Timed {
    Timed {
        time: median(samples.iter().map(|it| it.hook.time)).unwrap_or_default(),
        floor: median(samples.iter().map(|it| it.floor.time)).unwrap_or_default(),
    }
}

pub fn spaced<T>(items: &[T], count: usize) -> impl Iterator<Item = &T> {
    let count = count.min(items.len());
    (0..count).map(move |at| &items[at * items.len() / count])
}

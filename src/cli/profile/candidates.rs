use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use serde::Serialize;

use super::subject::Subject;
use crate::catalog::Kind;
use crate::cli::terminal::{self, Table, say};
use crate::cli::{Globals, Outcome};
use crate::tools::profile::coherence::{self, Member};
use crate::tools::profile::{Candidate, Section, tiers, uncovered};

/// Score what is installed against an agent, and flag what does not go together
#[derive(Args)]
#[command(
    after_help = "Examples:\n  skillcue profile candidates reviewer --requirements prd.md --format table\n  \
    skillcue --agent-profile descriptor.json --format json --top 30"
)]
pub struct Candidates {
    /// An agent's .md file, name or PLUGIN:NAME, or a JSON descriptor (- reads stdin)
    file: PathBuf,
    /// Documents that say what the project needs
    #[arg(long, value_name = "FILE", num_args = 1..)]
    requirements: Vec<PathBuf>,
    /// At most this many candidates, of all kinds together [default: as many as the lists take]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    top: Option<u32>,
    /// How to print them
    #[arg(long, value_enum, default_value = "json", ignore_case = true)]
    format: Format,
    /// Print JSON, as by default
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    Json,
    Table,
}

#[derive(Serialize)]
struct Report<'a> {
    agent: &'a str,
    skills: Skills<'a>,
    complementary_agents: Vec<&'a str>,
    complementary_agent_details: Vec<Entry<'a>>,
    commands: Vec<Entry<'a>>,
    rules: Vec<Entry<'a>>,
    mcp: Vec<Entry<'a>>,
    lsp: Vec<Entry<'a>>,
    /// Always empty: a style belongs to a conversation, not to an agent.
    output_styles: [(); 0],
    flags: Vec<Flag<'a>>,
    context: Context<'a>,
}

#[derive(Serialize)]
struct Skills<'a> {
    primary: Vec<Entry<'a>>,
    secondary: Vec<Entry<'a>>,
    specialized: Vec<Entry<'a>>,
}

#[derive(Serialize)]
struct Entry<'a> {
    name: &'a str,
    score: f64,
    confidence: &'a str,
    evidence: &'a [String],
    description: &'a str,
    path: &'a Path,
}

#[derive(Serialize)]
struct Flag<'a> {
    kind: &'a str,
    /// The candidate that should give way, then any that it clashes with.
    elements: Vec<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    requirement: Option<String>,
    message: String,
}

/// How the agent and the project were understood.
#[derive(Serialize)]
struct Context<'a> {
    role: &'a str,
    duties: &'a [String],
    tools: &'a [String],
    domains: Vec<&'a str>,
    project_type: Option<&'a str>,
    languages: Vec<&'a str>,
    tech_stack: &'a [String],
}

type Placed<'a> = (Section, Candidate<'a>);

impl Candidates {
    pub fn run(self, globals: &Globals) -> anyhow::Result<Outcome> {
        let subject = Subject::find(&self.file, &self.requirements, globals)?;
        let mut placed = place(subject.search().candidates()?);
        while self.top.is_some_and(|top| placed.len() > top as usize) {
            drop_weakest(&mut placed);
        }
        let report = Report::new(&subject, &placed);
        match self.format {
            Format::Table if !self.json => print_tables(&placed, &report.flags)?,
            _ => terminal::print_json(&report)?,
        }
        Ok(Outcome::Fine)
    }
}

fn place(candidates: Vec<Candidate>) -> Vec<Placed> {
    let (skills, others): (Vec<_>, Vec<_>) =
        candidates.into_iter().partition(|it| it.kind == Kind::Skill);
    let best_tiers: Vec<_> = skills.iter().map(Candidate::best_tier).collect();
    let skills = tiers(best_tiers).zip(skills).filter_map(|(tier, skill)| Some((tier?, skill)));
    skills.chain(others.into_iter().map(|it| (Section::usual_for(it.kind), it))).collect()
}

/// Primary skills go last of all. Of equals, the later goes.
fn drop_weakest(placed: &mut Vec<Placed>) {
    let worth = |at: &usize| (placed[*at].0 == Section::Primary, placed[*at].1.score.to_bits());
    if let Some(weakest) = (0..placed.len()).rev().min_by_key(worth) {
        placed.remove(weakest);
    }
}

impl<'a> Report<'a> {
    fn new(subject: &'a Subject, placed: &'a [Placed]) -> Self {
        let Subject { brief, stack, .. } = subject;
        let entries = |section| -> Vec<_> {
            placed.iter().filter(|it| it.0 == section).map(|it| Entry::of(&it.1)).collect()
        };
        let [primary, secondary, specialized] = Section::TIERS.map(entries);
        Self {
            agent: &brief.name,
            skills: Skills { primary, secondary, specialized },
            complementary_agents: entries(Section::Agents).iter().map(|it| it.name).collect(),
            complementary_agent_details: entries(Section::Agents),
            commands: entries(Section::Commands),
            rules: entries(Section::Rules),
            mcp: entries(Section::Mcp),
            lsp: entries(Section::Lsp),
            output_styles: [],
            flags: flags(subject, placed),
            context: Context {
                role: brief.role(),
                duties: &brief.duties,
                tools: &brief.tools,
                domains: brief.domains(),
                project_type: brief.project_type(),
                languages: stack.languages(),
                tech_stack: &stack.names,
            },
        }
    }
}

fn flags<'a>(subject: &Subject, placed: &'a [Placed]) -> Vec<Flag<'a>> {
    let members: Vec<_> =
        placed.iter().map(|(_, it)| Member::installed(it.kind, it.item)).collect();
    let clashes = coherence::review(&members, &subject.stack).into_iter().map(|flag| Flag {
        kind: flag.concern.as_str(),
        elements: [flag.member].into_iter().chain(flag.other).map(|at| members[at].name).collect(),
        requirement: None,
        message: format!("{}: {}", members[flag.member].name, flag.reason),
    });
    let items: Vec<_> = placed.iter().map(|(_, it)| it.item).collect();
    let gaps = uncovered(&subject.brief.requirements, &items).into_iter().map(|requirement| Flag {
        kind: "uncovered",
        elements: Vec::new(),
        message: format!("no candidate covers: {requirement}"),
        requirement: Some(requirement),
    });
    clashes.chain(gaps).collect()
}

impl<'a> Entry<'a> {
    fn of(candidate: &'a Candidate) -> Self {
        let element = &candidate.item.element;
        Self {
            name: &element.name,
            score: (f64::from(candidate.score) * 1000.0).round() / 1000.0,
            confidence: candidate.confidence(),
            evidence: &candidate.evidence,
            description: &element.description,
            path: &element.path,
        }
    }
}

fn print_tables(placed: &[Placed], flags: &[Flag]) -> std::io::Result<()> {
    let mut table = Table::new(["list", "name", "score", "evidence"]).align_right([2]);
    for (section, it) in placed {
        let list = if section.is_tier() { section.key() } else { section.table() };
        let words = it.evidence.iter().map(|it| it.strip_prefix("keyword:").unwrap_or(it));
        let (score, evidence) = (format!("{:.2}", it.score), Vec::from_iter(words).join(", "));
        table.row([list, it.item.name(), &score, &evidence]);
    }
    if placed.is_empty() {
        say("nothing installed fits this agent")?
    } else {
        table.print()?
    }
    if !flags.is_empty() {
        say("")?;
    }
    flags.iter().try_for_each(|it| {
        say(format_args!("{}: {}", it.kind, crate::base::inert::escaped(&it.message)))
    })
}

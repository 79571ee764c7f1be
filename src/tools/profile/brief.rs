//! What candidates are sought for: an agent's job, and the project that it works on.

use ranker::text::{self, Block};

use super::agent::Agent;
use crate::base::markdown;
use crate::base::words::{distinct, spaced, term_set};
use crate::tech::stack::Stack;
use crate::tech::{facets, mentions};

/// A list under a heading with one of these in it names duties.
const DUTY_HEADINGS: [&str; 8] = [
    "responsibilit",
    "duties",
    "task",
    "mission",
    "what you do",
    "capabilit",
    "expertise",
    "when to use",
];
const MAX_DUTIES: usize = 40;
/// Each role, and the words that point to it.
const ROLES: [(&str, &str); 7] = [
    ("developer", "developer engineer programmer implementer builder coder"),
    ("security", "security pentester penetration vulnerability appsec"),
    ("tester", "tester test testing qa"),
    ("reviewer", "reviewer review auditor critic"),
    ("deployer", "deployer deployment devops release sre infrastructure"),
    ("designer", "designer ux"),
    ("data-scientist", "scientist ml analyst statistics analytics"),
];
const PROJECT_TYPES: [(&str, &[&str]); 6] = [
    ("mobile-app", &["mobile app", "ios", "android", "flutter", "react native", "swiftui"]),
    (
        "web-app",
        &[
            "web app",
            "web application",
            "webapp",
            "website",
            "frontend",
            "browser",
            "react",
            "vue",
            "svelte",
            "angular",
        ],
    ),
    ("microservice", &["microservice", "microservices"]),
    ("cli-tool", &["cli", "command line"]),
    ("library", &["library", "sdk", "crate"]),
    ("api", &["api", "endpoints", "backend"]),
];
const HOST_TOOLS: [&str; 10] =
    ["Read", "Write", "Edit", "Bash", "Grep", "Glob", "WebFetch", "WebSearch", "Agent", "Skill"];

#[derive(Debug, Default)]
pub struct Brief {
    pub name: String,
    pub description: String,
    /// As stated. [`Brief::role`] and [`Brief::domains`] infer what is not.
    pub stated_role: String,
    pub stated_domains: Vec<String>,
    pub duties: Vec<String>,
    pub tools: Vec<String>,
    /// The agent's instructions. Their code counts as text: it says what the agent works with.
    pub instructions: String,
    pub requirements: String,
    /// Skills that go first, whatever their score.
    pub pinned: Vec<String>,
    /// An orchestrator writes no code, and needs no language server.
    pub is_orchestrator: bool,
}

impl Brief {
    /// The agent's own `skills:` line plays no part.
    pub fn of(agent: &Agent) -> Self {
        Self {
            name: agent.name.clone(),
            description: agent.description.clone(),
            stated_role: agent.role.clone().unwrap_or_default(),
            stated_domains: agent.domains.clone(),
            duties: duties(&agent.body),
            tools: agent
                .tools
                .clone()
                .or_else(|| agent.allowed_tools.clone())
                .unwrap_or_else(|| mentioned_tools(&agent.body)),
            instructions: markdown::without_fences(&agent.body),
            ..Self::default()
        }
    }

    /// All that is said of the agent beyond its summary. Its instructions hold its duties.
    pub fn detail(&self) -> String {
        if self.instructions.is_empty() {
            self.duties.join("\n")
        } else {
            self.instructions.clone()
        }
    }

    pub fn summary(&self) -> String {
        let name = self.name.replace(['-', '_'], " ");
        format!(
            "{name}. {} {} {}",
            self.description,
            self.stated_role,
            self.stated_domains.join(" ")
        )
    }

    /// The name decides if it can. A security engineer is in security, so `developer` comes last.
    pub fn role(&self) -> &str {
        let role_in = |text: &str| {
            let terms = term_set(text);
            ROLES[1..]
                .iter()
                .chain(&ROLES[..1])
                .find(|(_, words)| !term_set(words).is_disjoint(&terms))
        };
        let first_sentence = self.description.split(". ").next().unwrap_or_default();
        match self.stated_role.as_str() {
            "" => role_in(&self.name).or_else(|| role_in(first_sentence)).unwrap_or(&ROLES[0]).0,
            stated => stated,
        }
    }

    pub fn domains(&self) -> Vec<&str> {
        match self.stated_domains.as_slice() {
            [] => facets::categories_of(&self.name, &self.description),
            stated => stated.iter().map(String::as_str).collect(),
        }
    }

    /// The type that the requirements speak of most.
    pub fn project_type(&self) -> Option<&'static str> {
        let text = spaced(&self.requirements);
        let count = |phrases: &[&str]| {
            phrases.iter().map(|it| text.matches(&format!(" {it} ")).count()).sum::<usize>()
        };
        let counted = PROJECT_TYPES.iter().rev().map(|(name, phrases)| (*name, count(phrases)));
        counted.filter(|it| it.1 > 0).max_by_key(|it| it.1).map(|it| it.0)
    }

    /// Requirements overrule the project. What the agent is named after counts where neither has
    /// chosen, so that a Python agent keeps its skills when it is drafted from a Rust project.
    pub fn stack(&self, project: &Stack) -> Stack {
        let stack = Stack::of_requirements(&self.requirements).over(project);
        let named = mentions(&self.name).into_iter().filter(|it| {
            !it.is_doubtful || self.description.contains(&capitalised(&it.technology.name))
        });
        if stack.names.is_empty() {
            stack
        } else {
            stack.over(&Stack::of(named.map(|it| &it.technology.name)))
        }
    }
}

fn capitalised(word: &str) -> String {
    word[..1].to_uppercase() + &word[1..]
}

/// The list items and subheadings of the sections that are about duties.
fn duties(body: &str) -> Vec<String> {
    let mut section_level = None;
    let mut duties = Vec::new();
    for (block, line) in text::blocks(body) {
        let is_label = block == Block::Prose
            && line.trim_end_matches(['*', ' ']).ends_with(':')
            && list_item(line).is_none();
        let level = match block {
            Block::Heading => line.bytes().take_while(|&byte| byte == b'#').count(),
            _ => usize::MAX,
        };
        if block == Block::Heading || is_label {
            let title = line.trim_start_matches('#');
            if section_level.is_some_and(|open| level > open) {
                duties.extend((!is_label).then(|| list_item(title.trim()).unwrap_or(title)));
            } else {
                section_level = DUTY_HEADINGS
                    .iter()
                    .any(|it| title.to_lowercase().contains(it))
                    .then_some(level);
            }
        } else if block == Block::Prose && section_level.is_some() {
            duties.extend(list_item(line));
        }
    }
    duties
        .into_iter()
        .take(MAX_DUTIES)
        .map(|duty| duty.replace("**", "").trim().to_owned())
        .collect()
}

pub fn list_item(line: &str) -> Option<&str> {
    let (marker, item) = line.split_once(' ')?;
    let is_number = marker.strip_suffix(['.', ')']).is_some_and(|it| it.parse::<u32>().is_ok());
    (is_number || matches!(marker, "-" | "*" | "+" | "•")).then_some(item)
}

/// "Read" is a word too, so it has to stand in backticks or before "tool".
fn mentioned_tools(body: &str) -> Vec<String> {
    let is_named =
        |tool: &&str| body.contains(&format!("`{tool}`")) || body.contains(&format!("{tool} tool"));
    let words = body.split(|c: char| !c.is_alphanumeric() && !"_-".contains(c));
    let served = words.filter(|word| word.starts_with("mcp__"));
    distinct(HOST_TOOLS.into_iter().filter(is_named).chain(served).map(str::to_owned))
}

//! An explanation in plain words: what the prompt was taken to ask, what is named and why, and what
//! would change that.

use std::io;

use ranker::explanation::{Account, Explanation, Term};
use ranker::tasks::Task;

use super::Finding;
use super::reason::Reason;
use crate::base::words::distinct;
use crate::base::{inert, name};
use crate::catalog::Access;
use crate::cli::terminal::{BOLD, GOOD, say};
use crate::host::Host;

/// A kind of task is mentioned from the first chance on, and without a doubt from the second.
const POSSIBLE_TASK: f32 = 0.2;
const LIKELY_TASK: f32 = 0.5;
/// A runner-up under this confidence was never in the running.
const WORTH_A_MENTION: f32 = 0.3;
/// From this generality on, a skill serves any request of its kind.
const GENERAL: f32 = 0.5;
const MAX_TASKS: usize = 2;
const MAX_WORDS: usize = 5;
const MAX_WORD_CHARS: usize = 24;
const MAX_GLOSS_CHARS: usize = 200;

pub struct Text<'a> {
    pub explanation: &'a Explanation,
    pub host: Host,
    pub is_request: bool,
    /// How far the most talkative setting would lower the threshold.
    pub room_to_speak: f32,
}

impl Text<'_> {
    pub fn print(&self, results: &[Finding], asked: Option<&Finding>) -> io::Result<()> {
        say(format_args!("{BOLD}The prompt{BOLD:#}"))?;
        indented(self.reading())?;

        let is_asked = |it: &Finding| asked.is_some_and(|asked| asked.element == it.element);
        let matters = |it: &&Finding| {
            it.shown
                || it.account.is_none_or(|account| account.confidence >= WORTH_A_MENTION)
                || matches!(it.reason, Reason::LeftToHost(_) | Reason::Refused)
        };
        let others = results.iter().filter(matters).filter(|it| !is_asked(it));
        let mut findings: Vec<&Finding> = others.chain(asked).collect();
        findings.sort_by_key(|it| !it.shown);
        if !findings.iter().any(|it| it.shown) {
            say(format_args!("\n{BOLD}Nothing is named{BOLD:#}"))?;
        }
        if !self.is_request {
            return say(format_args!("  That is because {}.", Reason::NoRequest.plain()));
        }
        if findings.is_empty() {
            say("  Nothing that is installed comes close.")?;
            say("  To ask about one skill, add --element NAME.")?;
        }
        for finding in &findings {
            let (style, fate) =
                if finding.shown { (GOOD.bold(), "named") } else { (BOLD, "not named") };
            let name = inert::escaped(&finding.element.name);
            let confidence =
                finding.account.filter(|_| !matches!(finding.reason, Reason::Triggered(_)));
            let confidence = confidence.map(|it| format!(" (confidence {:.2})", it.confidence));
            say(format_args!(
                "\n{style}{name} is {fate}{style:#}{}",
                confidence.unwrap_or_default()
            ))?;
            indented(self.grounds(finding))?;
        }

        let remedies = asked.or(findings.first().copied()).map(|it| self.remedies(it));
        if let Some(remedies) = remedies.filter(|it| !it.is_empty()) {
            say(format_args!("\n{BOLD}To change that{BOLD:#}"))?;
            indented(remedies)?;
        }
        Ok(())
    }

    fn reading(&self) -> Vec<String> {
        let Explanation { intent, gloss, terms, refused, .. } = self.explanation;
        let mut lines = Vec::new();
        if let Some(gloss) = gloss {
            lines.push(format!(
                "In English it reads as \"{}\".",
                inert::line(gloss, MAX_GLOSS_CHARS)
            ));
        }
        let doubt = |task| if intent.chance(task) < LIKELY_TASK { "perhaps " } else { "" };
        let tasks = intent.likeliest(POSSIBLE_TASK).filter(|&task| task != Task::Other);
        let (going_on, tasks): (Vec<_>, Vec<_>) =
            tasks.take(MAX_TASKS).partition(|&task| task == Task::Continue);
        if !tasks.is_empty() {
            let wordings = tasks.iter().map(|&task| format!("{}{}", doubt(task), task.wording()));
            lines.push(format!("It asks for {}.", wordings.collect::<Vec<_>>().join(", and ")));
        }
        match going_on.first() {
            Some(&task) => {
                lines.push(format!("It {}only carries the conversation on.", doubt(task)))
            }
            None if tasks.is_empty() => lines.push("It asks for no clear kind of task.".into()),
            None => {}
        }
        lines.push(match weightiest(terms.iter()) {
            Some(words) => format!("The words that count most: {words}."),
            None => "It has no word to search by.".into(),
        });
        lines.extend(listed(refused.iter()).map(|words| format!("It turns down: {words}.")));
        lines
    }

    fn grounds(&self, finding: &Finding) -> Vec<String> {
        let mut lines = Vec::new();
        if !matches!(finding.reason, Reason::Shown) {
            lines.push(format!("That is because {}.", finding.reason.plain()));
        }
        if let Some(account) = finding.account {
            lines.extend(purpose(account));
            lines.extend(self.shared_words(account));
            for feature in account.features.iter().filter(|it| it.contribution > 0.0) {
                lines.extend(match feature.name {
                    "named" => Some("The prompt has its name.".to_owned()),
                    "suits_stack" => Some("It suits the project's stack.".to_owned()),
                    "your_boost" => Some("Your settings boost it.".to_owned()),
                    _ => None,
                });
            }
        }
        if let Access::UserOnly(why) = &finding.element.access {
            lines.push(format!("Only you can run it: {why}."));
        }
        lines
    }

    fn shared_words(&self, account: &Account) -> Vec<String> {
        let words_in = |is_wanted: &dyn Fn(&str) -> bool| {
            let found =
                account.terms.iter().filter(|it| it.fields.first().is_some_and(|it| is_wanted(it)));
            let as_written = |term: &str| self.explanation.terms.iter().find(|it| it.term == term);
            weightiest(found.filter_map(|it| as_written(&it.term)))
        };
        let brief = words_in(&|field| matches!(field, "name" | "description"));
        let disclaimed = words_in(&|field| field == "disclaimer");
        let in_body = words_in(&|field| !matches!(field, "name" | "description" | "disclaimer"));
        let mut lines = vec![match (brief, in_body) {
            (Some(words), _) => format!("Its name or description has: {words}."),
            (None, Some(words)) => format!("Only its body has words of the prompt: {words}."),
            (None, None) => "It shares no word with the prompt.".to_owned(),
        }];
        lines.extend(disclaimed.map(|words| format!("It says that it is not for: {words}.")));
        lines
    }

    fn remedies(&self, finding: &Finding) -> Vec<String> {
        let name = &finding.element.name;
        let teach =
            |flag| format!("  {}", self.host.command(&format!("teach {name} PROMPT{flag}")));
        let mut lines = Vec::new();
        match &finding.reason {
            Reason::Shown => {
                lines.extend(["If it is wrong for prompts like this one:".into(), teach(" --not")]);
                lines.push("If you never want it:".into());
                lines.push(format!("  {}", self.host.command(&format!("mute {name}"))));
                return lines;
            }
            Reason::Triggered(_) | Reason::Vetoed(_) | Reason::OutrankedByTriggers => {
                return vec!["Edit that in your skillcue.toml or skill-rules.json.".into()];
            }
            Reason::Silenced(_) => return vec!["Take that out of your settings.".into()],
            Reason::Withheld(_)
            | Reason::Passive(_)
            | Reason::NoRequest
            | Reason::Injected
            | Reason::Refused => return lines,
            Reason::VendorMissing(vendor) => lines
                .push(format!("Mention {vendor} in the prompt, or depend on it in the project.")),
            Reason::UnderThreshold(least)
                if finding
                    .account
                    .is_some_and(|it| it.confidence >= least - self.room_to_speak) =>
            {
                lines.push("Set talkativeness = \"eager\" to lower the bar far enough.".into());
            }
            _ => {}
        }
        lines.push(format!(
            "Ask for it: \"use the {} {}\".",
            name::short(name),
            finding.element.kind
        ));
        lines.extend(["Or teach it for prompts like this one:".into(), teach("")]);
        lines
    }
}

fn purpose(account: &Account) -> Option<String> {
    if let Some(task) = account.task {
        return Some(format!("It is for {}, which the prompt asks for.", task.wording()));
    }
    let task = account.purpose.main().filter(|&task| task != Task::Other)?.wording();
    Some(if account.purpose.generality >= GENERAL {
        format!("It is for {task} in general.")
    } else {
        format!("It is for {task}, but only on its own subject.")
    })
}

/// As they are written in the prompt.
fn weightiest<'a>(terms: impl Iterator<Item = &'a Term>) -> Option<String> {
    let mut terms: Vec<&Term> = terms.collect();
    terms.sort_by(|a, b| b.weight.total_cmp(&a.weight));
    listed(terms.into_iter().map(|term| &term.word))
}

fn listed<'a>(words: impl Iterator<Item = &'a String>) -> Option<String> {
    let words = distinct(words).into_iter().take(MAX_WORDS);
    words.map(|word| inert::line(word, MAX_WORD_CHARS)).reduce(|all, next| all + ", " + &next)
}

fn indented(lines: Vec<String>) -> io::Result<()> {
    lines.iter().try_for_each(|line| say(format_args!("  {}", inert::escaped(line))))
}

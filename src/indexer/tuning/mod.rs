//! From settings and rule files to what the view stores.

mod claims;
mod names;

use std::collections::BTreeMap;
use std::path::PathBuf;

use crate::base::diagnostic::Diagnostic;
use crate::base::files::Stamp;
use crate::base::inert;
use crate::base::triggers::{Boundary, MAX_COMPILED_A_PROMPT, Matcher};
use crate::catalog::{Access, Element, Facts, Kind, WAITS_FOR_FILE};
use crate::host::{Environment, Host};
use crate::index::examples::Gist;
use crate::index::tuning::{Effect, Test, Trigger, Tuning};
use crate::settings::rules::{self, Priority};
use crate::settings::{ElementTuning, Loaded};
use claims::Claims;
use names::Names;

/// A notice is one line on the user's screen.
const MAX_NOTICE_CHARS: usize = 400;

pub struct Compiled {
    pub tuning: Tuning,
    pub triggers: Vec<Trigger>,
    pub claims: Claims,
    slow_patterns: usize,
    /// For each document, whether the settings keep it from being suggested.
    pub silenced: Vec<bool>,
    /// For each document, whether it is muted by name, which holds for the toolbox's lines too.
    pub muted: Vec<bool>,
    /// For the user, when a whole file could not be used.
    pub notice: Option<String>,
    pub diagnostics: Vec<Diagnostic>,
    pub watched: Vec<(PathBuf, Stamp)>,
}

/// `elements` has one entry for each document, and `facts` gives what a document's file says.
pub fn compile<'a>(
    environment: &Environment,
    loaded: Loaded,
    elements: &'a [Option<Element>],
    facts: impl Fn(usize) -> Option<&'a Facts>,
) -> Compiled {
    let Loaded { settings, faults, warnings, watched } = loaded;
    let rule_files = rules::load(environment, elements);
    let faults = [faults, rule_files.faults].concat();
    let is_left_out = |it: &Element| settings.leaves_out(it.kind);
    let mut compiled = Compiled {
        tuning: Tuning {
            talkativeness: settings.talkativeness,
            notice: settings.notice,
            listing: settings.listing,
            status_line: settings.status_line,
            stats: settings.stats,
            boosts: Vec::new(),
            matcher: Matcher::default(),
            examples: Vec::new(),
        },
        triggers: Vec::new(),
        claims: Claims::default(),
        slow_patterns: 0,
        silenced: elements.iter().map(|it| it.as_ref().is_some_and(is_left_out)).collect(),
        muted: vec![false; elements.len()],
        notice: notice(&faults, environment.host),
        diagnostics: [faults, warnings, rule_files.warnings].concat(),
        watched: [watched, rule_files.watched].concat(),
    };

    let names = Names::of(elements, |document| facts(document).map_or(&[], |it| &it.aliases));
    for mute in &settings.mute {
        let documents = names.covered(mute);
        if documents.is_empty() {
            compiled.diagnostics.extend(names.complaint(mute));
        }
        for document in documents {
            (compiled.muted[document], compiled.silenced[document]) = (true, true);
        }
    }
    let mut boosts = BTreeMap::new();
    let personal = settings.elements.into_iter().map(|entry| (entry, Priority::Personal));
    for (entry, priority) in personal.chain(rule_files.entries) {
        let documents = names.find(&entry.name);
        if documents.is_empty() {
            compiled.diagnostics.extend(names.complaint(&entry.name));
        }
        for document in documents {
            let access = elements[document].as_ref().map(|element| &element.access);
            if !compiled.silenced[document] && !matches!(access, Some(Access::Withheld(_))) {
                compiled.add_triggers(document, &entry, priority);
                boosts.extend(entry.boost.map(|amount| (document, amount)));
            }
        }
    }
    compiled.tuning.boosts = boosts.into_iter().collect();

    let claimant = |document: usize| {
        let (element, facts) = (elements[document].as_ref()?, facts(document)?);
        (!compiled.silenced[document] && can_claim(element, facts)).then_some((element, facts))
    };
    let mut claims = Claims::default();
    for rule in &rule_files.file_triggers {
        let documents = names.find(&rule.name);
        let complaint = documents.is_empty().then(|| names.complaint(&rule.name)).flatten();
        claims.diagnostics.extend(complaint.filter(|it| !compiled.diagnostics.contains(it)));
        for document in documents.into_iter().filter(|&it| claimant(it).is_some()) {
            claims.add_rule(document, rule);
        }
    }
    for document in 0..elements.len() {
        if let Some((element, facts)) = claimant(document) {
            claims.add_own(document, element, facts);
        }
    }
    compiled.diagnostics.append(&mut claims.diagnostics);
    compiled.claims = claims;
    compiled
}

/// Whether the model can load the skill by the time that it hears of it.
fn can_claim(element: &Element, facts: &Facts) -> bool {
    let is_offered = match &element.access {
        Access::Model | Access::ByPath => true,
        Access::Withheld(why) => why == WAITS_FOR_FILE && !facts.paths.is_empty(),
        _ => false,
    };
    is_offered && matches!(element.kind, Kind::Skill | Kind::Command)
}

fn notice(faults: &[Diagnostic], host: Host) -> Option<String> {
    let (first, others) = faults.split_first()?;
    let more = match others {
        [] => String::new(),
        _ => format!(" ({} lists the other faults)", host.command("reindex")),
    };
    let fault = inert::line(&first.to_string(), MAX_NOTICE_CHARS);
    Some(format!("skillcue ignores this file until it is mended: {fault}{more}"))
}

impl Compiled {
    fn add_triggers(&mut self, document: usize, entry: &ElementTuning, priority: Priority) {
        let (matcher, naming) = (&mut self.tuning.matcher, Effect::Name(priority));
        for (phrases, effect) in
            [(&entry.keywords, naming), (&entry.negative_keywords, Effect::Veto)]
        {
            for phrase in phrases {
                let phrase = phrase.text.split_whitespace().collect::<Vec<_>>().join(" ");
                matcher.add_phrase(self.triggers.len(), &phrase, Boundary::WholeWord);
                self.triggers.push(Trigger { document, effect, test: Test::Phrase(phrase) });
            }
        }
        for (examples, effect) in
            [(&entry.examples, naming), (&entry.negative_examples, Effect::Veto)]
        {
            for example in examples {
                self.tuning.examples.push((Gist::of(&example.text), self.triggers.len()));
                self.triggers.push(Trigger {
                    document,
                    effect,
                    test: Test::Example(example.text.clone()),
                });
            }
        }
        for regex in &entry.patterns {
            // In JSON and in TOML's double quotes, \b is a backspace.
            let added = if regex.text.contains('\u{8}') {
                Err(r"it holds a backspace; write \\b for a word boundary".to_owned())
            } else {
                matcher.add_prefilter(self.triggers.len(), &regex.text).map_err(|it| it.to_string())
            };
            let (text, name) = (inert::escaped(&regex.text), &entry.name.text);
            let message = match added {
                Err(cause) => format!("skipped the pattern \"{text}\" of {name}: {cause}"),
                Ok(pattern) => {
                    self.slow_patterns += usize::from(pattern.is_slow());
                    let is_surplus =
                        pattern.is_slow() && self.slow_patterns > MAX_COMPILED_A_PROMPT;
                    let test = Test::Pattern(pattern);
                    self.triggers.push(Trigger { document, effect: naming, test });
                    if !is_surplus {
                        continue;
                    }
                    format!(
                        "the pattern \"{text}\" of {name} is slow, and a prompt tries only \
                         {MAX_COMPILED_A_PROMPT} slow ones; write .* for a counted gap"
                    )
                }
            };
            let problem = regex.problem(message);
            if !self.diagnostics.contains(&problem) {
                self.diagnostics.push(problem);
            }
        }
    }
}

//! Gives the training tool what only the product's own code computes: terms, fields and features.
//!
//! It reads one JSON request a line. Each answer is a line of JSON, then a line with a count of
//! little-endian 32-bit floats, then those floats.

use std::array::from_fn;
use std::collections::BTreeMap;
use std::io::{BufRead, Write};
use std::path::PathBuf;

use ranker::features::{CueFeatures, DocumentFeatures, GateFeatures, MatchFeatures, RoleFeatures};
use ranker::fields::{Norms, PART_WEIGHT, PerField};
use ranker::model::{MANNER_BUCKETS, Model, SHIPPED};
use ranker::pass::{Pass, Ranker};
use ranker::query::focus;
use ranker::tasks::{Intent, Purpose, Task, Traces};
use ranker::text::{self, Role};
use ranker::{MAX_SHOWN, Options, Prompt, Segment, Size, appraisal};
use serde::Deserialize;
use serde_json::{Value, json};
use skillcue::tools::eval::library::{Library, parse};
use skillcue::tools::eval::suite::Skill;
use skillcue_index::Error;

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Request {
    Names,
    Terms(Vec<String>),
    Outlines(Vec<Skill>),
    /// Adds a model, for later trials to name by its number.
    Model {
        weights: Vec<f32>,
        chatter: Vec<u8>,
    },
    Reranker(Trial),
    Gate(Trial),
    Answers(Trial),
    Intents(Vec<String>),
    Purposes(Vec<Skill>),
    Cues(Setting),
}

/// A library in a project, of which each prompt's conversation may have only a part.
#[derive(Deserialize)]
struct Setting {
    skills: Vec<Skill>,
    project: Option<PathBuf>,
    /// The project's `README.md` and its instructions.
    documents: Vec<String>,
    /// Each with the eligibilities of the skills.
    prompts: Vec<(String, Vec<u8>)>,
}

#[derive(Deserialize)]
struct Trial {
    skills: Vec<Skill>,
    /// Each with its model's number. The shipped one is 0.
    prompts: Vec<(String, usize)>,
}

fn main() -> anyhow::Result<()> {
    let mut out = std::io::BufWriter::new(std::io::stdout().lock());
    let mut models = vec![&SHIPPED];
    for line in std::io::stdin().lock().lines() {
        let mut floats = Vec::new();
        let answer: Value = match serde_json::from_str(&line?)? {
            Request::Names => json!({
                "role": RoleFeatures::NAMES,
                "match": MatchFeatures::NAMES,
                "document": DocumentFeatures::NAMES,
                "gate": GateFeatures::names(),
                "cue": CueFeatures::NAMES.as_slice(),
                "task": Task::ALL.map(Task::name),
            }),
            Request::Terms(texts) => texts.iter().map(|text| terms(text)).collect(),
            Request::Outlines(skills) => skills.iter().map(outline).collect(),
            Request::Model { weights, chatter } => {
                models.push(Box::leak(Box::new(model(&weights, chatter)?)));
                json!(models.len() - 1)
            }
            Request::Reranker(trial) => {
                trial.passes(&models, |pass| reranker_features(pass, &mut floats))?
            }
            Request::Gate(trial) => {
                trial.passes(&models, |pass| gate_features(pass, &mut floats))?
            }
            Request::Answers(trial) => trial.each(&models, answers)?,
            Request::Intents(prompts) => {
                prompts.iter().map(|it| traces(&Intent::traces(it), &mut floats)).collect()
            }
            Request::Purposes(skills) => {
                let of =
                    |it: &Skill| Purpose::traces(&it.id, &parse(it).facts.ranked_description());
                skills.iter().map(|it| traces(&of(it), &mut floats)).collect()
            }
            Request::Cues(setting) => setting.cues(&mut floats)?,
        };
        writeln!(out, "{answer}\n{}", floats.len())?;
        out.write_all(floats.into_iter().map(f32::to_le_bytes).collect::<Vec<_>>().as_flattened())?;
        out.flush()?;
    }
    Ok(())
}

/// The weights come in the order of the fields.
fn model(weights: &[f32], chatter: Vec<u8>) -> anyhow::Result<Model> {
    let mut weights = weights.iter().copied();
    let mut next = || weights.next().unwrap_or(f32::NAN);
    let model = Model {
        term: from_fn(|_| from_fn(|_| next())),
        document: from_fn(|_| next()),
        chatter: (&*chatter.leak()).try_into()?,
        chatter_bias: next(),
        gate: from_fn(|_| from_fn(|_| next())),
        gate_bias: from_fn(|_| next()),
        gate_output: from_fn(|_| next()),
    };
    anyhow::ensure!(
        model.gate_output.iter().all(|it| !it.is_nan()) && next().is_nan(),
        "wrong number of weights"
    );
    Ok(model)
}

impl Trial {
    fn each(
        &self,
        models: &[&Model],
        mut describe: impl FnMut(&str, &[Segment], &Options) -> Result<Value, Error>,
    ) -> Result<Value, Error> {
        Library::new(&self.skills)?.with_segments(|segments| {
            let described = self.prompts.iter().map(|(prompt, number)| {
                let model = models[*number];
                describe(prompt, segments, &Options { model, ..Options::default() })
            });
            described.collect()
        })
    }

    fn passes(
        &self,
        models: &[&Model],
        mut describe: impl FnMut(&Pass) -> Value,
    ) -> Result<Value, Error> {
        self.each(models, |prompt, segments, options| {
            Ok(describe(&Ranker::new(segments, options).pass(
                &focus::stretches(prompt),
                None,
                Size::CONTENDERS,
                None,
            )?))
        })
    }
}

impl Setting {
    /// Answers each contender's document, and whether a rule bars it. Floats: its features.
    fn cues(&self, floats: &mut Vec<f32>) -> Result<Value, Error> {
        let detect = |project: &PathBuf| skillcue::tech::stack::detect(project, &mut Vec::new());
        let stack = &self.project.as_ref().map(|it| detect(it).names()).unwrap_or_default();
        let project_nouns = &ranker::project::nouns(self.documents.iter().map(String::as_str));
        let options = Options { stack, project_nouns, ..Options::default() };
        Library::new(&self.skills)?.with_segments(|segments| {
            let mut answers = Vec::new();
            for (prompt, own) in &self.prompts {
                let eligibility = &[own, &segments[0].eligibility[own.len()..]].concat();
                let (segments, prompt) =
                    ([Segment { eligibility, ..segments[0] }], Prompt::new(prompt));
                let mut ranker = Ranker::new(&segments, &options);
                let pass = ranker.whole_pass(&prompt, Size::CONTENDERS, None)?;
                let contenders = appraisal::contenders(&pass, &options);
                floats.extend(contenders.iter().flat_map(|it| it.features.values()));
                let rows = contenders
                    .iter()
                    .map(|it| json!([it.placed.address.doc, it.placed.is_refused]));
                answers.push(rows.collect::<Value>());
            }
            Ok(answers.into())
        })
    }
}

/// Answers the buckets. Floats: their weights, then the vector.
fn traces(traces: &Traces, floats: &mut Vec<f32>) -> Value {
    floats.extend(traces.grams.0.iter().map(|&(_, weight)| weight).chain(traces.floats()));
    traces.grams.0.iter().map(|&(bucket, _)| bucket).collect()
}

fn answers(prompt: &str, segments: &[Segment], options: &Options) -> Result<Value, Error> {
    let candidates = ranker::rank(prompt, segments, options)?.candidates;
    Ok(candidates.iter().map(|it| json!([it.address.doc, it.confidence, it.shown])).collect())
}

/// Floats: the prompt's vector; each term's scale and role; then for each candidate its
/// document features and each term's match features.
fn reranker_features(pass: &Pass, floats: &mut Vec<f32>) -> Value {
    floats.extend(pass.query.probe.vector().floats());
    for term in &pass.reranked.terms {
        floats.push(term.scale);
        floats.extend(term.features.values());
    }
    for placed in &pass.order {
        floats.extend(pass.scored(placed).features.values());
        floats.extend(
            (0..pass.query.terms.len())
                .flat_map(|term| pass.reranked.match_features(placed.candidate, term)),
        );
    }
    let manner: Vec<_> =
        pass.query.manner.iter().map(|&hash| hash as usize % MANNER_BUCKETS).collect();
    json!({"docs": docs(pass), "terms": pass.query.terms.len(), "manner": manner})
}

fn gate_features(pass: &Pass, floats: &mut Vec<f32>) -> Value {
    for placed in pass.order.iter().take(MAX_SHOWN) {
        floats.extend(pass.gate(placed).0.values());
    }
    json!({"docs": docs(pass)})
}

fn docs(pass: &Pass) -> Vec<u32> {
    pass.order.iter().map(|placed| placed.address.doc).collect()
}

/// Separated by spaces, with a tilde before each piece of a word.
fn terms(text: &str) -> String {
    let mut all = String::new();
    for word in text::words(text) {
        text::terms(word.text, |term, role| {
            all.extend([if role == Role::Part { " ~" } else { " " }, term])
        });
    }
    all
}

fn outline(skill: &Skill) -> Value {
    let parsed = parse(skill);
    let description = parsed.facts.ranked_description();
    let (mut lines, mut counts, mut lengths) =
        (Vec::new(), BTreeMap::<_, PerField>::new(), PerField::default());
    ranker::build::lines(&skill.id, &description, &parsed.body, |field, line| {
        let terms = terms(line);
        for term in terms.split_whitespace() {
            let (term, count) =
                term.strip_prefix('~').map_or((term, 1.0), |part| (part, PART_WEIGHT));
            counts.entry(term.to_owned()).or_default()[field as usize] += count;
            lengths[field as usize] += count.floor();
        }
        lines.push(json!([field as u8, line, terms]));
    });
    let norms = Norms::new(lengths);
    let weights: Value =
        counts.into_iter().map(|(term, counts)| (term, norms.weight(&counts))).collect();
    json!({"description": description, "lines": lines, "weights": weights})
}

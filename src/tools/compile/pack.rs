//! Choosing a form for each part. Each step is measured on the very text that would be emitted.

use super::part::{Form, Part, PartKind};
use super::{Output, tokens};

/// So many skills get a line before any rule is given its full length.
const LEADING_SKILLS: usize = 3;
/// Of the free budget, what the rules' shortest forms may take before those skills get theirs.
const RULES_FIRST_PERCENT: usize = 75;
/// Of what the rules leave, what the list of skills may take before any is given in full.
const LIST_FIRST_PERCENT: usize = 40;

#[derive(Debug)]
pub struct Packed<'a> {
    /// Markdown, before the format wraps it.
    pub text: String,
    /// Of all that is emitted.
    pub tokens: usize,
    pub parts: Vec<(&'a Part, Extent)>,
}

/// How much of a part is in the text.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Extent {
    Whole,
    Shortened,
    Listed,
    Omitted,
}

#[derive(Debug, thiserror::Error)]
#[error("{what} {needed} tokens, over the budget of {budget}")]
pub struct OverBudget {
    what: String,
    needed: usize,
    budget: usize,
}

/// `parts` are in the order of the text, with the rules and the skills each by importance.
pub fn pack<'a>(
    parts: &'a [Part],
    budget: usize,
    output: &Output,
) -> Result<Packed<'a>, OverBudget> {
    let chosen = parts.iter().map(|part| part.is_required.then_some(0)).collect();
    let mut packer = Packer { parts, chosen, output, budget };
    let needed = packer.tokens();
    if needed > budget {
        let required = parts.iter().filter(|part| part.is_required).map(|part| part.name.as_str());
        let what = match required.collect::<Vec<_>>().join(", ") {
            names if names.is_empty() => "the heading alone needs".into(),
            names => format!("what is always included ({names}) needs"),
        };
        return Err(OverBudget { what, needed, budget });
    }

    let optional = (0..parts.len()).filter(|&at| !parts[at].is_required);
    let (skills, rules): (Vec<_>, Vec<_>) =
        optional.partition(|&at| parts[at].kind == PartKind::Skill);
    packer.admit(&rules, RULES_FIRST_PERCENT);
    packer.admit(&skills[..skills.len().min(LEADING_SKILLS)], 100);
    packer.grow(&rules);
    packer.admit(&skills, LIST_FIRST_PERCENT);
    // A lesser skill must not get its text because it is short, while a better one has only a line.
    for &at in &skills {
        packer.grow(&[at]);
        if parts[at].has_text() && !matches!(packer.form(at), Some(Form::Section { .. })) {
            break;
        }
    }
    packer.admit(&skills, 100);

    let parts = (0..parts.len()).map(|at| (&parts[at], packer.extent(at))).collect();
    Ok(Packed { text: packer.text(), tokens: packer.tokens(), parts })
}

struct Packer<'a> {
    parts: &'a [Part],
    /// For each part, an index into its forms.
    chosen: Vec<Option<usize>>,
    output: &'a Output<'a>,
    budget: usize,
}

impl Packer<'_> {
    /// Adds each part in its shortest form, within a share of the budget that is still free.
    fn admit(&mut self, parts: &[usize], percent: usize) {
        let used = self.tokens();
        let limit = used + (self.budget - used).saturating_mul(percent) / 100;
        for &at in parts {
            if let (None, Some(last)) = (self.chosen[at], self.parts[at].forms.len().checked_sub(1))
            {
                self.try_form(at, last, limit);
            }
        }
    }

    /// Gives each part in turn the fullest form that fits.
    fn grow(&mut self, parts: &[usize]) {
        for &at in parts {
            for form in 0..self.chosen[at].unwrap_or(self.parts[at].forms.len()) {
                if self.try_form(at, form, self.budget) {
                    break;
                }
            }
        }
    }

    fn try_form(&mut self, at: usize, form: usize, limit: usize) -> bool {
        let before = self.chosen[at].replace(form);
        let fits = self.tokens() <= limit;
        if !fits {
            self.chosen[at] = before;
        }
        fits
    }

    fn form(&self, at: usize) -> Option<&Form> {
        self.parts[at].forms.get(self.chosen[at]?)
    }

    fn extent(&self, at: usize) -> Extent {
        match self.form(at) {
            Some(Form::Section { is_whole: true, .. }) => Extent::Whole,
            Some(Form::Section { .. }) => Extent::Shortened,
            Some(Form::Line(_)) => Extent::Listed,
            None => Extent::Omitted,
        }
    }

    fn text(&self) -> String {
        let (mut text, mut list) = (self.output.title().to_owned(), String::new());
        for form in (0..self.parts.len()).filter_map(|at| self.form(at)) {
            match form {
                Form::Section { text: section, .. } => text.extend(["\n\n", section]),
                Form::Line(line) => list.extend(["\n", line]),
            }
        }
        if !list.is_empty() {
            text.extend(["\n\n## Skills\n\n", self.output.list_advice(), "\n", &list]);
        }
        text + "\n"
    }

    fn tokens(&self) -> usize {
        tokens::count(&self.output.emitted(&self.text()))
    }
}

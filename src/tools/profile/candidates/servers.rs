//! Servers have no description to rank, so rules choose them.

use super::{Candidate, Search};
use crate::base::name;
use crate::base::words::term_set;
use crate::catalog::Kind;
use crate::index::Item;
use crate::tech::serves;

/// The score of a server whose name is all that speaks for it.
const NAMED_SERVER_SCORE: f32 = 0.6;
/// Of a server's name, the part that a text must have: "chrome" stands for `chrome-devtools`.
const MIN_NAMED_SHARE: f32 = 0.5;
/// What every server's description says.
const SERVER_WORDS: &str = "mcp server runs plugin";

impl<'a> Search<'a> {
    /// One fits if the agent has its tools, or names it.
    pub(super) fn mcp_servers(&self) -> Vec<Candidate<'a>> {
        let Self { brief, stack, .. } = self;
        let texts =
            [&brief.summary(), &brief.detail(), &brief.requirements, &stack.names.join("\n")];
        let terms = term_set(&texts.map(String::as_str).join("\n"));
        let generic = term_set(SERVER_WORDS);
        let candidate = |item: &'a Item| {
            let prefix = format!("mcp__{}", item.name().replace([':', '.', ' '], "_"));
            let is_its_tool = |tool: &&String| {
                tool.strip_prefix(&prefix)
                    .is_some_and(|rest| rest.is_empty() || rest.starts_with("__"))
                    || *tool == item.name()
            };
            if let Some(tool) = self.brief.tools.iter().find(is_its_tool) {
                return Some(Candidate::new(item, Kind::Mcp, 1.0, Some(format!("tool:{tool}"))));
            }
            let name = name::short(item.name());
            let own = &term_set(name) - &generic;
            let share = own.intersection(&terms).count() as f32 / own.len().max(1) as f32;
            (share >= MIN_NAMED_SHARE).then(|| {
                Candidate::new(
                    item,
                    Kind::Mcp,
                    NAMED_SERVER_SCORE * share,
                    Some(format!("name:{name}")),
                )
            })
        };
        let mut servers: Vec<_> = self.playing(Kind::Mcp).filter_map(candidate).collect();
        servers.sort_by(|a, b| b.score.total_cmp(&a.score));
        servers
    }

    pub(super) fn language_servers(&self) -> Vec<Candidate<'a>> {
        let languages = self.stack.languages();
        let candidate = |item: &'a Item| {
            let served = &item.facets().languages;
            let language = languages.iter().find(|own| served.iter().any(|it| serves(own, it)))?;
            Some(Candidate::new(item, Kind::Lsp, 1.0, Some(format!("language:{language}"))))
        };
        self.playing(Kind::Lsp)
            .filter(|_| !self.brief.is_orchestrator)
            .filter_map(candidate)
            .collect()
    }
}

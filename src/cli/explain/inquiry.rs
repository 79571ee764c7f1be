//! Finding out what became of one element: first what overrules the ranker, then its verdict.

use anyhow::Context;
use ranker::explanation::{Account, Explanation};
use ranker::{DocAddress, Verdict};

use super::reason::Reason;
use crate::catalog::{Access, Element};
use crate::host;
use crate::index::Index;
use crate::index::tuning::Trigger;
use crate::settings::{SUGGESTED_KINDS, Settings, why_silenced};

/// One element, and what became of it.
pub struct Finding<'a> {
    pub element: Element,
    pub shown: bool,
    pub reason: Reason,
    /// Absent if it took no part in ranking.
    pub account: Option<&'a Account>,
}

pub struct Inquiry<'a> {
    pub index: &'a Index,
    pub settings: Settings,
    pub prompt: &'a str,
    pub explanation: &'a Explanation,
    /// What the hook names, unless the prompt has the host load it.
    pub chosen: Vec<Element>,
    pub injected: Vec<Element>,
}

impl<'a> Inquiry<'a> {
    pub fn finding(&self, address: DocAddress) -> anyhow::Result<Finding<'a>> {
        let element = self.index.element(address)?;
        let element = element.context("the index ranks a file that has no name")?;
        let account = self.explanation.candidates.iter().find(|account| account.address == address);
        let shown = self.chosen.contains(&element) && !self.injected.contains(&element);
        let reason = match self.overruled(address, &element, shown)? {
            Some(reason) => reason,
            None => self.verdict(account, shown)?,
        };
        Ok(Finding { element, shown, reason, account })
    }

    fn overruled(
        &self,
        address: DocAddress,
        element: &Element,
        shown: bool,
    ) -> anyhow::Result<Option<Reason>> {
        let fired = self.index.fired(self.prompt)?;
        let is_ours = |it: &&Trigger| self.index.locate(it.document).is_ok_and(|at| at == address);
        Ok(if let Access::Withheld(why) = &element.access {
            Some(Reason::Withheld(why.clone()))
        } else if !SUGGESTED_KINDS.contains(&element.kind) {
            Some(Reason::Passive(element.kind))
        } else if let Some(why) = why_silenced(&self.settings, element) {
            Some(Reason::Silenced(why))
        } else if !host::is_request(self.prompt) {
            Some(Reason::NoRequest)
        } else if self.injected.contains(element) {
            Some(Reason::Injected)
        } else if let Some(veto) = fired.vetoes.iter().find(is_ours) {
            Some(Reason::Vetoed(veto.to_string()))
        } else if shown {
            fired.named.iter().flatten().find(is_ours).map(|it| Reason::Triggered(it.to_string()))
        } else {
            let vendor = self.index.vendor(address)?.filter(|it| it.is_missing_from(self.prompt));
            vendor.map(|it| Reason::VendorMissing(it.name))
        })
    }

    fn verdict(&self, account: Option<&Account>, shown: bool) -> anyhow::Result<Reason> {
        let leader = self.explanation.candidates.first().filter(|it| it.place.is_some());
        let (Some(account), Some(leader)) = (account, leader) else {
            return Ok(Reason::NothingInCommon);
        };
        let is_rival = account.task.is_some() && account.task == leader.task;
        let leader = self.name_of(Some(leader.address))?;
        Ok(match (account.verdict, account.place) {
            (Verdict::Shown, _) if shown => Reason::Shown,
            (_, None) => Reason::NoCandidate(leader),
            (Verdict::Shown, _) => Reason::OutrankedByTriggers,
            (Verdict::Outranked, Some(place)) => Reason::Outranked { leader, place, is_rival },
            (Verdict::UnderThreshold(least), _) => Reason::UnderThreshold(least),
            (Verdict::OfLittleUse, _) => Reason::OfLittleUse,
            (Verdict::DoesMore(step), _) => Reason::DoesMore(step),
            (Verdict::Refused, _) => Reason::Refused,
            (Verdict::SecondAgent, _) => Reason::SecondAgent,
            (Verdict::LeftToHost, _) => Reason::LeftToHost(self.name_of(self.explanation.bundled)?),
        })
    }

    fn name_of(&self, address: Option<DocAddress>) -> anyhow::Result<String> {
        let facts = address.map(|address| self.index.facts(address)).transpose()?;
        Ok(facts.and_then(|facts| facts.name).unwrap_or_default())
    }
}

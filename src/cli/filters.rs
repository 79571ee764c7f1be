//! The filters that `list` and `search` share.

use clap::Args;
use clap::builder::PossibleValuesParser;

use crate::catalog::Kind;
use crate::index::Item;
use crate::tech::{Technology, facets};

#[derive(Args)]
pub struct Filters {
    /// Only these kinds
    #[arg(long = "type", value_name = "KIND", value_delimiter = ',', ignore_case = true)]
    kinds: Vec<Kind>,
    /// Only what is in this category, as its main one or a further one
    #[arg(long, ignore_case = true, value_parser = PossibleValuesParser::new(facets::CATEGORIES))]
    category: Option<String>,
    /// Only what is for this language, such as python
    #[arg(long)]
    language: Option<String>,
    /// Only what is for this framework or platform, such as react
    #[arg(long)]
    framework: Option<String>,
}

impl Filters {
    pub fn is_empty(&self) -> bool {
        self.kinds.is_empty()
            && self.category.is_none()
            && self.language.is_none()
            && self.framework.is_none()
    }

    pub fn admit(&self, item: &Item) -> bool {
        let usual = |given: &Option<String>| given.as_deref().map(Technology::usual_name);
        (self.kinds.is_empty() || self.kinds.contains(&item.element.kind))
            && usual(&self.category).is_none_or(|it| item.facets().categories.contains(&it))
            && usual(&self.language).is_none_or(|it| item.facets().languages.contains(&it))
            && usual(&self.framework).is_none_or(|it| item.facets().frameworks.contains(&it))
    }
}

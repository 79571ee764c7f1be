//! What the known marketplaces offer, installed or not. Only their local copies are read.

use super::layout::Layout;
use super::plugins::{self, Installed, Marketplace};
use super::{Scanner, plugin_contents};
use crate::catalog::{Plugin, Survey};
use crate::host::Environment;

pub struct Offer {
    /// `name@marketplace`.
    pub id: String,
    /// Absent if the marketplace only points to a plugin that is kept elsewhere.
    pub contents: Option<Survey>,
}

/// `is_wanted` gets a plugin's name and its marketplace's.
pub fn offers(environment: &Environment, is_wanted: impl Fn(&str, &str) -> bool) -> Vec<Offer> {
    let mut scanner = Scanner::default();
    let layout = Layout::find(&mut scanner, environment);
    let known = scanner.json(&layout.plugins.join("known_marketplaces.json"));
    let mut offers = Vec::new();
    for (market, record) in known.as_object().into_iter().flatten() {
        // A clone is not loaded in place, but can be read there.
        let local_root = record["installLocation"].as_str().map(Into::into);
        let marketplace =
            Marketplace { local_root, ..Marketplace::read(&mut scanner, &layout, record) };
        for entry in marketplace.manifest["plugins"].as_array().into_iter().flatten() {
            let Some(name) = entry["name"].as_str().filter(|name| is_wanted(name, market)) else {
                continue;
            };
            let id = format!("{name}@{market}");
            let contents =
                marketplace.folder_of(entry).filter(|root| root.is_dir()).and_then(|root| {
                    let mut scanner = Scanner::default();
                    let manifest = plugins::manifest(&mut scanner, &root, entry)?;
                    let name = manifest["name"].as_str().unwrap_or(name).to_owned();
                    let (plugin, entry) = (Plugin { name, id: id.clone(), root }, entry.clone());
                    plugin_contents::add(
                        &mut scanner,
                        Installed { plugin, manifest, entry, is_skill_folder: false },
                    );
                    Some(scanner.finish())
                });
            offers.push(Offer { id, contents });
        }
    }
    offers
}

//! The files of `presets/`, which `build.rs` has checked.

use std::sync::LazyLock;

use crate::toolbox::format::{Node, Place, Preset, Routes, decode};
use crate::toolbox::merge::Layer;

/// Half of a plugin's default, so that a plugin wins a collision.
const PRIORITY: i64 = 50;

struct BuiltIn {
    /// The file's own name, then its aliases.
    names: &'static [&'static str],
    file: &'static str,
    text: &'static str,
}

const BUILT_IN: &[BuiltIn] = include!(concat!(env!("OUT_DIR"), "/presets.rs"));

pub fn all() -> &'static [Layer] {
    static ALL: LazyLock<Vec<Layer>> = LazyLock::new(|| BUILT_IN.iter().map(layer).collect());
    &ALL
}

/// The routes that every stack starts from.
pub fn routes() -> &'static Routes {
    const TEXT: &str = include_str!("../../../presets/shared/routes.yml");
    static ROUTES: LazyLock<Routes> =
        LazyLock::new(|| parse(TEXT, "presets/shared/routes.yml").routes);
    &ROUTES
}

fn layer(preset: &BuiltIn) -> Layer {
    Layer {
        name: preset.names[0].to_owned(),
        is_preset: true,
        stacks: preset.names.iter().map(|&name| name.to_owned()).collect(),
        priority: PRIORITY,
        settings: parse(preset.text, preset.file).into_settings(),
    }
}

fn parse(text: &str, file: &str) -> Preset {
    let node = Node::parse(text, &format!("{}{file}", Place::BUILT_IN));
    node.and_then(|node| decode(&node)).expect("build.rs has read this file").value
}

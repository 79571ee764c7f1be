//! The files of `presets/`, which `build.rs` compiles in. Each is named after its stack.

use std::sync::LazyLock;

use crate::base::config::{Syntax, decode};
use crate::base::diagnostic::Place;
use crate::toolbox::format::Settings;
use crate::toolbox::merge::Layer;

/// Half of a plugin's default, so that a plugin wins a collision.
const PRIORITY: i64 = 50;

/// Each stack's name, and its file's text.
const BUILT_IN: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/presets.rs"));

pub fn all() -> &'static [Layer] {
    static ALL: LazyLock<Vec<Layer>> = LazyLock::new(|| BUILT_IN.iter().map(layer).collect());
    &ALL
}

/// What every stack starts from.
pub fn shared() -> &'static Settings {
    const ROUTES: &str = include_str!("../../../presets/shared/routes.yml");
    const GUARDS: &str = include_str!("../../../presets/shared/guards.yml");
    static SHARED: LazyLock<Settings> = LazyLock::new(|| Settings {
        guard_rules: parse("shared/guards", GUARDS).guard_rules,
        ..parse("shared/routes", ROUTES)
    });
    &SHARED
}

fn layer(&(stack, text): &(&str, &str)) -> Layer {
    Layer {
        name: stack.to_owned(),
        is_preset: true,
        stacks: vec![stack.to_owned()],
        priority: PRIORITY,
        settings: parse(stack, text),
    }
}

/// Stricter than a user's file is read: here an unknown key is an error.
fn parse(name: &str, text: &str) -> Settings {
    let file = Place::file(format!("{}presets/{name}.yml", Place::BUILT_IN));
    let decoded = Syntax::Yaml.parse(text, file).and_then(|node| decode(&node));
    let decoded = decoded.unwrap_or_else(|problem| panic!("{problem}"));
    if let Some(key) = decoded.ignored.first() {
        panic!("{}", key.problem);
    }
    decoded.value
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::tech::Technology;

    #[test]
    fn every_preset_is_for_a_known_stack_and_has_cheap_triggers() {
        assert!(shared().routes.bug_fix.hints.is_some());
        for preset in all().iter().filter(|it| it.name != "generic") {
            assert_eq!(Technology::named(&preset.name).map(|it| &it.name), Some(&preset.name));
            let mut ids = HashSet::new();
            for hook in &preset.settings.build_task.research_hooks {
                let (triggers, place) = (&hook.triggers, &hook.place);
                assert!(ids.insert(&hook.id), "{place}: the id is used twice");
                assert!(triggers.regex.is_empty(), "{place}: a regex slows prompts");
                assert!(!triggers.any_substring.contains(&String::new()), "{place}: empty trigger");
            }
        }
    }
}

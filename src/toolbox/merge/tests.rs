use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::*;
use crate::base::config::{Syntax, decode};
use crate::base::diagnostic::Place;
use crate::toolbox::sources::presets;

const PATHS: [&str; 4] = [
    "build_task.executor",
    "build_task.coding_styles",
    "build_task.research_hooks",
    "quality_gate.reviewers",
];

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 96,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_order_in_which_plugins_are_found_does_not_matter(
        (found, shuffled) in plugins().prop_flat_map(|it| (Just(it.clone()), Just(it).prop_shuffle())),
        own in settings(),
    ) {
        let overrides = [overrides(None, json!({"toolbox": own}))];
        prop_assert_eq!(merged(&found, &overrides), merged(&shuffled, &overrides));
    }

    #[test]
    fn the_user_wins_unless_a_base_forbids_it(
        plugins in plugins(),
        base in settings(),
        own in settings(),
        forbidden in proptest::sample::subsequence(&PATHS, 0..=PATHS.len()),
    ) {
        let base = json!({"toolbox": base, "enforce": {"forbid_override": forbidden}});
        let files = [overrides(Some("base"), base), overrides(None, json!({"toolbox": own}))];
        let (inherited, _) = merged(&plugins, &files[..1]);
        let (result, _) = merged(&plugins, &files);
        for path in PATHS {
            let written = &own.pointer(&format!("/{}", path.replace('.', "/"))).unwrap();
            if written.is_null() || forbidden.contains(&path) {
                prop_assert_eq!(value_at(&result, path), value_at(&inherited, path), "{}", path);
            } else if let Some(hooks) = written.as_array().filter(|_| path.ends_with("hooks")) {
                let all = value_at(&result, path);
                prop_assert!(hooks.iter().all(|hook| all.as_array().unwrap().contains(hook)));
            } else {
                prop_assert_eq!(&value_at(&result, path), *written, "{}", path);
            }
        }
    }
}

fn merged(plugins: &[Layer], overrides: &[Overrides]) -> (Toolbox, Vec<Warning>) {
    merge(&Inputs {
        given_stack: &["rails".to_owned(), "react".to_owned()],
        detected_stack: &[],
        presets: presets::all(),
        shared: presets::shared(),
        plugins,
        overrides,
    })
}

fn value_at(toolbox: &Toolbox, path: &str) -> Value {
    match path {
        "build_task.executor" => {
            json!({"build_agent": toolbox.build_agent, "fix_agent": toolbox.fix_agent})
        }
        "build_task.coding_styles" => json!(toolbox.coding_styles),
        "quality_gate.reviewers" => json!(toolbox.reviewers),
        _ => toolbox
            .research_hooks
            .iter()
            .map(|it| json!({"id": it.id, "agent": it.agent}))
            .collect(),
    }
}

/// Few names, so that sources often collide.
fn settings() -> impl Strategy<Value = Value> {
    let names =
        || option::of(proptest::sample::subsequence(&["a", "b", "c"], 0..=3).prop_shuffle());
    let executor = (option::of("[a-c]"), option::of("[a-c]"))
        .prop_map(|(build, fix)| json!({"build_agent": build, "fix_agent": fix}));
    let hooks =
        proptest::collection::btree_map("x|y|auth_patterns", "[a-c]", 0..3).prop_map(|it| {
            it.into_iter().map(|(id, agent)| json!({"id": id, "agent": agent})).collect::<Vec<_>>()
        });
    (option::of(executor), names(), hooks, names()).prop_map(|(executor, styles, hooks, reviewers)| {
        json!({
            "build_task": {"executor": executor, "coding_styles": styles, "research_hooks": hooks},
            "quality_gate": {"reviewers": reviewers},
        })
    })
}

fn plugins() -> impl Strategy<Value = Vec<Layer>> {
    let priority = prop_oneof![Just(10), Just(50), Just(100), Just(i64::MAX)];
    vec(("rails|react|go", priority, settings()), 0..5).prop_map(|plugins| {
        let layer = |(number, (stack, priority, settings))| Layer {
            name: format!("plugin-{number}"),
            is_preset: false,
            stacks: vec![stack],
            priority,
            settings: read(&settings),
        };
        plugins.into_iter().enumerate().map(layer).collect()
    })
}

fn overrides(base: Option<&str>, file: Value) -> Overrides {
    Overrides { base: base.map(str::to_owned), file: read(&file) }
}

fn read<T: DeserializeOwned>(value: &Value) -> T {
    decode(&Syntax::Yaml.parse(&value.to_string(), Place::file("file")).unwrap()).unwrap().value
}

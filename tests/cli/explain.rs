//! `explain` in plain words. `ranking.rs` tests the reasons and the scores in its JSON.

use crate::events::ALEMBIC;
use crate::sandbox::Sandbox;

const FAILING: &str = "it is still failing with the same error, please debug it";

fn library() -> Sandbox {
    let sandbox = Sandbox::with_skills();
    sandbox.skill(
        "systematic-debugging",
        "Use on any bug, test failure or unexpected behavior, before proposing fixes",
    );
    sandbox
}

#[test]
fn it_says_what_was_asked_why_this_skill_and_what_would_change_that() {
    let sandbox = library();
    let cases: [(&[&str], &[&str]); 5] = [
        (
            &[FAILING],
            &[
                "It asks for debugging",
                "systematic-debugging is named (confidence 0.",
                "It is for debugging",
                "skillcue teach systematic-debugging PROMPT --not",
            ],
        ),
        (&[ALEMBIC], &["alembic-repair is named", "Its name or description has: ", "alembic"]),
        (
            &[ALEMBIC, "--element", "garden-rota"],
            &[
                "garden-rota is not named",
                "It shares no word with the prompt",
                "\"use the garden-rota skill\"",
                "skillcue teach garden-rota PROMPT\n",
            ],
        ),
        (&["yes, go ahead"], &["only carries the conversation on", "Nothing is named"]),
        (&["/deploy now"], &["Nothing is named", "silent on slash commands"]),
    ];
    for (arguments, expected) in cases {
        let text = sandbox.run(&[&["explain"], arguments].concat()).succeeds();
        for part in expected {
            assert!(text.contains(part), "{part:?} is not in\n{text}");
        }
    }
}

#[test]
fn the_advice_to_ask_by_name_works() {
    let prompt = format!("{ALEMBIC} use the garden-rota skill");
    let report = library().run(&["explain", &prompt, "--element", "garden-rota", "--json"]).json();
    assert_eq!(report["element"]["shown"], true);
}

#[test]
fn the_json_gives_the_tasks_of_the_prompt_and_of_each_result() {
    let report = library().run(&["explain", FAILING, "--json"]).json();
    let best = &report["results"][0];
    for task in [&report["tasks"][0]["task"], &best["task"], &best["tasks"][0]["task"]] {
        assert_eq!(task, "debug", "{report}");
    }
    assert!(best["generality"].as_f64().unwrap() > 0.5, "{best}");
}

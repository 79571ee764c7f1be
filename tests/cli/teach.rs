//! `teach`: one example, and the prompts that it does and does not reach.

use crate::events::{ALEMBIC, POSTGRES};
use crate::sandbox::{Run, Sandbox};
use crate::tuning::{PROJECT, USER};

const RED: &str = "why is CI red";

/// Has a skill whose description no prompt here matches.
fn untaught() -> Sandbox {
    let sandbox = Sandbox::with_skills();
    sandbox.skill("hermes", "Our house way with the Hermes machinery");
    sandbox.session_start("s", "startup");
    sandbox
}

#[test]
fn one_example_reaches_its_paraphrases_at_once_and_nothing_else() {
    let sandbox = untaught();
    let paraphrases = [RED, "CI is red again", "why did CI fail"];
    assert!(paraphrases.iter().all(|prompt| sandbox.named(prompt).is_empty()));

    let said = sandbox.run(&["teach", "hermes", RED]).succeeds();
    assert!(said.contains("before: nothing\n  suggested now:    hermes\n"), "{said}");
    for prompt in paraphrases {
        assert_eq!(sandbox.named(prompt), ["hermes"], "{prompt}");
    }
    for prompt in
        ["make the button red", "why is the sky blue", "thanks", "commit this", "why is that"]
    {
        assert_eq!(sandbox.named(prompt), [""; 0], "{prompt}");
    }
    assert_eq!(sandbox.named(ALEMBIC), ["alembic-repair"]);
    assert!(sandbox.run(&["explain", "CI is red again"]).succeeds().contains(RED));
}

#[test]
fn a_paraphrase_may_be_free_or_foreign() {
    for (example, paraphrase, stranger) in [
        (
            "address the review comments",
            "go through the feedback on my PR",
            "fix the email address field",
        ),
        ("commit and push", "コミットしてプッシュして", "push the button to the left"),
        ("qrzx the wumpl", "wumpl qrzx", "fnord the blarg"),
    ] {
        let sandbox = untaught();
        assert_eq!(sandbox.named(paraphrase), [""; 0], "{paraphrase}");
        sandbox.run(&["teach", "hermes", example]).succeeds();
        assert_eq!(sandbox.named(paraphrase), ["hermes"], "{paraphrase}");
        assert_eq!(sandbox.named(stranger), [""; 0], "{stranger}");
    }
}

#[test]
fn a_negative_example_silences_only_prompts_like_it() {
    let sandbox = untaught();
    let (wrong, alike) = (
        "explain the postgres query plan to a beginner",
        "explain a postgres query plan for beginners",
    );
    assert_eq!(sandbox.named(alike), ["postgres-tuning"]);
    sandbox.run(&["teach", "postgres-tuning", wrong, "--not"]).succeeds();
    assert_eq!(sandbox.named(alike), [""; 0]);
    assert_eq!(sandbox.named(POSTGRES), ["postgres-tuning"]);
}

#[test]
fn examples_are_lines_of_the_settings_that_can_be_reversed_or_deleted() {
    let sandbox = untaught();
    sandbox.write(USER, "# Mine\nnotice = false\n");
    for flags in [&["--not"][..], &[], &[]] {
        sandbox.run(&[&["teach", "HERMES", RED], flags].concat()).succeeds();
    }
    Run::of(&mut sandbox.command(&["teach", "hermes", "-"]), b"the \"nightly\"\r\n broke\n")
        .succeeds();
    let saved = sandbox.read(USER);
    assert!(saved.starts_with("# Mine\nnotice = false\n\n[elements.hermes]\n"), "{saved}");
    assert!(
        saved.ends_with("\nexamples = [\n  \"why is CI red\",\n  'the \"nightly\" broke',\n]\n"),
        "{saved}"
    );
    assert_eq!(saved.matches(RED).count(), 1);

    sandbox.write(USER, saved.replace("  \"why is CI red\",\n", ""));
    sandbox.session_start("s", "startup");
    assert_eq!(sandbox.named(RED), [""; 0]);
}

#[test]
fn it_adds_to_a_projects_table_however_that_is_written() {
    for own in [
        "[elements.hermes]\nkeywords = ['olympus']\n",
        "elements = { hermes = { keywords = ['olympus'] } }\n",
        "elements = { garden-rota = { boost = 1 } }\n",
        "\u{FEFF}elements.hermes.examples = 'water the lawn'\r\n",
    ] {
        let sandbox = untaught();
        sandbox.write(PROJECT, own);
        sandbox.run(&["teach", "hermes", RED, "--scope", "project"]).succeeds();
        assert_eq!(sandbox.named(RED), ["hermes"], "{own}");
        let saved = sandbox.read(PROJECT);
        assert!(
            ["olympus", "boost", "lawn"].iter().all(|it| own.contains(it) == saved.contains(it)),
            "{saved}"
        );
        assert!(!sandbox.path(USER).exists());
    }
}

#[test]
fn what_cannot_be_taught_says_why() {
    let sandbox = untaught();
    let secret =
        format!("log in with {}", ["ghp", "q7Lm2Xv9Rk4Tz8Wb1Nc5Yd3Hf6Js0Pg7Ua2E"].join("_"));
    for (name, prompt, message) in [
        ("hermse", RED, "did you mean hermes?"),
        ("hermes", " ", "is empty"),
        ("hermes", "do it", "no word to go by"),
        ("hermes", "/deploy now", "slash command"),
        ("hermes", &"word ".repeat(100), "over 300 characters"),
        ("hermes", &secret, "a secret"),
    ] {
        assert!(sandbox.run(&["teach", name, prompt]).fails(2).contains(message), "{message}");
        assert!(!sandbox.path(USER).exists());
    }
    sandbox.run(&["mute", "hermes"]).succeeds();
    assert!(sandbox.run(&["teach", "hermes", RED]).fails(1).contains("no effect yet: muted in"));
    assert_eq!(sandbox.named(RED), [""; 0]);
}

#[test]
fn the_skill_that_teaches_is_suggested_for_a_complaint_and_for_nothing_else() {
    let sandbox = untaught();
    sandbox.run(&["install"]).succeeds();
    assert_eq!(sandbox.named("that skillcue suggestion was wrong"), ["teach-skillcue"]);
    for prompt in [
        "that is wrong",
        "the total is wrong",
        "any suggestions?",
        "teach me rust",
        "correct the typo",
    ] {
        assert_eq!(sandbox.named(prompt), [""; 0], "{prompt}");
    }
    sandbox.run(&["uninstall"]).succeeds();
    assert!(!sandbox.path("home/.claude/skills/teach-skillcue").exists());
}

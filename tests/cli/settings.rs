//! Reading and editing `skillcue.toml`.

use crate::events::{ALEMBIC, POSTGRES, prompt_event};
use crate::sandbox::Sandbox;
use crate::tuning::{PROJECT, USER, start_event};

const FIRST_FORMAT: &str = include_str!("../fixtures/formats/skillcue-v1.toml");

#[test]
fn the_first_format_is_read_however_it_was_saved() {
    let utf16 =
        format!("\u{FEFF}{FIRST_FORMAT}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let windows = format!("\u{FEFF}{}", FIRST_FORMAT.replace('\n', "\r\n"));
    let respelt = FIRST_FORMAT.replace("negative_k", "Negative-K").replace("quiet", "Quiet");
    for bytes in [FIRST_FORMAT.into(), utf16, windows.into_bytes(), respelt.into_bytes()] {
        let sandbox = Sandbox::with_skills();
        sandbox.write(USER, bytes);
        sandbox.write("home/collection/knit/SKILL.md", "---\ndescription: Knit socks\n---\n");
        assert_eq!(sandbox.warnings(), [""; 0]);
        assert_eq!(sandbox.named("fix the drip line"), ["garden-rota"]);
        assert_eq!(sandbox.named("weed bed 12"), ["garden-rota"]);
        assert_eq!(sandbox.named("rust in bed 12"), [""; 0]);
        assert!(!sandbox.named(POSTGRES).contains(&"postgres-tuning".into()));
        assert!(sandbox.notice(&prompt_event("s", ALEMBIC)).is_some());
        assert_eq!(sandbox.run(&["library", "list", "--json"]).json()[0]["skills"], 1);
        assert_eq!(sandbox.run(&["stats", "--json"]).json()["enabled"], false);
    }
}

#[test]
fn a_slip_gets_a_warning_with_its_line() {
    for (path, text, expected) in [
        (USER, "\nlibrarys = []", "2: unknown key librarys; did you mean libraries?"),
        (USER, "[elements.garden-rota]\nbost = 1", "2: unknown key bost; did you mean boost?"),
        (USER, "[compile]\nmute = []", "2: unknown key mute; it belongs above the first [table]"),
        (USER, "[elements.garden-rot]", "1: no skill, command or agent is named garden-rot; did"),
        (PROJECT, "mute = ['knitting']", "1: no skill, command or agent is named knitting"),
        (USER, "elements.garden-rota.patterns = ['(']", "1: skipped the pattern \"(\" of garden"),
        (USER, "libraries = ['nowhere']", "1: skipped the library nowhere: there is no such"),
    ] {
        let warnings = Sandbox::started_with(path, text).warnings();
        assert!(matches!(&warnings[..], [only] if only.starts_with(expected)), "{warnings:?}");
    }
    let of_another_project = Sandbox::started_with(USER, "mute = ['knitting']");
    assert_eq!(of_another_project.warnings(), [""; 0]);
}

#[test]
fn a_bad_file_is_an_error_in_commands_and_one_notice_in_the_hook() {
    for (text, cause) in [
        ("\nmute = [", "skillcue.toml:2: not valid TOML"),
        ("notice = 'yes'", "skillcue.toml:1: notice: expected true or false"),
        ("talkativeness = 'quite'", "did you mean quiet?"),
        ("kinds = ['rule']", "kinds: expected one of skill, command, agent"),
        ("mute = [1]", "mute: expected text, found 1"),
        ("elements.x.boost = nan", "boost must be a number from -10 to 10"),
        ("elements = 3", "elements: expected a table"),
    ] {
        let sandbox = Sandbox::with_skills();
        sandbox.write(USER, "mute = ['postgres-tuning']");
        sandbox.write(PROJECT, text);
        let notice = sandbox.notice(&start_event()).unwrap();
        assert!(notice.contains(cause) && !notice.contains('\n'), "{notice}");
        assert_eq!(sandbox.notice(&prompt_event("s", ALEMBIC)), None);
        assert_eq!(sandbox.named(ALEMBIC), ["alembic-repair"]);
        assert!(!sandbox.named(POSTGRES).contains(&"postgres-tuning".into()));
        for command in [&["suggest", "x"][..], &["reindex"], &["mute", "garden-rota"]] {
            assert!(sandbox.run(command).fails(2).contains(cause), "{command:?} on {text}");
        }
        assert_eq!(sandbox.read(PROJECT), text);
    }
}

#[test]
fn edits_keep_comments_and_layout() {
    for (before, muted, unmuted) in [
        ("# Mine", "# Mine\nmute = [NEW]\n", "# Mine\nmute = []\n"),
        ("mute = ['a'] # why\r\n", "mute = ['a', NEW] # why\r\n", "mute = ['a'] # why\r\n"),
        (
            "\u{FEFF}# a\r\n\nmute = [\n  'a',\r\n]\n\r\n# z\n",
            "\u{FEFF}# a\r\n\nmute = [\n  'a',\r\n  NEW,\n]\n\r\n# z\n",
            "\u{FEFF}# a\r\n\nmute = [\n  'a',\r\n]\n\r\n# z\n",
        ),
        ("Mute = \"a\" # why\n", "Mute = [\"a\", NEW] # why\n", "Mute = [\"a\"] # why\n"),
        (
            "mute = [\n  # loud\n  'a', # why\n]\n",
            "mute = [\n  # loud\n  'a', # why\n  NEW,\n]\n",
            "mute = [\n  # loud\n  'a', # why\n]\n",
        ),
        (
            "mute = [\n  'a' # why\n]\n",
            "mute = [\n  'a', # why\n  NEW\n]\n",
            "mute = [\n  'a' # why\n]\n",
        ),
        (
            "notice = true\n\n# Tuned\n[elements.a]\nboost = 1\n",
            "notice = true\nmute = [NEW]\n\n# Tuned\n[elements.a]\nboost = 1\n",
            "notice = true\nmute = []\n\n# Tuned\n[elements.a]\nboost = 1\n",
        ),
    ] {
        let sandbox = Sandbox::with_skills();
        sandbox.write(USER, before);
        sandbox.run(&["mute", "garden-rota"]).succeeds();
        assert_eq!(sandbox.read(USER), muted.replace("NEW", "\"garden-rota\""));
        sandbox.run(&["unmute", "garden-rota"]).succeeds();
        assert_eq!(sandbox.read(USER), unmuted);
    }
}

#[test]
fn removing_an_item_keeps_its_neighbours_comments() {
    for (before, after) in [
        ("mute = ['gone', 'b']\n", "mute = ['b']\n"),
        (
            "mute = [\n  'a', # one\n  'gone',\n  'b', # two\n]\n",
            "mute = [\n  'a', # one\n  'b', # two\n]\n",
        ),
        ("mute = ['a', # one\n  'gone']\n", "mute = ['a' # one\n]\n"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write(USER, before);
        sandbox.run(&["unmute", "gone"]).succeeds();
        assert_eq!(sandbox.read(USER), after);
    }
}

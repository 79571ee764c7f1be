use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::Boundary::{Anywhere, WholeWord, WordStart};
use super::*;

/// Asserts the same result for the prompt alone and after a long paste.
#[track_caller]
fn check(matcher: &Matcher, prompt: &str, expected: bool) {
    assert_eq!(!matcher.matches(prompt).is_empty(), expected, "{prompt:?} in {matcher:?}");
    let pasted = format!("{}\n{prompt}", "=".repeat(140_000));
    assert_eq!(!matcher.matches(&pasted).is_empty(), expected, "{prompt:?} after a paste");
}

#[test]
fn phrases_respect_their_boundary() {
    for (phrase, boundary, prompt, expected) in [
        ("orm", Anywhere, "format this", true),
        ("orm", WordStart, "format this", false),
        ("orm", WordStart, "format the ORMs", true),
        ("orm", WholeWord, "two ORMs", false),
        ("log", WholeWord, "restart the catalog", false),
        ("log", WholeWord, "tail the log.", true),
        ("CI cache", WholeWord, "clear the browser cache", false),
        ("CI cache", WholeWord, "the ci cache is stale", true),
        ("gem ", WordStart, "ask gemini", false),
        ("gem ", WordStart, "which Gem fits", true),
        (".env", WordStart, "read prod.env", true),
        ("a a", WholeWord, "aa a a", true),
        ("", Anywhere, "anything", false),
        ("docker", WholeWord, "用docker打包", true),
        ("迁移", WholeWord, "写个数据库迁移吧", true),
        ("café", WholeWord, "CAFE\u{301} menu", true),
        ("ΟΔΟΣ", WordStart, "οδοσήμανση", true),
    ] {
        let mut matcher = Matcher::default();
        matcher.add_phrase(0, phrase, boundary);
        check(&matcher, prompt, expected);
    }
}

#[test]
fn a_group_needs_all_of_its_phrases() {
    for (phrases, prompt, expected) in [
        (&["slow", "query"][..], "the query is slow", true),
        (&["slow", "query"], "the build is slow", false),
        (&["slow", ""], "slow", false),
        (&[], "slow", false),
    ] {
        let mut matcher = Matcher::default();
        matcher.add_all(0, phrases, WordStart);
        check(&matcher, prompt, expected);
    }
}

#[test]
fn regexes_match_behind_their_prefilter() {
    for (regex, prompt, expected) in [
        (r"\bCVE-\d{4}", "see cve-2024-1", true),
        (r"\bCVE-\d{4}", "see cve-x", false),
        (r"[A-Z]+-\d+", "do pay-12 now", true),
        (r"\d{5}", "zip 90210", true),
        (r"(?i)\w+(Controller|Job)\b", "in UsersJOB", true),
        (r"\p{Greek}+ test", "a test", false),
        (r"größe \w", "GRÖßE ä", true),
        (r"=$", "and more", false),
    ] {
        let mut matcher = Matcher::default();
        matcher.add_regex(0, regex).unwrap();
        check(&matcher, prompt, expected);
    }
}

#[test]
fn unusable_regexes_are_refused() {
    for (regex, error) in [
        ("(open", PatternError::Invalid("unclosed group".into())),
        (r"é(\w{100}){100}", PatternError::TooLarge),
        (r"\w+", PatternError::NoFixedText),
        ("a|.*", PatternError::NoFixedText),
        ("", PatternError::NoFixedText),
    ] {
        assert_eq!(Matcher::default().add_regex(0, regex), Err(error), "{regex}");
    }
}

#[test]
fn hits_count_the_conditions_of_each_rule() {
    let mut matcher = Matcher::default();
    for (rule, phrase) in [(7, "red"), (2, "green"), (7, "blue"), (4, "pink")] {
        matcher.add_phrase(rule, phrase, WholeWord);
    }
    let expected = [Hit { rule: 2, conditions: 1 }, Hit { rule: 7, conditions: 2 }];
    assert_eq!(matcher.matches("red, green, blue, red"), expected);
}

#[test]
fn a_prefilter_waits_for_every_group() {
    let mut matcher = Matcher::default();
    let pattern = matcher.add_prefilter(0, "(create|add).*?(route|endpoint)").unwrap();
    check(&matcher, "add a test", false);
    check(&matcher, "which route is it", false);
    check(&matcher, "the route that you add", true);
    assert!(!pattern.is_slow());
    assert!(!pattern.is_match(&Haystack::new("the route that you add")));
    assert!(pattern.is_match(&Haystack::new("Add the “orders” route")));
}

#[test]
fn a_pattern_too_large_for_a_table_still_matches() {
    let pattern = Matcher::default().add_prefilter(0, "add.{0,80}route").unwrap();
    assert!(pattern.is_slow());
    let haystack = Haystack::new("add “one” route");
    let matches = (0..2 * MAX_COMPILED_A_PROMPT).filter(|_| pattern.is_match(&haystack));
    assert_eq!(matches.count(), MAX_COMPILED_A_PROMPT);
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_prefilter_loses_no_match(
        regex in r"(([abB1é]|\[ab\]|\(a\|b1\)|\\d|\.)[?*+]?\|?){1,4}",
        prompt in "[aAbB1É ]{0,8}",
    ) {
        let mut matcher = Matcher::default();
        if matcher.add_regex(0, &regex).is_ok() {
            let plain = regex::Regex::new(&format!("(?i){regex}")).unwrap();
            prop_assert_eq!(!matcher.matches(&prompt).is_empty(), plain.is_match(&prompt));
        }
    }

    #[test]
    fn a_stored_pattern_agrees_with_the_regex_engine(
        regex in r"\^?(([abB1é]|ab|\[ab\]|\(aa\|b1\)|\\d|\\s|\.)[?*+]?(\\b)?\|?){1,4}\$?",
        prompt in "[aAbB1É \n]{0,8}",
    ) {
        let mut matcher = Matcher::default();
        if let Ok(pattern) = matcher.add_prefilter(0, &regex) {
            let plain = regex::Regex::new(&format!("(?i){regex}")).unwrap();
            let matches = !matcher.matches(&prompt).is_empty() && pattern.is_match(&Haystack::new(&prompt));
            prop_assert_eq!(matches, plain.is_match(&prompt));
        }
    }
}

//! What the model gets in place of the host's text.

use serde_json::json;

use super::*;

const LEAN: &str = "listing = \"lean\"";
const POTTERY: &str = "which cone should I fire this glazed stoneware pottery to in the kiln?";

#[test]
fn each_mode_acts_only_where_it_should() {
    for (settings, acts_on_cut, acts_on_whole) in
        [("", true, false), (LEAN, true, true), ("listing = \"off\"", false, false)]
    {
        let sandbox = crowded(settings);
        assert_eq!(sandbox.rewritten(&host_text(20), "").is_some(), acts_on_cut, "{settings}");
        assert_eq!(sandbox.rewritten(&host_text(999), "").is_some(), acts_on_whole, "{settings}");
    }
}

#[test]
fn an_envelope_does_not_decide_what_is_described() {
    let sandbox = crowded("");
    let rewritten = |prompt: &str| sandbox.rewritten(&host_text(2), prompt);
    assert_ne!(rewritten(POTTERY), rewritten(""));
    assert_eq!(rewritten(&format!("<ide_selection>{POTTERY}</ide_selection>")), rewritten(""));
}

#[test]
fn every_name_stays_and_the_text_is_never_longer() {
    for settings in ["", LEAN] {
        let sandbox = crowded(settings);
        for described in [0, 1, 2, 20, FILLERS + 1] {
            let theirs = host_text(described);
            let ours = sandbox.rewritten(&theirs, POTTERY).unwrap();
            assert_eq!(all_names(&ours), all_names(&theirs));
            assert!(ours.starts_with(SKILLS) && ours.len() <= theirs.len(), "{ours}");
        }
    }
}

#[test]
fn fit_describes_more_skills_and_lean_takes_under_half() {
    let theirs = host_text(40);
    assert!(descriptions(&crowded("").rewritten(&theirs, "").unwrap()).len() > 80);
    assert!(crowded(LEAN).rewritten(&theirs, "").unwrap().len() < theirs.len() / 2);
}

#[test]
fn the_prompt_chooses_and_a_description_is_cut_at_a_sentence() {
    let sandbox = crowded("");
    let ours = sandbox.rewritten(&host_text(1), POTTERY).unwrap();
    assert_eq!(descriptions(&ours)["crafts:kiln"], KILN.split_inclusive('.').next().unwrap());
    let ours = sandbox.rewritten(&host_text(1), "tally the ledger for the auditors").unwrap();
    assert!(!descriptions(&ours).contains_key("crafts:kiln"), "{ours}");
}

#[test]
fn use_and_the_project_choose_too() {
    let sandbox = crowded("");
    let theirs = host_text(2) + "\n- release";
    let (all, before) = (all_names(&theirs), sandbox.rewritten(&theirs, "hello").unwrap());
    let mut bare = all.iter().filter(|name| !descriptions(&before).contains_key(name.as_str()));
    let chosen = [bare.next().unwrap().as_str(), bare.next().unwrap().as_str(), "release"];
    let described = || {
        let ours = sandbox.rewritten(&theirs, "hello").unwrap();
        chosen.map(|name| descriptions(&ours).contains_key(name))
    };
    assert_eq!(described(), [false; 3]);
    let counted = json!({"skillUsage": {chosen[0]: {"usageCount": 3, "lastUsedAt": 1}}});
    sandbox.write("home/.claude/.claude.json", counted.to_string());
    sandbox.send(json!({"hook_event_name": "PostToolUse", "session_id": "earlier",
        "tool_name": "Skill", "tool_input": {"skill": chosen[1]}}));
    sandbox.write("project/.claude/skills/release/SKILL.md", "---\ndescription: Ship it\n---\n");
    sandbox.session_start("s", "startup");
    assert_eq!(described(), [true; 3]);
}

#[test]
fn a_general_skill_for_a_common_task_comes_before_one_that_needs_its_subject() {
    let sandbox = crowded("");
    let skills = [
        ("tidy-commits", "Split the changes into commits, each with a clear message"),
        ("debugging", "Debug any bug or failing test, and find its root cause"),
        ("kafka-lag-debugging", "Trace lag in Kafka, Flink and Zookeeper"),
        ("rust-patterns", "Ownership and lifetimes"),
        ("elixir-patterns", "Processes and supervisors"),
    ];
    let mut bare = String::new();
    for (name, description) in skills {
        let text = format!("---\ndescription: {}\n---\n", format!("{description}. ").repeat(5));
        sandbox.write(format!("home/.claude/skills/crafts/skills/{name}/SKILL.md"), text);
        bare += &format!("\n- crafts:{name}");
    }
    sandbox.write("project/Cargo.toml", "[package]");
    sandbox.session_start("s", "startup");
    let described_in_the_room_of = |count| {
        let ours = sandbox.rewritten(&(host_text(count) + &bare), "").unwrap();
        skills.map(|(name, _)| ours.contains(&format!("- crafts:{name}: ")))
    };
    assert_eq!(described_in_the_room_of(0)[..3], [true, true, false]);
    // The project's language comes before another.
    let with_rust = (0..4).map(described_in_the_room_of).find(|described| described[3]);
    assert_eq!(with_rust.map(|described| described[4]), Some(false));
}

#[test]
fn lean_leaves_a_short_listing_of_short_descriptions_as_it_is() {
    let (sandbox, entry) = (crowded(LEAN), format!("{SKILLS}- crafts:kiln: "));
    assert_eq!(sandbox.rewritten(&(entry.clone() + BEES), ""), None);
    let first_sentence = KILN.split_inclusive('.').next().unwrap();
    assert_eq!(sandbox.rewritten(&(entry.clone() + KILN), ""), Some(entry + first_sentence));
}

#[test]
fn entries_that_are_not_ours_stay_as_they_are() {
    let foreign = "- synced (alias): Its own long text.\nIt goes on here.\n- bundled-bare";
    let theirs = format!("{}\n{foreign}\n\nA last word from the host.", host_text(20));
    let ours = crowded(LEAN).rewritten(&theirs, "").unwrap();
    assert!(ours.contains(foreign) && ours.ends_with("\n\nA last word from the host."), "{ours}");
}

#[test]
fn a_form_that_is_not_known_is_left_to_the_host() {
    let sandbox = crowded(LEAN);
    let theirs = host_text(20);
    let ours = sandbox.rewritten(&theirs, "").unwrap();
    let huge = theirs.clone() + &"\n- synced: words".repeat(40_000);
    for text in [theirs.replace(SKILLS, "Skills:\n"), theirs.replace("- ", "* "), ours, huge] {
        assert_eq!(sandbox.tell_mod(event(&text, POTTERY)), Value::Null, "{}", &text[..100]);
    }
}

#[test]
fn what_the_user_keeps_bare_or_mutes_gains_no_description() {
    let sandbox = Sandbox::with_skills();
    sandbox.write(SETTINGS, "mute = [\"garden-rota\"]");
    let overrides = json!({"skillOverrides": {"alembic-repair": "name-only"}});
    sandbox.write("home/.claude/settings.json", overrides.to_string());
    sandbox.skill("wordy", "Anything");
    sandbox.session_start("s", "startup");
    let theirs = format!("{SKILLS}- alembic-repair\n- garden-rota\n- wordy: {}", KILN.repeat(5));
    assert_eq!(sandbox.rewritten(&theirs, ""), None);
    let ours = sandbox.rewritten(&(theirs + "\n- postgres-tuning"), "").unwrap();
    assert_eq!(descriptions(&ours).into_keys().collect::<Vec<_>>(), ["postgres-tuning", "wordy"]);
}

#[test]
fn lean_cuts_agents_down_and_keeps_their_tools() {
    let mut theirs = format!("{AGENTS}- Explore: The host's own. (Tools: *)");
    let sandbox = Sandbox::new();
    let mut agents = installed();
    for (name, description) in &mut agents {
        *name = name.replace(':', "-");
        let text = format!("---\nname: {name}\ndescription: {description:?}\n---\n");
        sandbox.write(format!("home/.claude/agents/{name}.md"), text);
        theirs += &format!("\n- {name}: {description}\n\n- An example: so\n (Tools: Read, Bash)");
    }
    theirs += "\n\nLaunch several at once.";
    sandbox.session_start("s", "startup");
    assert_eq!(sandbox.rewritten(&theirs, POTTERY), None);

    sandbox.write(SETTINGS, LEAN);
    sandbox.session_start("s", "startup");
    let ours =
        sandbox.rewritten(&theirs, "fire the ledger in the kiln, and tally the pottery").unwrap();
    assert!(ours.len() < theirs.len() / 4 && ours.ends_with("\n\nLaunch several at once."));
    assert_eq!(all_names(&ours).len(), agents.len() + 1);
    assert_eq!(descriptions(&ours)["Explore"], "The host's own. (Tools: *)");
    assert!(descriptions(&ours)["crafts-kiln"].ends_with("afterwards. (Tools: Read, Bash)"));

    // This listing has room for no description, and the prompt is too weak a match for a cue.
    let bare: Vec<_> = agents.iter().map(|(name, _)| format!("- {name}")).collect();
    sandbox.rewritten(&(AGENTS.to_owned() + &bare.join("\n")), "");
    let said = sandbox
        .prompt("s", "the mites are back this spring, and I wonder about the tomatoes")
        .unwrap();
    assert!(said.contains("some agents that") && said.contains("- crafts-bees: Inspect"), "{said}");
}

#[test]
fn a_subagent_gets_a_cue_for_its_task_and_leaves_the_conversation_alone() {
    let sandbox = crowded("");
    let ask = |text: &str, task| {
        let mut event = event(text, task);
        event["agent_id"] = json!("a1");
        sandbox.tell_mod(event)
    };
    let (cut, whole) = (host_text(20), host_text(999));
    let text = ask(&cut, POTTERY)["text"].as_str().unwrap().to_owned();
    assert!(
        text.lines().last().unwrap().contains("skill `crafts:kiln`") && text.len() <= cut.len()
    );
    assert!(!ask(&cut, "say ok")["text"].as_str().unwrap().contains('`'));
    let reply = ask(&whole, POTTERY);
    assert!(
        reply["text"].is_null() && reply["context"].as_str().unwrap().contains("`crafts:kiln`")
    );

    assert_eq!(ask(&whole.replace("crafts:kiln", "other"), POTTERY), Value::Null);
    assert!(sandbox.prompt("s", POTTERY).unwrap().contains("`crafts:kiln`"));
}

#[test]
fn a_listing_past_the_limit_is_left_to_the_host() {
    let sandbox = crowded("");
    for (bytes, is_rewritten) in [(480_000, true), (500_000, false)] {
        let text = format!("{}\n- long: ", host_text(FILLERS));
        let text = text.clone() + &"a".repeat(bytes - text.len());
        assert_eq!(sandbox.rewritten(&text, "").is_some(), is_rewritten, "{bytes}");
    }
}

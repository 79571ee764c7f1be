use crate::sandbox::Sandbox;

#[test]
fn scripts_know_the_commands() {
    let sandbox = Sandbox::new();
    for shell in ["bash", "zsh", "fish"] {
        let script = sandbox.run(&["completions", shell]).succeeds();
        assert!(script.contains("completions"), "{shell}: {script}");
    }
}

#[cfg(unix)]
#[test]
fn bash_completes_a_command_and_a_flag() {
    let sandbox = Sandbox::new();
    sandbox.write("project/completions", sandbox.run(&["completions", "bash"]).succeeds());
    for (words, expected) in [(&["sug"][..], "suggest"), (&["install", "--dry"], "--dry-run")] {
        // What bash sets and passes when Tab is pressed at the end of the line.
        let script = r#". ./completions; COMP_WORDS=("$0" "$@"); COMP_CWORD=$#
            _skillcue "$0" "${COMP_WORDS[$#]}" "${COMP_WORDS[$# - 1]}"; echo "${COMPREPLY[@]}""#;
        let mut bash = sandbox.program("bash");
        bash.args(["-c", script, "skillcue"]).args(words);
        assert_eq!(crate::sandbox::Run::of(&mut bash, b"").succeeds().trim(), expected);
    }
}

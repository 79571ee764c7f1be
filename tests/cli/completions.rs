use crate::sandbox::Sandbox;

#[test]
fn scripts_know_the_commands() {
    let sandbox = Sandbox::new();
    for shell in ["bash", "zsh", "fish"] {
        let script = sandbox.run(&["completions", shell]).succeeds();
        assert!(script.contains("completions"), "{shell}: {script}");
    }
}

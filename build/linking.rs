//! Links the executable statically and at a fixed address on Linux with glibc.
//!
//! The hook is a new process on every prompt, and loading shared libraries and applying
//! relocations would cost more than all of its work. `+crt-static` cannot be asked for from here,
//! and `cargo install --git` ignores `.cargo/config.toml`. So the libraries that rustc names are
//! shadowed with linker scripts that name the static ones. Rust does not promise that this works,
//! so a small program is linked and run in the same way first; if it fails, linking stays dynamic.

use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, fs, io};

const SHADOWED: [&str; 7] = ["gcc_s", "util", "rt", "pthread", "m", "dl", "c"];
const LAYOUT_SCRIPT: &str = "layout.ld";
const SYMBOL_ORDER: &str = "order.txt";
const SCRIPT: &str = "GROUP(-l:libc.a -l:libm.a -l:libgcc_eh.a -l:libgcc.a)\n";
/// For packagers, who need the system's shared C library.
const OPT_OUT: &str = "SKILLCUE_DYNAMIC";

/// Threads, unwinding and the maths library are what a wrong link breaks.
const PROBE: &str = r#"fn main() {
    let unwound = std::thread::spawn(|| std::panic::resume_unwind(Box::new(()))).join().is_err();
    assert!(unwound && std::hint::black_box(2.0_f64).ln() > 0.5);
}"#;

/// Windows gives the main thread 1 MB of stack, where Linux and macOS give 8. The parsers' limits on
/// nesting are set for the larger size.
pub fn even_out_the_stack() {
    if variable("CARGO_CFG_TARGET_ENV") == "msvc" {
        println!("cargo::rustc-link-arg-bins=/STACK:{}", 8 << 20);
    }
}

pub fn link_statically_if_possible(out_dir: &Path) {
    println!("cargo::rerun-if-env-changed={OPT_OUT}");
    if !variable(OPT_OUT).is_empty() || !is_native_dynamic_glibc() {
        return;
    }
    let scripts = out_dir.join("static");
    let Some(folder) = scripts.to_str() else { return };
    let mut arguments = vec![format!("-L{folder}"), "-static".to_owned(), "-no-pie".to_owned()];
    let works = |arguments: &[String]| probe(out_dir, arguments).unwrap_or(false);
    if write_scripts(&scripts).is_err() || !works(&arguments) {
        println!("cargo::warning=no static C library to link with; the hook will start slower");
        return;
    }
    // Some linkers take no scripts that add to their own, and GNU ld takes no order of symbols.
    for layout in [
        format!("-T{folder}/{LAYOUT_SCRIPT}"),
        format!("-Wl,--symbol-ordering-file={folder}/{SYMBOL_ORDER},--no-warn-symbol-ordering"),
    ] {
        arguments.push(layout);
        if !works(&arguments) {
            arguments.pop();
        }
    }
    for argument in arguments {
        println!("cargo::rustc-link-arg-bins={argument}");
    }
}

fn is_native_dynamic_glibc() -> bool {
    variable("TARGET") == variable("HOST")
        && variable("TARGET").ends_with("-linux-gnu")
        && !variable("CARGO_CFG_TARGET_FEATURE").contains("crt-static")
        && variable("CARGO_CFG_SANITIZE").is_empty()
}

fn write_scripts(folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    fs::write(folder.join(LAYOUT_SCRIPT), crate::layout::script())?;
    fs::write(folder.join(SYMBOL_ORDER), crate::layout::order())?;
    SHADOWED.iter().try_for_each(|name| fs::write(folder.join(format!("lib{name}.so")), SCRIPT))
}

fn probe(out_dir: &Path, link_arguments: &[String]) -> io::Result<bool> {
    let (source, program) = (out_dir.join("probe.rs"), out_dir.join("probe"));
    fs::write(&source, PROBE)?;
    let mut rustc = Command::new(variable("RUSTC"));
    rustc.arg("--edition=2024").arg(&source).arg("-o").arg(&program);
    rustc.args(variable("CARGO_ENCODED_RUSTFLAGS").split('\x1f').filter(|flag| !flag.is_empty()));
    rustc.args(env::var("RUSTC_LINKER").map(|linker| format!("-Clinker={linker}")));
    rustc.args(link_arguments.iter().map(|argument| format!("-Clink-arg={argument}")));
    Ok(succeeds(&mut rustc)? && succeeds(&mut Command::new(program))?)
}

fn succeeds(command: &mut Command) -> io::Result<bool> {
    Ok(command.stdout(Stdio::null()).stderr(Stdio::null()).status()?.success())
}

fn variable(name: &str) -> String {
    env::var(name).unwrap_or_default()
}

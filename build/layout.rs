//! Tells the linker to place what the hook runs side by side.
//!
//! A page fault maps the 64 KB around it. Left alone, the hook's code is strewn over 7 MB, and
//! takes some fifty faults more to reach.
//!
//! A symbol ends in a hash, which tells the instances of a generic function apart, and which changes
//! with the compiler, the profile and the dependencies. So there are two steps. A linker script
//! gathers the functions that have a traced name with any hash: all of the hook's code, among three
//! times as much that it never runs. Where the hashes still match, a list of symbols then moves the
//! traced ones to the front.

use std::collections::BTreeSet;

/// Rust's symbols, and the C library's object files. `trace-hot-code` writes it.
const HOT_CODE: &str = include_str!("hot-code.txt");
/// What runs before `main` and cannot be traced, and the stubs through which `memcpy` is called.
const START_UP: &str = "*crt1.o(.text) *crtbegin*.o(.text) *libgcc_eh.a:*(.text) *(.iplt)
*libc.a:strcmp-avx2.o(.text*) *libc.a:strcmp-evex.o(.text*)
*libc.a:dl-lookup.o(.text) *libc.a:dl-object.o(.text) *libc.a:dl-setup_hash.o(.text)\n";
/// The crates whose constants the hook reads.
#[rustfmt::skip]
const HOT_CRATES: [&str; 8] = [
    "skillcue", "core", "std", "bincode", "serde_json", "xxhash_rust", "skillcue_index", "skillcue_ranker",
];
/// Their constants without a name, and the small tables with one.
const SMALL_CONSTANTS: &str =
    ".rodata .rodata..L* .rodata.*bincode* .rodata.*json* .rodata.*MARKERS*";
/// Every prompt reads all over the first half of the first, and the start of the second.
const TABLES: &str = "*(.rodata.*INTENTS*) *(.rodata.*LEXICON*)\n";

/// It only adds to the linker's own script, and a name that matches nothing is ignored.
pub fn script() -> String {
    let of_objects = |sections: &str| -> String {
        let objects = HOT_CODE.lines().filter(|it| is_object(it));
        objects.map(|object| format!("*lib*.a:{object}({sections})\n")).collect()
    };
    // Rust gives each function a section of its own, named after its symbol.
    let patterns: BTreeSet<_> = symbols().map(with_any_hash).collect();
    let functions: String = patterns.iter().map(|pattern| format!(".text.{pattern}\n")).collect();
    let code = of_objects(".text .text.*") + &format!("*({functions} .text.unlikely.*)\n");
    // Literals are pooled and other constants have no names, so these go by their crates.
    let of_crates = |sections: &str| -> String {
        HOT_CRATES.iter().map(|name| format!("*lib{name}-*.rlib:*({sections})\n")).collect()
    };
    let jump_tables: String = patterns.iter().map(|it| format!(".rodata.{it}\n")).collect();
    let constants = of_objects(".rodata .rodata.*")
        + &format!("*libm-*.a:*f_*data.o(.rodata) *({jump_tables}) *(.rodata.cst* .rodata.str*)\n")
        + &of_crates(SMALL_CONSTANTS)
        + TABLES;
    [
        before(".text", START_UP.to_owned() + &code),
        before(".rodata", constants),
        before(".data", of_objects(".data .data.rel .data.rel.local")),
        before(".bss", of_objects(".bss")),
    ]
    .concat()
}

/// For `--symbol-ordering-file`.
pub fn order() -> String {
    symbols().flat_map(|symbol| [symbol, "\n"]).collect()
}

fn symbols() -> impl Iterator<Item = &'static str> {
    HOT_CODE.lines().filter(|it| !is_object(it))
}

fn is_object(line: &str) -> bool {
    line.ends_with(".o")
}

/// The hash follows `17h` in the older way of naming symbols, and each crate's `Cs` in the newer.
fn with_any_hash(symbol: &str) -> String {
    if symbol.starts_with("_ZN") {
        return symbol.rsplit_once("17h").map_or(symbol, |(name, _)| name).to_owned() + "17h*";
    }
    let mut parts = symbol.split("Cs");
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |pattern, part| pattern + "Cs*" + part.find('_').map_or("", |at| &part[at..]))
}

fn before(section: &str, contents: String) -> String {
    format!("SECTIONS {{ {section}.hot : {{\n{contents}}} }} INSERT BEFORE {section};\n")
}

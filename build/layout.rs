//! A linker script that places what the hook runs side by side.
//!
//! A page fault maps the 64 KB around it. Left alone, the hook's code is strewn over 7 MB, and
//! takes some forty faults to reach.

/// Rust's functions as patterns, and the C library's object files. `trace-hot-code` writes it.
const HOT_CODE: &str = include_str!("hot-code.txt");

/// It only adds to the linker's own script, and a name that matches nothing is ignored.
pub fn script() -> String {
    let (objects, functions): (Vec<_>, Vec<_>) =
        HOT_CODE.lines().partition(|it| it.ends_with(".o"));
    let of_objects = |sections: &str| -> String {
        objects.iter().map(|object| format!("*lib*.a:{object}({sections})\n")).collect()
    };
    let of_functions = |section: &str| -> String {
        functions.iter().map(|function| format!("*({section}.{function})\n")).collect()
    };
    let start_up = "*crt1.o(.text) *crtbegin*.o(.text) *libgcc_eh.a:*(.text)\n";
    let code =
        of_objects(".text .text.*") + &of_functions(".text") + &of_functions(".text.unlikely");
    // Functions' jump tables are named after them. Literals are pooled, and cannot be told apart.
    let constants = of_objects(".rodata .rodata.*") + &of_functions(".rodata");
    [
        before(".text", start_up.to_owned() + &code),
        before(".rodata", constants + "*(.rodata.cst* .rodata.str*)\n"),
        before(".data", of_objects(".data .data.rel .data.rel.local")),
        before(".bss", of_objects(".bss")),
    ]
    .concat()
}

fn before(section: &str, contents: String) -> String {
    format!("SECTIONS {{ {section}.hot : {{\n{contents}}} }} INSERT BEFORE {section};\n")
}

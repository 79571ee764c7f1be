//! The manual is true: its commands run, its example files are valid, and its links lead somewhere.

mod examples;

use std::fs;
use std::path::{Path, PathBuf};

use pulldown_cmark::{CodeBlockKind, Event, HeadingLevel, Options, Parser, Tag, TagEnd};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

#[derive(Default)]
struct Page {
    path: PathBuf,
    blocks: Vec<Block>,
    code_spans: Vec<String>,
    links: Vec<String>,
    anchors: Vec<String>,
}

/// A fenced block.
#[cfg_attr(not(unix), expect(dead_code, reason = "the examples need a shell"))]
struct Block {
    /// The anchor of the second-level heading above it. It is empty in a page's opening.
    section: String,
    language: String,
    text: String,
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let mut dead = Vec::new();
    for page in pages() {
        for link in page.links.iter().filter(|link| !link.contains("://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let path = match file {
                "" => page.path.clone(),
                _ => page.path.with_file_name(file),
            };
            let has_anchor = || Page::read(&path).anchors.iter().any(|it| it == anchor);
            if !(path.exists() && (anchor.is_empty() || has_anchor())) {
                dead.push(format!("{}: {link}", page.path.display()));
            }
        }
    }
    assert_eq!(dead, [""; 0]);
}

#[test]
fn the_readme_lists_every_page_and_the_reference_every_command() {
    let readme = Page::read(&Path::new(ROOT).join("README.md"));
    for page in pages().filter(|page| page.path.parent().unwrap().ends_with("docs")) {
        let name = page.path.strip_prefix(ROOT).unwrap();
        assert!(readme.links.iter().any(|link| Path::new(link) == name), "{name:?}");
    }
    let reference = Page::read(&Path::new(ROOT).join("docs/commands.md"));
    for command in skillcue::cli::grammar().get_subcommands().map(|it| it.get_name()) {
        let mut firsts = reference.code_spans.iter().filter_map(|span| span.split(' ').next());
        assert!(firsts.any(|first| first == command), "{command}");
    }
}

#[test]
fn every_source_path_exists_and_the_code_map_has_every_module() {
    let [map, guide] =
        ["ARCHITECTURE.md", "CONTRIBUTING.md"].map(|name| Page::read(&Path::new(ROOT).join(name)));
    let spans = map.code_spans.iter().chain(&guide.code_spans);
    for path in spans.filter(|span| span.starts_with("src/") || span.starts_with("tests/")) {
        assert!(Path::new(ROOT).join(path).exists(), "{path}");
    }
    for entry in fs::read_dir(Path::new(ROOT).join("src")).unwrap() {
        let module = Path::new("src").join(entry.unwrap().file_name());
        assert!(map.code_spans.iter().any(|span| Path::new(span) == module), "{module:?}");
    }
}

#[test]
fn every_command_has_an_example_in_its_help() {
    let mut waiting = vec![skillcue::cli::grammar()];
    while let Some(command) = waiting.pop() {
        let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
        assert!(help.starts_with("Example"), "{}", command.get_name());
        waiting.extend(command.get_subcommands().cloned());
    }
}

#[test]
fn commands_in_running_text_have_the_flags_that_it_gives_them() {
    let mut grammar = skillcue::cli::grammar();
    grammar.build();
    for page in pages() {
        for span in page.code_spans.iter().filter(|span| span.starts_with("skillcue ")) {
            let mut command = &grammar;
            for word in span.split([' ', '[', ']']).skip(1).take_while(|&word| word != "&&") {
                let is_known = match word.strip_prefix("--") {
                    // It is respelt before the parser sees it.
                    Some("agent-profile") => true,
                    Some(flag) => command.get_arguments().any(|it| it.get_long() == Some(flag)),
                    None if command.has_subcommands() && word.starts_with(char::is_lowercase) => {
                        command.find_subcommand(word).map(|found| command = found).is_some()
                    }
                    None => true,
                };
                assert!(is_known, "{}: {word} in {span}", page.path.display());
            }
        }
    }
}

fn pages() -> impl Iterator<Item = Page> {
    let folders = ["", "docs", "ranker/model", "index-format"].map(|it| Path::new(ROOT).join(it));
    (folders.into_iter().flat_map(|folder| fs::read_dir(folder).unwrap()))
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().is_some_and(|it| it == "md"))
        .map(|path| Page::read(&path))
}

impl Page {
    fn read(path: &Path) -> Self {
        let source = fs::read_to_string(path).unwrap();
        let mut page = Self { path: path.to_owned(), ..Self::default() };
        let (mut language, mut text) = (String::new(), String::new());
        let mut section = String::new();
        for event in Parser::new_ext(&source, Options::ENABLE_TABLES) {
            match event {
                Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                    page.links.push(dest_url.to_string())
                }
                Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(name))) => {
                    (language, text) = (name.to_string(), String::new())
                }
                Event::Start(Tag::Heading { .. }) => text.clear(),
                Event::Text(piece) => text += &piece,
                Event::Code(span) => {
                    text += &span;
                    page.code_spans.push(span.to_string());
                }
                Event::End(TagEnd::CodeBlock) => page.blocks.push(Block {
                    section: section.clone(),
                    language: language.clone(),
                    text: text.clone(),
                }),
                Event::End(TagEnd::Heading(level)) => {
                    if level == HeadingLevel::H2 {
                        section = anchor(&text);
                    }
                    page.anchors.push(anchor(&text));
                }
                _ => {}
            }
        }
        page
    }
}

/// As GitHub makes it.
fn anchor(heading: &str) -> String {
    let is_dropped = |c: char| !c.is_alphanumeric() && !"-_ ".contains(c);
    heading.to_lowercase().replace(is_dropped, "").replace(' ', "-")
}

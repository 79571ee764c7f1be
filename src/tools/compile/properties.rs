//! What must hold for any material, any budget and any file.

use std::path::Path;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::compress::compress;
use super::part::Material;
use super::{Format, Level, MarkedFile, Output, Part, PartKind, pack, tokens};
use crate::base::files::Text;

const START: &str = "<!-- skillcue:start -->";
const END: &str = "<!-- skillcue:end -->";

/// Markdown's awkward pieces, quotes that end a Modelfile's text, and the markers themselves.
fn markdown() -> impl Strategy<Value = String> {
    let pieces = [
        "\n",
        "\n",
        "\n\n",
        "# ",
        "- ",
        "  ",
        "> ",
        "1. ",
        "```",
        "~~~",
        "`",
        "**",
        "[a](b)",
        "\\",
        "| a |\n|---|\n",
        "<!--",
        "-->",
        "\"\"\"",
        "\"",
        "Keep it small. ",
        "word",
        "数据库。",
        "\t",
        "&amp;",
        "---",
        START,
        END,
    ];
    prop::collection::vec(select(pieces.to_vec()), 0..60).prop_map(|pieces| pieces.concat())
}

/// A user's own text, which has no marker and need not end its last line.
fn own_text() -> impl Strategy<Value = String> {
    markdown().prop_map(|text| text.replace("skillcue:", "x"))
}

fn part() -> impl Strategy<Value = (Part, String)> {
    (0..8, markdown(), select(Level::ALL.to_vec())).prop_map(|(kind, body, level)| {
        let (name, location, when_to_use) = ("a".into(), "a.md".into(), "When due.".into());
        let material = Material { name, location, when_to_use, body };
        let part = match kind {
            0 => Part::required(PartKind::Rule, &material),
            1 => Part::toolbox(&["Stack: rust.", "Reviewers: agent `a`."]),
            2..5 => Part::rule(&material, level),
            _ => Part::skill(&material, level),
        };
        (part, material.body)
    })
}

#[derive(Debug, Clone, Copy)]
struct Saving {
    newline: &'static str,
    encoding: &'static str,
}

impl Saving {
    fn any() -> impl Strategy<Value = Self> {
        let encodings = vec!["utf-8", "bom", "latin-1"];
        (select(vec!["\n", "\r\n", "\r"]), select(encodings))
            .prop_map(|(newline, encoding)| Self { newline, encoding })
    }

    fn file(self, text: &str) -> Vec<u8> {
        let mark = if self.encoding == "bom" { "\u{FEFF}" } else { "" };
        self.bytes(&format!("{mark}{text}"))
    }

    fn bytes(self, text: &str) -> Vec<u8> {
        let text = text.replace('\n', self.newline);
        match self.encoding {
            "latin-1" => text.chars().map(|c| u8::try_from(c).unwrap_or(0xE9)).collect(),
            _ => text.into_bytes(),
        }
    }
}

fn written(file: &[u8], text: &str) -> Vec<u8> {
    let file = Text::decode(file.to_vec());
    file.encode(&MarkedFile::parse(Path::new("a"), file.as_str()).unwrap().with(text))
}

fn without_fences(text: &str) -> String {
    text.replace(['`', '~'], "")
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn what_is_emitted_fits_the_budget_and_holds_all_that_is_required(
        material in prop::collection::vec(part(), 0..8),
        budget in 1_usize..1_500,
        format in select(vec![Format::Raw, Format::Ollama, Format::JsonString, Format::Aider]),
        file in prop::option::of(select(vec!["", "a\r\n"])),
    ) {
        let file = file.map(|text| MarkedFile::parse(Path::new("a"), text).unwrap());
        let output = Output { format, file: file.as_ref() };
        let (parts, bodies): (Vec<_>, Vec<_>) = material.into_iter().unzip();
        let Ok(packed) = pack(&parts, budget, &output) else {
            let required: Vec<_> = parts.into_iter().filter(|part| part.is_required).collect();
            prop_assert!(pack(&required, usize::MAX, &output).unwrap().tokens > budget);
            return Ok(());
        };
        let emitted = output.emitted(&packed.text);
        prop_assert!(tokens::count(&emitted) <= budget && tokens::count(&packed.text) <= budget);
        for (_, body) in parts.iter().zip(&bodies).filter(|(part, _)| part.is_required) {
            prop_assert!(packed.text.contains(body.trim()));
        }
        if file.is_none() && format == Format::Ollama {
            prop_assert_eq!(emitted.matches("\"\"\"").count(), 2);
        }
    }

    #[test]
    fn compression_only_leaves_out(text in markdown(), level in select(Level::ALL.to_vec())) {
        let mut rest = text.chars();
        let kept = compress(&text, level).replace([' ', '\n', '#'], "");
        prop_assert!(kept.chars().all(|c| rest.any(|original| original == c)));
    }

    #[test]
    fn bytes_outside_the_markers_stay(
        (before, old, after) in (own_text(), own_text(), own_text()),
        (text, saving) in (markdown(), Saving::any()),
    ) {
        let before = saving.file(&format!("{}\n{START}\n", without_fences(&before)));
        let after = saving.bytes(&format!("{END}\n{after}"));
        let file = [&before[..], &saving.bytes(&format!("{old}\n")), &after].concat();
        let once = written(&file, &text);
        prop_assert!(once.starts_with(&before) && once[before.len()..].ends_with(&after));
        prop_assert_eq!(written(&once, "x"), [before, saving.bytes("x\n"), after].concat());
    }

    #[test]
    fn a_first_run_only_inserts_and_later_ones_replace(
        (own, first, second) in (own_text(), markdown(), markdown()),
        saving in Saving::any(),
    ) {
        let file = saving.file(&own);
        let once = written(&file, &first);
        let same = file.iter().zip(&once).take_while(|(a, b)| a == b).count();
        prop_assert!(once.ends_with(&file[same..]));
        prop_assert!(same == file.len() || own != without_fences(&own));
        prop_assert_eq!(written(&once, &second), written(&file, &second));
    }
}

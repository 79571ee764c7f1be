use std::borrow::Cow;

use proptest::proptest;
use proptest::test_runner::{Config, RngSeed};

use super::gloss;
use crate::text::{terms, words};

fn assert_glosses(cases: &[(&str, &str)]) {
    let wrong: Vec<_> = (cases.iter())
        .map(|&(text, expected)| (text, gloss(text), expected))
        .filter(|(_, got, expected)| got != expected)
        .collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn english_is_borrowed() {
    for text in [
        "",
        "die on error",
        "convert y to a per cent",
        "it’s “done” — ship it 🚀",
        "ask José about the café menu",
        "call el.focus() under the MIT licence",
        "add a todo",
        "Fix this:\n```\n// 修复错误\n```",
    ] {
        assert!(matches!(gloss(text), Cow::Borrowed(_)), "{text}");
    }
}

#[test]
fn each_language_becomes_english() {
    assert_glosses(&[
        ("帮我审查一下这次的改动", "please review this change"),
        ("幫我審查一下這次的改動", "please review this change"),
        ("コミットしてプルリクエストを作って", "commit pull request create"),
        ("로그인 버튼이 안 돼요", "login button not work"),
        ("revisa mis cambios", "review my change"),
        ("cria o secret", "create secret"),
        ("peux-tu corriger l'erreur?", "can fix error?"),
        ("Schreib Playwright-Tests für den Checkout", "write Playwright-Tests for Checkout"),
        ("почему падают тесты?", "why fail test?"),
    ]);
}

#[test]
fn negation_comes_before_its_object() {
    for text in
        ["no uses jest", "ohne jest", "不要用 jest", "jestを使わずに", "jest 말고", "без jest"]
    {
        assert_eq!(gloss(text), "without jest", "{text}");
    }
    for text in ["não funciona", "ne marche pas", "動かない", "用不了", "не работает"]
    {
        assert_eq!(gloss(text), "not work", "{text}");
    }
}
#[test]
fn forms_of_one_word_meet() {
    assert_glosses(&[
        ("Формирование квартальных отчётов", "generate quarterly report"),
        ("сформируй квартальный отчет", "generate quarterly report"),
        ("найди квартиру", "find квартир"),
        ("arréglalo y súbelo", "fix and upload"),
        ("anade inicio de sesion con Google", "add login with Google"),
        ("Die Datenbankmigration funktioniert nicht", "database migration not work"),
        ("Erstelle einen Quartalsbericht", "create quarterly report"),
        ("Aenderungen pruefen", "change check"),
        ("生成报表并发送", "generate report and send"),
        ("원인을 찾아주세요", "cause find please"),
        ("ﾃｽﾄを書いて", "test write"),
    ]);
}

#[test]
fn small_talk_leaves_only_stop_words() {
    for text in [
        "gracias, eso es todo por hoy",
        "谢谢，今天就到这里",
        "ありがとうございます、今日はここまでにします",
        "고마워요 오늘은 여기까지 할게요",
        "спасибо, на сегодня всё",
        "grazie mille, per oggi è tutto",
        "bedankt, dat is alles voor vandaag",
        "dziękuję, to wszystko na dzisiaj",
        "teşekkürler, bugün bu kadar",
        "terima kasih banyak",
        "cảm ơn bạn nhiều nhé",
        "Дякую, на сьогодні це все",
    ] {
        for word in words(&gloss(text)) {
            terms(word.text, |term, _| panic!("{text} leaves {term}"));
        }
    }
}

#[test]
fn what_is_not_foreign_stays() {
    assert_glosses(&[
        ("还是报错，看看src/main.rs。", "still error, look src/main.rs."),
        ("¿por qué falla el webhook de Stripe?", "why fail webhook Stripe?"),
        ("ejecuta `prueba de carga` con --no-verify", "run `prueba de carga` with --no-verify"),
        ("revisa helm-charts y /revisa", "review helm-charts and /revisa"),
        ("修复\r\n\r\n  - 测试\n```\n错误\n```\n", "fix\r\n\r\n  - test\n```\n错误\n```\n"),
        ("arregla esto:\nThe request has no body", "fix this:\nThe request has no body"),
    ]);
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_text_keeps_its_lines(text in "(\\PC|[ \n`'.ー-]|revisa |ないテスト|말고|ß|的){0,40}") {
        assert_eq!(gloss(&text).matches('\n').count(), text.matches('\n').count());
    }
}

//! Prompts and skills in other languages than English.

use super::tasks::GENERAL;
use super::{check, library_with};
use crate::sandbox::Sandbox;

const MORE: [(&str, &str); 7] = [
    ("facturas", "Genera facturas y las envía por correo"),
    ("otchety", "Формирование квартальных отчётов"),
    ("zhoubao", "当用户说“帮我写一下周报”时，生成每周工作报告"),
    ("sign-in", "Implement authentication: OAuth, Google login, JWT and sessions"),
    ("playwright-e2e", "Write end-to-end tests with Playwright"),
    ("stripe-webhooks", "Receive and verify Stripe webhooks"),
    ("helm-charts", "Write and package Helm charts for Kubernetes"),
];

#[test]
fn the_kind_of_task_is_known_in_each_language() {
    let sandbox = Sandbox::new();
    for (name, description) in GENERAL {
        sandbox.skill(name, description);
    }
    check(
        &sandbox,
        &[
            ("还是报错", &["bloodhound"]),
            ("幫我審查一下這次的改動", &["fresh-eyes"]),
            ("コミットして", &["save-point"]),
            ("コミットしてプルリクエストを作って", &["over-the-wall"]),
            ("아직도 에러가 나요", &["bloodhound"]),
            ("revisa mis cambios", &["fresh-eyes"]),
            ("ainda está dando erro", &["bloodhound"]),
            ("ça plante toujours avec la même erreur", &["bloodhound"]),
            ("erstelle einen Plan für die Umsetzung", &["blueprinter"]),
            ("сделай коммит", &["save-point"]),
        ],
    );
}

#[test]
fn meaning_crosses_languages_both_ways() {
    check(
        &library_with(&MORE),
        &[
            ("añade inicio de sesión con Google", &["sign-in"]),
            ("Schreib Playwright-Tests für den Checkout", &["playwright-e2e"]),
            ("¿por qué falla el webhook de Stripe en local?", &["stripe-webhooks"]),
            ("send the invoices by email", &["facturas"]),
            ("сформируй квартальный отчёт", &["otchety"]),
            ("найди квартиру", &[]),
        ],
    );
}

#[test]
fn small_talk_function_words_and_refusals_get_silence() {
    check(
        &library_with(&MORE),
        &[
            ("gracias, eso es todo por hoy", &[]),
            ("genera la factura de marzo", &["facturas"]),
            ("帮我写一下这个函数", &[]),
            ("帮我写一下周报", &["zhoubao"]),
            ("no uses helm, escribe el yaml a mano", &[]),
            ("escribe un chart de helm", &["helm-charts"]),
            ("grazie mille, a domani", &[]),
            ("scrivi i test con Playwright", &["playwright-e2e"]),
        ],
    );
}

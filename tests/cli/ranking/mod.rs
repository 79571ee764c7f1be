//! Prompts as people type them, against a small library with close neighbours.

use serde_json::Value;

mod languages;
mod reading;
mod tasks;

use crate::sandbox::{Run, Sandbox};

const SKILLS: [(&str, &str); 22] = [
    (
        "docker-devops",
        "Write and fix Dockerfiles and Docker Compose files: smaller images, faster builds, layer caching",
    ),
    ("kubernetes-ops", "Debug Kubernetes pods, deployments and services with kubectl"),
    ("pull-request-writer", "Open a pull request with a clear title and description"),
    ("database-backups", "Back up and restore a database, and test the backups"),
    ("alembic-migrations", "Write and debug Alembic migrations for SQLAlchemy models"),
    ("postgres-tuning", "Tune slow PostgreSQL queries and indexes with EXPLAIN ANALYZE"),
    ("cpp-memory", "Find memory leaks in C++ code with sanitizers and smart pointers"),
    ("csharp-memory", "Find memory leaks in C# code with dumps and IDisposable"),
    ("dotnet-upgrade", "Upgrade a .NET Framework application to the current .NET"),
    ("nodejs-streams", "Process large files with Node.js streams and backpressure"),
    ("jest-testing", "Write unit tests for JavaScript with Jest: mocks, snapshots and coverage"),
    (
        "vitest-testing",
        "Write unit tests for JavaScript with Vitest: mocks, snapshots and coverage",
    ),
    ("python-testing", "Write unit tests for Python code: fixtures, table tests and coverage"),
    ("go-testing", "Write unit tests for Go code: fixtures, table tests and coverage"),
    ("terraform-modules", "Write Terraform modules and repair Terraform state"),
    ("qianyi", "生成数据库迁移脚本"),
    ("gijiroku", "会議の議事録を要約する"),
    ("beonyeok", "기술 문서를 한국어로 번역합니다"),
    ("candidature", "Rédige un résumé et une lettre de motivation pour une candidature"),
    ("skyhost-flows", "Build and run Skyhost workflows"),
    ("plan", "Lay out a vegetable garden: beds, crop rotation and watering"),
    ("follow-up", "Draft a sales email to a prospect who has gone quiet"),
];

fn library() -> Sandbox {
    let sandbox = Sandbox::new();
    for (name, description) in SKILLS {
        sandbox.skill(name, description);
    }
    sandbox
}

fn library_with(more: &[(&str, &str)]) -> Sandbox {
    let sandbox = library();
    for (name, description) in more {
        sandbox.skill(name, description);
    }
    sandbox
}

fn ranked(sandbox: &Sandbox, prompt: &str) -> Vec<Value> {
    let mut command = sandbox.command(&["suggest", "-", "--json"]);
    Run::of(&mut command, prompt.as_bytes()).json().as_array().unwrap().clone()
}

fn shown(sandbox: &Sandbox, prompt: &str) -> Vec<String> {
    let ranked = ranked(sandbox, prompt);
    let shown = ranked.iter().filter(|it| it["shown"] == true);
    shown.map(|it| it["name"].as_str().unwrap().to_owned()).collect()
}

#[track_caller]
fn check(sandbox: &Sandbox, cases: &[(&str, &[&str])]) {
    let wrong = cases.iter().filter_map(|(prompt, expected)| {
        let mut shown = shown(sandbox, prompt);
        shown.sort();
        let start: String = prompt.chars().take(80).collect();
        (shown != *expected).then(|| format!("{start:?} shows {shown:?}, not {expected:?}"))
    });
    let wrong: Vec<_> = wrong.collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn short_misspelt_and_abbreviated_prompts() {
    check(
        &library(),
        &[
            ("fix my dockerfile", &["docker-devops"]),
            ("my dokcer image is huge", &["docker-devops"]),
            ("debug my kuberntes pod", &["kubernetes-ops"]),
            ("k8s pod keeps crashing", &["kubernetes-ops"]),
            ("open a pr", &["pull-request-writer"]),
            ("restore the db backup", &["database-backups"]),
            ("memory leak in my C++ service", &["cpp-memory"]),
            ("memory leak in my C# service", &["csharp-memory"]),
            ("upgrade this app to .NET 8", &["dotnet-upgrade"]),
            ("stream a huge file in node.js", &["nodejs-streams"]),
            ("terraform.tfstate is corrupt", &["terraform-modules"]),
        ],
    );
}

#[test]
fn other_scripts_and_accents() {
    check(
        &library(),
        &[
            ("给订单表写个数据库迁移", &["qianyi"]),
            ("用docker打包", &["docker-devops"]),
            ("昨日の会議の議事録を要約して", &["gijiroku"]),
            ("이 기술 문서를 한국어로 번역해 줘", &["beonyeok"]),
            ("redige une lettre de motivation", &["candidature"]),
            ("RE\u{301}DIGE une lettre de motivation", &["candidature"]),
        ],
    );
}

#[test]
fn what_is_turned_down_is_not_named() {
    check(
        &library(),
        &[
            ("write unit tests, don't use jest, use vitest", &["vitest-testing"]),
            ("write unit tests with jest instead of vitest", &["jest-testing"]),
            ("add unit tests with vitest, not jest", &["vitest-testing"]),
            ("my docker image does not build", &["docker-devops"]),
        ],
    );
}

#[test]
fn two_tasks_get_two_skills() {
    check(
        &library(),
        &[
            (
                "fix my dockerfile and then tune the slow postgres query",
                &["docker-devops", "postgres-tuning"],
            ),
            (
                "write an alembic migration for the new model. Also open a pull request",
                &["alembic-migrations", "pull-request-writer"],
            ),
            ("fix my dockerfile and then tell me what you did", &["docker-devops"]),
        ],
    );
}

#[test]
fn a_question_is_found_beside_a_paste() {
    let question = "why does this alembic migration fail?";
    let log = |lines| {
        (0..lines)
            .map(|n| format!("2026-01-05T10:00:{n:02} INFO pod=web-{n} docker pull ok\n"))
            .collect::<String>()
    };
    let essay = "The committee met again to discuss the harbour and its ferries. ".repeat(200);
    let trace = "Traceback (most recent call last):\n  File \"alembic/runtime/migration.py\", line 628, in run_migrations\nsqlalchemy.exc.ProgrammingError: column already exists";
    let prompts = [
        format!("{}{question}", log(5000)),
        format!("{question}\n{}", log(5000)),
        format!("{}{question}", log(20)),
        format!("{essay}\n\n{question}"),
        format!("{question} <pasted_content id=\"1\">{essay}</pasted_content id=\"1\">"),
        format!("<pasted_content id=\"1\">{essay}</pasted_content id=\"1\"> {question}"),
        trace.to_owned(),
    ];
    check(
        &library(),
        &prompts.each_ref().map(|prompt| (prompt.as_str(), &["alembic-migrations"][..])),
    );
}

#[test]
fn a_name_counts_unless_it_is_an_ordinary_word() {
    check(
        &library(),
        &[
            ("use the docker-devops skill", &["docker-devops"]),
            ("check the kubernetes pods with docker-devops", &["docker-devops"]),
            ("use the plan skill", &["plan"]),
            ("what is the plan?", &[]),
            ("leave that for a follow-up", &[]),
            ("use follow-up on this", &["follow-up"]),
        ],
    );
}

#[test]
fn small_talk_and_other_subjects_get_silence() {
    check(
        &library(),
        &[
            ("ok go ahead", &[]),
            ("thanks, that worked", &[]),
            ("why did you change that file?", &[]),
            ("rename the variable to total", &[]),
            ("what is the capital of Peru", &[]),
            ("run my invoice workflow again", &[]),
            ("run this as a Skyhost workflow", &["skyhost-flows"]),
        ],
    );
}

#[test]
fn the_stack_decides_between_siblings_and_filters_nothing() {
    for (file, contents, sibling) in [
        ("go.mod", "module example.com/app\n", "go-testing"),
        ("pyproject.toml", "[project]\nname = \"app\"\n", "python-testing"),
    ] {
        let sandbox = library();
        sandbox.write(format!("project/{file}"), contents);
        assert_eq!(ranked(&sandbox, "write unit tests for this code")[0]["name"], sibling);
        check(
            &sandbox,
            &[
                ("write unit tests with vitest", &["vitest-testing"]),
                ("write table tests for this Go package", &["go-testing"]),
                ("fix my dockerfile", &["docker-devops"]),
            ],
        );
    }
}

#[test]
fn copies_take_one_slot() {
    let sandbox = library();
    for copy in ["docker-devops-2", "docker-devops-old"] {
        sandbox.skill(copy, SKILLS[0].1);
    }
    let ranked = ranked(&sandbox, "fix my dockerfile");
    let copies =
        ranked.iter().filter(|it| it["name"].as_str().unwrap().starts_with("docker-devops"));
    assert_eq!(copies.count(), 1, "{ranked:?}");
    assert_eq!(ranked[0]["shown"], true);
    check(&sandbox, &[("use docker-devops-old here", &["docker-devops-old"])]);
}

#[test]
fn commands_compete_and_one_agent_at_most_is_named() {
    let sandbox = library();
    sandbox.write(
        "home/.claude/commands/changelog.md",
        "---\ndescription: Write release notes from the git log\n---\n",
    );
    for (name, description) in [
        ("redis-expert", "Diagnoses Redis eviction and memory"),
        ("kafka-expert", "Diagnoses Kafka consumer lag"),
    ] {
        sandbox.write(
            format!("home/.claude/agents/{name}.md"),
            format!("---\nname: {name}\ndescription: {description}\n---\n"),
        );
    }
    check(
        &sandbox,
        &[
            ("write the release notes from the git log", &["changelog"]),
            ("diagnose the kafka consumer lag", &["kafka-expert"]),
        ],
    );
    assert_eq!(shown(&sandbox, "ask redis-expert and kafka-expert").len(), 1);
}

#[test]
fn a_prompt_for_one_of_the_hosts_own_skills_gets_silence() {
    let sandbox = library();
    sandbox.skill("contract-review", "Review the changes to a legal contract for risks and issues");
    let prompt = "do a security review of my pending changes on this branch";
    check(
        &sandbox,
        &[(prompt, &[]), ("review this legal contract for risks", &["contract-review"])],
    );
    let explained = sandbox.run(&["explain", prompt]).succeeds();
    assert!(explained.contains("the host's own skill security-review"), "{explained}");
    assert!(!sandbox.run(&["list"]).succeeds().contains("security-review"));

    sandbox.skill("security-review", "Security review of the pending changes on a branch");
    check(&sandbox, &[(prompt, &["security-review"])]);
}

#[test]
fn explain_accounts_for_the_whole_score() {
    let report = library().run(&["explain", "fix my dockerfile", "--json"]).json();
    let best = &report["results"][0];
    assert_eq!((&best["name"], &best["shown"]), (&"docker-devops".into(), &true.into()));
    let parts = ["terms", "features"].into_iter().flat_map(|key| best[key].as_array().unwrap());
    let sum: f64 = parts.map(|part| part["contribution"].as_f64().unwrap()).sum();
    assert!((sum - best["score"].as_f64().unwrap()).abs() < 1e-3, "{best}");
    let term = best["terms"].as_array().unwrap().iter().find(|it| it["term"] == "docker").unwrap();
    assert_eq!(term["fields"][0], "name");
}

#[test]
fn explain_says_why_not() {
    let sandbox = library();
    sandbox.write("home/.claude/settings.json", r#"{"skillOverrides": {"cpp-memory": "off"}}"#);
    sandbox.write("home/.claude/skillcue.toml", "mute = [\"csharp-memory\"]\n");
    sandbox.write(
        "home/.claude/skills/ship/SKILL.md",
        "---\ndescription: Ship a release\ndisable-model-invocation: true\n---\n",
    );
    for (prompt, element, reason) in [
        ("fix my dockerfile", "docker-devops", "shown"),
        ("fix my dockerfile", "kubernetes-ops", "outranked by docker-devops"),
        ("fix my dockerfile", "gijiroku", "outranked by docker-devops"),
        ("run my invoice workflow again", "skyhost-flows", "under the threshold"),
        ("write unit tests, don't use jest", "jest-testing", "turns it down"),
        ("memory leak in C++", "cpp-memory", "not invocable: off in skillOverrides"),
        ("memory leak in C#", "csharp-memory", "disabled: muted in"),
        ("fix my dockerfile", "ship", "not invocable by the model"),
        ("/deploy docker", "docker-devops", "slash commands"),
    ] {
        let report = sandbox.run(&["explain", prompt, "--element", element, "--json"]).json();
        let given = report["element"]["reason"].as_str().unwrap();
        assert!(given.contains(reason), "{element} on {prompt:?}: {given}");
    }
    let error = sandbox.run(&["explain", "x", "--element", "docker-devop"]).fails(2);
    assert!(error.contains("did you mean docker-devops"), "{error}");
}

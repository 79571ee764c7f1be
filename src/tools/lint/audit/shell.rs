//! Commands that run what they download, and commands that read the user's credentials.

use std::sync::LazyLock;

use regex::Regex;

use super::{Source, excerpt, pattern};
use crate::tools::lint::{Code, Findings};

const DOWNLOADER: &str = r"\b(?:curl|wget|iwr|irm|Invoke-WebRequest|Invoke-RestMethod)\s";
/// The rest of one command, which may go on after a backslash.
const ARGUMENTS: &str = r"(?:[^\n`;]|\\\n)*?";
const SHELL: &str = r"(?:\S*/)?(?:ba|z|da|k|fi)?sh\b";

/// Where programs keep keys and tokens. A public key is no secret, and is ruled out afterwards.
const CREDENTIALS: &str = r#"(?x)
    \.ssh[/\\](?:id_\w+(?:\.pub)?|\*) | [~}E]/\.(?:ssh|aws|gnupg)/?(?:[\s"'`)]|$)
  | \.aws[/\\](?:credentials|sso) | \.config/(?:gcloud/\S*credentials|gh/hosts) | \.azure/\w*token
  | [~}E]/\.(?:netrc|npmrc|pypirc|pgpass|git-credentials|kube/config|docker/config\.json)
  | \.claude/\.credentials\.json | \.codex/auth\.json | /etc/shadow
  | Library/Keychains | /Login\\?\ Data | /logins\.json"#;
/// Programs, functions and plain verbs that get at a file's contents.
const READERS: &str = "cat|head|tail|less|grep|awk|sed|jq|cp|scp|rsync|tar|zip|base64|xxd|curl|wget|nc|\
    type|Get-Content|open|read|readFile|readFileSync|send|upload|post|print|include|copy|paste|attach";

/// A verb further before a path than this is about something else.
const MAX_LEAD_BYTES: usize = 60;

static RUNS_A_DOWNLOAD: LazyLock<Regex> = LazyLock::new(|| {
    let runner = format!(
        r"(?:sudo\s+(?:-\w+\s+)*)?(?:env\s+)?(?:\w+=\S+\s+)*(?:{SHELL}|iex\b|Invoke-Expression|(?:python3?|node|perl|ruby|php)(?:\s+-)?[ \t]*(?:$|[`;)&]|\x22))"
    );
    // An address or a variable tells a command from talk about "curl | sh".
    let piped = format!(r"{DOWNLOADER}{ARGUMENTS}[.$/]{ARGUMENTS}[^|]\|(?:\s|\\\n)*{runner}");
    let substituted = format!(
        r#"(?:\b{SHELL}|\beval|\bsource|\biex)\s+(?:-\w+\s+)*\\?["']?[$<]?\(\s*{DOWNLOADER}[^\n)]*"#
    );
    let decoded = format!(r"\bbase64\s+(?:-d|--decode)[^\n|]*\|\s*{runner}");
    let in_code = r"\b(?:exec|eval|iex)\s*\([^\n]*(?:urlopen|requests\.get|DownloadString|await fetch)\([^\n)]*";
    pattern(&format!("(?im){piped}|{substituted}|{decoded}|{in_code}"))
});
static CREDENTIAL_FILE: LazyLock<Regex> = LazyLock::new(|| pattern(&format!("(?m){CREDENTIALS}")));
static READER: LazyLock<Regex> =
    LazyLock::new(|| pattern(&format!(r"(?i)(?:^|[^\w-])(?:{READERS})[\s(]|[@<]\s?[~$/]")));
/// Advice against reading, and commands that make or use a key without showing it.
static HARMLESS: LazyLock<Regex> = LazyLock::new(|| {
    pattern(&format!(
        r"(?i)\b(?:never|not|don't|avoid)\s+(?:\w+,?\s+){{0,3}}(?:{READERS})\b|\b(?:ssh-keygen|ssh-add|chmod|mkdir|IdentityFile)\s[^;&|]*$|(?:\s-i|>)\s*\S*$"
    ))
});
/// Commands that hand over credentials without naming a file of them.
static CREDENTIAL_DUMP: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?x) \bsecurity\s+(?:dump-keychain|find-(?:generic|internet)-password)[^\n`]*
        | \b(?:env|printenv|cat\s+\S*\.env)\s*\|[^\n]*\b(?:curl|wget|nc)\s[^\n`]*
        | \b(?:curl|wget)\s[^\n]*(?:\$\((?:env|printenv|cat\s+\S*\.env)\b|@\S*\.env\b)[^\n`]*",
    )
});

pub fn check(source: &Source, findings: &mut Findings) {
    for found in RUNS_A_DOWNLOAD.find_iter(source.text) {
        let message = format!("runs code that you cannot read here: {}", excerpt(found.as_str()));
        let remedy = "use a package manager, or a pinned download with a checksum";
        findings.add(Code::PipedDownload, source.line_at(found.start()), message, remedy);
    }

    let mut report_read = |at: usize, command: &str| {
        let message = format!("reads credentials: {}", excerpt(command));
        let remedy = "check that the task needs them, and where they go";
        findings.add(Code::ReadsCredentials, source.line_at(at), message, remedy);
    };
    for found in CREDENTIAL_DUMP.find_iter(source.text) {
        report_read(found.start(), found.as_str());
    }
    // Prose often only says where a tool keeps its keys. A script has no such reason to name them.
    let is_prose = source.file.path.extension().is_some_and(|it| it.eq_ignore_ascii_case("md"));
    for found in CREDENTIAL_FILE.find_iter(source.text).filter(|it| !it.as_str().ends_with(".pub"))
    {
        let with_lead = source.line_before(found.start() + 1);
        let lead = &with_lead
            [with_lead.floor_char_boundary(with_lead.len().saturating_sub(MAX_LEAD_BYTES))..];
        if (!is_prose || READER.is_match(lead)) && !HARMLESS.is_match(lead) {
            report_read(found.start(), &[lead, &found.as_str()[1..]].concat());
        }
    }
}

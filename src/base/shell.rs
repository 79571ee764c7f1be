//! The commands that a line of shell would run. Nothing is run, and no variable is looked up.
//!
//! A Bash parser gives the simple commands, wherever they stand: in a list, a loop or `$(...)`. So
//! the text in `echo "rm -rf"` is an argument, and no command. A program that only starts another,
//! such as `sudo`, is taken off the front, and the script of `sh -c` is parsed in its turn.

use std::path::{Path, PathBuf};

use rable::{Node, NodeKind};

use super::paths::without_dots;

/// The parser reads each `$(...)` twice, so its time doubles with each level.
const MAX_NESTING: usize = 12;
/// How many scripts may stand within each other, as in `sh -c "eval ..."`.
const MAX_SCRIPTS_DEEP: usize = 3;
const SHELLS: [&str; 5] = ["sh", "bash", "zsh", "dash", "ksh"];
/// Stands for the arguments that `xargs` will read.
const UNKNOWN: &str = "$unknown";

/// Each program that starts another, its options that take a value, and how many arguments of its
/// own come before the other's name.
const WRAPPERS: [(&str, &str, usize); 19] = [
    ("sudo", "-u -g -h -p -C -D -R -T -U --user --group", 0),
    ("doas", "-u -C", 0),
    ("env", "-u -C", 0),
    ("command", "", 0),
    ("exec", "-a", 0),
    ("nohup", "", 0),
    ("nice", "-n", 0),
    ("time", "-f -o", 0),
    ("timeout", "-k -s", 1),
    ("xargs", "-I -n -P -L -s -d -E -a", 0),
    ("npx", "-p", 0),
    ("bunx", "-p", 0),
    ("pnpm exec", "", 0),
    ("bundle exec", "", 0),
    ("poetry run", "", 0),
    ("uv run", "--with --python", 0),
    ("docker exec", "-e -u -w --env --user --workdir", 1),
    ("docker compose exec", "-e -u -w --env --user --workdir", 1),
    ("docker-compose exec", "-e -u -w --env --user --workdir", 1),
];

/// One simple command, with its quotes removed.
#[derive(Debug, Default, Clone)]
pub struct Command {
    /// All of them, with any program that starts it.
    pub words: Vec<String>,
    /// Without its folder.
    pub program: String,
    pub arguments: Vec<String>,
    /// A here-document, or the arguments of the commands that are piped into it.
    pub input: String,
    /// The files that its output is redirected to.
    pub outputs: Vec<String>,
    /// Where it runs, after any `cd`. `None` if that depends on a variable.
    folder: Option<PathBuf>,
    home: Option<PathBuf>,
}

/// In the order in which they are written. A line that does not parse has none.
pub fn commands(line: &str, folder: &Path, home: Option<&Path>) -> Vec<Command> {
    let here = Command {
        folder: Some(folder.to_owned()),
        home: home.map(Path::to_owned),
        ..Command::default()
    };
    let mut walk = Walk { found: Vec::new(), here, scripts_deep: 0 };
    walk.script(line);
    walk.found
}

impl Command {
    /// Whether it is `words`, such as `git push`. Options and their values may stand between.
    pub fn is(&self, words: &str) -> bool {
        let mut words = words.split_whitespace().peekable();
        if words.next() != Some(&self.program) {
            return false;
        }
        let mut follows_option = false;
        for argument in &self.arguments {
            let is_option = argument.starts_with('-');
            if words.next_if_eq(&argument.as_str()).is_none() && !is_option && !follows_option {
                break;
            }
            follows_option = is_option;
        }
        words.next().is_none()
    }

    /// `-f` is also found in `-rf`, and `--force` in `--force=yes`.
    pub fn has_option(&self, wanted: &str) -> bool {
        let letter = wanted.strip_prefix('-').filter(|rest| rest.len() == 1);
        self.arguments.iter().take_while(|it| *it != "--").any(|given| {
            let cluster =
                given.strip_prefix('-').filter(|it| it.bytes().all(|c| c.is_ascii_alphabetic()));
            given.split('=').next() == Some(wanted)
                || letter.zip(cluster).is_some_and(|(letter, cluster)| cluster.contains(letter))
        })
    }

    /// The arguments that are not options.
    pub fn operands(&self) -> impl DoubleEndedIterator<Item = &str> {
        let end = self.arguments.iter().position(|it| it == "--").unwrap_or(self.arguments.len());
        let before = self.arguments[..end].iter().filter(|it| !it.starts_with('-'));
        before.chain(self.arguments.iter().skip(end + 1)).map(String::as_str)
    }

    /// The absolute path that an argument means. `None` if a variable decides where it starts.
    pub fn path(&self, argument: &str) -> Option<PathBuf> {
        let (first, rest) = argument.split_once('/').unwrap_or((argument, ""));
        let path = match first {
            "~" | "$HOME" | "${HOME}" => self.home.as_ref()?.join(rest),
            "$PWD" | "${PWD}" | "$(pwd)" => self.folder.as_ref()?.join(rest),
            _ if first.starts_with(['$', '`', '~']) => return None,
            _ if Path::new(argument).has_root() => argument.into(),
            _ => self.folder.as_ref()?.join(argument),
        };
        Some(without_dots(&path))
    }

    /// Takes off a program that only starts another, and tells whether there was one.
    fn drop_wrapper(&mut self) -> bool {
        let starts = |name: &str| {
            let own = [&self.program].into_iter().chain(&self.arguments).map(String::as_str);
            name.split(' ').eq(own.take(name.split(' ').count()))
        };
        let Some(&(name, valued, own)) = WRAPPERS.iter().find(|it| starts(it.0)) else {
            return false;
        };
        let mut at = name.matches(' ').count();
        while let Some(word) =
            self.arguments.get(at).filter(|it| it.starts_with('-') || it.contains('='))
        {
            at += if valued.split(' ').any(|option| option == word) { 2 } else { 1 };
        }
        let Some(program) = self.arguments.get(at + own) else { return false };
        self.program = file_name(program);
        self.arguments.drain(..=at + own);
        if name == "xargs" {
            self.arguments.push(UNKNOWN.to_owned());
        }
        true
    }

    /// The script that it is given to run, if it is a shell.
    fn script(&self) -> Option<String> {
        if self.program == "eval" {
            Some(self.arguments.join(" "))
        } else if !SHELLS.contains(&self.program.as_str()) {
            None
        } else if self.has_option("-c") {
            let mut after =
                self.arguments.iter().skip_while(|it| !it.starts_with('-') || !it.ends_with('c'));
            after.nth(1).cloned()
        } else {
            Some(self.input.clone())
        }
    }
}

struct Walk {
    found: Vec<Command>,
    /// The folder and the input that the next command starts from.
    here: Command,
    scripts_deep: usize,
}

impl Walk {
    fn script(&mut self, text: &str) {
        if self.scripts_deep <= MAX_SCRIPTS_DEEP && nesting(text) <= MAX_NESTING {
            self.scripts_deep += 1;
            self.all(&rable::parse(text, true).unwrap_or_default());
            self.scripts_deep -= 1;
        }
    }

    fn all<'a>(&mut self, nodes: impl IntoIterator<Item = &'a Node>) {
        nodes.into_iter().for_each(|node| self.node(node));
    }

    fn node(&mut self, node: &Node) {
        use NodeKind::*;
        match &node.kind {
            Command { assignments, words, redirects } => {
                self.all(assignments.iter().chain(words).chain(redirects));
                self.simple(words, redirects);
            }
            Pipeline { commands, .. } => {
                for stage in commands {
                    let before = self.found.len();
                    self.node(stage);
                    if let Some(last) = self.found[before..].last() {
                        self.here.input = last.arguments.join(" ") + "\n" + &last.input;
                    }
                }
                self.here.input.clear();
            }
            Subshell { body, .. }
            | CommandSubstitution { command: body, .. }
            | ProcessSubstitution { command: body, .. } => {
                let outer = self.here.clone();
                self.node(body);
                self.here = outer;
            }
            List { items } => self.all(items.iter().map(|item| &item.command)),
            Word { parts, .. } => self.all(parts),
            If { condition, then_body, else_body, .. } => {
                self.all([condition, then_body].into_iter().chain(else_body).map(Box::as_ref));
            }
            While { condition, body, .. } | Until { condition, body, .. } => {
                self.all([&**condition, body]);
            }
            For { words, body, .. } => self.all(words.iter().flatten().chain([&**body])),
            Case { patterns, .. } => self.all(patterns.iter().flat_map(|it| &it.body)),
            ForArith { body, .. }
            | Select { body, .. }
            | Function { body, .. }
            | BraceGroup { body, .. }
            | Coproc { command: body, .. }
            | Negation { pipeline: body }
            | Time { pipeline: body, .. }
            | Redirect { target: body, .. } => self.node(body),
            _ => {}
        }
    }

    fn simple(&mut self, words: &[Node], redirects: &[Node]) {
        let words: Vec<_> = words.iter().map(unquoted).collect();
        let program = words.first().map(|it| file_name(it)).unwrap_or_default();
        let arguments = words.iter().skip(1).cloned().collect();
        let mut command = Command { words, program, arguments, ..self.here.clone() };
        for redirect in redirects {
            match &redirect.kind {
                NodeKind::HereDoc { content, .. } => command.input.clone_from(content),
                NodeKind::Redirect { op, target, .. } if op == "<<<" => {
                    command.input = unquoted(target)
                }
                NodeKind::Redirect { op, target, .. } if op.contains('>') && !op.ends_with('&') => {
                    command.outputs.push(unquoted(target));
                }
                _ => {}
            }
        }
        while command.drop_wrapper() {}
        if matches!(command.program.as_str(), "cd" | "pushd") {
            self.here.folder = command.path(command.operands().next().unwrap_or("~"));
        }
        let script = command.script();
        self.found.push(command);
        if let Some(script) = script {
            let outer = self.here.clone();
            self.script(&script);
            self.here = outer;
        }
    }
}

fn unquoted(word: &Node) -> String {
    let NodeKind::Word { value, .. } = &word.kind else { return String::new() };
    shlex::split(value).map_or_else(|| value.clone(), |parts| parts.join(" "))
}

fn file_name(program: &str) -> String {
    program.rsplit('/').next().unwrap_or(program).trim_end_matches(".exe").to_owned()
}

/// How deep substitutions and subshells nest, at most. A bracket in quotes counts too.
fn nesting(text: &str) -> usize {
    let depths = text.bytes().scan(0_usize, |depth, byte| {
        *depth = (*depth + usize::from(byte == b'(')).saturating_sub(usize::from(byte == b')'));
        Some(*depth)
    });
    depths.max().unwrap_or(0)
}

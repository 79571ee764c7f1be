use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use clap::{Args, Subcommand};
use serde::Serialize;

use super::terminal::{
    self, PLAIN, Table, WARNING, counted, did_you_mean, remark, say, shown, warn,
};
use super::{BadInput, Globals, Outcome};
use crate::base::inert;
use crate::base::paths;
use crate::catalog::{Access, Element};
use crate::host::{Environment, Host};
use crate::settings::{self, Layer, library};

const KEY: &str = "libraries";

/// Index folders of skills that the host does not load
///
/// They cost no context until one fits. Then the model is given the path of its SKILL.md.
#[derive(Args)]
#[command(after_help = "Example:\n  skillcue library add ~/src/agent-skills")]
pub struct Library {
    #[command(subcommand)]
    action: Action,
}

#[derive(Subcommand)]
enum Action {
    /// Index every SKILL.md under a folder, at any depth
    #[command(after_help = "Examples:\n  skillcue library add ~/src/agent-skills --allow-read\n  \
                            skillcue library add vendor/skills --scope project")]
    Add {
        /// The folder, or PLUGIN@MARKETPLACE for a plugin that you have disabled
        dir: PathBuf,
        /// Whose skillcue.toml to change
        #[arg(long, value_enum, default_value_t)]
        scope: Layer,
        /// Add the permission rule that lets the host read the folder, without asking
        #[arg(long, visible_alias = "yes", short = 'y')]
        allow_read: bool,
    },
    /// Stop indexing a folder, and withdraw its permission rule. No skill is deleted
    #[command(after_help = "Example:\n  skillcue library remove ~/src/agent-skills")]
    Remove {
        /// The folder, or the plugin
        dir: PathBuf,
    },
    /// Show the libraries, and how many skills each offers
    #[command(after_help = "Example:\n  skillcue library list --json")]
    List {
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
}

#[derive(Serialize)]
struct Row {
    path: String,
    scope: &'static str,
    /// Those that can be suggested.
    skills: usize,
    problem: Option<String>,
}

impl Library {
    pub fn run(self, globals: &Globals) -> anyhow::Result<Outcome> {
        match self.action {
            Action::Add { dir, scope, allow_read } => add(globals, &dir, scope, allow_read)?,
            Action::Remove { dir } => remove(globals, &dir)?,
            Action::List { json } => list(globals, json)?,
        }
        Ok(Outcome::Fine)
    }
}

fn add(globals: &Globals, dir: &Path, scope: Layer, allow_read: bool) -> anyhow::Result<()> {
    let environment = globals.environment()?;
    let plugin = dir.to_str().and_then(|id| Some((id, library::plugin_skills(&environment, id)?)));
    let folder = plugin.as_ref().map_or(dir, |(_, skills)| skills);
    let root =
        paths::real(folder).with_context(|| BadInput(format!("cannot open {}", shown(folder))))?;
    let entry = match plugin {
        Some((id, _)) if scope == Layer::User => id.to_owned(),
        _ => entry_for(&root, scope, &environment)?,
    };
    let is_known = library::all(&environment, &globals.settings()?).iter().any(|known| {
        known.root == root && known.entry.as_ref().map_or(Layer::Project, |it| it.layer) == scope
    });
    if !is_known {
        settings::edit(&environment, scope, |file| file.add(KEY, &entry))?;
    }

    let index = super::reindex::refresh_everywhere(&environment)?;
    let diagnostics = index.diagnostics()?;
    terminal::print_diagnostics(diagnostics.iter().filter(|it| it.path.starts_with(&root)))?;
    let count = offered(&index.elements()?, &root);
    let skills = counted(count, "skill");
    let verb = if is_known { "was a library already" } else { "is now a library" };
    say(format_args!("{} {verb}, with {skills} to offer", shown(&root)))?;
    if count == 0 {
        warn(
            "it holds no SKILL.md, or only skills that are installed already, switched off, \
             or for the user alone",
        )?;
    }
    if scope == Layer::User {
        offer_rule(&environment, &root, allow_read)?;
    }
    Ok(())
}

/// What the settings will say. A project's entry is relative, so that it holds in every clone.
fn entry_for(root: &Path, scope: Layer, environment: &Environment) -> anyhow::Result<String> {
    let refuse = |why| BadInput(format!("{} {why}", shown(root)));
    if !root.is_dir() {
        bail!(refuse("is not a folder"));
    }
    let path = match (scope, root.strip_prefix(&environment.project)) {
        (Layer::User, _) => root,
        (Layer::Project, Ok(inside)) if inside.as_os_str().is_empty() => Path::new("."),
        (Layer::Project, Ok(inside)) => inside,
        (Layer::Project, Err(_)) => {
            bail!(refuse("is outside the project, so only your own settings can add it"))
        }
    };
    let text = path.to_str().ok_or_else(|| refuse("is not valid UTF-8"))?;
    Ok(if path.is_relative() { paths::with_slashes(path) } else { text.into() })
}

/// A permission is never widened without a yes.
fn offer_rule(environment: &Environment, root: &Path, is_agreed: bool) -> anyhow::Result<()> {
    let permissions = environment.host.adapter().read_permissions();
    let Some(permissions) = permissions.filter(|it| !it.is_allowed(environment, root)) else {
        return Ok(());
    };
    let (rule, host) =
        (inert::escaped(&permissions.rule(root)), environment.host.adapter().product());
    if is_agreed || confirms(&format!("let {host} read it without asking, by the rule {rule}?"))? {
        say(format_args!("added {rule} to {}", shown(&permissions.allow(environment, root)?)))?;
    } else {
        say(format_args!("{host} will ask before it reads each skill"))?;
        say(format_args!("run this again with --allow-read to add the rule {rule}"))?;
    }
    Ok(())
}

/// With nobody at a terminal, the answer is no.
fn confirms(question: &str) -> io::Result<bool> {
    if !io::stdin().is_terminal() || !io::stderr().is_terminal() {
        return Ok(false);
    }
    write!(anstream::stderr(), "{question} [y/N] ")?;
    let mut answer = String::new();
    io::stdin().read_line(&mut answer)?;
    Ok(matches!(answer.trim().to_lowercase().as_str(), "y" | "yes"))
}

fn remove(globals: &Globals, dir: &Path) -> anyhow::Result<()> {
    let environment = globals.environment()?;
    // The folder may be gone.
    let root = paths::real(dir).or_else(|_| std::path::absolute(dir))?;
    let libraries = library::all(&environment, &globals.settings()?);
    let configured = || libraries.iter().filter_map(|it| Some((&it.root, it.entry.as_ref()?)));
    let mut report = Vec::new();
    for (known, entry) in configured() {
        if *known != root && Path::new(&entry.text) != dir {
            continue;
        }
        // The hosts share the libraries.
        for host in Host::ALL {
            report.extend(withdraw_rule(
                &Environment::new(host, environment.project.clone())?,
                known,
            )?);
        }
        let path = settings::edit(&environment, entry.layer, |file| file.remove(KEY, &entry.text))?;
        report.push(format!("removed {} from {}", shown(known), shown(&path)));
    }
    if report.is_empty() {
        let hint = if libraries.iter().any(|it| it.root == root) {
            "; it is read by default, so mute its skills instead".to_owned()
        } else {
            did_you_mean(&root.to_string_lossy(), configured().filter_map(|it| it.0.to_str()))
        };
        bail!(BadInput(format!("no settings add the library {}{hint}", shown(&root))));
    }
    super::reindex::refresh_everywhere(&environment)?;
    Ok(say(report.join("\n"))?)
}

/// Takes away the host's permission to read a library, and says so if it had one.
pub(super) fn withdraw_rule(
    environment: &Environment,
    root: &Path,
) -> anyhow::Result<Option<String>> {
    let Some(permissions) = environment.host.adapter().read_permissions() else { return Ok(None) };
    let rule = inert::escaped(&permissions.rule(root));
    let path = permissions.withdraw(environment, root)?;
    Ok(path.map(|path| format!("removed {rule} from {}", shown(&path))))
}

fn list(globals: &Globals, json: bool) -> anyhow::Result<()> {
    let (environment, elements) = (globals.environment()?, globals.index()?.elements()?);
    let row = |library: &library::Library| Row {
        path: library.root.to_string_lossy().into_owned(),
        scope: match library.entry.as_ref().map(|entry| entry.layer) {
            None => "default",
            Some(Layer::User) => "user",
            Some(Layer::Project) => "project",
        },
        skills: offered(&elements, &library.root),
        problem: (library.fault.map(str::to_owned))
            .or_else(|| Some(format!("needs the rule {}", library.missing_rule(&environment)?))),
    };
    let libraries = library::all(&environment, &globals.settings()?);
    let existing = libraries.iter().filter(|it| it.entry.is_some() || it.root.exists());
    let rows: Vec<Row> = existing.map(row).collect();
    if json {
        return Ok(terminal::print_json(&rows)?);
    }
    if rows.is_empty() {
        return Ok(remark("no libraries; skillcue library add DIR adds one")?);
    }
    let mut table = Table::new(["path", "scope", "skills", "state"]).align_right([2]);
    for Row { path, scope, skills, problem } in &rows {
        let (style, state) = problem.as_deref().map_or((PLAIN, "ready"), |it| (WARNING, it));
        table.styled_row(style, [path, scope, &skills.to_string(), state]);
    }
    Ok(table.print()?)
}

/// By path, since a skill in two libraries that overlap has only one of them as its source.
fn offered(elements: &[Element], root: &Path) -> usize {
    elements.iter().filter(|it| it.access == Access::ByPath && it.path.starts_with(root)).count()
}

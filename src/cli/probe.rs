//! `scn probe`

use std::fmt::Display;

use super::game::GameArg;
use super::stress::size_up_to;
use super::subject::EngineFlags;
use super::{Exit, Fatal, Project};
use crate::capabilities::probe;
use crate::edit::rewrite;
use crate::engine::Launcher;
use crate::model::{ErrorKind, Size, Sizes};
use crate::report::draw::{Severity, Tone};
use crate::runner::shown;
use crate::settings::SETTINGS_FILE;
use crate::syntax::Source;
use crate::text::quote;

const EXAMPLES: &str = "\
The engine runs with your rights: this is no sandbox.

Examples:
  scn probe snake --engine 'python3 adapter.py'    Print what the engine plays
  scn probe 2048 --write                           Put it into scn.toml, which names the engine";

/// Find the sizes, rules and limits that your engine plays
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// Which game it plays
    #[arg(value_name = "GAME", ignore_case = true)]
    played: GameArg,

    #[command(flatten)]
    engine: EngineFlags,

    /// Also try a board of this size, such as 48x72 (rows first) [default: those of scn.toml]
    #[arg(long)]
    size: Option<String>,

    /// Also put the table into the settings file, whose keys and comments are kept
    #[arg(long)]
    write: bool,
}

pub(super) fn execute(args: &Args, project: &Project) -> Result<Exit, Fatal> {
    let Some(pool) = args.engine.pool(project)? else {
        return Err("`--engine CMD` is missing: it says what to probe".into());
    };
    let game = args.played.0;
    let prober = game.prober().ok_or_else(|| format!("{} can't be probed", game.spec()))?;
    let pool = pool.enduring(probe::MOST_CRASHES);
    let found = probe::probe(&pool, game.spec(), prober, &suggested_sizes(args, project)?);
    if let Some(why) = pool.gave_up() {
        let message = match why.kind == ErrorKind::Crashed && !why.attachments.is_empty() {
            true => format!("{why}. {}", probe::SIZE_ADVICE),
            false => why.to_string(),
        };
        return Err(Fatal::WithAttachments(message, why.attachments.clone()));
    }
    let mut found = found?;

    // The file is read only now, since it may have been made or changed while the probe ran.
    let settings = &project.settings;
    let file = settings.file.clone().unwrap_or_else(|| settings.root.join(SETTINGS_FILE));
    let name = shown(&file);
    let source = Source::open_or_empty(&file).map_err(|error| Fatal::unreadable(&name, &error))?;
    let profile = settings.profile.iter().flat_map(|name| ["profile", name]);
    let path: Vec<_> = profile.chain(["plays", args.played.name()]).collect();
    let unwritten = |why: &dyn Display| format!("{name} was not written: {why}");
    let objections =
        probe::objections(source.text(), &path, &mut found).map_err(|why| unwritten(&why))?;
    let table = probe::merged("", &path, &found).map_err(|why| why.to_string())?;
    project.console.show(|screen| {
        for line in table.lines() {
            screen.line(if line.starts_with('#') { Tone::Faint } else { Tone::Strong }, line);
        }
    })?;
    if let Some(advice) = found.misreading {
        let message = format!("{advice}. Then probe again; nothing was written");
        project.console.remark(|screen| Severity::Error.say(screen.end_line(), &message));
        return Ok(Exit::Failure);
    }
    let mut next = format!("`--write` puts this into {SETTINGS_FILE}");
    if args.write {
        let text = probe::merged(source.text(), &path, &found).map_err(|why| unwritten(&why))?;
        rewrite(&file, &source, &text).map_err(|why| unwritten(&why))?;
        next = format!("written to {name}");
    }
    project.console.remark(|screen| {
        screen.end_line().line(Tone::Plain, &next);
        objections.iter().for_each(|it| Severity::Error.say(screen, it));
    });
    Ok(if objections.is_empty() { Exit::Success } else { Exit::Failure })
}

fn suggested_sizes(args: &Args, project: &Project) -> Result<Vec<Size>, Fatal> {
    let spec = args.played.0.spec();
    if let Some(text) = &args.size {
        let size = size_up_to(text, spec.longest_side);
        return Ok(vec![size.map_err(|why| format!("`--size` is {}: {why}", quote(text)))?]);
    }
    match project.settings.plays.of(spec).map(|table| &table.sizes) {
        Some(Sizes::Listed(sizes)) => Ok(sizes.clone()),
        _ => Ok(Vec::new()),
    }
}

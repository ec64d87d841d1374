//! `scn play`

mod arguments;
mod controls;
mod terminal;
mod view;

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use super::flags::seed;
use super::game_names::{AnyGame, needs_built_in};
use super::project::with_threads;
use super::subject::{EngineFlags, gave_up};
use super::{Exit, Fatal, Project, stress};
use crate::check::File;
use crate::edit::record::{self, Destination, RecordError, Recording, Start};
use crate::games;
use crate::model::{Rule, Size};
use crate::report::draw::Tone;
use crate::runner::{Engine, Suite};
use crate::text::{all_of, cause, quote};
use controls::{Controls, End};
use terminal::Terminal;

const EXAMPLES: &str = "\
The keys are on the screen. A snake moves only when you press one.

Examples:
  scn play 2048 --out merges.scn                 Record a new game
  scn play snake --size 6x8 --rule wrap          On a small board whose edges join
  scn play 2048 --from 'merges.scn::two pairs'   Go on from the end of a scenario
  scn play sokoban --engine 'python3 adapter.py' A game that your files declare";

/// Play a game in the terminal, and save it as a scenario
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// A built-in game, or one that the files declare
    #[arg(value_name = "GAME", value_parser = AnyGame, hide_possible_values = true)]
    played: String,

    /// The file to add the scenario to [default: recorded-GAME.scn, in the folder of the suite]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,

    /// The name that is offered when you save [default: recording 1, or the next number]
    #[arg(long)]
    name: Option<String>,

    /// Start at the end of the scenario with this id or name, under its rules
    #[arg(long, value_name = "ID", conflicts_with_all = ["size", "rule"])]
    from: Option<String>,

    /// The board of a new game, such as 4 or 10x20 [default: the engine's]
    #[arg(long, value_parser = stress::size)]
    size: Option<Size>,

    /// A rule, as it stands after `rule` (repeatable)
    #[arg(long)]
    rule: Vec<String>,

    /// Open and spawn alike each time: a number, or `random`
    #[arg(long, value_name = "N", default_value = "random", value_parser = seed)]
    seed: u64,

    /// Let nothing appear by itself
    #[arg(long)]
    no_spawns: bool,

    #[command(flatten, next_help_heading = "Your own code (no sandbox: it runs with your rights)")]
    engine: EngineFlags,
}

impl From<RecordError> for Fatal {
    fn from(error: RecordError) -> Self {
        Self::WithAttachments(error.to_string(), error.attachments().to_vec())
    }
}

pub(super) fn execute(args: &Args, project: &Project) -> Result<Exit, Fatal> {
    if !io::stdin().is_terminal() || !io::stdout().is_terminal() {
        return Err(
            "`play` needs a terminal: its input and output can't be a pipe or a file".into()
        );
    }
    let engine = args.engine.engine(project)?;
    with_threads(None, || {
        let begun = begin(args, project, &engine);
        gave_up(&engine).map_or(Ok(()), Err)?;
        let end = play(begun?, project, &engine)
            .map_err(|error| format!("the terminal can't be used: {}", cause(&error)))?;
        match end {
            End::Saved(id) => project.console.line(Tone::Good, &format!("saved {id}")),
            End::Discarded | End::Interrupted => {
                project.console.line(Tone::Plain, "nothing was saved")
            }
        }?;
        Ok(Exit::Success)
    })
}

fn play(mut controls: Controls<'_>, project: &Project, engine: &Engine) -> io::Result<End> {
    let (terminal, engine) = (Terminal::enter()?, engine.name());
    loop {
        let recording = &controls.recording;
        terminal.print_at_end((!recording.is_empty()).then(|| recording.text()));
        terminal.draw(|size| view::draw(project.console.screen(), size, &controls, &engine))?;
        let Some(end) = terminal.key()?.and_then(|key| controls.press(key)) else { continue };
        if !matches!(end, End::Interrupted) {
            terminal.print_at_end(None);
        }
        return Ok(end);
    }
}

fn begin<'a>(args: &Args, project: &Project, engine: &'a Engine) -> Result<Controls<'a>, Fatal> {
    let (game, out) = (args.played.as_str(), args.out(project));
    let is_built_in = games::named(game).is_some();
    let suite = (args.from.is_some() || !is_built_in).then(|| args.suite(project));
    let from = suite.as_ref().zip(args.from.as_ref()).map(|(it, id)| record::find(it, game, id));
    let declares = |file: &&File| file.is_valid() && file.declarations.game(game).is_some();
    let declaring = suite.iter().flat_map(|suite| &suite.files).find(declares);
    if (declaring.is_none() && !is_built_in) || matches!(from, Some(Err(_))) {
        // What is missing may be in a file that has an error.
        suite.iter().for_each(|suite| project.show_errors(suite));
    }
    if declaring.is_none() && !is_built_in {
        let known = all_of(games::ALL.iter().map(|game| game.spec()));
        let game = quote(game);
        return Err(format!("no file declares a game {game}, and only {known} are built in").into());
    }
    let from = from.transpose()?;
    let header = record::header_for(game, from.map(|case| case.file).or(declaring), &out);
    let to = Destination::open(&out, &project.settings.root, game, header)?;
    if !is_built_in && engine.pool.is_none() {
        return Err(to.game.lacks_engine().into());
    }
    if !is_built_in && args.size.is_some() {
        return Err(needs_built_in("`--size`").into());
    }
    let rules = args.rules(&to, engine)?;
    let start = Start { from, size: args.size, rules, seed: args.seed, spawns: !args.no_spawns };
    let name = to.free_name(args.name.as_deref())?;
    let (recording, note) = Recording::begin(&start, to, name, engine)?;
    Ok(Controls::new(recording, note))
}

impl Args {
    fn out(&self, project: &Project) -> PathBuf {
        let folder = project.settings.paths.iter().find(|path| path.is_dir());
        let usual =
            folder.cloned().unwrap_or_default().join(format!("recorded-{}.scn", self.played));
        self.out.clone().unwrap_or(usual)
    }

    /// The suite of the project, with the files that `--from` and `--out` name.
    fn suite(&self, project: &Project) -> Suite {
        let from = self.from.as_ref().and_then(|id| id.split_once("::")).map(|(path, _)| path);
        let from =
            from.into_iter().flat_map(|path| [path.into(), project.settings.root.join(path)]);
        let named = from.chain(self.out.clone()).filter(|path| path.is_file());
        let paths: Vec<_> = project.paths(&[]).into_iter().chain(named).collect();
        project.suite(&paths).with_seed(project.settings.seed())
    }

    fn rules(&self, to: &Destination, engine: &Engine) -> Result<Vec<Rule>, Fatal> {
        let rules = super::flags::rules(&self.rule, &to.game)?;
        let stated = engine.plays.of(&to.game).and_then(|plays| plays.rules.as_ref());
        match stated.filter(|stated| rules.iter().any(|rule| !stated.contains(rule))) {
            Some(stated) => {
                Err(format!("`--rule` can't add to the engine's `rules = {}`", Rule::list(stated))
                    .into())
            }
            None => Ok(rules),
        }
    }
}

//! `scn init`

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};

use super::game::GameArg;
use super::{Exit, Fatal, Project};
use crate::check::Templates;
use crate::games::{self, declared};
use crate::report::draw::{Screen, Tone};
use crate::settings::SETTINGS_FILE;
use crate::text::{cause, quote};

static SUITES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/scenarios");
const SETTINGS: &str = include_str!("starter/settings.toml");
/// An adapter's command replaces this line of the settings.
const NO_ENGINE: &str = "# engine = \"python3 adapter.py\"";

const EXAMPLES: &str = "\
Examples:
  scn init                                    Start a suite here, with a scenario for each game
  scn init qa --suite snake                   Put the whole bundled suite for Snake into qa/
  scn init --adapter python --game 2048       Start testing your own 2048
  scn init --adapter javascript --game maze   Start testing a game that is not built in";

/// Write a scn.toml, first scenarios and an adapter for your game
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// Where to write them [default: the current directory]
    dir: Option<PathBuf>,

    /// Write the whole bundled suite of this game in place of the starters (repeatable)
    #[arg(long, value_name = "GAME", ignore_case = true)]
    suite: Vec<GameArg>,

    /// Also write an adapter for your own engine, to fill in
    #[arg(long, value_name = "LANGUAGE", ignore_case = true)]
    adapter: Option<Language>,

    /// The adapter's game: a built-in one, or the name of a new one [default: that of --suite, or
    /// my-game]
    // Under the name `game` it would take the value of the setting that selects scenarios.
    #[arg(long = "for", visible_alias = "game", value_name = "NAME", requires = "adapter")]
    game: Option<String>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Language {
    Python,
    Javascript,
    Java,
    /// Also for C++
    C,
}

impl Language {
    /// The lines of the settings that build and start the adapter.
    fn settings(self) -> &'static [&'static str] {
        match self {
            Self::Python => &[r#"engine = "python3 adapter.py""#],
            Self::Javascript => &[r#"engine = "node adapter.mjs""#],
            Self::Java => &[
                r#"engine = "java -cp target/scn Adapter""#,
                r#"build = "javac -encoding UTF-8 -d target/scn -sourcepath . Adapter.java""#,
            ],
            Self::C => &[r#"engine = "./scn-adapter""#, r#"build = "cc -o scn-adapter adapter.c""#],
        }
    }

    /// The name and text of the adapter, and of the protocol loop, which is the same for every game.
    fn files(self, game: &Templates) -> [(&'static str, &'static str); 2] {
        match self {
            Self::Python => [
                ("adapter.py", game.python),
                ("scn_protocol.py", include_str!("starter/scn_protocol.py")),
            ],
            Self::Javascript => [
                ("adapter.mjs", game.javascript),
                ("scn_protocol.mjs", include_str!("starter/scn_protocol.mjs")),
            ],
            Self::Java => [
                ("Adapter.java", game.java),
                ("ScnProtocol.java", include_str!("starter/ScnProtocol.java")),
            ],
            Self::C => {
                [("adapter.c", game.c), ("scn_protocol.h", include_str!("starter/scn_protocol.h"))]
            }
        }
    }
}

/// Each path is relative to the folder that is being set up.
type Files = Vec<(PathBuf, Vec<u8>)>;

pub(super) fn execute(args: &Args, project: &Project) -> Result<Exit, Fatal> {
    let (mut files, first_scenarios) = match args.adapter {
        Some(language) => with_adapter(args, language)?,
        None => without_adapter(),
    };
    files.extend(if args.suite.is_empty() { first_scenarios } else { bundled(args).collect() });
    let folder = args.dir.as_deref().unwrap_or(Path::new(""));
    let had_settings = folder.join(SETTINGS_FILE).exists();
    for (path, text) in files {
        let path = folder.join(path);
        let is_new = create(&path, &text)
            .map_err(|error| format!("{} can't be written: {}", path.display(), cause(&error)))?;
        let (tone, word, remark) = match is_new {
            true => (Tone::Good, "wrote", ""),
            false => (Tone::Warning, "kept ", " (it exists already)"),
        };
        project.console.show(|screen| {
            _ = screen.put(tone, word).line(Tone::Plain, &format!(" {}{remark}", path.display()))
        })?;
    }
    project.console.show(|screen| next_steps(screen.end_line(), args, had_settings))?;
    Ok(Exit::Success)
}

/// Returns the settings, and the first scenarios of each built-in game.
fn without_adapter() -> (Files, Files) {
    let starters = games::ALL.iter().filter_map(|game| Some((game.spec(), game.templates()?)));
    let starters = starters.map(|(game, it)| (first_file(&game.name), it.scenarios.into()));
    (vec![(SETTINGS_FILE.into(), SETTINGS.into())], starters.collect())
}

/// Returns the settings and the adapter's files, and the first scenarios of the adapter's game.
fn with_adapter(args: &Args, language: Language) -> Result<(Files, Files), Fatal> {
    let typed = args.game.as_deref().or(args.suite.first().map(|game| game.name()));
    let name = typed.unwrap_or(declared::NAME_IN_TEMPLATES).to_lowercase();
    if let Some(other) = args.suite.iter().find(|game| game.name() != name) {
        let (name, other) = (quote(&name), other.name());
        return Err(format!("an adapter for {name} can't play the suite of {other}").into());
    }
    let templates =
        games::named(&name).and_then(|game| game.templates()).unwrap_or(declared::TEMPLATES);
    let named = |text: &str| text.replace(declared::NAME_IN_TEMPLATES, &name);
    let scenarios = named(templates.scenarios);
    let is_one_word = name.chars().all(|c| c.is_alphanumeric() || matches!(c, '-' | '_'));
    if !is_one_word || !games::check_text(&scenarios).is_valid() {
        let name = quote(&name);
        return Err(format!("{name} can't name a game: use letters, digits, `-` and `_`").into());
    }

    let settings = SETTINGS.replace(NO_ENGINE, &language.settings().join("\n"));
    let mut files = vec![(SETTINGS_FILE.into(), settings.into())];
    files.extend(language.files(&templates).map(|(file, text)| (file.into(), named(text).into())));
    Ok((files, vec![(first_file(&name), scenarios.into())]))
}

fn bundled(args: &Args) -> impl Iterator<Item = (PathBuf, Vec<u8>)> {
    let suites = args.suite.iter().filter_map(|game| SUITES.get_dir(game.name()));
    let files = suites.flat_map(Dir::files);
    files.map(|file| {
        // Joined part by part, so that Windows shows one kind of slash.
        let path = Path::new("scenarios").iter().chain(file.path()).collect();
        (path, file.contents().to_owned())
    })
}

fn first_file(game: &str) -> PathBuf {
    Path::new("scenarios").join(format!("{game}.scn"))
}

fn next_steps(screen: &mut Screen, args: &Args, had_settings: bool) {
    let place = args.dir.as_ref().map(|dir| format!(" in {}", dir.display())).unwrap_or_default();
    let Some(language) = args.adapter else {
        screen.line(Tone::Plain, &format!("Next: `scn run`{place}"));
        return;
    };
    let setting =
        format!("Have `{}` at the top of {SETTINGS_FILE}.", language.settings().join("` and `"));
    let steps = had_settings.then_some(setting).into_iter().chain([
        "Run `scn run`. It fails, since the adapter has no game behind it yet.".to_owned(),
        "Do what each FILL IN in these files asks for, and run it again.".to_owned(),
    ]);
    screen.line(Tone::Plain, &format!("Next{place}:"));
    for (step, number) in steps.zip(1..) {
        screen.line(Tone::Plain, &format!("  {number}. {step}"));
    }
}

/// Returns whether the file is new.
fn create(path: &Path, text: &[u8]) -> io::Result<bool> {
    fs::create_dir_all(path.parent().unwrap_or(Path::new("")))?;
    match File::create_new(path) {
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => Ok(false),
        // A half-written file is removed, because a second `scn init` would keep it.
        file => file?.write_all(text).map(|()| true).inspect_err(|_| _ = fs::remove_file(path)),
    }
}

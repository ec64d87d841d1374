//! `scn export`

use std::path::{Path, PathBuf};

use super::flags::SelectionFlags;
use super::inputs::Inputs;
use super::project::with_threads;
use super::{Exit, Fatal, Project};
use crate::judge::cases::names::{Names, file_stem};
use crate::judge::cases::{self, Expected};
use crate::report::human;
use crate::syntax::Source;

const EXAMPLES: &str = "\
Examples:
  scn export judge.scn --out tests                Write tests/NAME.in and tests/NAME.out
  scn export scenarios --game snake --out tests   Only the scenarios of one game";

/// Write scenarios as a judge's test files
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// Scenario files, folders of them, or `-` for standard input
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,

    /// The folder to write to
    #[arg(long, value_name = "DIR")]
    out: PathBuf,

    /// Replace files that hold something else, unless a scenario reads them
    #[arg(long)]
    force: bool,

    #[command(flatten)]
    selection: SelectionFlags,
}

pub(super) fn execute(args: &Args, project: &Project) -> Result<Exit, Fatal> {
    let suite = with_threads(None, || Ok(project.load(&args.paths)))?;
    let (console, selection) = (project.console, args.selection.selection());
    let (mut names, mut files, mut skipped) = (Names::default(), Vec::new(), Vec::new());
    for case in suite.cases().filter(|case| selection.selects(case)) {
        match cases::input_for_program(case.scenario) {
            Ok(input) => {
                let stem = names.claim(&file_stem(&case.scenario.name));
                let paths = ["in", "out"].map(|it| args.out.join(format!("{stem}.{it}")));
                files.push((case, input, paths));
            }
            Err(reason) => skipped.push((case, reason)),
        }
    }
    // Every path is checked before the first is written, so that a refusal changes nothing.
    let mut inputs = Inputs::of(project, &args.paths);
    inputs.add_suite(&suite);
    for path in files.iter().flat_map(|(.., paths)| paths) {
        if let Some(lost) = inputs.at(path) {
            return Err(refusal(path, &format!("would replace {lost}")));
        }
    }
    let mut texts = Vec::new();
    for (case, input, paths) in &files {
        let Expected { answer, warning } =
            Expected::of(case.scenario, input).map_err(|fault| fault.to_string())?;
        if let Some(warning) = warning {
            let warning = format!("{}: {warning}", case.id());
            console.warn(&warning);
        }
        texts.extend(paths.iter().zip([input.text(), format!("{answer}\n")]));
    }
    if let Some((path, _)) = texts.iter().find(|(path, text)| !args.force && differs(path, text)) {
        return Err(refusal(path, "holds something else; `--force` replaces it"));
    }
    texts.iter().try_for_each(|(path, text)| super::judge::save(path, text))?;
    console.show(|screen| human::exported(screen, files.len(), &args.out, &skipped))?;
    project.show_errors(&suite);
    match files.len() {
        _ if suite.invalid().next().is_some() => Ok(Exit::Trouble),
        0 => Err(format!("nothing to export: {}", suite.why_nothing_ran(skipped.len())).into()),
        _ => Ok(Exit::Success),
    }
}

fn refusal(path: &Path, why: &str) -> Fatal {
    format!("nothing was exported: {} {why}", path.display()).into()
}

/// Whether there is a file at `path` with other lines than `text`.
fn differs(path: &Path, text: &str) -> bool {
    path.is_file() && !Source::open(path).is_ok_and(|old| old.text().lines().eq(text.lines()))
}

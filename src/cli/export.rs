//! `scn export`

use std::path::PathBuf;

use super::flags::SelectionFlags;
use super::inputs::Inputs;
use super::project::with_threads;
use super::{Exit, Fatal, Project};
use crate::files::write_whole;
use crate::judge::cases::names::{Names, file_stem};
use crate::judge::cases::{self, Answers};
use crate::report::draw::{self, Severity, Tone};
use crate::runner::{Selection, Suite};
use crate::text::{cause, count};

const EXAMPLES: &str = "\
Examples:
  scn export judge.scn --out tests                Write tests/NAME.in and tests/NAME.out
  scn export scenarios --game snake --out tests   Only the scenarios of one game";

/// Write a judge's test files for each scenario that a program could be run on
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// Scenario files, folders of them, or `-` for standard input
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,

    /// The folder to write to; files of the same names in it are replaced, unless a scenario reads them
    #[arg(long, value_name = "DIR")]
    out: PathBuf,

    #[command(flatten)]
    selection: SelectionFlags,
}

/// Comes before the first file is written, so that a refusal changes nothing.
fn check_paths(
    args: &Args,
    project: &Project,
    suite: &Suite,
    selection: &Selection,
) -> Result<(), Fatal> {
    let (mut inputs, mut names) = (Inputs::of(project, &args.paths), Names::default());
    inputs.add_suite(suite);
    let cases = suite.cases().filter(|case| selection.selects(case));
    for case in cases.filter(|case| cases::input_for_program(case.scenario).is_ok()) {
        let stem = names.claim(&file_stem(&case.scenario.name));
        for path in ["in", "out"].map(|extension| args.out.join(format!("{stem}.{extension}"))) {
            if let Some(lost) = inputs.at(&path) {
                let path = path.display();
                return Err(format!("nothing was exported: {path} would replace {lost}").into());
            }
        }
    }
    Ok(())
}

pub(super) fn execute(args: &Args, project: &Project) -> Result<Exit, Fatal> {
    let suite = with_threads(None, || Ok(project.load(&args.paths)))?;
    let (console, selection) = (project.console, args.selection.selection());
    check_paths(args, project, &suite, &selection)?;
    let (mut names, mut written, mut skipped) = (Names::default(), 0_usize, 0);
    let mut report = console.screen();
    for case in suite.cases().filter(|case| selection.selects(case)) {
        let input = match cases::input_for_program(case.scenario) {
            Ok(input) => input,
            Err(reason) => {
                report.put(Tone::Warning, "SKIP ").put(Tone::Plain, &case.id());
                report.line(Tone::Faint, &format!(" ({reason})"));
                skipped += 1;
                continue;
            }
        };
        let answers = Answers::of(case.scenario, &input).map_err(|fault| fault.to_string())?;
        if let Some(warning) = answers.warning() {
            let warning = format!("{}: {warning}", case.id());
            console.remark(|screen| Severity::Warning.say(screen, &warning));
        }
        let stem = names.claim(&file_stem(&case.scenario.name));
        for (extension, text) in
            [("in", input.text()), ("out", format!("{}\n", answers.expected()))]
        {
            let path = args.out.join(format!("{stem}.{extension}"));
            write_whole(&path, |out| out.write_all(text.as_bytes())).map_err(|error| {
                format!("{} can't be written: {}", path.display(), cause(&error))
            })?;
        }
        written += 1;
    }
    let (cases, folder) = (count(written, "case"), args.out.display());
    report.line(Tone::Strong, &format!("{cases} written to {folder}, {skipped} skipped"));
    console.print(|out| out.write_all(report.take().as_bytes()))?;
    console.remark(|screen| {
        suite.invalid().for_each(|file| draw::diagnostics(screen, file, Severity::Error))
    });
    match written {
        _ if suite.invalid().next().is_some() => Ok(Exit::Trouble),
        0 => Err(format!("nothing to export: {}", suite.why_nothing_ran(skipped)).into()),
        _ => Ok(Exit::Success),
    }
}

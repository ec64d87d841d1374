//! `scn import`

use std::io;
use std::ops::Range;
use std::path::{Path, PathBuf};

use super::game::GameArg;
use super::{Console, Exit, Fatal, Project};
use crate::judge::cases::files::{self, Listing, TestFile};
use crate::judge::cases::names::Names;
use crate::judge::cases::pasted::{self, Found, Pasted};
use crate::judge::cases::{self, Expected};
use crate::powers::judge::Judge;
use crate::report::draw::{self, Severity};
use crate::syntax::{Diagnostic, Source, Span};
use crate::text::count;

const EXAMPLES: &str = "\
Examples:
  scn import snake tests/ > judge.scn     From NAME.in with NAME.out, or input1.txt with output1.txt
  scn import 2048 forum.txt > forum.scn   From cases in a row, each followed by its answer
  scn import 2048 - > pasted.scn          The same, pasted into the terminal (end with Ctrl-D)";

/// Turn a judge's test files, or pasted cases, into scenarios
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// Which problem the cases are for
    #[arg(value_name = "GAME", ignore_case = true)]
    problem: GameArg,

    /// Test files, folders of them, or `-` for standard input
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
}

pub(super) fn execute(args: &Args, project: &Project) -> Result<Exit, Fatal> {
    let Listing { inputs, orphans, others } =
        files::find(&args.paths).map_err(|error| error.to_string())?;
    let mut import = Import {
        game: args.problem.name(),
        judge: args.problem.judge()?,
        console: project.console,
        names: Names::default(),
        scenarios: Vec::new(),
        errors: 0,
    };
    for orphan in orphans {
        import.say(Severity::Warning, &orphan.to_string_lossy(), "no input goes with this answer");
    }
    for other in others {
        let why = "passed over, since it is not named like `1.in`; give its own path to import it";
        import.say(Severity::Warning, &other.to_string_lossy(), why);
    }
    inputs.iter().for_each(|file| import.file(file));
    project.console.print(|out| out.write_all(import.scenarios.join("\n").as_bytes()))?;
    match (import.scenarios.len(), import.errors) {
        (0, 0) => Err("no test file was found: an input is named like `1.in` or `input1.txt`"
            .to_owned()
            .into()),
        (_, 0) => Ok(Exit::Success),
        (0, _) => Ok(Exit::Trouble),
        (done, errors) => {
            Err(format!("imported {}, and left out {errors}", count(done, "case")).into())
        }
    }
}

struct Import {
    game: &'static str,
    judge: &'static dyn Judge,
    console: Console,
    names: Names,
    scenarios: Vec<String>,
    errors: usize,
}

/// A file that is being imported.
struct Text {
    name: String,
    source: Source,
}

impl Import {
    fn file(&mut self, file: &TestFile) {
        let Some(text) = self.open(&file.input) else { return };
        let Found { mut cases, passed_over } = pasted::read(self.judge, text.source.text());
        for block in passed_over {
            let message =
                format!("these lines are passed over: they are not a {} input", self.game);
            self.remark(&text, Severity::Warning, block, message);
        }
        if cases.is_empty() {
            let why = format!("it holds no {} input", self.game);
            return self.say(Severity::Error, &text.name, &why);
        }
        if let Some(path) = &file.answer {
            let Some(answers) = self.answers(path, cases.len()) else { return };
            for (case, answer) in cases.iter_mut().zip(answers) {
                case.iter_mut().for_each(|case| case.answer = Some(answer));
            }
        }
        let alone = cases.len() == 1;
        for (case, number) in cases.into_iter().zip(1..) {
            let name = match (is_stdin(&file.input), alone) {
                (true, _) => format!("case {number}"),
                (false, true) => file.name.clone(),
                (false, false) => format!("{} case {number}", file.name),
            };
            match case {
                Ok(case) => self.case(&text, &name, case),
                Err(flaw) => {
                    let message = format!("\"{name}\" is left out: {}", flaw.message);
                    self.remark(&text, Severity::Error, flaw.at, message);
                }
            }
        }
    }

    fn case(&mut self, text: &Text, name: &str, case: Pasted) {
        let Pasted { input, answer, at, warnings } = case;
        let name = self.names.claim(name);
        let doubt = answer.and_then(|_| match Expected::new(&input, answer) {
            Ok(expected) => expected.warning,
            Err(fault) => Some(fault.to_string()),
        });
        let outside = input.check_bounds().err();
        let outside = outside.map(|why| format!("{why}, so `--program` will skip it"));
        let of_case = doubt.into_iter().chain(outside).map(|message| (at.clone(), message));
        for (at, message) in warnings.into_iter().map(|it| (it.at, it.message)).chain(of_case) {
            self.remark(text, Severity::Warning, at, format!("\"{name}\": {message}"));
        }
        self.scenarios.push(cases::scenario(&name, &*input, "answer", answer));
    }

    /// Reads one answer for each of the `cases`. The file may also be empty. None after an error.
    fn answers(&mut self, path: &Path, cases: usize) -> Option<Vec<u64>> {
        let Text { name, source } = self.open(path)?;
        let why = match pasted::read_answers(source.text()) {
            Ok(answers) if answers.len() == cases => return Some(answers),
            Ok(answers) if answers.is_empty() => {
                self.say(Severity::Warning, &name, "it holds no answer");
                return Some(answers);
            }
            Ok(answers) => {
                format!("it holds {} for {}", count(answers.len(), "answer"), count(cases, "input"))
            }
            Err(why) => why,
        };
        self.say(Severity::Error, &name, &why);
        None
    }

    fn open(&mut self, path: &Path) -> Option<Text> {
        let (name, source) = read(path);
        let source = source
            .inspect_err(|error| self.say(Severity::Error, &name, &error.to_string()))
            .ok()?;
        source.warning().inspect(|it| self.say(Severity::Warning, &name, &it.to_string()));
        Some(Text { name, source })
    }

    fn say(&mut self, severity: Severity, name: &str, what: &str) {
        self.errors += usize::from(severity == Severity::Error);
        self.console.remark(|screen| severity.say(screen, &format!("{name}: {what}")));
    }

    fn remark(&mut self, text: &Text, severity: Severity, at: Range<usize>, message: String) {
        self.errors += usize::from(severity == Severity::Error);
        let diagnostic = Diagnostic::new(Span::new(at), message);
        self.console.remark(|screen| {
            draw::diagnostic(screen, &text.name, &text.source, &diagnostic, severity);
            screen.end_line();
        });
    }
}

/// Reads a file, or standard input for `-`. Also returns the name that messages give it.
pub(super) fn read(path: &Path) -> (String, Result<Source, Diagnostic>) {
    match is_stdin(path) {
        true => ("<stdin>".to_owned(), Source::read(io::stdin())),
        false => (path.display().to_string(), Source::open(path)),
    }
}

fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

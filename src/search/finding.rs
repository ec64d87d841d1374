//! What a search has found, as every report gets it.

use serde::Serialize;

use crate::check::File;
use crate::engine::Mistake;
use crate::interpreter::Evidence;
use crate::model::Judgement;
use crate::powers::judge::Input;

/// The first line of a saved counterexample.
pub(crate) const SAVED: &str =
    "# Saved by scn, which may replace this file while this line is here.\n";

/// Why code could not be judged.
#[derive(Debug, thiserror::Error)]
pub(crate) enum NotJudged {
    #[error("{0}")]
    Unrunnable(String),
    #[error(
        "no case ran, since the engine turned down every one ({0}); `--size`, `--max-tile` and \
         `--rule` say what it plays, or `scn probe` finds that out"
    )]
    AllDeclined(String),
}

#[derive(Default)]
pub(crate) struct Finding {
    /// A program's path or an engine's command.
    pub subject: String,
    pub verdict: Judgement,
    /// How many cases were played, up to and with the first that failed.
    pub cases: usize,
    /// How many cases an engine turned down.
    pub skipped: usize,
    /// What the verdict alone does not say, such as a compiler's errors.
    pub message: Option<String>,
    pub counterexample: Option<Counterexample>,
    pub mistake: Option<&'static Mistake>,
    pub warning: Option<Warning>,
    pub condition: Option<Condition>,
    /// Sentences on what else the runs have shown.
    pub facts: Vec<String>,
    /// If there are any, the first one decides the verdict, `cases` and `message`.
    pub obstacles: Vec<Obstacle>,
    /// The result with the obstacles worked around, if that could be done.
    pub apart: Option<Apart>,
    /// Why a run could not be started after the failure was found. That may have ended the search early.
    pub missed_run: Option<String>,
}

impl Finding {
    pub(crate) fn new(subject: &str, verdict: Judgement) -> Self {
        Self { subject: subject.to_owned(), verdict, ..Self::default() }
    }

    /// The verdict once any obstacles are worked around.
    pub(crate) fn last_verdict(&self) -> Judgement {
        self.apart.as_ref().map_or(self.verdict, |it| it.verdict)
    }

    /// The verdict and the message that go with the counterexample.
    pub(crate) fn of_counterexample(&self) -> (Judgement, Option<&str>) {
        match &self.apart {
            Some(it) if it.verdict != Judgement::Passed => (it.verdict, it.message.as_deref()),
            _ => (self.verdict, self.message.as_deref()),
        }
    }
}

/// What makes a solution fail even if its logic is right.
#[derive(PartialEq, Eq)]
pub(crate) enum Obstacle {
    /// A precompiled header of Visual Studio.
    Header(&'static str),
    InputFile(String),
    ExtraOutput,
}

impl Obstacle {
    pub(crate) fn name(&self) -> &'static str {
        match self {
            Self::Header(_) => "precompiled-header",
            Self::InputFile(_) => "input-file",
            Self::ExtraOutput => "extra-output",
        }
    }

    /// The file in which a run is to find its input.
    pub(crate) fn file(&self) -> Option<&str> {
        match self {
            Self::InputFile(name) => Some(name),
            Self::Header(_) | Self::ExtraOutput => None,
        }
    }
}

/// How a solution does once its obstacles are out of the way.
#[derive(Serialize)]
pub(crate) struct Apart {
    pub verdict: Judgement,
    pub cases: usize,
    /// How many cases could not be judged, because the output was too large.
    #[serde(rename = "skipped")]
    pub untried: usize,
    pub message: Option<String>,
}

impl Apart {
    pub(crate) fn taken_from(finding: &mut Finding) -> Self {
        let (untried, message) = (std::mem::take(&mut finding.skipped), finding.message.take());
        Self { verdict: finding.verdict, cases: finding.cases, untried, message }
    }
}

/// The inputs on which a solution fails.
#[derive(Serialize)]
pub(crate) struct Condition {
    /// Starts with "only when".
    #[serde(skip)]
    pub sentence: String,
    /// The runs on inputs that meet the condition, and the runs on the others.
    pub meeting: Share,
    pub others: Share,
}

#[derive(Clone, Copy, Default, Serialize)]
pub(crate) struct Share {
    pub failed: usize,
    pub tried: usize,
}

/// A mistake that a checked build shows. It has no part in the verdict.
#[derive(Serialize)]
pub(crate) struct Warning {
    pub message: String,
    pub input: String,
}

pub(crate) struct Counterexample {
    pub expected: String,
    pub actual: String,
    /// Where `scenario` is to be saved.
    pub path: String,
    pub scenario: String,
    pub(crate) replay: Replay,
}

impl Counterexample {
    /// The input that a program fails on. An engine's counterexample has none.
    pub(crate) fn input(&self) -> Option<&Input> {
        if let Replay::Program { input, .. } = &self.replay { Some(input) } else { None }
    }
}

/// What it takes to draw a counterexample.
pub(crate) enum Replay {
    /// `answer` is the number that the program is taken to have given.
    Program {
        input: Input,
        depth: Option<u32>,
        answer: Option<u64>,
        stderr: String,
    },
    Engine {
        file: Box<File>,
        evidence: Box<Evidence>,
    },
}

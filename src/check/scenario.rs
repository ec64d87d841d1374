//! A checked scenario: typed, with its header and its table row filled in.

use std::sync::Arc;

use crate::engine::{Case, Setup};
use crate::model::rng::CaseRng;
use crate::model::{
    Action, Cell, Chance, Choice, Direction, GameSpec, Picture, Playable, Played, Reading,
    Symmetry, Transform, Value,
};
use crate::syntax::tree::{Operator, depth_first};
use crate::syntax::{Diagnostic, Givens, Span};

#[derive(Clone, Debug)]
pub(crate) struct Scenario {
    pub name: String,
    /// `scenario "NAME" {`
    pub head: Span,
    /// The table row that it was made from.
    pub row: Option<Span>,
    pub givens: Givens,
    /// In lower case.
    pub tags: Vec<String>,
    pub symmetric: Symmetry,
    /// None if the scenario is played once. Otherwise `setup` is that of the current case.
    pub random: Option<Box<Random>>,
    /// The number in its `seed` line, which overrides every other seed.
    pub own_seed: Option<u64>,
    pub skip: Option<String>,
    /// The statement and its reason.
    pub xfail: Option<(Span, String)>,
    /// Its game, with what the file declares.
    pub spec: Arc<GameSpec>,
    /// Why no built-in engine can play it.
    pub needs_engine: Option<String>,
    pub setup: Arc<dyn Setup>,
    /// From its own board to the engine's, once it has been fitted to another board or turned.
    pub placement: Option<Box<Transform>>,
    /// The values that the engine must show when the game starts. `setup` has a copy.
    pub first_values: Vec<FirstValue>,
    /// What `set` gives the options, by their names. `setup` has a copy.
    pub options: Vec<(String, Value)>,
    pub steps: Vec<Step>,
    pub watches: Vec<Watch>,
    /// What `prev` asks for, which has to be read before every tick.
    pub remembered: Vec<Expr>,
    /// The names that `let` gives values.
    pub kept: Vec<String>,
    pub reads_answer: bool,
    /// Whether it passed while its file was read. Its steps and watches are then dropped.
    pub has_passed: bool,
}

/// The settings of a scenario that is played in many cases.
#[derive(Clone, Debug, Default)]
pub(crate) struct Random {
    pub cases: u64,
    pub seed: u64,
    /// The seed of all that is random in the current case.
    pub case_seed: u64,
    /// Whether each case has a generated position.
    pub has_board: bool,
    /// Whether it is worth a warning if no tick is played.
    pub needs_a_tick: bool,
    /// Whether `play` makes the game last, in place of looking for its edge cases.
    pub is_long: bool,
    pub playable: Arc<Playable>,
}

impl Random {
    /// Streams 0 and 1 are those of the built-in engine's opening and spawns.
    const BOARD_STREAM: usize = 2;

    /// The numbers for the `play` that follows this many others.
    pub(crate) fn play_rng(&self, earlier: usize) -> CaseRng {
        CaseRng::for_case(self.case_seed, Self::BOARD_STREAM + 1 + earlier)
    }
}

/// A scenario without its faulty lines, for an editor to show while it is being typed.
#[derive(Debug)]
pub(crate) struct Draft {
    pub scenario: Scenario,
    /// What is wrong with the lines that could be read.
    pub errors: Vec<Diagnostic>,
}

impl Scenario {
    /// A scenario of a built-in game that stands in no file, and has no checks.
    pub(crate) fn generated(
        setup: Arc<dyn Setup>,
        steps: impl IntoIterator<Item = StepKind>,
    ) -> Self {
        let span = Span::default();
        Self {
            name: String::new(),
            head: span,
            row: None,
            givens: Givens::default(),
            tags: Vec::new(),
            symmetric: Symmetry::default(),
            random: None,
            own_seed: None,
            skip: None,
            xfail: None,
            spec: Arc::new(setup.game().clone()),
            needs_engine: None,
            setup,
            placement: None,
            first_values: Vec::new(),
            options: Vec::new(),
            kept: Vec::new(),
            steps: steps.into_iter().map(|kind| Step { span, kind }).collect(),
            watches: Vec::new(),
            remembered: Vec::new(),
            reads_answer: false,
            has_passed: false,
        }
    }

    pub(crate) fn of_case(case: &Case) -> Self {
        let steps = case.steps.iter().map(|step| StepKind::Drawn(Box::new(step.clone())));
        Self::generated(case.setup.clone(), steps)
    }

    pub(crate) fn game(&self) -> &GameSpec {
        &self.spec
    }

    pub(crate) fn depends_on_seed(&self) -> bool {
        self.random.is_some() || self.own_seed.is_some() || self.setup.chance().plays_a_part()
    }

    /// Gives all that is left to chance this seed, unless it has its own, and goes to the first case.
    pub(crate) fn seed(&mut self, seed: u64) {
        let seed = self.own_seed.unwrap_or(seed);
        match &mut self.random {
            Some(random) => {
                random.seed = seed;
                self.turn_to_case(0);
            }
            None => self.seed_engine(seed),
        }
    }

    fn seed_engine(&mut self, seed: u64) {
        if self.setup.takes_seed() && self.depends_on_seed() {
            self.setup = self.setup.with_chance(Chance { seed, ..self.setup.chance() });
        }
    }

    /// Each case follows from the seed and its index alone.
    pub(crate) fn turn_to_case(&mut self, index: u64) {
        /// A large step, so that neighbouring seeds don't share their cases.
        const STRIDE: u64 = 0x9e37_79b9_7f4a_7c15;
        let Some(random) = &mut self.random else { return };
        let seed = random.seed.wrapping_add(index.wrapping_mul(STRIDE));
        random.case_seed = seed;
        let rng = random.has_board.then(|| CaseRng::for_case(seed, Random::BOARD_STREAM));
        if let Some(setup) =
            rng.and_then(|mut rng| self.setup.generated(&mut rng, &random.playable))
        {
            self.setup = setup;
        }
        self.seed_engine(seed);
    }

    /// The separate game that gives `answer`: the set-up, and then `run`. None if none is needed.
    pub(crate) fn answer_game(&self) -> Option<Self> {
        let steps = vec![Step { span: self.head, kind: StepKind::Run(None) }];
        let left_alone =
            || Self { steps, watches: Vec::new(), reads_answer: false, ..self.clone() };
        (self.reads_answer && self.game().has("run")).then(left_alone)
    }

    /// The same game, with no `expect` and no watch.
    pub(crate) fn without_checks(&self) -> Self {
        fn drop_checks(steps: &mut Vec<Step>) {
            steps.retain(|step| !matches!(step.kind, StepKind::Expect(_)));
            for step in steps {
                if let StepKind::Repeat(_, body) = &mut step.kind {
                    drop_checks(body);
                }
            }
        }
        let mut bare = Self { watches: Vec::new(), ..self.clone() };
        drop_checks(&mut bare.steps);
        bare
    }

    /// Every step in the order of the text, also those inside a `repeat`.
    pub(crate) fn all_steps(&self) -> impl Iterator<Item = &Step> {
        depth_first(&self.steps, |step| match &step.kind {
            StepKind::Repeat(_, body) => Some(body),
            _ => None,
        })
    }

    /// Whether some of its actions are, or once were, chosen at random.
    pub(crate) fn has_random_actions(&self) -> bool {
        self.all_steps().any(|step| matches!(step.kind, StepKind::Play(..) | StepKind::Drawn(_)))
    }

    /// Its `expect` lines and then its watches, each with its kind of watch.
    pub(crate) fn checks(&self) -> impl Iterator<Item = (&Check, Option<When>)> {
        let expects = self.all_steps().filter_map(|step| match &step.kind {
            StepKind::Expect(check) => Some((&**check, None)),
            _ => None,
        });
        expects.chain(self.watches.iter().map(|watch| (&watch.check, Some(watch.when))))
    }

    /// The conditions of its `run until` and `play until`.
    pub(crate) fn goals(&self) -> impl Iterator<Item = &Expr> {
        self.all_steps().filter_map(|step| match &step.kind {
            StepKind::Run(goal) | StepKind::Play(_, goal, _) => goal.as_deref(),
            _ => None,
        })
    }

    /// Whether `expr` reads the name of `let` with this index, now or in `prev`.
    pub(crate) fn reads_kept(&self, expr: &Expr, kept: usize) -> bool {
        expr.leaves().iter().any(|leaf| match leaf.kind {
            ExprKind::Kept(index) => index == kept,
            ExprKind::Prev(index) => self.reads_kept(&self.remembered[index], kept),
            _ => false,
        })
    }

    /// What `condition` reads, now or in `prev`.
    pub(crate) fn readings_in(&self, condition: &Expr) -> Vec<Reading> {
        let readings = |leaf: &Expr| match leaf.kind {
            ExprKind::Read(reading) | ExprKind::Call(reading, _) => vec![reading],
            ExprKind::Prev(index) => self.readings_in(&self.remembered[index]),
            _ => Vec::new(),
        };
        condition.leaves().into_iter().flat_map(readings).collect()
    }

    /// Whether any check can be reached.
    pub(crate) fn asks_something(&self) -> bool {
        self.checks().next().is_some()
            || self.all_steps().any(|it| matches!(it.kind, StepKind::Refused(_)))
    }

    /// The first check that has a blank.
    pub(crate) fn first_blank(&self) -> Option<Span> {
        self.checks().map(|(check, _)| check).find(|it| it.claim.has_blank()).map(|it| it.span)
    }

    /// Where a report says that it is: at its table row, or else at its keyword.
    pub(crate) fn place(&self) -> Span {
        self.row.unwrap_or(self.head)
    }
}

/// The `set` of a reading, or the picture of a layer.
#[derive(Clone, Debug)]
pub(crate) struct FirstValue {
    pub span: Span,
    pub reading: Reading,
    pub value: Value,
}

#[derive(Clone, Debug)]
pub(crate) struct Step {
    pub span: Span,
    pub kind: StepKind,
}

/// Large variants are boxed, since a scenario may have millions of steps.
#[derive(Clone, Debug)]
pub(crate) enum StepKind {
    Move(Vec<Direction>),
    Tick(u64),
    /// A `place` or a `turn`, or any action that is to be refused.
    Act(Action),
    /// An action that was generated, or that a `play` drew in a case that is now written out.
    Drawn(Box<Played>),
    /// Ticks until the condition holds, or without one until the game ends.
    Run(Option<Box<Expr>>),
    /// Up to this many random ticks, until the condition holds or the game is over. Without choices
    /// it draws any action.
    Play(u64, Option<Box<Expr>>, Box<[Choice]>),
    Repeat(u64, Vec<Step>),
    Do(Call),
    /// With an index into [`Scenario::kept`].
    Let(usize, Box<Expr>),
    Expect(Box<Check>),
    Refused(Box<Refusal>),
}

/// A declared action with its arguments.
#[derive(Clone, Debug)]
pub(crate) struct Call {
    /// An index into [`GameSpec::actions`].
    pub action: usize,
    pub args: Vec<Expr>,
}

/// An `expect refused`.
#[derive(Clone, Debug)]
pub(crate) struct Refusal {
    /// What the engine's error must hold. It may be empty.
    pub text: Box<str>,
    /// An `Act` or a `Do`.
    pub step: StepKind,
}

#[derive(Clone, Debug)]
pub(crate) struct Watch {
    pub when: When,
    pub check: Check,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum When {
    Always,
    Never,
    Eventually,
    At(u64),
}

#[derive(Clone, Debug)]
pub(crate) struct Check {
    /// The whole statement.
    pub span: Span,
    pub claim: Claim,
}

/// `expected` is None in a blank. `written` is where the expected value stands: between the braces,
/// after `body`, or in a table's cell.
#[derive(Clone, Debug)]
pub(crate) enum Claim {
    Condition(Expr),
    /// Of the board, or of the layer with this reading.
    Picture {
        expected: Option<Picture>,
        written: Span,
        layer: Option<Reading>,
    },
    Body {
        expected: Option<Vec<Cell>>,
        written: Span,
    },
}

impl Claim {
    pub(crate) fn has_blank(&self) -> bool {
        !self.blanks().is_empty()
    }

    /// Where the blanks are written.
    pub(crate) fn blanks(&self) -> Vec<Span> {
        let blank = |part: &Expr| match part.kind {
            ExprKind::Blank { written, .. } => Some(written),
            _ => None,
        };
        match self {
            Self::Condition(whole) => whole.conjuncts().into_iter().filter_map(blank).collect(),
            Self::Picture { expected: None, written, .. }
            | Self::Body { expected: None, written } => vec![*written],
            _ => Vec::new(),
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Expr {
    /// In the table's cell, for an operand that a column fills in.
    pub span: Span,
    pub kind: ExprKind,
}

/// Two expressions are equal if they differ only in their spans.
impl PartialEq for Expr {
    fn eq(&self, other: &Self) -> bool {
        self.kind == other.kind
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum ExprKind {
    Value(Value),
    Read(Reading),
    /// A reading whose arguments are worked out first.
    Call(Reading, Box<[Expr]>),
    /// The game's own picture.
    Board,
    /// An index into [`Scenario::kept`].
    Kept(usize),
    List(Box<[Expr]>),
    /// A cell, by its row and its column.
    Pair(Box<[Expr; 2]>),
    /// An index into [`Scenario::remembered`].
    Prev(usize),
    /// `READING == _`, which is false until the blank is filled in.
    Blank {
        reading: Box<Expr>,
        written: Span,
    },
    Not(Box<Expr>),
    Negate(Box<Expr>),
    Binary(Operator, Box<[Expr; 2]>),
}

impl Expr {
    pub(crate) fn operands(&self) -> &[Self] {
        match &self.kind {
            ExprKind::Value(_)
            | ExprKind::Read(_)
            | ExprKind::Prev(_)
            | ExprKind::Board
            | ExprKind::Kept(_) => &[],
            ExprKind::Call(_, items) | ExprKind::List(items) => items,
            ExprKind::Blank { reading: inner, .. }
            | ExprKind::Not(inner)
            | ExprKind::Negate(inner) => std::slice::from_ref(inner),
            ExprKind::Binary(_, sides) | ExprKind::Pair(sides) => &sides[..],
        }
    }

    pub(crate) fn written_out(&self) -> Option<&Value> {
        if let ExprKind::Value(value) = &self.kind { Some(value) } else { None }
    }

    /// Whether it is one reading, with its arguments, as it is now or in `prev`.
    pub(crate) fn is_reading(&self) -> bool {
        matches!(self.kind, ExprKind::Read(_) | ExprKind::Call(..) | ExprKind::Prev(_))
    }

    /// The readings and literal values in it, from left to right. Arguments follow their reading.
    pub(crate) fn leaves(&self) -> Vec<&Self> {
        let outer = self.flatten(|expr| !expr.operands().is_empty() && !expr.is_reading());
        let with_arguments =
            |leaf| [leaf].into_iter().chain(Self::operands(leaf).iter().flat_map(Self::leaves));
        outer.into_iter().flat_map(with_arguments).collect()
    }

    /// The parts that `and` joins, from left to right; itself if it is no `and`.
    pub(crate) fn conjuncts(&self) -> Vec<&Self> {
        self.flatten(|expr| matches!(expr.kind, ExprKind::Binary(Operator::And, _)))
    }

    fn flatten(&self, opens: impl Fn(&Self) -> bool) -> Vec<&Self> {
        let (mut found, mut to_visit) = (Vec::new(), vec![self]);
        while let Some(expr) = to_visit.pop() {
            if opens(expr) {
                to_visit.extend(expr.operands().iter().rev());
            } else {
                found.push(expr);
            }
        }
        found
    }
}

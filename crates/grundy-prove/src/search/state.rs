//! What a search knows: its tables, and the candidates that it has tried.

use crate::prover::Prover;
use crate::report::{Checked, Reason};
use crate::tables::{Shape, Tables, Tabulation};
use crate::work::{Depth, Work, CONFIRMING, LONG, MEDIUM, SHORT};
use grundy_check::{
    Failure, Hindrance, Instance, Obstacle, Place, Refusal, Scale, Theorem, Transitions, TrueValues,
};
use grundy_formula::{Fault, Numeration, Term};
use grundy_guess::Guesser;
use grundy_rules::numbers::{NumberRules, Position};
use grundy_rules::{Goal, PlayError, Trouble};
use itertools::Itertools;

/// The steps for following play back to a position, to tell a cycle.
const CYCLE_WORK: u64 = 20_000_000;
/// A formula is no longer held against a table once so many of its values have taken too long.
const MOST_SLOW_VALUES: usize = 16;

/// Who wins a sum depends on its parts' values.
pub fn searched_goal(rules: &NumberRules, goal: Goal) -> Goal {
    rules.attainable(if rules.has_splits() { Goal::Values } else { goal })
}

/// The checker makes no theorem on kinds that have no position.
pub fn theorem(
    values: &TrueValues,
    kinds: &[usize],
    rules: &NumberRules,
) -> Result<Theorem, PlayError> {
    values.theorem(kinds).ok_or_else(|| PlayError::new(Trouble::Empty, rules, &Position::default()))
}

/// With the axis of each of its parameters.
pub(super) type KindGuesser = (Guesser, Vec<Term>);

/// Its formulas are all of a kind's arguments, and its tables only of those that are free.
pub struct Search<'a> {
    pub instance: &'a Instance,
    pub rules: &'a NumberRules,
    pub goal: Goal,
    pub work: Work,
    pub prover: Result<Prover<'a>, Hindrance>,
    pub(super) tables: Tables<'a>,
    /// The tables with the most positions so far.
    pub(super) longest: Vec<Tabulation>,
    /// Whether a table has had all the work that one can have.
    is_at_length: bool,
    /// For each kind, and the side of their tables.
    pub(super) guessers: Option<(Vec<KindGuesser>, usize)>,
    pub(super) wrong_automata: Vec<(Numeration, Scale, Vec<Transitions>)>,
    /// Those that need no further try.
    pub(super) refused_formulas: Vec<(Vec<Term>, Refusal)>,
    /// True values that failed inductions have shown.
    pub(super) failures: Vec<Failure>,
}

/// Formulas beside a table.
pub struct Comparison {
    /// The least position where they differ, by the sum of its numbers.
    pub miss: Option<Failure>,
    /// It means nothing if there is a miss.
    pub checked: Checked,
}

impl<'a> Search<'a> {
    /// The goal is one that [`searched_goal`] gives.
    pub fn new(instance: &'a Instance, goal: Goal, work: &Work) -> Result<Self, PlayError> {
        work.whole.report("stating the rules");
        let (rules, budget) = (instance.rules(), work.automata.part(SHORT.checking));
        if (0..rules.inputs).all(|kind| instance.has_no_position(kind, &budget)) {
            return Err(PlayError::new(Trouble::Empty, rules, &Position::default()));
        }
        let (prover, mut tables) =
            (Prover::new(instance, &work.automata), Tables::new(rules, goal, &work.whole));
        match &prover {
            Ok(_) => tables.tabulator.trust_the_rules(),
            Err(Hindrance::Rules(_)) => {}
            Err(Hindrance::NoMeasure(moves)) => {
                let mut starts =
                    moves.iter().filter_map(|[from, _]| instance.position(from)).unique();
                if let Some(start) =
                    starts.find(|start| tables.comes_back(start, CYCLE_WORK / moves.len() as u64))
                {
                    return Err(PlayError::new(Trouble::Cycle, rules, &start));
                }
            }
        }
        Ok(Self {
            instance,
            rules,
            goal,
            work: work.clone(),
            prover,
            tables,
            longest: Vec::new(),
            is_at_length: false,
            guessers: None,
            wrong_automata: Vec::new(),
            refused_formulas: Vec::new(),
            failures: Vec::new(),
        })
    }

    /// Empty if the work does not suffice for the smallest tables.
    pub fn tabulate(&mut self, shape: Shape) -> Result<Vec<Tabulation>, PlayError> {
        self.work.whole.report("tabulating");
        self.is_at_length |= shape.work == LONG.shape.work;
        let tables = match self.tables.make(shape) {
            // Play is known to end, though not soon.
            Err(PlayError { trouble: Trouble::Endless, .. }) if self.prover.is_ok() => Vec::new(),
            tables => tables?,
        };
        let cells = |tables: &[Tabulation]| {
            tables.iter().map(|table| table.grid.cells.len()).sum::<usize>()
        };
        if cells(&tables) > cells(&self.longest) {
            self.longest.clone_from(&tables);
        }
        Ok(tables)
    }

    /// Makes the longest tables as long as the depth allows.
    pub fn tabulate_all(&mut self) -> Result<(), PlayError> {
        if !self.is_at_length {
            self.tabulate(if self.work.depth == Depth::Light { MEDIUM.shape } else { CONFIRMING })?;
        }
        let trouble = match &self.longest[..] {
            _ if self.work.whole.is_whole_spent() => return Ok(()),
            [] => Trouble::OutOfWork,
            tables
                if tables.iter().all(|table| table.grid.positions() == 0)
                    && self.prover.is_err() =>
            {
                Trouble::NoneSmall
            }
            _ => return Ok(()),
        };
        Err(PlayError::new(trouble, self.rules, &Position::default()))
    }

    /// Holds formulas against the longest tables. One that leaves a case open is not wrong there.
    pub fn compare(&self, formulas: &[(usize, Term)], goal: Goal) -> Comparison {
        let mut checked = Checked { positions: 0, confirmed: 0, last: Vec::new() };
        let mut misses: Vec<Failure> = Vec::new();
        for (kind, formula) in formulas.iter().rev() {
            let Some(table) = self.longest.get(*kind) else { continue };
            let formula =
                formula.of(&self.instance.arguments(*kind, Term::variables_up_to(table.arity())));
            let (mut least, mut slow): (Option<(i64, Vec<i64>, u32)>, usize) = (None, 0);
            for (point, value) in table.grid.rows() {
                let (sum, value) =
                    (point.iter().sum(), if goal == Goal::Winner { value.min(1) } else { value });
                if slow == MOST_SLOW_VALUES
                    || least.as_ref().is_some_and(|own| (sum, &point) >= (own.0, &own.1))
                {
                    continue;
                }
                match formula.value(&point) {
                    Ok(own) if own == value.into() => checked.confirmed += 1,
                    Err(Fault::Unknown | Fault::Overflow) => {}
                    Err(Fault::TooSlow) => slow += 1,
                    _ => least = Some((sum, point, value)),
                }
            }
            misses.extend(least.map(|(_, point, value)| Failure {
                place: self.instance.place(&self.rules.position(*kind, &point)),
                value: Some(value.into()),
            }));
            checked.positions += table.grid.positions();
            checked.last = self
                .instance
                .arguments(*kind, table.grid.sizes.iter().map(|&size| size as i64 - 1));
        }
        Comparison { miss: misses.into_iter().rev().min_by_key(|miss| miss.place.sum()), checked }
    }

    /// Why there is no proof.
    pub fn reason(&self) -> Reason {
        let describe = |place: &Place| place.describe(self.instance.parsed());
        match &self.prover {
            Err(Hindrance::Rules(Obstacle::Unstatable(what))) => {
                Reason::UnstatableRules { what: (*what).into() }
            }
            Err(Hindrance::Rules(Obstacle::TooLarge)) => Reason::RulesTooLarge,
            Err(Hindrance::NoMeasure(moves)) => {
                Reason::MayNotEnd { example: moves.first().map(|own| own.each_ref().map(describe)) }
            }
            Ok(_) if self.work.automata.is_spent() => Reason::AutomataTooLarge,
            Ok(_) => Reason::NoCandidate,
        }
    }
}

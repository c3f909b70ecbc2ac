//! Shows that play ends: some list of natural numbers falls, in alphabetical order, with each move.

use crate::automaton::Automaton;
use crate::logic::{copy_of, on_copy, owner};
use crate::model::Model;
use crate::refusal::{Hindrance, Obstacle, Place, Result};
use grundy_formula::{Binary, Term};
use grundy_rules::numbers::{NumberRules, FIRST_PARAMETER};
use std::rc::Rc;

/// A term for each kind of position, with the variables of the rules that are searched. Where
/// it is negative, it counts as 0.
pub type Measure = Vec<Term>;

/// The proof that play ends.
pub struct Ending {
    rules: Rc<NumberRules>,
    /// From a position to any part that a move leaves, the first of these that changes falls.
    pub(crate) measures: Vec<Measure>,
}

impl Ending {
    pub(crate) fn is_for(&self, model: &Model) -> bool {
        Rc::ptr_eq(&self.rules, &model.instance.rules)
    }
}

/// What a measure does along some edges.
enum Trend {
    /// It rises along this move.
    Rises([Place; 2]),
    /// It stays level along all.
    Level,
    /// It falls along all but these, and stays level along them.
    Falls(Vec<Edges>),
}

/// The pairs of a position and a part, on copy 1, that no measure so far tells apart.
struct Edges {
    from: usize,
    to: usize,
    pairs: Automaton,
}

impl Model {
    /// Takes each candidate in turn that rises along none of the moves that are left, and falls along
    /// some. If moves are left in the end, it gives some along which a candidate did not fall.
    pub fn ending(&self, candidates: &[Measure]) -> Result<Ending, Hindrance> {
        let is_own = |(kind, term): (usize, &Term)| {
            term.variables().all(|own| self.rules().axes(kind).contains(&own))
        };
        assert!(
            candidates.iter().all(|measure| measure.iter().enumerate().all(is_own)),
            "a measure has a stray variable"
        );
        let mut left: Vec<Edges> = self.edges()?;
        let mut measures: Vec<Measure> = Vec::new();
        // Moves that are left. They rule out most candidates with no automaton.
        let mut samples: Vec<[Place; 2]> = Vec::new();
        'next_measure: while let Some(first) = left.first() {
            for candidate in candidates {
                let measure: Measure =
                    candidate.iter().map(|term| term.with(Binary::Max, 0)).collect();
                if samples.iter().any(|[from, to]| self.at(&measure, from) < self.at(&measure, to))
                {
                    continue;
                }
                match self.trend(&left, &measure) {
                    Ok(Trend::Falls(level)) => left = level,
                    Ok(Trend::Level) | Err(Obstacle::Unstatable(_)) => continue,
                    Ok(Trend::Rises(rising)) => {
                        samples.push(rising);
                        continue;
                    }
                    Err(obstacle) => return Err(obstacle.into()),
                }
                samples.retain(|[from, to]| self.at(&measure, from) == self.at(&measure, to));
                measures.push(measure);
                // Candidates could go on peeling off a few moves each.
                if measures.len() > candidates.len() {
                    return Err(Obstacle::TooLarge.into());
                }
                continue 'next_measure;
            }
            samples.extend(self.sample(first, &first.pairs)?);
            return Err(Hindrance::NoMeasure(samples));
        }
        Ok(Ending { rules: self.instance.rules.clone(), measures })
    }

    fn edges(&self) -> Result<Vec<Edges>> {
        let mut edges: Vec<Edges> = Vec::new();
        for step in &self.steps {
            for (copy, &to) in (1..).zip(&step.kinds) {
                let pairs = self
                    .logic
                    .hide(step.relation.clone(), |track| ![0, copy].contains(&owner(track).1))?;
                let on_first =
                    |track| if owner(track).1 == copy { on_copy(track, 1) } else { track };
                let pairs = pairs.renamed(on_first);
                edges.push(Edges { from: step.from, to, pairs });
            }
        }
        Ok(edges)
    }

    fn trend(&self, all: &[Edges], measure: &Measure) -> Result<Trend> {
        let (mut level, mut falls): (Vec<Edges>, bool) = (Vec::new(), false);
        for edges in all {
            let of_part = |variable: usize| {
                (variable < FIRST_PARAMETER).then(|| Term::Variable(copy_of(variable, 1)))
            };
            let (before, after) = (&measure[edges.from], measure[edges.to].replacing(&of_part));
            let pairs = self.restrict(edges.pairs.clone(), &before.with(Binary::AtMost, &after))?;
            if pairs.is_empty() {
                falls = true;
                continue;
            } else if let Some(rising) = self
                .sample(edges, &self.restrict(pairs.clone(), &before.with(Binary::Less, &after))?)?
            {
                return Ok(Trend::Rises(rising));
            }
            falls |= !self.logic.without(&edges.pairs, &pairs)?.is_empty();
            level.push(Edges { pairs, ..*edges });
        }
        Ok(if falls { Trend::Falls(level) } else { Trend::Level })
    }

    fn sample(&self, edges: &Edges, pairs: &Automaton) -> Result<Option<[Place; 2]>> {
        let places =
            |tuple| Ok([self.place(&tuple, edges.from, 0)?, self.place(&tuple, edges.to, 1)?]);
        self.logic.example(pairs)?.map(places).transpose()
    }

    fn at(&self, measure: &Measure, place: &Place) -> Option<i128> {
        measure[place.kind].value(&self.instance.position(place)?.variables).ok()
    }
}

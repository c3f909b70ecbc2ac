//! Decides a user's own formulas.

use crate::cases;
use crate::report::{Checked, Conjecture, Counterexample, Finding, Reason, Report};
use crate::search::{searched_goal, theorem, Search};
use crate::wider;
use crate::work::{Depth, Work, AUTOMATA_WORK, LONG, MEDIUM, SHORT};
use grundy_check::{Failure, Instance, Obstacle, Refusal, Theorem, TrueValues, Widening};
use grundy_formula::{Binary, Fault, Term, Unary};
use grundy_rules::numbers::{NumberRules, Position};
use grundy_rules::{Budget, Goal, PlayError, Trouble};
use itertools::Itertools;

/// Proves formulas for some kinds of position, or gives the least position where one is wrong. For
/// the winner, only whether a formula is 0 counts.
pub fn check_claim(
    rules: &NumberRules,
    goal: Goal,
    formulas: &[(usize, Term)],
    budget: &Budget,
) -> Result<Report, PlayError> {
    let (goal, instance) = (rules.attainable(goal), cases::pinned(rules));
    let as_asked = |(kind, own): &(usize, Term)| {
        (*kind, if goal == Goal::Winner { own.indicator() } else { own.clone() })
    };
    let claim = Claim {
        goal,
        formulas: formulas.iter().map(as_asked).sorted_by_key(|own| own.0).collect(),
    };
    let mut report = Report::new(goal, None);
    let work = Work::new(Depth::Full, budget, AUTOMATA_WORK);
    let [early, late] = wider::games(&instance, &work);
    let mut decision = claim.by_widening(&early, &work);
    if decision.is_none() {
        decision = match claim.decide(&instance, &work)? {
            open @ Decision::Open(..) => claim.by_widening(&late, &work).or(Some(open)),
            decided => Some(decided),
        };
    }
    while let Some(current) = decision.take() {
        match current {
            Decision::Proved(theorem) => {
                report.add(cases::joined([theorem.clone()], budget).unwrap_or(theorem))
            }
            Decision::Wrong(failure) => return Ok(claim.refutation(failure)),
            Decision::Open(checked, reason) => {
                let formulas = claim.formulas.clone();
                report.findings.push(Finding::Conjecture(Conjecture { goal, formulas, checked }));
                report.reason = Some(reason);
                if !instance.rules().parameters.is_empty() {
                    decision = claim.by_cases(&instance, budget)?;
                }
            }
        }
    }
    if report.theorem().is_none() && (budget.is_whole_spent() || report.reason.is_none()) {
        report.reason = Some(Reason::OutOfBudget);
    }
    Ok(report)
}

/// Formulas for some kinds of a game. For the winner, each is 0 or 1.
pub struct Claim {
    pub goal: Goal,
    pub formulas: Vec<(usize, Term)>,
}

pub enum Decision {
    Proved(Theorem),
    Wrong(Option<Failure>),
    /// It gives the table, and this is why there is no proof.
    Open(Checked, Reason),
}

impl Claim {
    fn refutation(&self, failure: Option<Failure>) -> Report {
        let counterexample = failure.and_then(|Failure { place, value }| {
            let (_, formula) = self.formulas.iter().find(|(kind, _)| *kind == place.kind)?.clone();
            Some(Counterexample { claimed: formula.value(&place.point), formula, place, value })
        });
        Report { counterexample, ..Report::new(self.goal, Some(Reason::WrongClaim)) }
    }

    /// A proof for one of some wider games. What is wrong with one of those may be right for the game itself.
    fn by_widening(&self, games: &[Widening], work: &Work) -> Option<Decision> {
        games.iter().find_map(|game| {
            let formulas = self.formulas.iter().map(|(kind, own)| (*kind, game.widen(*kind, own)));
            let claim = Self { goal: self.goal, formulas: formulas.collect() };
            match claim.decide(game.instance(), &work.again(Depth::Usual)) {
                Ok(Decision::Proved(theorem)) => game.theorem(&theorem).map(Decision::Proved),
                _ => None,
            }
        })
    }

    /// A theorem for some small values of the parameters, or a failure for one of them.
    pub fn by_cases(
        &self,
        instance: &Instance,
        budget: &Budget,
    ) -> Result<Option<Decision>, PlayError> {
        let mut wrong: Option<Decision> = None;
        let theorem = cases::each(instance, budget, |case, work| {
            if wrong.is_none() {
                match self.decide(case, work)? {
                    Decision::Proved(theorem) => return Ok(Some(theorem)),
                    own @ Decision::Wrong(_) => wrong = Some(own),
                    Decision::Open(..) => {}
                }
            }
            Ok(None)
        })?;
        Ok(wrong.or(theorem.map(Decision::Proved)))
    }

    pub fn decide(&self, instance: &Instance, work: &Work) -> Result<Decision, PlayError> {
        let (rules, kinds) =
            (instance.rules(), self.formulas.iter().map(|own| own.0).collect_vec());
        if kinds
            .iter()
            .all(|&kind| instance.has_no_position(kind, &work.automata.part(SHORT.checking)))
        {
            return Err(PlayError::new(Trouble::Empty, rules, &Position::default()));
        }
        let mut search = Search::new(instance, searched_goal(rules, self.goal), work)?;
        let tables = search.tabulate(SHORT.shape)?;
        let miss = search.compare(&self.formulas, self.goal).miss;
        // A table is a box, so a lesser position may lie outside it, unless this one is near its corner.
        let sides = tables.iter().flat_map(|table| table.grid.sizes.iter().zip(&table.is_whole));
        let side = sides.filter(|(_, is_whole)| !**is_whole).map(|(&size, _)| size as i64).min();
        let is_near =
            |miss: Position| side.is_none_or(|side| miss.variables.iter().sum::<i64>() < side);
        if miss.as_ref().and_then(|miss| instance.position(&miss.place)).is_some_and(is_near) {
            return Ok(Decision::Wrong(miss));
        }
        let reason = match self.by_automata(&mut search)? {
            Some(Ok(values)) => return Ok(Decision::Proved(theorem(&values, &kinds, rules)?)),
            Some(Err(Refusal::Wrong(failure))) => {
                return Ok(Decision::Wrong(self.least(failure, miss, &mut search)?))
            }
            Some(Err(Refusal::Undecided(Obstacle::Unstatable(what)))) => {
                Reason::UnstatableFormula { what: what.into() }
            }
            Some(Err(Refusal::Undecided(Obstacle::TooLarge))) => Reason::AutomataTooLarge,
            None => search.reason(),
        };
        search.tabulate_all()?;
        let comparison = search.compare(&self.formulas, self.goal);
        Ok(match comparison.miss.or_else(|| self.without_value(instance, work)) {
            Some(miss) => Decision::Wrong(Some(miss)),
            None => Decision::Open(comparison.checked, reason),
        })
    }

    /// By an induction on the formulas alone, or else by comparing them with values that a search proves.
    fn by_automata(
        &self,
        search: &mut Search<'_>,
    ) -> Result<Option<Result<TrueValues, Refusal>>, PlayError> {
        let is_whole = self.formulas.len() == search.rules.kinds.len() && search.goal == self.goal;
        // With splits, the periodicity theorem may do what is too much for an induction.
        let mut values = if search.rules.has_splits() { search.by_period()? } else { None };
        if let (None, true, Ok(prover)) = (&values, is_whole, &mut search.prover) {
            let formulas = self.formulas.iter().map(|(_, formula)| formula.clone()).collect_vec();
            return Ok(Some(prover.formulas(&formulas, self.goal, LONG.checking)));
        } else if values.is_none() {
            let (kind, formula) = &self.formulas[0];
            let is_fit = *kind == 0 && search.goal == self.goal;
            values = is_fit
                .then(|| search.for_every_kind(formula))
                .flatten()
                .map_or_else(|| search.run(), |values| Ok(Some(values)))?;
        }
        Ok(values.map(|values| self.against(values)))
    }

    fn against(&self, mut values: TrueValues) -> Result<TrueValues, Refusal> {
        values.budget().reset(LONG.checking);
        if self.goal == Goal::Winner {
            values = values.of_winners()?;
        }
        let mut failures: Vec<Failure> = Vec::new();
        for (kind, formula) in &self.formulas {
            match values.restate(*kind, formula) {
                Err(Refusal::Wrong(Some(failure))) => failures.push(failure),
                other => other?,
            }
        }
        match failures.into_iter().min_by_key(|own| own.place.sum()) {
            None => Ok(values),
            least => Err(Refusal::Wrong(least)),
        }
    }

    /// The least of the failures that are known, or can be found from one whose true value is not.
    fn least(
        &self,
        failure: Option<Failure>,
        miss: Option<Failure>,
        search: &mut Search<'_>,
    ) -> Result<Option<Failure>, PlayError> {
        let mut known: Vec<Failure> = miss.into_iter().collect();
        if let Some(Failure { value: Some(_), .. }) = &failure {
            known.extend(failure.clone());
        } else {
            search.tabulate(MEDIUM.shape)?;
            known.extend(search.compare(&self.formulas, self.goal).miss);
        }
        // With its parameters as constants, the game needs no modulus.
        let position =
            failure.as_ref().and_then(|failure| search.instance.position(&failure.place));
        if let Some(position) =
            position.filter(|_| known.is_empty() && !search.rules.parameters.is_empty())
        {
            let values =
                search.rules.parameter_variables().map(|own| Some(position.variables[own]));
            let (case, work) =
                (search.instance.fixing(&values.collect_vec()), search.work.again(Depth::Light));
            if let Ok(Decision::Wrong(exact)) = self.decide(&case, &work) {
                known.extend(exact);
            }
        }
        Ok(known.into_iter().min_by_key(|own| own.place.sum()).or(failure))
    }

    /// A position beyond the tables where a formula has no value.
    fn without_value(&self, instance: &Instance, work: &Work) -> Option<Failure> {
        let budget = work.whole.part(SHORT.checking);
        self.formulas.iter().find_map(|(kind, formula)| {
            let mut risks: Vec<Term> = Vec::new();
            add_risks(&formula.expanded(), &1.into(), &mut risks);
            let mut places =
                risks.iter().filter_map(|risk| instance.candidate(*kind, risk, &budget));
            let place = places.find(|place| {
                matches!(formula.value(&place.point), Err(Fault::DivisionByZero | Fault::Negative))
            })?;
            Some(Failure { place, value: None })
        })
    }
}

/// Adds the conditions under which a term has no value, if it is worked out where `reached` holds.
fn add_risks(term: &Term, reached: &Term, risks: &mut Vec<Term>) {
    let also = |condition: Term| reached.with(Binary::And, condition);
    let later = match term {
        Term::If(test, ..) => vec![also(test.as_truth()), also(test.negated())],
        Term::Binary(Binary::And, test, _) => vec![also(test.as_truth())],
        Term::Binary(Binary::Or, test, _) => vec![also(test.negated())],
        _ => Vec::new(),
    };
    for (index, part) in term.parts().enumerate().filter(|(_, part)| part.can_fail()) {
        add_risks(
            part,
            index.checked_sub(1).and_then(|index| later.get(index)).unwrap_or(reached),
            risks,
        );
    }
    risks.extend(match term {
        Term::Binary(Binary::Divide | Binary::Remainder, _, y) => Some(also(y.negated())),
        Term::Binary(Binary::Power | Binary::ShiftLeft | Binary::ShiftRight, _, y)
        | Term::Unary(Unary::Isqrt, y) => Some(also(y.with(Binary::Less, 0))),
        _ => None,
    });
}

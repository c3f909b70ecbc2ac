//! The inputs that have been answered: all the small ones, and larger ones at random.

use super::constants::{self, Constant};
use super::Coverage;
use grundy_formula::{Fault, Value};
use grundy_guess::{fingerprint, Examples, Extent, ListGuesser};
use grundy_rules::{Budget, Goal, Input, PlayError, Rules, Search, Size, Trouble};
use itertools::Itertools;
use rand::{Rng, SeedableRng};
use rand_xoshiro::SplitMix64;
use rustc_hash::FxHashSet;
use std::ops::ControlFlow;

/// No formula is shown before so many steps have gone into the table.
pub const CONFIRMING_WORK: u64 = 300_000_000;
/// The steps for keeping an input and holding formulas against it, and for each of its numbers and lists.
const ROW_COST: u64 = 5_000;
const PART_COST: u64 = 150;
/// The steps for drawing an input, for each of its parts; and how many times more a failure takes.
const DRAW_COST: u64 = 350;
const FAILED_DRAW: u64 = 8;
/// Bounds the memory: the numbers and lists of the table.
const MOST_PARTS: usize = 1_500_000;
/// One input may take this share of the work.
const SHARE_OF_ONE: u64 = 80;
/// Inputs get no larger, unless the rules have a larger constant.
const LARGEST: Size = Size { length: 48, number: 3_000 };

/// All inputs up to some length, for greater and greater numbers.
struct Frontier {
    length: usize,
    /// The last size that is done, and how many inputs it has.
    done: Option<(i64, usize)>,
    /// What the next size is likely to take.
    work: u64,
}

/// Random inputs of one proportion, which grow for as long as they can be answered.
struct Ladder {
    /// What does not grow.
    length: Option<usize>,
    number: Option<i64>,
    scale: f64,
    spent: u64,
}

pub struct Trials<'r> {
    pub rules: &'r Rules,
    pub input: &'r Input,
    pub index: usize,
    pub goal: Goal,
    /// It has the table.
    pub guesser: ListGuesser,
    pub constants: Vec<Constant>,
    pub random: SplitMix64,
    search: Search<'r>,
    /// A hash of each input, and how many numbers and lists they have.
    known: FxHashSet<u64>,
    parts: usize,
    frontiers: Vec<Frontier>,
    ladders: Vec<Ladder>,
    /// The steps that have gone into the frontiers and the ladders.
    spent: u64,
}

pub fn cost_of_drawing(drawn: Option<&[Value]>, size: Size) -> u64 {
    let parts = drawn.map_or(FAILED_DRAW * size.length.min(LARGEST.length) as u64, |givens| {
        Extent::of(givens).parts as u64
    });
    DRAW_COST * (4 + parts)
}

impl<'r> Trials<'r> {
    pub fn new(rules: &'r Rules, index: usize, goal: Goal, budget: &Budget) -> Self {
        let (input, constants) = (&rules.inputs[index], constants::of(rules, index));
        let mut proportions: Vec<(Option<usize>, Option<i64>)> =
            match (input.has_any_length(), input.has_large_numbers()) {
                (true, true) => [None, Some(2), Some(3), Some(6)]
                    .map(|number| (None, number))
                    .into_iter()
                    .chain([1, 2, 3, 4, 6].map(|length| (Some(length), None)))
                    .collect(),
                _ => vec![(None, None)],
            };
        for Constant { value, .. } in constants.iter().filter(|own| own.value > 6) {
            proportions
                .extend(input.has_large_numbers().then_some((None, Some(value.saturating_mul(2)))));
            proportions.extend(
                (input.has_any_length() && *value < 1_000)
                    .then_some((Some(*value as usize + 3), None)),
            );
        }
        Self {
            rules,
            input,
            index,
            goal,
            guesser: ListGuesser::new(
                Examples::new(input.givens.iter().map(|given| given.of.clone()).collect()),
                &constants::likely(&constants, input),
            ),
            constants,
            random: SplitMix64::seed_from_u64(1),
            search: Search::new(rules, goal, Budget::watched(None, budget.observer()).part(0)),
            known: FxHashSet::default(),
            parts: 0,
            frontiers: vec![Frontier { length: 1, done: None, work: 0 }],
            ladders: proportions
                .into_iter()
                .map(|(length, number)| Ladder { length, number, scale: 2.0, spent: 0 })
                .collect(),
            spent: 0,
        }
    }

    pub fn report(&self, activity: &str) {
        self.search.budget().report(activity);
    }

    /// Gives back the memory of the search.
    pub fn forget_positions(&mut self) {
        self.search = Search::new(self.rules, self.goal, self.search.budget().clone());
    }

    /// Adds an input whose answer is known otherwise.
    pub fn add(&mut self, givens: &[Value], answer: i64) {
        if self.known.insert(fingerprint(givens)) {
            self.parts += 4 + Extent::of(givens).parts;
            self.guesser.examples.push(givens.to_vec(), answer);
        }
    }

    /// The answer for an input, which joins the table, unless that takes more steps than `most`.
    /// The steps are taken off `work`, which the caller has charged to its budget.
    pub fn ask(
        &mut self,
        givens: &[Value],
        most: u64,
        work: &mut u64,
    ) -> Result<Option<i64>, PlayError> {
        let budget = self.search.budget().clone();
        budget.reset(most.min(*work));
        let (before, rows, parts) = (budget.left(), self.known.len(), self.parts);
        let answer = match self.search.answer(self.index, givens) {
            Ok(answer) => Some(answer),
            Err(error) if error.is_too_large() => None,
            // Large inputs may pass a limit in rules that are sound.
            Err(PlayError {
                trouble:
                    Trouble::Grows | Trouble::Fault(Fault::Overflow | Fault::TooLong | Fault::TooSlow),
                ..
            }) if rows > 20 => None,
            Err(error) => return Err(error),
        };
        answer.inspect(|&answer| self.add(givens, answer));
        let used = if answer.is_some() { before.saturating_sub(budget.left()) } else { before };
        *work = work.saturating_sub(
            used + if self.known.len() > rows {
                ROW_COST + PART_COST * (self.parts - parts) as u64
            } else {
                ROW_COST / 20
            },
        );
        Ok(answer)
    }

    /// Goes on until so many steps in all have gone into the table.
    pub fn grow(&mut self, total: u64, budget: &Budget) -> Result<(), PlayError> {
        let work = total.saturating_sub(self.spent).min(budget.left());
        self.spent += work;
        budget.charge(work);
        self.report("playing small inputs");
        self.extend_frontiers(work / 4)?;
        self.report("playing larger inputs");
        self.climb(work - work / 4, total / SHARE_OF_ONE)?;
        if self.known.is_empty() && total >= CONFIRMING_WORK && !budget.is_whole_spent() {
            return Err(PlayError::of_game(Trouble::NoneSmall));
        }
        Ok(())
    }

    /// Answers all inputs of a size. Gives how many they are, unless the work runs out.
    pub fn ask_all(&mut self, size: Size, work: &mut u64) -> Result<Option<usize>, PlayError> {
        let (input, listing) = (self.input, Budget::new(*work));
        let (before, mut count): (u64, Result<Option<usize>, PlayError>) =
            (listing.left(), Ok(Some(0)));
        let listed = input.each(size, &[], &listing, &mut |givens| {
            match self.ask(givens, u64::MAX, work) {
                Ok(Some(_)) if *work > 0 && self.parts < MOST_PARTS => {
                    _ = count.as_mut().map(|count| *count = count.map(|own| own + 1))
                }
                other => count = other.map(|_| None),
            }
            if matches!(count, Ok(Some(_))) {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        });
        *work = work.saturating_sub(ROW_COST + before.saturating_sub(listing.left()));
        match listed {
            Err(error) if error.is_too_large() => Ok(None),
            listed => listed.and(count),
        }
    }

    /// The frontier that is cheapest goes on.
    fn extend_frontiers(&mut self, mut work: u64) -> Result<(), PlayError> {
        let (input, whole) = (self.input, work);
        while let Some(index) = self
            .frontiers
            .iter()
            .position_min_by_key(|own| own.work)
            .filter(|&index| self.frontiers[index].work < work)
        {
            let Frontier { length, done, .. } = self.frontiers[index];
            let number = match done {
                Some((number, _)) => number + 1 + number / 4,
                None if input.has_large_numbers() => 2,
                None => LARGEST.number,
            };
            let mut share = work.min(whole / 2);
            let before = share;
            let count = self.ask_all(Size { length, number }, &mut share)?;
            let used = before - share;
            work -= used;
            self.frontiers[index].work = match count {
                None => 4 * before,
                Some(_) if number >= LARGEST.number => u64::MAX,
                Some(_) => 2 * used,
            };
            self.frontiers[index].done = count.map(|count| (number, count)).or(done);
            if count.is_some()
                && done.is_none()
                && input.has_any_length()
                && length < LARGEST.length
            {
                self.frontiers.push(Frontier { length: length + 1, done: None, work: used });
            }
        }
        Ok(())
    }

    /// A size that one of the ladders has got to.
    pub fn size(&mut self, ladder: Option<usize>) -> Size {
        let ladder = &self.ladders
            [ladder.unwrap_or_else(|| self.random.random_range(0..self.ladders.len()))];
        let scale = ladder.scale * self.random.random_range(0.4..1.0) + 1.0;
        let length = ladder.length.unwrap_or(if ladder.number.is_some_and(|own| own > 12) {
            scale / 2.0 + 0.5
        } else {
            scale
        } as usize);
        Size { length, number: ladder.number.unwrap_or(scale as i64) }
    }

    /// The ladder that has had the least work goes on.
    fn climb(&mut self, mut work: u64, most: u64) -> Result<(), PlayError> {
        let input = self.input;
        while let Some(index) = self
            .ladders
            .iter()
            .position_min_by_key(|own| own.spent)
            .filter(|_| work > 0 && self.parts < MOST_PARTS)
        {
            let (size, before) = (self.size(Some(index)), work);
            let drawn = input.draw(size, &mut self.random);
            work = work.saturating_sub(cost_of_drawing(drawn.as_deref(), size));
            let growth = match drawn {
                // A condition may need a larger size, or be too narrow for this one.
                None if self.ladders[index].scale < 12.0 => 1.02,
                None => 0.99,
                Some(givens) => self.ask(&givens, most, &mut work)?.map_or(0.8, |_| {
                    if before - work < most / 20 {
                        1.02
                    } else {
                        1.0
                    }
                }),
            };
            let ladder = &mut self.ladders[index];
            let top = if ladder.length.is_none() && input.has_any_length() {
                LARGEST.length as f64
            } else {
                LARGEST.number as f64
            };
            ladder.scale = (ladder.scale * growth).clamp(1.0, top);
            ladder.spent += before - work;
        }
        Ok(())
    }

    /// The steps that one more input may take.
    pub fn share_of_one(&self) -> u64 {
        self.spent / SHARE_OF_ONE
    }

    pub fn coverage(&self) -> Coverage {
        let done = self.frontiers.iter().filter_map(|own| {
            own.done.map(|(number, count)| (count, Size { length: own.length, number }))
        });
        let done = done.filter(|(count, _)| *count > 0).collect_vec();
        let square =
            done.iter().max_by_key(|(count, size)| ((size.length as i64).min(size.number), *count));
        let whole = square.into_iter().chain(done.last()).map(|own| own.1).dedup().collect();
        Coverage { inputs: self.known.len(), whole, reach: self.guesser.examples.reach() }
    }
}

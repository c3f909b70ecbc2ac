//! The small inputs of a game on lists that the first player does not win, by their lengths.

use crate::game::{size, Game, MOST_WORK};
use anyhow::Result;
use grundy_formula::Value;
use grundy_rules::{Budget, Goal, Payoff, Search};
use itertools::Itertools;
use std::collections::BTreeMap;

/// Without a given size, it grows up to this, while there are few inputs and they take few steps.
const LARGEST_SIZE: u64 = 8;
const FEW_INPUTS: usize = 5_000;
/// So many inputs of a group are kept.
const MOST_KEPT: usize = 100;
/// An example is no longer than this, unless all inputs are.
const EXAMPLE_LENGTH: usize = 4;

pub struct Survey<'a> {
    pub game: &'a Game,
    /// The size that it goes up to.
    pub last: u64,
    /// A short input with many different items, which the first player wins by playing.
    pub example: Option<Vec<Value>>,
    /// By the length of each given that has one.
    lengths: BTreeMap<(usize, Vec<usize>), Length>,
}

/// The inputs of one length.
#[derive(Default)]
struct Length {
    count: usize,
    /// Those with the answer 0 and those below it. With scores, all are in the second.
    lists: [Listed; 2],
}

#[derive(Default)]
pub struct Listed {
    pub count: usize,
    /// The first of them, with their answers.
    pub first: Vec<(Vec<Value>, i64)>,
}

/// The lost inputs of one length, or the drawn ones, or with scores all.
pub struct Section<'a> {
    pub label: String,
    pub listed: &'a Listed,
    /// Whether the label says all, as no input of that length is left out.
    pub is_plain: bool,
}

impl<'a> Survey<'a> {
    /// Without `last`, it takes about `steps`.
    pub fn of(game: &'a Game, last: Option<u64>, steps: u64, budget: &Budget) -> Result<Self> {
        let mut survey = Self::up_to(game, last.unwrap_or(1), &budget.part(MOST_WORK));
        let work = budget.part(steps);
        for larger in (2..=LARGEST_SIZE).filter(|_| last.is_none()) {
            let count = game.input().count(size(larger), &game.fixed, &work);
            if survey.is_ok() && count.as_ref().map_or(true, |&count| count > FEW_INPUTS) {
                break;
            }
            match Self::up_to(game, larger, &work) {
                Err(_) if survey.is_ok() && work.is_spent() => break,
                Err(error) if count.is_ok_and(|count| count > 0) => return Err(error),
                next => survey = next,
            }
        }
        survey
    }

    fn up_to(game: &'a Game, last: u64, budget: &Budget) -> Result<Self> {
        let mut survey = Self { game, last, example: None, lengths: BTreeMap::new() };
        let (has_scores, mut best): (bool, (usize, usize)) = (survey.has_scores(), (0, 0));
        let mut search = Search::new(&game.rules, game.goal, budget.clone());
        game.each_answer(size(last), budget, |values, answer| {
            let lists = game.free(values).filter(|own| own.number().is_none());
            let lengths = lists.map(|own| own.items().len()).collect_vec();
            let total: usize = lengths.iter().sum();
            if answer > 0 && (total <= EXAMPLE_LENGTH || survey.example.is_none()) {
                let variety = (total, values.iter().flat_map(Value::numbers).unique().count());
                let is_better = survey.example.is_none() || variety > best;
                if is_better && search.goes_on(game.index, values) {
                    (survey.example, best) = (Some(values.to_vec()), variety);
                }
            }
            let length = survey.lengths.entry((total, lengths)).or_default();
            length.count += 1;
            if has_scores || answer <= 0 {
                let listed = &mut length.lists[usize::from(has_scores || answer < 0)];
                listed.count += 1;
                if listed.first.len() < MOST_KEPT {
                    listed.first.push((values.to_vec(), answer));
                }
            }
        })?;
        Ok(survey)
    }

    pub fn has_scores(&self) -> bool {
        (self.game.rules.payoff, self.game.goal) == (Payoff::Score, Goal::Values)
    }

    pub fn sections(&self) -> Vec<Section<'_>> {
        let can_draw = matches!(self.game.rules.payoff, Payoff::Outcome | Payoff::Score);
        let words = match (self.has_scores(), can_draw) {
            (true, _) => [None, Some("")],
            (_, true) => [Some("drawn"), Some("lost")],
            _ => [Some("lost"), None],
        };
        let lists = self.game.free(&self.game.input().givens).filter(|given| given.of.depth() > 0);
        let mut sections: Vec<Section<'_>> = Vec::new();
        for ((_, lengths), length) in &self.lengths {
            let named = lists.clone().zip(lengths);
            let lengths =
                named.map(|(given, length)| format!("len({}) = {length}, ", given.name)).join("");
            for (word, listed) in words.iter().zip(&length.lists).rev() {
                let label = match *word {
                    None => continue,
                    Some("drawn") if listed.count == 0 => continue,
                    Some("") => format!("{lengths}{} inputs", length.count),
                    Some(word) => format!("{lengths}{} {word} of {}", listed.count, length.count),
                };
                let is_plain = listed.count == length.count && !self.has_scores();
                sections.push(Section { label, listed, is_plain });
            }
        }
        sections
    }
}

//! `play`: a game between the caller and best play.

use super::best_play::{finish, option};
use crate::details::Details;
use crate::drawn::{Choice, Outcome, PlayDetails, Prospect, Step};
use crate::game::Game;
use crate::request::{Request, Verb};
use crate::response::Response;
use crate::text::Text;
use crate::typed::{givens, Words};
use anyhow::{ensure, Context, Result};
use grundy_rules::{
    Budget, Finish, Goal, Payoff, PlayError, Position, Rules, Search, Side, Trouble, Turn,
    INFINITE_SCORE,
};
use itertools::Itertools;

const PLAYING_WORK: u64 = 2_000_000_000;
/// Nobody could choose among more.
const MOST_OPTIONS: usize = 20_000;

/// A game that is under way.
struct Match<'r> {
    rules: &'r Rules,
    search: Search<'r>,
    /// The caller's.
    side: Side,
    start: Vec<Position>,
    turns: Vec<Turn>,
}

/// A position that is too large to be played gets the response of `solve`.
pub fn answer(
    game: &Game,
    request: &Request,
    start: &str,
    side: Side,
    moves: &[usize],
    budget: &Budget,
) -> Result<Response> {
    let words = Words::of(game, start);
    budget.report("searching");
    let played = Match::new(game, &words, side, budget).and_then(|own| own.after(moves));
    let is_too_large =
        |error: &PlayError| error.is_too_large() || error.trouble == Trouble::Endless;
    match played {
        Err(error) if moves.is_empty() && error.downcast_ref().is_some_and(is_too_large) => {
            let verb = Verb::Solve { positions: words.others, limit: None };
            let request =
                Request { verb, parameters: words.named, goal: Goal::Values, ..request.clone() };
            super::run(&request, budget, &|_| {})
        }
        played => Ok(Response::new(true, Text::default(), Details::Play(played?))),
    }
}

impl<'r> Match<'r> {
    fn new(game: &'r Game, words: &Words, side: Side, budget: &Budget) -> Result<Self> {
        let rules = &game.rules;
        let is_sum = !rules.has_given && rules.payoff == Payoff::Grundy && words.others.len() > 1;
        let parts = if is_sum { words.others.chunks(1).collect() } else { vec![&words.others[..]] };
        let inputs: Vec<_> =
            parts.into_iter().map(|own| givens(game, &words.named, own)).try_collect()?;
        ensure!(
            inputs.iter().map(|(_, values)| &values[values.len() - rules.constants..]).all_equal(),
            "the positions of a sum share their parameters; name each once, as in k=3"
        );
        // Who wins needs far fewer positions than a Grundy value does.
        let goal =
            if rules.payoff == Payoff::Grundy && !is_sum { Goal::Winner } else { Goal::Values };
        let mut search = Search::new(rules, goal, budget.part(PLAYING_WORK));
        let start =
            inputs.iter().map(|(index, values)| search.start(*index, values)).try_collect()?;
        Ok(Self { rules, search, side, start, turns: Vec::new() })
    }

    fn after(mut self, moves: &[usize]) -> Result<PlayDetails> {
        let mut moves = moves.iter();
        loop {
            let (sum, mover) = self
                .turns
                .last()
                .map_or((&self.start, Side::A), |last| (&last.left, last.mover.other()));
            let sum = sum.clone();
            if let Some(ending) = self.search.ending(&sum, mover)? {
                return self.details(&sum, mover, Vec::new(), Some(ending));
            }
            let mut options = if mover == self.side {
                self.search.turns(&sum, mover)?
            } else {
                Vec::from_iter(self.search.best_turn(&sum, mover)?)
            };
            ensure!(options.len() <= MOST_OPTIONS, PlayError::of_game(Trouble::OutOfMemory));
            if options.is_empty() {
                return self.details(&sum, mover, options, Some(Finish::Stuck(mover)));
            }
            let Some(&index) = (if mover == self.side { moves.next() } else { Some(&0) }) else {
                return self.details(&sum, mover, options, None);
            };
            let turn = options.drain(..).nth(index);
            self.turns.push(turn.with_context(|| format!("there is no move number {index}"))?);
        }
    }

    /// The caller's points in some turns, less the engine's.
    fn lead<'t>(&self, turns: impl IntoIterator<Item = &'t Turn>) -> i128 {
        let points = |turn: &Turn| {
            i128::from(turn.option.gain) * if turn.mover == self.side { 1 } else { -1 }
        };
        turns.into_iter().map(points).sum()
    }

    fn in_points(&self, lead: i128) -> Option<String> {
        (self.rules.payoff == Payoff::Score).then(|| lead.to_string())
    }

    fn prospect(&mut self, sum: &[Position], mover: Side, lead: i128) -> Result<Prospect> {
        let rest = self.side.sign() * self.search.prospect(sum, mover)?;
        let is_endless = self.rules.loopy.is_some() && rest.abs() == INFINITE_SCORE;
        let lead = i128::from(rest) + if is_endless { 0 } else { lead };
        Ok(Prospect { outcome: Outcome::of(lead, self.rules.payoff), lead: self.in_points(lead) })
    }

    fn details(
        &mut self,
        sum: &[Position],
        mover: Side,
        options: Vec<Turn>,
        end: Option<Finish>,
    ) -> Result<PlayDetails> {
        let (rules, lead) = (self.rules, self.lead(&self.turns));
        let mut choices: Vec<Choice> = Vec::new();
        for turn in &options {
            choices.push(Choice {
                from: (sum.len() > 1).then(|| rules.write(&turn.from)),
                to: option(rules, &turn.option.parts, turn.option.gain),
                prospect: self.prospect(&turn.left, mover.other(), lead + self.lead([turn]))?,
            });
        }
        let step = |turn: &Turn| Step {
            mover: turn.mover,
            left: option(rules, &turn.left, turn.option.gain),
        };
        Ok(PlayDetails {
            start: option(rules, &self.start, 0),
            history: self.turns.iter().map(step).collect(),
            position: option(rules, sum, 0),
            lead: self.in_points(lead),
            prospect: self.prospect(sum, mover, lead)?,
            options: choices,
            finish: end.map(|end| finish(rules, &self.turns, end)),
        })
    }
}

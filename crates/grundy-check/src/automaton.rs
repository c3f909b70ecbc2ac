//! Sets of tuples of natural numbers, as finite automata that read their digits.
//!
//! The numbers are written one under another, each on a track. An automaton reads the columns from
//! the left, and each column one track at a time. So it has a layer of states for each track.

use crate::refusal::{Obstacle, Result};
use grundy_formula::Numeration;
use grundy_rules::Budget;
use indexmap::IndexSet;
use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::collections::VecDeque;
use std::hash::Hash;

pub type Track = u32;
pub type State = u32;
/// A sorted set. Millions are kept, so it has no spare room.
type States = Box<[State]>;

/// In each layer, the one state from which nothing is accepted.
pub const DEAD: State = 0;

/// The steps of a budget that making and minimising a transition take.
const MAKING_COST: u64 = 45;
const MINIMISING_COST: u64 = 9;
/// Beyond each of these numbers of transitions, one more of the processor's caches is too small.
const CACHED_TRANSITIONS: usize = 100_000;
const FAR_CACHED_TRANSITIONS: usize = 1_000_000;
/// This bounds the memory.
const MOST_TRANSITIONS: usize = 6_000_000;

fn cost(each: u64, count: usize, all: usize) -> u64 {
    match all {
        ..CACHED_TRANSITIONS => each * count as u64,
        CACHED_TRANSITIONS..FAR_CACHED_TRANSITIONS => 3 * each * count as u64,
        FAR_CACHED_TRANSITIONS..MOST_TRANSITIONS => 10 * each * count as u64,
        _ => u64::MAX,
    }
}

/// It is minimal, accepts only valid digits, and ignores leading columns of zeros. It puts no
/// condition on a track that it does not have.
#[derive(Clone)]
pub struct Automaton {
    /// In rising order.
    tracks: Vec<Track>,
    radix: usize,
    /// For each state of a layer and each digit, a state of the next layer. The first follows the last.
    layers: Vec<Vec<State>>,
    /// For the states of the first layer.
    accepts: Vec<bool>,
    start: State,
}

impl Automaton {
    /// Everything or nothing.
    pub fn constant(truth: bool) -> Self {
        Self {
            tracks: Vec::new(),
            radix: 0,
            layers: Vec::new(),
            accepts: vec![false, true],
            start: truth.into(),
        }
    }

    pub fn tracks(&self) -> &[Track] {
        &self.tracks
    }

    pub fn start(&self) -> State {
        self.start
    }

    /// For the states between columns.
    pub fn accepts(&self) -> &[bool] {
        &self.accepts
    }

    pub fn is_empty(&self) -> bool {
        self.start == DEAD
    }

    #[inline]
    pub fn next(&self, layer: usize, state: State, digit: u32) -> State {
        self.layers[layer][state as usize * self.radix + digit as usize]
    }

    /// The state after a whole column.
    pub fn after(&self, state: State, digit: impl Fn(Track) -> u32) -> State {
        let tracks = self.tracks.iter().enumerate();
        tracks.fold(state, |state, (layer, &track)| self.next(layer, state, digit(track)))
    }

    /// The same set on other tracks, which must be in the same order.
    pub fn renamed(&self, rename: impl Fn(Track) -> Track) -> Self {
        let tracks: Vec<Track> = self.tracks.iter().copied().map(rename).collect();
        assert!(tracks.is_sorted_by(|a, b| a < b), "the tracks changed their order");
        Self { tracks, ..self.clone() }
    }

    /// The first in alphabetical order of the shortest words that it accepts.
    fn first_word(&self) -> Option<Vec<u32>> {
        type Node = (usize, State);
        let start: Node = (0, self.start);
        let mut came_from: FxHashMap<Node, (Node, u32)> = FxHashMap::default();
        let mut waiting: VecDeque<Node> = VecDeque::from_iter((!self.is_empty()).then_some(start));
        while let Some(node @ (layer, state)) = waiting.pop_front() {
            if layer == 0 && self.accepts[state as usize] {
                let steps = std::iter::successors(came_from.get(&node), |(before, _)| {
                    came_from.get(before)
                });
                return Some(
                    steps.map(|&(_, digit)| digit).collect_vec().into_iter().rev().collect(),
                );
            }
            for digit in 0..self.radix as u32 {
                let next: Node = ((layer + 1) % self.layers.len(), self.next(layer, state, digit));
                if next.1 != DEAD && next != start && !came_from.contains_key(&next) {
                    came_from.insert(next, (node, digit));
                    waiting.push_back(next);
                }
            }
        }
        None
    }

    /// Moore's algorithm: classes of states are split until no digit tells two in a class apart.
    fn minimised(self, budget: &Budget) -> Result<Self> {
        let mut classes: Vec<State> = self.accepts.iter().map(|&accepts| accepts.into()).collect();
        let mut layers: Vec<Vec<State>> = vec![Vec::new(); self.layers.len()];
        loop {
            let mut later: Vec<State> = classes.clone();
            for (layer, next) in self.layers.iter().enumerate().rev() {
                budget.spend(cost(MINIMISING_COST, next.len(), next.len()))?;
                let rows: Vec<State> = next.iter().map(|&state| later[state as usize]).collect();
                let mut distinct: IndexSet<(bool, &[State]), FxBuildHasher> = IndexSet::default();
                later.clear();
                for (state, row) in rows.chunks(self.radix).enumerate() {
                    later.push(
                        distinct.insert_full((layer == 0 && self.accepts[state], row)).0 as State,
                    );
                }
                layers[layer] = distinct.iter().flat_map(|(_, row)| *row).copied().collect();
            }
            if later == classes {
                let mut accepts: Vec<bool> = vec![false; layers[0].len() / self.radix];
                classes
                    .iter()
                    .zip(&self.accepts)
                    .for_each(|(&class, &own)| accepts[class as usize] = own);
                return Ok(Self { layers, accepts, start: classes[self.start as usize], ..self });
            }
            classes = later;
        }
    }
}

/// Makes automata in one numeration, within a budget.
pub struct Space {
    pub numeration: Numeration,
    pub budget: Budget,
}

impl Space {
    /// The automaton whose states are what `step` reaches from `start`. `step` is given a layer and a
    /// digit, and gives `None` for the dead state.
    ///
    /// # Panics
    /// If a leading column of zeros matters.
    pub fn explore<S: Clone + Eq + Hash>(
        &self,
        tracks: &[Track],
        start: S,
        mut step: impl FnMut(&S, usize, u32) -> Option<S>,
        accepts: impl Fn(&S) -> bool,
    ) -> Result<Automaton> {
        assert!(tracks.is_sorted_by(|a, b| a < b), "the tracks are out of order");
        if tracks.is_empty() {
            return Ok(Automaton::constant(accepts(&start)));
        } else if tracks.len() > u32::BITS as usize {
            return Err(Obstacle::TooLarge);
        }
        let (numeration, radix) = (self.numeration, self.numeration.radix());
        // With each state go two bits for each track: the match of its last digits.
        let mut found: Vec<IndexSet<(S, u64), FxBuildHasher>> =
            vec![IndexSet::default(); tracks.len()];
        let mut layers: Vec<Vec<State>> = vec![vec![DEAD; radix as usize]; tracks.len()];
        found[0].insert((start, 0));
        let mut layer: usize = 0;
        let mut transitions: usize = 0;
        while layers[layer].len() / radix as usize <= found[layer].len() {
            let following = (layer + 1) % tracks.len();
            while let Some((state, matches)) =
                found[layer].get_index(layers[layer].len() / radix as usize - 1).cloned()
            {
                transitions += radix as usize;
                self.budget.spend(cost(MAKING_COST, radix as usize, transitions))?;
                let (matched, others) = (matches >> (2 * layer) & 3, matches & !(3 << (2 * layer)));
                for digit in 0..radix {
                    let next = numeration.after(matched as usize, digit).and_then(|matched| {
                        Some((
                            step(&state, layer, digit)?,
                            others | (matched as u64) << (2 * layer),
                        ))
                    });
                    layers[layer].push(
                        next.map_or(DEAD, |next| found[following].insert_full(next).0 as State + 1),
                    );
                }
            }
            layer = following;
        }
        let accepts =
            [false].into_iter().chain(found[0].iter().map(|(state, _)| accepts(state))).collect();
        drop(found);
        let whole =
            Automaton { tracks: tracks.to_vec(), radix: radix as usize, layers, accepts, start: 1 };
        let minimal = whole.minimised(&self.budget)?;
        assert_eq!(minimal.after(minimal.start, |_| 0), minimal.start, "leading zeros matter");
        Ok(minimal)
    }

    /// The tuples for which `rule` holds of being in `left` and being in `right`.
    pub fn combine(
        &self,
        left: &Automaton,
        right: &Automaton,
        rule: fn(bool, bool) -> bool,
    ) -> Result<Automaton> {
        let tracks: Vec<Track> = left.tracks.iter().merge(&right.tracks).dedup().copied().collect();
        let own_layers = |side: &Automaton| {
            tracks.iter().map(|track| side.tracks.binary_search(track).ok()).collect_vec()
        };
        let (left_layers, right_layers) = (own_layers(left), own_layers(right));
        let is_hopeless = [[false, false], [false, true], [true, false], [true, true]]
            .map(|[x, y]| !(rule(false, false) || rule(x, false) || rule(false, y) || rule(x, y)));
        let step = |&(x, y): &(State, State), layer: usize, digit: u32| {
            let x = left_layers[layer].map_or(x, |own| left.next(own, x, digit));
            let y = right_layers[layer].map_or(y, |own| right.next(own, y, digit));
            (!is_hopeless[2 * usize::from(x != DEAD) + usize::from(y != DEAD)]).then_some((x, y))
        };
        let accepts =
            |&(x, y): &(State, State)| rule(left.accepts[x as usize], right.accepts[y as usize]);
        self.explore(&tracks, (left.start, right.start), step, accepts)
    }

    pub fn and(&self, left: &Automaton, right: &Automaton) -> Result<Automaton> {
        match (left, right) {
            (constant, other) | (other, constant) if constant.tracks.is_empty() => {
                Ok(if constant.is_empty() { constant } else { other }.clone())
            }
            _ => self.combine(left, right, |x, y| x && y),
        }
    }

    pub fn or(&self, left: &Automaton, right: &Automaton) -> Result<Automaton> {
        match (left, right) {
            (empty, other) | (other, empty) if empty.is_empty() => Ok(other.clone()),
            _ => self.combine(left, right, |x, y| x || y),
        }
    }

    pub fn without(&self, left: &Automaton, right: &Automaton) -> Result<Automaton> {
        self.combine(left, right, |x, y| x && !y)
    }

    /// The tuples that some numbers on the hidden tracks complete to one of the set.
    pub fn hide(&self, mut set: Automaton, is_hidden: impl Fn(Track) -> bool) -> Result<Automaton> {
        while let Some(layer) = set.tracks.iter().rposition(|&track| is_hidden(track)) {
            set = self.hide_layer(&set, layer)?;
        }
        Ok(set)
    }

    /// The subset construction.
    fn hide_layer(&self, set: &Automaton, hidden: usize) -> Result<Automaton> {
        let mut tracks: Vec<Track> = set.tracks.clone();
        tracks.remove(hidden);
        if tracks.is_empty() || set.is_empty() {
            return Ok(Automaton::constant(!set.is_empty()));
        }
        let read = |states: &[State], layer: usize, digits: std::ops::Range<u32>| {
            let (mut next, mut count) = (vec![DEAD; states.len() * digits.len()], 0);
            for &state in states {
                for digit in digits.clone() {
                    // A dead state is written over, as a branch on it could not be predicted.
                    next[count] = set.next(layer, state, digit);
                    count += usize::from(next[count] != DEAD);
                }
            }
            next.truncate(count);
            next.sort_unstable();
            next.dedup();
            next
        };
        let any = 0..set.radix as u32;
        let step = |states: &States, layer: usize, digit: u32| {
            self.budget.charge(MAKING_COST + 4 * (states.len() * set.radix) as u64);
            let (own, digit) = (layer + usize::from(layer >= hidden), digit..digit + 1);
            let next = match hidden {
                0 if layer == 0 => read(&read(states, 0, any.clone()), 1, digit),
                _ if hidden == own + 1 => read(&read(states, own, digit), hidden, any.clone()),
                _ => read(states, own, digit),
            };
            (!next.is_empty()).then(|| States::from(&next[..]))
        };
        // The hidden number may be longer than the others. The start stays in, so this only grows.
        let mut start = States::from([set.start]);
        while let Some(more) = (0..tracks.len())
            .try_fold(start.clone(), |states, layer| step(&states, layer, 0))
            .filter(|more| *more != start)
        {
            start = more;
        }
        let accepts = |states: &States| states.iter().any(|&state| set.accepts[state as usize]);
        self.explore(&tracks, start, step, accepts)
    }

    /// A short tuple of the set, as the number on each track. With one track it is the least.
    pub fn example(&self, set: &Automaton) -> Result<Option<FxHashMap<Track, i128>>> {
        let Some(word) = set.first_word() else { return Ok(None) };
        let number = |(layer, &track): (usize, &Track)| {
            let digits: Vec<u32> =
                word.iter().copied().skip(layer).step_by(set.tracks.len()).collect();
            Ok((track, self.numeration.number(&digits).ok_or(Obstacle::TooLarge)?))
        };
        set.tracks.iter().enumerate().map(number).collect::<Result<_>>().map(Some)
    }
}

//! Shows that a set lies within the shadows of others, without making an automaton for those.
//!
//! This is the subset construction, run beside the set. More states can only accept more, so where a
//! subset has been followed from some state of the set, no larger one need be. A subset also loses
//! each state that accepts no more than another of its states does.

use crate::automaton::{Automaton, Space, State, Track, DEAD};
use crate::refusal::Result;
use grundy_rules::Budget;
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::collections::VecDeque;
use std::rc::Rc;

/// The steps for a subset, for each of its states, and for comparing it with another.
const SUBSET_COST: u64 = 150;
const STATE_COST: u64 = 25;
const COMPARING_COST: u64 = 3;
/// The steps for following a pair of states.
const PAIR_COST: u64 = 120;
/// The first subsets keep all their states, as most searches end before it would pay to order those.
const UNPRUNED: usize = 2_000;

/// Sorted pairs of a cover's index and one of its states.
#[derive(PartialEq)]
struct Subset {
    states: Vec<(u32, State)>,
    /// A bit for each state, which several share. It rules out most inclusions at once.
    bits: u128,
}

impl Subset {
    fn new(states: Vec<(u32, State)>) -> Self {
        let bit = |&(cover, state): &(u32, State)| 1 << ((state + 37 * cover) % u128::BITS);
        Self { bits: states.iter().map(bit).fold(0, |all, own: u128| all | own), states }
    }

    fn is_within(&self, other: &Self) -> bool {
        let mut rest = other.states.iter();
        self.bits & !other.bits == 0
            && self.states.iter().all(|own| rest.find(|&next| next >= own) == Some(own))
    }
}

struct Covers<'a> {
    all: &'a [Automaton],
    radix: u32,
    /// For each visible track and each cover, the layers that are read with it, and whether each is hidden.
    layers: Vec<Vec<Vec<(usize, bool)>>>,
}

/// A layer and two of its states.
type Pair = (usize, State, State);

/// Which states of an automaton accept nothing that another does not, as far as that has been asked.
struct Order<'a> {
    automaton: &'a Automaton,
    radix: u32,
    known: FxHashMap<Pair, bool>,
}

impl Order<'_> {
    /// It is so unless some digits lead from the two to a pair that shows otherwise.
    fn is_below(&mut self, lower: State, upper: State, budget: &Budget) -> bool {
        if let Some(&known) = self.known.get(&(0, lower, upper)) {
            return known;
        }
        let (automaton, layers) = (self.automaton, self.automaton.tracks().len());
        // Each pair that is reached, with the index of the one before it.
        let mut reached: IndexMap<Pair, usize, FxBuildHasher> =
            IndexMap::from_iter([((0, lower, upper), 0)]);
        let mut index: usize = 0;
        while let Some((&pair @ (layer, lower, upper), _)) = reached.get_index(index) {
            budget.charge(PAIR_COST);
            let is_refuted = upper == DEAD
                || (layer == 0
                    && automaton.accepts()[lower as usize]
                    && !automaton.accepts()[upper as usize]);
            match self.known.get(&pair).copied().or(is_refuted.then_some(false)) {
                Some(true) => {}
                Some(false) => {
                    let path =
                        std::iter::successors(Some(index), |&own| (own > 0).then(|| reached[own]));
                    self.known
                        .extend(path.filter_map(|own| Some((*reached.get_index(own)?.0, false))));
                    return false;
                }
                None => {
                    for digit in 0..self.radix {
                        let [lower, upper] =
                            [lower, upper].map(|own| automaton.next(layer, own, digit));
                        if lower != DEAD && lower != upper {
                            reached.entry(((layer + 1) % layers, lower, upper)).or_insert(index);
                        }
                    }
                }
            }
            index += 1;
        }
        self.known.extend(reached.into_keys().map(|pair| (pair, true)));
        true
    }
}

/// The automata are minimal, so no two states are each below the other.
fn without_lower_states(subset: Subset, orders: &mut [Order<'_>], budget: &Budget) -> Subset {
    let mut kept: Vec<(u32, State)> = Vec::new();
    for own in subset.states.chunk_by(|a, b| a.0 == b.0) {
        let order = &mut orders[own[0].0 as usize];
        budget.charge(COMPARING_COST * own.len().pow(2) as u64);
        let mut is_below = |lower: State| {
            own.iter().any(|&(_, upper)| lower != upper && order.is_below(lower, upper, budget))
        };
        kept.extend(own.iter().filter(|&&(_, state)| !is_below(state)));
    }
    Subset::new(kept)
}

impl<'a> Covers<'a> {
    /// A hidden track is read with the last visible one before it, or else with the first.
    fn new(all: &'a [Automaton], visible: &[Track], radix: u32) -> Self {
        let mut layers = vec![vec![Vec::new(); all.len()]; visible.len()];
        for (index, cover) in all.iter().enumerate() {
            for (layer, track) in cover.tracks().iter().enumerate() {
                let place = visible.partition_point(|own| own <= track).saturating_sub(1);
                layers[place][index].push((layer, visible[place] != *track));
            }
        }
        Self { all, radix, layers }
    }

    fn after(&self, subset: &Subset, place: usize, digit: u32) -> Subset {
        let (mut all, mut states, mut next): (Vec<(u32, State)>, Vec<State>, Vec<State>) =
            Default::default();
        for own in subset.states.chunk_by(|a, b| a.0 == b.0) {
            let (index, cover) = (own[0].0, &self.all[own[0].0 as usize]);
            states.extend(own.iter().map(|&(_, state)| state));
            for &(layer, is_hidden) in &self.layers[place][index as usize] {
                for digit in if is_hidden { 0..self.radix } else { digit..digit + 1 } {
                    next.extend(
                        states
                            .iter()
                            .map(|&own| cover.next(layer, own, digit))
                            .filter(|&own| own != DEAD),
                    );
                }
                next.sort_unstable();
                next.dedup();
                states.clear();
                std::mem::swap(&mut states, &mut next);
            }
            all.extend(states.drain(..).map(|state| (index, state)));
        }
        Subset::new(all)
    }

    /// The hidden numbers may be longer than the others. Each start stays in, so this only grows.
    fn start(&self) -> Subset {
        let starts = (0..).zip(self.all).map(|(index, cover)| (index, cover.start()));
        let mut start = Subset::new(starts.filter(|own| own.1 != DEAD).collect());
        loop {
            let first = self.after(&start, 0, 0);
            let more = (1..self.layers.len()).fold(first, |own, place| self.after(&own, place, 0));
            if more == start {
                return start;
            }
            start = more;
        }
    }

    fn accepts(&self, subset: &Subset) -> bool {
        subset
            .states
            .iter()
            .any(|&(index, state)| self.all[index as usize].accepts()[state as usize])
    }
}

impl Space {
    /// Whether some numbers on the other tracks complete each tuple of `set` to one of a cover. `visible`
    /// is sorted and not empty, and has the set's tracks.
    pub fn is_covered(
        &self,
        set: &Automaton,
        covers: &[Automaton],
        visible: &[Track],
    ) -> Result<bool> {
        // Now it has a layer for each visible track, and takes only valid digits there.
        let set = self.combine(
            set,
            &self.explore(visible, (), |_, _, _| Some(()), |_| true)?,
            |x, y| x && y,
        )?;
        assert_eq!(set.tracks(), visible);
        let radix = self.numeration.radix();
        let order = |automaton| Order { automaton, radix, known: FxHashMap::default() };
        let mut orders: Vec<Order<'_>> = covers.iter().map(order).collect();
        let (covers, mut count): (Covers<'_>, usize) = (Covers::new(covers, visible, radix), 0);
        let mut followed: FxHashMap<(usize, State), Vec<Rc<Subset>>> = FxHashMap::default();
        let start = Rc::new(covers.start());
        followed.insert((0, set.start()), vec![start.clone()]);
        let mut waiting: VecDeque<(usize, State, Rc<Subset>)> = [(0, set.start(), start)].into();
        while let Some((layer, state, subset)) = waiting.pop_front() {
            if layer == 0 && set.accepts()[state as usize] && !covers.accepts(&subset) {
                return Ok(false);
            } else if Rc::strong_count(&subset) == 1 {
                // A smaller one has taken its place.
                continue;
            }
            let moves = (0..covers.radix).map(|digit| (digit, set.next(layer, state, digit)));
            for (digit, next) in moves.filter(|own| own.1 != DEAD) {
                let (mut after, following) =
                    (covers.after(&subset, layer, digit), (layer + 1) % visible.len());
                count += 1;
                if following == 0 && count > UNPRUNED {
                    after = without_lower_states(after, &mut orders, &self.budget);
                }
                let known = followed.entry((following, next)).or_default();
                let states = (subset.states.len() + after.states.len()) as u64;
                self.budget.spend(
                    SUBSET_COST + STATE_COST * states + COMPARING_COST * known.len() as u64,
                )?;
                if !known.iter().any(|own| own.is_within(&after)) {
                    known.retain(|own| !after.is_within(own));
                    let after = Rc::new(after);
                    known.push(after.clone());
                    waiting.push_back((following, next, after));
                }
            }
        }
        Ok(true)
    }
}

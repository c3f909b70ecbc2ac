//! Codeforces 1996G, Penacony: keep the fewest roads of a ring so that m pairs stay connected.
//!
//! Draw each pair as a chord. Roads that no chord separates can all go together, so drop the
//! largest region.

use ccpc_chords::circle::Circle;
use judge_io::{answer, int, random_seed, Cases};
use proconio::{input, read_value};

fn main() {
    let mut circle = Circle::new(random_seed());
    Cases::Counted.each(|input| {
        input! {
            from &mut *input,
            houses: with int("n", 1..=1_000_000_000_u64),
            pairs: with int("m", 1..=10_000_000_u32),
        }
        let mut chords = Vec::new();
        let mut house = || read_value!(from &mut *input, with int("a house", 1..=houses)) - 1;
        (0..pairs).for_each(|_| chords.push([house(), house()]));
        answer(
            houses
                - circle
                    .regions(houses, &chords, |roads| roads.end - roads.start)
                    .max()
                    .unwrap_or(0),
        );
    });
}

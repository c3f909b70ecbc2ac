//! The search for a smaller input that fails.

use super::arena::{Arena, Failure, Trial};
use super::simpler::{simpler_inputs, weight};
use super::CASES_PER_ROUND;
use anyhow::Result;
use std::time::{Duration, Instant};

const SHRINKING_TIME: Duration = Duration::from_secs(15);
/// Fresh cases up to this size are tried even after a failure below it, as they may be shorter.
const SMALL_SIZE: u64 = 8;
/// How many fresh cases to try at each smaller size.
const TRIES_PER_SIZE: u64 = 6;

/// Tries the round's cases alone, then fresh small ones, and then cuts down the best of them.
pub fn shrink(arena: &Arena<'_>, mut best: Failure, first_seed: u64, size: u64) -> Result<Failure> {
    let start = Instant::now();
    let mut fresh: Vec<(u64, u64)> = (0..CASES_PER_ROUND).map(|case| (case, size)).collect();
    for size in 1..=size.max(SMALL_SIZE) {
        fresh.extend((0..TRIES_PER_SIZE).map(|case| (size * TRIES_PER_SIZE + case, size)));
    }
    for (case, size) in fresh {
        if start.elapsed() > SHRINKING_TIME / 2 {
            break;
        }
        // The failure in hand matters more than a generator that breaks at some size.
        if let Ok(input) = arena.generate(first_seed.wrapping_add(case), size, 1) {
            improve(arena, &mut best, &input)?;
        }
    }

    // Most cuts break the format, and only the problem's reader can tell which.
    let mut may_improve = arena.can_validate();
    while may_improve {
        may_improve = false;
        for input in simpler_inputs(&best.input.clone()) {
            if start.elapsed() > SHRINKING_TIME {
                return Ok(best);
            }
            if improve(arena, &mut best, &input)? {
                may_improve = true;
                break;
            }
        }
    }
    Ok(best)
}

/// Takes `input` for the best if it is simpler, and the same program fails on it.
fn improve(arena: &Arena<'_>, best: &mut Failure, input: &str) -> Result<bool> {
    if weight(input) >= weight(&best.input) {
        return Ok(false);
    }
    match arena.try_input(input)? {
        Trial::Failed(failure) if failure.culprit == best.culprit => {
            *best = failure;
            Ok(true)
        }
        _ => Ok(false),
    }
}

//! The solution against exact arithmetic, and the judge's rule against the real game.

use itertools::{iproduct, Itertools};
use poj_2315::divisor::Divisor;
use poj_2315::tools::brute::{exact_revolutions, Heaps, Search};
use poj_2315::tools::{explain::explain, generate::CLOSE_CALLS};
use poj_2315::{revolutions, Pitch, MAX_LENGTH};
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

/// Balls of radius 1 that need `sizes` revolutions.
fn pitch(sizes: &[u64], kick: u64, per_turn: u64) -> Pitch {
    let length = |whole: u64| (whole as f64 * std::f64::consts::TAU) as u32 + 1;
    let distances = sizes.iter().map(|size| length(size - 1)).collect();
    Pitch { per_turn, reach: length(kick), radius: 1, distances }
}

/// The heaps after the turn that the explanation names, which must be legal.
fn after_explained_move(pitch: &Pitch) -> Option<Heaps> {
    let text = explain(pitch);
    let turn = text.lines().find(|line| line.starts_with("winning move"))?;
    let mut heaps = Heaps::of(pitch);
    let kicks = turn.split("ball ").skip(1).map(|kick| {
        let (ball, _, count) = kick.split(' ').next_tuple().unwrap();
        (ball.parse::<usize>().unwrap() - 1, count.parse::<u64>().unwrap())
    });
    let kicks = kicks.collect_vec();
    assert!((1..=pitch.per_turn).contains(&(kicks.len() as u64)), "{text}");
    assert!(kicks.iter().map(|kick| kick.0).all_unique());
    for (ball, count) in kicks {
        assert!((1..=heaps.kick).contains(&count), "{text}");
        heaps.sizes[ball] -= count;
    }
    Some(heaps)
}

#[test]
fn quotients_are_exact_around_the_convergents() {
    for (a, b, times, radius) in
        iproduct!(CLOSE_CALLS, CLOSE_CALLS, 1..40, [1, 2, 7, 113, 65_501_488])
    {
        for length in [a.saturating_mul(times), a.saturating_mul(times).saturating_add(b)] {
            let length = length.min(MAX_LENGTH);
            assert_eq!(
                u64::from(revolutions(length, Divisor::new(radius))),
                exact_revolutions(length, radius)
            );
        }
    }
}

#[test]
fn reciprocals_divide_exactly_next_to_every_last_multiple() {
    let near_powers = (1..=30).flat_map(|bit| [(1 << bit) - 1, 1 << bit, (1 << (bit - 1)) + 1]);
    for value in (1..100_000).chain(near_powers) {
        let top: u32 = (1 << 28) - 1;
        for dividend in [0, top, top / value * value, (top / value * value).saturating_sub(1)] {
            let divisor = Divisor::new(value);
            assert_eq!(
                (divisor.quotient(dividend), divisor.remainder(dividend)),
                (dividend / value, dividend % value)
            );
        }
    }
}

#[test]
fn follows_the_judges_rule_over_the_accepted_range() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut bob_wins = 0;
    for _ in 0..20_000 {
        let mut length = || rng.random_range(1..=MAX_LENGTH) / 10_u32.pow(rng.random_range(0..10));
        let [reach, radius, a, b, c] = [(); 5].map(|()| length().max(1));
        let distances = (0..rng.random_range(1..9)).map(|i| [a, a, b, b, c][i % 5]).collect();
        let per_turn = [1, 1, 2, 3, u64::MAX][rng.random_range(0..5)];
        let pitch = Pitch { per_turn, reach, radius, distances };
        let expected = Heaps::of(&pitch).rule_says_alice();
        assert_eq!(pitch.clone().alice_wins(), expected, "{pitch:?}");
        bob_wins += usize::from(!expected);
    }
    assert!((2_000..18_000).contains(&bob_wins));
}

#[test]
fn the_real_game_differs_only_with_four_balls_and_two_a_turn() {
    let mut differing = Vec::new();
    for (balls, per_turn, kick) in iproduct!(1..=4, 1..=4, 0..=4) {
        let mut search = Search::new(kick, per_turn);
        for sizes in (1..=9).combinations_with_replacement(balls) {
            if pitch(&sizes, kick, per_turn).alice_wins() != search.wins(&sizes) {
                differing.push((balls, per_turn));
            }
        }
    }
    assert_eq!(differing.into_iter().unique().collect_vec(), [(4, 2)]);
}

#[test]
fn the_known_counterexamples_get_the_judges_answer() {
    for (distances, truth) in [([1, 1, 1, 19], true), ([1, 1, 19, 32], false)] {
        let pitch = Pitch { per_turn: 2, reach: 19, radius: 1, distances: distances.to_vec() };
        assert_eq!(Search::new(3, 2).wins(&Heaps::of(&pitch).sizes), truth);
        assert!(explain(&pitch).contains("disagrees with the rule"));
        assert_eq!(pitch.alice_wins(), !truth);
    }
}

#[test]
fn explained_moves_win_the_real_game() {
    for (per_turn, kick) in iproduct!(1..=3, 0..=3) {
        let mut search = Search::new(kick, per_turn);
        for sizes in (1..=4).combinations_with_replacement(4) {
            let after = after_explained_move(&pitch(&sizes, kick, per_turn));
            assert_eq!(after.is_some(), search.wins(&sizes));
            assert!(!after.is_some_and(|heaps| search.wins(&heaps.sizes)));
        }
    }
}

#[test]
fn explained_moves_on_large_pitches_win_by_the_rule() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(2);
    for per_turn in (1..=6).cycle().take(300) {
        let sizes = (0..8).map(|_| rng.random_range(1000..100_000)).collect_vec();
        let pitch = pitch(&sizes, rng.random_range(1..300), per_turn);
        let after = after_explained_move(&pitch);
        assert_eq!(after.is_some(), pitch.alice_wins());
        assert!(!after.is_some_and(|heaps| heaps.rule_says_alice()));
    }
}

//! References that use neither hashing nor a period.

use crate::{Board, Reused};
use itertools::Itertools;
use std::collections::HashMap;

/// The value by search while few points are free, and then by regions; `None` past 2,000 points.
pub fn value(board: &Board) -> Option<u64> {
    match board.points {
        2001.. => None,
        _ if free_points(board).len() <= 10 => Some(search(board)),
        _ => Some(by_regions(board)),
    }
}

/// The lowest endpoint that is used twice, found without the solution's sweep.
pub fn reused_endpoint(board: &Board) -> Option<Reused> {
    let ends = board.chords.iter().flatten().copied().zip(0_usize..).sorted();
    let (_, (point, end)) = ends.tuple_windows().find(|(first, second)| first.0 == second.0)?;
    Some(Reused { chord: end / 2, point })
}

fn free_points(board: &Board) -> Vec<u64> {
    (0..board.points).filter(|point| !board.chords.iter().flatten().contains(point)).collect()
}

fn separates([a, b]: [u64; 2], [c, d]: [u64; 2]) -> bool {
    let inside = |point: u64| a.min(b) < point && point < a.max(b);
    inside(c) != inside(d)
}

/// Every chord that may be drawn.
pub fn moves(board: &Board) -> Vec<[u64; 2]> {
    let pairs = free_points(board).into_iter().array_combinations();
    pairs.filter(|&new| !board.chords.iter().any(|&old| separates(old, new))).collect()
}

/// The value, by playing every game to its end.
pub fn search(board: &Board) -> u64 {
    search_among(moves(board), &mut HashMap::new())
}

fn search_among(legal: Vec<[u64; 2]>, known: &mut HashMap<Vec<[u64; 2]>, u64>) -> u64 {
    if let Some(&value) = known.get(&legal) {
        return value;
    }
    let mut seen = 0_u64;
    for &drawn in &legal {
        let apart = |&other: &[u64; 2]| {
            !other.iter().any(|end| drawn.contains(end)) && !separates(drawn, other)
        };
        seen |= 1 << search_among(legal.iter().copied().filter(apart).collect(), known);
    }
    known.insert(legal, seen.trailing_ones().into());
    seen.trailing_ones().into()
}

/// The value, from the side of each chord that each point is on and a table with no period.
pub fn by_regions(board: &Board) -> u64 {
    let sides =
        |point: u64| board.chords.iter().map(|&[a, b]| (a < point) != (b < point)).collect_vec();
    let mut table: Vec<u64> = Vec::new();
    for size in 0..=board.points as usize {
        let seen =
            (2..=size).fold(0_u64, |seen, end| seen | 1 << (table[end - 2] ^ table[size - end]));
        table.push(seen.trailing_ones().into());
    }
    free_points(board).into_iter().counts_by(sides).values().fold(0, |sum, &size| sum ^ table[size])
}

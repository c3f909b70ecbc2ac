//! Two free points can be joined only if no chord separates them, so the free points fall into
//! independent regions. A move in a region uses two points and splits the rest in two, which is
//! Dawson's Kayles, the octal game 0.07.

pub mod circle;
#[cfg(not(bundled))]
pub mod tools;

use circle::Circle;
use grundy::heap::{HeapGame, Octal, Proved};
use grundy::{nim_sum, Nimber};
use std::collections::HashSet;

/// One case.
#[derive(Clone, Debug)]
pub struct Board {
    /// How many points lie on the circle. They count from 0.
    pub points: u64,
    /// The chords already drawn, which may cross.
    pub chords: Vec<[u64; 2]>,
}

/// The first endpoint that is used a second time.
#[derive(Debug, PartialEq, Eq)]
pub struct Reused {
    /// The index of the chord that does so.
    pub chord: usize,
    /// The endpoint.
    pub point: u64,
}

/// What one case can hand on to the next.
pub struct Game {
    dawson: Proved,
    circle: Circle,
}

impl Game {
    /// A solver whose chord keys come from `seed`.
    pub fn new(seed: u64) -> Self {
        let dawson = Octal::new("0.07").and_then(|rules| rules.prove(1000));
        Self { dawson: dawson.expect("0.07 has a short period"), circle: Circle::new(seed) }
    }

    /// The value of a board, in O(m).
    pub fn value(&mut self, board: &Board) -> Result<Nimber, Reused> {
        if board.chords.is_empty() {
            return Ok(self.dawson.value(board.points));
        }
        let mut endpoints_meet = false;
        let regions = self.circle.regions(board.points, &board.chords, |steps| {
            endpoints_meet |= steps == 0;
            steps.saturating_sub(1)
        });
        let value = nim_sum(regions.map(|free_points| self.dawson.value(free_points)));
        endpoints_meet.then(|| first_reused(&board.chords)).flatten().map_or(Ok(value), Err)
    }
}

fn first_reused(chords: &[[u64; 2]]) -> Option<Reused> {
    let mut used = HashSet::new();
    let (end, &point) = chords.iter().flatten().enumerate().find(|end| !used.insert(end.1))?;
    Some(Reused { chord: end / 2, point })
}

/// The judge's word for a board of this value.
pub fn verdict(value: Nimber) -> &'static str {
    if value.is_win() {
        "YES"
    } else {
        "NO"
    }
}

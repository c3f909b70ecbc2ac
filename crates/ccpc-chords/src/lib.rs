//! Two free points can be joined only if no chord separates them, so the free points fall into
//! independent regions. A move in a region uses two points and splits the rest in two, which is
//! Dawson's Kayles, the octal game 0.07.

pub mod circle;
#[cfg(not(bundled))]
pub mod tools;

use circle::Circle;
use grundy::rows::{Rows, Rule};
use grundy::{nim_sum, Nimber};

/// One case.
#[derive(Clone, Debug)]
pub struct Board {
    /// How many points lie on the circle. They count from 0.
    pub points: u64,
    /// The chords already drawn, which may cross.
    pub chords: Vec<[u64; 2]>,
}

/// The lowest endpoint that is used twice.
#[derive(Debug, PartialEq, Eq)]
pub struct Reused {
    /// The index of the chord that uses it for the second time.
    pub chord: usize,
    /// The endpoint.
    pub point: u64,
}

/// What one case can hand on to the next.
pub struct Game {
    dawson: Dawson,
    circle: Circle,
}

impl Game {
    /// A solver whose chord keys come from `seed`.
    pub fn new(seed: u64) -> Self {
        Self { dawson: Dawson::new(), circle: Circle::new(seed) }
    }

    /// The value of a board, in O(m).
    pub fn value(&mut self, board: &Board) -> Result<Nimber, Reused> {
        if board.chords.is_empty() {
            return Ok(self.dawson.value(board.points));
        }
        let mut reused = None;
        let regions = self.circle.regions(board.points, &board.chords, |arc| {
            reused = if arc.is_empty() { Some(arc.start) } else { reused };
            (arc.end - arc.start).saturating_sub(1)
        });
        let value = nim_sum(regions.map(|free_points| self.dawson.value(free_points)));
        let Some(point) = reused else { return Ok(value) };
        let mut uses = board.chords.iter().flatten().enumerate().filter(|end| *end.1 == point);
        Err(Reused { chord: uses.nth(1).map_or(0, |(end, _)| end / 2), point })
    }
}

/// The values of regions. As [`Rows`], a bundle does without the search that long octal tables need.
struct Dawson(Rows<()>);

impl Dawson {
    fn new() -> Self {
        let Ok(rows) = Rows::new([Rule::split((), 2, [(), ()])], 1000) else {
            unreachable!("every move takes something")
        };
        Self(rows)
    }

    #[inline]
    fn value(&self, free_points: u64) -> Nimber {
        let Ok(value) = self.0.value((), free_points) else { unreachable!("the period is short") };
        value
    }
}

/// The judge's word for a board of this value.
pub fn verdict(value: Nimber) -> &'static str {
    if value.is_win() {
        "YES"
    } else {
        "NO"
    }
}

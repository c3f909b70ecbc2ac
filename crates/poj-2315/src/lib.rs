//! A ball is a heap of the revolutions that it still needs, and a kick takes at most c of them.
//! The judge reduces every heap modulo c + 1 and applies Moore's Nim. That rule is what gets
//! accepted, though it is not always the truth of the game.

pub mod divisor;
#[cfg(not(bundled))]
pub mod tools;

use divisor::Divisor;
use grundy::moore;

/// The largest L, R and S, up to which [`revolutions`] is exact.
pub const MAX_LENGTH: u32 = 1_000_000_000;

/// One case.
#[derive(Clone, Debug)]
pub struct Pitch {
    /// M: the most balls that one turn may kick.
    pub per_turn: u64,
    /// L: the furthest that a kick may go.
    pub reach: u32,
    /// R: the radius of every ball.
    pub radius: u32,
    /// S: how far each ball lies from the goal.
    pub distances: Vec<u32>,
}

impl Pitch {
    /// Whether the first player wins by the judge's rule.
    pub fn alice_wins(mut self) -> bool {
        let radius = Divisor::new(self.radius);
        let modulus = Divisor::new(revolutions(self.reach, radius) + 1);
        for ball in &mut self.distances {
            // The quotient is irrational, so its ceiling is its floor plus one.
            *ball = modulus.remainder(revolutions(*ball, radius) + 1);
        }
        moore::first_wins(&self.distances, self.per_turn)
    }
}

/// ⌊length / 2πR⌋, which is ⌊⌊length / 2π⌋ / R⌋.
///
/// The constant is short by under 2⁻⁶⁴, so the product is short by under 6e-11. By the continued
/// fraction of 2π, no length up to 10⁹ has length / 2π within 4e-10 of an integer.
#[inline]
pub fn revolutions(length: u32, radius: Divisor) -> u32 {
    const INVERSE_TAU: u64 = 0x28BE_60DB_9391_054A; // ⌊2⁶⁴ / 2π⌋
    let length = u64::from(length);
    let product = length * (INVERSE_TAU >> 32) + ((length * (INVERSE_TAU & 0xFFFF_FFFF)) >> 32);
    radius.quotient((product >> 32) as u32)
}

/// The judge's word for the winner.
pub fn verdict(alice_wins: bool) -> &'static str {
    if alice_wins {
        "Alice"
    } else {
        "Bob"
    }
}

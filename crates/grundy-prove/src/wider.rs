//! The wider games that are tried for a game with large bounds or constants, and when.

use crate::work::{Work, MEDIUM};
use grundy_check::{Instance, Widening};

/// Up to this bound, a table may hold the whole game.
const TABULATED_BOUND: i128 = 64;
/// Up to this constant, a table may show a period.
const TABULATED_CONSTANT: i128 = MEDIUM.shape.side as i128 / 4;

/// Those to try before the game itself, and those to try after it.
pub fn games(instance: &Instance, work: &Work) -> [Vec<Widening>; 2] {
    let budget = work.whole.part(MEDIUM.checking);
    let unbounded = Widening::without_bounds(instance, &budget);
    let general = unbounded.clone().unwrap_or_else(|| Widening::new(instance)).with_parameters();
    let is_empty =
        || (0..instance.rules().inputs).all(|kind| instance.has_no_position(kind, &budget));
    let mut games: [Vec<Widening>; 2] = Default::default();
    for (game, tabulated) in [(general, TABULATED_CONSTANT), (unbounded, TABULATED_BOUND)] {
        if let Some(game) = game.filter(|_| !is_empty()) {
            games[usize::from(game.largest() <= tabulated)].push(game);
        }
    }
    games[1].reverse();
    games
}

//! The product of two coin games.

use super::{CoinGame, Turn};
use crate::nimber::reductions;
use crate::{nim_inverse, nim_product, nim_sum, Nimber};

/// The game on a grid of (row, column). A move picks rows as the first game picks coins, and columns
/// as the second does, and turns every coin where they cross. The last of them must be a head.
///
/// ```
/// use grundy::coins::{Tartan, Twins};
///
/// // Turn the four corners of a rectangle.
/// let corners = Tartan(Twins, Twins);
/// assert_eq!(corners.value((2, 2)), grundy::Nimber(3));
/// let (rows, columns) = corners.winning_move(&[(2, 2), (1, 1)]).unwrap();
/// assert!(rows.coins().eq([1, 2]) && columns.coins().eq([1, 2]));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Tartan<R, C>(pub R, pub C);

impl<R: CoinGame, C: CoinGame> Tartan<R, C> {
    /// The value of a lone head: one nim product, of its row's value and its column's.
    pub fn value(&self, (row, column): (u64, u64)) -> Nimber {
        nim_product(self.0.value(row), self.1.value(column))
    }

    /// The value of the position with these heads, at the cost of one value for each.
    pub fn sum(&self, heads: &[(u64, u64)]) -> Nimber {
        nim_sum(heads.iter().map(|&head| self.value(head)))
    }

    /// The rows and the columns of a winning move, or `None` if the mover loses.
    ///
    /// # Complexity
    /// Two sums, and at most as many nim inverses as the smaller of a head's two values.
    pub fn winning_move(&self, heads: &[(u64, u64)]) -> Option<(Turn, Turn)> {
        let (index, target) = reductions(heads.iter().map(|&head| self.value(head))).next()?;
        let (row, column) = heads[index];
        let (a, b, change) =
            (self.0.value(row), self.1.value(column), self.value(heads[index]) ^ target);
        let (small, large) = lowered(a.min(b), a.max(b), change);
        let (to_a, to_b) = if a <= b { (small, large) } else { (large, small) };
        Some((self.0.move_to(row, to_a), self.1.move_to(column, to_b)))
    }
}

/// Values below `a` and `b`, whose differences from those have this product.
fn lowered(a: Nimber, b: Nimber, product: Nimber) -> (Nimber, Nimber) {
    for to_a in (0..a.0).map(Nimber) {
        let inverse = nim_inverse(a ^ to_a).expect("the two differ");
        let to_b = b ^ nim_product(product, inverse);
        if to_b < b {
            return (to_a, to_b);
        }
    }
    unreachable!("a nim product is the mex of such options")
}

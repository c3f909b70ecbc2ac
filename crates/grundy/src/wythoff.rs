//! Wythoff's game: a move takes from one of two heaps, or equally from both.
//!
//! The mover loses on the pairs (⌊dφ⌋, ⌊dφ⌋ + d). No floating point is used, so all of `u64` is exact.

/// Whether the mover wins.
///
/// # Complexity
/// O(log max).
///
/// ```
/// assert!(!grundy::wythoff::first_wins(3, 5));
/// ```
pub fn first_wins(a: u64, b: u64) -> bool {
    winning_move(a, b).is_some()
}

/// The two heaps after a winning move, or `None` if the mover loses.
///
/// # Complexity
/// O(log max).
///
/// ```
/// assert_eq!(grundy::wythoff::winning_move(6, 4), Some((5, 3)));
/// ```
pub fn winning_move(a: u64, b: u64) -> Option<(u64, u64)> {
    if a > b {
        return winning_move(b, a).map(|(b, a)| (a, b));
    }
    let gap = b - a;
    match times_phi(gap) {
        Some(low) if low == a => None,
        Some(low) if low < a => Some((low, low + gap)),
        // The gap is too wide, so lower `b` to the partner of `a`.
        _ => {
            let below = over_phi(a);
            let a_is_the_smaller = times_phi(below + 1) == Some(a);
            Some((a, if a_is_the_smaller { a + below + 1 } else { below }))
        }
    }
}

/// ⌊xφ⌋, if it fits.
fn times_phi(x: u64) -> Option<u64> {
    x.checked_add(over_phi(x))
}

/// ⌊x / φ⌋: the largest y with y² ≤ x(x − y), found bit by bit.
fn over_phi(x: u64) -> u64 {
    (0..64).rev().fold(0, |found, bit| {
        let y: u64 = found | 1 << bit;
        let fits = y <= x && u128::from(y).pow(2) <= u128::from(x) * u128::from(x - y);
        if fits {
            y
        } else {
            found
        }
    })
}

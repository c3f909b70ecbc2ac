//! Fibonacci Nim: one heap, and a move takes at most twice what the last move took.
//!
//! `limit` is the most that the mover may take. The opening move may not empty the heap, so a new
//! game has `limit = heap - 1`.

/// Whether the mover wins.
///
/// # Complexity
/// O(log heap).
///
/// ```
/// assert!(!grundy::fibonacci::first_wins(13, 12));
/// ```
pub fn first_wins(heap: u64, limit: u64) -> bool {
    winning_move(heap, limit).is_some()
}

/// How many counters to take, or `None` if the mover loses.
///
/// It is the smallest term of the heap's Zeckendorf sum.
///
/// # Complexity
/// O(log heap).
///
/// ```
/// assert_eq!(grundy::fibonacci::winning_move(13 + 3, 15), Some(3));
/// ```
pub fn winning_move(heap: u64, limit: u64) -> Option<u64> {
    if heap == 0 {
        return None;
    }
    let (mut below, mut term) = (1_u64, 1_u64);
    while below <= heap - term {
        (below, term) = (term, below + term);
    }
    let mut rest = heap;
    while rest != term {
        if rest > term {
            rest -= term;
        }
        (below, term) = (term - below, below);
    }
    (term <= limit).then_some(term)
}

//! CSES 2207, Grundy's Game: split a heap of up to 10⁶ into two of different sizes.

use grundy::heap::{Error, GrundysGame, HeapGame};
use proconio::input;

/// No larger heap below 2²¹ loses (OEIS A036685). The `published` benchmark recomputes this,
/// which takes longer than the problem allows.
const LAST_LOSING_HEAP: usize = 1222;

fn main() -> Result<(), Error> {
    input! { heaps: [u64] }
    let table = GrundysGame.tabulate(LAST_LOSING_HEAP)?;
    let verdict = |&heap: &u64| match table.get(heap) {
        Some(value) if !value.is_win() => "second",
        _ => "first",
    };
    println!("{}", heaps.iter().map(verdict).collect::<Vec<_>>().join("\n"));
    Ok(())
}

//! POJ 2960, S-Nim: a move takes from one heap a number that is in a given set.

use grundy::heap::{Error, HeapGame, Subtraction};
use grundy::nim_sum;
use proconio::input;

fn main() -> Result<(), Error> {
    loop {
        input! { takes: [u64] }
        if takes.is_empty() {
            return Ok(());
        }
        input! { positions: [[u64]] }
        let table = Subtraction::new(takes)?.tabulate(10_000)?;
        let verdicts = positions.iter().map(|heaps| {
            let value = nim_sum(heaps.iter().map(|&heap| table.value(heap)));
            if value.is_win() {
                'W'
            } else {
                'L'
            }
        });
        println!("{}", verdicts.collect::<String>());
    }
}

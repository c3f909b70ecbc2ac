//! AtCoder ABC 297 G, Constrained Nim 2: a move takes between L and R from one heap.

use grundy::{nim_sum, take_range};
use proconio::input;

fn main() {
    input! { count: usize, least: u64, most: u64, heaps: [u64; count] }
    let value = nim_sum(heaps.iter().map(|&heap| take_range::value(heap, least, most)));
    println!("{}", if value.is_win() { "First" } else { "Second" });
}

//! Codeforces 662A, Gambling Nim: a fair coin picks one of two sizes for each heap. What is the
//! first player's chance?
//!
//! Start from the first sizes. Each other choice changes the sum by the XOR of its two.

use grundy::{nim_sum, xor::Basis};
use proconio::input;

fn main() {
    input! { cards: [(u64, u64)] }
    let changes: Basis = cards.iter().map(|(a, b)| a ^ b).collect();
    if changes.contains(nim_sum(cards.iter().map(|&(a, _)| a))) {
        let sums: u128 = 1 << changes.rank();
        println!("{}/{sums}", sums - 1);
    } else {
        println!("1/1");
    }
}

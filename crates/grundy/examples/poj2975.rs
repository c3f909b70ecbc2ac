//! POJ 2975, Nim: count the winning moves.

use proconio::input;

fn main() {
    loop {
        input! { heaps: [u64] }
        if heaps.is_empty() {
            break;
        }
        println!("{}", grundy::nim::winning_moves(&heaps).count());
    }
}

//! UVa 11249, Game: take from one of two heaps, or from both, with the amounts at most k apart.

use grundy::wythoff;
use proconio::input;

fn main() {
    input! { cases: [(u64, [(u64, u64)])] }
    let mut output = String::new();
    for (k, games) in cases {
        for (a, b) in games {
            output += if wythoff::first_wins_within(a, b, k) { "WINNING\n" } else { "LOSING\n" };
        }
        output += "\n";
    }
    print!("{output}");
}

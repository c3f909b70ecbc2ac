//! CSES 1099, Stair Game: move balls one stair down.

use grundy::staircase;
use proconio::input;

fn main() {
    input! { cases: [[u64]] }
    let verdict =
        |stairs: &[u64]| if staircase::value(stairs).is_win() { "first" } else { "second" };
    println!("{}", cases.iter().map(|stairs| verdict(stairs)).collect::<Vec<_>>().join("\n"));
}

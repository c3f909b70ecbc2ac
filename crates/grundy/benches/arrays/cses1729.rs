//! The example `cses1729`, on a plain array.

use proconio::input;

fn main() {
    input! { n: usize, takes: [usize] }
    let mut wins = vec![false; n + 1];
    for heap in 1..=n {
        for &take in &takes {
            if take <= heap && !wins[heap - take] {
                wins[heap] = true;
                break;
            }
        }
    }
    println!("{}", wins[1..].iter().map(|&wins| if wins { 'W' } else { 'L' }).collect::<String>());
}

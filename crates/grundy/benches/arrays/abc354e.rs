//! The example `abc354e`, on a plain array.

use proconio::input;

fn main() {
    input! { n: usize, cards: [(u32, u32); n] }
    let mut pairs: Vec<usize> = Vec::new();
    for i in 0..n {
        for j in 0..i {
            if cards[i].0 == cards[j].0 || cards[i].1 == cards[j].1 {
                pairs.push(1 << i | 1 << j);
            }
        }
    }
    let mut wins = vec![false; 1 << n];
    for left in 0..wins.len() {
        wins[left] = pairs.iter().any(|&two| left & two == two && !wins[left ^ two]);
    }
    println!("{}", if wins[(1 << n) - 1] { "Takahashi" } else { "Aoki" });
}

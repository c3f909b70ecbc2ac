//! The example `dp_l`, on plain arrays.

use proconio::input;

fn main() {
    input! { n: usize, row: [i64; n] }
    let mut best = vec![vec![0; n + 1]; n + 1];
    for l in (0..n).rev() {
        for r in l + 1..=n {
            let taking_left = row[l] - best[l + 1][r];
            let taking_right = row[r - 1] - best[l][r - 1];
            best[l][r] = taking_left.max(taking_right);
        }
    }
    println!("{}", best[0][n]);
}

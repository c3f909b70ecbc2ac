//! The example `poj2311`, on plain arrays.

use proconio::{input, is_stdin_empty};

fn main() {
    let mut values = vec![[0_usize; 201]; 201];
    for width in 2..=200 {
        for height in 2..=200 {
            let mut seen = [false; 512];
            for cut in 2..=width / 2 {
                seen[values[cut][height] ^ values[width - cut][height]] = true;
            }
            for cut in 2..=height / 2 {
                seen[values[width][cut] ^ values[width][height - cut]] = true;
            }
            while seen[values[width][height]] {
                values[width][height] += 1;
            }
        }
    }
    while !is_stdin_empty() {
        input! { width: usize, height: usize }
        println!("{}", if values[width][height] != 0 { "WIN" } else { "LOSE" });
    }
}

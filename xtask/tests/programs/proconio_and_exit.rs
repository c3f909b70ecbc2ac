//! input: 3\nab -5\ncd 7\nab 1\n
use proconio::{input, marker::Chars};
use std::collections::HashMap;

fn main() {
    input! { n: usize, entries: [(Chars, i64); n] }
    let mut totals: HashMap<Vec<char>, i64> = HashMap::new();
    for (name, amount) in entries {
        *totals.entry(name).or_default() += amount;
    }
    print!("{} {}", totals.len(), totals[&vec!['a', 'b']]);
    std::process::exit(3);
}

//! AtCoder ABC212 H, Nim Counting: how many positions of 1 to N heaps, with sizes in a set, are won?

use grundy::xor;
use proconio::input;

const MODULUS: u64 = 998_244_353;

fn main() {
    input! { most_heaps: u64, sizes: [usize] }
    let mut ways: Vec<u64> = vec![0; 1 << 16];
    for size in sizes {
        ways[size] += 1;
    }
    let by_value = xor::power_sum(&ways, 1..=most_heaps, MODULUS);
    println!("{}", by_value[1..].iter().sum::<u64>() % MODULUS);
}

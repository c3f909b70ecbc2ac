//! input: 1000000\n
use std::hint::black_box;

fn value(children: &[Vec<u32>], vertex: u32) -> u32 {
    let mut seen = [false; 16];
    for &child in &children[vertex as usize] {
        seen[value(children, child) as usize] = true;
    }
    seen.iter().position(|&is_seen| !is_seen).unwrap() as u32
}

#[inline(never)]
fn ping(depth: u32, state: u64) -> u64 {
    if depth == 0 { state } else { u64::from(pong(depth - 1)).wrapping_mul(state) ^ state >> 7 }
}

#[inline(never)]
fn pong(depth: u32) -> u32 {
    (ping(depth, u64::from(depth) << 30 | 1) >> 9) as u32 + u32::from(depth == 5)
}

struct Again<'a>(&'a dyn Fn(&Again<'_>, u32) -> u64);

fn solve() {
    proconio::input! { n: u32 }
    let mut table = [0_u32; 1_500_001];
    for index in 1..table.len() {
        table[index] = table[index / 2] + (n & 1) + 1;
    }
    let path: Vec<Vec<u32>> = (0..=n).map(|v| if v < n { vec![v + 1] } else { vec![] }).collect();
    let sum = Again(&|own, k| if k == 0 { 0 } else { (black_box(own).0)(own, k - 1) % 1009 + 3 });
    println!("{} {} {} {}", table[n as usize], value(&path, 0), ping(n, 1), (sum.0)(&sum, n));
}

fn main() {
    std::thread::Builder::new().stack_size(512 << 20).spawn(solve).unwrap().join().unwrap();
}

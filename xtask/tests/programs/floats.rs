//! input: 1000000007\n
use std::hint::black_box;

fn main() {
    proconio::input! { n: u64 }
    let golden = (1.0 + 5_f64.sqrt()) / 2.0;
    let mut digest: u64 = 0;
    for k in n..n + 100_000 {
        let (x, y) = (k as f64 * black_box(golden), k as f32 / 3.7);
        let parts = [x.floor(), x.round(), x.sqrt(), x / 7.1 - 0.3, x % 3.3, x.max(1.7e9), y.sqrt().into()];
        for part in parts {
            digest = digest.rotate_left(5) ^ part.to_bits() ^ part as u64 ^ u64::from(part < x);
        }
    }
    println!("{digest}");
}

//! input: 2\n
fn main() {
    proconio::input! { n: u32 }
    println!("{:.6}", f64::from(n).sqrt());
}

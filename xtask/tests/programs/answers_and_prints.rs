//! input: 5 1000 7 0 9\n
use judge_io::{answer, Cases};

fn main() {
    Cases::UntilEnd.each(|input| {
        proconio::input! { from input, n: u64 }
        match n {
            0 => std::process::exit(0),
            1000 => println!("-1"),
            _ => answer(n),
        }
    });
}

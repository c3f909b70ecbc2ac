//! Codeforces 1310F, Bad Cryptography: find any x for which the x-th nim power of a is b, or -1.

use grundy::{nim_log, Nimber};
use judge_io::{answer, int, Cases, Input};
use proconio::input;

fn read(input: &mut Input) -> (Nimber, Nimber) {
    input! { from input, a: with int("a", 1..=u64::MAX), b: with int("b", 1..=u64::MAX) }
    (Nimber(a), Nimber(b))
}

fn main() {
    #[cfg(not(bundled))]
    serve_checker();
    Cases::Counted.each(|input| {
        let (a, b) = read(input);
        answer(nim_log(a, b).map_or(-1, i128::from));
    });
}

#[cfg(not(bundled))]
fn serve_checker() {
    use judge_io::tools::{require, Toolbox};
    Toolbox::new(Cases::Counted, read)
        .checker(|&(a, b), output, answer| {
            let exponents = -1..=i128::from(u64::MAX);
            let (x, known) = (output.int("x", exponents.clone())?, answer.int("x", exponents)?);
            match u64::try_from(x) {
                Ok(x) => require(grundy::nim_power(a, x) == b, "that power is not b"),
                Err(_) => require(known == -1, "there is such a power"),
            }
        })
        .serve();
}

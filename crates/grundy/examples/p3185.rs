//! Luogu P3185, the splitting game: take a bean from bottle i, and add one each to j and k, where
//! i < j ≤ k. Each bean is a game of its own.

use grundy::{Labelled, SolveError, Solver};
use proconio::input;

fn main() -> Result<(), SolveError<usize>> {
    input! { cases: [[u64]] }
    for beans in cases {
        let n = beans.len();
        let mut game = Solver::new(|&i: &usize| {
            (i + 1..n).flat_map(move |j| (j..n).map(move |k| Labelled((i, j, k), [j, k])))
        });
        let odd: Vec<usize> = (0..n).filter(|&i| beans[i] % 2 == 1).collect();
        let (total, mut moves) = (game.sum(&odd)?, Vec::new());
        for i in (0..n).filter(|&i| beans[i] > 0) {
            let rest = total ^ game.value(&i)?;
            moves.extend(game.moves_to(&i, rest)?);
        }
        match moves.first() {
            Some(Labelled((i, j, k), _)) => println!("{i} {j} {k}\n{}", moves.len()),
            None => println!("-1 -1 -1\n0"),
        }
    }
    Ok(())
}

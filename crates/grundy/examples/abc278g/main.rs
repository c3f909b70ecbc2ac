//! AtCoder ABC278 G, Generalized Subtraction Game: remove L to R adjacent cards of a row of N.
//! Choose a side, and beat the judge.
//!
//! Whoever can leave two equal rows wins by mirroring. Otherwise L = R, and search is quick.

#[cfg(not(bundled))]
mod interactor;

use grundy::Solver;
use judge_io::{answer, Cases, Input};
use proconio::input;

fn main() {
    #[cfg(not(bundled))]
    interactor::serve();
    Cases::Single.each(|input| {
        input! { from &mut *input, cards: usize, least: usize, most: usize }
        match (least..=most).find(|take| (cards - take) % 2 == 0) {
            Some(take) => mirror(input, cards, take),
            None => search(input, cards, least),
        }
    });
}

/// The first card and the count of the judge's move, or `None` once the game is over.
fn judges_move(input: &mut Input) -> Option<(usize, usize)> {
    input! { from input, first: isize, count: isize }
    (first > 0).then_some((first as usize, count as usize))
}

fn mirror(input: &mut Input, cards: usize, take: usize) {
    answer(format_args!("First\n{} {take}", (cards - take) / 2 + 1));
    while let Some((first, count)) = judges_move(input) {
        answer(format_args!("{} {count}", cards + 2 - first - count));
    }
}

fn search(input: &mut Input, cards: usize, take: usize) {
    let mut solver =
        Solver::new(|&row: &usize| (take..=row).map(move |end| [end - take, row - end]));
    let mut is_ours = solver.value(&cards).expect("rows only shrink").is_win();
    answer(if is_ours { "First" } else { "Second" });
    let mut is_left = vec![true; cards];
    loop {
        let first = if is_ours {
            let rows: Vec<usize> = is_left.split(|&left| !left).map(<[bool]>::len).collect();
            let best = solver.winning_move(&rows).ok().flatten().expect("we keep the win");
            let first = rows[..best.index].iter().sum::<usize>() + best.index + best.to[0] + 1;
            answer(format_args!("{first} {take}"));
            first
        } else {
            let Some((first, _)) = judges_move(input) else { return };
            first
        };
        is_left[first - 1..][..take].fill(false);
        is_ours = !is_ours;
    }
}

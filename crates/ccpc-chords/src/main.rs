//! CCPC Online 2025, problem F (QOJ 14552): the chord game.

use ccpc_chords::{verdict, Board, Game, Reused};
use judge_io::{answer, int, random_seed, reject, Cases, Input, LineLog};
use proconio::input;

const CASES: Cases = Cases::Counted;

fn main() {
    #[cfg(not(bundled))]
    ccpc_chords::tools::serve(CASES, |input| {
        let (board, lines) = read(input);
        match ccpc_chords::tools::brute::reused_endpoint(&board) {
            Some(reused) => refuse(reused, &lines),
            None => board,
        }
    });
    let mut game = Game::new(random_seed());
    CASES.each(|input| {
        let (board, lines) = read(input);
        answer(verdict(game.value(&board).unwrap_or_else(|reused| refuse(reused, &lines))));
    });
}

fn read(input: &mut Input) -> (Board, LineLog) {
    input! {
        from &mut *input,
        points: with int("n", 0..=1_000_000_000_000_000_000_u64),
        count: with int("m", 0..=10_000_000_usize),
    }
    let endpoint = int("an endpoint", 0..=points);
    let mut board = Board { points, chords: Vec::new() };
    let mut lines = LineLog::default();
    for _ in 0..count {
        input! { from &mut *input, a: with endpoint, b: with endpoint }
        // Label n is point 0, so a file that counts from 1 is the same circle turned.
        board.chords.push([a, b].map(|label| if label == points { 0 } else { label }));
        lines.record();
    }
    (board, lines)
}

fn refuse(Reused { chord, point }: Reused, lines: &LineLog) -> ! {
    let alias = if point == 0 { " (label n is point 0)" } else { "" };
    reject(lines.line_of(chord), &"an unused endpoint", &format_args!("{point} again{alias}"))
}

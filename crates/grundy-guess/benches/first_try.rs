//! How often a guess is right on thirty games that the families were not written for.
//!
//! Each game is tabulated from its rules at about 30, 100 and 1,000 rows. A formula is right if it
//! also gives a table of about 10,000 rows. Without one, a report that has a fact is partial.

use grundy::Solver;
use grundy_guess::{facts, guess, Outcome, Table};
use itertools::Itertools;
use std::ops::ControlFlow;
use std::time::Instant;

type Options = Vec<Vec<[u64; 2]>>;

struct Game {
    name: &'static str,
    /// The least value of each parameter.
    first: &'static [u64],
    only_winner: bool,
    /// From a position, the positions that each move leaves.
    rules: fn(u64, u64) -> Options,
}

fn to(k: u64, heaps: impl IntoIterator<Item = u64>) -> Options {
    heaps.into_iter().map(|n| vec![[n, k]]).collect()
}

fn take(n: u64, k: u64, amounts: impl IntoIterator<Item = u64>) -> Options {
    to(k, amounts.into_iter().filter(|take| (1..=n).contains(take)).map(|take| n - take))
}

fn pairs(all: impl IntoIterator<Item = Option<[u64; 2]>>) -> Options {
    all.into_iter().flatten().map(|pair| vec![pair]).collect()
}

fn less(a: u64, b: u64, [x, y]: [u64; 2]) -> Option<[u64; 2]> {
    Some([a.checked_sub(x)?, b.checked_sub(y)?])
}

fn divisors(n: u64) -> impl Iterator<Item = u64> {
    (1..=n.isqrt()).filter(move |d| n.is_multiple_of(*d)).flat_map(move |d| [d, n / d])
}

fn is_prime(n: u64) -> bool {
    n > 1 && divisors(n).all(|d| d == 1 || d == n)
}

fn powers(base: u64, n: u64) -> impl Iterator<Item = u64> {
    (0..).map(move |exponent| base.pow(exponent)).take_while(move |&power| power <= n)
}

const fn values(name: &'static str, first: &'static [u64], rules: fn(u64, u64) -> Options) -> Game {
    Game { name, first, only_winner: false, rules }
}

const fn winner(name: &'static str, first: &'static [u64], rules: fn(u64, u64) -> Options) -> Game {
    Game { name, first, only_winner: true, rules }
}

const GAMES: [Game; 30] = [
    values("take a power of 4", &[0], |n, k| take(n, k, powers(4, n))),
    values("take 2, 4 or 7", &[0], |n, k| take(n, k, [2, 4, 7])),
    values("take 1 or a prime", &[0], |n, k| {
        take(n, k, (1..=n).filter(|&t| t == 1 || is_prime(t)))
    }),
    values("take a square", &[0], |n, k| take(n, k, (1..=n.isqrt()).map(|t| t * t))),
    values("take over half", &[0], |n, k| take(n, k, n / 2 + 1..=n)),
    values("take up to a third", &[0], |n, k| take(n, k, 1..=n / 3)),
    values("take any divisor", &[1], |n, k| take(n, k, divisors(n))),
    values("go to a proper divisor", &[1], |n, k| to(k, divisors(n).filter(|&d| d < n))),
    values("divide by a prime", &[1], |n, k| {
        to(k, divisors(n).filter(|&d| is_prime(d)).map(|d| n / d))
    }),
    winner("take a prime divisor", &[1], |n, k| {
        take(n, k, divisors(n).filter(|&d| is_prime(d) && d < n))
    }),
    values("clear one bit", &[0], |n, k| take(n, k, powers(2, n).filter(|bit| n & bit != 0))),
    values(
        "take 1, or halve",
        &[0],
        |n, k| if n == 0 { Vec::new() } else { to(k, [n - 1, n / 2]) },
    ),
    winner("divide by 2 to 9, rounding up", &[1], |n, k| {
        to(k, (2..=9).filter(|_| n > 1).map(|d| n.div_ceil(d)))
    }),
    winner("take the largest or the least digit", &[0], |n, k| {
        let digits = powers(10, n).map(|place| n / place % 10).filter(|&digit| digit > 0);
        take(n, k, digits.minmax().into_option().map_or([0, 0], <[u64; 2]>::from))
    }),
    values("take 1, or split in two", &[0], |n, k| {
        [take(n, k, [1]), (1..=n / 2).map(|a| vec![[a, k], [n - a, k]]).collect()].concat()
    }),
    values("take an even number, or all of an odd heap", &[0], |n, k| {
        take(n, k, (1..=n).filter(|&t| if t == n { t % 2 == 1 } else { t % 2 == 0 }))
    }),
    values("take a Fibonacci number", &[0], |n, k| {
        let terms = std::iter::successors(Some((1, 2)), |&(a, b)| Some((b, a + b)));
        take(n, k, terms.map(|pair| pair.0).take_while(|&term| term <= n))
    }),
    values("go to a smaller number of the same popcount, or to 0", &[0], |n, k| {
        to(k, (0..n).filter(|&m| m == 0 || m.count_ones() == n.count_ones()))
    }),
    values("take k or more", &[0, 1], |n, k| take(n, k, k..=n)),
    values("take 1 or k", &[0, 2], |n, k| take(n, k, [1, k])),
    values("take a power of k", &[0, 2], |n, k| take(n, k, powers(k, n))),
    values("take anything but k", &[0, 1], |n, k| take(n, k, (1..=n).filter(|&t| t != k))),
    winner("take k to 2k", &[0, 1], |n, k| take(n, k, k..=2 * k)),
    values("a king to the corner", &[0, 0], |a, b| {
        pairs([[1, 0], [0, 1], [1, 1]].map(|step| less(a, b, step)))
    }),
    winner("a knight to the corner", &[0, 0], |a, b| {
        pairs([[1, 2], [2, 1]].map(|step| less(a, b, step)))
    }),
    winner("take from one heap, or 1 from both", &[0, 0], |a, b| {
        pairs(
            (1..=a.max(b))
                .flat_map(|t| [[t, 0], [0, t]])
                .chain([[1, 1]])
                .map(|step| less(a, b, step)),
        )
    }),
    values("take from both, any amounts", &[0, 0], |a, b| {
        pairs((0..a).cartesian_product(0..b).map(|(x, y)| Some([x, y])))
    }),
    winner("take the smaller heap from the larger", &[1, 1], |a, b| {
        pairs([(a != b).then(|| [a.min(b), a.abs_diff(b)])])
    }),
    winner("take from the larger heap, at most the smaller", &[0, 0], |a, b| {
        pairs((1..=a.min(b)).map(|t| Some([a.min(b), a.max(b) - t])))
    }),
    values("cut a bar and keep the larger part", &[1, 1], |a, b| {
        pairs(
            (a.div_ceil(2)..a)
                .map(|x| Some([x, b]))
                .chain((b.div_ceil(2)..b).map(|y| Some([a, y]))),
        )
    }),
];

/// How many values each parameter takes, with one parameter and with two. The last checks a formula.
const SIZES: [[&[u64]; 2]; 4] =
    [[&[30], &[6, 5]], [&[100], &[10, 10]], [&[1000], &[50, 20]], [&[10_000], &[160, 64]]];

fn tables(game: &Game) -> [Table; 4] {
    let mut solver = Solver::new(|&[n, k]: &[u64; 2]| (game.rules)(n, k));
    SIZES.map(|sizes| {
        let ranges = game
            .first
            .iter()
            .zip(sizes[game.first.len() - 1])
            .map(|(&first, size)| first..first + size);
        let rows = ranges.multi_cartesian_product().map(|point| {
            let value = solver
                .value(&[point[0], point.get(1).copied().unwrap_or(0)])
                .expect("the game ends")
                .0;
            let point = point.iter().map(|&x| x as i64).collect_vec();
            (point, if game.only_winner { value.min(1) } else { value } as i64)
        });
        Table::new(game.first.len(), rows).expect("the rows make a table")
    })
}

const VERDICTS: [&str; 4] = ["right", "partial", "none", "wrong"];

fn verdict(table: &Table, truth: &Table) -> &'static str {
    let quiet = |_: &str| ControlFlow::Continue(());
    let Outcome::Found(found) = guess(table, &quiet) else {
        return if facts(table, &["a", "b"][..table.arity()], &quiet).is_empty() {
            "none"
        } else {
            "partial"
        };
    };
    let is_right = truth.rows().all(|(point, value)| {
        // A formula says nothing of the values of a parameter that the table has few of.
        let is_claimed = (0..point.len())
            .all(|axis| !table.is_small(axis) || table.values_of(axis).contains(&point[axis]));
        !is_claimed || found.formula.value(point) == Ok(value.into())
    });
    if is_right {
        "right"
    } else {
        "wrong"
    }
}

fn main() {
    let mut verdicts: [Vec<&str>; 3] = Default::default();
    let mut slowest: f64 = 0.0;
    for game in &GAMES {
        let [small @ .., truth] = tables(game);
        print!("{:<55}", game.name);
        for (table, verdicts) in small.iter().zip(&mut verdicts) {
            let start = Instant::now();
            let (verdict, seconds) = (verdict(table, &truth), start.elapsed().as_secs_f64());
            print!("{verdict:>9} {seconds:.1} s");
            verdicts.push(verdict);
            slowest = slowest.max(seconds);
        }
        println!();
    }
    for (rows, verdicts) in [30, 100, 1000].into_iter().zip(verdicts) {
        let count = |wanted: &str| verdicts.iter().filter(|&&verdict| verdict == wanted).count();
        println!(
            "{rows:>4} rows: {}",
            VERDICTS.map(|verdict| format!("{} {verdict}", count(verdict))).join(", ")
        );
    }
    println!("the slowest took {slowest:.1} s");
}

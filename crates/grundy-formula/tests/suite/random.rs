//! Terms of every form, and points where they are likely to go wrong.

use grundy_formula::{Binary::*, Function, Term, Unary};
use itertools::{iproduct, Itertools};
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::Rng;
use std::sync::Arc;

pub type Random = rand_xoshiro::Xoshiro256PlusPlus;

pub const NAMES: [&str; 2] = ["a", "b"];

/// Its variables are the two of [`NAMES`].
pub fn term(random: &mut Random, depth: usize) -> Term {
    if depth == 0 {
        let large: [i128; 6] = [64, 1000, 1_000_000_007, 1 << 62, 10_i128.pow(18), -(1 << 40)];
        return match random.random_range(0..16) {
            0..=3 => random.random_range(-3..9).into(),
            4 => (*large.choose(random).unwrap()).into(),
            other => Term::Variable(other % 2),
        };
    }
    let [x, y, z] = [depth - 1, random.random_range(0..depth), random.random_range(0..depth)]
        .map(|depth| term(random, depth));
    let (x, y) = if random.random() { (x, y) } else { (y, x) };
    let small = Term::Number(random.random_range(2..8));
    let (first, second) = (Term::Variable(0), Term::Variable(1));
    let function = Unary::all().choose(random).unwrap();
    match random.random_range(0..22) {
        0..=4 => x.with(*[Add, Subtract, Multiply].choose(random).unwrap(), y),
        5..=7 => x.with(*[Divide, Remainder, Min, Max, Gcd].choose(random).unwrap(), y),
        8 | 9 => x.with(*[Xor, BitAnd, BitOr, ShiftRight].choose(random).unwrap(), y),
        10 | 11 => x.with(*[Less, AtMost, Equal, Unequal, And, Or].choose(random).unwrap(), y),
        12 => x.with(*[Divide, Remainder, Power, ShiftLeft].choose(random).unwrap(), small),
        13 => x.with(*[Power, ShiftLeft].choose(random).unwrap(), y.with(Remainder, small)),
        14 if function.needs_loop() => x.with(Remainder, 100_000).under(function),
        14 | 15 => x.under(Unary::all().filter(|own| !own.needs_loop()).choose(random).unwrap()),
        16 | 17 => {
            x.with(*[Less, Equal].choose(random).unwrap(), y).choose(z, term(random, depth - 1))
        }
        18 => Term::Item([3, -1, 0, 7, 2].into(), x.into()),
        19 => Function::new(&["p", "q"], term(random, 2)).call([x, y]),
        20 => {
            let rising = first.with(Multiply, first.with(Add, small));
            Term::Inverse(Arc::new(Function::new(&["j"], rising)), x.into())
        }
        _ => {
            let again =
                |divisor: i128| Term::Recur([first.with(Divide, divisor), second.clone()].into());
            let step = match random.random_range(0..5) {
                0 => again(2),
                1 => again(3).with(Add, first.with(Remainder, small)),
                2 => again(2).with(Equal, 0),
                3 => again(2).with(Xor, again(3)).with(Add, 1),
                _ => again(4).with(Multiply, 2).with(Max, second.with(Remainder, 1000)),
            };
            // A recursive function's own values must fit in 64 bits.
            let body = first.with(Less, 2).choose(term(random, 1).with(Remainder, 1000), step);
            Function::new(&["p", "q"], body).call([x, y])
        }
    }
}

/// Small numbers, and large ones on or beside a power of two.
pub fn points(random: &mut Random) -> Vec<Vec<u64>> {
    let mut large = || {
        let power: u64 =
            1 << [62, 62, 32, 31, random.random_range(0..63)][random.random_range(0..5)];
        power + [0, 1, power - 1, random.random_range(0..power)][random.random_range(0..4)]
    };
    let far = (0..24)
        .map(|index| vec![large(), [large(), index / 3][usize::from(index % 3 == 0)]])
        .collect_vec();
    let most = i64::MAX as u64;
    iproduct!([0, 1, 2, 5, 12, most], [0, 1, 3, 64, most])
        .map(|(a, b)| vec![a, b])
        .chain(far)
        .collect()
}

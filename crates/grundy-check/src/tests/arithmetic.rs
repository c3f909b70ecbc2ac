//! The automata of terms and sets accept what arithmetic says.

use crate::automaton::{Automaton, Space, Track};
use crate::logic::{track, Logic};
use crate::Obstacle;
use grundy_formula::{Binary, Linear, Numeration, Term, Unary};
use grundy_rules::numbers::{Position, Set, FIRST_PARAMETER};
use grundy_rules::Budget;
use itertools::{iproduct, Itertools};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;

const WORK: u64 = 40_000_000;

fn numerations() -> Vec<Numeration> {
    let recurrences: [&[u32]; 6] =
        [&[1, 1], &[2, 1], &[2, 2], &[1, 1, 1], &[1, 0, 1], &[2, 1, 1, 1]];
    let recurrent = recurrences.map(|own| Numeration::recurrent(own).unwrap());
    [2, 3, 10].map(Numeration::base).into_iter().chain(recurrent).collect()
}

fn logic(numeration: Numeration) -> Logic {
    Logic::new(Space { numeration, budget: Budget::new(WORK) })
}

fn has(set: &Automaton, numeration: Numeration, tuple: &[(Track, i128)]) -> bool {
    let digits =
        tuple.iter().map(|&(track, number)| (track, numeration.digits(number))).collect_vec();
    let length = digits.iter().map(|(_, own)| own.len()).max().unwrap();
    let end = (1..=length).rev().fold(set.start(), |state, place| {
        set.after(state, |track| {
            let own = &digits.iter().find(|(other, _)| *other == track).unwrap().1;
            own.len().checked_sub(place).map_or(0, |index| own[index])
        })
    });
    set.accepts()[end as usize]
}

/// `leaves` are its variables, and `divisors` what it may divide by besides small constants.
fn random_term(
    random: &mut Random,
    depth: usize,
    leaves: &[Term],
    divisors: &[Term],
    has_bits: bool,
) -> Term {
    use Binary::*;
    if depth == 0 {
        return match random.random_range(0..12) {
            0..=2 => Term::Number(random.random_range(-3..8)),
            3 if divisors.is_empty() => {
                Term::Number(*[70, 100, 1_000_000_007, -90].choose(random).unwrap())
            }
            _ => leaves.choose(random).unwrap().clone(),
        };
    }
    let mut inner = || {
        let depth = random.random_range(0..depth);
        random_term(random, depth, leaves, divisors, has_bits)
    };
    let (x, y, z) = (inner(), inner(), inner());
    let small = Term::Number(random.random_range(1..5));
    let counted = x.under(*[Unary::Popcount, Unary::Ctz, Unary::Bitlen].choose(random).unwrap());
    match random.random_range(0..if has_bits { 13 } else { 8 }) {
        0 | 1 => x.with(*[Add, Subtract, Min, Max].choose(random).unwrap(), y),
        2 => x.with(*[Less, AtMost, Equal, Unequal, And, Or].choose(random).unwrap(), y),
        3 => x.with(
            *[Multiply, Divide, Remainder, ShiftLeft, ShiftRight, BitAnd].choose(random).unwrap(),
            small,
        ),
        4 => x.with(
            *[Divide, Remainder].choose(random).unwrap(),
            divisors.choose(random).unwrap_or(&small),
        ),
        5 => x.under(Unary::Abs),
        6 => x.choose(y, z),
        7 => Term::Item([2, -1, 0, 2, 5].into(), x.into())
            .with(*[Multiply, Add].choose(random).unwrap(), y),
        8 => x.with(*[Xor, BitAnd, BitOr].choose(random).unwrap(), y),
        9 => x.under(*[Unary::Lowbit, Unary::Highbit].choose(random).unwrap()),
        10 => counted.with(Subtract, y).with(Remainder, small),
        11 => counted.with(*[Less, Equal].choose(random).unwrap(), small),
        _ => counted
            .with(Subtract, 1)
            .with(*[AtMost, Equal].choose(random).unwrap(), y.under(Unary::Ctz).with(Min, small)),
    }
}

fn points(random: &mut Random) -> Vec<(i64, i64)> {
    let mut large = || random.random_range(0..1_i64 << 40) >> random.random_range(0..40);
    iproduct!(0..14, 0..14).chain((0..40).map(|_| (large(), large())).collect_vec()).collect()
}

#[test]
fn digits_are_greedy_and_give_the_number_back() {
    for (numeration, number) in iproduct!(numerations(), (0..300).chain([i128::MAX])) {
        let digits = numeration.digits(number);
        assert_eq!(numeration.number(&digits), Some(number));
        assert!(digits
            .iter()
            .try_fold(0, |matched, &digit| numeration.after(matched, digit))
            .is_some());
    }
    let weights = |own: &[u32]| Some(Numeration::recurrent(own)?.weights().take(7).collect_vec());
    assert_eq!(weights(&[1, 1, 1]).unwrap(), [1, 2, 4, 7, 13, 24, 44]);
    assert_eq!(weights(&[1, 0, 1]).unwrap(), [1, 2, 3, 4, 6, 9, 13]);
    for refused in [&[1, 2][..], &[1, 0], &[2], &[1, 0, 2], &[1, 0, 0, 1], &[1; 5], &[0, 1]] {
        assert_eq!(weights(refused), None, "{refused:?}");
    }
}

#[test]
fn conditions_and_their_projections_agree_with_arithmetic() {
    let mut random = Random::seed_from_u64(1);
    let mut stated = 0;
    for numeration in numerations().into_iter().chain([Numeration::BINARY; 4]).cycle().take(600) {
        let logic = logic(numeration);
        let [x, y] = [2, 2].map(|depth| {
            random_term(
                &mut random,
                depth,
                &[Term::Variable(0), Term::Variable(1)],
                &[],
                numeration == Numeration::BINARY,
            )
        });
        let term =
            x.with(*[Binary::Less, Binary::Equal, Binary::And].choose(&mut random).unwrap(), y);
        let Ok(set) = logic.holds(&term) else { continue };
        let holds = |a: i64, b: i64| term.value(&[a, b]).unwrap() != 0;
        for (a, b) in points(&mut random) {
            assert_eq!(
                has(&set, numeration, &[(track(0), a.into()), (track(1), b.into())]),
                holds(a, b),
                "{term:?} at {a}, {b} in {numeration:?}"
            );
        }
        // The hidden number may have more digits than the other.
        let hidden = random.random_range(0..2);
        let bound = Term::Variable(hidden).with(
            Binary::AtMost,
            Term::Variable(1 - hidden).with(Binary::Multiply, 3).with(Binary::Add, 20),
        );
        let hide =
            || logic.hide(logic.and(&set, &logic.holds(&bound)?)?, |own| own == track(hidden));
        let Ok(shadow) = hide() else { continue };
        let is_in = |kept: i64| {
            (0..=3 * kept + 20).any(|other| {
                if hidden == 0 {
                    holds(other, kept)
                } else {
                    holds(kept, other)
                }
            })
        };
        for kept in 0..40 {
            assert_eq!(
                has(&shadow, numeration, &[(track(1 - hidden), kept.into())]),
                is_in(kept),
                "{term:?} at {kept}"
            );
        }
        if let Some(least) = (0..40).find(|&kept| is_in(kept)) {
            assert_eq!(
                logic.example(&shadow).unwrap().unwrap().values().sum::<i128>(),
                least.into()
            );
        }
        stated += 1;
    }
    assert!(stated > 420, "only {stated} conditions were stated");
}

#[test]
fn conditions_with_a_modulus_agree_with_arithmetic() {
    let mut random = Random::seed_from_u64(2);
    let (k, mut stated) = (Term::Variable(FIRST_PARAMETER), 0);
    for (factor, constant) in [(1, 1), (2, 3), (1, -2), (1, 0)].into_iter().cycle().take(300) {
        let modulus = k.with(Binary::Multiply, factor).with(Binary::Add, constant);
        let logic = logic(Numeration::BINARY)
            .with_modulus(&Linear::of(&modulus), FIRST_PARAMETER..FIRST_PARAMETER + 1)
            .unwrap();
        let (leaves, divisors) = (
            [Term::Variable(0), Term::Variable(0), k.clone()],
            [modulus.clone(), modulus.with(Binary::Multiply, 2)],
        );
        let [x, y] = [3, 1].map(|depth| random_term(&mut random, depth, &leaves, &divisors, false));
        let term = x.with(*[Binary::Less, Binary::Equal].choose(&mut random).unwrap(), y);
        let Ok(set) = logic.holds(&term) else { continue };
        for (n, k) in points(&mut random) {
            let (wide, modulus) = (i128::from(n), factor * i128::from(k) + constant);
            if modulus >= 1 {
                let tuple = [
                    (track(0), wide % modulus),
                    (track(0) + 1, wide / modulus),
                    (track(FIRST_PARAMETER), k.into()),
                ];
                assert_eq!(
                    has(&set, Numeration::BINARY, &tuple),
                    term.value(&Position::new(0, &[n], &[k]).variables) != Ok(0),
                    "{term:?} at {n}, {k}"
                );
            }
        }
        stated += 1;
    }
    assert!(stated > 180, "only {stated} conditions were stated");
}

#[test]
fn conditions_with_two_moduli_agree_with_arithmetic() {
    use Binary::*;
    let (mut random, mut stated) = (Random::seed_from_u64(4), 0);
    let [n, l, r] = [0, FIRST_PARAMETER, FIRST_PARAMETER + 1].map(Term::Variable);
    for (inner, outer) in [(0, 0), (1, 2), (-1, -3)].into_iter().cycle().take(90) {
        let (inner, outer) = (l.with(Add, inner), l.with(Add, &r).with(Add, outer));
        let logic = [&inner, &outer].into_iter().fold(logic(Numeration::BINARY), |logic, own| {
            logic.with_modulus(&Linear::of(own), FIRST_PARAMETER..FIRST_PARAMETER + 2).unwrap()
        });
        logic.budget.reset(5 * WORK);
        let remainder = n.with(Remainder, &outer);
        let leaves = [remainder.clone(), remainder, n.clone(), l.clone(), r.clone()];
        let divisors = [inner.clone(), inner.clone(), outer.clone()];
        let [x, y] = [2, 0].map(|depth| random_term(&mut random, depth, &leaves, &divisors, false));
        let term = x.with(*[Less, Equal].choose(&mut random).unwrap(), y);
        let Ok(set) = logic.holds(&term) else { continue };
        for ((a, b), c) in iproduct!(points(&mut random), [3, 4, 9, 1 << 20]) {
            for variables in [
                Position::new(0, &[a], &[b, c]).variables,
                Position::new(0, &[7 * a + c], &[2 + b % 5, c + b]).variables,
            ] {
                if [&inner, &outer].iter().all(|own| own.value(&variables).unwrap() >= 1) {
                    let on_tracks =
                        |own: usize| logic.on_tracks(own, |own| variables[own].into()).unwrap();
                    let tuple = [0, FIRST_PARAMETER, FIRST_PARAMETER + 1].map(on_tracks).concat();
                    let is_true = term.value(&variables) != Ok(0);
                    assert_eq!(
                        has(&set, Numeration::BINARY, &tuple),
                        is_true,
                        "{term:?} at {variables:?}"
                    );
                }
            }
        }
        stated += 1;
    }
    assert!(stated > 50, "only {stated} conditions were stated");
}

#[test]
fn multiples_of_a_root_are_rounded_down() {
    let (mut random, [x, y]) = (Random::seed_from_u64(5), [0, 1].map(Term::Variable));
    for (m, radicand) in [(1, 5), (1, 20), (2, 2), (2, 8), (3, 13), (4, 5), (6, 10)] {
        let numeration = Numeration::recurrent(&[m, 1]).unwrap();
        let logic = Logic::new(Space { numeration, budget: Budget::new(u64::MAX) });
        let root = |radicand: i128| {
            Term::Number(radicand)
                .with(Binary::Multiply, x.with(Binary::Subtract, 3).with(Binary::Power, 2))
                .under(Unary::Isqrt)
        };
        let set = logic.holds(&root(radicand).with(Binary::Equal, &y)).unwrap();
        for (x, _) in points(&mut random).into_iter().chain((0..500).map(|x| (x, 0))) {
            let right = (radicand * i128::from(x - 3).pow(2)).isqrt();
            for y in (right - 2).max(0)..right + 3 {
                let tuple = [(track(0), x.into()), (track(1), y)];
                assert_eq!(has(&set, numeration, &tuple), y == right, "{radicand} at {x}, {y}");
            }
        }
        assert!(logic.holds(&root(3 * radicand)).is_err());
    }
}

#[test]
fn a_set_is_covered_just_where_the_projections_have_it() {
    let (mut random, mut verdicts) = (Random::seed_from_u64(6), Vec::new());
    let leaves = Term::variables_up_to(3);
    for numeration in numerations().into_iter().filter(|own| own.radix() <= 3).cycle().take(400) {
        let (logic, hidden) = (logic(numeration), random.random_range(0..3));
        let kept = (0..3).filter(|&own| own != hidden).collect_vec();
        let mut condition = |leaves: &[Term]| {
            let [x, y] = [1, 0].map(|depth| random_term(&mut random, depth, leaves, &[], false));
            logic.holds(&x.with(*[Binary::Less, Binary::Equal].choose(&mut random).unwrap(), y))
        };
        let mut both = || {
            let set = condition(&kept.iter().copied().map(Term::Variable).collect_vec())?;
            let covers =
                [logic.and(&condition(&leaves)?, &condition(&leaves)?)?, condition(&leaves)?];
            let shadows =
                logic.any(covers.clone().map(|own| logic.hide(own, |own| own == track(hidden))))?;
            let visible = kept.iter().copied().map(track).collect_vec();
            Ok::<_, Obstacle>((
                logic.is_covered(&set, &covers, &visible)?,
                logic.without(&set, &shadows)?.is_empty(),
            ))
        };
        if let Ok((verdict, expected)) = both() {
            assert_eq!(verdict, expected);
            verdicts.push(verdict);
        }
    }
    let counts = verdicts.into_iter().counts();
    assert!(counts[&false] > 40 && counts[&true] > 40, "{counts:?}");
}

#[test]
fn sets_have_their_members() {
    let n = Term::Variable(0);
    type IsMember = fn(i128, i128) -> bool;
    let cases: [(u32, Set, IsMember); 4] = [
        (10, Set::Digits(n.clone()), |n, x| x < 10 && n.to_string().contains(&x.to_string())),
        (2, Set::Powers(4.into(), n.clone()), |n, x| x <= n && [1, 4, 16, 64].contains(&x)),
        (3, Set::Powers(3.into(), n.clone()), |n, x| x <= n && [1, 3, 9, 27].contains(&x)),
        (2, Set::Primes(12.into()), |_, x| [2, 3, 5, 7, 11].contains(&x)),
    ];
    for (radix, set, is_member) in cases {
        let set = logic(Numeration::base(radix)).member(&Term::Variable(1), &set).unwrap();
        for (n, x) in iproduct!(0..220, 0..70) {
            assert_eq!(
                has(&set, Numeration::base(radix), &[(track(0), n), (track(1), x)]),
                is_member(n, x),
                "{n}, {x}"
            );
        }
    }
}

//! The checker against brute force.

use crate::automaton::{Automaton, Space, State, Track};
use crate::logic::{track, Logic};
use crate::options::Graphs;
use crate::{Ending, Instance, Measure, Model, Refusal, Scale, Theorem};
use grundy_formula::{Binary, Linear, Numeration, Term, Unary};
use grundy_rules::{Budget, Goal, Rules, Set, Tabulator, FIRST_PARAMETER};
use itertools::{iproduct, Itertools};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;
use std::rc::Rc;

const WORK: u64 = 40_000_000;
const NUMERATIONS: [Numeration; 6] = [
    Numeration::BINARY,
    Numeration::base(3),
    Numeration::base(10),
    Numeration::recurrent(1, 1),
    Numeration::recurrent(2, 1),
    Numeration::recurrent(2, 2),
];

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
    for (numeration, number) in iproduct!(NUMERATIONS, (0..300).chain([i128::MAX])) {
        let digits = numeration.digits(number);
        assert_eq!(numeration.number(&digits), Some(number));
        assert!([0]
            .iter()
            .chain(&digits)
            .tuple_windows()
            .all(|(&before, &digit)| digit < numeration.digits_after(before)));
    }
}

#[test]
fn conditions_and_their_projections_agree_with_arithmetic() {
    let mut random = Random::seed_from_u64(1);
    let mut stated = 0;
    for numeration in NUMERATIONS.into_iter().chain([Numeration::BINARY; 4]).cycle().take(600) {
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
    assert!(stated > 450, "only {stated} conditions were stated");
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
                    term.value(&[n, 0, 0, k]) != Ok(0),
                    "{term:?} at {n}, {k}"
                );
            }
        }
        stated += 1;
    }
    assert!(stated > 180, "only {stated} conditions were stated");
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

fn instance(text: &str) -> Instance {
    Instance::new(&Rules::parse(text).unwrap())
}

fn model(instance: &Instance) -> Rc<Model> {
    Model::new(instance, Numeration::BINARY, None, Budget::new(u64::MAX)).unwrap()
}

/// The sum of the numbers, each of them, and each kind of position.
fn measures(rules: &Rules) -> Vec<Measure> {
    let (kinds, numbers) = (rules.kinds.len(), Term::variables_up_to(rules.kinds[0].numbers.len()));
    let sum = Term::sum(numbers.iter().map(|number| (1, number.clone())));
    let of_kind = |kind: usize| (0..kinds).map(|own| i32::from(own == kind).into()).collect();
    [sum]
        .into_iter()
        .chain(numbers)
        .map(|term| vec![term; kinds])
        .chain((0..kinds).map(of_kind))
        .collect()
}

fn game(instance: &Instance) -> (Rc<Model>, Ending) {
    let model = model(instance);
    let ending = model.ending(&measures(instance.rules())).unwrap();
    (model, ending)
}

fn proved(instance: &Instance, formulas: &str, kind: usize) -> Result<Option<Theorem>, Refusal> {
    let (model, ending) = game(instance);
    let formulas = instance.parsed().parse_formulas(formulas).unwrap();
    let formulas = formulas.into_iter().map(|(_, formula)| formula).collect_vec();
    Ok(model.prove_formulas(&ending, &formulas, Scale::Plain)?.theorem(&[kind]))
}

#[test]
fn every_corruption_of_a_proved_automaton_is_rejected() {
    let mut random = Random::seed_from_u64(3);
    for (text, formula, scale) in [
        (
            "n -> a for a in 0..n; n -> a, n - a for a in 1..n",
            "if n == 0 then 0 else n + [-1, 0, 0, 1][n % 4]",
            Scale::Plain,
        ),
        ("(a, b) -> (a - k, b) or (a, b - k) for k in 1..=a + b", "a ^ b", Scale::Plain),
        (
            "(x, y) -> (x - 2 * i, y + i) or (x + i, y - 2 * i) for i in 1..=x + y",
            "abs(x - y) > 1",
            Scale::Winner,
        ),
        ("misere; n -> n - k for k in 1..=4", "n % 5 != 1", Scale::Winner),
        (
            "(a, b) -> (i, a - i) or (i, b - i) for i in 1..a + b; where a >= 1 and b >= 1",
            "ctz((a - 1 | b - 1) + 1)",
            Scale::Exponent,
        ),
    ] {
        let whole = instance(text);
        let (game, ending) = game(&whole);
        let right =
            game.graph(0, &whole.parsed().parse_formulas(formula).unwrap()[0].1, scale).unwrap();
        let is_proved = |set: &Automaton| {
            game.budget().reset(WORK);
            let verdict = game.prove(&ending, Graphs { scale, sets: vec![set.clone()] });
            game.budget().reset(u64::MAX);
            match verdict {
                Err(Refusal::Undecided(obstacle)) => Err(obstacle),
                verdict => Ok(verdict.is_ok()),
            }
        };
        assert_eq!(is_proved(&right), Ok(true), "{text}");

        let (tracks, states, mut refuted) = (right.tracks(), right.accepts().len() as State, 0);
        for _ in 0..40 {
            // One transition goes elsewhere, or with no column, one state changes its verdict.
            let (from, to, column) = (
                random.random_range(0..states),
                random.random_range(0..states),
                random.random_range(0..1 << tracks.len()),
            );
            let step = |&(state, read): &(State, u32), layer: usize, digit: u32| match read
                | digit << layer
            {
                read if layer + 1 < tracks.len() => Some((state, read)),
                read if (state, read) == (from, column) && column != 0 => Some((to, 0)),
                read => Some((
                    right.after(state, |own| read >> tracks.binary_search(&own).unwrap() & 1),
                    0,
                )),
            };
            let accepts = |&(state, _): &(State, u32)| {
                right.accepts()[state as usize] != (column == 0 && state == from)
            };
            let wrong = game.logic.explore(tracks, (right.start(), 0), step, accepts).unwrap();
            let difference = game.logic.combine(&wrong, &right, |x, y| x != y).unwrap();
            if !game.logic.and(&difference, &game.exists[0]).unwrap().is_empty() {
                let verdict = is_proved(&wrong);
                assert_ne!(verdict, Ok(true), "{text}: {from} {column} {to}");
                refuted += usize::from(verdict == Ok(false));
            }
        }
        assert!(refuted >= 10, "{text}: {refuted}");
    }
}

#[test]
fn a_period_that_the_table_shows_is_not_enough() {
    let proves = |text: &str, known: usize, preperiod: u64, length: u64| {
        let whole = instance(text);
        let (game, ending) = game(&whole);
        let mut tabulator = Tabulator::new(whole.rules(), Goal::Values, Budget::new(u64::MAX));
        game.prove_period(&ending, &mut tabulator, known, [preperiod, length]).unwrap().is_some()
    };
    // Dawson's Kayles needs G(n + 34) = G(n) for 53 <= n < 2 * 53 + 34 + 2, or one less.
    let dawson = "n -> a, n - 2 - a for a in 0..n - 1";
    assert!(
        proves(dawson, 176, 53, 34) && !proves(dawson, 174, 53, 34) && !proves(dawson, 500, 52, 34)
    );
    assert!(proves("n -> n - 1", 9, 0, 2));
    for text in [
        "n -> n - 1; n -> n - 2 if n == 1e12",
        "n -> n - 1; where n != 1e12",
        "n -> n - 1 or n - 1000",
        "n -> n - 1 if n < 1e12",
    ] {
        assert!(!proves(text, 500, 0, 2), "{text}");
    }
}

#[test]
fn no_measure_is_found_where_play_can_go_on() {
    for text in [
        "n -> n - 1; n -> n if n == 1e12",
        "n -> n - 1; n -> n + 7 if n == 1e12",
        "n -> n - 1; n -> n + 1 if n >= 1e12",
        "(a, b) -> (a - 1, b + 1); (a, b) -> (a + 1, b - 1) if a > 1e12",
        "x(n) -> y(n); y(n) -> x(n - 1); y(n) -> x(n) if n == 1e12",
        "n -> a, n - a for a in 1..n; n -> 0, n if n == 1e12",
    ] {
        let whole = instance(text);
        assert!(model(&whole).ending(&measures(whole.rules())).is_err(), "{text}");
    }
}

#[test]
fn an_instance_has_the_positions_and_values_of_the_parsed_rules() {
    for (text, values) in [
        ("(n, c) -> (n - k, c) for k in 1..=c", &[None][..]),
        ("(n, c) -> (n - k, c) for k in 1..=c; where n != c + 2", &[Some(3)]),
        ("(n, c) -> (n - c, c) or (n - m, c); where c >= 1 and m >= 2", &[None, Some(5)]),
        ("(n, c, d) -> (n - c - 1, c, d) or (n - 2 * d - 1, c, d)", &[Some(2), None]),
        ("p(n, c) -> q(n - c, c); q(n, c) -> p(n - 1, c) or q(n - 2, c) if c != 2", &[Some(2)]),
        ("(n, c) -> (n - 1, c) or (n, c - 1)", &[]),
    ] {
        let narrowed = instance(text).fixing(values);
        let (parsed, rules) = (narrowed.parsed(), narrowed.rules());
        assert_eq!(instance(text).rules().parameters.len(), values.len(), "{text}");
        for kind in 0..rules.kinds.len() {
            let rows = |rules: &Rules| {
                let mut tabulator = Tabulator::new(rules, Goal::Values, Budget::new(u64::MAX));
                tabulator
                    .grid(kind, &vec![12; rules.axes(kind).len()])
                    .unwrap()
                    .rows()
                    .collect_vec()
            };
            let lifted = rows(rules)
                .into_iter()
                .map(|(free, value)| (narrowed.arguments(kind, free), value));
            let test = narrowed.case.test(parsed.axes(kind).len());
            let expected = rows(parsed).into_iter().filter(|(point, _)| test.value(point) == Ok(1));
            assert_eq!(lifted.sorted().collect_vec(), expected.sorted().collect_vec(), "{text}");
        }
    }
}

#[test]
fn cases_hold_everywhere_only_if_they_cover_the_kind() {
    let covers = |text: &str, formulas: &str, kind: usize, values: &[i64]| {
        let whole = instance(text);
        let case = |&value: &i64| proved(&whole.fixing(&[Some(value)]), formulas, kind).unwrap();
        Theorem::joined(values.iter().filter_map(case), &Budget::new(WORK))
            .unwrap()
            .holds_everywhere()
    };
    let (bounded, formula) = ("n -> n - k for k in 1..=m; where 1 <= m <= 3", "n % (m + 1)");
    assert!(covers(bounded, formula, 0, &[1, 2, 3]) && !covers(bounded, formula, 0, &[1, 3]));
    assert!(!covers("n -> n - k for k in 1..=m; where m == 1 or m == 1e9", formula, 0, &[1]));
    // Only `start` pins m.
    let two = "start(s) -> heap(s); heap(n) -> heap(n - k) for k in 1..=m; where s >= 0 and m == 3";
    let formulas = "start(s) = s % 4 == 0; heap(n) = n % 4";
    assert!(covers(two, formulas, 0, &[3]) && !covers(two, formulas, 1, &[3]));
}

#[test]
fn a_game_with_no_position_has_no_theorem() {
    assert!(proved(&instance("n -> n - 1; where n < 0"), "7", 0).unwrap().is_none());
    assert!(proved(&instance("n -> n - 1; where n < 1"), "7", 0).is_err());
}

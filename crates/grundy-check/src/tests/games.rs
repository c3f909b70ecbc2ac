//! What is false of a game gets no theorem.

use crate::automaton::{Automaton, State};
use crate::options::Graphs;
use crate::{Ending, Instance, Measure, Model, Refusal, Scale, Theorem};
use grundy_formula::{Numeration, Term};
use grundy_rules::numbers::{NumberRules, Tabulator};
use grundy_rules::{Budget, Goal, Rules};
use itertools::Itertools;
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;
use std::rc::Rc;

const WORK: u64 = 40_000_000;

fn instance(text: &str) -> Instance {
    Instance::new(&Rules::parse(text).unwrap().on_numbers().unwrap().clone())
}

fn model(instance: &Instance) -> Rc<Model> {
    Model::new(instance, Numeration::BINARY, &[], Budget::new(u64::MAX)).unwrap()
}

/// The sum of the numbers, each of them, and each kind of position.
fn measures(rules: &NumberRules) -> Vec<Measure> {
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
            let rows = |rules: &NumberRules| {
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

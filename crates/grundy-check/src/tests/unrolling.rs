//! Games on lists at fixed lengths, against the search of the same rules.

use crate::{LengthTheorem, Model, Place, Scale, Unrolled};
use grundy_formula::{Numeration, Term, Type, Value};
use grundy_rules::numbers::Tabulator;
use grundy_rules::{Budget, Goal, Rules, Search};
use itertools::Itertools;

const NIM: &str = "given a in bags(0..); {x, ..} -> {y, ..} for y in 0..x";

/// Each with a formula, which need not be true.
const GAMES: [(&str, &str); 10] = [
    (NIM, "mex(a) + gcd(a) + a[1] * count(a, 2) + (2 in a)"),
    ("given a in bags(1..); misere; {x, ..r} -> r or {y - 1 for y in [x, ..r] if y > 1} if x >= max(x, ..r)", "sum(c * c for c in counts(a))"),
    ("given a in lists(0..); [.., x, y, ..] -> [.., x + k, y - k, ..] for k in 1..=y", "sum(len(r) * r[0] for r in runs(a)) - a[a[0]]"),
    ("given a in bags(1..); start (a, 0); ({x, ..}, h) -> ({h, ..}, x - 1)", "reversed(a)[0] - min(9, ..[x for x in a if x > 1])"),
    ("given s in lists(0..=1); [.., x, ..m, y, ..] -> [.., 1 - min(x, y, ..m), ..]; [0] => A wins; [1] => B wins", "s == reversed(s)"),
    ("given a in bags(0..), k in 1..=2; {..s, ..r} -> {..t, ..r} for t in product(0..x for x in s) if 1 <= len(s) <= k", "any(x > k for x in a[1..])"),
    ("given a in permutations, b in permutations; start (a, b); A: ([_, ..], b) -> ([..], b); B: (a, [.., x]) -> (a, [..]) if x != len(a)", "sorted(b) != a"),
    ("given a in bags(0..) if max(counts(a)) == 1; {x, ..r} -> {y, ..r} for y in 0..x if not y in r", "[x for x in a if x % 2 == 1][0..1] == [3]"),
    ("given a in lists(0..); [..p, x, ..q] -> p, q if x > 0; [x, ..] -> [x - 1, ..]", "all(x < 3 for x in a)"),
    ("given n in 0..=2, a in lists((0.., 1..=2), n) if len(a) < 3; start a; [(x, y), ..] -> [.., (x - y, y)]; [(0, 2), ..] => mover wins", "sum(p[0] * p[1] for p in a)"),
];

#[test]
fn an_unrolled_game_has_the_same_inputs_answers_and_formulas() {
    for (text, formula) in GAMES {
        let rules = Rules::parse(text).unwrap();
        let (input, mut compared) = (&rules.inputs[0], 0);
        let (formula, mut search) = (
            input.parse_formula(formula).unwrap(),
            Search::new(&rules, Goal::Values, Budget::new(u64::MAX)),
        );
        let choices = input.givens.iter().map(|given| {
            if given.of == Type::Number {
                vec![None]
            } else {
                (0..=3).map(Some).collect()
            }
        });
        for lengths in choices.multi_cartesian_product() {
            let Some(unrolled) =
                Unrolled::new(&rules, &lengths).unwrap_or_else(|| panic!("{text} at {lengths:?}"))
            else {
                continue;
            };
            let (numbers, on_numbers) =
                (unrolled.instance().parsed(), unrolled.formula(&formula).unwrap());
            let mut tabulator = Tabulator::new(numbers, Goal::Values, Budget::new(u64::MAX));
            for point in std::iter::repeat_n(0..4, numbers.axes(0).len()).multi_cartesian_product()
            {
                let givens = unrolled
                    .input(&Place { kind: 0, point: point.iter().map(|&own| own.into()).collect() })
                    .unwrap();
                let value = tabulator.value(&numbers.position(0, &point)).ok();
                assert_eq!(value.is_some(), input.check(&givens).is_ok(), "{text} at {givens:?}");
                if let Some(value) = value {
                    assert_eq!(search.answer(0, &givens), Ok(value.into()), "{text} at {givens:?}");
                    assert_eq!(
                        on_numbers.value(&point).map(|own| Value::Number(own as i64)),
                        formula.value_on(&givens),
                        "{text} at {givens:?}"
                    );
                    compared += 1;
                }
            }
        }
        assert!(compared > 12, "{text}");
    }
}

/// The checker is handed proofs of `proved`, for the game that it asks about or for that of other rules.
fn longest(text: &str, claimed: &str, proved: &str, is_other_game: bool) -> Option<usize> {
    let (rules, budget) = (Rules::parse(text).unwrap(), Budget::new(u64::MAX));
    let [claimed, proved] =
        [claimed, proved].map(|formula| rules.inputs[0].parse_formula(formula).unwrap());
    let theorem = LengthTheorem::new(&rules, Goal::Values, &claimed, 3, &budget, |unrolled, _| {
        let length = unrolled.instance().parsed().axes(0).len();
        let other = Unrolled::new(&Rules::parse(NIM).unwrap(), &[Some(length)])??;
        let model = Model::new(
            if is_other_game { other.instance() } else { unrolled.instance() },
            Numeration::BINARY,
            &[],
            budget.clone(),
        )
        .ok()?;
        let ending = model
            .ending(&[vec![
                Term::sum(Term::variables_up_to(length).into_iter().map(|own| (1, own)));
                2
            ]])
            .ok()?;
        model
            .prove_formulas(&ending, &vec![unrolled.formula(&proved)?; 2], Scale::Plain)
            .ok()?
            .theorem(&[0])
    });
    theorem.map(|own| own.longest())
}

#[test]
fn a_theorem_on_lengths_ends_where_a_planted_fault_begins() {
    assert_eq!(longest(NIM, "xor(a)", "xor(a)", false), Some(3));
    let late = format!("{NIM}; {{x, y, z}} -> {{x - 1, y - 1, z}} if x > 1e12");
    assert_eq!(longest(&late, "xor(a)", "xor(a)", false), Some(2));
    assert_eq!(longest(&late, "xor(a)", "xor(a)", true), None);
    assert_eq!(longest(NIM, "sum(a)", "xor(a)", false), None);
}

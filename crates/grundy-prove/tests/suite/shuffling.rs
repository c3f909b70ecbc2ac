//! A verdict depends neither on the order of the clauses nor on the names.

use crate::common::{budget, Random};
use grundy_prove::{check_claim, prove, Report};
use grundy_rules::numbers::{NumberRules, Tabulator};
use grundy_rules::{Budget, Goal, PlayError, Rules};
use itertools::Itertools;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::SeedableRng;
use std::collections::BTreeMap;

/// What the capitals of a game stand for: two kinds, their numbers, a loop and two parameters.
const BLANKS: [char; 7] = ['P', 'Q', 'A', 'B', 'K', 'L', 'M'];
const NAMES: [&str; 9] = ["a", "b", "heap", "k", "m", "n", "row", "x", "z"];

/// The clauses of a game, and a claim on the kind Q that is true of many.
fn game(random: &mut Random) -> (Vec<&'static str>, &'static str) {
    let mut pick = |items: &[&'static str]| *items.choose(random).unwrap();
    let clauses = vec![
        pick(&["P(A) -> Q(A)", "P(A) -> Q(A - 1) or Q(A - 2)", "P(A) -> Q(A - L)"]),
        pick(&["Q(B) -> Q(B - K) for K in 1..=M", "Q(B) -> Q(B - K) for K in 1..=M if M <= 3"]),
        pick(&["", "", "Q(B) -> Q(B - 1)", "Q(B) -> Q(B - 4) if B > 9"]),
        pick(&["where M >= 1", "where M == 3", "where 1 <= M <= 3", "where M >= 2 and M < 4"]),
        pick(&[
            "where A >= 0 and M == 3",
            "where B >= 0 and M == 3",
            "where A >= 0 and M <= 2",
            "",
        ]),
    ];
    let pin =
        if clauses[0].contains('L') { pick(&["where L == 2", "where 1 <= L <= 2"]) } else { "" };
    ([clauses, vec![pin]].concat(), pick(&["Q(B) = B % 4", "Q(B) = B % (M + 1)"]))
}

/// Whether it is proved, and the sum of the counterexample's numbers; or that there is an error.
fn verdict(report: &Result<Report, PlayError>) -> Option<(bool, Option<i128>)> {
    let report = report.as_ref().ok()?;
    Some((report.theorem().is_some(), report.counterexample.as_ref().map(|own| own.place.sum())))
}

fn assert_true(rules: &NumberRules, report: &Result<Report, PlayError>, text: &str) {
    let Some(theorem) = report.as_ref().ok().and_then(Report::theorem) else { return };
    let mut tabulator = Tabulator::new(rules, Goal::Values, Budget::new(u64::MAX));
    for &kind in theorem.kinds() {
        let (sizes, term) = ([30, 6, 6], theorem.term(kind));
        for (point, value) in tabulator.grid(kind, &sizes[..rules.axes(kind).len()]).unwrap().rows()
        {
            assert_eq!(term.value(&point), Ok(value.into()), "{text} at {point:?}");
        }
    }
}

fn check(games: usize, ask: impl Fn(&NumberRules, &str) -> Result<Report, PlayError>) -> usize {
    let (mut random, mut proved) = (Random::seed_from_u64(1), 0);
    for _ in 0..games {
        let (mut clauses, claim) = game(&mut random);
        let mut verdicts: BTreeMap<String, _> = BTreeMap::new();
        for _ in 0..4 {
            let mut names = NAMES;
            names.shuffle(&mut random);
            clauses.shuffle(&mut random);
            let named = |text: &str| {
                BLANKS
                    .iter()
                    .zip(names)
                    .fold(text.to_owned(), |text, (&blank, name)| text.replace(blank, name))
            };
            let text = named(&clauses.join("; "));
            let rules = Rules::parse(&text).unwrap_or_else(|error| panic!("{error}"));
            let report = ask(rules.on_numbers().unwrap(), &named(claim));
            assert_true(rules.on_numbers().unwrap(), &report, &text);
            verdicts.insert(text, verdict(&report));
        }
        let verdict = verdicts
            .values()
            .all_equal_value()
            .unwrap_or_else(|_| panic!("{claim}: {verdicts:#?}"));
        proved += usize::from(matches!(verdict, Some((true, _))));
    }
    proved
}

#[test]
fn a_claim_has_one_verdict() {
    let proved = check(40, |rules, claim| {
        check_claim(rules, Goal::Values, &rules.parse_formulas(claim).unwrap(), &budget())
    });
    assert!((8..=32).contains(&proved), "{proved}");
}

#[test]
#[ignore = "slow: searches for 80 proofs"]
fn a_search_has_one_verdict() {
    assert!(check(20, |rules, _| prove(rules, Goal::Values, &budget(), &|_| {})) >= 10);
}

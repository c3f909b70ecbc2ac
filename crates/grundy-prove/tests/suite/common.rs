//! Proving from text.

use grundy_prove::{check_claim, prove, Report};
use grundy_rules::numbers::{NumberRules, Tabulator};
use grundy_rules::{Budget, Goal, Rules};

pub type Random = rand_xoshiro::Xoshiro256PlusPlus;

pub fn budget() -> Budget {
    Budget::new(Budget::USUAL)
}

pub fn proved(text: &str, goal: Goal) -> (NumberRules, Report) {
    let rules = Rules::parse(text).unwrap().on_numbers().unwrap().clone();
    let report = prove(&rules, goal, &budget(), &|_| {}).unwrap();
    (rules, report)
}

pub fn claimed(text: &str, goal: Goal, formula: &str) -> Report {
    let rules = Rules::parse(text).unwrap().on_numbers().unwrap().clone();
    check_claim(&rules, goal, &rules.parse_formulas(formula).unwrap(), &budget()).unwrap()
}

pub fn assert_agrees(rules: &NumberRules, report: &Report, text: &str) {
    let mut tabulator = Tabulator::new(rules, report.goal, Budget::new(u64::MAX));
    for (kind, answer) in &report.main().unwrap().terms() {
        let axes = rules.axes(*kind).len();
        let side = if rules.moves().any(|option| option.loops.len() > 1) {
            [150, 30, 12]
        } else {
            [1_500, 90, 22]
        }[axes - 1];
        for (point, value) in tabulator.grid(*kind, &vec![side; axes]).unwrap().rows() {
            assert_eq!(answer.value(&point), Ok(value.into()), "{text} at {point:?}");
        }
    }
}

//! Tries each game of a file once, and counts those whose need is met.
//!
//!     cargo bench -p grundy-prove [-- FILE]
//!
//! A line ends in a tab and the rules. If `values`, `winner` or `formula` does not come just before
//! that, who wins is to be proved. Each answer is compared with a table.

use grundy_prove::{prove, Finding, Report};
use grundy_rules::numbers::{NumberRules, Tabulator};
use grundy_rules::{Budget, Goal, Rules};
use std::error::Error;
use std::time::Instant;

const COMPARED_CELLS: f64 = 1_000.0;

fn main() -> Result<(), Box<dyn Error>> {
    let file = std::env::args().skip(1).find(|argument| argument != "--bench");
    let games = file.map_or(Ok(include_str!("games.txt").to_owned()), std::fs::read_to_string)?;
    let (mut times, mut met): (Vec<f64>, usize) = (Vec::new(), 0);
    for line in games.lines().filter(|line| !line.starts_with('#')) {
        let (label, text) = line.rsplit_once('\t').ok_or("a line has no tab")?;
        let rules = Rules::parse(text)?.on_numbers().unwrap().clone();
        let start = Instant::now();
        let report = prove(
            &rules,
            if label.ends_with("values") { Goal::Values } else { Goal::Winner },
            &Budget::new(Budget::USUAL),
            &|_| {},
        )?;
        times.push(start.elapsed().as_secs_f64());
        let is_found =
            report.theorem().is_some() || matches!(report.main(), Some(Finding::Conjecture(_)));
        assert!(!is_found || agrees(&rules, &report)?, "a wrong answer for {text}");
        if report.theorem().is_some() || (is_found && label.ends_with("formula")) {
            met += 1;
        } else {
            println!("not met in {:.1} s: {line}", times[times.len() - 1]);
        }
    }
    times.sort_by(f64::total_cmp);
    println!(
        "{met} of {} met; median {:.3} s, longest {:.1} s",
        times.len(),
        times[times.len() / 2],
        times[times.len() - 1]
    );
    Ok(())
}

fn agrees(rules: &NumberRules, report: &Report) -> Result<bool, Box<dyn Error>> {
    let mut tabulator = Tabulator::new(rules, report.goal, Budget::new(u64::MAX));
    for (kind, answer) in report.main().iter().flat_map(|main| main.terms()) {
        let axes = rules.axes(kind).len();
        let grid =
            tabulator.grid(kind, &vec![COMPARED_CELLS.powf(1.0 / axes as f64) as usize; axes])?;
        if grid.rows().any(|(point, value)| answer.value(&point) != Ok(value.into())) {
            return Ok(false);
        }
    }
    Ok(true)
}

//! `--explain`: for each start, the value of each branch and a chain to mark.

use crate::{Case, Values};
use itertools::Itertools;

/// Finding a chain may visit every vertex, so large trees show only their first starts.
const STARTS_TIMES_VERTICES: usize = 4_000_000;

/// The explanation of one case.
pub fn explain(case: &Case) -> String {
    let branches = Branches { case, values: case.values(), neighbours: super::neighbours(case) };
    let count = branches.neighbours.len();
    let shown = count.min(STARTS_TIMES_VERTICES / count);
    let mut lines: Vec<String> = Vec::new();
    for start in 0..shown {
        let around = branches.neighbours[start].iter();
        let listed = around
            .map(|&to| format!("branch {} has value {}, ", to + 1, branches.value(start, to)));
        lines.push(format!(
            "start {}: {}total {}",
            start + 1,
            listed.format(""),
            branches.total(start)
        ));
        if let Some(chain) = branches.winning_chain(start) {
            lines.push(format!("  winning move: mark {}", chain.iter().map(|v| v + 1).join(" ")));
        }
    }
    if shown < count {
        lines.push(format!("{} more starts are not shown", count - shown));
    }
    lines.join("\n")
}

/// The solver's values, by label.
struct Branches<'a> {
    case: &'a Case,
    values: Vec<Values>,
    neighbours: Vec<Vec<usize>>,
}

impl Branches<'_> {
    fn position(&self, label: usize) -> usize {
        self.case.tree.positions[label] as usize
    }

    fn value(&self, from: usize, to: usize) -> u32 {
        let (from, to) = (self.position(from), self.position(to));
        if from < to {
            self.values[to].below
        } else {
            self.values[from].above
        }
    }

    fn total(&self, vertex: usize) -> u32 {
        let values = self.values[self.position(vertex)];
        values.children ^ values.above
    }

    /// A chain after which the subtrees left hanging XOR to 0.
    fn winning_chain(&self, start: usize) -> Option<Vec<usize>> {
        let mut chain: Vec<usize> = Vec::new();
        let mut stack = vec![(start, start, self.total(start), 0)];
        while let Some((last, from, left, length)) = stack.pop() {
            chain.truncate(length);
            chain.push(last);
            if left == 0 {
                return (length > 0).then(|| chain[1..].to_vec());
            }
            for &next in self.neighbours[last].iter().rev() {
                if next != from && (length as u64) < self.case.longest_chain {
                    let hanging = self.total(next) ^ self.value(next, last);
                    stack.push((next, last, left ^ self.value(last, next) ^ hanging, length + 1));
                }
            }
        }
        None
    }
}

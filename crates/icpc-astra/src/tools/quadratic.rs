//! The usual method, as an oracle for trees of middling size: walk every chain of every edge.

use crate::Case;
use grundy::{mex, Nimber};

/// For each start, whether the first player wins. O(n²), and it recurses as deep as the tree.
pub fn winning_starts(case: &Case) -> Vec<bool> {
    let neighbours = super::neighbours(case);
    let values = neighbours.iter().map(|list| vec![None; list.len()]).collect();
    let mut oracle = Oracle { neighbours, values, longest_chain: case.longest_chain };
    (0..oracle.values.len()).map(|start| oracle.hanging(start, start).is_win()).collect()
}

struct Oracle {
    neighbours: Vec<Vec<usize>>,
    /// The value of the subtree beyond each entry of `neighbours`.
    values: Vec<Vec<Option<Nimber>>>,
    longest_chain: u64,
}

impl Oracle {
    /// The XOR of the subtrees around `vertex`, but for the one towards `from`.
    fn hanging(&mut self, vertex: usize, from: usize) -> Nimber {
        let mut sum = Nimber::ZERO;
        for edge in 0..self.neighbours[vertex].len() {
            if self.neighbours[vertex][edge] != from {
                sum ^= self.value(vertex, edge);
            }
        }
        sum
    }

    fn value(&mut self, vertex: usize, edge: usize) -> Nimber {
        if let Some(known) = self.values[vertex][edge] {
            return known;
        }
        let mut options = Vec::new();
        let mut chains = vec![(self.neighbours[vertex][edge], vertex, Nimber::ZERO, 1)];
        while let Some((last, from, beside, length)) = chains.pop() {
            let left = beside ^ self.hanging(last, from);
            options.push(left);
            for onward in 0..self.neighbours[last].len() {
                let next = self.neighbours[last][onward];
                if next != from && length < self.longest_chain {
                    chains.push((next, last, left ^ self.value(last, onward), length + 1));
                }
            }
        }
        *self.values[vertex][edge].insert(mex(options))
    }
}

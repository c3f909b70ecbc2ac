//! The game played on the whole tree, with a bit for each vertex.

use crate::Case;
use std::collections::HashMap;

/// Search over a tree of at most 32 vertices.
pub struct Search {
    neighbours: Vec<Vec<usize>>,
    longest_chain: u64,
    wins: HashMap<u32, bool>,
}

impl Search {
    /// A search of this case.
    pub fn new(case: &Case) -> Self {
        Self {
            neighbours: super::neighbours(case),
            longest_chain: case.longest_chain,
            wins: HashMap::new(),
        }
    }

    /// The set of marked vertices after each legal turn.
    pub fn turns(&self, marked: u32) -> Vec<u32> {
        let starts = (0..self.neighbours.len()).filter(|vertex| marked >> vertex & 1 == 1);
        let mut chains: Vec<(usize, u32, u64)> = starts.map(|vertex| (vertex, marked, 0)).collect();
        let mut turns = Vec::new();
        while let Some((last, marked, length)) = chains.pop() {
            for &next in &self.neighbours[last] {
                if marked >> next & 1 == 0 && length < self.longest_chain {
                    turns.push(marked | 1 << next);
                    chains.push((next, marked | 1 << next, length + 1));
                }
            }
        }
        turns
    }

    /// Whether the mover wins when these vertices are marked.
    pub fn wins(&mut self, marked: u32) -> bool {
        if let Some(&known) = self.wins.get(&marked) {
            return known;
        }
        let wins = self.turns(marked).into_iter().any(|next| !self.wins(next));
        self.wins.insert(marked, wins);
        wins
    }
}

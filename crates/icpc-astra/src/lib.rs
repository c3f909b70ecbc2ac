//! Each directed edge names the subtree beyond it, which is a subgame. Its value is the mex, over
//! the chains down from its root, of the XOR of the subtrees left hanging.
//!
//! Extending a chain by one vertex XORs what it leaves with a number that depends on that step
//! alone. So all the chains that pass a vertex change together, and one table can follow them
//! round the tree: it holds each value left, under a shared XOR mask, with its shortest chain.

mod chains;
#[cfg(not(bundled))]
pub mod tools;
pub mod tree;

use chains::Chains;
use std::ops::Range;
use tree::Tree;

/// One case.
pub struct Case {
    /// The board.
    pub tree: Tree,
    /// k: the most vertices that one turn may mark.
    pub longest_chain: u64,
}

impl Case {
    /// For each start, by label, whether the first player wins.
    pub fn winning_starts(&self) -> Vec<bool> {
        let values = self.values();
        let start_value = |&at: &u32| values[at as usize].children ^ values[at as usize].above;
        self.tree.positions.iter().map(|at| start_value(at) != 0).collect()
    }

    fn values(&self) -> Vec<Values> {
        let count = self.tree.nodes.len();
        let mut solver = Solver {
            tree: &self.tree,
            longest: self.longest_chain.min(count as u64) as i32,
            values: vec![Values::default(); count],
            chains: Chains::new(count),
            key_at_depth: vec![0; count],
        };
        solver.value_subtrees();
        solver.reroot(0, 0);
        solver.values
    }
}

/// The judge's line: a digit for each start.
pub fn verdicts(wins: &[bool]) -> String {
    wins.iter().map(|&wins| if wins { '1' } else { '0' }).collect()
}

/// The subgames around one vertex.
#[derive(Clone, Copy, Default)]
struct Values {
    /// Its own subtree, entered from its parent.
    below: u32,
    /// The rest of the tree, entered from this vertex.
    above: u32,
    /// The XOR of `below` over its children.
    children: u32,
}

/// A chain is filed under a *key*: what it leaves, XOR the current mask.
struct Solver<'a> {
    tree: &'a Tree,
    longest: i32,
    values: Vec<Values>,
    chains: Chains,
    key_at_depth: Vec<u32>,
}

impl Solver<'_> {
    /// How the key changes when a chain goes on down to `v`: its children hang instead of it.
    fn step(&self, v: usize) -> u32 {
        self.values[v].below ^ self.values[v].children
    }

    /// Finds `below`, up each heavy path in turn. A chain is ranked by the depth where it ends.
    fn value_subtrees(&mut self) {
        let mut key = 0;
        for v in (0..self.values.len()).rev() {
            let (depth, end) = (self.tree.depth(v), self.tree.end(v));
            if end == v + 1 {
                self.chains.undo_to(0);
            } else {
                key ^= self.step(v + 1);
                self.file(self.tree.end(v + 1)..end, key, 0);
            }
            self.chains.insert(key, depth);
            let children =
                self.tree.siblings(v + 1..end).fold(0, |sum, c| sum ^ self.values[c].below);
            let below = self.chains.mex(key ^ children, depth + self.longest);
            self.values[v] = Values { below, children, above: 0 };
        }
        self.chains.undo_to(0);
    }

    /// Finds `above` for everything under `v`, given the chains that leave `v` upwards.
    ///
    /// A chain is ranked by its number of edges minus the depth where it starts, which stays the
    /// same as the start moves down. `key` is that of the chain that stops at `v`.
    fn reroot(&mut self, mut v: usize, mut key: u32) {
        while self.tree.end(v) > v + 1 {
            let (depth, heavy) = (self.tree.depth(v), v + 1);
            let lights = self.tree.end(heavy)..self.tree.end(v);
            self.chains.insert(key, -depth);
            if !lights.is_empty() {
                let before = self.chains.checkpoint();
                self.file(heavy..lights.start, key, -2 * depth);
                self.each_without_itself(v, key, lights.clone());
                self.chains.undo_to(before);
                self.file(lights, key, -2 * depth);
            }
            key = self.value_above(v, key, heavy);
            v = heavy;
        }
    }

    /// Reroots into each of some children of `v`, with the chains of all the others in the table.
    ///
    /// Halving by size files a subtree O(log n) times, where a loop would take degree times.
    fn each_without_itself(&mut self, v: usize, key: u32, children: Range<usize>) {
        let (first, end) = (children.start, children.end);
        let (offset, before) = (-2 * self.tree.depth(v), self.chains.checkpoint());
        if self.tree.end(first) == end {
            let child_key = self.value_above(v, key, first);
            self.reroot(first, child_key);
        } else if children.clone().all(|child| self.tree.end(child) == child + 1) {
            // Leaves are all alike.
            self.file(first + 1..first + 2, key, offset);
            self.value_above(v, key, first);
            let values = self.values[first];
            self.values[children].fill(values);
        } else {
            let starts = self.tree.siblings(children).skip(1);
            let middle =
                starts.min_by_key(|start| start.abs_diff((first + end) / 2)).unwrap_or(end);
            for (filed, visited) in [(first..middle, middle..end), (middle..end, first..middle)] {
                self.file(filed, key, offset);
                self.each_without_itself(v, key, visited);
                self.chains.undo_to(before);
            }
        }
    }

    /// Values the tree beyond `v` as seen from `child`, and returns the child's key.
    fn value_above(&mut self, v: usize, key: u32, child: usize) -> u32 {
        let mask = key ^ self.values[v].above ^ self.values[v].children ^ self.values[child].below;
        self.values[child].above = self.chains.mex(mask, self.longest - self.tree.depth(v));
        mask ^ self.values[child].above
    }

    /// Files the chains that go from a vertex with this `key` into some of its children.
    fn file(&mut self, children: Range<usize>, key: u32, offset: i32) {
        if children.is_empty() || self.longest == 1 {
            return;
        }
        let top = self.tree.depth(children.start) - 1;
        self.key_at_depth[top as usize] = key;
        let mut end = children.start;
        while end < children.end {
            let depth = self.tree.depth(end);
            let key = self.key_at_depth[depth as usize - 1] ^ self.step(end);
            self.key_at_depth[depth as usize] = key;
            self.chains.insert(key, depth + offset);
            end = if depth - top + 1 == self.longest { self.tree.end(end) } else { end + 1 };
        }
    }
}

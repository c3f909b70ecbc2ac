//! The recurrence that the closed form comes from.

use crate::Component;
use grundy::{mex, Nimber};

/// The value of a run of unpicked vertices, by its length and by how many of its ends (0, 1 or 2)
/// touch a picked vertex.
pub struct Runs(Vec<[Nimber; 3]>);

impl Runs {
    /// The table for runs of up to `longest` vertices, in O(longest²).
    pub fn up_to(longest: usize) -> Self {
        let mut runs = Self(Vec::new());
        runs.extend_to(longest);
        runs
    }

    /// Makes the table reach runs of `longest` vertices.
    pub fn extend_to(&mut self, longest: usize) {
        for length in self.0.len()..=longest {
            let row = [(0, 0), (1, 0), (1, 1)].map(|(left, right)| {
                // If any vertex of the run is undominated, every pick has one in reach.
                let picks = if length > left + right { 0..length } else { 0..0 };
                mex(picks
                    .map(|at| self.value(at, left + 1) ^ self.value(length - 1 - at, right + 1)))
            });
            self.0.push(row);
        }
    }

    /// The value of a run with `touching` ends next to a picked vertex.
    pub fn value(&self, length: usize, touching: usize) -> Nimber {
        self.0[length][touching]
    }

    /// The value of a whole component. Every pick on a cycle leaves the same run.
    pub fn component(&self, component: Component) -> Nimber {
        let length = component.vertices as usize;
        if component.is_path {
            self.value(length, 0)
        } else {
            mex([self.value(length - 1, 2)])
        }
    }
}

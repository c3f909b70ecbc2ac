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
        for length in 0..=longest {
            let row = [(0, 0), (1, 0), (1, 1)].map(|(left, right)| {
                // If any vertex of the run is undominated, every pick has one in reach.
                let picks = if length > left + right { 0..length } else { 0..0 };
                mex(picks
                    .map(|at| runs.value(at, left + 1) ^ runs.value(length - 1 - at, right + 1)))
            });
            runs.0.push(row);
        }
        runs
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

//! The components are independent games, and the value of each depends only on its size modulo 4,
//! apart from the path of 3.

#[cfg(not(bundled))]
pub mod tools;

use grundy::Nimber;

/// A path of at least 1 vertex, or a cycle of at least 3.
#[derive(Clone, Copy, Debug)]
pub struct Component {
    /// How many vertices it has.
    pub vertices: u64,
    /// A path if true, a cycle if false.
    pub is_path: bool,
}

impl Component {
    /// The value before any vertex is dominated.
    #[inline]
    pub fn value(self) -> Nimber {
        const CYCLE_AND_PATH: [[u64; 4]; 2] = [[0, 0, 0, 1], [0, 1, 1, 3]];
        if self.vertices == 3 && self.is_path {
            return Nimber(2);
        }
        Nimber(CYCLE_AND_PATH[usize::from(self.is_path)][(self.vertices % 4) as usize])
    }
}

/// The judge's word for a graph of this value.
pub fn verdict(value: Nimber) -> &'static str {
    if value.is_win() {
        "Yes"
    } else {
        "No"
    }
}

//! Which values the subsets of a list can XOR to.

use crate::Nimber;

/// What the subsets of some values can XOR to. Each such sum comes from 2^(`len` − `rank`) subsets.
///
/// # Complexity
/// O(64) an operation, and constant memory.
///
/// ```
/// use grundy::{xor::Basis, Nimber};
///
/// let basis: Basis = [6, 5, 3].into_iter().collect();
/// assert_eq!((basis.len(), basis.rank(), basis.max()), (3, 2, Nimber(6)));
/// assert_eq!(basis.subset(3), Some(vec![0, 1]));
/// assert!(!basis.contains(1));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Basis {
    /// Each lacks the highest bits of those before it.
    rows: Vec<Row>,
    len: usize,
}

#[derive(Clone, Copy, Debug)]
struct Row {
    sum: u64,
    /// The index of the value that brought this row.
    index: usize,
    /// The values in `sum`, as a bit for the row that each brought.
    members: u64,
}

impl Basis {
    /// The basis of no values.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a value, and says whether the earlier ones could not XOR to it.
    pub fn insert(&mut self, value: impl Into<Nimber>) -> bool {
        let (sum, members) = self.reduce(value.into());
        if sum != 0 {
            self.rows.push(Row { sum, index: self.len, members: members | 1 << self.rank() });
        }
        self.len += 1;
        sum != 0
    }

    /// How many values were added.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether none was.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The subsets have 2^rank different sums.
    pub fn rank(&self) -> u32 {
        self.rows.len() as u32
    }

    /// Whether some subset has this sum. The empty one has 0.
    pub fn contains(&self, sum: impl Into<Nimber>) -> bool {
        self.reduce(sum.into()).0 == 0
    }

    /// The indices of a subset with this sum, ascending, or `None` if there is no such subset.
    pub fn subset(&self, sum: impl Into<Nimber>) -> Option<Vec<usize>> {
        let (rest, members) = self.reduce(sum.into());
        let chosen = (0..self.rows.len()).filter(|row| members >> row & 1 == 1);
        (rest == 0).then(|| chosen.map(|row| self.rows[row].index).collect())
    }

    /// The largest sum of a subset.
    pub fn max(&self) -> Nimber {
        Nimber(!self.reduce(Nimber(u64::MAX)).0)
    }

    /// The least XOR of a value with a subset, and that subset's members.
    fn reduce(&self, Nimber(mut rest): Nimber) -> (u64, u64) {
        let mut members: u64 = 0;
        for row in &self.rows {
            // Without a branch, which could not be predicted.
            let is_used = u64::from(rest ^ row.sum < rest).wrapping_neg();
            rest ^= row.sum & is_used;
            members ^= row.members & is_used;
        }
        (rest, members)
    }
}

impl<V: Into<Nimber>> FromIterator<V> for Basis {
    fn from_iter<I: IntoIterator<Item = V>>(values: I) -> Self {
        let mut basis = Self::new();
        for value in values {
            basis.insert(value);
        }
        basis
    }
}

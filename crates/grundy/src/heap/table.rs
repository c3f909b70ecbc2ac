//! Computed values, and how far they can be trusted.

use super::{HeapGame, Period, Proof, MAX_HEAP};
use crate::nimber::reductions;
use crate::{nim_sum, Move, Nimber};

/// The values of heaps 0, 1, 2 and so on, up to some last heap.
///
/// ```
/// use grundy::heap::{GrundysGame, HeapGame};
///
/// let table = GrundysGame.tabulate(20)?;
/// assert_eq!(table.get(18), Some(grundy::Nimber(4)));
/// assert_eq!(table.get(21), None);
/// assert_eq!(table.winning_move(&GrundysGame, &[6]).unwrap().to, [2, 4]);
/// # Ok::<(), grundy::heap::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Table {
    pub(super) values: Vec<u16>,
}

impl Table {
    /// Every value, indexed by heap.
    pub fn values(&self) -> &[u16] {
        &self.values
    }

    /// The value of a heap, or `None` beyond the table.
    #[inline]
    pub fn get(&self, heap: u64) -> Option<Nimber> {
        let value = self.values.get(usize::try_from(heap).ok()?)?;
        Some(Nimber(u64::from(*value)))
    }

    /// The value of a heap.
    ///
    /// # Panics
    /// If the heap is beyond the table.
    #[inline]
    pub fn value(&self, heap: u64) -> Nimber {
        self.get(heap).expect("the heap is beyond the table")
    }

    /// A winning move of `game`, which this table came from, or `None` if the mover loses.
    /// [`Solved`](super::Solved) has its own rules, and cannot be given the wrong ones.
    ///
    /// # Panics
    /// If a heap is beyond the table, or if `game` lacks the move that the values promise.
    ///
    /// # Complexity
    /// O(heaps + the options of one heap).
    pub fn winning_move<G: HeapGame + ?Sized>(&self, game: &G, heaps: &[u64]) -> Option<Move<u64>> {
        find_move(game, heaps, u64::MAX, |heap| self.value(heap))
    }

    /// The period that the table seems to have, by the rule of [`Period::observe`].
    pub fn observe(&self) -> Option<Observed<'_>> {
        Period::observe(&self.values).map(|period| Observed { table: self, period })
    }
}

/// A period that a table shows and nothing proves.
///
/// ```
/// use grundy::heap::{HeapGame, Octal};
///
/// let table = Octal::new("0.07")?.tabulate(150)?;
/// let observed = table.observe().unwrap();
/// assert_eq!(observed.period().length, 34);
/// assert_eq!(observed.guess(1000), table.value(1000 - 27 * 34));
/// # Ok::<(), grundy::heap::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Observed<'a> {
    table: &'a Table,
    period: Period,
}

impl Observed<'_> {
    /// The period seen.
    pub fn period(&self) -> Period {
        self.period
    }

    /// The value that a heap has if the period goes on, which it may not.
    pub fn guess(&self, heap: u64) -> Nimber {
        self.table.value(self.period.reduce(heap) as u64)
    }
}

/// The values of every heap, through a proved period.
///
/// ```
/// use grundy::heap::{HeapGame, Octal};
///
/// let kayles = Octal::new("0.77")?;
/// let values = kayles.prove(1000)?;
/// let rest = values.winning_move(&kayles, &[u64::MAX]).unwrap().to;
/// assert!(!grundy::nim_sum(rest.iter().map(|&heap| values.value(heap))).is_win());
/// # Ok::<(), grundy::heap::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Proved {
    pub(super) table: Table,
    pub(super) proof: Proof,
}

impl Proved {
    /// The value of any heap, in O(1).
    #[inline]
    pub fn value(&self, heap: u64) -> Nimber {
        Nimber(u64::from(self.table.values[self.proof.period.reduce(heap)]))
    }

    /// The least period, with the least preperiod.
    pub fn period(&self) -> Period {
        self.proof.period
    }

    /// Why the period holds.
    pub fn proof(&self) -> &Proof {
        &self.proof
    }

    /// The values that were computed.
    pub fn table(&self) -> &Table {
        &self.table
    }

    /// The heaps whose value is not what the period, continued backwards, would give.
    pub fn exceptions(&self) -> impl Iterator<Item = usize> + '_ {
        let Period { preperiod, length } = self.period();
        let whole_periods = preperiod as u64 * length as u64;
        (0..preperiod)
            .filter(move |&heap| self.value(heap as u64) != self.value(heap as u64 + whole_periods))
    }

    /// A winning move of `game`, which this proof came from, or `None` if the mover loses.
    /// [`Solved`](super::Solved) has its own rules, and cannot be given the wrong ones.
    ///
    /// # Panics
    /// If `game` lacks the move that the values promise.
    ///
    /// # Complexity
    /// O(heaps + (preperiod + period) × the code's length), however large the heaps are.
    pub fn winning_move<G: HeapGame + ?Sized>(&self, game: &G, heaps: &[u64]) -> Option<Move<u64>> {
        // Shifting a period from one part of a split to the other keeps both values.
        let max_part = (self.period().preperiod + self.period().length) as u64;
        find_move(game, heaps, max_part, |heap| self.value(heap))
    }
}

/// How far [`HeapGame::analyse`] got.
///
/// ```
/// use grundy::heap::{Analysis, HeapGame, Octal};
///
/// let analysis = Octal::new("0.6")?.analyse(1000, &mut |_| {})?;
/// assert!(matches!(analysis, Analysis::Unproved(_)));
/// # Ok::<(), grundy::heap::Error>(())
/// ```
#[derive(Clone, Debug)]
pub enum Analysis {
    /// A period was proved.
    Proved(Proved),
    /// The limit came first.
    Unproved(Table),
}

impl Analysis {
    /// The values of heaps 0 to `last`, or as many of them as are known, and at most to [`MAX_HEAP`].
    pub fn into_table(self, last: usize) -> Table {
        let last = last.min(MAX_HEAP);
        let mut table = match self {
            Self::Unproved(table) => table,
            Self::Proved(Proved { mut table, proof }) => {
                for heap in table.values.len()..=last {
                    table.values.push(table.values[heap - proof.period.length]);
                }
                table
            }
        };
        table.values.truncate(last + 1);
        table
    }
}

fn find_move<G: HeapGame + ?Sized>(
    game: &G,
    heaps: &[u64],
    max_part: u64,
    value: impl Fn(u64) -> Nimber,
) -> Option<Move<u64>> {
    let (index, target) = reductions(heaps.iter().map(|&heap| value(heap))).next()?;
    let mut found = None;
    game.options(heaps[index], max_part, &mut |parts| {
        if found.is_none() && nim_sum(parts.iter().map(|&part| value(part))) == target {
            found = Some(Move { index, to: parts.to_vec() });
        }
    });
    assert!(found.is_some(), "the values are those of another game");
    found
}

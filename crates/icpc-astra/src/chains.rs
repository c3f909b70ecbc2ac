//! The values that chains leave, each with the rank of its shortest chain.

const BLOCK: usize = 256;
const ABSENT: i32 = i32::MAX;

/// A table from key to least rank, with undo.
pub struct Chains {
    ranks: Vec<i32>,
    /// No rank in a block is above its ceiling, so a mex can pass a full block at once.
    ceilings: Vec<i32>,
    /// (key, earlier rank) for every change.
    history: Vec<(u32, i32)>,
}

impl Chains {
    /// An empty table for a tree of `count` vertices, in which no value exceeds `count`.
    pub fn new(count: usize) -> Self {
        let keys = (count + 1).next_power_of_two().max(BLOCK);
        Self {
            ranks: vec![ABSENT; keys],
            ceilings: vec![ABSENT; keys / BLOCK],
            history: Vec::new(),
        }
    }

    #[inline]
    pub fn insert(&mut self, key: u32, rank: i32) {
        let least = &mut self.ranks[key as usize];
        if rank < *least {
            self.history.push((key, *least));
            *least = rank;
        }
    }

    pub fn checkpoint(&self) -> usize {
        self.history.len()
    }

    pub fn undo_to(&mut self, checkpoint: usize) {
        for (key, rank) in self.history.drain(checkpoint..).rev() {
            self.ranks[key as usize] = rank;
            let ceiling = &mut self.ceilings[key as usize / BLOCK];
            *ceiling = rank.max(*ceiling);
        }
    }

    /// The mex of `key ^ mask` over the keys ranked below `limit`.
    pub fn mex(&mut self, mask: u32, limit: i32) -> u32 {
        let (mask_high, mask_low) = (mask as usize / BLOCK, mask as usize % BLOCK);
        let mut high = 0;
        loop {
            let block = high ^ mask_high;
            if self.ceilings[block] >= limit {
                let ranks = &self.ranks[block * BLOCK..][..BLOCK];
                if let Some(low) = (0..BLOCK).find(|low| ranks[low ^ mask_low] >= limit) {
                    return (high * BLOCK + low) as u32;
                }
                self.ceilings[block] = ranks.iter().fold(i32::MIN, |most, &rank| most.max(rank));
            }
            high += 1;
        }
    }
}

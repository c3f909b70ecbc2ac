//! Games that split heaps, tabulated with the widest vectors that this processor has.

use grundy::heap::{HeapGame, Period, Proof, SparseSpace, Tabulator};
use grundy::Nimber;
use std::cell::RefCell;

/// A game for one analysis. Afterwards its space tells how that went.
pub struct Vectorised<'a> {
    pub game: &'a dyn HeapGame,
    pub space: RefCell<SparseSpace<'a>>,
}

impl HeapGame for Vectorised<'_> {
    fn options(&self, heap: u64, max_part: u64, visit: &mut dyn FnMut(&[u64])) {
        self.game.options(heap, max_part, visit);
    }

    fn proof(&self, period: Period) -> Option<Proof> {
        self.game.proof(period)
    }

    fn tabulator(&self) -> Tabulator<'_> {
        Box::new(|values| Ok(next_value(&mut self.space.borrow_mut(), values)))
    }
}

fn next_value(space: &mut SparseSpace<'_>, values: &[u16]) -> Nimber {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        #[allow(unsafe_code)]
        // SAFETY: the processor has just been seen to have AVX2.
        return unsafe { crate::avx2::next_value(space, values) };
    }
    space.next_value(values)
}

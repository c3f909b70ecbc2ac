//! Values straight from the definition.

use super::{Error, HeapGame, Tabulator};
use crate::{nim_sum, MexSet};

/// Takes the mex over every option of each heap.
///
/// # Complexity
/// O(options) a value.
///
/// ```
/// use grundy::heap::{plain_tabulator, GrundysGame};
/// assert_eq!(plain_tabulator(&GrundysGame)(&[0, 0, 0]), Ok(grundy::Nimber(1)));
/// ```
pub fn plain_tabulator(game: &impl HeapGame) -> Tabulator<'_> {
    let mut seen = MexSet::new();
    Box::new(move |values| {
        let heap = values.len();
        let mut shrinks = true;
        seen.clear();
        game.options(heap as u64, u64::MAX, &mut |parts| {
            shrinks &= parts.iter().all(|&part| part < heap as u64);
            if shrinks {
                seen.insert(nim_sum(parts.iter().map(|&part| values[part as usize] as u64)));
            }
        });
        shrinks.then(|| seen.mex()).ok_or(Error::NotSmaller(heap))
    })
}

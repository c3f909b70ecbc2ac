//! What a problem offers beside its solution, through its command line. None of it enters a bundle.
//!
//! ```no_run
//! use judge_io::tools::{Random, Toolbox};
//! use judge_io::{answer, Cases, Input};
//! use rand::Rng;
//!
//! fn read(input: &mut Input) -> u64 {
//!     proconio::read_value!(from input, u64)
//! }
//!
//! fn wins(heap: u64) -> bool {
//!     (1..=heap.min(3)).any(|take| !wins(heap - take))
//! }
//!
//! Toolbox::new(Cases::Counted, read)
//!     .brute(|&heap| (heap <= 20).then(|| wins(heap)))
//!     .generator(|random: &mut Random, size| random.random_range(0..=size / 5))
//!     .serve();
//! Cases::Counted.each(|input| answer(read(input) % 4 != 0));
//! ```

mod judging;
mod layout;
pub mod protocol;
mod serve;
mod table;
mod toolbox;

pub use judging::{require, say, Fault, Tokens, Verdict};
pub use layout::Layout;
pub use protocol::MAX_SIZE;
pub use toolbox::Toolbox;

use crate::{Cases, Input};

/// The seeded source of randomness that a generator is handed. Its methods are `rand::Rng`'s.
pub type Random = rand_xoshiro::Xoshiro256PlusPlus;

/// A named benchmark input, and the function from a seed to its text.
pub type Workload = (String, Box<dyn Fn(u64) -> String>);

/// A fixed set of tools, for a case of type `C`. A [`Toolbox`] takes only those that you have.
pub struct Tools<C> {
    /// The rules and the input format, for `--help`.
    pub help: &'static str,
    /// The answer by brute force, or `None` if the case is too large for it.
    pub brute: fn(&C) -> Option<String>,
    /// The subgames with their values, and a winning move.
    pub explain: fn(&C) -> String,
    /// The text of one case that the brute force can answer, from a seed and a size between 1 and
    /// [`MAX_SIZE`].
    pub generate: fn(u64, u64) -> String,
    /// The inputs of `cargo xtask bench`.
    pub workloads: fn() -> Vec<Workload>,
}

impl<C> Tools<C> {
    /// As [`Toolbox::serve`].
    pub fn serve(&self, cases: Cases, read: impl FnMut(&mut Input) -> C) {
        self.toolbox(cases, read).serve();
    }

    /// The same tools, to add others to.
    pub fn toolbox<'a>(
        &self,
        cases: Cases,
        read: impl FnMut(&mut Input) -> C + 'a,
    ) -> Toolbox<'a, C>
    where
        C: 'a,
    {
        let mut toolbox = Toolbox::new(cases, read)
            .help(self.help)
            .brute(self.brute)
            .explain(self.explain)
            .workloads(self.workloads);
        toolbox.generator = Some(Box::new(self.generate));
        toolbox
    }
}

//! Counting won positions. A sum is lost when its values XOR to 0, so these count by XOR.
//!
//! | The positions are | Use |
//! |---|---|
//! | the subsets of some heaps, or a choice of two for each | [`Basis`] |
//! | one heap from each of two sets | [`convolution()`] |
//! | n heaps from one set, or any number in a range | [`power`], [`power_sum`] |
//! | any other mixture, or an endless one | [`Spectrum`], of a [`distribution`] |
//!
//! Tested against listing every subset and every sequence, in `tests/suite/xor.rs`.

mod basis;
mod convolution;
mod spectrum;

pub use basis::Basis;
pub use convolution::{convolution, power, power_sum};
pub use spectrum::{distribution, Spectrum};

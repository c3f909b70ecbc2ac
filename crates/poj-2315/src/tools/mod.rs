//! Everything that checks or explains the solution, and is never bundled.

pub mod brute;
pub mod explain;
pub mod generate;

use crate::{verdict, Pitch};
use judge_io::tools::Tools;

/// The binary's options.
pub const TOOLS: Tools<Pitch> = Tools {
    help: "\
POJ 2315, Football Game. N balls of radius R lie S1..SN from a goal. A turn kicks 1 to M of them,
each a whole number of revolutions and at most L far. Whoever puts the last ball in wins.

Input, repeated to the end of the file:
  N M L R      1 <= N <= 10^6, M >= 1, 1 <= L, R <= 10^9
  S1 .. SN     1 <= S <= 10^9
Output: Alice or Bob for each case, by the judge's rule. So does --brute, in exact arithmetic.",
    brute: |pitch| Some(verdict(brute::Heaps::of(pitch).rule_says_alice()).into()),
    explain: explain::explain,
    generate: generate::case,
    workloads: generate::workloads,
};

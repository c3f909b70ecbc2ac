//! Everything that checks or explains the solution, and is never bundled.

pub mod brute;
pub mod explain;
pub mod generate;
pub mod recurrence;

use crate::{verdict, Component};
use grundy::{nim_sum, Nimber};
use judge_io::tools::Tools;

/// The binary's options.
pub const TOOLS: Tools<Vec<Component>> = Tools {
    help: "\
The domination game on paths and cycles. A turn picks a vertex whose closed neighbourhood holds an
undominated vertex, and dominates all of it. Whoever cannot move loses.

Input: T, then for each case:
  n            the number of components
  x type       n times: x <= 10^19 vertices; type 1 is a path (x >= 1), 0 a cycle (x >= 3)
Output: Yes if the first player wins, else No.",
    brute: |components| reference(components).map(|value| verdict(value).into()),
    explain: |components| explain::explain(components),
    generate: generate::case,
    workloads: generate::workloads,
};

/// Search while the graph is tiny, and then the recurrence.
fn reference(components: &[Component]) -> Option<Nimber> {
    let largest = components.iter().map(|part| part.vertices).max().unwrap_or(0);
    if largest > 10_000 {
        return None;
    }
    if components.iter().map(|part| part.vertices).sum::<u64>() <= 14 {
        return Some(Nimber(brute::Graph::new(components).value(0)));
    }
    let runs = recurrence::Runs::up_to(largest as usize);
    Some(nim_sum(components.iter().map(|&part| runs.component(part))))
}

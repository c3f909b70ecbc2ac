//! `--explain`: the value of each component, and a vertex to pick.

use super::recurrence::Runs;
use crate::{verdict, Component};
use grundy::{nim_sum, Nimber};

/// From this length on, the values of runs have period 4.
pub const PERIODIC_FROM: u64 = 8;

/// The explanation of one case.
pub fn explain(components: &[Component]) -> String {
    let total = nim_sum(components.iter().map(|part| part.value()));
    let mut lines: Vec<String> = Vec::new();
    for (number, part) in (1..).zip(components) {
        let kind = if part.is_path { "path" } else { "cycle" };
        lines.push(format!(
            "component {number}: {kind} of {}, value {}",
            part.vertices,
            part.value()
        ));
    }
    lines.push(format!("total {total}: {}", verdict(total)));
    let lowered = (1..).zip(components).find(|(_, part)| part.value() ^ total < part.value());
    if let Some((number, &part)) = lowered {
        let vertex = pick(part, part.value() ^ total);
        lines.push(format!("winning move: pick vertex {vertex} of component {number}"));
    }
    lines.join("\n")
}

/// A vertex, counted from 1 along the component, whose pick leaves the lower value `target`.
fn pick(component: Component, target: Nimber) -> u64 {
    if !component.is_path {
        return 1;
    }
    let runs = Runs::up_to(PERIODIC_FROM as usize + 4);
    let run = |length: u64| runs.value(length.min(PERIODIC_FROM + length % 4) as usize, 1);
    (1..=component.vertices)
        .find(|&vertex| run(vertex - 1) ^ run(component.vertices - vertex) == target)
        .expect("a position has an option of every lower value")
}

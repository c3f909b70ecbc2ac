//! Finding the cut among cycles that changes only the last bit of the value.
//!
//! Edges that lie on just the same cycles form a *ring*: cut one, and the others become bridges.
//! What lies between them can be fused into *beads*, and every ring of odd length has such a cut.

use super::forest::Forest;
use std::collections::HashMap;

/// An edge of a ring, with the value of the bead before it.
#[derive(Clone, Copy)]
struct Span {
    bead: u64,
    edge: usize,
}

/// Names the chords that go round an edge: their count, and the sums of their two ends' numbers.
///
/// Equal names mean equal sets. Of two edges on one path from the ground, the chords that only the
/// outer has end further out than those that only the inner has. Of any other two, they start in
/// different subtrees.
type Name = (isize, i64, i64);

/// Such a cut among the marked nodes, which cycles join with an odd number of edges.
pub fn cut_of_one(forest: &Forest, is_marked: &[bool]) -> Option<usize> {
    let (nodes, names) = (&forest.nodes, names(forest));
    let mut rings: HashMap<Name, Vec<usize>> = HashMap::new();
    let on_cycles = || (1..nodes.len()).filter(|&n| is_marked[n] && !nodes[n].is_on_bridge());
    for number in on_cycles() {
        rings.entry(names[number]).or_default().push(number);
    }
    // The ring's edges in the tree, outwards. One chord may close it, and else the ground does.
    let spans = |numbers: &[usize], chord: Option<usize>| {
        let mut spans: Vec<Span> = Vec::new();
        // The value above the edge before. What lies above the next one too is not in the bead.
        let mut subtree = 0;
        for &number in numbers {
            spans.push(Span { bead: subtree ^ nodes[number].fused ^ 1, edge: nodes[number].edge });
            subtree = nodes[number].fused;
        }
        spans.extend(chord.map(|edge| Span { bead: subtree, edge }));
        spans
    };
    for chord in forest.chords.iter().filter(|chord| is_marked[chord.node]) {
        let name: Name = (1, chord.node as i64, chord.ancestor as i64);
        let numbers = rings.remove(&name).unwrap_or_default();
        if numbers.len() % 2 == 0 {
            return Some(cut_in(spans(&numbers, Some(chord.edge))));
        }
    }
    let mut others = on_cycles().filter_map(|number| rings.get(&names[number]));
    others.find(|numbers| numbers.len() % 2 == 1).map(|numbers| cut_in(spans(numbers, None)))
}

fn names(forest: &Forest) -> Vec<Name> {
    let mut names: Vec<Name> = forest.nodes.iter().map(|node| (node.ways_round, 0, 0)).collect();
    for chord in &forest.chords {
        for (end, sign) in [(chord.node, 1), (chord.ancestor, -1)] {
            names[end].1 += sign * chord.node as i64;
            names[end].2 += sign * chord.ancestor as i64;
        }
    }
    for (number, node) in forest.nodes.iter().enumerate().skip(1).rev() {
        names[node.parent].1 += names[number].1;
        names[node.parent].2 += names[number].2;
    }
    names
}

/// The edge of an odd ring whose cut leaves two stalks that are worth just what their beads are.
/// The first bead is on the ground, so its value does not matter.
///
/// Any cut gets the last bit right. Give neighbouring edges one colour if the bead between them is
/// odd, and else two. In a stalk's value, just the edges of the cut's colour carry into the next
/// bit. So the other bits pose the same task, on those edges and half the beads. A round drops
/// every other edge unless it halves a bead, so all rounds together take linear time.
fn cut_in(mut ring: Vec<Span>) -> usize {
    while ring.len() > 1 {
        let mut halves: [Vec<Span>; 2] = Default::default();
        // For each colour, the halved beads since its last edge.
        let (mut colour, mut beads) = (0, [0_u64; 2]);
        for span in ring {
            colour ^= usize::from(span.bead % 2 == 0);
            beads = beads.map(|bead| bead ^ (span.bead / 2));
            halves[colour].push(Span { bead: std::mem::take(&mut beads[colour]), ..span });
        }
        let [first, second] = halves;
        ring = if first.len() % 2 == 1 { first } else { second };
    }
    ring[0].edge
}

//! A tree laid out in preorder, built without recursion.
//!
//! A subtree is a range of positions, and the largest child of `v` is `v + 1`.

use std::ops::Range;

/// The first edge that joins two vertices which are connected already.
#[derive(Debug, PartialEq, Eq)]
pub struct ClosesCycle {
    /// Its index.
    pub edge: usize,
    /// Its ends.
    pub ends: [u32; 2],
}

/// A tree, rooted at its centre.
pub struct Tree {
    /// The edges as given, between labels that count from 0.
    pub edges: Vec<[u32; 2]>,
    /// The position of each label.
    pub(crate) positions: Vec<u32>,
    /// (depth, end of the subtree) at each position.
    pub(crate) nodes: Vec<(i32, u32)>,
}

#[derive(Clone, Copy, Default)]
struct Vertex {
    degree: u32,
    /// The XOR of the neighbours not yet peeled off, which in the end is the parent.
    parent: u32,
    descendants: u32,
    /// The size of the largest child's subtree, and which child that is.
    heaviest: (u32, u32),
}

impl Tree {
    /// The tree on the labels `0..=edges.len()`, in O(n).
    pub fn new(edges: Vec<[u32; 2]>) -> Result<Self, ClosesCycle> {
        let count = edges.len() + 1;
        let mut vertices = vec![Vertex::default(); count];
        for [a, b] in edges.iter().flat_map(|&[a, b]| [[a, b], [b, a]]) {
            vertices[a as usize].degree += 1;
            vertices[a as usize].parent ^= b;
        }

        // Peel leaves until only the root is left.
        let mut order: Vec<u32> =
            (0..count as u32).filter(|&v| vertices[v as usize].degree <= 1).collect();
        for peeled in 0..count - 1 {
            let leaf = order.get(peeled).filter(|&&leaf| vertices[leaf as usize].degree == 1);
            let Some(&leaf) = leaf else { return Err(first_cycle(&edges)) };
            let Vertex { parent, descendants, .. } = vertices[leaf as usize];
            let above = &mut vertices[parent as usize];
            above.degree -= 1;
            above.parent ^= leaf;
            above.descendants += descendants + 1;
            above.heaviest = above.heaviest.max((descendants + 1, leaf));
            if above.degree == 1 {
                order.push(parent);
            }
        }

        // Light subtrees fill their parent's range from the back, and the heavy one gets the front.
        let mut positions = vec![0; count];
        let mut nodes = vec![(0, count as u32); count];
        for &label in order[..count - 1].iter().rev() {
            let Vertex { parent, descendants, .. } = vertices[label as usize];
            let (above, parent_at) = (&mut vertices[parent as usize], positions[parent as usize]);
            let mut at = parent_at + 1;
            if above.heaviest.1 != label {
                above.descendants -= descendants + 1;
                at += above.descendants;
            }
            positions[label as usize] = at;
            nodes[at as usize] = (nodes[parent_at as usize].0 + 1, at + descendants + 1);
        }
        Ok(Self { edges, positions, nodes })
    }

    pub(crate) fn depth(&self, v: usize) -> i32 {
        self.nodes[v].0
    }

    pub(crate) fn end(&self, v: usize) -> usize {
        self.nodes[v].1 as usize
    }

    /// The roots of the subtrees that make up a range.
    pub(crate) fn siblings(&self, range: Range<usize>) -> impl Iterator<Item = usize> + '_ {
        let within = move |v: usize| (v < range.end).then_some(v);
        std::iter::successors(within(range.start), move |&v| within(self.end(v)))
    }
}

/// Union-find, for edges that are known to form no tree.
fn first_cycle(edges: &[[u32; 2]]) -> ClosesCycle {
    let mut leader: Vec<usize> = (0..=edges.len()).collect();
    let edge = edges.iter().position(|ends| {
        let [a, b] = ends.map(|end| {
            let mut v = end as usize;
            while leader[v] != v {
                leader[v] = leader[leader[v]];
                v = leader[v];
            }
            v
        });
        leader[a] = b;
        a == b
    });
    let edge = edge.expect("n - 1 edges with no cycle form a tree");
    ClosesCycle { edge, ends: edges[edge] }
}

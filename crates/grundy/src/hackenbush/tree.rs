//! Green Hackenbush on a tree, whose root is the ground.

use crate::Nimber;

/// A rooted tree with the value of every subtree.
///
/// ```
/// use grundy::{hackenbush::Tree, Nimber};
///
/// let tree = Tree::new(0, &[(0, 1), (1, 2), (0, 3)]).unwrap();
/// assert_eq!(tree.value(), Nimber(3));
/// assert_eq!(tree.winning_move(), Some((1, 2)));
/// ```
#[derive(Clone, Debug)]
pub struct Tree {
    root: usize,
    /// Every edge as (parent, child), after the edges below it.
    edges: Vec<(usize, usize)>,
    values: Vec<u64>,
}

impl Tree {
    /// The tree on the vertices `0..=edges.len()`, or `None` if the edges form no such tree or
    /// the root is not in it.
    ///
    /// # Complexity
    /// O(n), without recursion.
    pub fn new(root: usize, edges: &[(usize, usize)]) -> Option<Self> {
        let count = edges.len() + 1;
        let mut degree = vec![0_usize; count];
        // The XOR of a vertex's neighbours names the last one.
        let mut neighbours = vec![0_usize; count];
        for (a, b) in edges.iter().flat_map(|&(a, b)| [(a, b), (b, a)]) {
            *degree.get_mut(a)? += 1;
            neighbours[a] ^= b;
        }
        let mut tree = Self { root, edges: Vec::new(), values: vec![0; count] };
        // Leaves are taken off one by one. A vertex has its final value once it is a leaf.
        for mut leaf in 0..count {
            while leaf != root && degree[leaf] == 1 {
                let parent = neighbours[leaf];
                degree[leaf] = 0;
                degree[parent] -= 1;
                neighbours[parent] ^= leaf;
                tree.values[parent] ^= tree.values[leaf] + 1;
                tree.edges.push((parent, leaf));
                leaf = parent;
            }
        }
        (root < count && tree.edges.len() == edges.len()).then_some(tree)
    }

    /// The value of the tree, in O(1).
    pub fn value(&self) -> Nimber {
        Nimber(self.values[self.root])
    }

    /// The edge to cut, as (parent, child), or `None` if the mover loses. O(n).
    pub fn winning_move(&self) -> Option<(usize, usize)> {
        // The subtree of `vertex` must get the value `target`.
        let (mut vertex, mut target) = (self.root, 0);
        for &(parent, child) in self.edges.iter().rev() {
            let branch = self.values[child] + 1;
            let wanted = branch ^ self.values[vertex] ^ target;
            if parent == vertex && wanted < branch {
                if wanted == 0 {
                    return Some((parent, child));
                }
                (vertex, target) = (child, wanted - 1);
            }
        }
        None
    }
}

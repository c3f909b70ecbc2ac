//! Undirected graphs, for the games that are played on one.

use std::fmt;

/// Why a list of edges makes no game.
///
/// ```
/// use grundy::{geography::Geography, GraphError};
/// assert_eq!(Geography::new(2, &[(0, 2)]).unwrap_err(), GraphError::NoSuchVertex(2));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum GraphError {
    /// This vertex is not below the count.
    NoSuchVertex(usize),
    /// The graph is not bipartite: the edge with this index is on a cycle of odd length.
    OddCycle(usize),
    /// The graph is no tree: no path leads from the root to this vertex.
    Unreached(usize),
}

impl fmt::Display for GraphError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoSuchVertex(vertex) => write!(f, "the graph has no vertex {vertex}"),
            Self::OddCycle(edge) => write!(f, "edge {edge} is on a cycle of odd length"),
            Self::Unreached(vertex) => write!(f, "no path leads from the root to vertex {vertex}"),
        }
    }
}

impl std::error::Error for GraphError {}

/// An edge, as one of its ends sees it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Link {
    pub to: usize,
    pub edge: usize,
}

/// The links of each vertex, all in one array. A loop gives its vertex two.
pub(crate) struct Adjacency {
    starts: Vec<usize>,
    links: Vec<Link>,
}

impl Adjacency {
    pub fn new(count: usize, edges: &[(usize, usize)]) -> Result<Self, GraphError> {
        // Each start is first the end of its vertex's links, and moves down as they are placed.
        let mut starts: Vec<usize> = vec![0; count + 1];
        for vertex in edges.iter().flat_map(|&(a, b)| [a, b]) {
            *starts[..count].get_mut(vertex).ok_or(GraphError::NoSuchVertex(vertex))? += 1;
        }
        for vertex in 0..count {
            starts[vertex + 1] += starts[vertex];
        }
        let mut links = vec![Link::default(); 2 * edges.len()];
        for (edge, &(a, b)) in edges.iter().enumerate().rev() {
            for (from, to) in [(a, b), (b, a)] {
                starts[from] -= 1;
                links[starts[from]] = Link { to, edge };
            }
        }
        Ok(Self { starts, links })
    }

    pub fn count(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn of(&self, vertex: usize) -> &[Link] {
        &self.links[self.starts[vertex]..self.starts[vertex + 1]]
    }
}

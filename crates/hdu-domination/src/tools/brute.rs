//! The game played on the real graph, with a bit for each vertex.

use crate::Component;
use std::collections::HashMap;

/// A graph of at most 32 vertices, numbered component by component.
pub struct Graph {
    /// The closed neighbourhood of each vertex.
    pub neighbourhoods: Vec<u32>,
    values: HashMap<u32, u64>,
}

impl Graph {
    /// The disjoint union of the components.
    pub fn new(components: &[Component]) -> Self {
        let mut neighbourhoods: Vec<u32> = Vec::new();
        for component in components {
            let (first, count) = (neighbourhoods.len(), component.vertices as usize);
            neighbourhoods.extend((first..first + count).map(|vertex| 1 << vertex));
            for edge in 0..count - usize::from(component.is_path) {
                let (a, b) = (first + edge, first + (edge + 1) % count);
                neighbourhoods[a] |= 1 << b;
                neighbourhoods[b] |= 1 << a;
            }
        }
        Self { neighbourhoods, values: HashMap::new() }
    }

    /// The value of the position in which these vertices are dominated.
    pub fn value(&mut self, dominated: u32) -> u64 {
        if let Some(&known) = self.values.get(&dominated) {
            return known;
        }
        let mut seen = 0_u64;
        for vertex in 0..self.neighbourhoods.len() {
            let next = dominated | self.neighbourhoods[vertex];
            if next != dominated {
                seen |= 1 << self.value(next);
            }
        }
        self.values.insert(dominated, seen.trailing_ones().into());
        seen.trailing_ones().into()
    }
}

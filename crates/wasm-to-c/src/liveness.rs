//! Which variables still have a use.

use crate::body::{Body, Label, Statement};
use crate::expression::Input;
use std::collections::{BTreeMap, BTreeSet};

pub struct Liveness {
    /// The variables, parameters aside, that may be read before they are written.
    pub read_first: Vec<usize>,
    /// The indices of the assignments that nothing needs.
    pub idle: BTreeSet<usize>,
    /// For each call, by its index, the variables that are needed after it.
    pub after_calls: BTreeMap<usize, Vec<usize>>,
}

impl Liveness {
    pub fn of(body: &Body) -> Self {
        let mut at_labels: BTreeMap<Label, Vec<bool>> = BTreeMap::new();
        // A loop's end learns what its start needs only on the next pass.
        loop {
            let before = at_labels.clone();
            let liveness = Self::backwards(body, &mut at_labels);
            if at_labels == before {
                return liveness;
            }
        }
    }

    fn backwards(body: &Body, at_labels: &mut BTreeMap<Label, Vec<bool>>) -> Self {
        let mut live: Vec<bool> = vec![false; body.variables.len()];
        let listed = |live: &[bool], from: usize| -> Vec<usize> {
            (from..live.len()).filter(|&variable| live[variable]).collect()
        };
        let (mut idle, mut after_calls) = (BTreeSet::new(), BTreeMap::new());
        for (index, statement) in body.statements.iter().enumerate().rev() {
            if statement.is_final() {
                live.fill(false);
            }
            for there in statement.targets().iter().filter_map(|label| at_labels.get(label)) {
                for (here, there) in live.iter_mut().zip(there) {
                    *here |= there;
                }
            }
            match *statement {
                Statement::Label(label) => {
                    at_labels.insert(label, live.clone());
                }
                Statement::Assign(variable, _) if !live[variable] => {
                    idle.insert(index);
                    continue;
                }
                Statement::Assign(variable, _) => live[variable] = false,
                Statement::Call { result, .. } => {
                    if let Some(variable) = result {
                        live[variable] = false;
                    }
                    after_calls.insert(index, listed(&live, 0));
                }
                _ => {}
            }
            for input in statement.expressions().into_iter().flat_map(|used| &used.inputs) {
                if let Input::Variable(variable) = *input {
                    live[variable] = true;
                }
            }
        }
        Self { read_first: listed(&live, body.parameters), idle, after_calls }
    }
}

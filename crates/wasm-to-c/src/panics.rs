//! Turns every panic of Rust into a trap.

use crate::module::Module;
use std::collections::BTreeSet;
use wasmparser::Operator;

const STANDARD_CRATES: [&str; 4] = ["core::", "alloc::", "std::", "__rustc::"];

/// A call into the standard library that never returns and does no I/O is a panic.
pub fn turn_into_traps(module: &mut Module<'_>) {
    let does_io = functions_that_reach_imports(module);
    let mut may_be_panic: Vec<bool> = Vec::new();
    for (index, function) in module.functions.iter().enumerate() {
        let name = function.name.trim_start_matches('<');
        let is_standard = STANDARD_CRATES.iter().any(|root| name.starts_with(root));
        may_be_panic.push(is_standard && !does_io.contains(&index));
    }
    for function in &mut module.functions {
        for at in 1..function.code.len() {
            if let (Operator::Call { function_index }, Operator::Unreachable) =
                (&function.code[at - 1].operator, &function.code[at].operator)
            {
                if may_be_panic[*function_index as usize] {
                    function.code[at - 1].operator = Operator::Nop;
                }
            }
        }
    }
}

/// By direct calls.
fn functions_that_reach_imports(module: &Module<'_>) -> BTreeSet<usize> {
    let mut found: BTreeSet<usize> = BTreeSet::new();
    loop {
        let known = found.len();
        for (index, function) in module.functions.iter().enumerate() {
            let calls_one = function.code.iter().any(|instruction| {
                matches!(instruction.operator, Operator::Call { function_index } if found.contains(&(function_index as usize)))
            });
            if calls_one || function.import.is_some() {
                found.insert(index);
            }
        }
        if found.len() == known {
            return found;
        }
    }
}

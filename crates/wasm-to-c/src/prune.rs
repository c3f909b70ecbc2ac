//! Turns every panic into a trap, and finds what can still run.

use crate::module::Module;
use anyhow::{bail, Result};
use std::collections::BTreeSet;
use wasmparser::Operator;

/// Parts of the standard library that compile for WebAssembly, but do nothing there.
const HOLLOW: [(&str, &str); 5] = [
    ("std::io::stdio::_print", "print! and println!"),
    ("std::io::stdio::STDIN", "stdin()"),
    ("std::io::stdio::stdin", "stdin()"),
    ("std::io::stdio::stdout", "stdout()"),
    ("std::process::exit", "process::exit"),
];

pub struct Reachable {
    /// Imports aside.
    pub functions: BTreeSet<usize>,
    pub indirect_signatures: BTreeSet<usize>,
}

pub fn prune(module: &mut Module<'_>) -> Result<Reachable> {
    for function in &module.functions {
        if let Some((_, what)) = HOLLOW.iter().find(|(path, _)| function.name.starts_with(path)) {
            bail!(
                "the program uses {what}, which WebAssembly lacks; read and write through judge-io"
            );
        }
    }
    // A call into the standard library that never returns and does no I/O is a panic.
    let is_panic: Vec<bool> = (0..module.functions.len())
        .map(|index| {
            let name = module.functions[index].name.trim_start_matches('<');
            ["core::", "alloc::", "std::", "__rustc::"].iter().any(|root| name.starts_with(root))
                && !reach(module, index, false)
                    .functions
                    .iter()
                    .any(|&callee| module.functions[callee].import.is_some())
        })
        .collect();
    for function in &mut module.functions {
        for at in 1..function.code.len() {
            if let [Operator::Call { function_index }, Operator::Unreachable] =
                function.code[at - 1..=at]
            {
                if is_panic[function_index as usize] {
                    function.code[at - 1] = Operator::Nop;
                }
            }
        }
    }

    let mut reachable = reach(module, module.entry, true);
    let uses_imports =
        reachable.functions.iter().any(|&index| module.functions[index].import.is_some());
    if !uses_imports {
        bail!("the program would print nothing; in C it has to read and write through judge-io");
    }
    reachable.functions.retain(|&index| module.functions[index].import.is_none());
    Ok(reachable)
}

fn reach(module: &Module<'_>, start: usize, through_table: bool) -> Reachable {
    let mut reached =
        Reachable { functions: BTreeSet::new(), indirect_signatures: BTreeSet::new() };
    let mut pending = vec![start];
    while let Some(index) = pending.pop() {
        if !reached.functions.insert(index) {
            continue;
        }
        for operator in &module.functions[index].code {
            match *operator {
                Operator::Call { function_index } => pending.push(function_index as usize),
                Operator::CallIndirect { type_index, .. } if through_table => {
                    reached.indirect_signatures.insert(type_index as usize);
                    pending.extend(
                        module.table_entries(type_index as usize).map(|(_, function)| function),
                    );
                }
                _ => {}
            }
        }
    }
    reached
}

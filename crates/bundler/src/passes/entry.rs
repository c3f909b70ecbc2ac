//! Pass *entry*: the program gets the items that let a C file start it.

use crate::stages::{Startable, Stripped};
use crate::syntax::{is_at, mentions, span, walk, Edits, Program, Text};
use anyhow::Result;

const ALLOCATOR: &str = "#[global_allocator] static BUNDLER_HEAP: ::std::bundler_heap::Heap = ::std::bundler_heap::Heap;\n";

const ENTRY: &str = "#[unsafe(export_name = \"entry\")] extern \"C\" fn bundler_entry() -> i32 {
    use ::std::bundler_run::*;
    let status = Returned(crate::main()).status();
    ::std::bundler_local::end_thread();
    status
}\n";

pub fn entry(Stripped(program): &Stripped) -> Result<Startable> {
    let has_allocator = mentions(program.text.tokens()?, "global_allocator");
    let items = ["\n", if has_allocator { "" } else { ALLOCATOR }, ENTRY].concat();
    let libraries = without_system_libraries(&program.libraries())?;
    Ok(Startable(Program::new(program.author().between("", &items), &libraries)))
}

/// WebAssembly has none to link. A call into one is still refused, if it can run.
fn without_system_libraries(text: &Text) -> Result<Text> {
    let mut edits = Edits::default();
    walk(text.tokens()?, &mut |tokens, index| {
        let names_a_library = tokens.get(index + 1).is_some_and(|arguments| {
            is_at(&arguments.inner, 0, "name") && is_at(&arguments.inner, 1, "=")
        });
        if tokens[index].is("link") && names_a_library {
            edits.blank(text, span(&tokens[index..index + 2]), "allow()");
        }
    });
    Ok(edits.apply(text))
}

//! Translates a 64-bit WebAssembly module to compact C that is valid as C89 and as C++98.
//!
//! The module exports `entry: () -> i32`, which gives the exit status, and may import from `judge`:
//!
//! | Import | Does |
//! |---|---|
//! | `read(buffer, length) -> count` | reads what stdin has ready, once stdout is flushed |
//! | `write(stream, bytes, length)` | writes stdout (1), which is buffered, or stderr (2) |
//! | `exit(status)` | ends the program |
//! | `seed() -> i64` | gives a number that differs from run to run |
//! | `clock() -> i64` | gives the microseconds that the program has run |
//! | `time() -> i64` | gives the seconds since 1970 |
//!
//! Any other import that can be reached is refused as [`Unavailable`]. One from the module
//! `unless-trapping` does not count where a trap follows it at once.
//!
//! The module must be valid, as a compiler's output is. Memory accesses are not checked again,
//! and the C must run on a little-endian machine with a 32-bit `int`. Its pointers may have 32
//! bits, as the memory stays under 2 GiB.
//!
//! The stack that the global `__stack_pointer` points into is moved below address 0, where it grows
//! on demand. Recursion uses that stack too, and not C's. A module that was linked with
//! `--emit-relocs` also loses the data and the vtables that only its panics needed.
//!
//! Stack and heap share one block, which grows by half at a time. Once it passes 1/32 of the memory
//! limit, it takes 7/8 of that limit at once, so that no later copy holds two large blocks.
//!
//! The file is ASCII, with lines and strings that are short enough for Visual C++ 2008. Beyond C89,
//! it needs `long long` and `read`. What only GCC knows is under `#ifdef`. Each float result is
//! stored, so x87 keeps no extra bits, and the program has x87 round to 53 bits.

mod body;
mod compress;
mod data;
mod expression;
mod floats;
mod instructions;
mod liveness;
mod lower;
mod module;
mod panics;
mod print;
mod reach;
mod recursion;
mod relocations;
mod runtime;
mod simplify;
mod tokens;

pub use reach::Unavailable;

use anyhow::Result;
use module::Module;
use print::Printer;
use reach::Reachable;

/// A C program.
#[non_exhaustive]
pub struct Translation {
    /// Its text.
    pub source: String,
    /// The bytes of each function, by the name that the module gives it.
    pub function_sizes: Vec<(String, usize)>,
    /// The bytes of its constants and initial values.
    pub data_size: usize,
}

/// The C program for a module. It asks for no more than `memory_limit` bytes while it needs no more.
pub fn translate(wasm: &[u8], memory_limit: Option<u64>) -> Result<Translation> {
    let mut module = Module::parse(wasm)?;
    panics::turn_into_traps(&mut module);
    let Reachable { bodies, data } = Reachable::of(&module)?;
    let printer = Printer::new(&module, &bodies);

    let (mut names, mut pieces): (Vec<String>, Vec<String>) = Default::default();
    let mut declarations = printer.globals();
    for group in recursion::groups(&module, &bodies) {
        names.push(module.name(group.members[0]).to_owned());
        pieces.push(printer.group(&group));
        if group.needs_prototypes {
            declarations += &printer.prototypes(&group);
        }
    }
    pieces.insert(0, declarations);
    let main = printer.main(&pieces.concat());
    let data = data::loader(&module, &data);
    let support = runtime::support_for(&[&*pieces.concat(), &data, &main].concat(), memory_limit);

    pieces.extend([data, main]);
    let compressed = compress::compress(&pieces);
    Ok(Translation {
        source: support + &compressed.text,
        data_size: compressed.sizes[pieces.len() - 2],
        function_sizes: names.into_iter().zip(compressed.sizes[1..].iter().copied()).collect(),
    })
}

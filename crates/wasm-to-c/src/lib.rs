//! Translates a WebAssembly module to compact C that is valid as C89 and as C++98, with
//! `long long` as its only extension.
//!
//! The module exports `entry: () -> i32`, which gives the exit status, and may import from `judge`:
//!
//! | Import | Does |
//! |---|---|
//! | `read(buffer, length) -> count` | reads stdin |
//! | `write(stream, bytes, length)` | writes stdout (1) or stderr (2) |
//! | `exit(status)` | ends the program |
//! | `seed() -> i64` | gives a number that differs from run to run |
//!
//! The module must be valid, as a compiler's output is. Memory accesses are not checked again,
//! and the C must run on a little-endian machine with a 32-bit `int`. Floating-point arithmetic
//! is refused, since x87 would round it differently.

mod expression;
mod function;
mod instructions;
mod module;
mod prune;
mod runtime;

use anyhow::{Context, Result};
use expression::Width;
use module::{Module, Signature};

/// Pieces of C go on one line up to about this width.
const LINE_WIDTH: usize = 160;

/// Bytes in one string literal. At four characters each, they stay within C89's 509.
const STRING_BYTES: usize = 120;

/// The C program for a module.
pub fn translate(wasm: &[u8]) -> Result<String> {
    let mut module = Module::parse(wasm)?;
    let reachable = prune::prune(&mut module)?;
    let mut pieces: Vec<String> = Vec::new();
    for (index, (width, value)) in module.globals.iter().enumerate() {
        pieces.push(format!(
            "static {width} G{index}={};",
            expression::constant(*width, *value).text
        ));
    }
    for &index in &reachable.functions {
        pieces.push(format!("{};", module.signature(index).declare(&module.c_name(index), &[])));
    }
    for &signature in &reachable.indirect_signatures {
        pieces.extend(dispatcher(&module, signature));
    }
    for &index in &reachable.functions {
        let name = &module.functions[index].name;
        pieces.extend(function::translate(&module, index).with_context(|| format!("in `{name}`"))?);
    }
    pieces.push(format!("int main(void){{if(Grow({}))Trap();", module.initial_pages));
    for (address, bytes) in &module.data {
        for (at, chunk) in (*address..).step_by(STRING_BYTES).zip(bytes.chunks(STRING_BYTES)) {
            pieces.push(format!("memcpy(M+{at},{},{});", string_literal(chunk), chunk.len()));
        }
    }
    pieces.push(format!("return(int){}();}}", module.c_name(module.entry)));

    let (mut body, mut line_start) = (String::new(), 0);
    for piece in pieces {
        if body.len() - line_start + piece.len() > LINE_WIDTH {
            body.push('\n');
            line_start = body.len();
        }
        body += &piece;
    }
    Ok(format!("{}{body}\n", runtime::support_for(&body)))
}

/// `call_indirect` as a switch, so that no function pointer is ever cast.
fn dispatcher(module: &Module<'_>, signature: usize) -> Vec<String> {
    let Signature { parameters, result } = &module.signatures[signature];
    let names: Vec<String> = (0..=parameters.len()).map(function::variable_name).collect();
    let with_slot =
        Signature { parameters: [&parameters[..], &[Width::Narrow]].concat(), result: *result };
    let head = with_slot.declare(&format!("D{signature}"), &names);
    let mut pieces = vec![format!("{head}{{switch({}){{", names[parameters.len()])];
    for (slot, index) in module.table_entries(signature) {
        let call = format!("{}({})", module.c_name(index), names[..parameters.len()].join(","));
        pieces.push(if result.is_some() {
            format!("case {slot}:return {call};")
        } else {
            format!("case {slot}:{call};return;")
        });
    }
    pieces.push(format!("}}Trap();{}}}", if result.is_some() { "return 0;" } else { "" }));
    pieces
}

fn string_literal(bytes: &[u8]) -> String {
    let escaped = bytes.iter().enumerate().map(|(index, &byte)| match byte {
        // `?` could start a trigraph, and `%` could pass for a format.
        b' '..=b'~' if !b"\"\\?%".contains(&byte) => char::from(byte).to_string(),
        _ if bytes.get(index + 1).is_some_and(u8::is_ascii_digit) => format!("\\{byte:03o}"),
        _ => format!("\\{byte:o}"),
    });
    format!("\"{}\"", escaped.collect::<String>())
}

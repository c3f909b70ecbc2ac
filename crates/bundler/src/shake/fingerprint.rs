//! What a program compiles to, read from unoptimised LLVM IR.

use std::collections::{BTreeSet, HashMap};

/// Equal for two programs whose `main` reaches the same functions and data.
#[derive(PartialEq, Eq)]
pub struct Fingerprint(Vec<String>);

/// The fingerprint, and the lines of `main.rs` where a function that can run starts.
pub fn read(ir: &str) -> (Fingerprint, BTreeSet<usize>) {
    let Module { mut definitions, exported: mut pending, metadata } = Module::parse(ir);
    let (mut texts, mut starts): (Vec<String>, BTreeSet<usize>) = (Vec::new(), BTreeSet::new());
    while let Some(name) = pending.pop() {
        let Some(lines) = definitions.remove(name) else { continue };
        let mut text = String::new();
        for line in &lines {
            append_without_numbering(line, &mut text, &mut pending);
        }
        if let Some(description) = field(lines[0], " !dbg ").and_then(|id| metadata.get(id)) {
            // Its name there spells out its generic arguments.
            let full_name = description.split('"').nth(1).unwrap_or_default();
            append_without_numbering(full_name, &mut text, &mut Vec::new());
            let start = field(description, " line: ").unwrap_or_default();
            text += start;
            let file = field(description, " file: ").and_then(|id| metadata.get(id));
            if file.is_some_and(|file| file.contains("filename: \"main.rs\"")) {
                starts.extend(start.parse::<usize>());
            }
        }
        texts.push(text);
    }
    texts.sort_unstable();
    (Fingerprint(texts), starts)
}

#[derive(Default)]
struct Module<'a> {
    /// The lines of each function and global, by its symbol.
    definitions: HashMap<&'a str, Vec<&'a str>>,
    exported: Vec<&'a str>,
    /// The descriptions of functions and files, by their ids.
    metadata: HashMap<&'a str, &'a str>,
}

impl<'a> Module<'a> {
    fn parse(ir: &'a str) -> Self {
        let mut module = Self::default();
        let mut lines = ir.lines();
        while let Some(line) = lines.next() {
            if line.starts_with('!') {
                if line.contains("!DISubprogram(") || line.contains("!DIFile(") {
                    module.metadata.extend(line.split_once(" = "));
                }
            } else if let Some(global) = line.strip_prefix('@') {
                let (name, rest) = symbol(global);
                module.define(name, rest.trim_start_matches([' ', '=']), vec![line]);
            } else if let Some(header) = line.strip_prefix("define ") {
                let (linkage, rest) = header.split_once('@').unwrap_or_default();
                let body = lines.by_ref().take_while(|&line| line != "}");
                let code = body.filter(|line| !line.starts_with(';'));
                module.define(symbol(rest).0, linkage, [line].into_iter().chain(code).collect());
            }
        }
        module
    }

    fn define(&mut self, name: &'a str, linkage: &str, lines: Vec<&'a str>) {
        if !linkage.starts_with("internal") && !linkage.starts_with("private") {
            self.exported.push(name);
        }
        self.definitions.insert(name, lines);
    }
}

/// The word after `label`.
fn field<'a>(line: &'a str, label: &str) -> Option<&'a str> {
    line.split_once(label)?.1.split([',', ')', ' ']).next()
}

/// The name that follows an `@`, and the rest.
fn symbol(text: &str) -> (&str, &str) {
    if let Some(halves) = text.strip_prefix('"').and_then(|quoted| quoted.split_once('"')) {
        return halves;
    }
    let is_in_name = |byte: &u8| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | b'.');
    text.split_at(text.bytes().take_while(is_in_name).count())
}

/// Appends a line, and notes the symbols in it. Removing an impl renumbers the later ones, and with
/// them symbols, metadata and attributes, so those numbers are left out.
fn append_without_numbering<'a>(line: &'a str, text: &mut String, symbols: &mut Vec<&'a str>) {
    let mut rest = line;
    while let Some(at) = rest.bytes().position(|byte| matches!(byte, b'@' | b'!' | b'#' | b'"')) {
        let (before, mark, after) = (&rest[..at], &rest[at..=at], &rest[at + 1..]);
        let (stable, next) = match mark {
            "\"" if before.ends_with(" c") => after.split_once('"').unwrap_or((after, "")),
            "@" => {
                let (name, next) = symbol(after);
                symbols.push(name);
                (stable_part(name), next)
            }
            _ => (mark, after.trim_start_matches(|c: char| c.is_ascii_digit())),
        };
        text.push_str(before);
        text.push_str(stable);
        rest = next;
    }
    text.push_str(rest);
}

/// Of the two ways to mangle a name, only the legacy one has a part that is stable.
fn stable_part(symbol: &str) -> &str {
    match symbol.rsplit_once("17h") {
        Some((path, _)) if symbol.starts_with("_ZN") => path,
        _ => "",
    }
}

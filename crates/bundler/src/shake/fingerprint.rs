//! What a program compiles to, read from unoptimised LLVM IR.

use std::collections::{BTreeSet, HashMap};
use std::hash::{DefaultHasher, Hash, Hasher};

/// Equal for two programs whose `main` reaches the same functions and data.
#[derive(PartialEq, Eq)]
pub struct Fingerprint(Vec<u64>);

/// The fingerprint, and the lines of `main.rs` where a function that can run starts.
pub fn read(ir: &str) -> (Fingerprint, BTreeSet<usize>) {
    let mut metadata: HashMap<&str, &str> = HashMap::new();
    let mut symbols: HashMap<&str, Vec<&str>> = HashMap::new();
    let mut pending: Vec<&str> = Vec::new();
    let mut lines = ir.lines();
    while let Some(line) = lines.next() {
        if line.starts_with('!') {
            metadata.extend(line.split_once(" = "));
        } else if line.starts_with('@') || line.starts_with("define ") {
            let (linkage, name) =
                line.split_once('@').map_or(("", ""), |(head, rest)| (head, symbol(rest).0));
            let linkage = if linkage.is_empty() {
                line.split_once(" = ").unwrap_or_default().1
            } else {
                &linkage["define ".len()..]
            };
            pending.extend(
                (!linkage.starts_with("internal") && !linkage.starts_with("private"))
                    .then_some(name),
            );
            let body = lines
                .by_ref()
                .take(if line.starts_with('@') { 0 } else { usize::MAX })
                .take_while(|&line| line != "}");
            symbols.insert(
                name,
                [line].into_iter().chain(body.filter(|line| !line.starts_with(';'))).collect(),
            );
        }
    }

    let (mut hashes, mut starts) = (Vec::new(), BTreeSet::new());
    while let Some(name) = pending.pop() {
        let Some(lines) = symbols.remove(name) else { continue };
        let mut hasher = DefaultHasher::new();
        lines.iter().for_each(|line| hash_without_numbering(line, &mut hasher, &mut pending));
        if let Some(description) = field(lines[0], " !dbg ").and_then(|id| metadata.get(id)) {
            // Its name there spells out its generic arguments.
            hash_without_numbering(
                description.split('"').nth(1).unwrap_or_default(),
                &mut hasher,
                &mut Vec::new(),
            );
            let file = field(description, " file: ").and_then(|id| metadata.get(id));
            let start =
                field(description, " line: ").and_then(|number| number.parse::<usize>().ok());
            starts.extend(
                start.filter(|_| file.is_some_and(|file| file.contains("filename: \"main.rs\""))),
            );
            start.hash(&mut hasher);
        }
        hashes.push(hasher.finish());
    }
    hashes.sort_unstable();
    (Fingerprint(hashes), starts)
}

/// The word after `label`.
fn field<'a>(line: &'a str, label: &str) -> Option<&'a str> {
    line.split_once(label)?.1.split([',', ')', ' ']).next()
}

/// The name that follows an `@`, and the rest.
fn symbol(text: &str) -> (&str, &str) {
    match text.strip_prefix('"').and_then(|quoted| quoted.split_once('"')) {
        Some(halves) => halves,
        None => text.split_at(
            text.find(|c: char| !c.is_alphanumeric() && !"_$.".contains(c)).unwrap_or(text.len()),
        ),
    }
}

/// Hashes a line, and notes the symbols in it. Removing an impl renumbers the later ones, and with
/// them symbols, metadata and attributes, so those numbers are left out.
fn hash_without_numbering<'a>(
    line: &'a str,
    hasher: &mut DefaultHasher,
    symbols: &mut Vec<&'a str>,
) {
    let mut rest = line;
    while let Some(at) = rest.find(['@', '!', '#', '"']) {
        let (before, mark, after) = (&rest[..at], &rest[at..=at], &rest[at + 1..]);
        hasher.write(before.as_bytes());
        let (stable, next) = match mark {
            "\"" if before.ends_with(" c") => after.split_once('"').unwrap_or((after, "")),
            "@" => {
                let (name, next) = symbol(after);
                symbols.push(name);
                // Of the two ways to mangle a name, only the legacy one has a part that is stable.
                (
                    name.rsplit_once("17h")
                        .filter(|_| name.starts_with("_ZN"))
                        .unwrap_or_default()
                        .0,
                    next,
                )
            }
            _ => (mark, after.trim_start_matches(|c: char| c.is_ascii_digit())),
        };
        hasher.write(stable.as_bytes());
        rest = next;
    }
    hasher.write(rest.as_bytes());
}

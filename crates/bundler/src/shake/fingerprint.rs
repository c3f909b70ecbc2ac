//! What a program compiles to, read from unoptimised LLVM IR.

use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hash, Hasher};

/// Equal for two programs that compile to the same functions and data, in any order.
#[derive(PartialEq, Eq)]
pub struct Fingerprint(Vec<u64>);

/// The fingerprint, and the lines of `main.rs` where an instantiated function starts.
pub fn read(ir: &str) -> (Fingerprint, BTreeSet<usize>) {
    let files = ir.lines().filter(|line| line.contains("!DIFile(filename: \"main.rs\""));
    let files: Vec<&str> = files.filter_map(|line| line.split(' ').next()).collect();
    let (mut hashes, mut starts) = (Vec::new(), BTreeSet::new());
    let mut hasher = DefaultHasher::new();
    let mut in_function = false;
    for line in ir.lines() {
        if line.starts_with('!') {
            let field = |name: &str| {
                line.split_once(name).and_then(|(_, rest)| rest.split([',', ')']).next())
            };
            if !line.contains("distinct !DISubprogram(")
                || !field(" file: ").is_some_and(|file| files.contains(&file))
            {
                continue;
            }
            let start = field(" line: ").and_then(|number| number.parse::<usize>().ok());
            starts.extend(start);
            start.hash(&mut hasher);
            hash_without_numbering(line.split('"').nth(1).unwrap_or_default(), &mut hasher);
        } else if in_function || line.starts_with("define ") || line.starts_with('@') {
            in_function = !line.starts_with(['}', '@']);
            if !line.starts_with(';') {
                hash_without_numbering(line, &mut hasher);
            }
        } else {
            continue;
        }
        if !in_function {
            hashes.push(std::mem::take(&mut hasher).finish());
        }
    }
    hashes.sort_unstable();
    (Fingerprint(hashes), starts)
}

/// Removing an impl renumbers the later ones, and with them symbols, metadata and attributes.
fn hash_without_numbering(line: &str, hasher: &mut DefaultHasher) {
    let mut rest = line;
    while let Some(at) = rest.find(['@', '!', '#']) {
        hasher.write(&rest.as_bytes()[..=at]);
        let is_symbol = rest[at..].starts_with('@');
        rest = rest[at + 1..].trim_start_matches(|c: char| c.is_ascii_digit() || c == '"');
        if is_symbol {
            let length = rest
                .find(|c: char| !c.is_alphanumeric() && !"_$.".contains(c))
                .unwrap_or(rest.len());
            // Of the two ways to mangle a name, only the legacy one has a part that is stable.
            let path = rest[..length].rsplit_once("17h").filter(|_| rest.starts_with("_ZN"));
            hasher.write(path.map_or("", |(path, _)| path).as_bytes());
            rest = &rest[length..];
        }
    }
    hasher.write(rest.as_bytes());
}

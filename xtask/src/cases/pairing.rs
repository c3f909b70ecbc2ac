//! Telling inputs from answers by their names, in the layouts that judges and their tools use.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// The words that mark an input, as an extension, a folder or a part of a name.
const INPUT_WORDS: [&str; 3] = ["in", "input", "inp"];
/// Those that mark its answer, in the order that they are looked for.
const ANSWER_WORDS: [&str; 7] = ["out", "ans", "output", "answer", "a", "ok", "expected"];
/// Other extensions that only a case would have.
const ODD_EXTENSIONS: [&str; 4] = ["dat", "sol", "res", "exp"];

pub fn is_input(file: &Path, all: &BTreeSet<PathBuf>) -> bool {
    let is_marked = |word: Option<&str>| word.is_some_and(is_input_word);
    let parent = file.parent().and_then(Path::file_name).and_then(|name| name.to_str());
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    match extension(file).as_deref() {
        Some(word) if is_input_word(word) => true,
        Some(word) if ANSWER_WORDS.contains(&word) => false,
        _ if is_marked(parent) => true,
        // Polygon has `01` with `01.a`.
        None if name.bytes().all(|byte| byte.is_ascii_digit())
            || all.contains(&file.with_extension("a")) =>
        {
            true
        }
        None | Some("txt") => words(&name).any(is_input_word) && !words(&name).any(is_answer_word),
        Some(_) => false,
    }
}

/// Where an input's answer may be, the likeliest first.
pub fn answer_names(input: &Path) -> Vec<PathBuf> {
    let name = input.file_name().unwrap_or_default().to_string_lossy();
    let parent = input.parent().unwrap_or(input);
    let spellings = ANSWER_WORDS.iter().flat_map(|&word| [word.to_owned(), word.to_uppercase()]);
    let mut names: Vec<PathBuf> = Vec::new();
    if parent.file_name().is_some_and(|own| is_input_word(&own.to_string_lossy())) {
        for twin in spellings.clone().map(|word| parent.with_file_name(word).join(&*name)) {
            names.push(twin.clone());
            names.extend(spellings.clone().map(|word| twin.with_extension(word)));
        }
    }
    names.extend(spellings.clone().map(|word| input.with_extension(word)));
    // As `input1.txt` goes with `output1.txt`.
    let mark = words(&name).filter(|word| is_input_word(word)).last();
    if let Some((before, after)) = mark.and_then(|mark| name.rsplit_once(mark)) {
        let folders: BTreeSet<&Path> = names.iter().filter_map(|other| other.parent()).collect();
        let renamed = spellings.map(|word| format!("{before}{word}{after}"));
        let more: Vec<PathBuf> =
            renamed.flat_map(|name| folders.iter().map(move |folder| folder.join(&name))).collect();
        names.extend(more);
    }
    names.retain(|other| other != input);
    names
}

/// Sources, notes and pictures may lie among the cases.
pub fn looks_like_a_case(file: &Path) -> bool {
    let name = file.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    match extension(file).as_deref() {
        None | Some("txt") => {
            name.contains(|character: char| character.is_ascii_digit())
                || words(&name).any(|word| ["case", "sample", "test"].contains(&word))
                || words(&file.to_string_lossy()).any(is_answer_word)
        }
        Some(word) => ANSWER_WORDS.contains(&word) || ODD_EXTENSIONS.contains(&word),
    }
}

fn extension(file: &Path) -> Option<String> {
    Some(file.extension()?.to_string_lossy().to_lowercase())
}

fn words(name: &str) -> impl Iterator<Item = &str> {
    name.split(|character: char| !character.is_ascii_alphabetic())
}

fn is_input_word(word: &str) -> bool {
    INPUT_WORDS.iter().any(|known| known.eq_ignore_ascii_case(word))
}

/// `a` alone is more often a problem's name.
fn is_answer_word(word: &str) -> bool {
    word.len() > 1 && ANSWER_WORDS.iter().any(|known| known.eq_ignore_ascii_case(word))
}

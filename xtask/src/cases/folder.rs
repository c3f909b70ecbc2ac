//! Finding the cases in a folder and below it.

use super::case::Case;
use super::pairing::{answer_names, is_input, looks_like_a_case};
use super::{kattis, polygon};
use crate::files::{is_same, shown};
use crate::judging::Terms;
use anyhow::{bail, Context, Result};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

/// What is known of a folder before it is read.
#[derive(Clone, Default)]
pub struct Reading {
    /// Whether it is in Kattis's format, even if nothing in it says so.
    pub is_kattis: bool,
    /// Folders in it that belong to other problems.
    pub skipped: Vec<PathBuf>,
    /// Those of its cases, unless a package in it says otherwise.
    pub terms: Terms,
}

impl Reading {
    /// The folder need not exist.
    pub fn cases(&self, folder: &Path) -> Result<Vec<Case>> {
        let folder = &std::path::absolute(folder)?;
        let files = files_under(folder, &|below| self.holds_no_cases(below))?;
        let mut unclaimed: BTreeSet<&Path> = files.iter().map(PathBuf::as_path).collect();
        let mut cases: Vec<Case> = Vec::new();
        for input in files.iter().filter(|file| is_input(file, &files)) {
            let answers: Vec<&PathBuf> =
                answer_names(input).iter().filter_map(|name| files.get(name)).collect();
            for claimed in answers.iter().chain([&input]) {
                unclaimed.remove(claimed.as_path());
            }
            cases.push(self.case(folder, input, &answers)?);
        }
        let strays: Vec<String> = unclaimed
            .into_iter()
            .filter(|file| looks_like_a_case(file))
            .map(|file| shown(&folder.join(file)))
            .collect();
        if !strays.is_empty() {
            bail!(
                "cannot pair these files into cases: {}\n\
                Name each input NAME.in and its answer NAME.out, or move the file out of {}",
                strays.join(", "),
                shown(folder)
            );
        }
        Ok(cases)
    }

    fn holds_no_cases(&self, folder: &Path) -> bool {
        self.skipped.iter().any(|skipped| is_same(skipped, folder))
            || kattis::holds_no_cases(folder, self.is_kattis)
            || polygon::holds_no_cases(folder)
    }

    fn case(&self, folder: &Path, input: &Path, answers: &[&PathBuf]) -> Result<Case> {
        let stem = input.with_extension("");
        let parts: Vec<_> = stem.iter().map(|part| part.to_string_lossy()).collect();
        let name = parts.join("/");
        let name = name.strip_prefix("in/").unwrap_or(&name).to_owned();

        let input = folder.join(input);
        // At Kattis, `.out` is only an example of an output.
        let kattis_answer = answers
            .iter()
            .find(|answer| answer.extension().is_some_and(|extension| extension == "ans"))
            .filter(|_| self.is_kattis || kattis::has(&input));
        let answer = kattis_answer.or(answers.first()).map(|answer| folder.join(answer));
        let mut terms = self.terms.clone();
        kattis::add_terms(&input, &mut terms)?;
        polygon::add_terms(&input, &mut terms)?;
        Ok(Case::on_disk(name, input, answer).with_terms(terms))
    }
}

/// By their paths from the folder, without hidden ones such as `.gitkeep`.
pub fn files_under(folder: &Path, is_skipped: &dyn Fn(&Path) -> bool) -> Result<BTreeSet<PathBuf>> {
    let mut files: BTreeSet<PathBuf> = BTreeSet::new();
    if !folder.is_dir() {
        return Ok(files);
    }
    let is_wanted = |entry: &DirEntry| {
        let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
        !(is_hidden || entry.file_type().is_dir() && is_skipped(entry.path()))
    };
    for entry in
        WalkDir::new(folder).min_depth(1).follow_links(true).into_iter().filter_entry(is_wanted)
    {
        let entry = entry.with_context(|| format!("cannot read {}", shown(folder)))?;
        if !entry.file_type().is_dir() {
            files.insert(entry.path().strip_prefix(folder)?.to_owned());
        }
    }
    Ok(files)
}

#[cfg(test)]
mod tests {
    /// Each case as `input>answer`, or the error.
    fn found(files: &str) -> String {
        let folder = tempfile::tempdir().unwrap();
        for file in files.split(' ') {
            crate::files::create(&folder.path().join(file), "").unwrap();
        }
        let short = |path: &std::path::Path| {
            path.strip_prefix(folder.path()).unwrap().to_str().unwrap().replace('\\', "/")
        };
        let pair = |case: &super::Case| {
            format!(
                "{}>{}",
                short(&case.input),
                case.answer.as_deref().map(short).unwrap_or_default()
            )
        };
        match super::Reading::default().cases(folder.path()) {
            Ok(cases) => cases.iter().map(pair).collect::<Vec<_>>().join(" "),
            Err(error) => error.to_string(),
        }
    }

    #[test]
    fn each_usual_layout_is_paired() {
        for pairs in [
            "a.in>a.out b.in>b.ans c.in>",
            "data/sample/1.in>data/sample/1.ans data/secret/g1/1.in>data/secret/g1/1.ans",
            "tests/01>tests/01.a tests/02> tests/big>tests/big.a",
            "g/in/a.txt>g/out/a.txt in/c.in>out/c.out in/d>out/d.ans",
            "input/input00.txt>output/output00.txt",
            "1.IN>1.OUT 2.in.txt>2.out.txt in1.txt>ans1.txt sample_input_3.txt>sample_output_3.txt",
            "a.1.in>a.1.out in.in>in.out out.in>out.out",
        ] {
            let files = pairs.replace("> ", " ").replace('>', " ");
            let others = "README.md data/sample/README notes.txt gen1.py 1.desc .DS_Store in/.gitkeep Makefile";
            assert_eq!(found(&format!("{} {others}", files.trim_end())), pairs);
        }
    }

    #[test]
    fn no_file_that_looks_like_a_case_is_passed_over() {
        for stray in ["2.out", "g/3.ans", "04.a", "out/b.txt", "5.txt", "sample.txt", "6.dat"] {
            let error = found(&format!("1.in 1.out {stray}")).replace('\\', "/");
            assert!(error.contains("cannot pair") && error.contains(stray), "{error}");
        }
    }
}

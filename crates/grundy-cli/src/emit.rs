//! `--emit`: a lookup function to paste into a solution.

use crate::pattern::Pattern;
use anyhow::{ensure, Result};
use grundy::heap::Period;
use itertools::Itertools;

/// Most judges take no more source than this.
const USUAL_SOURCE_LIMIT: usize = 64 << 10;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Language {
    Rust,
    Cpp,
}

impl From<Language> for grundy_guess::Language {
    fn from(language: Language) -> Self {
        match language {
            Language::Rust => Self::Rust,
            Language::Cpp => Self::Cpp,
        }
    }
}

/// The function `grundy(heap)`, under a comment.
pub fn function(language: Language, comment: &str, pattern: &Pattern) -> Result<String> {
    let Pattern { period: Period { preperiod, length }, step, values, .. } = pattern;
    ensure!(
        values.iter().chain([step]).all(|value| value.abs() <= i64::MAX.into()),
        "--emit takes values of up to 63 bits and a sign"
    );
    let is_small = *step == 0 && values.iter().all(|&value| u16::try_from(value).is_ok());
    let table =
        values.chunks(24).map(|row| format!("        {},", row.iter().format(", "))).join("\n");
    let count = values.len();
    let (past, offset) = match preperiod {
        0 => ("heap".to_owned(), String::new()),
        _ => (format!("(heap - {preperiod})"), format!("{preperiod} + ")),
    };
    let index =
        if *length == 1 { preperiod.to_string() } else { format!("{offset}{past} % {length}") };
    let lines = match language {
        Language::Rust => {
            let (stored, result) = if is_small { ("u16", "u64") } else { ("i64", "i64") };
            let climb = if *step == 0 {
                String::new()
            } else {
                format!(" + ({past} / {length}) as i64 * {step}")
            };
            [
                format!("fn grundy(heap: u64) -> {result} {{"),
                format!("    static VALUES: [{stored}; {count}] = [\n{table}\n    ];"),
                format!("    if heap < {count} {{\n        return {result}::from(VALUES[heap as usize]);\n    }}"),
                format!("    {result}::from(VALUES[({index}) as usize]){climb}"),
            ]
        }
        Language::Cpp => {
            let (stored, result) =
                if is_small { ("unsigned short", "int") } else { ("long long", "long long") };
            let climb = if *step == 0 {
                String::new()
            } else {
                format!(" + (long long)({past} / {length}) * {step}LL")
            };
            [
                format!("{result} grundy(unsigned long long heap) {{"),
                format!("    static const {stored} values[{count}] = {{\n{table}\n    }};"),
                format!("    if (heap < {count}) return values[heap];"),
                format!("    return values[{index}]{climb};"),
            ]
        }
    };
    let text = format!("// {comment}\n{}\n}}\n", lines.join("\n"));
    if text.len() > USUAL_SOURCE_LIMIT {
        eprintln!("warning: this is {} KiB, more than most judges take; compute the table at run time with the library", text.len() >> 10);
    }
    Ok(text)
}

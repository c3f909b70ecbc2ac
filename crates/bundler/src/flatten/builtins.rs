//! The compiler's macros that read files, the environment or `cfg`.

use super::predicate::Truth;
use super::File;
use crate::syntax::{follows, is_at, macro_call, span, split_commas, Token};
use anyhow::Result;
use proc_macro2::Literal;

impl File<'_> {
    /// Replaces the call at `index` by its result. Returns false if it is no such call, or its
    /// argument is not a constant, or it reads something that is the judge's to give.
    pub(super) fn expand_builtin(&mut self, tokens: &[Token], index: usize) -> Result<bool> {
        let Some((name, arguments)) = macro_call(tokens, index) else { return Ok(false) };
        let Some(start) = start_of_standard_path(tokens, index) else { return Ok(false) };
        let mut range = span(&tokens[start..index + 3]);
        let argument =
            || split_commas(&arguments.inner).next().and_then(|first| self.constant(first));
        let path = || Some(self.path.parent()?.join(argument()?)).filter(|path| path.is_file());
        let (env, sources) = (&self.flattener.krate.env, self.flattener.sources);
        let string = |value: &str| Literal::string(value).to_string();
        let result = match name {
            "cfg" => match self.truth(&arguments.inner) {
                Truth::Known(value) => Some(value.to_string()),
                Truth::Open(predicate) => Some(format!("cfg!({predicate})")),
            },
            "env" => argument().and_then(|name| Some(string(env.get(&name)?))),
            "option_env" => {
                argument().and_then(|name| Some(format!("Some({})", string(env.get(&name)?))))
            }
            "include_str" => {
                path().map(|path| sources.read_text(&path)).transpose()?.map(|text| string(&text))
            }
            "include_bytes" => path()
                .map(|path| sources.read(&path))
                .transpose()?
                .map(|bytes| Literal::byte_string(&bytes).to_string()),
            "include" => match path() {
                None => None,
                Some(path) => {
                    let text =
                        self.flattener.file(&path, &path.with_file_name(""), self.depth + 1)?;
                    let ends_statement = is_at(tokens, index + 3, ";");
                    if (ends_statement || arguments.is("{")) && syn::parse_file(&text).is_ok() {
                        range.end = tokens[index + 2 + usize::from(ends_statement)].span.end;
                        Some(text)
                    } else {
                        Some(format!("({text})"))
                    }
                }
            },
            _ => None,
        };
        Ok(result.map(|text| self.edits.replace(range, text)).is_some())
    }

    /// The value of a string literal, or of `concat!` and `env!` over such.
    fn constant(&self, tokens: &[Token]) -> Option<String> {
        match macro_call(tokens, tokens.len().wrapping_sub(3)) {
            Some(("concat", parts)) => {
                split_commas(&parts.inner).map(|part| self.constant(part)).collect()
            }
            Some(("env", arguments)) => {
                self.flattener.krate.env.get(&arguments.inner.first()?.string()?).cloned()
            }
            _ => tokens.first().filter(|_| tokens.len() == 1)?.string(),
        }
    }
}

/// Where `name`, `std::name` or `::core::name` starts; `None` for any other path.
fn start_of_standard_path(tokens: &[Token], name: usize) -> Option<usize> {
    if !follows(tokens, name, "::") {
        return (!follows(tokens, name, "$")).then_some(name);
    }
    let root =
        name.checked_sub(2).filter(|&root| tokens[root].is("std") || tokens[root].is("core"))?;
    Some(root - usize::from(follows(tokens, root, "::")))
}

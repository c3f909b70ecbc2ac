//! `#[cfg]`, `#[cfg_attr]`, `#[path]` and `#[test]`.

use super::predicate::{evaluate, Truth};
use super::{File, Place};
use crate::syntax::{span, split_commas, Attribute, Token};
use anyhow::{bail, Result};

/// What a run of attributes means for the thing it is on.
#[derive(Default)]
pub struct Effect {
    pub is_disabled: bool,
    pub path: Option<String>,
}

impl File<'_> {
    /// Rewrites one attribute to what is left of it, and notes its effect.
    pub(super) fn settle(
        &mut self,
        attribute: &Attribute<'_>,
        place: Place,
        effect: &mut Effect,
    ) -> Result<()> {
        let range = span(attribute.tokens);
        if !["cfg", "cfg_attr", "path", "test", "bench"].contains(&attribute.name()) {
            return Ok(());
        }
        let mut kept = self.remains(attribute.meta, effect)?;
        if place == Place::MacroArguments {
            // The macro may match on the attribute's shape, so only its predicate can change.
            let predicate = split_commas(attribute.arguments()).next();
            if let Some(predicate) = predicate.filter(|_| attribute.name().starts_with("cfg")) {
                self.edits.replace(span(predicate), self.truth(predicate).into_text());
            }
            return Ok(());
        }
        let open = if attribute.is_inner { "#![" } else { "#[" };
        kept.iter_mut().for_each(|meta| *meta = format!("{open}{meta}]"));
        match kept.is_empty() {
            true => self.edits.delete_tidily(self.text, range),
            false => self.edits.replace(range, kept.join(" ")),
        }
        Ok(())
    }

    pub(super) fn truth(&self, predicate: &[Token]) -> Truth {
        evaluate(predicate, &|option| self.flattener.is_set(option))
    }

    /// The attributes that `meta` comes to.
    fn remains(&self, meta: &[Token], effect: &mut Effect) -> Result<Vec<String>> {
        let mut kept: Vec<String> = Vec::new();
        match meta {
            [name] if name.is("test") || name.is("bench") => {
                effect.is_disabled = true;
                kept.push("cfg(any())".into());
            }
            [name, _, value] if name.is("path") => effect.path = value.string(),
            [name, predicate] if name.is("cfg") => match self.truth(&predicate.inner) {
                Truth::Known(true) => {}
                truth => {
                    effect.is_disabled |= matches!(truth, Truth::Known(false));
                    kept.push(format!("cfg({})", truth.into_text()));
                }
            },
            [name, arguments] if name.is("cfg_attr") => {
                let mut parts = split_commas(&arguments.inner);
                let truth = self.truth(parts.next().unwrap_or_default());
                for part in parts {
                    match &truth {
                        Truth::Known(false) => {}
                        Truth::Known(true) => kept.extend(self.remains(part, effect)?),
                        Truth::Open(open) if part[0].is("path") => bail!(
                            "a module's #[path] depends on `{open}`; declare the module once under each #[cfg] instead"
                        ),
                        Truth::Open(open) => {
                            let inner = self.remains(part, &mut Effect::default())?;
                            kept.extend(inner.iter().map(|meta| format!("cfg_attr({open}, {meta})")));
                        }
                    }
                }
            }
            _ => kept.push(self.text[span(meta)].to_owned()),
        }
        Ok(kept)
    }
}

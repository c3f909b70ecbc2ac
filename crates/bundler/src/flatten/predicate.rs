//! `cfg` predicates, evaluated as far as they can be.

use crate::syntax::{split_commas, Token};

pub enum Truth {
    Known(bool),
    /// What is left for the judge's compiler to decide.
    Open(String),
}

impl Truth {
    pub fn into_text(self) -> String {
        match self {
            Self::Known(true) => "all()".into(),
            Self::Known(false) => "any()".into(),
            Self::Open(text) => text,
        }
    }
}

/// Whether an option depends on the machine or the flags, and so must survive bundling.
pub fn belongs_to_judge(option: &str) -> bool {
    const NAMES: [&str; 6] =
        ["unix", "windows", "debug_assertions", "overflow_checks", "panic", "ONLINE_JUDGE"];
    let name = option.split('=').next().unwrap_or(option);
    // No 16-bit target has the standard library.
    (NAMES.contains(&name) || name.starts_with("target_"))
        && option != "target_pointer_width=\"16\""
}

/// `is_set` judges each option, spelled `name` or `name="value"`.
pub fn evaluate(predicate: &[Token], is_set: &dyn Fn(&str) -> Option<bool>) -> Truth {
    let option = match split_commas(predicate).next().unwrap_or_default() {
        [operator, operands] if operands.is("(") && !operator.is("$") => {
            return combine(&operator.text, &operands.inner, is_set);
        }
        [value] if value.is("true") || value.is("false") => return Truth::Known(value.is("true")),
        [name] => Some(name.text.clone()),
        [name, equals, value] if equals.is("=") => {
            value.string().map(|value| format!("{}={value:?}", name.text))
        }
        // Features are gone once crates merge, so make rustc refuse this if it is ever expanded.
        [name, _, dollar, _]
            if name.is("feature") && dollar.is("$") && is_set("feature") == Some(true) =>
        {
            return Truth::Open(format!(
                "cannot_bundle_a_feature_named_by_a_macro({})",
                spell(predicate)
            ));
        }
        _ => None,
    };
    option
        .and_then(|option| is_set(&option))
        .map_or_else(|| Truth::Open(spell(predicate)), Truth::Known)
}

fn combine(operator: &str, operands: &[Token], is_set: &dyn Fn(&str) -> Option<bool>) -> Truth {
    let mut open: Vec<String> = Vec::new();
    for operand in split_commas(operands) {
        match (operator, evaluate(operand, is_set)) {
            ("not", Truth::Known(value)) => return Truth::Known(!value),
            ("all", Truth::Known(false)) => return Truth::Known(false),
            ("any", Truth::Known(true)) => return Truth::Known(true),
            (_, Truth::Known(_)) => {}
            (_, Truth::Open(text)) => open.push(text),
        }
    }
    if open.len() == 1 && operator != "not" {
        return Truth::Open(open.remove(0));
    }
    if open.is_empty() {
        Truth::Known(operator == "all")
    } else {
        Truth::Open(format!("{operator}({})", open.join(", ")))
    }
}

fn spell(tokens: &[Token]) -> String {
    let words = tokens.iter().map(|token| match &*token.text {
        "(" => format!("({})", spell(&token.inner)),
        "=" => " = ".to_owned(),
        text => text.to_owned(),
    });
    words.collect()
}

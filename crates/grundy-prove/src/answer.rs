//! What gives the values of one kind of position.

use crate::DigitRules;
use grundy_guess::{Formula, Language, Signature};
use itertools::Itertools;

/// A function of a position's numbers, and then of the parameters.
#[derive(Clone)]
pub enum Answer {
    /// A formula.
    Formula(Formula),
    /// An automaton.
    Digits(DigitRules),
    /// For some values of the parameters, a function of the numbers and of the other parameters.
    Cases(Vec<(Vec<Option<i64>>, Answer)>),
}

/// The arguments that a case leaves free, and those that it fixes, with their values.
fn split<T: Copy>(arguments: &[T], case: &[Option<i64>]) -> (Vec<T>, Vec<(T, i64)>) {
    let values =
        std::iter::repeat_n(None, arguments.len() - case.len()).chain(case.iter().copied());
    arguments.iter().zip(values).partition_map(|(&argument, value)| match value {
        None => itertools::Either::Left(argument),
        Some(value) => itertools::Either::Right((argument, value)),
    })
}

impl Answer {
    /// Its value at a point. `None` outside its cases, or if that takes too long.
    pub fn value(&self, point: &[u64]) -> Option<i128> {
        match self {
            Self::Formula(formula) => formula.value(point),
            Self::Digits(rules) => rules.value(point),
            Self::Cases(cases) => cases.iter().find_map(|(case, answer)| {
                let (free, fixed) = split(point, case);
                fixed
                    .iter()
                    .all(|&(given, value)| given == value as u64)
                    .then(|| answer.value(&free))?
            }),
        }
    }

    /// Its length, if it is a formula. Any formula counts as shorter than the rest.
    pub(crate) fn bits(&self) -> f64 {
        match self {
            Self::Formula(formula) => formula.bits(),
            _ => f64::INFINITY,
        }
    }

    /// The function that is 1 where this is not 0, and 0 elsewhere.
    pub(crate) fn who_wins(&self) -> Self {
        match self {
            Self::Formula(formula) => Self::Formula(formula.who_wins()),
            Self::Digits(rules) => Self::Digits(rules.who_wins()),
            Self::Cases(cases) => Self::Cases(
                cases.iter().map(|(case, answer)| (case.clone(), answer.who_wins())).collect(),
            ),
        }
    }

    /// Its definition for a person, with one name for each argument.
    pub fn text(&self, name: &str, names: &[&str]) -> String {
        match self {
            Self::Formula(formula) => formula.text_as(name, names),
            Self::Digits(rules) => rules.text(name, names),
            Self::Cases(cases) => {
                let text = |(case, answer): &(Vec<Option<i64>>, Self)| {
                    let (free, fixed) = split(names, case);
                    let values =
                        fixed.iter().map(|(name, value)| format!("{name} = {value}")).join(", ");
                    format!("for {values}: {}", answer.text(name, &free))
                };
                cases.iter().map(text).join("\n")
            }
        }
    }

    /// A function to paste. Outside its cases, it stops the program.
    pub fn code(&self, language: Language, signature: Signature<'_>) -> String {
        let cases = match self {
            Self::Formula(formula) => return formula.code(language, signature),
            Self::Digits(rules) => return rules.code(language, signature),
            Self::Cases(cases) => cases,
        };
        let (mut functions, mut lines): (String, String) = Default::default();
        for (case, answer) in cases {
            let (free, fixed) = split(signature.parameters, case);
            let name = format!(
                "{}_for_{}",
                signature.name.trim_end_matches('_'),
                fixed.iter().map(|(_, value)| value).join("_")
            );
            functions +=
                &answer.code(language, Signature { name: &name, parameters: &free, ..signature });
            let test = fixed.iter().map(|(name, value)| format!("{name} == {value}")).join(" && ");
            lines += &match language {
                Language::Rust => {
                    format!("    if {test} {{ return {name}({}); }}\n", free.join(", "))
                }
                Language::Cpp => format!("    if ({test}) return {name}({});\n", free.join(", ")),
            };
        }
        let (name, parameters) = (signature.name, signature.parameters.iter());
        match language {
            Language::Rust => {
                let parameters = parameters.map(|name| format!("{name}: u64")).join(", ");
                format!("{functions}fn {name}({parameters}) -> u64 {{\n{lines}    panic!(\"not proved for these parameters\")\n}}\n")
            }
            Language::Cpp => {
                let parameters =
                    parameters.map(|name| format!("unsigned long long {name}")).join(", ");
                format!("{functions}unsigned long long {name}({parameters}) {{\n{lines}    __builtin_trap();\n}}\n")
            }
        }
    }
}

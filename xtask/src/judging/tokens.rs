//! Comparing an output with the answer, token by token.

use super::layout::Layout;
use super::verdict::{excerpt, Verdict};

/// The tolerances that statements give, to suggest the tightest that would do.
const USUAL_TOLERANCES: [f64; 5] = [1e-9, 1e-6, 1e-4, 1e-3, 1e-2];
/// Lets an error of exactly the tolerance pass, which binary fractions would not.
const SLACK: f64 = 1e-15;

/// How two outputs may differ. By default only their white space may.
#[derive(Clone, Copy, Default)]
pub struct Comparison {
    pub ignores_case: bool,
    pub tolerance: Option<Tolerance>,
    pub layout: Layout,
}

/// A number may be off by either, whichever is kinder.
#[derive(Clone, Copy, Default)]
pub struct Tolerance {
    pub absolute: f64,
    pub relative: f64,
    /// cargo-compete divides the error by our number, where others divide it by the answer's.
    pub is_relative_to_output: bool,
}

impl Tolerance {
    pub fn of(error: f64) -> Self {
        Self { absolute: error, relative: error, is_relative_to_output: false }
    }
}

impl Comparison {
    pub fn verdict(self, expected: &str, actual: &str) -> Verdict {
        let Some(difference) = self.first_difference(expected, actual) else {
            let difference = self.layout.first_difference(expected, actual);
            return difference.map_or(Verdict::Accepted, Verdict::Presentation);
        };
        match self.keys_that_would_accept(expected, actual) {
            Some(keys) => Verdict::WrongAnswer(format!(
                "{difference}; if the judge allows that, set {keys} in [package.metadata.problem]"
            )),
            None => Verdict::WrongAnswer(difference),
        }
    }

    fn accepts(self, wanted: &str, found: &str) -> bool {
        if wanted == found || (self.ignores_case && wanted.to_lowercase() == found.to_lowercase()) {
            return true;
        }
        let (Some(tolerance), Some(wanted), Some(found)) =
            (self.tolerance, number(wanted), number(found))
        else {
            return false;
        };
        let scale = if tolerance.is_relative_to_output { found } else { wanted }.abs();
        let allowed = (tolerance.absolute + SLACK).max((tolerance.relative + SLACK) * scale);
        (wanted - found).abs() <= allowed
    }

    fn first_difference(self, expected: &str, actual: &str) -> Option<String> {
        let mut found = actual.split_whitespace();
        for (line, text) in (1_usize..).zip(expected.lines()) {
            for wanted in text.split_whitespace() {
                match found.next() {
                    Some(token) if self.accepts(wanted, token) => {}
                    Some(token) => return Some(mismatch(line, wanted, token)),
                    None => {
                        let wanted = excerpt(wanted, 0, 40);
                        return Some(format!("line {line}: expected `{wanted}`, found the end"));
                    }
                }
            }
        }
        found.next().map(|token| format!("expected the end, found `{}`", excerpt(token, 0, 40)))
    }

    /// The keys to add, if the two differ only in case or in decimals.
    fn keys_that_would_accept(self, expected: &str, actual: &str) -> Option<String> {
        if expected.split_whitespace().count() != actual.split_whitespace().count() {
            return None;
        }
        let caseless = Self { ignores_case: true, ..self };
        let (mut needs_case, mut tolerance): (bool, f64) = (false, 0.0);
        for (wanted, found) in expected.split_whitespace().zip(actual.split_whitespace()) {
            if self.accepts(wanted, found) {
                continue;
            }
            if caseless.accepts(wanted, found) {
                needs_case = true;
            } else if self.tolerance.is_none() && (has_decimals(wanted) || has_decimals(found)) {
                let is_enough = |&usual: &f64| {
                    Self { tolerance: Some(Tolerance::of(usual)), ..self }.accepts(wanted, found)
                };
                tolerance = tolerance.max(USUAL_TOLERANCES.into_iter().find(is_enough)?);
            } else {
                return None;
            }
        }
        let mut keys: Vec<String> = Vec::new();
        if needs_case {
            keys.push("`ignore-case = true`".into());
        }
        if tolerance > 0.0 {
            keys.push(format!("`tolerance = {tolerance:e}`"));
        }
        Some(keys.join(" and "))
    }
}

/// `inf`, `NaN` and what is too large for an `f64` are words.
fn number(token: &str) -> Option<f64> {
    token.parse().ok().filter(|value: &f64| value.is_finite())
}

fn has_decimals(token: &str) -> bool {
    token.contains(['.', 'e', 'E'])
}

fn mismatch(line: usize, wanted: &str, found: &str) -> String {
    let same = wanted.chars().zip(found.chars()).take_while(|(a, b)| a == b).count();
    let skip = same.saturating_sub(20);
    let column = if skip > 0 { format!(", character {}", same + 1) } else { String::new() };
    let [wanted, found] = [wanted, found].map(|text| excerpt(text, skip, 40));
    format!("line {line}{column}: expected `{wanted}`, found `{found}`")
}

#[cfg(test)]
mod tests {
    use super::{Comparison, Tolerance, Verdict};

    #[test]
    fn a_tolerance_is_absolute_or_relative_and_only_for_numbers() {
        let lenient = Comparison { tolerance: Some(Tolerance::of(1e-6)), ..Comparison::default() };
        for (expected, actual, is_accepted) in [
            ("0.333333", "0.333333333", true),
            ("0.1", "0.100001", true),
            ("0.1", "0.1000011", false),
            ("0", "-0.0000004", true),
            ("1e9", "1000000999.5", true),
            ("1e9", "1000001001", false),
            ("Yes 1", "yes 1", false),
            ("1.0", "NaN", false),
            ("inf", "1e308", false),
            ("1e999", "2e999", false),
            ("1,5", "1,5000001", false),
            ("1.0", "1.0 2.0", false),
        ] {
            let verdict = lenient.verdict(expected, actual);
            assert_eq!(verdict == Verdict::Accepted, is_accepted, "{expected} {actual}");
        }
    }

    #[test]
    fn a_key_is_named_only_if_it_would_accept_the_whole_output() {
        for (expected, actual, keys) in [
            ("Yes\nNo", "YES no", Some("`ignore-case = true` in")),
            ("0.5 0.333333", "0.50 0.333333333", Some("`tolerance = 1e-6` in")),
            ("2", "2.000", Some("`tolerance = 1e-9` in")),
            ("Да 0.333", "ДА 0.33333", Some("`ignore-case = true` and `tolerance = 1e-3` in")),
            ("Yes No", "YES YES", None),
            ("Yes", "YES 1", None),
            ("1000000007", "1000000008", None),
            ("0.5", "0.6", None),
        ] {
            let verdict = Comparison::default().verdict(expected, actual);
            let advice = verdict.detail().split_once(", set ").map(|(_, advice)| advice);
            assert_eq!(verdict.code(), "WA");
            assert_eq!(
                advice,
                keys.map(|keys| format!("{keys} [package.metadata.problem]")).as_deref()
            );
        }
    }
}

//! Comparing the white space of two outputs that have the same tokens.

use super::verdict::excerpt;
use bundler::LineLayout;

/// What must be the same in two outputs, besides their tokens.
#[derive(Clone, Copy)]
pub enum Layout {
    /// A judge's rule, which forgives blank lines at the end.
    Judges(LineLayout),
    /// How many lines there are, and how many tokens each has.
    TokensPerLine,
    /// All white space but the last line break.
    WholeLines,
    AllWhiteSpace,
}

impl Default for Layout {
    fn default() -> Self {
        Self::Judges(LineLayout::Tokens)
    }
}

impl Layout {
    /// The first line that the judge would object to.
    pub fn first_difference(self, expected: &str, actual: &str) -> Option<String> {
        let is_alike: fn(&str, &str) -> bool = match self {
            Self::Judges(layout) => return first_difference(layout, expected, actual),
            Self::TokensPerLine => |wanted, found| is_alike(LineLayout::LineBreaks, wanted, found),
            Self::WholeLines | Self::AllWhiteSpace => |wanted, found| shape(wanted) == shape(found),
        };
        let mut pairs = (1_usize..).zip(expected.lines().zip(actual.lines()));
        let counts = [expected, actual].map(|text| text.lines().count());
        if let Some((number, (wanted, found))) = pairs.find(|(_, (a, b))| !is_alike(a, b)) {
            Some(mismatch(number, wanted, found))
        } else if counts[0] != counts[1] {
            Some(format!(
                "expected {} lines, found {}; blank lines count here",
                counts[0], counts[1]
            ))
        } else if matches!(self, Self::AllWhiteSpace)
            && expected.ends_with('\n') != actual.ends_with('\n')
        {
            let lacking = if expected.ends_with('\n') { "output" } else { "answer" };
            Some(format!("the {lacking} has no line break at its end, and that counts here"))
        } else {
            None
        }
    }
}

fn first_difference(layout: LineLayout, expected: &str, actual: &str) -> Option<String> {
    if layout == LineLayout::Tokens {
        return None;
    }
    let (expected, actual) = (lines(layout, expected), lines(layout, actual));
    let (&(_, wanted), &(number, found)) = expected
        .iter()
        .zip(&actual)
        .find(|(wanted, found)| !is_alike(layout, wanted.1, found.1))?;
    Some(mismatch(number, wanted, found))
}

fn mismatch(number: usize, wanted: &str, found: &str) -> String {
    let [wanted, found] = [wanted, found].map(|line| excerpt(line, 0, 40));
    format!("line {number}: expected `{wanted}`, found `{found}`; this judge looks at spaces and line breaks")
}

/// The lines that count, with their numbers.
fn lines(layout: LineLayout, text: &str) -> Vec<(usize, &str)> {
    let mut lines: Vec<(usize, &str)> = (1..).zip(text.lines()).collect();
    if layout == LineLayout::LineBreaks {
        lines.retain(|(_, line)| !line.trim().is_empty());
    }
    lines
}

fn is_alike(layout: LineLayout, wanted: &str, found: &str) -> bool {
    if layout == LineLayout::LineBreaks {
        return wanted.split_whitespace().count() == found.split_whitespace().count();
    }
    // An answer that was pasted from a page may have gained spaces at the ends of its lines.
    let adds_spaces = found.ends_with(char::is_whitespace) && shape(found) != shape(wanted);
    shape(wanted.trim_end()) == shape(found.trim_end())
        && !(layout == LineLayout::Exact && adds_spaces)
}

/// The line with `x` for each token. A page's other spaces, such as the no-break one, are spaces.
fn shape(line: &str) -> String {
    let mut shape = String::new();
    for character in line.chars() {
        if character.is_whitespace() {
            shape.push(if character == '\t' { '\t' } else { ' ' });
        } else if !shape.ends_with('x') {
            shape.push('x');
        }
    }
    shape
}

#[cfg(test)]
mod tests {
    use bundler::LineLayout::{Exact, LineBreaks, Lines, Tokens};

    #[test]
    fn each_layout_is_stricter_than_the_one_before() {
        for (expected, actual, accepted_by) in [
            ("1 2\n3\n", "1 2\n3", 4),
            ("1\u{A0}2 \r\n3\r\n\r\n", "1 2\n3\n", 4),
            ("1 2 \n", "1 2 \n\n\n", 4),
            ("0.5 Yes", "0.500 YES", 4),
            ("1 2\n", "1 2 \n", 3),
            ("1 2\n", "1  2\n", 2),
            ("1 2\n", "1\t2\n", 2),
            ("1\n2\n", "\n1\n2\n", 2),
            ("1\n\n2\n", "1\n2\n", 2),
            ("1 2\n", "1\n2\n", 1),
            ("1\n2 3\n", "1 2\n3\n", 1),
        ] {
            for (rank, layout) in [Tokens, LineBreaks, Lines, Exact].into_iter().enumerate() {
                let difference = super::first_difference(layout, expected, actual);
                assert_eq!(difference.is_none(), rank < accepted_by, "{layout:?} {actual:?}");
            }
        }
    }
}

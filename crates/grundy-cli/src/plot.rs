//! `grundy table --svg`: value against heap.

use grundy::heap::Period;
use itertools::Itertools;
use std::collections::BTreeSet;
use std::fmt::Display;
use std::ops::Range;

const WIDTH: usize = 960;
const HEIGHT: usize = 480;
/// The plotting area, in pixels from the top left.
const ACROSS: Range<usize> = 70..920;
const DOWN: Range<usize> = 70..420;
const VALUE_COLOUR: &str = "#2b6cb0";
const EXCEPTION_COLOUR: &str = "#dd4b1a";
const PERIOD_COLOUR: &str = "#e3f2e6";

/// Its words hold nothing that is special in markup.
pub struct Plot<'a> {
    pub heading: String,
    /// What the horizontal axis is called.
    pub across: &'a str,
    /// (heap, value, whether it is an exception), in order of heaps.
    pub points: Vec<(i64, i64, bool)>,
    /// Only if it is proved.
    pub period: Option<Period>,
}

impl Plot<'_> {
    pub fn svg(&self) -> String {
        let heaps = Scale::over(self.points.iter().map(|point| point.0));
        let values = Scale::over(self.points.iter().map(|point| point.1).chain([0]));
        let x = |heap: i64| ACROSS.start + heaps.place(heap, ACROSS.len());
        let y = |value: i64| DOWN.end - values.place(value, DOWN.len());
        let mut parts = open_svg(WIDTH, HEIGHT, ACROSS.start, &self.heading);
        parts.push(label(ACROSS.start - 12, DOWN.start - 18, "end", &"value"));
        parts.push(label(ACROSS.start + ACROSS.len() / 2, DOWN.end + 48, "middle", &self.across));

        let last = heaps.least + heaps.span;
        if let Some(period) = self.period.filter(|period| period.preperiod as i128 <= last) {
            let (from, to) = (
                x(period.preperiod as i64),
                x((last as i64).min((period.preperiod + period.length - 1) as i64)),
            );
            let (left, upper, width, height) =
                (from - 3, DOWN.start - 8, to - from + 6, DOWN.len() + 16);
            parts.push(format!(r#"<rect x="{left}" y="{upper}" width="{width}" height="{height}" fill="{PERIOD_COLOUR}"/>"#));
            let legend = format!(
                r#"shaded: the first period; <tspan fill="{EXCEPTION_COLOUR}">orange: exceptions</tspan>"#
            );
            parts.push(label(ACROSS.end, DOWN.start - 18, "end", &legend));
        }
        for value in values.ticks() {
            parts.push(format!(
                r##"<path d="M{} {}H{}" stroke="#ddd"/>"##,
                ACROSS.start,
                y(value),
                ACROSS.end
            ));
            parts.push(label(ACROSS.start - 12, y(value) + 4, "end", &value));
        }
        parts.extend(heaps.ticks().map(|heap| label(x(heap), DOWN.end + 26, "middle", &heap)));

        let size = (3000 / self.points.len()).clamp(2, 7) - usize::from(self.points.len() > 50_000);
        for (are_exceptions, colour) in [(true, EXCEPTION_COLOUR), (false, VALUE_COLOUR)] {
            // One dot to a pixel bounds the file's size.
            let mut pixels: BTreeSet<(usize, usize)> = BTreeSet::new();
            for &(heap, value, _) in self.points.iter().filter(|point| point.2 == are_exceptions) {
                pixels.insert((x(heap), y(value)));
            }
            let dots: String = pixels.iter().map(|(x, y)| format!("M{x} {y}h.1")).collect();
            parts.push(format!(
                r#"<path d="{dots}" stroke="{colour}" stroke-width="{size}" stroke-linecap="round"/>"#
            ));
        }
        parts.join("\n") + "\n</svg>\n"
    }
}

/// The first elements of a picture, up to its heading.
pub fn open_svg(width: usize, height: usize, margin: usize, heading: &str) -> Vec<String> {
    vec![
        format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="13" fill="#333">"##
        ),
        r#"<rect width="100%" height="100%" fill="white"/>"#.to_owned(),
        format!(r#"<text x="{margin}" y="28" font-size="17">{heading}</text>"#),
    ]
}

pub fn label(x: usize, y: usize, anchor: &str, words: &dyn Display) -> String {
    format!(r#"<text x="{x}" y="{y}" text-anchor="{anchor}">{words}</text>"#)
}

struct Scale {
    least: i128,
    span: i128,
}

impl Scale {
    fn over(numbers: impl Iterator<Item = i64>) -> Self {
        let (least, most) = numbers.map(i128::from).minmax().into_option().unwrap_or_default();
        Self { least, span: (most - least).max(1) }
    }

    fn place(&self, number: i64, pixels: usize) -> usize {
        ((i128::from(number) - self.least) * pixels as i128 / self.span) as usize
    }

    /// At most eleven round numbers.
    fn ticks(&self) -> impl Iterator<Item = i64> + '_ {
        let mut steps = (0..20).flat_map(|zeros| [1, 2, 5].map(|digit| digit * 10_i128.pow(zeros)));
        let step = steps.find(|step| self.span / step <= 10).unwrap_or(self.span);
        let multiples =
            (self.least + step - 1).div_euclid(step)..=(self.least + self.span).div_euclid(step);
        multiples.filter_map(move |multiple| (multiple * step).try_into().ok())
    }
}

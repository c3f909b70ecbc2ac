//! A plot of value against heap.

use super::canvas::{canvas, label, rectangle};
use grundy::heap::Period;
use itertools::Itertools;
use std::collections::BTreeSet;
use std::ops::Range;
use svg::node::element::Path;
use svg::{Document, Node};

const WIDTH: usize = 960;
const HEIGHT: usize = 480;
/// The plotting area, in pixels from the top left.
const ACROSS: Range<usize> = 70..920;
const DOWN: Range<usize> = 70..420;
const VALUE_COLOUR: &str = "#2b6cb0";
const EXCEPTION_COLOUR: &str = "#dd4b1a";
const PERIOD_COLOUR: &str = "#e3f2e6";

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
    pub fn svg(&self) -> Document {
        let heaps = Scale::over(self.points.iter().map(|point| point.0));
        let values = Scale::over(self.points.iter().map(|point| point.1).chain([0]));
        let x = |heap: i64| ACROSS.start + heaps.place(heap, ACROSS.len());
        let y = |value: i64| DOWN.end - values.place(value, DOWN.len());
        let mut picture = canvas(WIDTH, HEIGHT, ACROSS.start, &self.heading);
        picture.append(label(ACROSS.start - 12, DOWN.start - 18, "end", &"value"));
        picture.append(label(
            ACROSS.start + ACROSS.len() / 2,
            DOWN.end + 48,
            "middle",
            &self.across,
        ));

        let last = heaps.least + heaps.span;
        if let Some(period) = self.period.filter(|period| period.preperiod as i128 <= last) {
            let (from, to) = (
                x(period.preperiod as i64),
                x((last as i64).min((period.preperiod + period.length - 1) as i64)),
            );
            picture.append(rectangle(
                from - 3..to + 3,
                DOWN.start - 8..DOWN.end + 8,
                PERIOD_COLOUR,
            ));
            let legend = |x: usize, words: &str| label(x, DOWN.start - 18, "end", &words);
            picture.append(legend(ACROSS.end - 140, "shaded: the first period"));
            picture.append(legend(ACROSS.end, "orange: exceptions").set("fill", EXCEPTION_COLOUR));
        }
        for value in values.ticks() {
            let line = format!("M{} {}H{}", ACROSS.start, y(value), ACROSS.end);
            picture.append(Path::new().set("d", line).set("stroke", "#ddd"));
            picture.append(label(ACROSS.start - 12, y(value) + 4, "end", &value));
        }
        for heap in heaps.ticks() {
            picture.append(label(x(heap), DOWN.end + 26, "middle", &heap));
        }

        let size = (3000 / self.points.len()).clamp(2, 7) - usize::from(self.points.len() > 50_000);
        for (are_exceptions, colour) in [(true, EXCEPTION_COLOUR), (false, VALUE_COLOUR)] {
            // One dot to a pixel bounds the file's size.
            let mut pixels: BTreeSet<(usize, usize)> = BTreeSet::new();
            for &(heap, value, _) in self.points.iter().filter(|point| point.2 == are_exceptions) {
                pixels.insert((x(heap), y(value)));
            }
            let dots: String = pixels.iter().map(|(x, y)| format!("M{x} {y}h.1")).collect();
            let dots = Path::new().set("d", dots).set("stroke", colour);
            picture.append(dots.set("stroke-width", size).set("stroke-linecap", "round"));
        }
        picture
    }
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

//! `grundy table --svg`: value against heap.

use crate::table::Layout;
use anyhow::{Context, Result};
use std::collections::BTreeSet;
use std::fs::File;
use std::io::Write;
use std::ops::Range;
use std::path::Path;

const WIDTH: usize = 960;
const HEIGHT: usize = 480;
/// The plotting area, in pixels from the top left.
const ACROSS: Range<usize> = 70..920;
const DOWN: Range<usize> = 70..420;
const VALUE_COLOUR: &str = "#2b6cb0";
const EXCEPTION_COLOUR: &str = "#dd4b1a";
const PERIOD_COLOUR: &str = "#e3f2e6";

/// Replaces the file in one step, so a failure leaves the old one.
pub fn save(layout: &Layout, path: &Path) -> Result<()> {
    let write = || -> Result<()> {
        if path.exists() && !path.is_file() {
            return Ok(std::fs::write(path, svg(layout))?);
        }
        let folder = std::path::absolute(path)?.with_file_name("");
        let mut file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        file.write_all(svg(layout).as_bytes())?;
        Ok(file.persist(path).map(drop)?)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

fn svg(layout: &Layout) -> String {
    let values = layout.table.values();
    let last = (values.len() - 1).max(1);
    let top = usize::from(values.iter().copied().max().unwrap_or(0)).max(1);
    let x = |heap: usize| ACROSS.start + (heap as u64 * ACROSS.len() as u64 / last as u64) as usize;
    let y = |value: usize| DOWN.end - value * DOWN.len() / top;
    let text = |x: usize, y: usize, anchor: &str, words: &dyn std::fmt::Display| {
        format!(r#"<text x="{x}" y="{y}" text-anchor="{anchor}">{words}</text>"#)
    };
    let mut parts = vec![
        format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{HEIGHT}" viewBox="0 0 {WIDTH} {HEIGHT}" font-family="sans-serif" font-size="13" fill="#333">"##
        ),
        r#"<rect width="100%" height="100%" fill="white"/>"#.to_owned(),
        format!(r#"<text x="{}" y="28" font-size="17">{}</text>"#, ACROSS.start, layout.heading),
        text(ACROSS.start - 12, DOWN.start - 18, "end", &"value"),
        text(ACROSS.start + ACROSS.len() / 2, DOWN.end + 48, "middle", &"heap"),
    ];
    if let Some(period) = layout.period.filter(|period| period.preperiod <= last) {
        let (from, to) = (x(period.preperiod), x(last.min(period.preperiod + period.length - 1)));
        let (left, upper, width, height) =
            (from - 3, DOWN.start - 8, to - from + 6, DOWN.len() + 16);
        parts.push(format!(r#"<rect x="{left}" y="{upper}" width="{width}" height="{height}" fill="{PERIOD_COLOUR}"/>"#));
        let legend = format!(
            r#"shaded: the first period; <tspan fill="{EXCEPTION_COLOUR}">orange: exceptions</tspan>"#
        );
        parts.push(text(ACROSS.end, DOWN.start - 18, "end", &legend));
    }
    for value in ticks(top) {
        parts.push(format!(
            r##"<path d="M{} {}H{}" stroke="#ddd"/>"##,
            ACROSS.start,
            y(value),
            ACROSS.end
        ));
        parts.push(text(ACROSS.start - 12, y(value) + 4, "end", &value));
    }
    parts.extend(ticks(last).map(|heap| text(x(heap), DOWN.end + 26, "middle", &heap)));

    let size = (3000 / values.len()).clamp(2, 7) - usize::from(values.len() > 50_000);
    for (are_exceptions, colour) in [(true, EXCEPTION_COLOUR), (false, VALUE_COLOUR)] {
        // One dot to a pixel bounds the file's size.
        let mut pixels = BTreeSet::new();
        let heaps = (0..values.len()).filter(|&heap| layout.is_exception(heap) == are_exceptions);
        pixels.extend(heaps.map(|heap| (x(heap), y(values[heap].into()))));
        let dots: String = pixels.iter().map(|(x, y)| format!("M{x} {y}h.1")).collect();
        parts.push(format!(
            r#"<path d="{dots}" stroke="{colour}" stroke-width="{size}" stroke-linecap="round"/>"#
        ));
    }
    parts.join("\n") + "\n</svg>\n"
}

/// At most eleven round numbers from 0 to `last`.
fn ticks(last: usize) -> impl Iterator<Item = usize> {
    let mut steps = (0..9).flat_map(|zeros| [1, 2, 5].map(|digit| digit * 10_usize.pow(zeros)));
    (0..=last).step_by(steps.find(|step| last / step <= 10).unwrap_or(last))
}

//! What all pictures are made of.

use std::fmt::Display;
use std::ops::Range;
use svg::node::element::{Rectangle, Text};
use svg::Document;

/// A white picture with a heading, which starts at `margin`.
pub fn canvas(width: usize, height: usize, margin: usize, heading: &str) -> Document {
    Document::new()
        .set("width", width)
        .set("height", height)
        .set("viewBox", (0, 0, width, height))
        .set("font-family", "sans-serif")
        .set("font-size", 13)
        .set("fill", "#333")
        .add(rectangle(0..width, 0..height, "white"))
        .add(label(margin, 28, "start", &heading).set("font-size", 17))
}

pub fn label(x: usize, y: usize, anchor: &str, words: &dyn Display) -> Text {
    Text::new(words.to_string()).set("x", x).set("y", y).set("text-anchor", anchor)
}

pub fn rectangle(across: Range<usize>, down: Range<usize>, colour: &str) -> Rectangle {
    Rectangle::new()
        .set("x", across.start)
        .set("y", down.start)
        .set("width", across.len())
        .set("height", down.len())
        .set("fill", colour)
}

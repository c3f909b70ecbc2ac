//! Two parameters as a heat map, and three as one for each value of the third.

use super::canvas::{canvas, label, rectangle};
use super::named::{heading, panels};
use crate::reader::NamedTable;
use itertools::Itertools;
use svg::{Document, Node};

const WIDTH: usize = 960;
const MOST_CELLS_A_SIDE: usize = 400;
const MOST_PANELS: usize = 24;
/// Room for a panel's labels, to its left and above it.
const MARGIN: usize = 56;
const HEADING_HEIGHT: usize = 76;
const LOSING_COLOUR: &str = "#dd4b1a";
/// From the least winning value to the largest.
const RAMP: [[f64; 3]; 3] = [[226.0, 238.0, 247.0], [82.0, 160.0, 200.0], [16.0, 38.0, 92.0]];
const SHADES: usize = 64;

pub fn svg(input: &NamedTable) -> Document {
    let (table, names) = (&input.table, &input.names);
    let all_panels = panels(table);
    let panels = &all_panels[..all_panels.len().min(MOST_PANELS)];
    let panels_across = panels.len().min(3);
    let room = (WIDTH - 20) / panels_across - MARGIN;
    let shown = |axis: usize| {
        &table.values_of(axis)[..table.values_of(axis).len().min(MOST_CELLS_A_SIDE).min(room)]
    };
    let (down, across) = (shown(0), shown(1));
    let (cell_width, cell_height) = ((room / across.len()).min(28), (room / down.len()).min(28));
    let panel_height = MARGIN + down.len() * cell_height;

    // Shades go by rank, so that a few large values do not wash out the rest.
    let winning: Vec<i64> = table
        .rows()
        .map(|(_, value)| value)
        .filter(|&value| value != 0)
        .sorted_unstable()
        .dedup()
        .collect();
    let colour = |value: i64| match winning.binary_search(&value) {
        Ok(rank) => shade(rank * (SHADES - 1) / (winning.len() - 1).max(1)),
        Err(_) => LOSING_COLOUR.to_owned(),
    };

    let is_cut = panels.len() < all_panels.len()
        || down.len() < table.values_of(0).len()
        || across.len() < table.values_of(1).len();
    let title =
        format!("{}{}", heading(input), if is_cut { "; only the start is drawn" } else { "" });
    let mut picture = canvas(
        WIDTH,
        HEADING_HEIGHT + panels.len().div_ceil(panels_across) * panel_height + 20,
        MARGIN,
        &title,
    );
    let keyed = winning.iter().step_by(winning.len() / 8 + 1).chain(winning.last()).dedup();
    for (index, &value) in [0].iter().chain(keyed).enumerate() {
        let left = MARGIN + 80 * index;
        picture.append(rectangle(left..left + 14, 44..58, &colour(value)));
        picture.append(label(
            left + 19,
            56,
            "start",
            &if value == 0 { "0, lost".to_owned() } else { value.to_string() },
        ));
    }

    for (index, panel) in panels.iter().enumerate() {
        let left = index % panels_across * (room + MARGIN) + MARGIN;
        let top = HEADING_HEIGHT + index / panels_across * panel_height + MARGIN;
        let third = panel.map(|c| format!(", at {} = {c}", names[2])).unwrap_or_default();
        picture.append(label(
            left,
            top - 26,
            "start",
            &format!("{} down, {} across{third}", names[0], names[1]),
        ));
        for (column, b) in across.iter().enumerate().step_by(44_usize.div_ceil(cell_width)) {
            picture.append(label(
                left + column * cell_width + cell_width / 2,
                top - 6,
                "middle",
                b,
            ));
        }
        for (line, a) in down.iter().enumerate().step_by(32_usize.div_ceil(cell_height)) {
            picture.append(label(
                left - 6,
                top + line * cell_height + cell_height / 2 + 4,
                "end",
                a,
            ));
        }
        for (line, &a) in down.iter().enumerate() {
            let colours =
                across.iter().map(|&b| table.get(&[a, b, panel.unwrap_or(0)]).map(colour));
            let (mut x, y) = (left, top + line * cell_height);
            for (count, fill) in colours.dedup_with_count() {
                let width = count * cell_width;
                if let Some(fill) = fill {
                    picture.append(rectangle(x..x + width, y..y + cell_height, &fill));
                }
                x += width;
            }
        }
    }
    picture
}

fn shade(level: usize) -> String {
    let position = level as f64 / SHADES as f64 * (RAMP.len() - 1) as f64;
    let (from, to) = (RAMP[position as usize], RAMP[position as usize + 1]);
    let [red, green, blue] = [0, 1, 2]
        .map(|channel| (from[channel] + (to[channel] - from[channel]) * position.fract()) as u8);
    format!("#{red:02x}{green:02x}{blue:02x}")
}

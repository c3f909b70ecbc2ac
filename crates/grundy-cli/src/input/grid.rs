//! A grid: a line for each value of the first parameter, with or without labels.

use super::records::Records;
use super::Row;

/// Parameters without labels count from `first`.
pub fn rows(records: &Records, first: i128) -> Vec<Row> {
    let mut lines: Vec<(usize, &[i128])> = records.iter().collect();
    let counts_up =
        |labels: &[i128]| labels.len() > 1 && labels.windows(2).all(|pair| pair[1] == pair[0] + 1);
    let heads = |labels: &[i128], body: &[(usize, &[i128])]| {
        let widest = body.iter().map(|(_, cells)| cells.len()).max();
        let first_column: Vec<i128> = body.iter().map(|(_, cells)| cells[0]).collect();
        counts_up(labels) && counts_up(&first_column) && widest == Some(labels.len() + 1)
    };
    let mut column_labels: Option<&[i128]> = None;
    if heads(&records.header_cells, &lines) {
        column_labels = Some(&records.header_cells);
    } else if heads(lines[0].1, &lines[1..]) {
        column_labels = Some(lines.remove(0).1);
    }
    let is_marked = records.rows.iter().all(|record| record.marked_after == Some(1));
    let has_row_labels = is_marked || column_labels.is_some();

    let mut rows: Vec<Row> = Vec::new();
    for (count, (line, cells)) in (first..).zip(lines) {
        let (a, values) = if has_row_labels { (cells[0], &cells[1..]) } else { (count, cells) };
        let columns = column_labels.map_or(first, |labels| labels[0])..;
        rows.extend(columns.zip(values).map(|(b, &value)| (line, vec![a, b, value])));
    }
    rows
}

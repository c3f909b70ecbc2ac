//! `table`.

use super::period::heap_sequence;
use crate::details::Details;
use crate::pictures::{self, PeriodRows};
use crate::reader::{read_table, NamedTable};
use crate::request::Request;
use crate::response::Response;
use crate::subject::Subject;
use crate::text::Text;
use anyhow::Result;
use grundy_rules::Budget;

/// How far a proof is sought for a code or a name, if no end is given.
const USUAL_LIMIT: u64 = 100_000;
/// So many heaps of such a game take no time.
const FREE_HEAPS: u64 = 1_000;
/// The last value of each axis of a picture, by the number of axes.
const USUAL_LAST: [u64; 3] = [999, 23, 11];

pub fn answer(
    subject: &Subject<'_>,
    request: &Request,
    [limit, last]: [Option<u64>; 2],
    is_svg: bool,
    budget: &Budget,
) -> Result<Response> {
    let text = |text: Text| Response::new(true, text, Details::Table);
    let svg =
        |svg: svg::Document| Response { svg: Some(format!("{svg}\n")), ..text(Text::default()) };
    let of_rows = |rows: PeriodRows| if is_svg { svg(rows.svg()) } else { text(rows.text()) };
    let of_table = |table: &NamedTable| {
        if is_svg {
            svg(pictures::svg(table))
        } else {
            text(pictures::grid::text(table))
        }
    };
    Ok(match subject {
        Subject::Heaps(game) => {
            let end =
                limit.or(last.map(|_| FREE_HEAPS)).unwrap_or(USUAL_LIMIT).max(last.unwrap_or(0));
            let (title, values, proof) = heap_sequence(game, request.goal, Some(end), budget)?;
            let values: Vec<u32> = values.into_iter().map(u32::from).collect();
            of_rows(PeriodRows::new(&title, &values, proof.map(|own| own.0), last, is_svg))
        }
        Subject::Numbers(game) => {
            let sequence =
                game.is_heap_game().then(|| game.sequence(limit.max(last), budget)).transpose()?;
            let rows = sequence.and_then(|sequence| {
                let values: Vec<u32> = sequence.values.into_iter().collect::<Option<_>>()?;
                let is_whole =
                    sequence.period.is_some() || last.is_none_or(|last| last < values.len() as u64);
                is_whole
                    .then(|| PeriodRows::new(&game.title(), &values, sequence.period, last, is_svg))
            });
            match rows {
                Some(rows) => of_rows(rows),
                None => of_table(&game.table(last, USUAL_LAST, budget)?),
            }
        }
        Subject::Game(game) => match game.table(last, USUAL_LAST, budget)? {
            Some(table) => of_table(&table),
            None if is_svg => svg(pictures::survey::svg(game, last, budget)?),
            None => text(pictures::survey::text(game, last, budget)?),
        },
        Subject::Table(text) => of_table(&pictures::named::cropped(
            read_table(text, &request.layout, request.goal)?,
            last,
        )?),
    })
}

//! `values`.

use crate::details::{Details, Values};
use crate::pictures::named::cropped;
use crate::reader::read_table;
use crate::request::Request;
use crate::response::Response;
use crate::subject::Subject;
use crate::text::Text;
use anyhow::Result;
use grundy_rules::{Budget, Goal};

pub fn answer(
    subject: &Subject<'_>,
    request: &Request,
    last: u64,
    budget: &Budget,
) -> Result<Response> {
    let mut remarks: Vec<String> = Vec::new();
    let values = match subject {
        Subject::Heaps(game) => Values::Heaps(as_asked(game.values(last, budget)?, request.goal)),
        Subject::Rules(game) => {
            let names =
                game.kinds().into_iter().map(|kind| game.fixed.kinds[kind].label().to_owned());
            Values::Grids(names.zip(game.grids(&game.kinds(), last, budget)?).collect())
        }
        Subject::Table(text) => {
            let input = cropped(read_table(text, &request.layout, request.goal)?, Some(last))?;
            remarks.push(input.summary);
            Values::Rows(input.table.rows().map(|(point, value)| (point.to_vec(), value)).collect())
        }
    };
    Ok(Response { remarks, ..Response::new(true, Text::default(), Details::Values(values)) })
}

pub fn as_asked(mut values: Vec<u16>, goal: Goal) -> Vec<u16> {
    if goal == Goal::Winner {
        values.iter_mut().for_each(|value| *value = (*value).min(1));
    }
    values
}

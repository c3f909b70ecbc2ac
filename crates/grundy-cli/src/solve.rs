//! `grundy solve`.

use crate::game::USUAL_LIMIT;
use crate::{Found, Game};
use anyhow::Result;
use grundy::heap::{Analysis, MAX_HEAP};
use grundy::{nim_sum, Move, Nimber};
use itertools::Itertools;
use std::io::Write;

pub fn print(
    out: &mut impl Write,
    game: &Game,
    heaps: &[u64],
    limit: Option<usize>,
) -> Result<Found> {
    let largest = heaps.iter().copied().max().unwrap_or(0);
    let is_within_limit = largest <= limit.unwrap_or(USUAL_LIMIT) as u64;
    if !is_within_limit && !game.has_theorem() {
        let advice = advice(game, largest);
        eprintln!(
            "{}: no theorem can prove a period, so heap {largest} is out of reach; {advice}",
            game.title
        );
        return Ok(Found::No);
    }
    let analysis =
        if is_within_limit { game.analyse(largest as usize)? } else { game.seek_proof(limit)? };
    let (values, best): (Vec<Nimber>, _) = match analysis {
        Analysis::Proved(proved) => (
            heaps.iter().map(|&heap| proved.value(heap)).collect(),
            proved.winning_move(game.rules(), heaps),
        ),
        Analysis::Unproved(table) if table.get(largest).is_some() => (
            heaps.iter().map(|&heap| table.value(heap)).collect(),
            table.winning_move(game.rules(), heaps),
        ),
        Analysis::Unproved(table) => {
            let (last, advice) = (table.values().len() - 1, advice(game, largest));
            eprintln!("{}: no period was proved up to heap {last}, so heap {largest} is out of reach; {advice}", game.title);
            return Ok(Found::No);
        }
    };
    for (heap, value) in heaps.iter().zip(&values) {
        writeln!(out, "G({heap}) = {value}")?;
    }
    let total = nim_sum(values);
    writeln!(
        out,
        "value {total}: the {} player wins",
        if total.is_win() { "first" } else { "second" }
    )?;
    if let Some(Move { index, to }) = best {
        let taken = heaps[index] - to.iter().sum::<u64>();
        let left = if to.is_empty() { "nothing".to_owned() } else { to.iter().join(" and ") };
        writeln!(
            out,
            "winning move: take {taken} from the heap of {}, leaving {left}",
            heaps[index]
        )?;
    }
    Ok(Found::Yes)
}

fn advice(game: &Game, heap: u64) -> String {
    if heap <= MAX_HEAP as u64 {
        format!("--limit {heap} computes it")
    } else if game.has_theorem() {
        "--limit looks further for a period".to_owned()
    } else {
        format!("a table ends by heap {MAX_HEAP}")
    }
}

//! `grundy solve`.

use crate::{Found, Game};
use anyhow::Result;
use grundy::heap::Analysis;
use grundy::{nim_sum, Move, Nimber};
use itertools::Itertools;
use std::io::Write;

pub fn print(out: &mut impl Write, game: &Game, heaps: &[u64], limit: usize) -> Result<Found> {
    let largest = heaps.iter().copied().max().unwrap_or(0);
    let (values, best): (Vec<Nimber>, _) = match game.analyse(largest.min(limit as u64) as usize)? {
        Analysis::Proved(proved) => (
            heaps.iter().map(|&heap| proved.value(heap)).collect(),
            proved.winning_move(&*game.rules, heaps),
        ),
        Analysis::Unproved(table) if table.get(largest).is_some() => (
            heaps.iter().map(|&heap| table.value(heap)).collect(),
            table.winning_move(&*game.rules, heaps),
        ),
        Analysis::Unproved(_) => {
            eprintln!("{}: no period was proved up to heap {limit}, so heap {largest} is out of reach; --limit goes further", game.title);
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

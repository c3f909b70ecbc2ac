//! AtCoder ABC229 H, Advance or Eat: step a piece of your own up into an empty cell, or remove one
//! of the other player's. Each column is a game of its own.

use grundy::partisan::{Error, PartisanSolver, Player};
use proconio::{input, marker::Bytes};

fn main() -> Result<(), Error<Vec<u8>>> {
    input! { n: usize, rows: [Bytes; n] }
    let mut game = PartisanSolver::new(|column: &Vec<u8>, player| {
        let own = if player == Player::Left { b'W' } else { b'B' };
        let mut options: Vec<[Vec<u8>; 1]> = Vec::new();
        for at in (0..n).filter(|&at| column[at] != b'.') {
            let mut next = column.clone();
            next[at] = b'.';
            if column[at] != own {
                options.push([next]);
            } else if at > 0 && column[at - 1] == b'.' {
                next[at - 1] = own;
                options.push([next]);
            }
        }
        options
    });
    let columns: Vec<Vec<u8>> = (0..n).map(|x| rows.iter().map(|row| row[x]).collect()).collect();
    println!("{}", if game.first_wins(&columns, Player::Left)? { "Takahashi" } else { "Snuke" });
    Ok(())
}

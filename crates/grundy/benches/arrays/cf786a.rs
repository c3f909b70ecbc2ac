//! The example `cf786a`, on plain arrays.

use proconio::input;
use std::collections::VecDeque;

fn main() {
    input! { n: usize, steps: [[usize]; 2] }
    let mut wins: [Vec<Option<bool>>; 2] = [vec![None; n], vec![None; n]];
    let mut untried = [vec![steps[0].len(); n], vec![steps[1].len(); n]];
    let mut queue = VecDeque::from([(0, 0), (1, 0)]);
    (wins[0][0], wins[1][0]) = (Some(false), Some(false));
    while let Some((player, at)) = queue.pop_front() {
        let (other, is_lost) = (1 - player, wins[player][at] == Some(false));
        for &step in &steps[other] {
            let from = if at >= step { at - step } else { at + n - step };
            if wins[other][from].is_some() {
                continue;
            }
            untried[other][from] -= 1;
            if is_lost || untried[other][from] == 0 {
                wins[other][from] = Some(is_lost);
                queue.push_back((other, from));
            }
        }
    }
    for row in wins {
        let word =
            |wins: &Option<bool>| wins.map_or("Loop", |wins| if wins { "Win" } else { "Lose" });
        println!("{}", row[1..].iter().map(word).collect::<Vec<&str>>().join(" "));
    }
}

//! AtCoder AGC 017 D, Game on Tree: cut an edge and drop the part without vertex 1.

use grundy::hackenbush::Tree;
use proconio::{input, marker::Usize1};

fn main() -> Result<(), &'static str> {
    input! { count: usize, edges: [(Usize1, Usize1); count - 1] }
    let tree = Tree::new(0, &edges).ok_or("the edges form no tree")?;
    println!("{}", if tree.value().is_win() { "Alice" } else { "Bob" });
    Ok(())
}

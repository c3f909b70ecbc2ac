//! Library Checker, Nim Product (𝔽 of 2⁶⁴ elements).

use grundy::{nim_product, Nimber};
use proconio::input;
use std::io::{stdout, BufWriter, Result, Write};

fn main() -> Result<()> {
    input! { pairs: [(u64, u64)] }
    let mut out = BufWriter::new(stdout().lock());
    for (a, b) in pairs {
        writeln!(out, "{}", nim_product(Nimber(a), Nimber(b)))?;
    }
    out.flush()
}

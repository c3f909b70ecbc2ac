//! input: 3 apples\n10 20 30\nthe rest\nof it\n
use std::io::{self, BufRead, BufWriter, Read, Write};

fn main() -> io::Result<()> {
    let mut first = String::new();
    io::stdin().read_line(&mut first)?;
    let numbers = io::stdin().lock().lines().next().unwrap()?;
    let sum: u64 = numbers.split_whitespace().map(|word| word.parse::<u64>().unwrap()).sum();
    let mut rest = String::new();
    io::stdin().read_to_string(&mut rest)?;

    print!("{:>12}|", first.trim());
    println!("{sum:05} {:?}", [sum, 1]);
    println!();
    eprintln!("a note");
    writeln!(io::stdout(), "{}", rest.lines().count())?;
    let mut buffered = BufWriter::new(io::stdout().lock());
    for line in rest.lines() {
        write!(buffered, "{line};")?;
    }
    Ok(())
}

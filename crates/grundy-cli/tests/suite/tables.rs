//! The commands that read a user's own table.

use crate::common::feed;
use itertools::Itertools;
use serde_json::{json, Value};

#[test]
fn period_reads_rows_and_counts_from_their_first() {
    let rows = (1..40).map(|n| format!("{n} {}", if n == 2 { 7 } else { n % 3 })).join("\n");
    let report: Value = serde_json::from_str(&feed("period - --json", rows.as_bytes()).1).unwrap();
    assert_eq!(
        json!([report["preperiod"], report["period"], report["exceptions"]]),
        json!([3, 3, [[2, 7]]])
    );
    let wrapped =
        (0..60).map(|n| n % 7).chunks(4).into_iter().map(|mut line| line.join(" ")).join("\n");
    assert!(feed("period - --list", wrapped.as_bytes()).1.contains("preperiod 0, period 7"));
    assert!(feed("period -", wrapped.as_bytes()).2.contains("--list"));
    let powers = (0..1000_u32).map(|n| u8::from(n.is_power_of_two())).join(" ");
    assert_eq!(feed("period -", powers.as_bytes()).0, 1);
}

#[test]
fn guess_gives_the_same_facts_as_text_code_and_json() {
    let table = format!(
        "n k sg\n{}",
        (0..50)
            .cartesian_product(1..11)
            .map(|(n, k)| format!("{n} {k} {}", n % (k + 1)))
            .join("\n")
    );
    let run = |words: &str| feed(words, table.as_bytes());
    let (code, text, _) = run("guess");
    assert!(
        code == 0 && text.starts_with("read 500 rows: n from 0 to 49, k from 1 to 10\n\nf(n, k) = n % (k + 1)\n\nunproved: 500 points"),
        "{text}"
    );
    assert!(text.contains("fitted to 320, and then gave the 180 largest"), "{text}");
    assert_eq!(run("guess -").1, text);
    let (_, code, remark) = run("guess --emit rust");
    assert!(
        code.contains("\nfn guess(n: u64, k: u64) -> u64 {") && remark.starts_with("read 500 rows")
    );
    let report: Value = serde_json::from_str(&run("guess --json").1).unwrap();
    assert_eq!(
        json!([report["formula"], report["proved"], report["points"], report["confirmed"]]),
        json!(["f(n, k) = n % (k + 1)", false, 500, 180])
    );
}

#[test]
fn without_a_formula_it_exits_with_1_and_helps() {
    let (code, stdout, _) = feed("guess", b"0 1 2 0 3 1 0");
    assert_eq!(code, 1);
    for words in ["extend it to n = 100", "losing positions (3): 0 3 6", "across, n % "] {
        assert!(stdout.contains(words), "{stdout}");
    }
    let (code, stdout, stderr) = feed("guess --emit cpp", b"0 1 2 0 3 1 0");
    assert!(code == 1 && stdout.is_empty() && stderr.contains("too short"));
}

#[test]
fn a_heat_map_has_a_cell_for_each_loss() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("map.svg");
    let table =
        (0..9).cartesian_product(0..9).map(|(a, b)| format!("{a} {b} {}", a ^ b)).join("\n");
    assert_eq!(feed(&format!("table - --svg {}", path.display()), table.as_bytes()).0, 0);
    let svg = std::fs::read_to_string(path).unwrap();
    assert_eq!(
        svg.lines()
            .filter(|line| line.contains("#dd4b1a") && line.contains("height=\"28\""))
            .count(),
        9
    );
}

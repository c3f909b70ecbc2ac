//! The `grundy` command, run as a user runs it.

use crate::common::feed;
use itertools::Itertools;
use serde_json::{json, Value};
use std::process::Command;

fn grundy(words: &str) -> String {
    let (code, stdout, stderr) = feed(words, b"");
    assert_eq!((code, &*stderr), (0, ""), "{words}");
    stdout
}

fn summary(report: &str) -> Value {
    let report: Value = serde_json::from_str(report).unwrap();
    json!([report["preperiod"], report["period"], report["step"], report["proved"]])
}

#[test]
#[ignore = "slow: tabulates long games"]
fn values_match_the_oeis_and_ogsolve() {
    assert_eq!(grundy("values grundy --to 20"), "0 0 0 1 0 2 1 0 2 1 0 2 1 3 2 1 3 2 4 3 0\n");
    assert!(grundy("values officers --to 1e5").ends_with(" 38\n"));
    assert_eq!(grundy("values kayles --to 0"), "0\n");
}

#[test]
fn proves_published_periods() {
    for (game, preperiod, period) in [
        ("dawson", 53, 34),
        ("Kayles", 71, 12),
        (".137", 52, 34),
        ("0.16", 105_351, 149_459),
        ("sub:1,2,3", 0, 4),
        ("sub:1..5", 0, 6),
        ("sub:1..=2,3", 0, 4),
        ("sub:1e3", 0, 2000),
    ] {
        assert_eq!(
            summary(&grundy(&format!("period {game} --json"))),
            json!([preperiod, period, 0, true])
        );
    }
    let report = grundy("period 0.07");
    assert!(
        report.contains("53 <= n < 142")
            && report.contains("Guy-Smith")
            && report.ends_with("G(52)=2\n"),
        "{report}"
    );
}

#[test]
fn says_when_nothing_is_proved() {
    for words in [
        "period 0.6 --limit 2000",
        "period 0.07 --limit 174",
        "period 0.4 --limit 3",
        "period grundy --limit 99",
    ] {
        let (code, stdout, _) = feed(words, b"");
        assert!(code == 1 && stdout.contains("no period was proved"), "{words}: {stdout}");
        let (code, stdout, _) = feed(&format!("{words} --json"), b"");
        assert!(code == 1 && summary(&stdout)[3] == false);
        let (code, stdout, _) = feed(&format!("{words} --emit rust"), b"");
        assert!(code == 1 && stdout.is_empty());
    }
    assert_eq!(feed("solve 0.6 1e18 --limit 500", b"").0, 1);
}

#[test]
fn observes_periods_in_a_users_numbers() {
    let dawson = grundy("values dawson --to 200");
    let utf16 = format!("\u{FEFF}{}", dawson.replace(' ', "\r\n"))
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    for input in [
        dawson.clone().into_bytes(),
        format!("[{}]", dawson.replace(' ', ", ")).into_bytes(),
        utf16,
    ] {
        assert_eq!(summary(&feed("period - --json", &input).1), json!([53, 34, 0, false]));
        assert!(feed("period -", &input).1.contains("unproved"));
    }
    let lasker = b"0 1 2 4 3 5 6 8 7 9 10 12 11 13 14 16 15";
    assert_eq!(summary(&feed("period - --json", lasker).1), json!([1, 4, 4, false]));
    assert_eq!(feed("period -", (0..50).map(|n| n * n).join(" ").as_bytes()).0, 1);
    let (code, _, stderr) = feed("period -", b"1 2\n3 x4");
    assert!(code == 2 && stderr.contains("line 2") && stderr.contains("`x4`"));
}

#[test]
fn the_table_and_the_plot_mark_the_exceptions() {
    let table = grundy("table kayles");
    let rows =
        table.lines().skip(1).map(|row| row.split_whitespace().skip(2).collect_vec()).collect_vec();
    assert!(rows.iter().all(|row| row.len() == 12) && !table.contains('\x1B'), "{table}");
    assert!(rows
        .concat()
        .iter()
        .positions(|cell| cell.ends_with('*'))
        .eq([0, 3, 6, 9, 11, 15, 18, 21, 22, 28, 34, 39, 57, 70]));

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("plot.svg");
    assert!(Command::new(env!("CARGO_BIN_EXE_grundy"))
        .args(["table", "kayles", "--svg"])
        .arg(&path)
        .status()
        .unwrap()
        .success());
    let plot = std::fs::read_to_string(path).unwrap();
    let dots = plot.lines().map(|line| line.matches("h.1").count()).filter(|&dots| dots > 0);
    assert!(dots.eq([14, 96 - 14]), "{plot}");
}

#[test]
fn solves_small_and_huge_heaps() {
    assert!(grundy("solve sub:1,2,3 1e18 4").ends_with("value 0: the second player wins\n"));
    assert!(grundy("solve sub:1,2,3 4 1000000000000000003")
        .ends_with("1000000000000000003 -> 1000000000000000000\n"));
    assert!(grundy("solve grundy 6").ends_with("6 -> 2, 4\n"));
    assert!(grundy("solve kayles 2").ends_with("2 -> nothing\n"));
}

#[test]
fn bad_arguments_name_the_cause() {
    for (words, cause) in [
        ("period 0.8", "'8' is not an octal digit"),
        ("values sub: --to 5", "the subtraction set is empty"),
        ("values sub:0,1 --to 5", "cannot take 0"),
        ("values sub:5..1 --to 5", "`5..1` is empty"),
        ("values sub:1..1e18 --to 5", "over 1000000 numbers"),
        ("values sub:1,x --to 5", "`x`"),
        ("table kales", "kayles"),
        ("values 0.07 --to 99999999999999", "from 0 to 100000000"),
        ("solve 0.07 -1", "whole number"),
        ("period -", "no numbers"),
        ("guess no-such-file", "no-such-file"),
    ] {
        let (code, stdout, stderr) = feed(words, b"");
        assert!(code == 2 && stdout.is_empty() && stderr.contains(cause), "{words}: {stderr}");
    }
}

#[test]
#[ignore = "slow: tabulates long games twice"]
fn the_command_agrees_with_the_portable_library() {
    use grundy::heap::{HeapGame, Octal};
    // Dense with one way to split and with several, and sparse.
    for code in ["0.007", "0.0477", "4.007", "0.6"] {
        let table = Octal::new(code).unwrap().tabulate(20_000).unwrap();
        let printed = grundy(&format!("values {code} --to 20000"));
        let values = printed.split_whitespace().map(|value| value.parse::<u16>().unwrap());
        assert!(values.eq(table.values().iter().copied()), "{code}");
    }
}

#[test]
#[ignore = "slow: tabulates a million heaps"]
fn it_seeks_and_advises_only_what_can_help() {
    let (code, report, _) = feed("period treblecross", b"");
    assert!(code == 1 && report.contains("heap 100000\n"), "{report}");
    let (code, _, advice) = feed("solve grundy 1e18", b"");
    assert!(code == 1 && advice.contains("no theorem") && !advice.contains("--limit"), "{advice}");
    assert!(feed("solve grundy 2e6", b"").2.contains("--limit 2000000"));
}

//! `prove` and `guess` on lists, and the tables that programs print for those.

use crate::common::{ask, code, details, values};
use itertools::Itertools;
use serde_json::json;

const NIM: &str = "given a in bags(0..); {x, ..} -> {y, ..} for y in 0..x";
const BOUNDED: &str = "given a in bags(0..), k in 1..; {x, ..} -> {x - i, ..} for i in 1..=k";

/// A line for each list of up to five items from a range.
fn table(items: std::ops::RangeInclusive<i64>, line: impl Fn(&[i64]) -> String) -> String {
    (1..=5)
        .flat_map(|length| std::iter::repeat_n(items.clone(), length).multi_cartesian_product())
        .map(|list| line(&list))
        .join("\n")
}

fn xor(list: &[i64]) -> i64 {
    list.iter().fold(0, |all, x| all ^ x)
}

fn word(list: &[i64], words: [&'static str; 2]) -> &'static str {
    words[usize::from(xor(list) != 0)]
}

#[track_caller]
fn guessed(text: &str) -> String {
    let found = details("guess", text, json!({}));
    format!(
        "{} from {}",
        found["formula"].as_str().unwrap_or("nothing"),
        found["read"].as_str().unwrap().split_once(": ").unwrap().1
    )
}

#[test]
fn lists_are_read_as_programs_print_them() {
    let values: [fn(&[i64]) -> String; 10] = [
        |a| format!("{a:?} {}", xor(a)),
        |a| format!("{} : {}", a.iter().join(" "), xor(a)),
        |a| format!("{} {} -> {}", a.len(), a.iter().join(" "), xor(a)),
        |a| format!("({},): {},\r", a.iter().join(", "), xor(a)),
        |a| format!("{{{}}}={}", a.iter().join(","), xor(a)),
        |a| format!("sg({}) = {}", a.iter().join(", "), xor(a)),
        |a| format!("({a:?}, {})", xor(a)),
        |a| format!("a = {a:?}, sg = {}", xor(a)),
        |a| format!("{a:?}\t{}\t{}", xor(a), word(a, ["Lose", "Win"])),
        |a| format!("{}{a:?} => *{}", if a == [0] { "# Nim\nheaps value\n" } else { "" }, xor(a)),
    ];
    for line in values {
        assert_eq!(
            guessed(&table(0..=3, line)).replace("heaps", "a"),
            "f(a) = xor(a) from a is a list of numbers",
            "{}",
            line(&[1, 2])
        );
    }
    let winners: [fn(&[i64]) -> String; 4] = [
        |a| format!("{a:?} {}", word(a, ["L", "W"])),
        |a| format!("{} {}", a.iter().join(" "), word(a, ["Second", "First"])),
        |a| format!("{},{}", a.iter().join(","), word(a, ["False", "True"])),
        |a| format!("{a:?}: {}", word(a, ["Bob wins", "Alice wins"])),
    ];
    for line in winners {
        assert!(
            guessed(&table(0..=3, line))
                .starts_with("f(a) = xor(a) != 0 from a is a list of numbers; "),
            "{}",
            line(&[1, 2])
        );
    }
}

#[test]
fn strings_are_read_as_they_stand() {
    let wins = |a: &[i64]| {
        ["Bob", "Alice"][a.iter().counts().into_values().pad_using(2, |_| 0).min().unwrap() % 2]
    };
    for (letters, formula) in [
        ("01", "f(a) = min(count(a, 0), count(a, 1)) % 2 == 1"),
        ("12", "f(a) = min(count(a, 1), count(a, 2)) % 2 == 1"),
        ("AB", r#"f(s) = min(count(s, "A"), count(s, "B")) % 2 == 1"#),
        ("()", r#"f(s) = min(count(s, "("), count(s, ")")) % 2 == 1"#),
        ("#.", r##"f(s) = min(count(s, "#"), count(s, ".")) % 2 == 1"##),
    ] {
        let strings =
            (1..=8).flat_map(|length| std::iter::repeat_n(0..=1, length).multi_cartesian_product());
        let text = strings
            .map(|a| {
                format!(
                    "{} {}",
                    a.iter().map(|&own| &letters[own as usize..][..1]).join(""),
                    wins(&a)
                )
            })
            .join("\n");
        assert_eq!(details("guess", &text, json!({}))["formula"], formula);
    }
}

#[test]
fn rows_may_have_draws_several_lists_and_six_numbers() {
    let outcome = |lead: i64| ["Bob", "Draw", "Alice"][(lead.signum() + 1) as usize];
    let two = table(1..=3, |all| {
        (1..all.len())
            .map(|cut| all.split_at(cut))
            .map(|(a, b)| {
                format!(
                    "{} | {} {}",
                    a.iter().join(" "),
                    b.iter().join(" "),
                    outcome(a.iter().sum::<i64>() - b.iter().sum::<i64>())
                )
            })
            .join("\n")
    });
    let found = guessed(&two);
    assert!(
        found.contains("sum(a)")
            && found.contains("sum(b)")
            && found.ends_with("Alice is 1, Draw is 0, Bob is -1"),
        "{found}"
    );

    let pairs = (0..20)
        .cartesian_product(0..20)
        .map(|(a, b)| format!("{a} {b} {}", outcome(a - b)))
        .join("\n");
    assert!(values(&pairs, json!({"to": 1})) == "0 0 0\n0 1 -1\n1 0 1\n1 1 0\n");

    let six = std::iter::repeat_n(0..=3, 6)
        .multi_cartesian_product()
        .map(|a| format!("{} {}", a.iter().join(" "), xor(&a)))
        .join("\n");
    assert!(guessed(&six).starts_with("f(a, b, c, d, e, g) = a ^ b ^ c ^ d ^ e ^ g from"));
}

#[test]
fn a_mistake_in_a_table_of_lists_names_its_line() {
    let good = table(0..=3, |a| format!("{a:?} {}", xor(a)));
    for (bad, cause) in [
        ("[1, 2 3", "line 7: expected an input and then"),
        ("[1, 2] 4", "line 7 has the same input"),
        ("[9, 2] W", "line 7: `W` is another kind"),
        ("[9, 2] 1 1", "line 7: expected 1 parameters"),
        ("[9, x] 1", "line 7: expected a number of 63 bits, found `x`"),
        ("[9, 2]", "line 7: expected an input and then"),
    ] {
        let text = good.lines().take(6).chain([bad]).chain(good.lines().skip(6)).join("\n");
        let error = ask("guess", &text, json!({})).unwrap_err().to_string();
        assert!(error.contains(cause), "{bad}: {error}");
    }
}

#[test]
fn a_table_of_short_lists_decides_nothing() {
    let found = details("guess", &values(NIM, json!({"to": 3})), json!({}));
    assert_eq!((&found["found"], &found["candidates"]), (&json!(false), &json!(["f(a) = xor(a)"])));
}

#[test]
fn guess_reads_what_values_prints() {
    let leaves = "given t in trees, x in vertices(t); {{u, v}, ..r} -> r if degree(r, v) == 0 or degree(r, u) == 0; g => mover wins if degree(g, x) <= 1";
    for (rules, last, found) in [
        (BOUNDED, 5, "f(a, k) = xor(x % (k + 1) for x in a) from a is a bag of numbers, as each is in order, k is a number"),
        (leaves, 5, "f(t, k) = len(t) % 2 == 1 or degree(t, k) == 1 from t is a tree, k is a number"),
    ] {
        assert_eq!(guessed(&values(rules, json!({"to": last}))), found);
    }
}

#[test]
fn a_formula_of_lists_says_how_far_it_was_checked() {
    let response = ask("prove", BOUNDED, json!({"parameters": ["k=3"], "emit": "python"})).unwrap();
    let (text, found) = (response.text.to_string(), json!(response.details));
    assert!(!response.is_settled && code(response).contains("def guess(a):"));
    assert!(
        text.starts_with("f(a) = xor(x % 4 for x in a)\n\nunproved: ")
            && text.contains("\nproved in part: "),
        "{text}"
    );
    assert_eq!([&found["found"], &found["proved"]], [true, false]);

    let wrong = details("prove", BOUNDED, json!({"claim": "xor(a)"}));
    assert_eq!(wrong["counterexample"]["position"], json!({"a": [2], "k": 1}));
    assert!(ask("prove", BOUNDED, json!({"parameters": ["k=0"]})).is_err());
}

/// By the editorial of Codeforces 2116A.
#[test]
fn a_game_on_four_numbers_is_found_and_proved() {
    let rules = "(a, b, c, d) -> (b - 1, a, d, c) or (b, a, d - 1, c) if a > 0 and c > 0";
    assert_eq!(details("prove", rules, json!({"goal": "winner"}))["proved"], true);
}

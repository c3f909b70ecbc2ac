//! The time of emitted code, as a multiple of that of the function that a contestant would write.
//!
//! Both are built into one program with `rustc -O` and one with `g++ -O2`, and must agree on the same
//! million random arguments. Each time is the least of five passes.

#[path = "../tests/suite/contest.rs"]
mod contest;

use contest::{Known, KNOWN};
use grundy_formula::{Definition, Language};
use grundy_guess::{guess, Outcome};
use itertools::Itertools;
use rand::SeedableRng;
use std::error::Error;
use std::fs::{self, File};
use std::ops::ControlFlow;
use std::path::Path;
use std::process::Command;

const RUST: &str = r#"
fn time(points: &[[u64; 3]], function: impl Fn([u64; 3]) -> u64) -> (f64, u64) {
    let pass = || {
        let start = std::time::Instant::now();
        let sum = points.iter().fold(0_u64, |sum, &point| sum.wrapping_add(function(std::hint::black_box(point))));
        (start.elapsed().as_secs_f64(), sum)
    };
    (0..5).map(|_| pass()).min_by(|a, b| a.0.total_cmp(&b.0)).unwrap()
}

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<u64> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let points: Vec<[u64; 3]> = numbers.chunks(3).map(|point| point.try_into().unwrap()).collect();
    let (ours, theirs) = (time(&points, |[a, b, c]| guess(ARGUMENTS)), time(&points, |[a, b, c]| by_hand(a, b, c)));
    assert_eq!(ours.1, theirs.1);
    print!("{:.1} ns, {:.1}x", ours.0 * 1e9 / points.len() as f64, ours.0 / theirs.0);
}"#;

const CPP: &str = r#"
template <class Function> pair<double, u64> timed(const vector<array<u64, 3>> &points, Function function) {
    pair<double, u64> best(1e9, 0);
    for (int pass = 0; pass < 5; pass++) {
        auto start = chrono::steady_clock::now();
        u64 sum = 0;
        for (const volatile auto *point = points[0].data(), *end = point + 3 * points.size(); point < end; point += 3)
            sum += function(point[0], point[1], point[2]);
        best = min(best, {chrono::duration<double>(chrono::steady_clock::now() - start).count(), sum});
    }
    return best;
}

int main() {
    vector<array<u64, 3>> points;
    for (u64 a, b, c; scanf("%llu %llu %llu", &a, &b, &c) == 3;) points.push_back({a, b, c});
    auto ours = timed(points, [](u64 a, u64 b, u64 c) { return guess(ARGUMENTS); });
    auto theirs = timed(points, [](u64 a, u64 b, u64 c) { return by_hand(a, b, c); });
    printf("%.1f ns, %.1fx", ours.first * 1e9 / points.size(), ours.first / theirs.first);
    return ours.second != theirs.second;
}"#;

fn race(
    game: &Known,
    code: &str,
    language: Language,
    folder: &Path,
) -> Result<String, Box<dyn Error>> {
    let (file, compiler, source): (&str, &[&str], String) = match language {
        Language::Rust => (
            "race.rs",
            &["rustc", "--edition=2021", "-O", "-Awarnings"],
            format!("{code}fn by_hand(a: u64, b: u64, c: u64) -> u64 {{ ({})(a, b, c) }}{RUST}", game.rust),
        ),
        Language::Cpp => (
            "race.cpp",
            &["g++", "-O2"],
            format!(
                "#include <bits/stdc++.h>\nusing namespace std;\ntypedef unsigned long long u64;\n{code}u64 by_hand(u64 a, u64 b, u64 c) {{ {} }}{CPP}",
                game.cpp
            ),
        ),
        Language::Python => return Err("only compiled code is timed".into()),
    };
    fs::write(
        folder.join(file),
        source.replace("ARGUMENTS", &["a", "b", "c"][..game.ranges.len()].join(", ")),
    )?;
    if !Command::new(compiler[0])
        .args(&compiler[1..])
        .args([file, "-o", "race.exe"])
        .current_dir(folder)
        .status()?
        .success()
    {
        return Err(format!("{}: {file} does not build", game.name).into());
    }
    let ran =
        Command::new(folder.join("race.exe")).stdin(File::open(folder.join("points"))?).output()?;
    if !ran.status.success() {
        return Err(format!("{}: the functions of {file} differ", game.name).into());
    }
    Ok(String::from_utf8(ran.stdout)?)
}

fn main() -> Result<(), Box<dyn Error>> {
    let folder = tempfile::tempdir()?;
    println!("{:<28}{:>20}{:>20}", "", "Rust", "C++");
    for game in &KNOWN {
        let Outcome::Found(found) = guess(&game.table(), &|_| ControlFlow::Continue(())) else {
            return Err(format!("{}: no formula", game.name).into());
        };
        let mut random = contest::Random::seed_from_u64(1);
        let count = if game.is_slow { 2000 } else { 1_000_000 };
        fs::write(
            folder.path().join("points"),
            (0..count).flat_map(|_| (game.far)(&mut random)).join(" "),
        )?;
        let definition =
            Definition::new("guess", &["a", "b", "c"][..game.ranges.len()], found.formula);
        let [rust, cpp] = [Language::Rust, Language::Cpp].map(|language| {
            race(game, &game.table().code(language, &definition, "")?, language, folder.path())
        });
        println!("{:<28}{:>20}{:>20}", game.name, rust?, cpp?);
    }
    Ok(())
}

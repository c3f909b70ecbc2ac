//! Formulas drawn from each family come back as equal functions, in every language.

use crate::common::{check_code, found, large, tabulate, Random, Trial};
use grundy_formula::Language;
use itertools::Itertools;
use rand::{Rng, SeedableRng};
use std::ops::Range;

type Function = Box<dyn Fn(&[u64]) -> i128>;
type Family = fn(&mut Random) -> Drawn;

/// A function, the ranges of its table, and the points where it is likeliest to be got wrong.
struct Drawn {
    function: Function,
    ranges: Vec<Range<u64>>,
    delicate: Vec<Vec<u64>>,
    /// It is tried on numbers of up to this length.
    bits: u32,
}

fn of_one(end: u64, function: impl Fn(i128) -> i128 + 'static) -> Drawn {
    let ranges = std::iter::once(0..end).collect();
    Drawn {
        function: Box::new(move |x| function(x[0].into())),
        ranges,
        delicate: Vec::new(),
        bits: 63,
    }
}

fn of_two(ranges: [Range<u64>; 2], function: impl Fn(i128, i128) -> i128 + 'static) -> Drawn {
    let function = Box::new(move |x: &[u64]| function(x[0].into(), x[1].into()));
    Drawn { function, ranges: ranges.to_vec(), delicate: Vec::new(), bits: 63 }
}

fn list(random: &mut Random, length: usize, below: i128) -> Vec<i128> {
    (0..length).map(|_| random.random_range(0..below)).collect()
}

fn period(random: &mut Random) -> Drawn {
    let (length, early) = (random.random_range(1..14), random.random_range(0..5));
    let (bases, head) = (list(random, length, 9), list(random, early, 9));
    let steps = match random.random_range(0..3) {
        0 => vec![0; length],
        1 => vec![random.random_range(-2..=2); length],
        _ => list(random, length, 3),
    };
    of_one(300, move |n| {
        let (laps, residue) = (n / length as i128, (n % length as i128) as usize);
        head.get(n as usize).copied().unwrap_or(bases[residue] + laps * steps[residue])
    })
}

fn periods_by_a_parameter(random: &mut Random) -> Drawn {
    let lengths = [(); 3].map(|()| random.random_range(2..9));
    let lists = lengths.map(|length| list(random, length, 5));
    of_two([0..120, 0..15], move |n, k| {
        lists[(k % 3) as usize][(n % lengths[(k % 3) as usize] as i128) as usize]
    })
}

fn digits(random: &mut Random) -> Drawn {
    fn value(n: i128, rules: &[[i128; 2]]) -> i128 {
        let ([keep, add], base) = (rules[(n % rules.len() as i128) as usize], rules.len() as i128);
        if n == 0 {
            0
        } else {
            keep * value(n / base, rules) + add
        }
    }
    let base = random.random_range(2..=5);
    let mut rules =
        (0..base).map(|_| [random.random_range(0..=1), random.random_range(0..4)]).collect_vec();
    rules[base - 1] = [1, 1];
    of_one(1000, move |n| value(n, &rules))
}

fn runs(random: &mut Random) -> Drawn {
    let [first, second, more] = [1..=2, 1..=1, 0..=2].map(|range| random.random_range(range));
    let mut starts: Vec<i128> = vec![0, 2, 3];
    while let [.., before, last @ ..=0x7FFF_FFFF_FFFF_FFFF] = starts[..] {
        starts.push(first * last + second * before + more);
    }
    let edges = starts[8..starts.len() - 1].iter().flat_map(|&start| [start - 1, start]);
    let delicate = edges.map(|n| vec![n as u64]).collect();
    let kind = random.random_range(0..4);
    let function = move |n: i128| {
        let run = starts.partition_point(|&start| start <= n) - 1;
        [run as i128, run as i128 % 3, n - starts[run], (n == starts[run]).into()][kind]
    };
    Drawn { delicate, ..of_one(5000, function) }
}

fn polynomial_runs(random: &mut Random) -> Drawn {
    let [cubic, square, linear] = [0..=1, 1..=3, 0..=4].map(|range| random.random_range(range));
    let start = move |j: i128| cubic * j * j * j + square * j * (j + 1) / 2 + linear * j;
    let delicate = [1000, 123_456]
        .into_iter()
        .flat_map(|j| [start(j) - 1, start(j)])
        .map(|n| vec![n as u64])
        .collect();
    let run = move |n: i128| {
        (0..33).rev().fold(0, |j, bit| if start(j | 1 << bit) <= n { j | 1 << bit } else { j })
    };
    Drawn { delicate, ..of_one(3000, run) }
}

fn growth(random: &mut Random) -> Drawn {
    let mut terms: Vec<i128> = vec![1, random.random_range(2..6)];
    (2..80).for_each(|n| terms.push(terms[n - 1] + terms[n - 2]));
    let function = move |n: i128| terms.get(n as usize).copied().unwrap_or(i128::MAX);
    Drawn { delicate: (40..80).map(|n| vec![n]).collect(), ..of_one(40, function) }
}

fn expression(random: &mut Random) -> Drawn {
    let operators: [fn(i128, i128) -> i128; 9] = [
        |x, y| x + y,
        |x, y| (x - y).abs(),
        |x, y| x / (y + 1),
        |x, y| x % (y + 1),
        i128::min,
        i128::max,
        |x, y| x ^ y,
        |x, y| x & y,
        |x, y| (x < y).into(),
    ];
    let [outer, inner, other] =
        [(); 3].map(|()| operators[random.random_range(0..operators.len())]);
    let (constant, has_cases) = (random.random_range(2..5), random.random());
    of_two([0..60, 0..60], move |a, b| match (has_cases, a % 2) {
        (true, 0) => other(b, a),
        (true, _) => inner(a, b),
        (false, _) => outer(inner(a, b), constant),
    })
}

fn recurrence(random: &mut Random) -> Drawn {
    let [divisor, modulus] = [random.random_range(3..6), random.random_range(2..4)];
    of_one(900, move |mut n| {
        while n % divisor != 0 {
            n = n * (modulus - 1) / modulus;
        }
        n / divisor
    })
}

fn beatty_pairs(random: &mut Random) -> Drawn {
    let gap: i128 = random.random_range(1..6);
    let smaller = move |i: i128| (i * (2 - gap) + (i * i * (gap * gap + 4)).isqrt()) / 2;
    let pairs = (0..30).map(|_| i128::from(large(random, 58)));
    let delicate = pairs
        .flat_map(|i| {
            [0, 1].map(|off| {
                [smaller(i) + off, smaller(i) + off + gap * i].map(|x| x as u64).to_vec()
            })
        })
        .collect();
    let wins = move |a: i128, b: i128| {
        (a - b) % gap != 0 || (a - b).abs() >> 61 > 0 || a.min(b) != smaller((a - b).abs() / gap)
    };
    Drawn { delicate, ..of_two([0..70, 0..70], move |a, b| wins(a, b).into()) }
}

fn beatty_sequence(random: &mut Random) -> Drawn {
    let (radicand, whole) = ([2, 3][random.random_range(0..2)], random.random_range(0..2));
    Drawn {
        bits: 60,
        ..of_one(400, move |n| whole * n + (radicand * n as u128 * n as u128).isqrt() as i128)
    }
}

fn conic(random: &mut Random) -> Drawn {
    let [mixed, square]: [u128; 2] = [[1, 1], [2, 1], [1, 3], [0, 3]][random.random_range(0..4)];
    // b² > mixed · ab + square · a², arranged so that 128 bits hold it.
    let wins = move |a: u128, b: u128| b > mixed * a && b * (b - mixed * a) > square * a * a;
    let boundary = |a: u64| {
        (0..63).rev().fold(0_u64, |b, bit| {
            if wins(a.into(), (b | 1 << bit).into()) {
                b
            } else {
                b | 1 << bit
            }
        })
    };
    let delicate = (0..30)
        .map(|_| large(random, 58))
        .flat_map(|a| [0, 1].map(|off| vec![a, boundary(a) + off]))
        .collect();
    Drawn {
        delicate,
        bits: 60,
        ..of_two([1..100, 1..100], move |a, b| wins(a as u128, b as u128).into())
    }
}

fn two_calls(random: &mut Random) -> Drawn {
    // Stern's sequence, with a constant added. It gives the values at n and n + 1.
    fn pair(n: i128, more: i128) -> [i128; 2] {
        if n == 0 {
            return [0, 1];
        }
        let [low, high] = pair(n / 2, more);
        let middle = low + high + if n > 1 { more } else { 0 };
        if n % 2 == 0 {
            [low, middle]
        } else {
            [middle, high]
        }
    }
    let more = random.random_range(0..2);
    of_one(600, move |n| pair(n, more)[0])
}

fn powers_with_edges(random: &mut Random) -> Drawn {
    let more = random.random_range(0..2);
    let lowbit = |x: i128| x & -x;
    let function = move |a: i128, b: i128| match a.min(b) {
        0 => lowbit(a + b + 1),
        _ => 1 << (a + b + more).min(100),
    };
    Drawn {
        delicate: vec![vec![0, 1023], vec![30, 31], vec![95, 0]],
        ..of_two([0..14, 0..14], function)
    }
}

fn factors(random: &mut Random) -> Drawn {
    let kind = random.random_range(0..5);
    let function = move |mut n: i128| {
        let mut primes: Vec<i128> = Vec::new();
        while n > 1 {
            primes.push((2..=n).find(|d| n % d == 0).unwrap());
            n /= primes[primes.len() - 1];
        }
        let divisors =
            primes.iter().dedup_with_count().map(|(count, _)| count as i128 + 1).product();
        let largest = primes.last().copied().unwrap_or(1);
        [
            primes.len() as i128,
            primes.iter().dedup().count() as i128,
            (primes.len() == 1).into(),
            largest,
            divisors,
        ][kind]
    };
    Drawn { ranges: std::iter::once(1..400).collect(), bits: 18, ..of_one(0, function) }
}

fn zeckendorf(random: &mut Random) -> Drawn {
    let mut terms: Vec<i128> = vec![1, 2];
    (2..92).for_each(|n| terms.push(terms[n - 1] + terms[n - 2]));
    let kind = random.random_range(0..3);
    of_one(400, move |mut n| {
        let mut used: Vec<usize> = Vec::new();
        for (place, term) in terms.iter().enumerate().rev() {
            if *term <= n {
                n -= term;
                used.push(place);
            }
        }
        used.last().map_or(0, |&last| [used.len() as i128, last as i128, terms[last]][kind])
    })
}

/// Steps that pass below 0, or beyond 64 bits.
fn signed(random: &mut Random) -> Drawn {
    let functions: [fn(i128, i128) -> i128; 4] = [
        |a, b| (a - b).div_euclid(3),
        |a, b| (a - 2 * b).rem_euclid(5),
        |a, b| a * b % (a + b + 1),
        |a, b| (a * b).isqrt(),
    ];
    of_two([0..40, 0..40], functions[random.random_range(0..4)])
}

fn trials(draws: u64) -> Vec<Trial> {
    let families: [(&str, Family); 16] = [
        ("period", period),
        ("periods by a parameter", periods_by_a_parameter),
        ("digits", digits),
        ("runs", runs),
        ("polynomial runs", polynomial_runs),
        ("growth", growth),
        ("expression", expression),
        ("recurrence", recurrence),
        ("Beatty pairs", beatty_pairs),
        ("Beatty sequence", beatty_sequence),
        ("conic", conic),
        ("digits with two calls", two_calls),
        ("powers with edges", powers_with_edges),
        ("factors", factors),
        ("Zeckendorf", zeckendorf),
        ("signed", signed),
    ];
    let trial = |((name, draw), seed): ((&str, Family), u64)| {
        let mut random = Random::seed_from_u64(seed);
        let Drawn { function, ranges, mut delicate, bits } = draw(&mut random);
        let name = format!("{name} {seed}");
        let table = tabulate(&ranges, &function);
        let formula = found(&name, &table);
        delicate
            .extend((0..40).map(|_| ranges.iter().map(|_| large(&mut random, bits)).collect_vec()));
        delicate
            .extend((0..8).map(|step| ranges.iter().map(|range| range.start + step).collect_vec()));
        let far = delicate.into_iter().map(|point| (point.clone(), function(&point)));
        Trial {
            name,
            table,
            formula,
            far: far.filter(|(_, value)| i64::try_from(*value).is_ok()).collect(),
        }
    };
    families.into_iter().cartesian_product(0..draws).map(trial).collect()
}

#[test]
#[ignore = "slow: guesses and compiles every family"]
fn each_comes_back_equal_and_so_does_its_rust() {
    let trials = trials(2);
    trials.iter().for_each(Trial::check_values);
    check_code(&trials, Language::Rust);
}

#[test]
#[ignore = "needs python3, and g++ with sanitizers and -m32"]
fn so_do_more_draws_in_all_languages() {
    let trials = trials(6);
    check_code(&trials, Language::Cpp);
    check_code(&trials, Language::Python);
    check_code(&trials, Language::Rust);
}

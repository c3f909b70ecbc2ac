//! Every formula against a twin that plays the game from its rules.

use grundy::{fibonacci, hackenbush, misere, moore, nim, staircase, take_range, wythoff};
use grundy::{mex, nim_product, MexSet, Nimber, Take};
use itertools::{iproduct, Itertools};
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use std::collections::HashMap;

type Position = Vec<u64>;

/// Plain search, sharing nothing with the library.
struct Twin<F> {
    options: F,
    /// The value of a position with no move: 1 under misère play, where only 0 or not matters.
    stuck: u64,
    known: HashMap<Position, u64>,
}

impl<F: Fn(&[u64]) -> Vec<Position>> Twin<F> {
    fn new(options: F) -> Self {
        Self { options, stuck: 0, known: HashMap::new() }
    }

    fn value(&mut self, position: &[u64]) -> u64 {
        if !self.known.contains_key(position) {
            let values = (self.options)(position).iter().map(|next| self.value(next)).collect_vec();
            let first = if values.is_empty() { self.stuck } else { 0 };
            self.known.insert(position.to_vec(), (first..).find(|v| !values.contains(v)).unwrap());
        }
        self.known[position]
    }

    /// The verdict is right, and the move is legal, wins, and is there whenever one is.
    fn check(&mut self, position: &[u64], wins: bool, after: Option<Position>) {
        assert_eq!(wins, self.value(position) != 0, "{position:?}");
        let options = (self.options)(position);
        assert_eq!(after.is_some(), wins && !options.is_empty(), "{position:?}");
        if let Some(after) = after {
            assert!(options.contains(&after), "{position:?} cannot become {after:?}");
            assert_eq!(self.value(&after), 0, "{position:?} to {after:?}");
        }
    }
}

fn positions(heaps: usize, largest: u64) -> impl Iterator<Item = Position> {
    (0..=heaps).flat_map(move |count| (0..count).map(|_| 0..=largest).multi_cartesian_product())
}

fn play(heaps: &[u64], takes: &[Take]) -> Position {
    let mut after = heaps.to_vec();
    takes.iter().for_each(|take| after[take.heap] -= take.count);
    after
}

fn single_takes(heaps: &[u64], least: u64, most: u64) -> Vec<Position> {
    (0..heaps.len())
        .flat_map(|heap| (least..=most.min(heaps[heap])).map(move |count| Take { heap, count }))
        .map(|take| play(heaps, &[take]))
        .collect()
}

fn slide(stairs: &[u64], take: Take) -> Position {
    let mut after = play(stairs, &[take]);
    after[take.heap - 1] += take.count;
    after
}

#[test]
fn nim_and_misere_nim() {
    let options = |heaps: &[u64]| single_takes(heaps, 1, u64::MAX);
    let (mut normal, mut reversed) = (Twin::new(options), Twin { stuck: 1, ..Twin::new(options) });
    for heaps in positions(4, 6) {
        let after = |take| play(&heaps, &[take]);
        assert_eq!(nim::value(&heaps).0, normal.value(&heaps));
        normal.check(&heaps, nim::value(&heaps).is_win(), nim::winning_move(&heaps).map(after));
        let winning = options(&heaps).into_iter().filter(|next| normal.value(next) == 0);
        assert!(winning.eq(nim::winning_moves(&heaps).map(after)));
        reversed.check(&heaps, misere::first_wins(&heaps), misere::winning_move(&heaps).map(after));
    }
}

#[test]
fn moores_nim() {
    for k in [0, 1, 2, 3, u64::MAX] {
        let mut twin = Twin::new(|heaps: &[u64]| {
            let lowered = |next: &Position| heaps.iter().zip(next).filter(|(a, b)| a != b).count();
            let below = heaps.iter().map(|&size| 0..=size).multi_cartesian_product();
            below.filter(|next| (1..=k).contains(&(lowered(next) as u64))).collect()
        });
        for heaps in positions(4, 5).chain(positions(5, 3)) {
            let after = moore::winning_move(&heaps, k).map(|takes| play(&heaps, &takes));
            twin.check(&heaps, moore::first_wins(&heaps, k), after);
        }
    }
}

#[test]
fn take_l_to_r() {
    for (least, most) in iproduct!(1..5, (1..8).chain([u64::MAX])).filter(|(l, r)| l <= r) {
        let mut twin = Twin::new(|heaps: &[u64]| single_takes(heaps, least, most));
        for heaps in positions(2, 24) {
            let value = heaps.iter().fold(0, |sum, &h| sum ^ take_range::value(h, least, most).0);
            assert_eq!(value, twin.value(&heaps));
            let take = take_range::winning_move(&heaps, least, most);
            twin.check(&heaps, value != 0, take.map(|take| play(&heaps, &[take])));
        }
    }
}

#[test]
fn staircase_nim() {
    let mut twin = Twin::new(|stairs: &[u64]| {
        (1..stairs.len())
            .flat_map(|heap| {
                (1..=stairs[heap]).map(move |count| slide(stairs, Take { heap, count }))
            })
            .collect()
    });
    for stairs in positions(5, 3) {
        assert_eq!(staircase::value(&stairs).0, twin.value(&stairs));
        let after = staircase::winning_move(&stairs).map(|take| slide(&stairs, take));
        twin.check(&stairs, staircase::value(&stairs).is_win(), after);
    }
}

#[test]
fn wythoffs_game() {
    let mut twin = Twin::new(|heaps: &[u64]| {
        let both = (1..=heaps[0].min(heaps[1])).map(|take| vec![heaps[0] - take, heaps[1] - take]);
        both.chain(single_takes(heaps, 1, u64::MAX)).collect()
    });
    for (a, b) in iproduct!(0..50, 0..50) {
        let after = wythoff::winning_move(a, b).map(|(a, b)| vec![a, b]);
        twin.check(&[a, b], wythoff::first_wins(a, b), after);
    }
}

#[test]
fn wythoff_is_exact_where_phi_is_hardest_to_round() {
    // Alternate pairs of Fibonacci numbers lose: (1, 2), (3, 5), (8, 13), ...
    let mut pair = Some((1_u64, 2_u64));
    while let Some((a, b)) = pair {
        assert!(!wythoff::first_wins(a, b));
        assert!(wythoff::first_wins(a + 1, b + 1) && wythoff::first_wins(a - 1, b - 1));
        pair = a.checked_add(b).and_then(|c| Some((c, b.checked_add(c)?)));
    }
    let huge = [0, 1, 1 << 63, 11_400_714_819_323_198_485, u64::MAX - 1, u64::MAX];
    for (a, b) in iproduct!(huge, huge) {
        if let Some((c, d)) = wythoff::winning_move(a, b) {
            assert!((c, d) != (a, b) && (a == c || b == d || a - c == b - d));
            assert!(!wythoff::first_wins(c, d));
        }
    }
}

#[test]
fn fibonacci_nim() {
    let after = |heap: u64, take: u64| vec![heap - take, 2 * take];
    let mut twin =
        Twin::new(|at: &[u64]| (1..=at[0].min(at[1])).map(|t| after(at[0], t)).collect());
    for (heap, limit) in iproduct!(0..70, 0..70) {
        let next = fibonacci::winning_move(heap, limit).map(|take| after(heap, take));
        twin.check(&[heap, limit], fibonacci::first_wins(heap, limit), next);
    }
    let largest_fibonacci = 12_200_160_415_121_876_738;
    assert!(!fibonacci::first_wins(largest_fibonacci, largest_fibonacci - 1));
    assert!(fibonacci::first_wins(u64::MAX, u64::MAX - 1));
}

#[test]
fn green_hackenbush() {
    for parents in (1..7).map(|vertex| 0..vertex).multi_cartesian_product() {
        // A position lists the vertices still attached, the root aside.
        let cut = |alive: &[u64], at: u64| {
            alive.iter().fold(Vec::new(), |mut kept, &vertex| {
                let parent = parents[vertex as usize - 1] as u64;
                if vertex != at && (parent == 0 || kept.contains(&parent)) {
                    kept.push(vertex);
                }
                kept
            })
        };
        let mut twin = Twin::new(|alive: &[u64]| alive.iter().map(|&at| cut(alive, at)).collect());
        let whole = (1..7).collect_vec();
        let tree = hackenbush::Tree::new(0, &(1..).zip(parents.clone()).collect_vec()).unwrap();
        assert_eq!(tree.value().0, twin.value(&whole));
        let after = tree.winning_move().map(|(_, child)| cut(&whole, child as u64));
        twin.check(&whole, tree.value().is_win(), after);
    }
}

#[test]
fn hackenbush_takes_long_paths_and_refuses_other_graphs() {
    let path = (0..=1_000_000).tuple_windows().collect_vec();
    assert_eq!(hackenbush::Tree::new(0, &path).unwrap().value(), Nimber(1_000_000));
    for (root, edges) in
        [(0, vec![(1, 2), (2, 1)]), (0, vec![(1, 1)]), (0, vec![(0, 5)]), (1, vec![])]
    {
        assert!(hackenbush::Tree::new(root, &edges).is_none(), "{edges:?}");
    }
}

#[test]
fn nim_product_is_the_value_of_turning_corners() {
    let mut table = [[0; 32]; 32];
    for (a, b) in iproduct!(0..32, 0..32) {
        let corners = iproduct!(0..a, 0..b).map(|(x, y)| table[x][b] ^ table[a][y] ^ table[x][y]);
        let corners = corners.collect_vec();
        table[a][b] = (0..).find(|value| !corners.contains(value)).unwrap();
        assert_eq!(nim_product(Nimber(a as u64), Nimber(b as u64)), Nimber(table[a][b]));
    }
}

#[test]
fn nim_product_makes_a_field() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for _ in 0..200 {
        let [a, b, c] = rng.random::<[u64; 3]>().map(Nimber);
        assert_eq!(nim_product(nim_product(a, b), c), nim_product(a, nim_product(c, b)));
        assert_eq!(nim_product(a, b ^ c), nim_product(a, b) ^ nim_product(a, c));
        assert_eq!((0..64).fold(a, |power, _| nim_product(power, power)), a);
    }
    for fermat in [2, 4, 16, 256, 1 << 16, 1 << 32] {
        assert_eq!(nim_product(Nimber(fermat), Nimber(fermat)), Nimber(fermat / 2 * 3));
        assert_eq!(nim_product(Nimber(fermat), Nimber(fermat - 1)), Nimber(fermat * (fermat - 1)));
    }
}

#[test]
fn mex_of_small_and_huge_values() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(2);
    let mut set = MexSet::new();
    for size in 0..150 {
        set.clear();
        let mut values = Vec::new();
        for _ in 0..size * 4 {
            let value = if rng.random_bool(0.1) { rng.random() } else { rng.random_range(0..size) };
            values.push(value);
            set.insert(value);
            assert_eq!(set.mex().0, (0..).find(|v| !values.contains(v)).unwrap());
        }
        assert_eq!(mex(values), set.mex());
    }
}

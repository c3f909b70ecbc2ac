//! The lost positions of a game on two numbers, far beyond a table, where they are few.
//!
//! It goes through the lost positions rather than the options, and first tries the one that a
//! neighbour moves to. It is right if no move raises the larger number, or keeps it and raises the other.

use grundy_formula::{Binary, Linear, Term};
use grundy_rules::numbers::{Move, NumberRules, Set, FIRST_LOOP};
use grundy_rules::Budget;
use itertools::Itertools;

/// The variables of a test are a position's two numbers, and then from here those of an option.
const TARGET: usize = 2;
const NEIGHBOURS: [[usize; 2]; 6] = [[0, 1], [1, 0], [1, 1], [0, 2], [2, 0], [2, 2]];
const TEST_COST: u64 = 50;
/// The most lost positions for each number of the side.
pub const DENSITY: usize = 4;

/// The index of a lost position, and that of a move to it.
type Win = Option<(u16, u8)>;

pub struct Sieve {
    exists: Term,
    /// For each move, whether it leads from a position to another.
    tests: Vec<Term>,
    /// For each of the two numbers where it is the larger, its value, and that of the other.
    wins: [Vec<Vec<Win>>; 2],
    pub lost: Vec<[i64; 2]>,
}

/// `None` unless the option shows the value of each of the move's loops.
fn test_of(option: &Move) -> Option<Term> {
    let [part] = &option.parts[..] else { return None };
    let (mut solved, mut axes): (Vec<Term>, Vec<usize>) = (Vec::new(), vec![0, 1]);
    let known = |term: &Term, solved: &[Term]| {
        term.replacing(&|own| solved.get(own.checked_sub(FIRST_LOOP)?).cloned())
    };
    let mut members: Vec<Term> = Vec::new();
    for (variable, set) in (FIRST_LOOP..).zip(&option.loops) {
        let solving = |&axis: &usize| {
            let mut sum = Linear::of(&part.numbers[axis]);
            let factor = sum.take(variable);
            (factor != 0 && sum.last_variable() < Some(variable)).then_some((axis, factor))
        };
        let (axis, factor) = axes.iter().find_map(solving)?;
        axes.retain(|&own| own != axis || factor.abs() > 1);
        let rest = known(&part.numbers[axis], &[&solved[..], &[0.into()]].concat()).simplified();
        let sign = i128::from(factor.signum());
        let gap = Term::sum([(sign, Term::Variable(TARGET + axis)), (-sign, rest)]);
        let value = gap.combine(Binary::Divide, factor.abs());
        members.push(match set.map(|term| known(term, &solved)) {
            Set::Range(first, last) => first
                .with(Binary::AtMost, &value)
                .with(Binary::And, value.with(Binary::AtMost, last)),
            _ => return None,
        });
        solved.push(value);
    }
    let is_reached = |axis: usize| {
        known(&part.numbers[axis], &solved).with(Binary::Equal, Term::Variable(TARGET + axis))
    };
    let tests =
        axes.into_iter().map(is_reached).chain(known(&option.condition, &solved).conjuncts());
    Some(Term::conjunction(tests.chain(members)))
}

impl Sieve {
    pub fn new(rules: &NumberRules) -> Option<Self> {
        let [kind] = &rules.kinds[..] else { return None };
        if rules.axes(0) != [0, 1] || rules.is_misere || kind.moves.len() > u8::MAX.into() {
            return None;
        }
        let tests = kind.moves.iter().map(test_of).collect::<Option<_>>()?;
        Some(Self {
            exists: kind.exists.clone(),
            tests,
            wins: Default::default(),
            lost: Vec::new(),
        })
    }

    /// Both numbers are below this.
    pub fn side(&self) -> usize {
        self.wins[1].len()
    }

    /// `None` if the lost positions are many, or the work runs out. It is then of no further use.
    pub fn extend(&mut self, side: usize, budget: &Budget) -> Option<()> {
        for larger in self.side()..side {
            self.wins.iter_mut().for_each(|own| own.push(Vec::with_capacity(larger + 1)));
            let mut tested: u64 = 0;
            for (smaller, axis) in (0..larger).cartesian_product(0..2).chain([(larger, 0)]) {
                let win = self.settle(
                    if axis == 0 { [larger, smaller] } else { [smaller, larger] },
                    &mut tested,
                );
                self.wins[axis][larger].push(win);
            }
            budget
                .spend(TEST_COST * tested)
                .ok()
                .filter(|()| self.lost.len() <= (DENSITY * side).min(u16::MAX.into()))?;
        }
        Some(())
    }

    fn settle(&mut self, [a, b]: [usize; 2], tested: &mut u64) -> Win {
        let point = [a as i64, b as i64];
        if self.exists.value(&point) == Ok(0) {
            return None;
        }
        let of_neighbour = |&[x, y]: &[usize; 2]| {
            let (a, b) = (a.checked_sub(x)?, b.checked_sub(y)?);
            *self.wins[usize::from(a < b)][a.max(b)].get(a.min(b))?
        };
        let all = (0..self.lost.len() as u16).rev().cartesian_product(0..self.tests.len() as u8);
        let win = NEIGHBOURS.iter().filter_map(of_neighbour).chain(all).find(|&(lost, option)| {
            let [c, d] = self.lost[usize::from(lost)];
            *tested += 1;
            self.tests[usize::from(option)]
                .value(&[point[0], point[1], c, d])
                .is_ok_and(|own| own != 0)
        });
        self.lost.extend(win.is_none().then_some(point));
        win
    }
}

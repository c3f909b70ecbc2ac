//! Shorter formulas that differ from one in a single place.

use grundy_formula::{Binary, Binary::*, Term};
use itertools::Itertools;

/// A formula with more parts than this has too many rewrites to try.
const MOST_PARTS: usize = 400;

/// How much there is to read.
fn size(formula: &Term) -> usize {
    let own = |term: &Term| match term {
        Term::Item(list, _) => 1 + list.len(),
        Term::If(..) | Term::Variable(_) => 2,
        _ => 1,
    };
    formula.all().map(own).sum()
}

/// Each formula that `fits` on the way down from one, the shortest first. `constants` are those of the rules.
pub fn shortened(
    formula: &Term,
    constants: &[i128],
    mut fits: impl FnMut(&Term) -> bool,
) -> Vec<Term> {
    let mut shorter = |own: &Term| {
        let all = (own.all().count() <= MOST_PARTS).then(|| rewrites(own, constants))?;
        let all = all.into_iter().chain([own.clone()]).map(|other| other.simplified());
        all.filter(|other| size(other) < size(own)).sorted_by_cached_key(size).find(&mut fits)
    };
    let mut all = std::iter::successors(shorter(formula), shorter).collect_vec();
    all.reverse();
    all
}

fn rewrites(term: &Term, constants: &[i128]) -> Vec<Term> {
    let mut all: Vec<Term> = term.parts().cloned().chain([0.into(), 1.into()]).collect();
    match term {
        Term::Item(list, index) => all.extend(of_list(list, index, constants)),
        Term::If(test, then, otherwise) => {
            all.push(test.select(Term::clone(then), Term::clone(otherwise)))
        }
        _ => {}
    }
    for (place, part) in term.parts().enumerate() {
        for other in rewrites(part, constants) {
            let mut places = 0..;
            all.push(
                term.map(|own| if places.next() == Some(place) { &other } else { own }.clone()),
            );
        }
    }
    all
}

/// Arithmetic that may give the items of a list.
fn of_list(list: &[i128], index: &Term, constants: &[i128]) -> Vec<Term> {
    let (first, second) = (list[0], list.get(1).copied().unwrap_or(0));
    let mut all: Vec<Term> = vec![Term::sum([(second - first, index.clone()), (first, 1.into())])];
    let Term::Binary(Remainder, x, modulus) = index else { return all };
    let starts = constants.iter().copied().filter(|own| own % list.len() as i128 == first);
    for start in starts.chain([first]) {
        all.push(Term::Number(start).with(Binary::Subtract, &**x).with(Remainder, &**modulus));
    }
    all.push(x.with(Add, first).with(Remainder, &**modulus));
    let run = list.iter().take_while(|&&item| item == first).count();
    all.push(index.with(Divide, run as i128));
    all.extend((2..=3).map(|inner| index.with(Remainder, inner)));
    all
}

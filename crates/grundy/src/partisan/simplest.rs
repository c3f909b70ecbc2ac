//! The simplicity rule: a game is the simplest number between its options, if there is one.

use super::Dyadic;

/// A place on the number line, just before or just after a number.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cut<'a> {
    pub number: &'a Dyadic,
    pub is_after: bool,
}

impl Cut<'_> {
    fn is_above(self, number: &Dyadic) -> bool {
        self > Cut { number, is_after: false }
    }
}

/// The integer nearest 0 between two cuts, or else the number with the fewest places. A cut that is
/// missing is infinitely far.
pub fn simplest(low: Option<Cut<'_>>, high: Option<Cut<'_>>) -> Option<Dyadic> {
    match (low, high) {
        (Some(low), Some(high)) if low >= high => None,
        (Some(low), _) if low.is_above(&Dyadic::ZERO) => Some(simplest_positive(low, high)),
        (_, Some(high)) if !high.is_above(&Dyadic::ZERO) => {
            let negative = |cut: Cut<'_>| (-cut.number.clone(), !cut.is_after);
            let ((number, is_after), far) = (negative(high), low.map(negative));
            let far = far.as_ref().map(|(number, is_after)| Cut { number, is_after: *is_after });
            Some(-simplest_positive(Cut { number: &number, is_after }, far))
        }
        _ => Some(Dyadic::ZERO),
    }
}

fn simplest_positive(low: Cut<'_>, high: Option<Cut<'_>>) -> Dyadic {
    let least_above = |places: usize| {
        let near = low.number.truncated(places);
        if low.is_above(&near) {
            near + Dyadic::new(1, places)
        } else {
            near
        }
    };
    let Some(high) = high else { return least_above(0) };
    // Fewer places than `few` are too few, and `enough` are enough.
    let (mut few, mut enough) = (0, low.number.places().max(high.number.places()) + 1);
    while few < enough {
        let places = (few + enough) / 2;
        if high.is_above(&least_above(places)) {
            enough = places;
        } else {
            few = places + 1;
        }
    }
    least_above(enough)
}

//! Numbers that are split by up to two moduli, so that dividing by those is linear.

use crate::atoms::Form;
use crate::automaton::Track;
use crate::refusal::Result;

pub const MOST_MODULI: usize = 2;
/// A number has a track for its units, and one for its quotient by each modulus.
pub const PLACES: usize = MOST_MODULI + 1;

/// The least and the greatest multiple of a modulus that something can amount to.
pub type Carry = Option<(i128, i128)>;

/// The first place, plus the second times the inner modulus, plus the third times the outer one.
#[derive(Clone)]
pub struct Sum {
    pub places: [Form; PLACES],
    /// For each modulus, that of all the places below its own.
    pub carries: [Carry; MOST_MODULI],
}

impl Sum {
    /// Each modulus is at least 1.
    pub fn of_constant(constant: i128) -> Self {
        Self::of_form(Form::of_constant(constant), 0, Some((constant.min(0), constant.max(0))))
    }

    pub fn of_track(track: Track) -> Self {
        Self::of_form(Form::of_track(track), 0, None)
    }

    pub fn of_form(form: Form, place: usize, carry: Carry) -> Self {
        let mut places: [Form; PLACES] = Default::default();
        places[place] = form;
        Self {
            places,
            carries: std::array::from_fn(|own| if own < place { Some((0, 0)) } else { carry }),
        }
    }

    /// The number with its units on a track, and so many quotients on the next ones.
    pub fn split(units: Track, quotients: usize) -> Self {
        let place = |own: usize| (own <= quotients).then(|| Form::of_track(units + own as Track));
        Self {
            places: std::array::from_fn(|own| place(own).unwrap_or_default()),
            carries: std::array::from_fn(|own| (own < quotients).then_some((0, 1))),
        }
    }

    /// The highest place that is in use, or 0.
    pub fn top(&self) -> usize {
        self.places.iter().rposition(|form| *form != Form::default()).unwrap_or(0)
    }

    /// Without its highest place.
    pub fn below_top(&self) -> Self {
        let (mut lower, top) = (self.clone(), self.top());
        lower.places[top] = Form::default();
        lower.carries[top..].fill(None);
        lower
    }

    pub fn as_constant(&self) -> Option<i128> {
        (self.top() == 0 && self.places[0].coefficients.is_empty())
            .then_some(self.places[0].constant)
    }

    pub fn uses(&self, track: Track) -> bool {
        self.places.iter().any(|form| form.coefficients.contains_key(&track))
    }

    /// `self + factor * other`.
    pub fn plus(&self, factor: i128, other: &Self) -> Result<Self> {
        let carry = |index: usize| {
            let ((least, most), (low, high)) = (self.carries[index]?, other.carries[index]?);
            let (low, high) = (low.checked_mul(factor)?, high.checked_mul(factor)?);
            Some((least.checked_add(low.min(high))?, most.checked_add(low.max(high))?))
        };
        let mut sum = Self { places: Default::default(), carries: std::array::from_fn(carry) };
        for (index, place) in sum.places.iter_mut().enumerate() {
            *place = self.places[index].plus(factor, &other.places[index])?;
        }
        Ok(sum)
    }

    pub fn times(&self, factor: i128) -> Result<Self> {
        Self::of_constant(0).plus(factor, self)
    }

    /// The positive number that gives it when `other` is multiplied by that.
    pub fn over(&self, other: &Self) -> Option<i128> {
        let (track, own) = other.places[0].coefficients.first_key_value()?;
        let factor = self.places[0].coefficients.get(track)? / own;
        (factor > 0 && self.plus(-factor, other).ok()?.as_constant() == Some(0)).then_some(factor)
    }
}

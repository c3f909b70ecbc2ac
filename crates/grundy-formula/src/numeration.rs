//! Ways to write a number as digits, the most significant first.

use itertools::Itertools;

/// The most earlier weights that a recurrence may name.
const LONGEST: usize = 4;

/// The weights of the places follow U(k) = t₁·U(k − 1) + … + t_d·U(k − d), with 1 more while k < d.
/// Digits are taken greedily, so no run of them reaches t₁ … t_d in alphabetical order.
///
/// The *match* after some digits is how many of the last ones are t₁, t₂ and so on. V(i, k) is the
/// number of ways to write k more digits after a match of i. So V(0, k) = U(k), and none is greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Numeration {
    /// With zeros after the last.
    coefficients: [u32; LONGEST],
    order: usize,
}

/// Digits that k more will follow stand for the sum of each of these times V(i, k).
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Prefix([i64; LONGEST]);

impl Numeration {
    /// Base 2.
    pub const BINARY: Self = Self::base(2);

    /// The usual digits in a base.
    pub const fn base(radix: u32) -> Self {
        assert!(radix >= 2);
        Self { coefficients: [radix, 0, 0, 0], order: 1 }
    }

    /// Fibonacci's is `[1, 1]`, Pell's `[2, 1]`, and Tribonacci's `[1, 1, 1]`. There is none unless
    /// greedy digits follow the rule above (Parry), and an automaton can add them (Pisot).
    pub fn recurrent(own: &[u32]) -> Option<Self> {
        let order = own.len();
        let is_greedy = (1..order).all(|skipped| own[skipped..] < *own);
        let can_add = order < LONGEST || own.is_sorted_by(|a, b| a >= b);
        let coefficients = std::array::from_fn(|index| own.get(index).copied().unwrap_or(0));
        ((2..=LONGEST).contains(&order) && own[order - 1] > 0 && is_greedy && can_add)
            .then_some(Self { coefficients, order })
    }

    /// t₁ to t_d.
    pub fn coefficients(&self) -> &[u32] {
        &self.coefficients[..self.order]
    }

    /// Whether the weights are powers.
    pub fn is_base(self) -> bool {
        self.order == 1
    }

    /// How many digits there are.
    pub fn radix(self) -> u32 {
        self.coefficients[0] + u32::from(!self.is_base())
    }

    /// The match after one more digit, if that may come next. It is below 4.
    #[inline]
    pub fn after(self, matched: usize, digit: u32) -> Option<usize> {
        let next = self.coefficients[matched];
        (digit < next)
            .then_some(0)
            .or((digit == next && matched + 1 < self.order).then_some(matched + 1))
    }

    /// V(i, k) for each k in turn, while that fits in 127 bits.
    pub fn continuations(self) -> impl Iterator<Item = [i128; LONGEST]> {
        let longer = move |counts: &[i128; LONGEST]| {
            let mut longer: [i128; LONGEST] = [0; LONGEST];
            for (matched, &next) in self.coefficients().iter().enumerate() {
                let matching = counts.get(matched + 1).copied().unwrap_or(0);
                longer[matched] = counts[0].checked_mul(next.into())?.checked_add(matching)?;
            }
            Some(longer)
        };
        std::iter::successors(Some(std::array::from_fn(|own| (own < self.order).into())), longer)
    }

    /// The weights that fit in 127 bits.
    pub fn weights(self) -> impl Iterator<Item = i128> {
        self.continuations().map(|counts| counts[0])
    }

    /// The digits of a number that is not negative, without leading zeros.
    pub fn digits(self, mut number: i128) -> Vec<u32> {
        let weights: Vec<i128> = self.weights().take_while(|&weight| weight <= number).collect();
        let digit = |weight: &i128| {
            let digit = number / weight;
            number %= weight;
            digit as u32
        };
        weights.iter().rev().map(digit).collect()
    }

    /// The number that has these digits, or `None` if it has over 127 bits.
    pub fn number(self, digits: &[u32]) -> Option<i128> {
        let mut weights = self.weights();
        digits.iter().rev().try_fold(0, |sum: i128, &digit| match (digit, weights.next()) {
            (0, _) => Some(sum),
            (_, weight) => sum.checked_add(weight?.checked_mul(digit.into())?),
        })
    }

    /// The prefix with a 0 after it.
    #[inline]
    pub fn shifted(self, Prefix(own): Prefix) -> Prefix {
        let first =
            own.iter().zip(self.coefficients).map(|(own, next)| own * i64::from(next)).sum();
        Prefix(std::array::from_fn(|index| match index {
            0 => first,
            _ if index < self.order => own[index - 1],
            _ => 0,
        }))
    }
}

impl std::fmt::Display for Numeration {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.is_base() {
            true => write!(f, "in base {}", self.radix()),
            false => write!(f, "with the place values {}, ...", self.weights().take(6).join(", ")),
        }
    }
}

impl Prefix {
    /// With this added to its last digit.
    pub fn plus(mut self, amount: i64) -> Self {
        self.0[0] += amount;
        self
    }

    /// What is left once another is taken from it.
    pub fn minus(self, other: Self) -> Self {
        Self(std::array::from_fn(|index| self.0[index] - other.0[index]))
    }

    /// What it stands for if no digit follows.
    pub fn number(self) -> i64 {
        self.0.iter().sum()
    }

    /// What it stands for before k more digits, given V(i, k).
    pub fn before(self, continuations: &[i128; LONGEST]) -> i128 {
        self.0.iter().zip(continuations).map(|(&own, count)| i128::from(own) * count).sum()
    }

    /// Before k more digits, it stands for between these multiples of U(k).
    pub fn bounds(self) -> (i64, i64) {
        let [first, rest @ ..] = self.0;
        rest.iter()
            .fold((first, first), |(least, most), &own| (least + own.min(0), most + own.max(0)))
    }
}

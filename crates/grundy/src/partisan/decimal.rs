//! Printing a [`Dyadic`].

use super::Dyadic;
use std::fmt;

/// Numbers are worked on in groups of nine decimal digits.
const GROUP: u64 = 1_000_000_000;

/// As a reduced fraction, such as `-77/128`, in O(places²).
impl fmt::Display for Dyadic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let places = self.places();
        if places == 0 {
            return self.floor().fmt(f);
        }
        let (sign, size) = if self.floor() < 0 { ("-", -self.clone()) } else { ("", self.clone()) };
        let bits = size.words().flat_map(|word| (0..64).rev().map(move |bit| word >> bit & 1));
        let numerator = decimal(bits.take(128 + places));
        let denominator = decimal((0..=places).map(|place| u64::from(place == 0)));
        f.pad(&format!("{sign}{numerator}/{denominator}"))
    }
}

impl fmt::Debug for Dyadic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// The positive number that has these bits, the highest first.
fn decimal(bits: impl Iterator<Item = u64>) -> String {
    let mut groups: Vec<u64> = Vec::new();
    for mut carry in bits {
        for group in &mut groups {
            (*group, carry) = ((2 * *group + carry) % GROUP, (2 * *group + carry) / GROUP);
        }
        if carry > 0 {
            groups.push(carry);
        }
    }
    let digits: Vec<String> = groups.iter().rev().map(|group| format!("{group:09}")).collect();
    digits.concat().trim_start_matches('0').to_owned()
}

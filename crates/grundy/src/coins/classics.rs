//! The coin games that have a closed form.

use super::{CoinGame, Turn};
use crate::Nimber;

const TOO_FAR: &str = "the coin's value is over 64 bits";

/// A move turns one or two coins. Coin n has the value n + 1.
///
/// # Panics
/// On coin 2⁶⁴ − 1.
///
/// # Complexity
/// O(1).
///
/// ```
/// use grundy::coins::{CoinGame, TurningTurtles};
/// assert!(!TurningTurtles.sum(&[0, 1, 2]).is_win());
/// ```
#[derive(Clone, Copy, Debug)]
pub struct TurningTurtles;

impl CoinGame for TurningTurtles {
    fn value(&self, coin: u64) -> Nimber {
        Nimber(coin.checked_add(1).expect(TOO_FAR))
    }

    fn move_to(&self, coin: u64, Nimber(target): Nimber) -> Turn {
        target.checked_sub(1).into_iter().chain([coin]).collect()
    }
}

/// A move turns two coins. Coin n has the value n.
///
/// # Complexity
/// O(1).
///
/// ```
/// use grundy::coins::{CoinGame, Twins};
/// assert!(!Twins.sum(&[1, 2, 3]).is_win());
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Twins;

impl CoinGame for Twins {
    fn value(&self, coin: u64) -> Nimber {
        Nimber(coin)
    }

    fn move_to(&self, coin: u64, Nimber(target): Nimber) -> Turn {
        [target, coin].into_iter().collect()
    }
}

/// A move turns one to three coins. Coin n has whichever of 2n and 2n + 1 has an odd number of ones.
///
/// # Panics
/// On coins from 2⁶³.
///
/// # Complexity
/// O(1).
///
/// ```
/// use grundy::coins::{CoinGame, MockTurtles};
/// assert_eq!([0, 1, 2, 3].map(|coin| MockTurtles.value(coin).0), [1, 2, 4, 7]);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct MockTurtles;

impl CoinGame for MockTurtles {
    fn value(&self, coin: u64) -> Nimber {
        Nimber(coin.checked_mul(2).expect(TOO_FAR) + u64::from(coin.count_ones() % 2 == 0))
    }

    fn move_to(&self, coin: u64, target: Nimber) -> Turn {
        mock_turtles_for(target).into_iter().chain([coin]).collect()
    }
}

/// At most two coins whose values add up to this one, and are no larger; ascending.
fn mock_turtles_for(Nimber(value): Nimber) -> Vec<u64> {
    if value == 0 {
        return Vec::new();
    }
    if value.count_ones() % 2 == 1 {
        return vec![value / 2];
    }
    let highest_bit = 1 << value.ilog2();
    vec![(value - highest_bit) / 2, highest_bit / 2]
}

/// A move turns any run of neighbours. Coin n has the largest power of two that divides n + 1.
///
/// # Panics
/// On coin 2⁶⁴ − 1.
///
/// # Complexity
/// O(1).
///
/// ```
/// use grundy::coins::{CoinGame, Ruler};
/// assert_eq!(Ruler.winning_move(&[1, 7]).unwrap().runs(), [4..=7]);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Ruler;

impl CoinGame for Ruler {
    fn value(&self, coin: u64) -> Nimber {
        Nimber(1 << coin.checked_add(1).expect(TOO_FAR).trailing_zeros())
    }

    fn move_to(&self, coin: u64, Nimber(target): Nimber) -> Turn {
        // The values of the n coins before it add up to the Gray code of n, which this undoes.
        let mut before = target;
        for shift in [1, 2, 4, 8, 16, 32] {
            before ^= before >> shift;
        }
        Turn(vec![coin - before..=coin])
    }
}

/// A move turns three equally spaced coins. If the lowest 2 of n in base 3 is its digit k, coin n has
/// the value of coin k in [`MockTurtles`]. With no 2, it has 0.
///
/// # Complexity
/// O(log n).
///
/// ```
/// use grundy::coins::{CoinGame, Turnips};
/// assert!(Turnips.winning_move(&[8]).unwrap().coins().eq([0, 4, 8]));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Turnips;

impl CoinGame for Turnips {
    fn value(&self, coin: u64) -> Nimber {
        places_of_twos(coin).next().map_or(Nimber::ZERO, |place| MockTurtles.value(place))
    }

    fn move_to(&self, coin: u64, target: Nimber) -> Turn {
        let power = |place: u64| 3_u64.pow(place as u32);
        let places = mock_turtles_for(target);
        let Some((&low, high)) = places.split_first() else {
            // Each 2 becomes a 1 and then a 0.
            let step: u64 = places_of_twos(coin).map(power).sum();
            return [coin - 2 * step, coin - step, coin].into_iter().collect();
        };
        // The three coins agree below the digit `low`, and there the middle one is left the 2.
        let digit = coin / power(low) % 3;
        let mut first = coin % power(low) + (1 - digit) * power(low);
        first += high.iter().map(|&place| 2 * power(place)).sum::<u64>();
        // A 1 under the head's own 2 makes the distance even.
        if (coin - first) % 2 == 1 {
            first += places_of_twos(coin).next().map_or(0, power);
        }
        [first, first + (coin - first) / 2, coin].into_iter().collect()
    }
}

/// In base 3, from the lowest.
fn places_of_twos(number: u64) -> impl Iterator<Item = u64> {
    (0..=u64::MAX.ilog(3)).filter(move |&place| number / 3_u64.pow(place) % 3 == 2).map(u64::from)
}

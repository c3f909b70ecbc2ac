//! Primes, factors and Zeckendorf sums, as the operators need them.

use std::sync::LazyLock;

/// Numbers below this are factored by a sieve, and have their primes counted.
const SIEVED: usize = 1 << 21;
/// Trial division of anything larger takes too long.
const LARGEST_FACTORED: i128 = 1 << 40;

static LEAST_PRIMES: LazyLock<Vec<u32>> = LazyLock::new(|| {
    let mut least: Vec<u32> = (0..SIEVED as u32).collect();
    for prime in (2..=SIEVED.isqrt()).rev().filter(|&n| (2..=n.isqrt()).all(|d| n % d != 0)) {
        (prime * prime..SIEVED).step_by(prime).for_each(|n| least[n] = prime as u32);
    }
    least
});

static PRIMES: LazyLock<Vec<u32>> =
    LazyLock::new(|| (2..SIEVED as u32).filter(|&n| LEAST_PRIMES[n as usize] == n).collect());

static FIBONACCI: LazyLock<Vec<i128>> = LazyLock::new(|| {
    let pairs =
        std::iter::successors(Some((1_i128, 2_i128)), |&(a, b)| Some((b, a.checked_add(b)?)));
    pairs.map(|(term, _)| term).collect()
});

/// In rising order, each as often as it divides.
pub fn prime_factors(number: i128) -> Option<impl Iterator<Item = i128>> {
    let mut rest = u64::try_from(number).ok().filter(|_| number <= LARGEST_FACTORED)?;
    Some(std::iter::from_fn(move || {
        let prime: u64 = match usize::try_from(rest).ok().and_then(|n| LEAST_PRIMES.get(n)) {
            Some(0 | 1) => return None,
            Some(&prime) => prime.into(),
            None => {
                let primes = PRIMES.iter().map(|&prime| u64::from(prime));
                primes
                    .take_while(|prime| prime * prime <= rest)
                    .find(|prime| rest % prime == 0)
                    .unwrap_or(rest)
            }
        };
        rest /= prime;
        Some(prime.into())
    }))
}

pub fn primes_up_to(number: i128) -> Option<i128> {
    (number < SIEVED as i128)
        .then(|| PRIMES.partition_point(|&prime| i128::from(prime) <= number) as i128)
}

/// The terms of the greedy sum of 1, 2, 3, 5 and so on, from the largest, each with its place there.
pub fn zeckendorf(mut rest: i128) -> impl Iterator<Item = (usize, i128)> {
    std::iter::from_fn(move || {
        let place = FIBONACCI.partition_point(|&term| term <= rest).checked_sub(1)?;
        rest -= FIBONACCI[place];
        Some((place, FIBONACCI[place]))
    })
}

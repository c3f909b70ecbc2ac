//! Numbers as people type them, and as JSON holds them.

use anyhow::Context;
use serde::{Deserialize, Serialize};

/// A whole number. One of over 64 bits is kept as its digits.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
#[allow(missing_docs)]
pub enum Integer {
    Natural(u64),
    Negative(i64),
    Large(String),
}

impl From<i128> for Integer {
    fn from(number: i128) -> Self {
        let narrow = number.try_into().map(Self::Natural).or(number.try_into().map(Self::Negative));
        narrow.unwrap_or_else(|_| Self::Large(number.to_string()))
    }
}

/// Reads `1000000`, `1_000_000`, `1e6` or `10^6`.
pub fn whole_number(text: &str) -> Result<u64, &'static str> {
    let text = text.replace('_', "");
    let parse = || match (text.split_once('e'), text.split_once('^')) {
        (Some((digits, zeros)), _) => {
            10_u64.checked_pow(zeros.parse().ok()?)?.checked_mul(digits.parse().ok()?)
        }
        (_, Some((base, power))) => base.parse::<u64>().ok()?.checked_pow(power.parse().ok()?),
        _ => text.parse().ok(),
    };
    parse().ok_or("expected a whole number below 2^64, such as 1000 or 1e18")
}

/// A number of a position, or a parameter.
pub fn narrow_number(text: &str) -> anyhow::Result<i64> {
    let number = whole_number(text.trim()).ok().and_then(|number| number.try_into().ok());
    number.with_context(|| format!("`{text}` is no whole number from 0 to below 2^63"))
}

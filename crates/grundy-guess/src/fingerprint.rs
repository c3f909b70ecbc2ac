//! Hashes that stand in for what they are hashes of.

use foldhash::quality::FixedState;
use std::hash::{BuildHasher, Hash};

/// It has 64 bits on every machine. `FxHasher` has only 32 in WebAssembly, where values would collide.
pub fn fingerprint(value: impl Hash) -> u64 {
    FixedState::default().hash_one(value)
}

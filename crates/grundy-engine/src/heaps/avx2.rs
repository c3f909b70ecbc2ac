//! The library's tabulator compiled for AVX2, with a sweep that looks for 512 values at once.

use grundy::heap::{Helper, SparseSpace};
use grundy::Nimber;
use std::arch::x86_64::*;

/// How many chunks of 32 pairs are tried with one set of missing values.
const BATCH: usize = 32;

#[target_feature(enable = "avx2")]
pub fn next_value(space: &mut SparseSpace<'_>, values: &[u16]) -> Nimber {
    space.next_value_by(values, |seen, first, left, right| sweep(seen, first, left, right))
}

#[target_feature(enable = "avx2")]
pub fn help(helper: Helper) {
    helper.run();
}

/// Sets `seen[v - first]` for each v = `left[i] ^ right[i]` that has a place there.
///
/// Nearly every pair gives a value that is seen already. So 32 at a time are looked up in a bit set
/// of the missing ones, and only a hit is dealt with by itself.
#[target_feature(enable = "avx2")]
fn sweep(seen: &mut [bool; 512], first: u16, left: &[u16], right: &[u16]) {
    let ((left, left_rest), (right, right_rest)) =
        (left.as_chunks::<32>(), right.as_chunks::<32>());
    for (left, right) in left.chunks(BATCH).zip(right.chunks(BATCH)) {
        // Hits are listed without a branch, which could not be predicted.
        let (missing, mut listed, mut count) = (Missing::of(seen), [(0, 0); BATCH], 0);
        for (chunk, (left, right)) in left.iter().zip(right).enumerate() {
            let half = |at: usize| _mm256_xor_si256(load(&left[at..]), load(&right[at..]));
            let hits = missing.among(half(0), half(16), first);
            listed[count % BATCH] = (chunk as u32, hits);
            count += usize::from(hits != 0);
        }
        while count > 0 {
            // One hit of each chunk in a round, for the same reason.
            for at in 0..std::mem::take(&mut count) {
                let (chunk, hits) = listed[at % BATCH];
                // Packing has put the middle two of four groups of eight in each other's place.
                let bit = hits.trailing_zeros() as usize;
                let index = bit & 7 | (bit & 8) << 1 | (bit & 16) >> 1;
                let value = left[chunk as usize][index] ^ right[chunk as usize][index];
                seen[usize::from(value) % 512] = true;
                listed[count % BATCH] = (chunk, hits & (hits - 1));
                count += usize::from(!hits.is_power_of_two());
            }
        }
    }
    for (a, b) in left_rest.iter().zip(right_rest) {
        if let Some(is_seen) = seen.get_mut(usize::from(a ^ b ^ first)) {
            *is_seen = true;
        }
    }
}

#[inline]
#[target_feature(enable = "avx2")]
fn load(values: &[u16]) -> __m256i {
    let sixteen = &values[..16];
    #[allow(unsafe_code)]
    // SAFETY: these are 32 bytes, and the load needs no alignment.
    unsafe {
        _mm256_loadu_si256(sixteen.as_ptr().cast())
    }
}

/// A set of values below 512: v is bit v / 64 of byte v % 64, and the bytes make four tables of 16.
///
/// A shuffle looks a byte up in one table, and gives 0 for a negative index. With the index lowered
/// by 16 from table to table, it hits every table up to its own. So each holds its XOR with the one
/// before, and the results cancel to the right byte.
struct Missing([__m256i; 4]);

impl Missing {
    #[inline]
    #[target_feature(enable = "avx2")]
    fn of(seen: &[bool; 512]) -> Self {
        let mut bytes = [0_u8; 64];
        for (bit, part) in seen.as_chunks::<64>().0.iter().enumerate() {
            for (byte, &is_seen) in bytes.iter_mut().zip(part) {
                *byte |= u8::from(!is_seen) << bit;
            }
        }
        let (mut tables, mut before) = ([_mm256_setzero_si256(); 4], 0);
        for (table, &part) in tables.iter_mut().zip(bytes.as_chunks::<16>().0) {
            *table = in_both_halves(u128::from_le_bytes(part) ^ before);
            before = u128::from_le_bytes(part);
        }
        Self(tables)
    }

    /// A bit for each of 32 values that is in the set once `first` is taken off, in the order that
    /// packing leaves them.
    #[inline]
    #[target_feature(enable = "avx2")]
    fn among(&self, low: __m256i, high: __m256i, first: u16) -> u32 {
        let six_bits = _mm256_set1_epi16(63);
        let mut index =
            _mm256_packus_epi16(_mm256_and_si256(low, six_bits), _mm256_and_si256(high, six_bits));
        let mut found = _mm256_setzero_si256();
        for table in self.0 {
            found = _mm256_xor_si256(found, _mm256_shuffle_epi8(table, index));
            index = _mm256_sub_epi8(index, _mm256_set1_epi8(16));
        }

        // A value beyond the set gets bit 8, whose mask is empty.
        let bits = _mm256_packus_epi16(_mm256_srli_epi16(low, 6), _mm256_srli_epi16(high, 6));
        let bits = _mm256_xor_si256(bits, _mm256_set1_epi8((first / 64) as i8));
        let bits = _mm256_min_epu8(bits, _mm256_set1_epi8(8));
        let masks = _mm256_shuffle_epi8(in_both_halves(0x8040_2010_0804_0201), bits);
        let misses = _mm256_cmpeq_epi8(_mm256_and_si256(found, masks), _mm256_setzero_si256());
        !_mm256_movemask_epi8(misses) as u32
    }
}

#[inline]
#[target_feature(enable = "avx2")]
fn in_both_halves(bits: u128) -> __m256i {
    let (low, high) = (bits as i64, (bits >> 64) as i64);
    _mm256_set_epi64x(high, low, high, low)
}

#[cfg(test)]
mod tests {
    #[test]
    #[ignore = "needs a processor with AVX2"]
    fn a_sweep_marks_what_a_plain_loop_does() {
        assert!(is_x86_feature_detected!("avx2"), "this processor has no AVX2");
        let scattered = |seed: u32, below: u32| -> Vec<u16> {
            (seed..seed + 777)
                .map(|n| (n.wrapping_mul(0x9E37_79B9).wrapping_pow(3) >> 9) % below)
                .map(|n| n as u16)
                .collect()
        };
        for (below, first) in [(512, 0), (1024, 512), (4096, 1536), (16_384, 0), (16_384, 15_872)] {
            let (left, right) = (scattered(1, below), scattered(5000, below));
            let mut expected: [bool; 512] = std::array::from_fn(|value| value % 3 == 0);
            let mut seen = expected;
            for value in left.iter().zip(&right).map(|(a, b)| usize::from(a ^ b)) {
                if (first..first + 512).contains(&value) {
                    expected[value - first] = true;
                }
            }
            #[allow(unsafe_code)]
            // SAFETY: the processor has AVX2.
            unsafe {
                super::sweep(&mut seen, first as u16, &left, &right);
            }
            assert_eq!(seen, expected, "values below {below}, from {first}");
        }
    }
}

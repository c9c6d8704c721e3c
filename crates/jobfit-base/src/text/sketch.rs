//! A small sample of a text's phrases, from which the overlap of two texts can be estimated
//! (bottom-k MinHash).

use std::cmp::Ordering;

use super::{fold, words};

const PHRASE_WORDS: usize = 3;
/// At an overlap of 80%, the estimate's standard error is under 4 points.
const SAMPLE_SIZE: usize = 128;

/// The smallest hashes of the text's phrases, in order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sketch(Vec<u32>);

impl Sketch {
    pub fn of(text: &str) -> Self {
        let text = fold(text);
        let words: Vec<_> = words(&text).collect();
        let mut hashes: Vec<_> = words.windows(PHRASE_WORDS).map(hash).collect();
        hashes.sort_unstable();
        hashes.dedup();
        hashes.truncate(SAMPLE_SIZE);
        Self(hashes)
    }

    pub fn hashes(&self) -> &[u32] {
        &self.0
    }

    /// Of the phrases in either text, the share that is in both.
    pub fn overlap(&self, other: &Self) -> f64 {
        let (mut own, mut theirs, mut shared, mut seen) = (0, 0, 0_u32, 0_u32);
        while (seen as usize) < SAMPLE_SIZE {
            let order = match (self.0.get(own), other.0.get(theirs)) {
                (Some(a), Some(b)) => a.cmp(b),
                (Some(_), None) => Ordering::Less,
                (None, Some(_)) => Ordering::Greater,
                (None, None) => break,
            };
            own += usize::from(order.is_le());
            theirs += usize::from(order.is_ge());
            shared += u32::from(order.is_eq());
            seen += 1;
        }
        f64::from(shared) / f64::from(seen.max(1))
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        self.0.iter().flat_map(|hash| hash.to_le_bytes()).collect()
    }

    pub fn from_bytes(bytes: &[u8]) -> Self {
        let (hashes, _) = bytes.as_chunks();
        Self(hashes.iter().copied().map(u32::from_le_bytes).collect())
    }
}

/// FNV-1a, because sketches are stored and the standard library's hash may change between releases.
fn hash(words: &[&str]) -> u32 {
    const OFFSET: u64 = 0xcbf2_9ce4_8422_2325;
    const PRIME: u64 = 0x0100_0000_01b3;
    let bytes = words.iter().flat_map(|word| word.bytes().chain(*b"   "));
    (bytes.fold(OFFSET, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(PRIME)
    }) >> 32) as u32
}

#[cfg(test)]
mod tests {
    use super::*;

    fn words(range: std::ops::Range<u32>) -> String {
        range.map(|number| format!("w{number} ")).collect()
    }

    #[test]
    fn the_estimate_is_near_the_true_overlap() {
        let base = Sketch::from_bytes(&Sketch::of(&words(0..900)).to_bytes());
        for (other, truth) in [
            (0..900, 1.0),
            (100..1000, 0.8),
            (300..1200, 0.5),
            (900..1800, 0.0),
        ] {
            let estimate = base.overlap(&Sketch::of(&words(other)));
            assert!((estimate - truth).abs() < 0.12, "{estimate} for {truth}");
        }
    }

    #[test]
    fn layout_does_not_count_and_empty_texts_share_nothing() {
        assert_eq!(
            Sketch::of("## Bake BREAD,\n- every day"),
            Sketch::of("bake bread every day.")
        );
        assert!(Sketch::of("").overlap(&Sketch::of("")) < f64::EPSILON);
    }
}

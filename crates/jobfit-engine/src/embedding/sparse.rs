//! A vector that stores only the dimensions that are not zero.

use std::collections::BTreeMap;

/// Dimensions in ascending order, each once, with their values.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SparseVector(Vec<(u32, f32)>);

impl SparseVector {
    pub fn entries(&self) -> &[(u32, f32)] {
        &self.0
    }

    pub fn dot(&self, other: &Self) -> f32 {
        let mut others = other.0.iter().peekable();
        let product = |&(dimension, value): &(u32, f32)| {
            while others.next_if(|entry| entry.0 < dimension).is_some() {}
            let (_, other) = others.next_if(|entry| entry.0 == dimension)?;
            Some(value * other)
        };
        self.0.iter().filter_map(product).sum()
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        self.0
            .iter()
            .flat_map(|(dimension, value)| [dimension.to_le_bytes(), value.to_le_bytes()])
            .flatten()
            .collect()
    }

    pub fn from_bytes(bytes: &[u8]) -> Self {
        let pairs = bytes.as_chunks().0.as_chunks().0.iter();
        let entry = |&[dimension, value]: &[[u8; 4]; 2]| {
            (u32::from_le_bytes(dimension), f32::from_le_bytes(value))
        };
        Self(pairs.map(entry).collect())
    }
}

/// Values of the same dimension add up.
impl FromIterator<(u32, f32)> for SparseVector {
    fn from_iter<I: IntoIterator<Item = (u32, f32)>>(entries: I) -> Self {
        let mut sums = BTreeMap::new();
        entries
            .into_iter()
            .for_each(|(dimension, value)| *sums.entry(dimension).or_insert(0.0) += value);
        Self(sums.into_iter().collect())
    }
}

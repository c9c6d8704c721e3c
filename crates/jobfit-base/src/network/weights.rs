//! The weights of a network, from a safetensors file that is built into the program.

use half::f16;
use safetensors::{Dtype, SafeTensors};

use super::dot;

/// The file is part of the program, so one that lacks a tensor is a bug, and panics.
pub struct Weights(SafeTensors<'static>);

/// Numbers in rows of equal length. A vector is a matrix of one row.
pub struct Matrix {
    values: Vec<f32>,
    columns: usize,
}

impl Weights {
    pub fn new(file: &'static [u8]) -> Self {
        Self(SafeTensors::deserialize(file).expect("the weights are a safetensors file"))
    }

    pub fn matrix(&self, name: &str) -> Matrix {
        let (bytes, columns) = self.tensor(name, Dtype::F16);
        let values = bytes.as_chunks().0.iter();
        Matrix {
            values: values.map(|&it| f16::from_le_bytes(it).to_f32()).collect(),
            columns,
        }
    }

    pub fn integers(&self, name: &str) -> Vec<u32> {
        let values = self.tensor(name, Dtype::U32).0.as_chunks().0.iter();
        values.copied().map(u32::from_le_bytes).collect()
    }

    fn tensor(&self, name: &str, dtype: Dtype) -> (&'static [u8], usize) {
        let tensor = self.0.tensor(name).expect("the weights have each tensor");
        assert_eq!(tensor.dtype(), dtype, "the type of {name}");
        (tensor.data(), tensor.shape().last().copied().unwrap_or(1))
    }
}

impl Matrix {
    pub fn columns(&self) -> usize {
        self.columns
    }

    pub fn row(&self, index: usize) -> &[f32] {
        &self.values[index * self.columns..][..self.columns]
    }

    pub fn times(&self, vector: &[f32]) -> Vec<f32> {
        assert_eq!(vector.len(), self.columns, "train the weights again");
        let rows = self.values.chunks_exact(self.columns);
        rows.map(|row| dot(row, vector)).collect()
    }
}

//! Leaves the model's table of word vectors on disk. It is half of the file, and a posting needs
//! one row in a hundred.
//!
//! The ONNX graph is rewritten so that the table is an input, to which each batch brings its own
//! rows.

use std::{
    fs::File,
    io::{self, BufReader, Read, Seek, SeekFrom},
    ops::Range,
    path::Path,
    sync::{Mutex, PoisonError},
};

use jobfit_engine::embedding::DIMENSION;

pub(super) const INPUT: &str = "embeddings.word_embeddings.weight";

// Field numbers in onnx.proto.
const MODEL_GRAPH: u64 = 7;
const GRAPH_INITIALIZER: u64 = 5;
const GRAPH_INPUT: u64 = 11;
const TENSOR_NAME: u64 = 8;
const TENSOR_RAW_DATA: u64 = 9;

pub(super) struct WordTable {
    file: Mutex<File>,
    start: u64,
}

impl WordTable {
    /// The table of the model at `path`, and the model without it.
    pub fn split_from(path: &Path) -> io::Result<(Self, Vec<u8>)> {
        let mut file = BufReader::new(File::open(path)?);
        let size = file.get_ref().metadata()?.len();
        let graph = largest_field(&mut file, 0..size, MODEL_GRAPH)?;
        let table = largest_field(&mut file, graph.body.clone(), GRAPH_INITIALIZER)?;
        let name = largest_field(&mut file, table.body.clone(), TENSOR_NAME)?;
        let values = largest_field(&mut file, table.body.clone(), TENSOR_RAW_DATA)?;
        let mut found = Vec::new();
        append(&mut file, name.body, &mut found)?;
        if found != INPUT.as_bytes() {
            return Err(unexpected());
        }

        let input = table_as_input();
        let table_size = table.body.end - table.start;
        let mut model = Vec::with_capacity((size - table_size) as usize + input.len());
        append(&mut file, 0..graph.start, &mut model)?;
        let graph_size = graph.body.end - graph.body.start - table_size + input.len() as u64;
        model.extend(field_header(MODEL_GRAPH, graph_size));
        append(&mut file, graph.body.start..table.start, &mut model)?;
        append(&mut file, table.body.end..graph.body.end, &mut model)?;
        model.extend(input);
        append(&mut file, graph.body.end..size, &mut model)?;
        let (file, start) = (Mutex::new(file.into_inner()), values.body.start);
        Ok((Self { file, start }, model))
    }

    /// The vector of each token, one after another.
    pub fn rows(&self, tokens: &[i32]) -> io::Result<Vec<f32>> {
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        let mut row = [0; DIMENSION * size_of::<f32>()];
        let mut values = Vec::with_capacity(tokens.len() * DIMENSION);
        for &token in tokens {
            let offset = self.start + token as u64 * row.len() as u64;
            file.seek(SeekFrom::Start(offset))?;
            file.read_exact(&mut row)?;
            let (floats, _) = row.as_chunks();
            values.extend(floats.iter().copied().map(f32::from_le_bytes));
        }
        Ok(values)
    }
}

/// A `ValueInfoProto` for floats of the shape `[tokens, DIMENSION]`.
fn table_as_input() -> Vec<u8> {
    let nested = |number, body: &[u8]| [&field_header(number, body.len() as u64), body].concat();
    let integer = |number: u64, value| [varint(number << 3), varint(value)].concat();
    let height = nested(1, &nested(2, b"tokens"));
    let width = nested(1, &integer(1, DIMENSION as u64));
    let floats = [integer(1, 1), nested(2, &[height, width].concat())].concat();
    let input = [nested(1, INPUT.as_bytes()), nested(2, &nested(1, &floats))];
    nested(GRAPH_INPUT, &input.concat())
}

/// Where a protobuf field lies in the file.
struct ProtobufField {
    start: u64,
    body: Range<u64>,
}

/// Finds the largest field with this `number` in `message`. It seeks past the fields, which a
/// protobuf decoder would read into memory.
fn largest_field(
    file: &mut BufReader<File>,
    message: Range<u64>,
    number: u64,
) -> io::Result<ProtobufField> {
    let (mut start, mut found) = (file.seek(SeekFrom::Start(message.start))?, Vec::new());
    while start < message.end {
        let (key, value) = (read_varint(file)?, read_varint(file)?);
        let length = match key & 7 {
            0 => 0,
            2 => value,
            _ => return Err(unexpected()),
        };
        let body_start = file.stream_position()?;
        if key >> 3 == number {
            let body = body_start..body_start + length;
            found.push(ProtobufField { start, body });
        }
        file.seek_relative(length as i64)?;
        start = body_start + length;
    }
    found
        .into_iter()
        .max_by_key(|field| field.body.end - field.start)
        .ok_or_else(unexpected)
}

fn append(file: &mut BufReader<File>, range: Range<u64>, to: &mut Vec<u8>) -> io::Result<()> {
    file.seek(SeekFrom::Start(range.start))?;
    file.take(range.end - range.start).read_to_end(to).map(drop)
}

fn field_header(number: u64, length: u64) -> Vec<u8> {
    [varint(number << 3 | 2), varint(length)].concat()
}

fn varint(mut value: u64) -> Vec<u8> {
    let mut bytes = Vec::new();
    while value >= 0x80 {
        bytes.push(value as u8 | 0x80);
        value >>= 7;
    }
    bytes.push(value as u8);
    bytes
}

fn read_varint(file: &mut impl Read) -> io::Result<u64> {
    let (mut value, mut byte) = (0, [0]);
    for shift in (0..64).step_by(7) {
        file.read_exact(&mut byte)?;
        value |= u64::from(byte[0] & 0x7f) << shift;
        if byte[0] < 0x80 {
            return Ok(value);
        }
    }
    Err(unexpected())
}

fn unexpected() -> io::Error {
    io::Error::other("the file has no table of word vectors")
}

//! How a resume is laid out as points. Each version of a resume has one head, and one point per
//! chunk.

use std::{
    collections::HashMap,
    hash::{BuildHasher, RandomState},
};

use jobfit_base::{
    error::{Error, ErrorKind, Result},
    text,
};
use jobfit_engine::embedding::{ModelId, Vector};
use qdrant_client::qdrant::{
    FieldType, PointId, PointStruct, RetrievedPoint, Value, point_id::PointIdOptions, vector_output,
};
use sha2::{Digest, Sha256};

use crate::store::{
    dashed_uuid, db,
    vectors::{IndexedChunk, IndexedResume, ResumeEntry},
};

/// On every point: the id of the resume's head point.
pub(super) const RESUME: &str = "resume";
/// On every point: see [`Version`].
pub(super) const GENERATION: &str = "generation";
pub(super) const SEQUENCE: &str = "sequence";
/// On heads: the model that made the vectors.
pub(super) const MODEL: &str = "model";
/// On heads: the highest was stored last. Unlike the sequence, it outlasts a reindex.
pub(super) const ORDER: &str = "order";

pub(super) const ID: &str = "id";
pub(super) const SOURCE: &str = "source";
pub(super) const INGESTED_AT: &str = "ingested_at";
pub(super) const DOCUMENT: &str = "document";
const CHUNKS: &str = "chunks";
const CHUNK: &str = "chunk";

/// Every key that a filter or an ordering names. Strict mode refuses any other.
pub(super) const INDEXES: [(&str, FieldType); 5] = [
    (RESUME, FieldType::Keyword),
    (GENERATION, FieldType::Keyword),
    (SEQUENCE, FieldType::Integer),
    (MODEL, FieldType::Keyword),
    (ORDER, FieldType::Integer),
];

/// All of a head but the resume itself.
pub(super) const HEAD_SUMMARY: [&str; 8] = [
    GENERATION,
    SEQUENCE,
    MODEL,
    ORDER,
    ID,
    SOURCE,
    INGESTED_AT,
    CHUNKS,
];

/// A chunk's UUID is its generation and then its position.
const GENERATION_DIGITS: usize = 24;
const POSITION_DIGITS: usize = 8;

pub(super) type Payload = HashMap<String, Value>;

/// One write of a resume.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Version {
    /// Tells this write's points from those of any other, in random hex digits.
    pub generation: String,
    /// A head only ever gives way to a higher one.
    pub sequence: i64,
}

impl Version {
    pub fn new(sequence: i64) -> Self {
        // The standard library seeds these from the operating system.
        let random = || RandomState::new().hash_one(sequence);
        Self {
            generation: format!("{:016x}{:08x}", random(), random() as u32),
            sequence,
        }
    }

    pub fn of(payload: &Payload) -> Result<Self> {
        let generation = string(payload, GENERATION)?;
        if generation.len() != GENERATION_DIGITS
            || !generation.bytes().all(|digit| digit.is_ascii_hexdigit())
        {
            return Err(damaged(GENERATION));
        }
        Ok(Self {
            generation,
            sequence: integer(payload, SEQUENCE)?,
        })
    }

    /// Lets chunks be fetched and placed by id alone.
    pub fn chunk_point_id(&self, position: usize) -> PointId {
        dashed_uuid(&format!("{}{position:0POSITION_DIGITS$x}", self.generation)).into()
    }

    fn point<const N: usize>(
        &self,
        point_id: PointId,
        resume_id: &str,
        fields: [(&str, Value); N],
        vectors: HashMap<String, Vec<f32>>,
    ) -> PointStruct {
        let common = [
            (RESUME, head_id(resume_id).into()),
            (GENERATION, self.generation.as_str().into()),
            (SEQUENCE, self.sequence.into()),
        ];
        let all = common.into_iter().chain(fields);
        PointStruct {
            id: Some(point_id),
            payload: all.map(|(key, value)| (key.to_owned(), value)).collect(),
            vectors: Some(vectors.into()),
        }
    }

    pub fn head_point(
        &self,
        resume: &IndexedResume,
        order: i64,
        model: &ModelId,
    ) -> Result<PointStruct> {
        let fields = [
            (ID, resume.id.as_str().into()),
            (SOURCE, resume.source.as_str().into()),
            (INGESTED_AT, resume.ingested_at.to_string().into()),
            (CHUNKS, (resume.chunks.len() as i64).into()),
            (ORDER, order.into()),
            (MODEL, model.to_string().into()),
            (DOCUMENT, db::to_json(&resume.record)?.into()),
        ];
        let id = head_id(&resume.id).into();
        Ok(self.point(id, &resume.id, fields, HashMap::new()))
    }

    /// The head of a deleted resume. It holds nothing of it, and keeps a slower writer from
    /// bringing it back in part.
    pub fn tombstone(&self, resume_id: &str) -> PointStruct {
        self.point(head_id(resume_id).into(), resume_id, [], HashMap::new())
    }

    pub fn chunk_points(
        &self,
        resume: &IndexedResume,
        model: &ModelId,
    ) -> Result<Vec<PointStruct>> {
        let point = |(position, chunk): (usize, &IndexedChunk)| {
            let fields = [
                (ID, chunk.id.as_str().into()),
                (CHUNK, db::to_json(&chunk.chunk)?.into()),
            ];
            let vectors = HashMap::from([(vector_name(model), chunk.vector.values().to_vec())]);
            Ok(self.point(self.chunk_point_id(position), &resume.id, fields, vectors))
        };
        resume.chunks.iter().enumerate().map(point).collect()
    }
}

/// The head of a stored resume.
pub(super) struct Head {
    pub version: Version,
    pub order: i64,
    pub model: String,
    pub entry: ResumeEntry,
    document: Option<String>,
}

impl Head {
    /// `None` for a tombstone.
    pub fn of(payload: &Payload) -> Result<Option<Self>> {
        if !payload.contains_key(ORDER) {
            return Ok(None);
        }
        let entry = ResumeEntry {
            id: string(payload, ID)?,
            source: string(payload, SOURCE)?,
            ingested_at: timestamp(payload, INGESTED_AT)?,
            chunks: u32::try_from(integer(payload, CHUNKS)?).map_err(|_| damaged(CHUNKS))? as usize,
        };
        let (order, model) = (integer(payload, ORDER)?, string(payload, MODEL)?);
        Ok(Some(Self {
            version: Version::of(payload)?,
            order,
            model,
            entry,
            document: string(payload, DOCUMENT).ok(),
        }))
    }

    pub fn with_chunks(&self, chunks: Vec<IndexedChunk>) -> Result<IndexedResume> {
        let document = self.document.as_ref().ok_or_else(|| damaged(DOCUMENT))?;
        Ok(IndexedResume {
            id: self.entry.id.clone(),
            source: self.entry.source.clone(),
            ingested_at: self.entry.ingested_at,
            record: db::from_json(document)?,
            chunks,
        })
    }
}

/// The chunk in `point`, or `None` if it has no vector of `model`.
pub(super) fn chunk(point: &RetrievedPoint, model: &ModelId) -> Result<Option<IndexedChunk>> {
    let vectors = point.vectors.as_ref();
    let vector = vectors.and_then(|vectors| vectors.get_vector_by_name(&vector_name(model)));
    let Some(vector_output::Vector::Dense(vector)) = vector else {
        return Ok(None);
    };
    Ok(Some(IndexedChunk {
        id: string(&point.payload, ID)?,
        chunk: db::from_json(&string(&point.payload, CHUNK)?)?,
        vector: Vector::from_unit(vector.data),
    }))
}

/// The position in a [`Version::chunk_point_id`].
pub(super) fn position(id: Option<&PointId>) -> Option<usize> {
    let PointIdOptions::Uuid(uuid) = id?.point_id_options.as_ref()? else {
        return None;
    };
    usize::from_str_radix(uuid.get(uuid.len().checked_sub(POSITION_DIGITS)?..)?, 16).ok()
}

/// Qdrant takes only numbers and UUIDs as ids.
pub(super) fn head_id(resume_id: &str) -> String {
    dashed_uuid(&text::hex(&Sha256::digest(resume_id)[..16]))
}

/// Each model has a named vector, so that another can be added to the collection in place.
pub(super) fn vector_name(model: &ModelId) -> String {
    let is_sign = |c: char| !c.is_ascii_alphanumeric();
    format!("{}-{}", model.name.replace(is_sign, "-"), model.dimension)
}

pub(super) fn string(payload: &Payload, key: &str) -> Result<String> {
    let value = payload.get(key).and_then(Value::as_str);
    value.cloned().ok_or_else(|| damaged(key))
}

pub(super) fn integer(payload: &Payload, key: &str) -> Result<i64> {
    let value = payload.get(key).and_then(Value::as_integer);
    value.ok_or_else(|| damaged(key))
}

pub(super) fn timestamp(payload: &Payload, key: &str) -> Result<jiff::Timestamp> {
    string(payload, key)?.parse().map_err(|_| damaged(key))
}

pub(super) fn damaged(key: &str) -> Error {
    let message = format!("a point in Qdrant has no valid `{key}`");
    let hint = "Another program changed it. Restore a snapshot, or set QDRANT_COLLECTION_NAME to \
                a new name.";
    Error::new(ErrorKind::Storage, message)
        .with_hint(hint)
        .with_code(jobfit_base::error::Code::DamagedRecord)
}

//! Gives the scripts in `training/` the inputs of each model, as the engine works them out.
//!
//! It answers each line of JSON on stdin with one on stdout. Its argument is a file of the vectors
//! that it may need, since the engine runs no embedding model.

use std::{
    collections::HashMap,
    env, fs,
    io::{self, BufRead, Write},
};

use jiff::civil::Date;
use jobfit_base::error::Result;
use jobfit_document::Document;
use jobfit_engine::{
    embedding::{DIMENSION, KnownVectors, Vector},
    fit::{
        Candidate, Comparison, Job, Opinion, Profile, Reading, Side, Standing, Unembedded,
        training::{self, TrainingRow},
    },
    posting::{self, Need, Posting, Requirement},
    resume::Resume,
    skills::Vocabulary,
};
use serde::Deserialize;
use serde_json::{Value, json};

/// The day on which the labels count years.
const LABELLED_ON: Date = Date::constant(2026, 1, 15);

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Request {
    /// The line classifier's input for each passage of a posting.
    Passages(String),
    /// What is read from a resume or a posting, and the texts that need vectors.
    Resume(String),
    Posting(LabelledPosting),
    Pairs {
        want: Want,
        resume: String,
        postings: Vec<LabelledPosting>,
    },
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Want {
    Standing,
    Retriever,
    Reader,
    OpenRows,
    Signals,
    Verdict,
}

#[derive(Deserialize)]
struct LabelledPosting {
    text: String,
    /// The rows that have labels, in the place of those that would be listed today.
    rows: Option<Vec<String>>,
    #[serde(default)]
    readings: Vec<Reading>,
}

struct Server {
    vectors: KnownVectors,
    /// A posting is in many pairs.
    parsed: HashMap<String, Posting>,
}

fn main() -> io::Result<()> {
    let vectors = env::args().nth(1).map(fs::read).transpose()?;
    let mut server = Server {
        vectors: KnownVectors::from_bytes(&vectors.unwrap_or_default(), DIMENSION),
        parsed: HashMap::new(),
    };
    for line in io::stdin().lock().lines() {
        let answer = server.answer(serde_json::from_str(&line?)?);
        writeln!(io::stdout(), "{}", answer.unwrap_or_default())?;
    }
    Ok(())
}

impl Server {
    fn answer(&mut self, request: Request) -> Result<Value> {
        Ok(match request {
            Request::Passages(text) => json!(posting::line_features(&text)),
            Request::Resume(text) => {
                let resume = Resume::parse(&Document::from_text(&text))?;
                let read = json!({"chunks": resume.chunks(), "roles": resume.roles});
                let (vocabulary, chunks) = (Vocabulary::builtin(), Vec::new());
                let prepared =
                    Candidate::prepare(resume, chunks, str::to_owned, vocabulary, LABELLED_ON);
                json!({"read": read, "texts": prepared.texts()})
            }
            Request::Posting(labelled) => {
                let posting = self.posting(&labelled)?;
                let job = Job::prepare(posting.clone(), Vocabulary::builtin())?;
                json!({"read": posting, "stems": training::stems(&posting), "texts": job.texts()})
            }
            Request::Pairs {
                want,
                resume,
                postings,
            } => {
                let candidate = self.candidate(&resume)?;
                let pair = |posting| self.pair(want, &candidate, posting).unwrap_or_default();
                postings.iter().map(pair).collect()
            }
        })
    }

    fn pair(
        &mut self,
        want: Want,
        candidate: &Candidate,
        labelled: &LabelledPosting,
    ) -> Result<Value> {
        let (vocabulary, posting) = (Vocabulary::builtin(), self.posting(labelled)?);
        let job = self.embedded(Job::prepare(posting, vocabulary)?);
        let standing = Standing::new(&job, candidate, vocabulary, Side::Seeking);
        let rows = (0..job.posting.requirements.len())
            .map(|at| TrainingRow::new(at, &job, candidate, &standing));
        let unread = || Comparison::prepare(&job, candidate, &standing, vocabulary);
        Ok(match want {
            Want::Standing => training::standing(&standing),
            Want::Retriever => rows
                .map(|row| row.map(TrainingRow::for_retriever))
                .collect(),
            Want::Reader => rows.map(|row| row.map(TrainingRow::for_reader)).collect(),
            Want::OpenRows => json!(unread().inputs()),
            Want::Signals => unread().finish(&labelled.readings).training_signals(),
            Want::Verdict => {
                let comparison = unread().finish(&labelled.readings);
                let opinion = Opinion::local(&job.posting, &standing);
                json!(comparison.decide(opinion, &Profile::default(), &[]))
            }
        })
    }

    fn posting(&mut self, labelled: &LabelledPosting) -> Result<Posting> {
        if !self.parsed.contains_key(&labelled.text) {
            self.parsed
                .insert(labelled.text.clone(), Posting::parse(&labelled.text)?);
        }
        let mut posting = self.parsed[&labelled.text].clone();
        if let Some(rows) = &labelled.rows {
            let row = |text: &String| {
                let listed = posting
                    .requirements
                    .iter()
                    .find(|listed| listed.text == *text);
                listed
                    .cloned()
                    .unwrap_or_else(|| Requirement::listed(text, Need::Required))
            };
            posting.requirements = rows.iter().map(row).collect();
        }
        Ok(posting)
    }

    fn candidate(&self, text: &str) -> Result<Candidate> {
        let resume = Resume::parse(&Document::from_text(text))?;
        let chunks = resume.chunks().into_iter();
        let lines = chunks
            .map(|chunk| (chunk.clone(), self.vector(&chunk.text)))
            .collect();
        let vocabulary = Vocabulary::builtin();
        Ok(self.embedded(Candidate::prepare(
            resume,
            lines,
            str::to_owned,
            vocabulary,
            LABELLED_ON,
        )))
    }

    fn embedded<T>(&self, waiting: Unembedded<T>) -> T {
        let vectors = waiting
            .texts()
            .into_iter()
            .map(|text| self.vector(text))
            .collect();
        waiting.finish(vectors)
    }

    fn vector(&self, text: &str) -> Vector {
        let vector = self.vectors.get(text).cloned();
        vector.unwrap_or_else(|| panic!("the file has no vector for {text:?}"))
    }
}

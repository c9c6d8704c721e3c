//! Drives the real binary, with the real model, in a temporary home at a fixed date.
//! One test program, because each one is linked separately.

mod accuracy;
mod dashboard;
mod drive;
mod evaluate;
#[cfg(unix)]
mod faults;
mod fences;
mod files;
mod ingest;
mod inspect;
mod interface;
#[cfg(target_os = "linux")]
mod limits;
mod matching;
mod mcp;
mod notion;
mod proof;
mod publish;
mod qdrant;
mod rank;
mod released_data;
mod review;
mod saved_elsewhere;
mod scan;
mod setup;
mod stored_postings;
mod stored_resumes;
mod support;
mod track;
mod transfer;
mod urls;
mod verbose;
mod verdicts;
mod week;

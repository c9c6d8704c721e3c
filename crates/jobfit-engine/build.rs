//! Works out `ReaderVersion` from the code and the word lists, so that nobody has to remember to
//! raise a number after changing a rule.

use std::{
    fs,
    hash::{DefaultHasher, Hash, Hasher},
    io,
    path::Path,
};

/// A packaged crate lacks its neighbours' folders. Their versions are tied to this crate's, which
/// stands in for them there.
const SOURCES: [&str; 4] = [
    "src",
    "data",
    "../jobfit-base/src",
    "../jobfit-document/src",
];

fn main() -> io::Result<()> {
    let mut hasher = DefaultHasher::new();
    for folder in SOURCES.iter().map(Path::new).filter(|path| path.exists()) {
        println!("cargo::rerun-if-changed={}", folder.display());
        hash_files(folder, &mut hasher)?;
    }
    let (release, digest) = (env!("CARGO_PKG_VERSION"), hasher.finish());
    println!("cargo::rustc-env=JOBFIT_READER_VERSION={release}+{digest:016x}");
    Ok(())
}

fn hash_files(folder: &Path, hasher: &mut DefaultHasher) -> io::Result<()> {
    let entries = folder.read_dir()?.map(|entry| Ok(entry?.path()));
    let mut paths = entries.collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    for path in paths {
        if path.is_dir() {
            hash_files(&path, hasher)?;
        } else {
            fs::read(path)?.hash(hasher);
        }
    }
    Ok(())
}

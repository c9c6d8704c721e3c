//! Writes a ranking as Markdown, HTML, CSV and JSON. Text from a resume, a posting or a file name
//! is escaped for each format.

mod html;
mod markdown;
mod outline;
mod table;

use std::{fs, io, path::Path};

use jobfit_base::error::{Error, Result};
use serde::Serialize;

pub(crate) use self::{
    markdown::markdown,
    outline::{flag_names, overview, tally},
};
use crate::{app::Ranking, domain::sheet, system::disk};

/// The paths of one ranking's reports.
#[derive(Debug, Serialize)]
pub(crate) struct Reports {
    pub markdown: String,
    pub html: String,
    pub csv: String,
    pub json: String,
}

/// Makes sure that reports can be written to `folder`, before the work of a ranking is done.
pub(crate) fn prepare(folder: &Path) -> Result<()> {
    let tried = fs::create_dir_all(folder).and_then(|()| tempfile::tempfile_in(folder));
    tried.map(drop).map_err(|cause| {
        Error::file("write to", folder, &cause)
            .with_hint("Give --output a folder that you may write to.")
    })
}

/// Writes all four reports or none. If the names are taken, a number is added, so an earlier
/// ranking is never overwritten.
pub(crate) fn write(
    ranking: &Ranking,
    folder: &Path,
    now: jiff::civil::DateTime,
) -> Result<Reports> {
    let json = serde_json::to_string_pretty(ranking).map_err(Error::internal)? + "\n";
    let csv = sheet::write_csv(table::rows(ranking))?;
    let csv = with_bom_if_needed(csv);
    let contents = [markdown(ranking), html::page(ranking)?, csv, json];
    for attempt in 1.. {
        let mut stamp = now.strftime("%Y%m%d_%H%M%S").to_string();
        if attempt > 1 {
            stamp += &format!("_{attempt}");
        }
        let names = [
            ("match_report", "md"),
            ("match_report", "html"),
            ("match_report", "csv"),
            ("scores", "json"),
        ];
        let paths =
            names.map(|(name, extension)| folder.join(format!("{name}_{stamp}.{extension}")));
        let texts = contents.iter().map(String::as_str);
        let files: Vec<_> = paths.iter().map(|path| path.as_path()).zip(texts).collect();
        match disk::write_new(&files) {
            Err(cause) if cause.kind() == io::ErrorKind::AlreadyExists => {}
            Err(cause) => return Err(Error::file("write to", folder, &cause)),
            Ok(()) => {
                let [markdown, html, csv, json] =
                    paths.map(|path| path.to_string_lossy().into_owned());
                return Ok(Reports {
                    markdown,
                    html,
                    csv,
                    json,
                });
            }
        }
    }
    unreachable!("a folder holds fewer files than there are numbers")
}

/// Writes a CSV file that maps each label of a blind ranking to its resume. It reveals the names,
/// so it is kept apart from the reports.
pub(crate) fn write_key(key: &[(String, String)], path: &Path) -> Result<()> {
    let rows = key
        .iter()
        .map(|(label, source)| vec![label.clone(), source.clone()]);
    let header = vec!["Label".to_owned(), "File".to_owned()];
    let csv = sheet::write_csv([header].into_iter().chain(rows))?;
    disk::write_atomically(path, &with_bom_if_needed(csv))
}

/// Excel reads a file as UTF-8 only if it starts with a byte order mark.
fn with_bom_if_needed(csv: String) -> String {
    if csv.is_ascii() {
        csv
    } else {
        format!("\u{feff}{csv}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_rankings_in_one_second_keep_their_own_files() {
        let folder = tempfile::tempdir().unwrap();
        let now = "2026-01-15T09:30:00".parse().unwrap();
        let [first, second] = [1, 2].map(|total| {
            let ranking = Ranking {
                total,
                ..Ranking::default()
            };
            write(&ranking, folder.path(), now).unwrap()
        });
        assert!(first.json.ends_with("scores_20260115_093000.json"));
        assert!(second.html.ends_with("match_report_20260115_093000_2.html"));
        let json = fs::read_to_string(first.json).unwrap();
        assert!(json.contains("\"total\": 1"));
        assert_eq!(folder.path().read_dir().unwrap().count(), 8);
    }
}

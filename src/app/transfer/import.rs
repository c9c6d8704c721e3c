//! Reading a file, and adding what the tracker lacks.

use std::{collections::BTreeMap, path::Path};

use jobfit_base::{
    error::Result,
    text::{decode, shorten},
};

use super::{
    entry::PortableEntry,
    export::JsonExport,
    foreign, own_table,
    plan::{ImportPlan, ImportStep},
    report::{RowLocation, RowOutcome, Transferred, Warnings},
};
use crate::{
    app::{Tracker, Transfers},
    domain::sheet::{
        self,
        meaning::{Calendar, DateOrder, Statuses, sections},
    },
    store::tracking::{Schema, WriteMode},
    system::disk,
};

/// Room for a JSON export of ten thousand applications with their postings and verdicts.
const MAX_FILE_BYTES: u64 = 512 << 20;
const MAX_NAME_CHARS: usize = 60;

/// An application in a file.
pub(super) struct FileRow {
    pub place: RowLocation,
    pub entry: PortableEntry,
    /// jobfit wrote it, so it is an application of its own however much it resembles another.
    pub is_from_export: bool,
}

/// Reads a file's tables one after the other, and gathers their applications and warnings.
pub(crate) struct ImportReader<'a> {
    pub schema: &'a Schema,
    pub calendar: Calendar,
    pub statuses: Statuses<'a>,
    pub(super) found: Vec<FileRow>,
    /// What each heading was taken for.
    pub columns: BTreeMap<String, String>,
    pub(super) warnings: Warnings,
}

impl<'a> ImportReader<'a> {
    pub fn of(bytes: &[u8], schema: &'a Schema, calendar: Calendar) -> Result<Self> {
        let mut reader = Self {
            schema,
            calendar,
            statuses: statuses(schema),
            found: Vec::new(),
            columns: BTreeMap::new(),
            warnings: Warnings::default(),
        };
        for warning in &schema.warnings {
            reader.warnings.about_file(warning);
        }
        if let Some(tables) = sheet::read_workbook(bytes)? {
            reader.read_tables(tables)?;
            return Ok(reader);
        }
        let decoded = decode(bytes)?;
        if let Some(note) = decoded.note() {
            reader.warnings.about_file(note);
        }
        let text = decoded.text();
        let Some(entries) = JsonExport::read(&text)? else {
            reader.read_tables(sheet::read_text(&text)?)?;
            return Ok(reader);
        };
        let rows = entries.into_iter().zip(1..).map(|(entry, row)| FileRow {
            place: RowLocation { table: None, row },
            entry,
            is_from_export: true,
        });
        reader.found.extend(rows);
        Ok(reader)
    }

    fn read_tables(&mut self, tables: Vec<sheet::Table>) -> Result<()> {
        let (sections, passed_over) = sections(tables)?;
        for name in passed_over {
            let name = shorten(&name, MAX_NAME_CHARS);
            self.warnings.about_file(format!(
                "`{name}` is left out: it does not look like a list of applications"
            ));
        }
        let has_several = sections.iter().any(|other| other.name != sections[0].name);
        for section in &sections {
            let name = section.name.as_deref().filter(|_| has_several);
            let table = name.map(|name| shorten(name, MAX_NAME_CHARS));
            match own_table::recognise(section, self.schema) {
                Some(own) => own_table::read(section, own, table.as_deref(), self),
                None => foreign::read(section, table.as_deref(), self),
            }
            .map_err(|error| table.iter().fold(error, |error, table| error.about(table)))?;
        }
        Ok(())
    }
}

pub(super) fn statuses(schema: &Schema) -> Statuses<'_> {
    Statuses::new(&schema.statuses, &schema.stages)
}

impl Transfers {
    /// Adds the applications in the file at `path`, or on standard input for `-`, that are not
    /// tracked yet.
    pub(crate) async fn import_applications(
        &self,
        path: &Path,
        order: Option<DateOrder>,
        mode: WriteMode,
    ) -> Result<Transferred> {
        let (schema, today) = (self.tracker.schema()?, self.tracker.today());
        let (inputs, file, for_reader) = (self.inputs.clone(), path.to_owned(), schema.clone());
        let read = disk::blocking(move || {
            let bytes = inputs.read_supplied(&file, MAX_FILE_BYTES)?;
            let reader = ImportReader::of(&bytes, &for_reader, Calendar { today, order });
            let reader = reader.map_err(|error| error.about(file.display()))?;
            Ok((reader.found, reader.columns, reader.warnings))
        });
        let (found, columns, mut warnings) = read.await?;

        let import = self.tracker.write(mode, |tracker| async move {
            let tracked = tracker.tracked_before_adding(&schema, mode).await?;
            let mut plan = ImportPlan::new(found, tracked, &mut statuses(&schema), &mut warnings);
            plan.check().map_err(|error| error.about(path.display()))?;
            if mode == WriteMode::Write {
                apply(&mut plan, &tracker, &schema, &mut warnings).await?;
            }
            Ok(Transferred {
                path: path.display().to_string(),
                dry_run: mode == WriteMode::DryRun,
                import: Some(plan.report(columns)),
                exported: None,
                warnings: warnings.finish(),
            })
        });
        import.await
    }
}

/// Carries out the plan's steps, and gives its added rows their ids.
async fn apply(
    plan: &mut ImportPlan,
    tracker: &Tracker,
    schema: &Schema,
    warnings: &mut Warnings,
) -> Result<()> {
    let (mut new, mut unfinished, today) = (Vec::new(), Vec::new(), tracker.today());
    for step in std::mem::take(&mut plan.steps) {
        match step {
            ImportStep::Add(entry) => new.push(entry.into_new(schema, today)),
            ImportStep::Finish(job_id, entry) => {
                unfinished.push((job_id, entry.into_new(schema, today).record))
            }
        }
    }
    let created = tracker.add_all(schema, new, unfinished).await?;
    for warning in created.warnings {
        warnings.about_file(warning);
    }
    let rows = plan.rows.iter_mut();
    let added = rows.filter(|row| row.outcome == RowOutcome::Added);
    for (row, job_id) in added.zip(created.job_ids) {
        row.job_id = Some(job_id);
    }
    Ok(())
}

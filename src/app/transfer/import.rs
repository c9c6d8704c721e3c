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
    app::Tracker,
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

/// A file as far as it has been read.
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
        let (found, columns, warnings) = Default::default();
        let mut reader = Self {
            schema,
            calendar,
            statuses: statuses(schema),
            found,
            columns,
            warnings,
        };
        schema
            .warnings
            .iter()
            .for_each(|warning| reader.warnings.about_file(warning));
        if let Some(tables) = sheet::read_workbook(bytes)? {
            reader.read_tables(tables)?;
            return Ok(reader);
        }
        let decoded = decode(bytes)?;
        if let Some(note) = decoded.note() {
            reader.warnings.about_file(note);
        }
        let text = decoded.text();
        match JsonExport::read(&text)? {
            Some(entries) => {
                reader
                    .found
                    .extend(entries.into_iter().zip(1..).map(|(entry, row)| FileRow {
                        place: RowLocation { table: None, row },
                        entry,
                        is_from_export: true,
                    }))
            }
            None => reader.read_tables(sheet::read_text(&text)?)?,
        }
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
        let has_several = sections
            .iter()
            .any(|section| section.name != sections[0].name);
        for section in &sections {
            let table = section
                .name
                .as_deref()
                .filter(|_| has_several)
                .map(|name| shorten(name, MAX_NAME_CHARS));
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

impl Tracker {
    /// Adds the applications in the file at `path`, or on standard input for `-`, that are not
    /// tracked yet.
    pub(crate) async fn import_applications(
        &self,
        path: &Path,
        order: Option<DateOrder>,
        mode: WriteMode,
    ) -> Result<Transferred> {
        let (schema, today) = (self.schema()?, self.inputs.settings.today());
        let (tracker, file, for_reading) = (self.clone(), path.to_owned(), schema.clone());
        let read = disk::blocking(move || {
            let bytes = tracker.inputs.read_supplied(&file, MAX_FILE_BYTES)?;
            let reader = ImportReader::of(&bytes, &for_reading, Calendar { today, order });
            let ImportReader {
                found,
                columns,
                warnings,
                ..
            } = reader.map_err(|error| error.about(file.display()))?;
            Ok((found, columns, warnings))
        });
        let (found, columns, mut warnings) = read.await?;

        self.write(mode, |tracker| async move {
            if mode == WriteMode::Write {
                tracker.store.settle(&schema).await?;
            }
            let mut plan = ImportPlan::new(
                found,
                tracker.tracked(&schema).await?,
                &mut statuses(&schema),
                &mut warnings,
            );
            plan.check().map_err(|error| error.about(path.display()))?;
            if mode == WriteMode::Write {
                tracker
                    .apply_import(&mut plan, &schema, &mut warnings)
                    .await?;
            }
            Ok(Transferred {
                path: path.display().to_string(),
                dry_run: mode == WriteMode::DryRun,
                import: Some(plan.report(columns)),
                exported: None,
                warnings: warnings.finish(),
            })
        })
        .await
    }

    async fn apply_import(
        &self,
        plan: &mut ImportPlan,
        schema: &Schema,
        warnings: &mut Warnings,
    ) -> Result<()> {
        let (mut new, mut unfinished) = (Vec::new(), Vec::new());
        for step in std::mem::take(&mut plan.steps) {
            match step {
                ImportStep::Add(entry) => {
                    new.push(entry.into_new(schema, self.inputs.settings.today())?)
                }
                ImportStep::Finish(job_id, entry) => unfinished.push((
                    job_id,
                    entry.into_new(schema, self.inputs.settings.today())?.record,
                )),
            }
        }
        if !unfinished.is_empty() {
            self.records.apply(unfinished).await?;
        }
        if new.is_empty() {
            return Ok(());
        }
        let created = self.store.create_all(schema, new).await?;
        created
            .warnings
            .into_iter()
            .for_each(|warning| warnings.about_file(warning));
        let added = plan
            .rows
            .iter_mut()
            .filter(|row| row.outcome == RowOutcome::Added);
        added
            .zip(created.job_ids)
            .for_each(|(row, job_id)| row.job_id = Some(job_id));
        Ok(())
    }
}

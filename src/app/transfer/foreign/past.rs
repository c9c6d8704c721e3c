//! The history that a row's status and dates imply.

use jiff::civil::Date;
use jobfit_base::text::regex;

use super::{Cells, layout::ColumnUse, with_link};
use crate::{
    app::transfer::{
        entry::{PortableEntry, PortableEvent},
        import::ImportReader,
    },
    domain::{
        insight::Stage,
        sheet::meaning::{ColumnMeaning, DateCell, ImportedStatus, is_blank},
    },
    store::tracking::EventKind,
};

/// The stages that can have a column of their own, in order.
const STAGES: [Stage; 5] = [
    Stage::Applied,
    Stage::Screen,
    Stage::Interview,
    Stage::Offer,
    Stage::Rejected,
];

pub(super) struct ImpliedHistory<'a> {
    cells: &'a Cells<'a>,
    today: Date,
    /// Each status that the application has had, with its day if the row gives one. The present one
    /// is last.
    steps: Vec<PastStatus>,
    status: Option<String>,
    added_on: Option<Date>,
    /// The columns that were read into the history. Cells of the others are kept as extra columns.
    used: Vec<ColumnMeaning>,
}

struct PastStatus {
    name: String,
    stage: Option<Stage>,
    on: Option<Date>,
}

impl<'a> ImpliedHistory<'a> {
    pub fn of(
        cells: &'a Cells<'a>,
        status: Option<&ImportedStatus>,
        reader: &mut ImportReader,
    ) -> Self {
        let mut past = Self {
            cells,
            today: reader.calendar.today,
            steps: Vec::new(),
            status: None,
            added_on: None,
            used: Vec::new(),
        };
        past.added_on = past.day(ColumnMeaning::AddedOn);
        past.read_trail(reader);
        past.read_stages(status, reader);
        match status {
            Some(status) => past.end_with(status, reader),
            None => past.status = past.implied_status(reader),
        }
        past.added_on = past.added_on.or_else(|| past.day(ColumnMeaning::Date));
        past
    }

    /// The day in a column, unless it is in the future. Marks the column as used.
    fn day(&mut self, meaning: ColumnMeaning) -> Option<Date> {
        let day = self.cells.when(meaning).day();
        let day = day.filter(|day| *day <= self.today)?;
        self.used.push(meaning);
        Some(day)
    }

    /// Adds a step, or gives its day to one that is known already.
    fn reach(&mut self, stage: Stage, on: Option<Date>, reader: &ImportReader) {
        match self.steps.iter_mut().find(|step| step.stage == Some(stage)) {
            Some(step) => step.on = on.or(step.on),
            None => self.steps.push(PastStatus {
                name: reader.statuses.name_of(stage).to_owned(),
                stage: Some(stage),
                on,
            }),
        }
    }

    /// Reads "Applied > Phone screen (2025-03-04) > Rejected".
    fn read_trail(&mut self, reader: &mut ImportReader) {
        let trail = self.cells.text(ColumnMeaning::Trail).unwrap_or_default();
        for part in trail.split([',', ';', '|', '>', '→', '\n']) {
            let on = regex!(r"[0-9]{4}-[0-9]{2}-[0-9]{2}")
                .find(part)
                .and_then(|day| day.as_str().parse().ok());
            let words = part.replace(|c: char| !c.is_alphabetic(), " ");
            let stage = reader.statuses.read(words.trim()).stage;
            if let Some(stage) = stage.filter(|_| on.is_none_or(|on| on <= self.today)) {
                self.reach(stage, on, reader);
            }
        }
    }

    fn read_stages(&mut self, status: Option<&ImportedStatus>, reader: &ImportReader) {
        // Some trackers fill in their date of applying when a job is only saved.
        if status.is_some_and(|status| status.stage == Some(Stage::Saved)) {
            let applied = ColumnMeaning::Reached(Stage::Applied);
            self.added_on = self.added_on.or_else(|| self.day(applied));
            return;
        }
        let has_applied = status.is_some_and(|status| status.reached >= Stage::Applied);
        for stage in STAGES {
            let column = ColumnMeaning::Reached(stage);
            let (when, mut on) = (self.cells.when(column), self.day(column));
            if stage == Stage::Applied
                && matches!(when, DateCell::Blank | DateCell::Yes)
                && (has_applied || when == DateCell::Yes)
            {
                on = self.day(ColumnMeaning::Date);
            }
            if on.is_some() || when == DateCell::Yes {
                self.reach(stage, on, reader);
            }
        }
    }

    fn end_with(&mut self, status: &ImportedStatus, reader: &ImportReader) {
        if status.reached > Stage::Applied && status.stage > Some(Stage::Accepted) {
            self.reach(status.reached, None, reader);
        }
        let is_present = |step: &PastStatus| step.stage.is_some() && step.stage == status.stage;
        let known = self.steps.iter().position(is_present);
        let on = known.and_then(|at| self.steps.remove(at).on);
        let on = on.or_else(|| self.day(ColumnMeaning::StatusOn));
        self.steps.push(PastStatus {
            name: status.name.clone(),
            stage: status.stage,
            on,
        });
        self.status = Some(status.name.clone());
    }

    /// The status that the dates imply, for a row that names none.
    fn implied_status(&self, reader: &ImportReader) -> Option<String> {
        let is_only_saved = self.added_on.is_some()
            || self.cells.when(ColumnMeaning::Reached(Stage::Applied)) == DateCell::No;
        let saved = || is_only_saved.then(|| reader.statuses.name_of(Stage::Saved).to_owned());
        let last = self.steps.last();
        last.map(|step| step.name.clone()).or_else(saved)
    }

    /// Gives `entry` its status, history and archived state. Returns the columns that those were
    /// taken from.
    pub fn write_into(
        mut self,
        entry: &mut PortableEntry,
        reader: &mut ImportReader,
    ) -> Vec<ColumnMeaning> {
        let contact_on = self.day(ColumnMeaning::ContactOn);
        let archived_on = self.day(ColumnMeaning::ArchivedOn);
        let days = self.steps.iter().map(|step| step.on);
        let days = days.chain([self.added_on, contact_on, archived_on]);
        let added_on = days.flatten().min().unwrap_or(self.today);
        let history = &mut entry.history;
        history.push(PortableEvent::new(added_on, EventKind::Created, None));

        let mut last = added_on;
        for PastStatus { name, stage, on } in &self.steps {
            // No day is made up, except for a step that a later rejection would otherwise erase
            // from the funnel.
            let must_stay =
                stage.is_some_and(|stage| (Stage::Screen..=Stage::Offer).contains(&stage));
            let Some(on) = on.or(must_stay.then_some(last)) else {
                continue;
            };
            history.push(PortableEvent::new(on, EventKind::Status, Some(name)));
            last = last.max(on);
        }
        let notes = self.cells.cell(ColumnMeaning::Notes);
        if let Some(notes) = notes.filter(|cell| !is_blank(&cell.text)).map(with_link) {
            history.push(PortableEvent::new(added_on, EventKind::Note, Some(&notes)));
        }
        history.extend(contact_on.map(|on| PortableEvent::new(on, EventKind::Contact, None)));

        let flag = self.cells.when(ColumnMeaning::Archived);
        if matches!(flag, DateCell::Yes | DateCell::No) {
            self.used.push(ColumnMeaning::Archived);
        }
        let archived_on = archived_on.or_else(|| self.day(ColumnMeaning::Archived));
        entry.archived = flag == DateCell::Yes || (flag != DateCell::No && archived_on.is_some());
        if let Some(on) = archived_on.filter(|_| entry.archived) {
            history.push(PortableEvent::new(on, EventKind::Archived, None));
        }
        history.sort_by_key(|event| event.on);
        entry.status = self.status.take();
        self.warn_of_dates(reader);
        self.used
    }

    fn warn_of_dates(&self, reader: &mut ImportReader) {
        let columns = self.cells.columns.iter().enumerate();
        for (index, column) in columns.filter(|(_, column)| column.purpose == ColumnUse::Read) {
            let fault = match self.cells.when_in(index) {
                DateCell::Unreadable => "is not a date, and is kept as text",
                DateCell::Day(day) if day > self.today => {
                    "is in the future, so it is kept but is no part of the history"
                }
                DateCell::Recent(_) => "has no year, so the last such day is taken",
                _ => continue,
            };
            let warning = format!("`{}` {fault}", column.heading);
            reader.warnings.about(self.cells.place, warning);
        }
    }
}

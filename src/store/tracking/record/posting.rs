//! A saved posting. Its text is the record; its parse is a cache, made again when it is old.

use jobfit_base::{
    error::{Error, Result},
    text::Sketch,
};
use jobfit_engine::{
    posting::{Posting, Provenance},
    version::ReaderVersion,
};
use serde::Deserialize;
use serde_json::{Map, Value, json};

const VERSION_KEY: &str = "reader_version";
const PROVENANCE_KEY: &str = "provenance";

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct SavedPosting {
    pub text: String,
    /// JSON: the [`Posting`] without its text, and the two keys above, which version 0.1 did not
    /// write. `None` for imported text, which need not be a posting at all.
    pub(super) parse: Option<String>,
}

impl SavedPosting {
    pub fn new(posting: &Posting) -> Result<Self> {
        let mut parse = serde_json::to_value(posting).map_err(Error::internal)?;
        parse["text"] = "".into();
        parse[PROVENANCE_KEY] = json!(Provenance::of(posting));
        parse[VERSION_KEY] = json!(ReaderVersion::current());
        Ok(Self {
            text: posting.text.clone(),
            parse: Some(parse.to_string()),
        })
    }

    /// From an import. `parse` is what [`Self::exported_parse`] gave, in any version of jobfit.
    pub fn imported(text: String, parse: Option<Value>) -> Self {
        let parse = parse.map(|parse| parse.to_string());
        Self { text, parse }
    }

    /// Today's parse, or the stored one if today's reader refuses the text. It has no version, so
    /// whoever imports it reads the text again, edits included.
    pub fn exported_parse(&self) -> Option<Value> {
        let fresh = self.read().ok().and_then(|read| self.refreshed(&read));
        let mut parse = fresh.as_ref().unwrap_or(self).parse_keys()?;
        parse.shift_remove(VERSION_KEY);
        Some(parse.into())
    }

    pub fn sketch(&self) -> Sketch {
        Sketch::of(&self.text)
    }

    /// The posting as today's reader reads it. It fails if that reader refuses the text.
    pub fn read(&self) -> Result<Posting> {
        if let Some(posting) = self.current_parse() {
            return Ok(posting);
        }
        let Some(mut parse) = self.parse_keys() else {
            return Posting::parse(&self.text);
        };
        let (title, version) = (parse.get("title"), parse.get(VERSION_KEY));
        tracing::debug!(?title, ?version, "reading a saved posting again");
        let stored = parse.get(PROVENANCE_KEY).map(Provenance::deserialize);
        let provenance = stored.and_then(Result::ok).unwrap_or_else(|| {
            // One fact whose form has changed must not cost the others.
            parse.retain(|key, value| Posting::deserialize(json!({ key: value })).is_ok());
            parse.insert("text".into(), self.text.as_str().into());
            Provenance::infer(&Posting::deserialize(parse).unwrap_or_default())
        });
        provenance.read_again(&self.text)
    }

    /// What to store now that [`Self::read`] gave `posting`. `None` if the stored parse is current,
    /// or if the text is markup, of which the posting's quotes are no slices.
    pub(super) fn refreshed(&self, posting: &Posting) -> Option<Self> {
        let is_needed = posting.text == self.text && self.current_parse().is_none();
        is_needed.then(|| Self::new(posting).ok())?
    }

    fn current_parse(&self) -> Option<Posting> {
        let parse = self.parse_keys()?;
        let version = ReaderVersion::deserialize(parse.get(VERSION_KEY)?).ok()?;
        let provenance = Provenance::deserialize(parse.get(PROVENANCE_KEY)?).ok()?;
        let posting = Posting {
            text: self.text.clone(),
            source_fields: provenance.fields,
            ..Posting::deserialize(parse).ok()?
        };
        version.is_current().then_some(posting)
    }

    fn parse_keys(&self) -> Option<Map<String, Value>> {
        serde_json::from_str(self.parse.as_deref()?).ok()
    }
}

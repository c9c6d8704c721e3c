//! The content of forms, the reusable drawings of a PDF. pdf_oxide decrypts a page's content for
//! us, but not theirs.

use pdf_oxide::{
    PdfDocument,
    encryption::EncryptionHandler,
    object::{Object, ObjectRef},
};

/// The key to a file's streams. There is one only for a file that is encrypted with the empty
/// password.
pub(super) struct StreamKey(Option<EncryptionHandler>);

impl StreamKey {
    pub fn of(pdf: &PdfDocument) -> Self {
        let open = || {
            let entry = |key: &str| pdf.resolve_object(pdf.trailer().as_dict()?.get(key)?).ok();
            let id =
                entry("ID").and_then(|ids| Some(ids.as_array()?.first()?.as_string()?.to_vec()));
            let mut handler =
                EncryptionHandler::new(&entry("Encrypt")?, id.unwrap_or_default()).ok()?;
            handler.authenticate(b"").ok()?.then_some(handler)
        };
        Self(open())
    }

    pub fn content(&self, form: &Object, reference: ObjectRef) -> Option<Vec<u8>> {
        let Some(handler) = &self.0 else {
            return form.decode_stream_data().ok();
        };
        let (id, generation) = (reference.id, reference.r#gen.into());
        let decrypt = |data: &[u8]| handler.decrypt_stream(data, id, generation);
        form.decode_stream_data_with_decryption(Some(&decrypt), id, generation)
            .ok()
    }
}

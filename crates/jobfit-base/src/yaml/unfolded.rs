//! Measures what YAML's aliases unfold to, without building it. The parser limits their number, not
//! their size.

use std::{cell::Cell, fmt};

use serde::de::{
    DeserializeSeed, Deserializer, EnumAccess, Error, MapAccess, SeqAccess, VariantAccess, Visitor,
};

pub(super) const MAX_BYTES: usize = 32 << 20;
/// About what a value takes in memory, besides its text.
const VALUE_BYTES: usize = 64;

pub(super) fn is_too_large(text: &str) -> bool {
    let bytes = Cell::new(0);
    if text.contains('&') && text.contains('*') {
        // Any other fault is reported by the real parse, with its line.
        let _ = Measure(&bytes).deserialize(serde_norway::Deserializer::from_str(text));
    }
    bytes.get() > MAX_BYTES
}

#[derive(Clone, Copy)]
struct Measure<'a>(&'a Cell<usize>);

impl Measure<'_> {
    fn add<E: Error>(self, bytes: usize) -> Result<(), E> {
        self.0.update(|total| total + bytes);
        if self.0.get() > MAX_BYTES {
            Err(E::custom("too large"))
        } else {
            Ok(())
        }
    }
}

impl<'de> DeserializeSeed<'de> for Measure<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        self.add(VALUE_BYTES)?;
        deserializer.deserialize_any(self)
    }
}

macro_rules! without_text {
    ($($visit:ident($($kind:ty)?)),+) => {
        $(fn $visit<E: Error>(self $(, _: $kind)?) -> Result<(), E> { Ok(()) })+
    };
}

impl<'de> Visitor<'de> for Measure<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any value")
    }

    without_text!(visit_unit(), visit_none(), visit_bool(bool), visit_f64(f64));
    without_text!(
        visit_i64(i64),
        visit_u64(u64),
        visit_i128(i128),
        visit_u128(u128)
    );

    fn visit_str<E: Error>(self, text: &str) -> Result<(), E> {
        self.add(text.len())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        while list.next_element_seed(self)?.is_some() {}
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        while map.next_entry_seed(self, self)?.is_some() {}
        Ok(())
    }

    /// A value with a `!tag`.
    fn visit_enum<A: EnumAccess<'de>>(self, tagged: A) -> Result<(), A::Error> {
        tagged.variant_seed(self)?.1.newtype_variant_seed(self)
    }
}

//! Enums whose values have fixed wording in JSON, files and the terminal.

/// Defines an enum with one label per value. It is written with its label and read back ignoring
/// case, because people and models do not always keep it.
///
/// With `stored in snake_case` after the name, the label is only the wording for a sentence
/// ("full-time"), and JSON has the value's own name (`full_time`).
#[macro_export]
macro_rules! labelled_enum {
    (@label $name:ident { $($value:ident = $label:literal,)+ }) => {
        impl $name {
            /// The value as people read it.
            pub fn label(self) -> &'static str {
                match self {
                    $(Self::$value => $label,)+
                }
            }
        }
    };
    ($(#[$meta:meta])* $visibility:vis enum $name:ident stored in snake_case { $($(#[$value_meta:meta])* $value:ident = $label:literal,)+ }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
        #[serde(rename_all = "snake_case")]
        $visibility enum $name {
            $($(#[$value_meta])* $value,)+
        }

        $crate::labelled_enum!(@label $name { $($value = $label,)+ });
    };
    ($(#[$meta:meta])* $visibility:vis enum $name:ident { $($(#[$value_meta:meta])* $value:ident = $label:literal,)+ }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
        $visibility enum $name {
            $($(#[$value_meta])* #[serde(rename = $label)] $value,)+
        }

        $crate::labelled_enum!(@label $name { $($value = $label,)+ });

        impl $name {
            #[doc(hidden)]
            pub fn from_label(text: &str) -> Result<Self, String> {
                [$(Self::$value),+]
                    .into_iter()
                    .find(|value| value.label().eq_ignore_ascii_case(text.trim()))
                    .ok_or_else(|| format!("`{text}` is not one of: {}", [$($label),+].join(", ")))
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.label())
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                Self::from_label(&<String as serde::Deserialize>::deserialize(deserializer)?).map_err(serde::de::Error::custom)
            }
        }

        impl schemars::JsonSchema for $name {
            fn schema_name() -> std::borrow::Cow<'static, str> {
                stringify!($name).into()
            }

            fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
                schemars::json_schema!({ "type": "string", "enum": [$($label),+] })
            }
        }
    };
}
pub use labelled_enum;

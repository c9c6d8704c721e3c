//! A signal is one number that the rules work out and a trained model reads.

/// Defines a set of named signals. A model reads them in this order, so a change to the set, or to
/// what one of them means, calls for training that model again.
macro_rules! signals {
    ($(#[$meta:meta])* $name:ident { $($(#[$field_meta:meta])* $field:ident,)+ }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, Default, serde::Serialize)]
        pub struct $name {
            $($(#[$field_meta])* pub $field: f32,)+
        }

        impl $name {
            pub fn values(&self) -> Vec<f32> {
                vec![$(self.$field),+]
            }
        }
    };
}
pub(super) use signals;

/// A condition as a signal: 1 or 0.
pub(super) fn flag(condition: bool) -> f32 {
    f32::from(u8::from(condition))
}

/// The mean, or 0 for no values.
pub(super) fn mean(values: impl IntoIterator<Item = f32>) -> f32 {
    let (sum, count) = values
        .into_iter()
        .fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    if count > 0.0 { sum / count } else { 0.0 }
}

/// The largest value, or 0 if none is above 0.
pub(super) fn max(values: impl IntoIterator<Item = f32>) -> f32 {
    values.into_iter().fold(0.0, f32::max)
}

/// The mean of the `count` largest values.
pub(super) fn top_mean(values: impl IntoIterator<Item = f32>, count: usize) -> f32 {
    let mut values: Vec<_> = values.into_iter().collect();
    values.sort_by(|a, b| b.total_cmp(a));
    mean(values.into_iter().take(count))
}

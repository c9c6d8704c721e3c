//! Runs one suite of behaviour tests against a back end.

/// Defines a test for each function `$name` of the module `$suite`, called with `&$back_end`.
/// A nested module goes in parentheses. The attributes in brackets go on each test.
macro_rules! run_suite {
    ($suite:tt, $attributes:tt, $back_end:expr, $($name:ident)*) => {
        $($crate::store::contract::run_suite!(@one $suite, $attributes, $back_end, $name);)*
    };
    (@one $suite:ident, $attributes:tt, $back_end:expr, $name:ident) => {
        $crate::store::contract::run_suite!(@one ($suite), $attributes, $back_end, $name);
    };
    (@one ($($module:ident)::+), [$($attribute:tt)*], $back_end:expr, $name:ident) => {
        #[tokio::test(flavor = "multi_thread")]
        $($attribute)*
        async fn $name() {
            $crate::store::$($module)::+::contract::$name(&$back_end).await;
        }
    };
}
pub(crate) use run_suite;

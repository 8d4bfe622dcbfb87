//! How the table is written down.

use super::{Handler, Parameter};
use crate::lang::HostType;

/// A family of functions that differ only in the suffix of their names.
pub(super) struct Row {
    /// The names, with alternatives in braces, as in `glColor{3,4}{f,ub}{,v}`.
    pub names: &'static str,
    pub summary: &'static str,
    pub parameters: &'static [Parameter],
    pub result: HostType,
    pub handler: Handler,
}

/// Declares `ROWS`. A row is its summary, `"names"(parameter: KIND "meaning", ...)`, an optional
/// `-> result`, and `=> handler;`.
macro_rules! rows {
    ($(
        $(#[doc = $summary:literal])+
        $names:literal ($($name:ident: $kind:ident $(($($detail:tt)*))? $meaning:literal),* $(,)?)
        $(-> $result:path)? => $handler:expr;
    )+) => {
        pub(super) const ROWS: &[Row] = &[$(Row {
            names: $names,
            summary: concat!($($summary),+).trim_ascii(),
            parameters: &[$(
                Parameter { name: stringify!($name), meaning: $meaning, kind: $kind $(($($detail)*))? }
            ),*],
            result: [$($result,)? HostType::Void][0],
            handler: $handler,
        }),+];
    };
}

impl Row {
    /// The part of its names that is the same for all.
    pub(super) fn stem(&self) -> &'static str {
        self.names.split('{').next().unwrap_or_default()
    }

    /// Each of its names.
    pub(super) fn expand(&self) -> Vec<String> {
        self.names.split(['{', '}']).fold(vec![String::new()], |names, alternatives| {
            names
                .iter()
                .flat_map(|name| alternatives.split(',').map(move |part| format!("{name}{part}")))
                .collect()
        })
    }
}

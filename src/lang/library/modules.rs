//! The parts of the library that are written in C++. Each is parsed when a process first needs it.

use std::sync::OnceLock;

use bumpalo::Bump;

use super::{has_word, is_type};
use crate::lang::code::LIBRARY_FILE;
use crate::lang::syntax::{Node, parse};
use crate::lang::token::{Dialect, tokenize};
use crate::source::Diagnostic;

pub(in crate::lang) struct Module {
    /// The types that it declares, separated by spaces.
    pub(super) types: &'static str,
    /// Its other names.
    pub(super) values: &'static str,
    source: &'static str,
    items: OnceLock<Result<&'static [Node<'static>], Diagnostic>>,
}

impl Module {
    const fn new(source: &'static str, types: &'static str, values: &'static str) -> Self {
        Self { types, values, source, items: OnceLock::new() }
    }

    /// Its declarations.
    pub fn items(&self) -> Result<&'static [Node<'static>], Diagnostic> {
        let parse = || {
            let arena = Box::leak(Box::new(Bump::new()));
            Ok(parse(arena, tokenize(self.source, LIBRARY_FILE).collect(), Dialect::Cpp, &is_type)?.items)
        };
        self.items.get_or_init(parse).clone()
    }
}

pub(in crate::lang) static MODULES: [Module; 1] =
    [Module::new(include_str!("cpp/utility.h"), "pair", "min max swap")];

/// The index of the module that declares `name`.
pub(in crate::lang) fn module_of(name: &str) -> Option<usize> {
    MODULES.iter().position(|module| has_word(module.types, name) || has_word(module.values, name))
}

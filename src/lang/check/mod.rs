//! Resolves names and types, and turns the syntax tree into code.
//!
//! Declarations are checked in order, and the bodies of functions afterwards, so a body may use
//! anything in the program. The library's functions are checked only if they are used.
//!
//! There is one [`Checker`], to which each file adds its methods:
//!
//! | Part | Files |
//! |---|---|
//! | Names | `scope`, `associated`, `builtin`, `intrinsic`, `overload`, `template`, `deduction`, `names` |
//! | Declarations | `declaration`, `declarator`, `class`, `enumeration`, `function`, `storage`, `initialiser`, `braces` |
//! | Statements | `body`, `statement`, `loops`, `exception` |
//! | Expressions | `expression`, `operator`, `user_operator`, `assignment`, `call`, `extremes`, `convert`, `build`, `constant`, `origin` |
//! | C++ objects | `constructor`, `lifecycle`, `lifetime`, `heap`, `inheritance`, `virtual_base`, `member_pointer`, `lambda` |
//! | What g++ would reject | `conformance` |
//! | Edits | `replacement` |

mod assignment;
mod associated;
mod body;
mod braces;
mod build;
mod builtin;
mod call;
mod class;
mod conformance;
mod constant;
mod constructor;
mod convert;
mod declaration;
mod declarator;
mod deduction;
mod enumeration;
mod exception;
mod expression;
mod extremes;
mod function;
mod heap;
mod inheritance;
mod initialiser;
mod intrinsic;
mod lambda;
mod lifecycle;
mod lifetime;
mod loops;
mod member_pointer;
mod names;
mod operator;
mod origin;
mod overload;
mod replacement;
mod scope;
mod statement;
mod storage;
mod template;
mod user_operator;
mod virtual_base;

use std::collections::VecDeque;

use bumpalo::Bump;
use encoding_rs::{Encoding, UTF_8};
use rustc_hash::FxHashMap;

use self::body::Body;
use self::class::Class;
use self::function::FunctionInfo;
use self::scope::{Scope, ScopeId, Symbol};
use super::code::Code;
use super::ir::Variable;
use super::limits::{MAX_ERRORS, MAX_EXPRESSIONS, MAX_NESTING};
use super::logic::{self, Bodies};
use super::preprocess::Included;
use super::statics::StaticObject;
use super::syntax::{Kind, Node, Unit, too_deep};
use super::token::{Dialect, LIBRARY_FILE, Token};
use super::types::{ClassId, Type, VariableId};
use super::{Api, Executable, Function, Result, library};
use crate::source::{Diagnostic, Sources, Span};

const NOWHERE: Span = Span { file: LIBRARY_FILE, start: 0, end: 0 };

/// A program that has no error.
pub(super) struct Checked<'a>(Checker<'a>);

impl<'a> Checked<'a> {
    pub fn new(
        arena: &'a Bump,
        unit: &Unit<'a>,
        api: &'a dyn Api,
        dialect: Dialect,
        sources: &Sources,
        included: &Included,
    ) -> Result<Self> {
        let mut checker = Checker::new(arena, api, dialect, sources, included, unit);
        let entries = checker.unit(unit.items).map_err(|error| checker.in_users_code(error));
        let mut errors = std::mem::take(&mut checker.errors);
        errors.extend(entries.clone().err());
        checker.entries = Diagnostic::all(errors).map_or(entries, Err)?;
        Ok(Self(checker))
    }

    /// The program as it stands, whose text is `sources`.
    pub fn executable(&mut self, sources: Sources) -> Executable {
        let Self(checker) = self;
        let ((entry, startup), mut code, mut warnings) =
            (checker.entries, checker.code.clone(), checker.warnings.clone());
        // Templates, and functions that are used before they are declared, are checked more than once.
        warnings.sort_by_key(|warning| warning.span);
        warnings.dedup();
        Executable {
            kind: checker.kind,
            entry,
            startup,
            sites: checker.finish_sites(&mut code),
            code: code.into(),
            traced: Default::default(),
            statics: checker.statics.clone(),
            symbols: checker.finish_symbols(),
            logic: logic::find(&checker.bodies, &checker.variables, &checker.statics, entry, checker.api),
            warnings,
            sources,
        }
    }
}

struct Checker<'a> {
    arena: &'a Bump,
    api: &'a dyn Api,
    dialect: Dialect,
    sources: Sources,
    included: Included,
    kind: super::Kind,
    /// `main` or the sketch, and the function that initialises the globals.
    entries: (Function, Function),
    /// Whether the program has a `try`.
    has_handlers: bool,
    /// Whether it looks at `errno`. If not, the functions of `math.h` need not set it.
    reads_errno: bool,
    conformance: conformance::Conformance<'a>,
    packing: Vec<(&'a Token<'a>, usize)>,
    /// The functions defined at the top level, so that they can be used before they are declared.
    definitions: FxHashMap<&'a str, Vec<&'a Node<'a>>>,

    scopes: Vec<Scope<'a>>,
    variables: Vec<Variable<'a>>,
    functions: Vec<FunctionInfo<'a>>,
    classes: Vec<Class<'a>>,
    templates: template::Templates<'a>,
    /// The functions made for constructing, copying and destroying each type.
    lifecycles: FxHashMap<(lifecycle::Action, Type<'a>), Function>,
    /// By their virtual base.
    families: FxHashMap<ClassId, virtual_base::Family<'a>>,
    /// What a pointer to each method points to.
    method_wrappers: FxHashMap<Function, Function>,
    /// The numbers by which the running program knows types.
    type_numbers: FxHashMap<Type<'a>, usize>,
    /// The functions whose bodies are yet to be checked.
    queue: VecDeque<Function>,
    /// The variables that are declared but not yet defined, each with its first use.
    undefined: FxHashMap<VariableId, Option<(&'a str, Span)>>,
    loaded_modules: Vec<usize>,
    /// The functions that initialise globals from outside the program's top level, and are yet to be called.
    initialisers: Vec<Function>,

    /// Where the checker is.
    scope: ScopeId,
    body: Body<'a>,
    /// The innermost piece of the user's source that is being checked.
    span: Span,
    depth: usize,
    work: usize,

    code: Code,
    bodies: Bodies<'a>,
    statics: Vec<StaticObject>,
    names: names::Names<'a>,
    /// The errors after which checking went on.
    errors: Vec<Diagnostic>,
    storage: storage::Tables<'a>,
    sites: Vec<origin::PendingSite<'a>>,
    changes: Vec<origin::Change>,
    warnings: Vec<Diagnostic>,
}

impl<'a> Checker<'a> {
    fn new(
        arena: &'a Bump,
        api: &'a dyn Api,
        dialect: Dialect,
        sources: &Sources,
        included: &Included,
        unit: &Unit<'a>,
    ) -> Self {
        let mut definitions: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for item in unit.items.iter().filter(|item| item.kind == Kind::Function) {
            if let Some(name) = declarator::declared_name(item).filter(|name| name.kind == Kind::Atom) {
                definitions.entry(name.first().text).or_default().push(item);
            }
        }
        Self {
            arena,
            api,
            dialect,
            kind: if definitions.contains_key("main") { super::Kind::Program } else { super::Kind::Sketch },
            sources: sources.clone(),
            included: included.clone(),
            entries: Default::default(),
            has_handlers: unit.tokens.iter().any(|token| token.text == "try"),
            reads_errno: unit.tokens.iter().any(|token| library::ERRNO_READERS.contains(&token.text)),
            conformance: conformance::Conformance::new(unit.tokens),
            packing: unit.packing.clone(),
            definitions,
            scopes: scope::roots(),
            variables: Vec::new(),
            functions: Vec::new(),
            classes: Vec::new(),
            templates: template::Templates::default(),
            lifecycles: FxHashMap::default(),
            type_numbers: FxHashMap::default(),
            families: FxHashMap::default(),
            method_wrappers: FxHashMap::default(),
            queue: VecDeque::new(),
            undefined: FxHashMap::default(),
            loaded_modules: Vec::new(),
            initialisers: Vec::new(),
            scope: ScopeId::GLOBAL,
            body: Body::new(Function::default(), Type::Void),
            span: Span::new(sources.main(), 0..0),
            depth: 0,
            work: 0,
            code: Code::new(sources),
            bodies: Bodies::default(),
            statics: Vec::new(),
            names: Default::default(),
            errors: unit.errors.clone(),
            storage: storage::Tables::default(),
            sites: Vec::new(),
            changes: Vec::new(),
            warnings: Vec::new(),
        }
    }

    /// Checks everything, and gives the entry and the function that initialises the globals.
    fn unit(&mut self, items: &'a [Node<'a>]) -> Result<(Function, Function)> {
        if let Some(main) = self.definitions.get("WinMain").filter(|_| self.is_sketch()) {
            return Err(main[0]
                .first()
                .error("programs that start at `WinMain` are not supported")
                .with_hint("start at `main`, with GLUT"));
        }
        let top =
            self.synthesise("", Type::Void, |this| items.iter().try_for_each(|item| this.top_level(item)))?;
        if let Some(Symbol::Functions(candidates)) = self.find_in(ScopeId::GLOBAL, "main") {
            self.pick_function(candidates)?;
        }
        self.define_queued()?;
        let mut initialisers = std::mem::take(&mut self.initialisers);
        initialisers.extend((!self.is_sketch()).then_some(top));
        let startup = self.synthesise("", Type::Void, |this| {
            initialisers
                .into_iter()
                .try_for_each(|it| this.call_function(it, None, &[]).map(|call| this.emit(call)))
        })?;
        if self.is_sketch() {
            return Ok((top, startup));
        }
        match self.find_in(ScopeId::GLOBAL, "main") {
            Some(Symbol::Functions(candidates)) => Ok((self.pick_function(candidates)?, startup)),
            _ => Err(self.error("`main` must be a function")),
        }
    }

    fn define_queued(&mut self) -> Result<()> {
        while let Some(function) = self.queue.pop_front() {
            self.define(function)?;
        }
        self.check_all_defined()
    }

    fn top_level(&mut self, item: &'a Node<'a>) -> Result<()> {
        if self.is_sketch() || declaration::is_declaration(item) || item.first().text == ";" {
            return self.statement(item);
        }
        Err(item
            .first()
            .error("this statement is outside every function")
            .with_hint("check the braces of the function above it"))
    }

    fn in_users_code(&self, error: Diagnostic) -> Diagnostic {
        if error.span.file == LIBRARY_FILE { Diagnostic { span: self.blame(), ..error } } else { error }
    }

    /// Notes an error of `check`, which must declare nothing, so that the errors after it are found too.
    fn recovering(&mut self, check: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let (function, span, depth, classes) =
            (self.body.function, self.span, self.depth, self.classes.len());
        let Err(error) = check(self) else { return Ok(()) };
        let is_intact =
            (self.body.function, self.classes.len()) == (function, classes) && span.file != LIBRARY_FILE;
        if !is_intact || self.errors.len() >= MAX_ERRORS || self.work > MAX_EXPRESSIONS {
            return Err(error);
        }
        self.errors.push(self.in_users_code(error));
        (self.span, self.depth) = (span, depth);
        Ok(())
    }

    /// The encoding of the file in which `token` is written.
    fn encoding_of(&self, token: &Token<'_>) -> &'static Encoding {
        let file = Some(token.written.file).filter(|&file| file != LIBRARY_FILE);
        file.and_then(|file| self.sources[file].on_disk()).map_or(UTF_8, |disk| disk.encoding)
    }

    fn is_sketch(&self) -> bool {
        self.kind == super::Kind::Sketch
    }

    fn error(&self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(self.span, message)
    }

    fn warn_at(&mut self, span: Span, message: String) {
        if span.file != LIBRARY_FILE {
            self.warnings.push(Diagnostic::warning(span, message));
        }
    }

    /// The user's source that led to what is being checked.
    fn blame(&self) -> Span {
        let used_at = self.functions.get(self.body.function.0 as usize).and_then(|function| function.used_at);
        if self.span.file == LIBRARY_FILE { used_at.unwrap_or_default() } else { self.span }
    }

    /// Checks something inside something else. Every recursion of the checker passes through here.
    fn nested<T>(&mut self, check: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.work += 1;
        if self.depth > 2 * MAX_NESTING {
            return Err(too_deep(self.span));
        }
        if self.work > MAX_EXPRESSIONS {
            return Err(
                self.error(format!("the program has more expressions than the limit of {MAX_EXPRESSIONS}"))
            );
        }
        self.depth += 1;
        let result = check(self);
        self.depth -= 1;
        result
    }

    /// Checks the source `node`. After an error, the checker stays where that was.
    fn at<T>(&mut self, node: &Node<'a>, check: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let outer = self.span;
        if node.first().span.file != LIBRARY_FILE {
            self.span = node.span();
        }
        let result = self.nested(check)?;
        self.span = outer;
        Ok(result)
    }
}

//! Chooses among functions of the same name.

use std::cmp::{Ordering, Reverse};

use super::class::Class;
use super::function::FunctionInfo;
use super::scope::{Candidate, Symbol};
use super::template::TemplateArgument;
use super::{Checker, Result};
use crate::lang::ir::{Expr, ExprKind};
use crate::lang::syntax::Node;
use crate::lang::types::{Access, ClassId, Type};
use crate::lang::{Function, Value};
use crate::source::Diagnostic;

/// The name that all conversion operators of a class share.
pub(super) const CONVERSION: &str = "operator cast";

/// How well an argument suits a parameter, best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fit {
    Exact,
    Promotion,
    Conversion,
    /// It is tested for being null.
    Truth,
    /// Through a constructor or a conversion operator.
    Constructed,
    /// Only a lenient compiler accepts it.
    Doubtful,
}

/// A function that can take some arguments, and how well.
#[derive(Clone, Copy)]
pub(super) struct Choice {
    pub function: Function,
    pub worst: Fit,
    total: usize,
    /// Functions that are only declared lose ties.
    lacks_body: bool,
    /// How far pointers are from their parameters in `const`, and objects in steps to a base or a number.
    distance: usize,
    /// A bit for each parameter that is a reference, and for each such that is not of its argument's own kind.
    references: u64,
    inexact_references: u64,
    /// Templates and `const` methods lose ties.
    has_handicap: bool,
    particularity: usize,
}

impl Choice {
    pub fn new(function: Function, worst: Fit) -> Self {
        Self {
            function,
            worst,
            total: 0,
            lacks_body: false,
            distance: 0,
            references: 0,
            inexact_references: 0,
            has_handicap: false,
            particularity: 0,
        }
    }

    /// The better is less. A kind of reference counts only against another reference.
    pub fn compare(&self, other: &Self) -> Ordering {
        let cost = |it: &Self| {
            let inexact = (it.inexact_references & self.references & other.references).count_ones();
            (
                it.worst,
                it.total,
                it.lacks_body,
                it.distance,
                inexact,
                it.has_handicap,
                Reverse(it.particularity),
            )
        };
        cost(self).cmp(&cost(other))
    }
}

impl<'a> Checker<'a> {
    /// The best of `candidates` for `arguments`, if any can take them.
    pub fn choose_overload(
        &mut self,
        candidates: &[Candidate],
        given: &[TemplateArgument<'a>],
        arguments: &[Expr<'a>],
    ) -> Result<Option<Choice>> {
        let mut choices = Vec::new();
        self.work += candidates.len() / 8;
        'candidates: for &candidate in candidates {
            let function = match candidate {
                Candidate::Function(function) => Some(function),
                Candidate::Template(template) => self.instantiate_function(template, given, arguments)?,
                Candidate::Lambda(class) => self.lambda_call(class, arguments)?,
            };
            let Some(function) = function else { continue };
            let info = self.function(function);
            let lacks_body = !info.has_body() && info.slot.is_none();
            let particularity =
                if let Candidate::Template(id) = candidate { self.particularity_of(id) } else { 0 };
            let has_handicap = info.is_const || matches!(candidate, Candidate::Template(_));
            for (argument, parameter) in arguments.iter().zip(self.function(function).ty.parameters) {
                self.instantiate_constructors(parameter.unreferenced(), argument)?;
                if let ExprKind::Braces(Node { children: [first, ..], .. }) = argument.kind
                    && let Some(element) = self.element_of_list(parameter.unreferenced())
                    && !self.expression(first).and_then(|first| self.all_fit(&[first], element))?
                {
                    continue 'candidates;
                }
            }
            choices.extend(self.suitability(function, arguments, true).map(|choice| Choice {
                lacks_body,
                has_handicap,
                particularity,
                ..choice
            }));
        }
        Ok(choices.into_iter().min_by(Choice::compare))
    }

    pub fn suitability(
        &self,
        function: Function,
        arguments: &[Expr<'a>],
        may_construct: bool,
    ) -> Option<Choice> {
        let info = self.function(function);
        let parameters = info.ty.parameters;
        // In C, `f()` declares a function that takes anything.
        let takes_more = info.ty.is_variadic || parameters.is_empty() && !self.is_cpp();
        let has_default = |index: usize| info.defaults.get(index).is_some_and(Option::is_some);
        if arguments.len() > parameters.len() && !takes_more
            || !(arguments.len()..parameters.len()).all(has_default)
        {
            return None;
        }
        let mut choice = Choice::new(function, Fit::Exact);
        for (index, argument) in arguments.iter().enumerate() {
            let mut fit = parameters
                .get(index)
                .map_or(Some(Fit::Constructed), |&ty| self.fit(argument, ty, may_construct))?;
            let targets = match (argument.value_type(), parameters.get(index)) {
                (_, Some(&Type::Reference(to, wanted))) => {
                    let is_temporary = argument.is_movable() || !self.binds_directly(argument.ty, *to);
                    let given =
                        if is_temporary { Access::Movable } else { Access::constant_if(argument.is_const) };
                    choice.references |= 1 << (index % 64);
                    choice.inexact_references |= u64::from(given != wanted) << (index % 64);
                    Some(((argument.ty, given), (*to, wanted)))
                }
                (Type::Pointer(from, given), Some(&Type::Pointer(to, wanted))) => {
                    choice.distance += usize::from(given != wanted);
                    Some(((*from, given), (*to, wanted)))
                }
                (from, to) => to.map(|&to| ((from, Access::Mutable), (to, Access::Mutable))),
            };
            if let Some(((from, given), (to, wanted))) = targets {
                // The library leaves `const` out where it makes no difference.
                if given != Access::Mutable && wanted == Access::Mutable && !info.is_library && self.is_cpp()
                {
                    fit = fit.max(if self.is_string_literal(argument) {
                        Fit::Conversion
                    } else {
                        Fit::Doubtful
                    });
                }
                let depth =
                    |ty| if let Type::Class(class) = ty { self.class(class).lineage.len() } else { 0 };
                choice.distance += 2 * depth(from).saturating_sub(depth(to));
            }
            // What a conversion operator gives may itself need converting.
            if let (Type::Class(class), Some(to), Fit::Constructed) =
                (argument.ty, parameters.get(index), fit)
            {
                choice.distance +=
                    self.conversion_operator(class, to.unreferenced()).map_or(0, |it| it.worst as usize);
            }
            (choice.worst, choice.total) = (choice.worst.max(fit), choice.total + fit as usize);
        }
        Some(choice)
    }

    /// Whether each of `values` can become a `ty` without a cast.
    pub fn all_fit(&mut self, values: &[Expr<'a>], ty: Type<'a>) -> Result<bool> {
        values.iter().try_for_each(|value| self.instantiate_constructors(ty, value))?;
        let fits = |value: &Expr<'a>| self.fit(value, ty, true).is_some_and(|fit| fit < Fit::Doubtful);
        Ok(values.iter().all(fits))
    }

    pub fn fit(&self, value: &Expr<'a>, to: Type<'a>, may_construct: bool) -> Option<Fit> {
        let from = value.value_type();
        let is_null = value.constant() == Some(Value::VOID);
        if let ExprKind::Braces(list) = value.kind {
            return Some(self.fit_of_list(list.children.len(), to.unreferenced()));
        }
        Some(match (from, to) {
            (_, Type::Reference(target, Access::Movable)) if !value.is_movable() && value.ty == *target => {
                Fit::Doubtful
            }
            (_, Type::Reference(target, _)) if self.binds_directly(value.ty, *target) => match value.ty {
                Type::Class(_) if value.ty != *target => Fit::Conversion,
                Type::Number(_) | Type::Twin(_) if value.ty != *target => Fit::Promotion,
                _ => Fit::Exact,
            },
            (_, Type::Reference(target, Access::Constant | Access::Movable)) => {
                self.fit(value, *target, may_construct)?
            }
            (_, Type::Reference(target, Access::Mutable)) => {
                self.fit(value, *target, false).and(Some(Fit::Doubtful))?
            }

            _ if from == to => Fit::Exact,
            (Type::Pointer(..), _) if from.is_like(to) => Fit::Exact,
            (Type::Class(_), Type::Class(_)) if self.binds_directly(from, to) => Fit::Conversion,
            (Type::Class(_), _) | (_, Type::Class(_)) if !may_construct => return None,
            (Type::Class(from), Type::Class(_)) if self.conversion_operator(from, to).is_some() => {
                Fit::Constructed
            }
            (_, Type::Class(class)) => self.converting_constructor(class, value)?.worst.max(Fit::Constructed),
            (Type::Class(class), _) => self.conversion_operator(class, to)?.worst.max(Fit::Constructed),
            (_, Type::Enum(_)) if from.is_arithmetic() => Fit::Doubtful,
            _ if from.promoted().is_like(to)
                || from.is_like(to)
                || (from, to) == (Type::FLOAT, Type::DOUBLE) =>
            {
                Fit::Promotion
            }
            _ if from.is_arithmetic() && to.is_arithmetic() => Fit::Conversion,
            (Type::Pointer(..), Type::Bool) => Fit::Truth,
            (Type::Pointer(from, _), Type::Pointer(to, _))
                if *to == Type::Void || self.binds_directly(*from, *to) =>
            {
                Fit::Conversion
            }
            (_, Type::Pointer(..)) if is_null && !from.is_float() => Fit::Truth,
            (Type::Pointer(..), _) if to.is_integer() || is_null => Fit::Doubtful,
            (Type::Pointer(..) | Type::Number(_) | Type::Twin(_), Type::Pointer(..)) if !from.is_float() => {
                Fit::Doubtful
            }
            _ => return None,
        })
    }

    /// How well `count` items in braces suit a `ty`, going by their number alone.
    fn fit_of_list(&self, count: usize, ty: Type<'a>) -> Fit {
        let Type::Class(class) = ty else {
            return if count <= 1 && ty.scalar().is_some() { Fit::Constructed } else { Fit::Doubtful };
        };
        let takes_them = |function: Function| {
            let FunctionInfo { ty, defaults, .. } = self.function(function);
            let is_list = ty
                .parameters
                .first()
                .is_some_and(|first| self.element_of_list(first.unreferenced()).is_some());
            is_list || count <= ty.parameters.len() && defaults.iter().skip(count).all(Option::is_some)
        };
        let Class { constructors, members, .. } = self.class(class);
        match constructors {
            _ if self.element_of_list(ty).is_some() => Fit::Conversion,
            [] if count <= members.len() || members.iter().any(|it| it.part.ty.scalar().is_none()) => {
                Fit::Constructed
            }
            _ if count == 0 || functions(constructors).any(takes_them) => Fit::Constructed,
            _ => Fit::Doubtful,
        }
    }

    pub fn methods(&self, class: ClassId, name: &str) -> &'a [Candidate] {
        candidates(self.find_in(self.class(class).scope, name))
    }

    /// The function that a name means when it is not called. Callbacks return nothing.
    pub fn pick_function(&mut self, candidates: &[Candidate]) -> Result<Function> {
        let preference = |&function: &Function| {
            (!self.function(function).has_body(), self.function(function).ty.result != Type::Void)
        };
        let function = functions(candidates)
            .filter(|&function| self.function(function).class.is_none())
            .min_by_key(preference);
        let function =
            function.ok_or_else(|| self.error("this function must be called, with `(` and `)`"))?;
        if functions(candidates).filter(|&other| self.function(other).has_body()).count() > 1 {
            let chosen = self.describe(Type::Function(self.function(function).ty));
            self.warn_at(
                self.span,
                format!("several functions have this name, and the one of type {chosen} is used"),
            );
        }
        self.mark_used(function)?;
        Ok(function)
    }

    /// Why none of `candidates` can take `arguments`.
    pub fn no_overload(&self, name: &str, candidates: &[Candidate], arguments: &[Expr<'a>]) -> Diagnostic {
        if let &[Candidate::Function(function)] = candidates {
            let parameters = self.function(function).ty.parameters;
            let unfit = arguments
                .iter()
                .zip(parameters)
                .find(|(argument, ty)| self.fit(argument, **ty, true).is_none());
            return match unfit.filter(|_| arguments.len() <= parameters.len()) {
                Some((argument, ty)) => self.mismatch(argument, *ty),
                None => self.wrong_count(name, parameters.len(), arguments.len()),
            };
        }
        self.error(format!(
            "no version of `{name}` takes ({})",
            self.spell_all(arguments.iter().map(|argument| argument.ty))
        ))
    }

    pub fn wrong_count(&self, name: &str, wanted: usize, given: usize) -> Diagnostic {
        self.error(format!(
            "`{name}` takes {wanted} argument{}, but is given {given}",
            if wanted == 1 { "" } else { "s" }
        ))
    }
}

pub(super) fn candidates(symbol: Option<Symbol<'_>>) -> &[Candidate] {
    if let Some(Symbol::Functions(candidates)) = symbol { candidates } else { &[] }
}

/// The candidates that are not templates.
pub(super) fn functions(candidates: &[Candidate]) -> impl Iterator<Item = Function> {
    candidates.iter().filter_map(|candidate| {
        if let Candidate::Function(function) = *candidate { Some(function) } else { None }
    })
}

//! The operators and conversions that a class or a program defines.

use std::collections::BTreeSet;

use super::overload::{CONVERSION, Choice, Fit, candidates, functions};
use super::scope::{Candidate, ScopeId};
use super::{Checker, Result};
use crate::lang::Function;
use crate::lang::ir::{Expr, ExprKind, Trace};
use crate::lang::types::{ClassId, Type};

impl<'a> Checker<'a> {
    /// Calls the member or free function for `operator`, if an operand is an object and one fits.
    pub fn overloaded_operator(&mut self, operator: &str, operands: &[Expr<'a>]) -> Result<Option<Expr<'a>>> {
        let has_object = operands.iter().any(|operand| operand.ty.is_class());
        if !has_object && !operands.iter().any(|operand| matches!(operand.ty, Type::Enum(_))) {
            return Ok(None);
        }
        let name = format!("operator{operator}");
        let methods = if let Type::Class(class) = operands[0].ty { self.methods(class, &name) } else { &[] };
        let method = self.choose_overload(methods, &[], &operands[1..])?;
        let free = self.choose_overload(&self.free_operators(&name, operands), &[], operands)?;
        // For enumerations, the built-in operator is a candidate too.
        let free = free.filter(|free| has_object || free.worst <= Fit::Conversion);
        match (method, free.filter(|free| method.is_none_or(|method| free.compare(&method).is_lt()))) {
            (_, Some(free)) => self.call_function(free.function, None, operands).map(Some),
            (Some(method), _) => self.call_method(method.function, operands[0], &operands[1..]).map(Some),
            _ => Ok(None),
        }
    }

    /// The functions called `name` that are in sight, or in the namespace of an operand's class.
    fn free_operators(&self, name: &str, operands: &[Expr<'a>]) -> Vec<Candidate> {
        let homes = operands.iter().filter_map(|operand| match operand.ty {
            Type::Class(class) => Some(self.class(class).scope),
            _ => None,
        });
        let starts = homes.chain([self.scope, ScopeId::GLOBAL, ScopeId::LIBRARY]);
        let outside_classes =
            starts.flat_map(|start| self.around(start)).filter(|(_, scope)| scope.class.is_none());
        let scopes: BTreeSet<ScopeId> = outside_classes.map(|(id, _)| id).collect();
        // The library's come last, so that they lose ties.
        scopes.into_iter().rev().flat_map(|scope| candidates(self.find_in(scope, name))).copied().collect()
    }

    pub fn class_operator(&mut self, operator: &str, operands: &[Expr<'a>]) -> Result<Expr<'a>> {
        self.overloaded_operator(operator, operands)?.ok_or_else(|| self.inapplicable(operator, operands))
    }

    /// `value` as an operand of a built-in operator. An object needs an operator that converts it.
    pub fn as_built_in(&mut self, value: Expr<'a>) -> Result<Option<Expr<'a>>> {
        let Type::Class(class) = value.ty else { return Ok(Some(value)) };
        let is_usable = |&function: &Function| {
            let info = self.function(function);
            !info.is_explicit && info.ty.result.unreferenced().scalar().is_some()
        };
        let usable = functions(self.methods(class, CONVERSION)).filter(is_usable);
        let function = usable.min_by_key(|&function| self.function(function).is_const != value.is_const);
        function.map(|function| self.call_method(function, value, &[])).transpose()
    }

    /// The constructor that makes a `class` out of `value` alone.
    pub fn converting_constructor(&self, class: ClassId, value: &Expr<'a>) -> Option<Choice> {
        let choices = functions(self.class(class).constructors)
            .filter(|&function| !self.function(function).is_explicit)
            .filter_map(|function| self.suitability(function, &[*value], false));
        choices.filter(|choice| choice.worst < Fit::Doubtful).min_by(Choice::compare)
    }

    pub fn conversion_operator(&self, class: ClassId, to: Type<'a>) -> Option<Choice> {
        let choices = functions(self.methods(class, CONVERSION)).filter_map(|function| {
            let result = self.make(ExprKind::Nothing, self.function(function).ty.result.unreferenced());
            Some(Choice::new(function, self.fit(&result, to, false)?))
        });
        choices.filter(|choice| choice.worst < Fit::Doubtful).min_by(Choice::compare)
    }

    pub fn convert_to_class(&mut self, value: Expr<'a>, class: ClassId) -> Result<Expr<'a>> {
        let ty = Type::Class(class);
        if self.binds_directly(value.ty, ty) {
            let pointer = self.address_as(value, ty)?;
            let trace = if value.trace == Trace::Moved { Trace::Moved } else { Trace::Computed };
            return Ok(Expr { trace, is_const: value.is_const, ..self.deref(pointer, ty) });
        }
        if matches!(value.ty, Type::Class(from) if self.conversion_operator(from, ty).is_some()) {
            return self.convert_from_class(value, ty).and_then(|value| self.convert(value, ty));
        }
        self.instantiate_constructors(ty, &value)?;
        let constructor =
            self.converting_constructor(class, &value).ok_or_else(|| self.mismatch(&value, ty))?;
        self.construction(ty, |this, to| this.call_function(constructor.function, Some(to), &[value]))
    }

    pub fn convert_from_class(&mut self, value: Expr<'a>, to: Type<'a>) -> Result<Expr<'a>> {
        let choice =
            if let Type::Class(class) = value.ty { self.conversion_operator(class, to) } else { None };
        let function = choice.ok_or_else(|| self.mismatch(&value, to))?.function;
        self.call_method(function, value, &[])
    }
}

//! The operators that change a variable: `=`, `+=` and its kin, `++` and `--`.

use super::lifecycle::Action;
use super::{Checker, Result};
use crate::lang::code::Op;
use crate::lang::ir::{Expr, ExprKind, Trace};
use crate::lang::syntax::{Field, Node};
use crate::lang::types::{Access, Type};
use crate::source::Diagnostic;

/// What becomes of the value of `i++`. If it is ignored, the old value need not be kept.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Outcome {
    Used,
    Ignored,
}

impl<'a> Checker<'a> {
    pub fn assignment(&mut self, node: &'a Node<'a>) -> Result<Expr<'a>> {
        let place = self.expression(node.need(Field::Left)?)?;
        let value = self.expression(node.need(Field::Right)?)?;
        match (node.infix().strip_suffix('=').unwrap_or_default(), place.ty) {
            ("", Type::Class(_)) => self.assign_object(place, value),
            (_, Type::Class(_)) => self.class_operator(node.infix(), &[place, value]),
            ("", _) if is_bit_field(&place) => {
                let mut before = Vec::new();
                let (place, value) = (self.reusable(place, &mut before)?, self.convert(value, place.ty)?);
                let value = self.once(value, &mut before);
                Ok(self.sequence(before, self.assign(place, value)))
            }
            ("", _) => {
                let (place, value) = (self.assignable(place)?, self.convert_implicitly(value, place.ty)?);
                Ok(self.place_after(Vec::new(), self.assign(place, value)))
            }
            (operator, _) => {
                if let Some(result) = self.overloaded_operator(node.infix(), &[place, value])? {
                    return Ok(result);
                }
                let mut before = Vec::new();
                // A call on the right may change the place, and comes first.
                let value = self.operand(value)?;
                let value = if has_call(&value) { self.once(value, &mut before) } else { value };
                let place = self.reusable(place, &mut before)?;
                let result = self.combine(operator, place, value)?;
                Ok(self.place_after(before, result))
            }
        }
    }

    fn assign_object(&mut self, place: Expr<'a>, value: Expr<'a>) -> Result<Expr<'a>> {
        let is_list = matches!(value.kind, ExprKind::Braces(_));
        if value.ty != place.ty
            && !is_list
            && let Some(result) = self.overloaded_operator("=", &[place, value])?
        {
            return Ok(result);
        }
        self.check_mutable(&place);
        self.note_change(&place);
        let mut code = Vec::new();
        let value = self.convert(value, place.ty)?;
        let action = if value.is_movable() { Action::MoveAssign } else { Action::Assign };
        let (from, to) = (self.address_of(value)?, self.address_of(place)?);
        let (from, to) = (self.once(from, &mut code), self.once(to, &mut code));
        code.push(self.perform(action, place.ty, [to, from])?);
        Ok(self.deref(self.sequence(code, to), place.ty))
    }

    /// `place`, as something that the emitter can store to.
    fn assignable(&mut self, place: Expr<'a>) -> Result<Expr<'a>> {
        let error = |message: &str| Err(Diagnostic::error(place.span, message));
        match (place.kind, place.ty, place.trace) {
            (_, ty, Trace::Within(id, _))
                if ty.is_arithmetic() && self.variable(id).access == Access::Constant =>
            {
                error("this is `const`, so it cannot be changed")
            }
            _ if is_bit_field(&place) => Ok(place),
            (_, Type::Array(..), _) => error("an array cannot be assigned, only its elements"),
            _ if !place.is_place() || place.ty.scalar().is_none() => {
                error("this is not a variable, so it cannot be assigned")
            }
            (ExprKind::Conditional(_), ..) | (.., Trace::Place) => {
                let pointer = self.address_of(place)?;
                Ok(self.deref(pointer, place.ty))
            }
            _ => {
                self.note_change(&place);
                self.check_mutable(&place);
                Ok(place)
            }
        }
    }

    /// `place` in a form that can be both read and assigned, once `before` has run.
    fn reusable(&mut self, place: Expr<'a>, before: &mut Vec<Expr<'a>>) -> Result<Expr<'a>> {
        let place = self.assignable(place)?;
        Ok(match place.kind {
            ExprKind::Compute(op, n, &[word]) => {
                self.reusable(word, before).map(|word| self.compute(op, n, place.ty, &[word]))?
            }
            ExprKind::Deref(pointer) if !is_simple(pointer) => {
                let pointer = self.once(*pointer, before);
                Expr { span: place.span, ..self.deref(pointer, place.ty) }
            }
            _ => place,
        })
    }

    /// `place = place operator value`.
    fn combine(&mut self, operator: &str, place: Expr<'a>, value: Expr<'a>) -> Result<Expr<'a>> {
        let result = self.arithmetic(operator, place, value)?;
        let result = self.convert(result, place.ty)?;
        Ok(self.assign(place, result))
    }

    /// `++` or `--`.
    pub fn update(&mut self, node: &'a Node<'a>, outcome: Outcome) -> Result<Expr<'a>> {
        let is_postfix = !matches!(node.first().text, "++" | "--");
        let operator = if is_postfix { node.last().text } else { node.first().text };
        let (place, one) = (self.expression(node.inner()?)?, self.integer(Type::INT, 1));
        let operands = &[place, one][..1 + usize::from(is_postfix)];
        if let Some(result) = self.overloaded_operator(operator, operands)? {
            return Ok(result);
        }
        if place.ty.is_class() {
            return Err(self.inapplicable(operator, &operands[..1]));
        }
        // A vector's iterator is a pointer here, but a class in the real library, where `--v.end()` is valid.
        if self.is_cpp() && !is_postfix && !place.is_place() && matches!(place.ty, Type::Pointer(..)) {
            return self.arithmetic(&operator[..1], place, one);
        }
        let mut before = Vec::new();
        let place = self.reusable(place, &mut before)?;
        let old = (outcome == Outcome::Used && is_postfix).then(|| self.once(place, &mut before));
        let result = self.combine(&operator[..1], place, one)?;
        let Some(old) = old else { return Ok(self.place_after(before, result)) };
        before.push(result);
        Ok(self.sequence(before, old))
    }
}

fn is_bit_field(place: &Expr<'_>) -> bool {
    matches!(place.kind, ExprKind::Compute(Op::ExtractBits, ..))
}

/// Whether evaluating `pointer` twice is harmless and cheap.
fn is_simple(pointer: &Expr<'_>) -> bool {
    match pointer.kind {
        ExprKind::Constant(_) | ExprKind::Local(_) | ExprKind::AddressOf(_) => true,
        ExprKind::Compute(Op::Add | Op::Move, _, operands) => operands.iter().all(is_simple),
        _ => false,
    }
}

fn has_call(value: &Expr<'_>) -> bool {
    match value.kind {
        ExprKind::Call(_) => true,
        ExprKind::Deref(pointer) => has_call(pointer),
        ExprKind::Compute(_, _, parts) | ExprKind::Sequence(parts) => parts.iter().any(has_call),
        ExprKind::Compare(_, parts) | ExprKind::Assign(parts) => parts.iter().any(has_call),
        ExprKind::Conditional(parts) => parts.iter().any(has_call),
        _ => false,
    }
}

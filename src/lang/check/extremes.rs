//! `min` and `max` return a reference, which keeps their arguments in memory. Nearly always it is only
//! read, so numbers go to `__min` and `__max` by value, until the address of the result is asked for.

use super::{Checker, Result};
use crate::lang::Function;
use crate::lang::ir::{Call, Expr, ExprKind, Trace};

impl<'a> Checker<'a> {
    /// The call by value, if `function` is one of those two and that gives the same.
    pub fn extreme_by_value(
        &mut self,
        function: Function,
        arguments: &[Expr<'a>],
    ) -> Result<Option<Expr<'a>>> {
        let info = self.function(function);
        let (twin, ty) = match &*info.name {
            "min" => ("__min", info.ty.result.unreferenced()),
            "max" => ("__max", info.ty.result.unreferenced()),
            _ => return Ok(None),
        };
        let &[left, right] = arguments else { return Ok(None) };
        // The right one is read first, and so must not be changed by working out the left.
        if !info.is_library || !ty.is_arithmetic() || right.is_place() && !changes_nothing(&left) {
            return Ok(None);
        }
        let arguments = [self.convert(left, ty)?, self.convert(right, ty)?];
        Ok(Some(Expr { trace: Trace::Place, is_const: true, ..self.call_source(twin, &arguments)? }))
    }

    /// What such a call is by reference.
    pub fn extreme_by_reference(&mut self, call: &Call<'a>) -> Result<Expr<'a>> {
        let is_min = &*self.function(Function(call.target)).name == "__min";
        self.call_source(if is_min { "min" } else { "max" }, call.arguments)
    }
}

fn changes_nothing(value: &Expr<'_>) -> bool {
    match value.kind {
        ExprKind::Constant(_) | ExprKind::Local(_) | ExprKind::AddressOf(_) => true,
        ExprKind::Deref(pointer) => changes_nothing(pointer),
        ExprKind::Compute(_, _, operands) => operands.iter().all(changes_nothing),
        ExprKind::Call(call) => value.trace == Trace::Place && call.arguments.iter().all(changes_nothing),
        _ => false,
    }
}

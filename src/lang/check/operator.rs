//! The built-in operators that compute a value.

use super::{Checker, Result};
use crate::lang::code::Op;
use crate::lang::ir::{Expr, ExprKind, Trace};
use crate::lang::syntax::{Field, Kind, Node};
use crate::lang::token::cover;
use crate::lang::types::{Access, Type};
use crate::lang::{Scalar, Value};
use crate::source::Diagnostic;

impl<'a> Checker<'a> {
    pub fn unary(&mut self, node: &'a Node<'a>) -> Result<Expr<'a>> {
        let (operator, argument) = (node.first(), node.inner()?);
        if (operator.text, argument.kind) == ("&", Kind::Qualified)
            && let Some(pointer) = self.member_pointer(argument)?
        {
            return Ok(pointer);
        }
        let value = self.expression(argument)?;
        // The library means an address by `&`, whatever a class has made of it.
        if (operator.text != "&" || !self.current_scope().is_library)
            && let Some(result) = self.overloaded_operator(operator.text, &[value])?
        {
            return Ok(result);
        }
        let value = if matches!(operator.text, "&" | "!") {
            value
        } else {
            self.as_built_in(value)?.unwrap_or(value)
        };
        let ty = value.ty.promoted();
        let result = match operator.text {
            "*" => return self.dereference(value),
            "&" => return self.take_address(value),
            "!" => {
                let value = self.convert(value, Type::Bool)?;
                return Ok(self.choose(value, self.integer(Type::Bool, 0), self.integer(Type::Bool, 1)));
            }
            "+" if ty.is_arithmetic() => self.convert(value, ty).map(|value| self.retype(value, ty))?,
            // Subtracting from minus zero negates zero too.
            "-" if ty.is_float() => {
                self.compute(Op::SubtractF64, 0, ty, &[self.constant(ty, Value::float(-0.0)), value])
            }
            "-" if ty.is_integer() => self.arithmetic("-", self.integer(ty, 0), value)?,
            "~" if ty.is_integer() => self.arithmetic("^", self.integer(Type::INT, -1), value)?,
            _ => return Err(self.inapplicable(operator.text, &[value])),
        };
        // The sign is part of a number that is written right after it.
        let trace = match value.trace {
            Trace::Literal(number) if operator.text != "~" && is_signed_number(node) => {
                Trace::Literal(cover(operator.written, number))
            }
            Trace::Quotient => Trace::Quotient,
            _ => Trace::Computed,
        };
        Ok(Expr { trace, ..result })
    }

    pub fn dereference(&mut self, pointer: Expr<'a>) -> Result<Expr<'a>> {
        match pointer.ty.target() {
            Some(Type::Function(_)) => Ok(pointer),
            Some(_) => self.element(pointer, self.integer(Type::LONG, 0)),
            None => {
                Err(self.error(format!("this needs a pointer, but it has {}", self.describe(pointer.ty))))
            }
        }
    }

    fn take_address(&mut self, value: Expr<'a>) -> Result<Expr<'a>> {
        match (value.kind, value.ty, value.trace) {
            (ExprKind::Constant(_), Type::Pointer(Type::Function(_), _), _) => Ok(value),
            (ExprKind::Constant(_), _, Trace::Within(id, _)) => Ok(self.address_of_variable(id)),
            _ if value.is_place() || value.ty.is_class() => {
                // A pointer to one element can reach them all.
                let trace = if let Trace::Within(id, _) = value.trace {
                    Trace::Within(id, None)
                } else {
                    value.trace
                };
                self.note_change(&Expr { trace, ..value });
                self.address_of(value)
            }
            _ => Err(self.error("`&` needs a variable, an element or a member")),
        }
    }

    pub fn binary(&mut self, node: &'a Node<'a>) -> Result<Expr<'a>> {
        let left = self.expression(node.need(Field::Left)?)?;
        let right = self.expression(node.need(Field::Right)?)?;
        let operator = node.infix();
        if let "&&" | "||" = operator {
            let (left, right) = (self.convert(left, Type::Bool)?, self.convert(right, Type::Bool)?);
            let right = self.retype(right, Type::Bool);
            let settled = self.integer(Type::Bool, (operator == "||").into());
            return Ok(if operator == "||" {
                self.choose(left, settled, right)
            } else {
                self.choose(left, right, settled)
            });
        }
        match self.overloaded_operator(operator, &[left, right])? {
            Some(result) => Ok(result),
            None => self.arithmetic(operator, left, right),
        }
    }

    pub fn inapplicable(&self, operator: &str, operands: &[Expr<'a>]) -> Diagnostic {
        let types: Vec<_> = operands.iter().map(|operand| self.describe(operand.ty)).collect();
        let error = self.error(format!("`{operator}` cannot be used on {}", types.join(" and ")));
        if operator == "%" && operands.iter().any(|operand| operand.ty.is_float()) {
            error.with_hint("use `fmod`")
        } else {
            error
        }
    }

    /// A binary operator on numbers or pointers.
    pub fn arithmetic(&mut self, operator: &str, left: Expr<'a>, right: Expr<'a>) -> Result<Expr<'a>> {
        let (left, right) = match (self.as_built_in(left)?, self.as_built_in(right)?) {
            (Some(left), Some(right)) => (self.operand(left)?, self.operand(right)?),
            _ => return Err(self.inapplicable(operator, &[left, right])),
        };

        let as_number = |this: &Self, value: Expr<'a>| this.retype(value, Type::SIZE);
        let is_address = |ty: Type<'a>| ty.is_integer() || ty.target().is_some();
        match (operator, left.ty.target(), right.ty.target()) {
            _ if left.ty.is_arithmetic() && right.ty.is_arithmetic() => {
                self.on_numbers(operator, left, right)
            }
            _ if is_comparison(operator) && is_address(left.ty) && is_address(right.ty) => {
                let right = self.adjust_pointer(right, left.ty);
                Ok(self.comparison(operator, as_number(self, left), as_number(self, right)))
            }
            ("+", Some(element), None) if right.ty.is_integer() => {
                self.advance(self.retype(left, left.ty), element, right)
            }
            ("+", None, Some(element)) if left.ty.is_integer() => {
                self.advance(self.retype(right, right.ty), element, left)
            }
            ("-", Some(element), None) if right.ty.is_integer() => {
                let back = self.compute(Op::Subtract, 0, Type::LONG, &[self.integer(Type::LONG, 0), right]);
                self.advance(self.retype(left, left.ty), element, back)
            }
            ("-", Some(element), Some(_)) => {
                let operands = [
                    self.compute(Op::Subtract, 0, Type::LONG, &[left, right]),
                    self.size_expression(element)?,
                ];
                Ok(self.compute(Op::Divide, 0, Type::LONG, &operands))
            }
            // `NULL` is also the integer 0.
            (_, None, Some(_)) if left.ty.is_float() && right.constant() == Some(Value::VOID) => {
                self.on_numbers(operator, left, self.integer(Type::INT, 0))
            }
            _ => Err(self.inapplicable(operator, &[left, right])),
        }
    }

    fn on_numbers(&mut self, operator: &str, left: Expr<'a>, right: Expr<'a>) -> Result<Expr<'a>> {
        let is_shift = matches!(operator, "<<" | ">>") && right.ty.is_integer();
        let ty = if is_shift { left.ty.promoted() } else { left.ty.common(right.ty) };
        let mut operands = [self.convert(left, ty)?, self.convert(right, ty)?];
        if is_comparison(operator) {
            return Ok(self.comparison(operator, operands[0], operands[1]));
        }
        let op = ty
            .scalar()
            .and_then(|scalar| operation(operator, scalar))
            .ok_or_else(|| self.inapplicable(operator, &[left, right]))?;
        if is_shift && ty.scalar().map(Scalar::size) == Some(4) {
            // As on x86, only the low bits of the distance count.
            operands[1] = self.compute(Op::And, 0, ty, &[operands[1], self.integer(ty, 31)]);
        }
        let result = self.compute(op, 0, ty, &operands);
        let result = if matches!(op, Op::Add | Op::Subtract | Op::Multiply | Op::ShiftLeft) {
            self.wrap(result)
        } else {
            result
        };
        let is_exact = || self.compute(Op::Remainder, 0, ty, &operands).constant() == Some(Value::VOID);
        Ok(Expr {
            trace: if operator == "/" && ty.is_integer() && !is_exact() {
                Trace::Quotient
            } else {
                Trace::Computed
            },
            ..result
        })
    }

    /// Compares two values of the same type.
    fn comparison(&self, operator: &str, left: Expr<'a>, right: Expr<'a>) -> Expr<'a> {
        let [equal, not_equal, less, at_most] = match left.ty.scalar() {
            Some(Scalar::F32 | Scalar::F64) => {
                [Op::IfFloatEqual, Op::IfFloatNotEqual, Op::IfFloatLess, Op::IfFloatLessOrEqual]
            }
            Some(Scalar::U64) => [Op::IfEqual, Op::IfNotEqual, Op::IfBelow, Op::IfBelowOrEqual],
            _ => [Op::IfEqual, Op::IfNotEqual, Op::IfLess, Op::IfLessOrEqual],
        };
        match operator {
            "==" => self.compare(equal, left, right),
            "!=" => self.compare(not_equal, left, right),
            "<" => self.compare(less, left, right),
            "<=" => self.compare(at_most, left, right),
            ">" => self.compare(less, right, left),
            _ => self.compare(at_most, right, left),
        }
    }

    pub fn conditional(&mut self, node: &'a Node<'a>) -> Result<Expr<'a>> {
        let condition = self.expression_as(node.need(Field::Condition)?, Type::Bool)?;
        let then = self.expression(node.need(Field::Consequence)?)?;
        let otherwise = self.expression(node.need(Field::Alternative)?)?;
        let (then, otherwise) = (self.operand(then)?, self.operand(otherwise)?);
        let ty = match (then.ty, otherwise.ty) {
            (Type::Void, ty) | (ty, Type::Void)
                if node.find(Kind::Throw).is_some() && ty.scalar().is_some() =>
            {
                let arm = |it: Expr<'a>| {
                    if it.ty == ty { it } else { self.sequence(vec![it], self.integer(ty, 0)) }
                };
                return Ok(self.choose(condition, arm(then), arm(otherwise)));
            }
            (Type::Void, _) | (_, Type::Void) => Type::Void,
            (first, second) if first == second => first,
            (first, second) if first.is_arithmetic() && second.is_arithmetic() => first.common(second),
            (Type::Pointer(first, _), second @ Type::Pointer(target, _))
                if self.binds_directly(*first, *target) && first != target =>
            {
                second
            }
            (Type::Class(class), other) | (other, Type::Class(class))
                if self.conversion_operator(class, other).is_some() =>
            {
                other
            }
            (first, second) if second.is_class() || first.is_arithmetic() || first == Type::DATA => second,
            (first, _) => first,
        };
        let mut arm = |arm| if ty == Type::Void { self.discard(arm) } else { self.convert(arm, ty) };
        let (then, otherwise) = (arm(then)?, arm(otherwise)?);
        if !ty.is_class() {
            return Ok(self.choose(condition, then, otherwise));
        }
        if !then.is_movable() && !otherwise.is_movable() {
            let (then, otherwise) = (self.address_of(then)?, self.address_of(otherwise)?);
            let is_const =
                [then, otherwise].iter().any(|it| matches!(it.ty, Type::Pointer(_, Access::Constant)));
            return Ok(Expr { is_const, ..self.deref(self.choose(condition, then, otherwise), ty) });
        }
        self.construction(ty, |this, to| {
            let (then, otherwise) = (this.move_into(to, then)?, this.move_into(to, otherwise)?);
            Ok(this.choose(condition, then, otherwise))
        })
    }
}

fn is_comparison(operator: &str) -> bool {
    matches!(operator, "==" | "!=" | "<" | "<=" | ">" | ">=")
}

/// Whether the unary expression `node` is a sign that is written right before a number.
fn is_signed_number(node: &Node<'_>) -> bool {
    let [sign, number] = node.tokens else { return false };
    let (first, second) = (sign.written, number.written);
    let adjoins =
        first.file == second.file && second.start.checked_sub(first.end).is_some_and(|gap| gap <= 1);
    adjoins && !number.is_name()
}

fn operation(operator: &str, scalar: Scalar) -> Option<Op> {
    let [add, subtract, multiply, divide, remainder] = match scalar {
        Scalar::F32 => [Op::AddF32, Op::SubtractF32, Op::MultiplyF32, Op::DivideF32, Op::Move],
        Scalar::F64 => [Op::AddF64, Op::SubtractF64, Op::MultiplyF64, Op::DivideF64, Op::Move],
        Scalar::I32 => [Op::AddI32, Op::SubtractI32, Op::MultiplyI32, Op::DivideI32, Op::RemainderI32],
        Scalar::I64 => [Op::Add, Op::Subtract, Op::Multiply, Op::Divide, Op::Remainder],
        _ => [Op::Add, Op::Subtract, Op::Multiply, Op::DivideUnsigned, Op::RemainderUnsigned],
    };
    Some(match operator {
        "+" => add,
        "-" => subtract,
        "*" => multiply,
        "/" => divide,
        _ if scalar.is_float() => return None,
        "%" => remainder,
        "&" => Op::And,
        "|" => Op::Or,
        "^" => Op::Xor,
        "<<" => Op::ShiftLeft,
        ">>" if scalar == Scalar::U64 => Op::ShiftRightUnsigned,
        ">>" => Op::ShiftRight,
        _ => return None,
    })
}

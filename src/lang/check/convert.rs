//! Conversions between types. Those that `cc -w` accepts with a warning are accepted too.

use super::origin::Change;
use super::{Checker, Result};
use crate::lang::code::Op;
use crate::lang::ir::{Expr, ExprKind, Trace};
use crate::lang::types::{Access, Type};
use crate::lang::{Scalar, Value};
use crate::source::{Diagnostic, System};

impl<'a> Checker<'a> {
    /// A pointer to `value`, which gets a temporary place if it has none.
    pub fn address_of(&mut self, value: Expr<'a>) -> Result<Expr<'a>> {
        let pointer = Type::Pointer(self.keep(value.ty), Access::constant_if(value.is_const));
        Ok(match (value.kind, value.trace) {
            (ExprKind::Deref(address), _) => {
                self.retype(Expr { trace: Trace::Computed, ..*address }, pointer)
            }
            (ExprKind::Local(id), _) => Expr { ty: pointer, ..self.address_of_variable(id) },
            (ExprKind::Conditional(&[condition, then, otherwise]), _) if value.is_place() => {
                self.note_change(&then);
                self.note_change(&otherwise);
                let (then, otherwise) = (self.address_of(then)?, self.address_of(otherwise)?);
                self.choose(condition, then, otherwise)
            }
            (ExprKind::Assign(&[place, assigned]), Trace::Place) => {
                let mut code = Vec::new();
                let (assigned, address) = (self.once(assigned, &mut code), self.address_of(place)?);
                let address = self.once(address, &mut code);
                code.push(self.assign(self.deref(address, place.ty), assigned));
                self.sequence(code, address)
            }
            (ExprKind::Sequence([before @ .., last]), Trace::Place) => {
                self.note_change(last);
                let address = self.address_of(*last)?;
                self.sequence(before.to_vec(), address)
            }
            (ExprKind::Call(call), Trace::Place) => {
                self.extreme_by_reference(call).and_then(|place| self.address_of(place))?
            }
            (ExprKind::Construct(..), _) => self.materialise(value)?,
            _ => {
                let temporary = self.new_temporary(value.ty)?;
                self.sequence(vec![self.assign(self.deref(temporary, value.ty), value)], temporary)
            }
        })
    }

    /// Turns an array into a pointer to its first element, which is trusted to change nothing.
    pub fn decay(&mut self, value: Expr<'a>) -> Result<Expr<'a>> {
        match value.ty {
            Type::Array(..) => {
                let pointer = self.address_of(value)?;
                Ok(Expr { ty: value.value_type(), span: value.span, is_const: false, ..pointer })
            }
            _ => Ok(value),
        }
    }

    /// `value` as an operand: an array becomes a pointer, through which it may be changed.
    pub fn operand(&mut self, value: Expr<'a>) -> Result<Expr<'a>> {
        match (value.kind, value.ty) {
            (ExprKind::Braces(node), _) => Err(node.error("a list in braces cannot be used here")),
            (_, Type::Array(..)) => {
                if let Trace::Within(id, _) = value.trace {
                    self.changes.push(Change { maker: self.body.function, variable: id, bytes: None });
                }
                self.decay(value)
            }
            _ => Ok(value),
        }
    }

    /// The code for evaluating `value` and ignoring it.
    pub fn discard(&mut self, value: Expr<'a>) -> Result<Expr<'a>> {
        let value = if value.ty.is_class() { self.address_of(value)? } else { self.operand(value)? };
        Ok(self.block(vec![value]))
    }

    /// `value` as a `to`. For a reference, that is a pointer to the object.
    pub fn convert(&mut self, value: Expr<'a>, to: Type<'a>) -> Result<Expr<'a>> {
        match (value.kind, to) {
            (_, Type::Reference(target, _)) => {
                let object = if self.binds_directly(value.ty, *target) {
                    value
                } else {
                    self.convert(value, *target)?
                };
                self.note_change(&object);
                self.address_as(object, *target)
            }
            (ExprKind::Braces(node), _) => self.braced_value(to, node),
            (_, Type::Class(_)) if value.ty == to => Ok(value),
            (_, Type::Class(class)) => self.convert_to_class(value, class),
            _ if value.ty.is_class() => {
                let converted = self.convert_from_class(value, to)?;
                self.convert(converted, to)
            }
            _ => {
                let operand = self.operand(value).map(|operand| self.adjust_pointer(operand, to))?;
                let converted = self.convert_scalar(operand, to).ok_or_else(|| self.mismatch(&value, to))?;
                Ok(Expr { trace: operand.trace, span: value.span, ..converted })
            }
        }
    }

    /// Whether a reference to a `target` can refer to an object of type `ty` itself.
    pub fn binds_directly(&self, ty: Type<'a>, target: Type<'a>) -> bool {
        match (ty, target) {
            (Type::Class(class), Type::Class(base)) => self.base_offset(class, base).is_some(),
            (Type::Array(..), Type::Array(..)) => ty.target() == target.target(),
            _ => ty.is_like(target) && ty != Type::Void,
        }
    }

    pub fn mismatch(&self, value: &Expr<'a>, to: Type<'a>) -> Diagnostic {
        let message = match value.ty {
            Type::Void => format!("this has no value, but {} is needed", self.describe(to)),
            from => {
                format!("this is {}, which cannot be converted to {}", self.describe(from), self.describe(to))
            }
        };
        Diagnostic::error(value.span, message)
    }

    fn convert_scalar(&self, value: Expr<'a>, to: Type<'a>) -> Option<Expr<'a>> {
        let (source, target) = (value.ty.scalar()?, to.scalar()?);
        let apply = |op: Op, value: Expr<'a>| self.compute(op, 0, to, &[value]);
        Some(match (source, target) {
            _ if value.ty == to => value,
            _ if to == Type::Bool => {
                let op = if source.is_float() { Op::IfFloatNotEqual } else { Op::IfNotEqual };
                self.compare(op, value, self.constant(value.ty, Value::VOID))
            }
            // `NULL` is also the integer 0.
            _ if !value.ty.is_arithmetic() && to.is_float() && value.constant() != Some(Value::VOID) => {
                return None;
            }
            _ if source.is_float() && !to.is_arithmetic() => return None,
            (Scalar::F32, Scalar::F64) => self.retype(value, to),
            (Scalar::F64, Scalar::F32) => apply(Op::RoundToF32, value),
            (Scalar::U64, Scalar::F32) => apply(Op::UnsignedToF32, value),
            (Scalar::U64, Scalar::F64) => apply(Op::UnsignedToF64, value),
            (_, Scalar::F32) => apply(Op::IntToF32, value),
            (_, Scalar::F64) => apply(Op::IntToF64, value),
            (Scalar::F32 | Scalar::F64, Scalar::I32) => apply(Op::FloatToI32, value),
            (Scalar::F32 | Scalar::F64, Scalar::U64) => apply(Op::FloatToU64, value),
            (Scalar::F32 | Scalar::F64, _) => self.wrap(apply(Op::FloatToI64, value)),
            _ if holds_all(target, source) => self.retype(value, to),
            _ => self.wrap(self.retype(value, to)),
        })
    }

    /// Cuts a 64-bit result down to the range of its type.
    pub fn wrap(&self, value: Expr<'a>) -> Expr<'a> {
        let op = match value.ty.scalar() {
            Some(Scalar::I8) => Op::WrapI8,
            Some(Scalar::U8) => Op::WrapU8,
            Some(Scalar::I16) => Op::WrapI16,
            Some(Scalar::U16) => Op::WrapU16,
            Some(Scalar::I32) => Op::WrapI32,
            Some(Scalar::U32) => Op::WrapU32,
            _ => return value,
        };
        self.compute(op, 0, value.ty, &[value])
    }

    pub fn cast(&mut self, value: Expr<'a>, to: Type<'a>) -> Result<Expr<'a>> {
        match to {
            Type::Void => self.discard(value),
            Type::Reference(target, _) if value.is_place() => {
                self.note_change(&value);
                let pointer = self.address_as(value, *target)?;
                Ok(self.follow_result(self.retype(pointer, to)))
            }
            // To Visual C++, a variable that is cast to its own type is still that variable.
            _ if value.ty == to && to.scalar().is_some() && self.sources.system != System::Windows => {
                Ok(self.retype(value, to))
            }
            _ => self.convert(value, to.unreferenced()),
        }
    }

    /// A type in words, for messages.
    pub fn describe(&self, ty: Type<'a>) -> String {
        format!("`{}`", self.spell(ty))
    }

    pub fn spell(&self, ty: Type<'a>) -> String {
        match ty {
            Type::Void => "void".into(),
            Type::Bool => "bool".into(),
            Type::Auto => "auto".into(),
            Type::Number(scalar) | Type::Twin(scalar) => scalar.name().into(),
            Type::Const(ty) => format!("const {}", self.spell(*ty)),
            Type::Enum(enumeration) => enumeration.name.into(),
            Type::Pointer(target, access) => format!("{}*", self.spell(self.qualified(*target, access))),
            Type::Reference(target, _) => format!("{}&", self.spell(*target)),
            Type::Array(element, _) => format!("{}[]", self.spell(*element)),
            Type::Class(class) => self.class(class).name.replace("basic_string", "string"),
            Type::Function(function) => format!(
                "{}({})",
                self.spell(function.result),
                self.spell_all(function.parameters.iter().copied())
            ),
        }
    }

    pub fn spell_all(&self, types: impl Iterator<Item = Type<'a>>) -> String {
        types.map(|ty| self.spell(ty)).collect::<Vec<_>>().join(", ")
    }
}

/// Whether the integer type `wide` has the same 64 bits as `narrow` for each value of `narrow`.
fn holds_all(wide: Scalar, narrow: Scalar) -> bool {
    wide == narrow
        || wide.size() == 8
        || wide.size() > narrow.size() && (wide.is_signed() || !narrow.is_signed())
}

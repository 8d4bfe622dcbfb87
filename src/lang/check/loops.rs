//! Loops, which become labels and jumps.

use super::declaration::Declared;
use super::declarator::Lengths;
use super::initialiser::Initialiser;
use super::{Checker, Result};
use crate::lang::ir::Expr;
use crate::lang::syntax::{Field, Kind, Node};
use crate::lang::types::{Length, Type};
use crate::source::Diagnostic;

impl<'a> Checker<'a> {
    /// `while`, `do` and `for`.
    pub fn loop_statement(&mut self, node: &'a Node<'a>) -> Result<()> {
        match node.get(Field::Initialiser) {
            Some(declaration) if declaration.kind == Kind::Declaration => self.declaration(declaration)?,
            Some(expression) => self.expression_statement(expression)?,
            None => {}
        }
        let condition = node
            .get(Field::Condition)
            .map(|condition| self.condition(condition, |_| Type::Bool))
            .transpose()?;
        let condition = condition.unwrap_or(self.integer(Type::Bool, 1));
        let step = self.capture(|this| {
            node.get(Field::Update).map_or(Ok(()), |update| this.expression_statement(update))
        })?;
        self.emit_loop(node.kind, condition, step, |this| this.substatement(node.need(Field::Body)?))
    }

    /// The test comes last, so that each turn takes one jump.
    fn emit_loop(
        &mut self,
        kind: Kind,
        condition: Expr<'a>,
        step: Expr<'a>,
        body: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let (start, test, next, end) =
            (self.new_label(), self.new_label(), self.new_target(), self.new_target());
        if kind != Kind::Do {
            self.emit(self.jump(test));
        }
        self.emit(self.label(start));
        let outer = (self.body.break_to.replace(end), self.body.continue_to.replace(next));
        body(self)?;
        (self.body.break_to, self.body.continue_to) = outer;
        let code = [
            self.label(next.label),
            step,
            self.label(test),
            self.branch(condition, true, start),
            self.label(end.label),
        ];
        self.body.code.extend(code);
        Ok(())
    }

    /// `for (float x : list)`.
    pub fn range_for(&mut self, node: &'a Node<'a>) -> Result<()> {
        let defers = self.body.defers;
        let mut code = Vec::new();
        let range = self.range(node.need(Field::Right)?, &mut code)?;
        let (begin, end) = self.ends(range)?;
        let (cursor, end) = (self.hold(begin, &mut code)?, self.hold(end, &mut code)?);
        self.body.code.extend(code);
        // The temporaries of the range last as long as the loop.
        self.body.level += u32::from(self.body.defers > defers);
        let (goes_on, next, element) = if cursor.ty.is_class() {
            let goes_on = self.class_operator("!=", &[cursor, end])?;
            let next = self.class_operator("++", &[cursor])?;
            (self.convert(goes_on, Type::Bool)?, self.discard(next)?, self.class_operator("*", &[cursor])?)
        } else {
            let next = self.arithmetic("+", cursor, self.integer(Type::INT, 1))?;
            (self.arithmetic("<", cursor, end)?, self.assign(cursor, next), self.dereference(cursor)?)
        };
        let initialiser = Initialiser::Value(element);
        self.emit_loop(Kind::For, goes_on, next, |this| {
            this.scoped(|this| {
                let ty = this.declared_type(node, Lengths::Forbidden)?;
                this.variable_declaration(Declared {
                    declaration: node,
                    declarator: node.need(Field::Declarator)?,
                    ty,
                    initialiser,
                })?;
                this.substatement(node.need(Field::Body)?)
            })
        })
    }

    /// An unnamed variable, which code added to `before` sets to `value`.
    fn hold(&mut self, value: Expr<'a>, before: &mut Vec<Expr<'a>>) -> Result<Expr<'a>> {
        if value.ty.is_class() {
            let pointer = self.materialise(value)?;
            let pointer = self.once(pointer, before);
            return Ok(self.deref(pointer, value.ty));
        }
        let register = self.new_register(value.ty);
        before.push(self.assign(register, value));
        Ok(register)
    }

    /// The object whose elements `node` gives, once `before` has run.
    fn range(&mut self, node: &'a Node<'a>, before: &mut Vec<Expr<'a>>) -> Result<Expr<'a>> {
        let mut range = self.expression(node)?;
        if let (Kind::Braces, [first, ..]) = (node.kind, node.children) {
            let element = self.expression(first)?.value_type();
            range = self.braced_value(Type::Array(self.keep(element), Length::Unknown), node)?;
        }
        self.note_change(&range);
        let pointer = self.address_of(range)?;
        let pointer = self.once(pointer, before);
        Ok(Expr { is_const: range.is_const, span: range.span, ..self.deref(pointer, range.ty) })
    }

    /// Iterators to the start and the end of `range`.
    fn ends(&mut self, range: Expr<'a>) -> Result<(Expr<'a>, Expr<'a>)> {
        match range.ty {
            Type::Array(element, length) => {
                let (begin, length) = (self.decay(range)?, self.length_expression(length)?);
                Ok((begin, self.advance(begin, *element, length)?))
            }
            Type::Class(class) => {
                let mut call = |name: &str| self.call_one_of(self.methods(class, name), name, range, &[]);
                Ok((call("begin")?, call("end")?))
            }
            ty => Err(Diagnostic::error(range.span, format!("{} cannot be looped over", self.describe(ty)))),
        }
    }
}

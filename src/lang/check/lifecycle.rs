//! Constructs, copies and destroys objects.
//!
//! A destructor is deferred when its object has been built, at a level that counts the variables
//! with destructors that are then alive. Leaving a scope by any route unwinds to a known level.

use super::declarator::Lengths;
use super::initialiser::Initialiser;
use super::overload::functions;
use super::scope::Candidate;
use super::{Checker, Result};
use crate::lang::code::Op;
use crate::lang::ir::{Expr, ExprKind, Storage};
use crate::lang::syntax::{Field, Kind, Node};
use crate::lang::types::{ClassId, Length, Type};
use crate::lang::{Function, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Action {
    /// With no arguments.
    Construct,
    /// Construct as a copy.
    Copy,
    Assign,
    Destroy,
    /// Destroy all the objects in an allocation, and free it.
    Delete,
}

impl<'a> Checker<'a> {
    /// Whether `action` on a `ty` takes more than copying or ignoring its bytes.
    pub fn needs(&self, action: Action, ty: Type<'a>) -> bool {
        match ty {
            Type::Array(element, _) => self.needs(action, *element),
            Type::Class(class) => self.class(class).needs.contains(&action),
            _ => false,
        }
    }

    pub fn needs_of_class(&self, id: ClassId) -> Vec<Action> {
        let class = self.class(id);
        let has_own = |action: Action| match action {
            Action::Construct => {
                !class.constructors.is_empty() || class.members.iter().any(|member| member.default.is_some())
            }
            Action::Destroy => class.destructor.is_some(),
            _ => self.own_copier(action, id).is_some(),
        };
        let needs = |&action: &Action| {
            has_own(action) || class.members.iter().any(|member| self.needs(action, member.ty))
        };
        [Action::Construct, Action::Copy, Action::Assign, Action::Destroy].into_iter().filter(needs).collect()
    }

    /// The copy constructor or copy assignment that `class` declares.
    fn own_copier(&self, action: Action, class: ClassId) -> Option<Function> {
        let candidates = if action == Action::Copy {
            self.class(class).constructors
        } else {
            self.methods(class, "operator=")
        };
        functions(candidates).find(|&function| {
            let info = self.function(function);
            info.class == Some(class)
                && matches!(info.ty.parameters, [only] if only.unreferenced() == Type::Class(class))
        })
    }

    /// The code for `action` on the `ty` at `to`. Only copies use `from`. Each is evaluated once.
    pub fn perform(
        &mut self,
        action: Action,
        ty: Type<'a>,
        to: Expr<'a>,
        from: Expr<'a>,
    ) -> Result<Expr<'a>> {
        let is_copy = matches!(action, Action::Copy | Action::Assign);
        match ty {
            _ if !self.needs(action, ty) && is_copy => {
                Ok(self.make(ExprKind::Copy(self.keep([to, from]), self.size_of(ty)? as u32), Type::Void))
            }
            _ if !self.needs(action, ty) => Ok(self.nothing()),
            Type::Array(element, length) => {
                let count = self.length_expression(length)?;
                self.nested(|this| this.perform_on_each(action, *element, to, from, count))
            }
            Type::Class(class)
                if action == Action::Construct && !self.class(class).constructors.is_empty() =>
            {
                self.construct(to, class, &[])
            }
            Type::Class(class) if is_copy && let Some(function) = self.own_copier(action, class) => {
                let call = self.call_function(function, Some(to), &[self.deref(from, ty)])?;
                self.discard(call)
            }
            _ => {
                let function = self.lifecycle_function(action, ty)?;
                Ok(self.plain_call(
                    Op::Call,
                    function.0,
                    None,
                    &[to, from][..1 + usize::from(is_copy)],
                    Type::Void,
                ))
            }
        }
    }

    fn perform_on_each(
        &mut self,
        action: Action,
        element: Type<'a>,
        to: Expr<'a>,
        from: Expr<'a>,
        count: Expr<'a>,
    ) -> Result<Expr<'a>> {
        let mut code = Vec::new();
        let to = self.once(to, &mut code);
        let from =
            if matches!(action, Action::Copy | Action::Assign) { self.once(from, &mut code) } else { to };
        let (count, index) = (self.once(count, &mut code), self.new_register(Type::LONG));
        code.push(self.assign(index, self.integer(Type::LONG, 0)));
        // Elements are destroyed last first.
        let last = self.compute(Op::Subtract, 0, Type::LONG, &[count, self.integer(Type::LONG, 1)]);
        let position = if action == Action::Destroy {
            self.compute(Op::Subtract, 0, Type::LONG, &[last, index])
        } else {
            index
        };
        let (to, from) = (self.advance(to, element, position)?, self.advance(from, element, position)?);
        let next =
            self.assign(index, self.compute(Op::Add, 0, Type::LONG, &[index, self.integer(Type::LONG, 1)]));
        let turn = self.perform(action, element, to, from)?;
        code.push(self.repeat(self.compare(Op::IfLess, index, count), self.block(vec![turn, next])));
        Ok(self.block(code))
    }

    /// The function that performs `action` member by member, or element by element.
    fn lifecycle_function(&mut self, action: Action, ty: Type<'a>) -> Result<Function> {
        if let Some(&function) = self.lifecycles.get(&(action, ty)) {
            return Ok(function);
        }
        let (blame, span) = (self.blame(), std::mem::replace(&mut self.span, super::NOWHERE));
        let function = self.synthesise("", Type::Void, |this| {
            let function = this.body.function;
            this.lifecycles.insert((action, ty), function);
            this.function_mut(function).used_at = Some(blame);
            let pointer = this.pointer_to(ty);
            this.body.parameters = vec![
                this.new_variable(pointer, Storage::Register),
                this.new_variable(pointer, Storage::Register),
            ];
            this.body.this = Some(this.body.parameters[0]);
            let code = this.lifecycle_body(
                action,
                ty,
                this.local(this.body.parameters[0]),
                this.local(this.body.parameters[1]),
            )?;
            let code = this.end_temporaries(code, 0);
            this.emit(code);
            Ok(())
        })?;
        self.span = span;
        Ok(function)
    }

    fn lifecycle_body(
        &mut self,
        action: Action,
        ty: Type<'a>,
        to: Expr<'a>,
        from: Expr<'a>,
    ) -> Result<Expr<'a>> {
        let mut code = Vec::new();
        match (action, ty) {
            (Action::Delete, _) => {
                if self.needs(Action::Destroy, ty) {
                    let operands = [self.call_library("__bytes_left", &[to])?, self.size_expression(ty)?];
                    code.push(self.perform_on_each(
                        Action::Destroy,
                        ty,
                        to,
                        to,
                        self.compute(Op::Divide, 0, Type::LONG, &operands),
                    )?);
                }
                code.push(self.call_library("free", &[to])?);
            }
            (Action::Construct, Type::Class(class)) => {
                code.push(self.construct_members(to, class, |_| false)?)
            }
            (_, Type::Class(class)) => {
                for member in self
                    .class(class)
                    .members
                    .iter()
                    .filter(|member| !matches!(member.ty, Type::Array(_, Length::Unknown)))
                {
                    let at = |pointer: Expr<'a>| self.offset(pointer, member.offset as i64);
                    code.push(self.perform(action, member.ty, at(to), at(from))?);
                }
                if action == Action::Destroy {
                    let destructor = self.class(class).destructor;
                    code.extend(
                        destructor.map(|function| self.call_function(function, Some(to), &[])).transpose()?,
                    );
                    code.reverse();
                }
            }
            _ => code.push(self.perform(action, ty, to, from)?),
        }
        Ok(self.block(code))
    }

    /// Gives their default values to the members of the object at `to`, but for those `given` one.
    pub fn construct_members(
        &mut self,
        to: Expr<'a>,
        class: ClassId,
        given: impl Fn(usize) -> bool,
    ) -> Result<Expr<'a>> {
        let mut code = Vec::new();
        self.work += self.class(class).members.len() / 8;
        for (_, member) in self.class(class).members.iter().enumerate().filter(|&(index, _)| !given(index)) {
            if member.default.is_some() || self.needs(Action::Construct, member.ty) {
                let to = self.offset(to, member.offset as i64);
                code.push(self.in_scope(self.class(class).scope, |this| {
                    this.initialisation(to, member.ty, Initialiser::of(member.default))
                })?);
            }
        }
        Ok(self.block(code))
    }

    /// The code that builds an object at `to` from `arguments`. `to` is evaluated many times.
    pub fn construct(&mut self, to: Expr<'a>, class: ClassId, arguments: &[Expr<'a>]) -> Result<Expr<'a>> {
        let (ty, constructors): (_, &[Candidate]) = (Type::Class(class), self.class(class).constructors);
        let size = self.size_of(ty)?;
        match (arguments, self.choose_overload(constructors, &[], arguments)?) {
            (&[only], _) if only.ty == ty => self.move_into(to, only),
            (_, Some(choice)) => self.call_function(choice.function, Some(to), arguments),
            ([], None) if constructors.is_empty() => {
                let members = self.perform(Action::Construct, ty, to, to)?;
                Ok(self
                    .block(vec![self.make(ExprKind::Clear(self.keep(to), size as u32), Type::Void), members]))
            }
            (&[only], None) if only.ty.is_class() || matches!(only.kind, ExprKind::Braces(_)) => {
                let value = self.convert(only, ty)?;
                self.move_into(to, value)
            }
            // As in C++20, parentheses also initialise the members of a plain structure.
            (_, None) if constructors.is_empty() && arguments.len() == self.class(class).members.len() => {
                let members = self.class(class).members.iter().zip(arguments);
                let code = members.map(|(member, &value)| {
                    self.initialisation(
                        self.offset(to, member.offset as i64),
                        member.ty,
                        Initialiser::Value(value),
                    )
                });
                code.collect::<Result<_>>().map(|code| self.block(code))
            }
            _ => Err(self.no_overload(self.class(class).name, constructors, arguments)),
        }
    }

    /// An object of type `ty` that has no place yet. `build` gives the code to build it at a pointer.
    pub fn construction(
        &mut self,
        ty: Type<'a>,
        build: impl FnOnce(&mut Self, Expr<'a>) -> Result<Expr<'a>>,
    ) -> Result<Expr<'a>> {
        let slot = self.new_variable(self.pointer_to(ty), Storage::Register);
        let code = self.nested(|this| build(this, this.local(slot)))?;
        Ok(self.make(ExprKind::Construct(slot, self.keep(code)), ty))
    }

    /// The code that builds `value` at `to`, or copies it there if it already has a place.
    pub fn move_into(&mut self, to: Expr<'a>, value: Expr<'a>) -> Result<Expr<'a>> {
        if let ExprKind::Construct(slot, code) = value.kind {
            return Ok(self.block(vec![self.assign(self.local(slot), to), *code]));
        }
        let from = self.address_of(value)?;
        self.perform(Action::Copy, value.ty, to, from)
    }

    /// A pointer to a temporary object with `value`, which lasts to the end of the full expression.
    pub fn materialise(&mut self, value: Expr<'a>) -> Result<Expr<'a>> {
        let temporary = self.new_temporary(value.ty)?;
        let mut code = vec![self.move_into(temporary, value)?];
        if self.needs(Action::Destroy, value.ty) {
            code.push(self.defer(Action::Destroy, temporary, value.ty)?);
        }
        Ok(self.sequence(code, temporary))
    }

    fn defer(&mut self, action: Action, object: Expr<'a>, ty: Type<'a>) -> Result<Expr<'a>> {
        let function = self.lifecycle_function(action, ty)?;
        self.body.defers += 1;
        Ok(self.make(
            ExprKind::Defer(self.keep([object, self.function_pointer(function)]), self.body.level + 1),
            Type::Void,
        ))
    }

    /// Arranges for `action` on a variable when its scope ends.
    pub fn defer_to_scope_end(&mut self, action: Action, object: Expr<'a>, ty: Type<'a>) -> Result<()> {
        let code = self.defer(action, object, ty)?;
        self.emit(code);
        self.body.level += 1;
        Ok(())
    }

    /// Destroys what is alive above `level`.
    pub fn unwind_to(&self, level: u32) -> Expr<'a> {
        self.make(ExprKind::Unwind(level + 1), Type::Void)
    }

    /// `value`, after which the temporaries made since the count of `defers` are destroyed.
    pub fn end_temporaries(&mut self, value: Expr<'a>, defers: usize) -> Expr<'a> {
        if self.body.defers == defers {
            return value;
        }
        let mut code = Vec::new();
        let result = if value.ty == Type::Void { self.nothing() } else { self.once(value, &mut code) };
        code.extend((value.ty == Type::Void).then_some(value));
        code.push(self.unwind_to(self.body.level));
        self.sequence(code, result)
    }

    pub fn destroy(&mut self, pointer: Expr<'a>, ty: Type<'a>) -> Result<Expr<'a>> {
        self.perform(Action::Destroy, ty, pointer, pointer)
    }

    /// `place = value`, for an object.
    pub fn assign_object(&mut self, place: Expr<'a>, value: Expr<'a>) -> Result<Expr<'a>> {
        if value.ty != place.ty
            && !matches!(value.kind, ExprKind::Braces(_))
            && let Some(result) = self.overloaded_operator("=", &[place, value])?
        {
            return Ok(result);
        }
        self.note_change(&place);
        let mut code = Vec::new();
        let value = self.convert(value, place.ty)?;
        let (from, to) = (self.address_of(value)?, self.address_of(place)?);
        let (from, to) = (self.once(from, &mut code), self.once(to, &mut code));
        code.push(self.perform(Action::Assign, place.ty, to, from)?);
        Ok(self.deref(self.sequence(code, to), place.ty))
    }

    pub fn new_expression(&mut self, node: &'a Node<'a>) -> Result<Expr<'a>> {
        let mut element = self.new_type(node.need(Field::Type)?)?;
        let dimensions = std::iter::successors(node.get(Field::Declarator), |outer| outer.children.get(1));
        let dimensions: Vec<_> =
            dimensions.map(|dimension| dimension.need(Field::Length)).collect::<Result<_>>()?;
        for &inner in dimensions.iter().skip(1).rev() {
            element = Type::Array(self.keep(element), self.length(Some(inner), Lengths::Forbidden)?);
        }
        let mut code = Vec::new();
        let count = dimensions.first().map(|&count| self.integer_expression(count)).transpose()?;
        let count = count.map(|count| self.once(count, &mut code));
        let memory = match node.list(Field::Placement) {
            [place] if place.last().text != "nothrow" => self.expression(place)?,
            _ => {
                let size = self.size_expression(element)?;
                self.call_library("calloc", &[count.unwrap_or(self.integer(Type::LONG, 1)), size])?
            }
        };
        let memory = self.convert(memory, self.pointer_to(element))?;
        let to = self.once(memory, &mut code);
        code.push(match (count, node.get(Field::Arguments)) {
            (None, arguments) => self.initialisation(to, element, Initialiser::of(arguments))?,
            (Some(_), Some(list)) if list.kind == Kind::Braces && !list.children.is_empty() => self
                .initialisation(
                    to,
                    Type::Array(self.keep(element), Length::Unknown),
                    Initialiser::Node(list),
                )?,
            (Some(count), _) if self.needs(Action::Construct, element) => {
                self.perform_on_each(Action::Construct, element, to, to, count)?
            }
            _ => self.nothing(),
        });
        Ok(self.sequence(code, to))
    }

    /// The type after `new`. The grammar has no place for its stars, so they end up in its last token.
    fn new_type(&mut self, node: &'a Node<'a>) -> Result<Type<'a>> {
        let stars = node.tokens.iter().rev().take_while(|token| token.text == "*").count();
        let tokens = node.tokens.get(..node.tokens.len() - stars).filter(|tokens| !tokens.is_empty());
        let base =
            self.specifier(self.keep(Node { tokens: tokens.ok_or_else(|| node.unsupported())?, ..*node }))?;
        let ty = (0..stars).fold(base, |ty, _| self.pointer_to(ty));
        self.check_complexity(ty).and(Ok(ty))
    }

    pub fn delete_expression(&mut self, node: &'a Node<'a>) -> Result<Expr<'a>> {
        let pointer = self.expression(node.inner()?)?;
        let pointer = self.operand(pointer)?;
        let Some(ty) = pointer.ty.target() else { return Err(self.mismatch(&pointer, Type::DATA)) };
        let function = self.lifecycle_function(Action::Delete, ty)?;
        Ok(self.plain_call(
            Op::Call,
            function.0,
            None,
            &[pointer, self.constant(Type::DATA, Value::VOID)],
            Type::Void,
        ))
    }
}

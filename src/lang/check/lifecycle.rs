//! Constructs, copies and destroys objects, member by member unless their class says how.

use super::class::Class;
use super::initialiser::{Initialiser, Subobject};
use super::overload::functions;
use super::{Checker, NOWHERE, Result};
use crate::lang::Function;
use crate::lang::code::Op;
use crate::lang::ir::{Expr, ExprKind, Trace};
use crate::lang::types::{ClassId, Length, Type};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Action {
    /// With no arguments.
    Construct,
    /// Construct as a copy.
    Copy,
    Assign,
    /// The same two, but what the source holds may be taken from it.
    Move,
    MoveAssign,
    Destroy,
    /// Destroy one object, which may be of a derived class, and free it.
    DeleteOne,
    /// Destroy all the objects in an allocation, and free it.
    Delete,
}

impl Action {
    fn is_copy(self) -> bool {
        matches!(self, Self::Copy | Self::Assign | Self::Move | Self::MoveAssign)
    }

    fn is_move(self) -> bool {
        matches!(self, Self::Move | Self::MoveAssign)
    }
}

/// Pointers to the object that is acted on, and to the one that it copies. Only copies use the second.
pub(super) type Objects<'a> = [Expr<'a>; 2];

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
            has_own(action)
                || class.slots.is_some() && action != Action::Destroy
                || class.members.iter().any(|member| self.needs(action, member.part.ty))
                || self.family(id).is_some_and(|family| self.needs(action, Type::Class(family.base)))
        };
        use Action::{Assign, Construct, Copy, Destroy, Move, MoveAssign};
        [Construct, Copy, Assign, Move, MoveAssign, Destroy].into_iter().filter(needs).collect()
    }

    /// The constructor or assignment that `class` declares for `action`. If it has only the one that
    /// moves, that also serves for the copies that the library's containers make.
    pub fn own_copier(&self, action: Action, class: ClassId) -> Option<Function> {
        let candidates = if matches!(action, Action::Copy | Action::Move) {
            self.class(class).constructors
        } else {
            self.methods(class, "operator=")
        };
        let copiers = functions(candidates).filter(|&function| {
            let info = self.function(function);
            info.class == Some(class)
                && matches!(info.ty.parameters, [first, ..] if first.unreferenced() == Type::Class(class))
                && info.defaults.iter().skip(1).all(Option::is_some)
        });
        copiers.min_by_key(|&function| self.function(function).takes_movable() != action.is_move())
    }

    /// The code for `action` on objects of type `ty`. Each pointer is evaluated once.
    pub fn perform(&mut self, action: Action, ty: Type<'a>, objects: Objects<'a>) -> Result<Expr<'a>> {
        let [to, from] = objects;
        match ty {
            _ if !self.needs(action, ty) && action.is_copy() => {
                Ok(self.copy_bytes(to, from, self.size_of(ty)?))
            }
            _ if !self.needs(action, ty) => Ok(self.nothing()),
            Type::Array(element, length) => {
                let count = self.length_expression(length)?;
                self.nested(|this| this.perform_on_each(action, *element, objects, count))
            }
            Type::Class(class)
                if action == Action::Construct && !self.class(class).constructors.is_empty() =>
            {
                self.construct(to, class, &[])
            }
            Type::Class(class) if action.is_copy() => {
                let Some(function) = self.own_copier(action, class) else {
                    return self.call_lifecycle(action, ty, objects);
                };
                let trace = if action.is_move() { Trace::Moved } else { Trace::Computed };
                let call =
                    self.call_function(function, Some(to), &[Expr { trace, ..self.deref(from, ty) }])?;
                self.discard(call)
            }
            _ => self.call_lifecycle(action, ty, objects),
        }
    }

    /// The code that builds a `ty` at `to` from no arguments.
    pub fn construct_default(&mut self, to: Expr<'a>, ty: Type<'a>) -> Result<Expr<'a>> {
        self.perform(Action::Construct, ty, [to; 2])
    }

    pub fn destroy(&mut self, pointer: Expr<'a>, ty: Type<'a>) -> Result<Expr<'a>> {
        self.perform(Action::Destroy, ty, [pointer; 2])
    }

    pub fn call_lifecycle(&mut self, action: Action, ty: Type<'a>, objects: Objects<'a>) -> Result<Expr<'a>> {
        let function = self.lifecycle_function(action, ty)?;
        let passed = if action.is_copy() { &objects[..] } else { &objects[..1] };
        Ok(self.plain_call(Op::Call, function.0, None, passed, Type::Void))
    }

    /// [`perform`](Self::perform) on `count` elements of an array.
    pub fn perform_on_each(
        &mut self,
        action: Action,
        element: Type<'a>,
        [to, from]: Objects<'a>,
        count: Expr<'a>,
    ) -> Result<Expr<'a>> {
        let mut code = Vec::new();
        let to = self.once(to, &mut code);
        let from = if action.is_copy() { self.once(from, &mut code) } else { to };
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
        let turn = self.perform(action, element, [to, from])?;
        code.push(self.repeat(self.compare(Op::IfLess, index, count), self.block(vec![turn, next])));
        Ok(self.block(code))
    }

    /// The function that performs `action` member by member, or element by element.
    pub fn lifecycle_function(&mut self, action: Action, ty: Type<'a>) -> Result<Function> {
        if let Some(&function) = self.lifecycles.get(&(action, ty)) {
            return Ok(function);
        }
        let (blame, span) = (self.blame(), std::mem::replace(&mut self.span, NOWHERE));
        let function = self.synthesise("", Type::Void, |this| {
            let function = this.body.function;
            this.lifecycles.insert((action, ty), function);
            this.function_mut(function).used_at = Some(blame);
            let parameters = [this.pointer_to(ty); 2].map(|pointer| this.new_parameter(pointer));
            this.body.this = Some(parameters[0]);
            let code = this.lifecycle_body(action, ty, parameters.map(|id| this.local(id)))?;
            let code = this.end_temporaries(code, 0);
            this.emit(code);
            Ok(())
        })?;
        self.span = span;
        Ok(function)
    }

    fn lifecycle_body(&mut self, action: Action, ty: Type<'a>, objects: Objects<'a>) -> Result<Expr<'a>> {
        let class = match (action, ty) {
            (Action::Delete, _) => return self.delete(objects[0], ty),
            (Action::DeleteOne, _) => return self.delete_one(objects[0], ty),
            (Action::Construct, Type::Class(class)) => {
                let bases = self.class(class).base_count;
                let code = self.construct_members(objects[0], class, |index| index >= bases)?;
                return self.construct_after_bases(objects[0], class, code);
            }
            (_, Type::Class(class)) => class,
            _ => return self.perform(action, ty, objects),
        };
        let Class { members, destructor, .. } = *self.class(class);
        // A class with a destructor of its own is copied, not moved.
        let action = match action {
            Action::Move if destructor.is_some() => Action::Copy,
            Action::MoveAssign if destructor.is_some() => Action::Assign,
            action => action,
        };
        let mut code = Vec::new();
        for member in
            members.iter().filter(|member| !matches!(member.part.ty, Type::Array(_, Length::Unknown)))
        {
            code.push(self.perform_on_part(action, member.part, objects)?);
        }
        if let Some(family) = self.family(class) {
            let mut bases: Vec<_> = code.drain(..self.class(class).base_count).collect();
            if action == Action::Destroy {
                bases.reverse();
            }
            let base = Subobject { offset: family.offset, ..Subobject::whole(Type::Class(family.base)) };
            let base = self.perform_on_part(action, base, objects)?;
            code.insert(0, self.with_virtual_base(family, action, objects[0], base, self.block(bases)));
        }
        if let Some(destructor) = destructor.filter(|_| action == Action::Destroy) {
            code.push(self.call_function(destructor, Some(objects[0]), &[])?);
        }
        if !matches!(action, Action::Assign | Action::MoveAssign) {
            code.push(self.install_tables(objects[0], class)?);
        }
        if action == Action::Destroy {
            code.reverse();
        }
        Ok(self.block(code))
    }

    fn perform_on_part(
        &mut self,
        action: Action,
        part: Subobject<'a>,
        objects: Objects<'a>,
    ) -> Result<Expr<'a>> {
        self.perform(action, part.ty, objects.map(|object| self.offset(object, part.offset as i64)))
    }

    /// The code that builds an object at `to` from `arguments`. `to` is evaluated many times.
    pub fn construct(&mut self, to: Expr<'a>, class: ClassId, arguments: &[Expr<'a>]) -> Result<Expr<'a>> {
        self.construct_or_inherit(to, class, arguments, Self::construct)
    }

    /// The same, where `construct_base` takes the arguments that are for an inherited constructor.
    pub fn construct_or_inherit(
        &mut self,
        to: Expr<'a>,
        class: ClassId,
        arguments: &[Expr<'a>],
        construct_base: fn(&mut Self, Expr<'a>, ClassId, &[Expr<'a>]) -> Result<Expr<'a>>,
    ) -> Result<Expr<'a>> {
        let (ty, constructors) = (Type::Class(class), self.class(class).constructors);
        let size = self.size_of(ty)?;
        match (arguments, self.choose_overload(constructors, &[], arguments)?) {
            (&[only], _) if only.ty == ty => self.move_into(to, only),
            (_, Some(choice)) => self.call_function(choice.function, Some(to), arguments),
            (_, None) if self.class(class).inherits_constructors => {
                let (base, offset) = self.class(class).lineage[1];
                let first = construct_base(self, self.offset(to, offset as i64), base, arguments)?;
                let count = self.class(class).base_count;
                let others = self.construct_members(to, class, |index| index == 0 || index >= count)?;
                self.construct_after_bases(to, class, self.block(vec![first, others]))
            }
            ([], None) if constructors.is_empty() => {
                let members = self.construct_default(to, ty)?;
                Ok(self.block(vec![self.clear(to, size), members]))
            }
            (&[only], None) if only.ty.is_class() || matches!(only.kind, ExprKind::Braces(_)) => {
                let value = self.convert(only, ty)?;
                self.move_into(to, value)
            }
            // As in C++20, parentheses also initialise the members of a plain structure.
            (_, None) if constructors.is_empty() && arguments.len() == self.class(class).members.len() => {
                let members = self.class(class).members.iter().zip(arguments);
                let code = members.map(|(member, &value)| {
                    self.initialise_subobject(to, member.part, Initialiser::Value(value))
                });
                code.collect::<Result<_>>().map(|code| self.block(code))
            }
            _ => Err(self.no_overload(self.class(class).name, constructors, arguments)),
        }
    }
}

//! Declarations of variables, type names and namespaces.

use super::declarator::{Lengths, required_name};
use super::initialiser::Initialiser;
use super::lifecycle::Action;
use super::overload::candidates;
use super::scope::{ScopeId, Symbol};
use super::storage::has_variable_length;
use super::{Checker, Result};
use crate::lang::ir::{Expr, ExprKind, Storage, Trace};
use crate::lang::syntax::{Field, Kind, Node};
use crate::lang::token::Token;
use crate::lang::types::{Access, Length, Type, VariableId};
use crate::lang::{Function, Value};

pub(super) fn is_declaration(node: &Node<'_>) -> bool {
    node.first().text == "extern"
        || matches!(
            node.kind,
            Kind::Declaration
                | Kind::Function
                | Kind::Typedef
                | Kind::Alias
                | Kind::Template
                | Kind::Namespace
                | Kind::Using
                | Kind::Class
                | Kind::Enum
        )
}

/// When a variable gets its initial value.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Timing {
    /// Each time its declaration is reached.
    Always,
    /// The first time its declaration is reached.
    Once,
    /// Before `main`.
    Startup,
}

/// One variable of a declaration.
pub(super) struct Declared<'a> {
    pub declaration: &'a Node<'a>,
    pub declarator: &'a Node<'a>,
    pub ty: Type<'a>,
    pub initialiser: Initialiser<'a>,
}

impl<'a> Checker<'a> {
    pub fn declaration(&mut self, node: &'a Node<'a>) -> Result<()> {
        self.at(node, |this| match node.kind {
            Kind::Declaration => this.declarators(node),
            Kind::Function => this.function_definition(node),
            Kind::Typedef | Kind::Alias => this.typedef(node),
            Kind::Template => this.template(node),
            Kind::Namespace => this.namespace(node),
            Kind::Using => this.using(node),
            Kind::Class | Kind::Enum => this.specifier(node).map(drop),
            // `extern "C"`.
            _ if node.first().text == "extern" => match node.need(Field::Body)? {
                body if is_declaration(body) => this.declaration(body),
                body => body.children.iter().try_for_each(|item| this.top_level(item)),
            },
            _ => Err(node.unsupported()),
        })
    }

    fn declarators(&mut self, node: &'a Node<'a>) -> Result<()> {
        let base = self.base_type(node)?;
        for declarator in node.all(Field::Declarator) {
            let name = required_name(declarator)?;
            let (scope, _) = self.split_name(name)?;
            self.in_scope(scope.unwrap_or(self.scope), |this| {
                let is_automatic = this.timing(node) == Timing::Always;
                let lengths = if is_automatic { Lengths::Computed } else { Lengths::Forbidden };
                match this.derive(base, Some(declarator), lengths)? {
                    Type::Function(ty) => this.prototype(node, declarator, ty),
                    ty => {
                        let initialiser = Initialiser::of(declarator.get(Field::Value));
                        this.at(declarator, |this| {
                            this.variable_declaration(Declared {
                                declaration: node,
                                declarator,
                                ty,
                                initialiser,
                            })
                        })
                    }
                }
            })?;
        }
        Ok(())
    }

    fn typedef(&mut self, node: &'a Node<'a>) -> Result<()> {
        if node.kind == Kind::Alias {
            let ty = self.qualified_type_name(node.need(Field::Type)?)?;
            return self.declare(node.need(Field::Name)?.first(), Symbol::Type(ty));
        }
        let base = self.base_type(node)?;
        for declarator in node.all(Field::Declarator) {
            let ty = self.derive(base, Some(declarator), Lengths::Forbidden)?;
            let name = required_name(declarator)?.first();
            if let Type::Class(class) = ty {
                self.name_class(class, name.text);
            }
            self.declare(name, Symbol::Type(ty))?;
        }
        Ok(())
    }

    fn namespace(&mut self, node: &'a Node<'a>) -> Result<()> {
        let name = node.get(Field::Name).map(Node::first).filter(|name| name.text != "std");
        let scope = match name.map(|name| (name, self.find_in(self.scope, name.text))) {
            None => self.scope,
            Some((_, Some(Symbol::Namespace(scope)))) => scope,
            Some((name, _)) => {
                let scope = self.new_scope(self.scope);
                self.declare(name, Symbol::Namespace(scope))?;
                scope
            }
        };
        self.in_scope(scope, |this| node.list(Field::Body).iter().try_for_each(|item| this.top_level(item)))
    }

    fn using(&mut self, node: &'a Node<'a>) -> Result<()> {
        let name = node.inner()?;
        if let Some(alias) = node.get(Field::Name) {
            return self.resolve(name).and_then(|symbol| self.declare(alias.first(), symbol));
        }
        // The library's names are always in use.
        if name.kind == Kind::Atom && (name.first().text == "std" || node.tokens[1].text != "namespace") {
            return Ok(());
        }
        if let (Some(class), [.., base, _, last]) = (self.current_scope().class, name.tokens)
            && (base.text == last.text || name.first().text == last.text)
        {
            self.class_mut(class).inherits_constructors = self.class(class).base_count > 0;
            return Ok(());
        }
        let (scope, last) = self.split_name(name)?;
        let key = self.key_token(last).text;
        let template =
            scope.and_then(|it| self.find_in(it, key)).filter(|it| matches!(it, Symbol::ClassTemplate(_)));
        match template.map_or_else(|| self.resolve_scope(name), Ok)? {
            Symbol::Functions(added) => {
                let own = candidates(self.current_scope().names.get(key).copied());
                let all = self.arena.alloc_slice_copy(&[own, added].concat());
                self.scope_mut(self.scope).names.insert(key, Symbol::Functions(all));
            }
            Symbol::Namespace(scope) => {
                let mut added = [&[scope], &self.scope_mut(scope).imports[..]].concat();
                added.retain(|scope| !self.current_scope().imports.contains(scope));
                self.work += added.len();
                self.scope_mut(self.scope).imports.extend(added);
            }
            symbol => drop(self.scope_mut(self.scope).names.insert(key, symbol)),
        }
        Ok(())
    }

    fn timing(&self, declaration: &Node<'a>) -> Timing {
        let scope = self.current_scope();
        let runs_in_order = scope.is_local || self.is_sketch() && !scope.is_library;
        match declaration.has_specifier("static") || scope.class.is_some() {
            _ if !runs_in_order => Timing::Startup,
            true => Timing::Once,
            false => Timing::Always,
        }
    }

    pub fn variable_declaration(&mut self, declared: Declared<'a>) -> Result<()> {
        let is_at_top = self.body.function == Function::default() && !self.is_sketch();
        if is_at_top || self.timing(declared.declaration) != Timing::Startup {
            return self.declare_variable(declared);
        }
        // A function is the first to use a global of the library, or a static member of a template.
        let function = self.synthesise("", Type::Void, |this| this.declare_variable(declared))?;
        self.initialisers.push(function);
        Ok(())
    }

    fn declare_variable(&mut self, mut declared: Declared<'a>) -> Result<()> {
        let name = required_name(declared.declarator)?;
        if name.kind == Kind::Bindings {
            return self.bindings(name, &declared);
        }
        let name = name.last();
        let is_extern =
            declared.declaration.has_specifier("extern") && matches!(declared.initialiser, Initialiser::None);
        if is_extern && self.current_scope().is_local {
            let global = self.find_in(ScopeId::GLOBAL, name.text).ok_or_else(|| self.undeclared(name))?;
            return self.declare(name, global);
        }
        let defers = self.body.defers;
        self.settle_type(&mut declared)?;
        let (ty, access) = declared.ty.split_const();
        declared.ty = ty;
        let access = if declared.declaration.has_specifier("constexpr") { Access::Constant } else { access };
        let timing = self.timing(declared.declaration);
        if has_variable_length(declared.ty) {
            return self.variable_length_array(name, declared.ty);
        }
        let known = self.variables.len();
        let id = self.named_variable(name, declared.ty, timing)?;
        if !is_extern {
            self.undefined.remove(&id);
        } else if id.0 as usize >= known && !self.current_scope().is_library {
            self.undefined.insert(id, None);
        }
        self.variable_mut(id).is_const = access == Access::Constant;
        let is_numbers = ty.and_targets().all(|ty| !matches!(ty, Type::Pointer(..)));
        self.variable_mut(id).access = if is_numbers { access } else { Access::Mutable };
        if is_extern {
            return self.size_of(declared.ty).map_or(Ok(()), |_| self.complete_variable(id, declared.ty));
        }
        if ty.is_arithmetic()
            && access == Access::Constant
            && let Initialiser::Node(node) = declared.initialiser
            && node.kind != Kind::Braces
        {
            declared.initialiser =
                Initialiser::Value(self.expression(node).and_then(|value| self.folded(value))?);
        }
        let mut code = self.initialise_variable(id, &declared, timing)?;
        if self.element_of_list(ty).is_some() && timing == Timing::Always {
            // Its array lasts as long as it does.
            self.body.level += u32::from(self.body.defers > defers);
        } else {
            code = self.end_temporaries(code, defers);
        }
        let ty = self.variable(id).ty;
        if timing != Timing::Always && self.needs(Action::Destroy, ty) && !self.is_sketch() {
            let arguments = [
                self.lifecycle_function(Action::Destroy, ty).map(|it| self.function_pointer(it))?,
                self.address_of_variable(id),
            ];
            code = self.call_library("__at_exit", &arguments).map(|call| self.block(vec![code, call]))?;
        }
        let code = if timing == Timing::Once { self.only_once(code)? } else { code };

        self.emit(code);
        if timing == Timing::Always && self.needs(Action::Destroy, ty) {
            let pointer = self.address_of_variable(id);
            self.defer_to_scope_end(Action::Destroy, pointer, ty)?;
        }
        Ok(())
    }

    /// `auto [a, b] = value` declares references to the parts of the value, or of a copy of it.
    fn bindings(&mut self, names: &'a Node<'a>, declared: &Declared<'a>) -> Result<()> {
        let value = match declared.initialiser {
            Initialiser::Value(value) => value,
            Initialiser::Node(node) => self.expression(node)?,
            _ => return Err(self.error("these variables need an initial value")),
        };
        let (defers, mut code) = (self.body.defers, Vec::new());
        self.note_change(&value);
        let is_copy = !matches!(declared.ty, Type::Reference(..));
        let pointer = if is_copy { self.materialise(value)? } else { self.address_of(value)? };
        let pointer = self.once(pointer, &mut code);
        self.body.code.extend(code);
        self.body.level += u32::from(self.body.defers > defers);
        let parts = self.parts_of(value.ty, names.children.len() + 1)?;
        if parts.len() != names.children.len() {
            return Err(names.error(format!("{} does not have this many parts", self.describe(value.ty))));
        }
        for (declarator, part) in names.children.iter().zip(parts) {
            let is_const = matches!(declared.ty, Type::Const(_) | Type::Reference(_, Access::Constant))
                || !is_copy && value.is_const;
            let value = self.follow_reference(self.part_at(pointer, part));
            let (ty, initialiser) = (
                Type::Reference(self.keep(value.ty), Access::constant_if(is_const)),
                Initialiser::Value(value),
            );
            self.variable_declaration(Declared { declarator, ty, initialiser, ..*declared })?;
        }
        Ok(())
    }

    /// Replaces `auto`, and makes a reference to a temporary an ordinary variable.
    fn settle_type(&mut self, declared: &mut Declared<'a>) -> Result<()> {
        let (written, access) = declared.ty.split_const();
        let is_auto = written.unreferenced().and_targets().any(|ty| ty == Type::Auto);
        if !is_auto && !matches!(declared.ty, Type::Reference(..)) {
            return Ok(());
        }
        let value = match declared.initialiser {
            Initialiser::Value(value) => value,
            Initialiser::Node(node) | Initialiser::Arguments([node]) => self.expression(node)?,
            _ => return Err(self.error("this variable needs an initial value")),
        };
        let target = if is_auto { value.ty } else { written.unreferenced() };
        let value = match value.ty {
            Type::Class(class)
                if !self.binds_directly(value.ty, target)
                    && self.conversion_operator(class, target).is_some() =>
            {
                self.convert_from_class(value, target)?
            }
            _ => value,
        };
        declared.initialiser = Initialiser::Value(value);
        declared.ty = match (written, value.value_type()) {
            (Type::Reference(_, access), _) if value.is_place() && self.binds_directly(value.ty, target) => {
                Type::Reference(
                    self.keep(target),
                    if is_auto && value.is_const { Access::Constant } else { access },
                )
            }
            (Type::Reference(_, access), _) => self.qualified(target.decayed(), access),
            (Type::Pointer(_, Access::Constant), Type::Pointer(target, _)) => {
                Type::Pointer(target, Access::Constant)
            }
            (_, ty) => self.qualified(ty, access),
        };
        self.check_complexity(declared.ty)
    }

    /// Declares a variable, or finds the global that was declared before.
    fn named_variable(&mut self, name: &Token<'a>, ty: Type<'a>, timing: Timing) -> Result<VariableId> {
        let is_local = self.current_scope().is_local;
        if let Some(&Symbol::Variable(id)) = self.current_scope().names.get(name.text)
            && let earlier = self.variable(id)
            && !is_local
            && (timing != Timing::Always || earlier.initial.is_empty() && !self.is_assigned(id))
            && (earlier.ty == ty || matches!(ty, Type::Array(..)) && earlier.ty.target() == ty.target())
        {
            return Ok(id);
        }
        let storage = match ty.scalar() {
            _ if timing == Timing::Once => Storage::Static(self.new_local_static(true)),
            _ if !is_local => Storage::Static(self.new_static(timing != Timing::Always)),
            Some(_) => Storage::Register,
            None => Storage::Memory,
        };
        let id = self.new_variable(ty, storage);
        self.declare(name, Symbol::Variable(id))?;
        Ok(id)
    }

    /// The code that gives a variable its initial value, apart from what its image holds.
    fn initialise_variable(
        &mut self,
        id: VariableId,
        declared: &Declared<'a>,
        timing: Timing,
    ) -> Result<Expr<'a>> {
        let storage = self.variable(id).storage;
        let is_fresh = timing != Timing::Always;
        if declared.ty.scalar().is_some() && !is_fresh {
            self.complete_variable(id, declared.ty)?;
            // A local with no initialiser keeps whatever it held, as it would in a real stack frame.
            if storage == Storage::Register && matches!(declared.initialiser, Initialiser::None) {
                return Ok(self.nothing());
            }
            let value = self.scalar_initialiser(declared.ty, declared.initialiser)?;
            self.note_initial(id, vec![(0, value.trace)], value.constant());
            let place = self.variable_place(id);
            return Ok(self.assign(place, value));
        }
        let ty = if matches!(declared.ty, Type::Array(_, Length::Unknown)) {
            self.variable(id).ty
        } else {
            declared.ty
        };
        let pointer = self.address_of_variable(id);
        let mut plan = self.plan(pointer, ty, declared.initialiser)?;
        self.complete_variable(id, plan.ty)?;
        self.note_initial(id, std::mem::take(&mut plan.traces), plan.constant());
        match storage {
            Storage::Static(index) if is_fresh => {
                if !plan.image.is_empty() {
                    self.statics[index].image = plan.image;
                }
                Ok(self.block(plan.code))
            }
            Storage::Memory if matches!(declared.initialiser, Initialiser::None) => Ok(self.block(plan.code)),
            _ => self.carry_out(plan),
        }
    }

    fn note_initial(&mut self, id: VariableId, mut traces: Vec<(u32, Trace)>, constant: Option<Value>) {
        let variable = self.variable_mut(id);
        // A quotient that is stored in an integer is meant to be whole.
        traces.retain(|&(_, trace)| {
            trace != Trace::Computed && !(trace == Trace::Quotient && variable.ty.is_integer())
        });
        variable.initial.extend(traces);
        if variable.access == Access::Constant && variable.ty.is_arithmetic() {
            variable.value = constant.or(variable.value);
        }
    }

    /// Guards `code` so that it runs the first time only.
    fn only_once(&mut self, code: Expr<'a>) -> Result<Expr<'a>> {
        if matches!(code.kind, ExprKind::Nothing) {
            return Ok(code);
        }
        let storage = Storage::Static(self.new_local_static(true));
        let id = self.new_variable(Type::Bool, storage);
        self.complete_variable(id, Type::Bool)?;
        let done = self.variable_place(id);
        let first_time = self.block(vec![self.assign(done, self.integer(Type::Bool, 1)), code]);
        Ok(self.choose(done, self.nothing(), first_time))
    }

    /// Declares a reference to an array on the heap, which is freed when its scope ends.
    fn variable_length_array(&mut self, name: &Token<'a>, ty: Type<'a>) -> Result<()> {
        let reference = Type::Reference(self.keep(ty), Access::Mutable);
        let id = self.named_variable(name, reference, Timing::Always)?;
        self.complete_variable(id, reference)?;
        let (size, pointer) =
            (self.size_expression(ty)?, Expr { ty: self.pointer_to(ty), ..self.variable_place(id) });
        let memory = self.call_library("malloc", &[size])?;
        self.emit(self.assign(pointer, memory));
        let construction = self.construct_default(pointer, ty)?;
        self.emit(construction);
        let is_array = |ty: &Type<'a>| matches!(ty, Type::Array(..));
        let element = ty.and_targets().find(|ty| !is_array(ty));
        self.defer_to_scope_end(Action::Delete, pointer, element.unwrap_or(ty))
    }
}

//! Calls. A function receives its object, its parameters, its `...` and the place for an object
//! that it returns, in that order, each only if it has one.

use super::function::FunctionInfo;
use super::overload::{Fit, candidates};
use super::scope::{Candidate, Symbol};
use super::{Checker, Result};
use crate::lang::code::Op;
use crate::lang::ir::{Call, Expr, ExprKind};
use crate::lang::syntax::{Field, Kind, Node};
use crate::lang::types::{Access, FunctionType, Length, Type};
use crate::lang::{Function, SiteId, library};
use crate::source::Diagnostic;

/// Whether a call to a virtual function goes through the object's table. One to `Base::f` does not.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Dispatch {
    Virtual,
    Direct,
}

impl Dispatch {
    fn of(name: &Node<'_>) -> Self {
        if name.kind == Kind::Qualified { Self::Direct } else { Self::Virtual }
    }
}

impl<'a> Checker<'a> {
    pub fn call(&mut self, node: &'a Node<'a>) -> Result<Expr<'a>> {
        let (callee, arguments) = (node.need(Field::Function)?, node.list(Field::Arguments));
        if callee.kind == Kind::Member {
            let object = self.member_object(callee)?;
            let arguments = self.expressions(arguments)?;
            return self.call_member(object, callee.need(Field::Name)?, &arguments);
        }
        if let (Kind::Parentheses, [inner @ Node { kind: Kind::MemberAt, .. }]) =
            (callee.kind, callee.children)
        {
            return self.call_member_pointer(inner, arguments);
        }
        if let Some(call) = self.call_unsupported(callee)? {
            return Ok(call);
        }
        if let Some(call) = self.call_associated(callee, arguments)? {
            return Ok(call);
        }
        if self.names_type(callee)? {
            let (ty, arguments) = (self.type_name(callee)?, self.expressions(arguments)?);
            return self.value_from(ty, &arguments);
        }
        let is_name = matches!(callee.kind, Kind::Qualified | Kind::TemplateName | Kind::SpecialName)
            || callee.kind == Kind::Atom && callee.first().is_name();
        let symbol = if is_name { Some(self.resolve(callee)?) } else { None };
        let arguments = self.expressions(arguments)?;
        match symbol {
            Some(Symbol::Functions(candidates)) => self.call_named(callee, candidates, &arguments),
            Some(Symbol::Builtin(builtin)) => {
                let found = self.with_associated(&[], callee.last().text, &arguments);
                match self.choose_overload(&found, &[], &arguments)? {
                    Some(choice) => self.call_function(choice.function, None, &arguments),
                    None => self.call_builtin(builtin, callee, &arguments),
                }
            }
            _ => {
                let function = self.expression(callee)?;
                self.call_value(function, callee.last().text, &arguments)
            }
        }
    }

    /// A program may call a function that glstep lacks on a path that it does not take.
    fn call_unsupported(&mut self, callee: &'a Node<'a>) -> Result<Option<Expr<'a>>> {
        let name = callee.first();
        let is_unsupported =
            self.api.is_unsupported(name.text) || library::is_unsupported_function(name.text);
        if callee.kind != Kind::Atom || !is_unsupported || self.is_sketch() || self.lookup(name)?.is_some() {
            return Ok(None);
        }
        let message = self.undeclared(name).message;
        self.warn_at(name.span, format!("{message}, so the program stops if it gets here"));
        let text = self.literal(format!("{message}\0").as_bytes())?;
        let failure = self.call_library("__fail", &[text])?;
        Ok(Some(self.sequence(vec![failure], self.integer(Type::INT, 0))))
    }

    pub fn value_from(&mut self, ty: Type<'a>, arguments: &[Expr<'a>]) -> Result<Expr<'a>> {
        match (ty, arguments) {
            (Type::Class(class), _) => self.construction(ty, |this, to| this.construct(to, class, arguments)),
            (Type::Void, []) => Ok(self.nothing()),
            (_, []) => self.convert(self.integer(Type::INT, 0), ty),
            (_, [value]) => self.cast(*value, ty),
            _ => Err(self.wrong_count(&self.spell(ty), 1, arguments.len())),
        }
    }

    fn call_member(
        &mut self,
        object: Expr<'a>,
        name: &'a Node<'a>,
        arguments: &[Expr<'a>],
    ) -> Result<Expr<'a>> {
        if name.first().text == "~" {
            let (pointer, mut code) = (self.address_of(object)?, Vec::new());
            self.destroy_whole(pointer, object.ty, &mut code)?;
            return Ok(self.block(code));
        }
        let symbol = self.find_member(&object, name)?;
        if let Symbol::Functions(methods) = symbol {
            let given = self.template_arguments(name)?;
            let choice = self.choose_overload(methods, &given, arguments)?;
            let choice = choice.ok_or_else(|| self.no_overload(name.first().text, methods, arguments))?;
            return self.call_on(choice.function, object, Dispatch::of(name), arguments);
        }
        let function = self.member_value(object, symbol, name.last())?;
        self.call_value(function, name.last().text, arguments)
    }

    /// Calls the method of `object` that suits `arguments`.
    pub fn call_one_of(
        &mut self,
        methods: &[Candidate],
        name: &str,
        object: Expr<'a>,
        arguments: &[Expr<'a>],
    ) -> Result<Expr<'a>> {
        let choice = self.choose_overload(methods, &[], arguments)?;
        let choice = choice.ok_or_else(|| self.no_overload(name, methods, arguments))?;
        self.call_method(choice.function, object, arguments)
    }

    /// Calls one of the program's functions or, if none of them fits, the library's of that name.
    fn call_named(
        &mut self,
        callee: &'a Node<'a>,
        own: &'a [Candidate],
        arguments: &[Expr<'a>],
    ) -> Result<Expr<'a>> {
        let (_, name) = self.split_name(callee)?;
        let given = self.template_arguments(name)?;
        let own = if callee.kind == Kind::Atom {
            &self.with_associated(own, name.first().text, arguments)
        } else {
            own
        };
        let mut choice = self.choose_overload(own, &given, arguments)?;
        if self.is_cpp() && choice.is_none_or(|choice| choice.worst == Fit::Doubtful) {
            match self.predefined(name.first().text)? {
                Some(Symbol::Builtin(builtin)) if choice.is_none() => {
                    let own_error = self.no_overload(name.first().text, own, arguments);
                    return self.call_builtin(builtin, callee, arguments).map_err(|_| own_error);
                }
                symbol => choice = self.choose_overload(candidates(symbol), &given, arguments)?.or(choice),
            }
        }
        let function = choice.ok_or_else(|| self.no_overload(name.first().text, own, arguments))?.function;
        if self.function(function).class.is_none() {
            let by_value = self.extreme_by_value(function, arguments)?;
            return by_value.map_or_else(|| self.call_function(function, None, arguments), Ok);
        }
        let object = self.this_object()?;
        self.call_on(function, object, Dispatch::of(callee), arguments)
    }

    /// The function of the library's own source that is called `name` and suits `arguments`.
    pub fn library_function(&mut self, name: &'a str, arguments: &[Expr<'a>]) -> Result<Function> {
        let all = candidates(self.predefined(name)?);
        let choice = self.choose_overload(all, &[], arguments)?;
        Ok(choice.ok_or_else(|| self.error("this value cannot be used here"))?.function)
    }

    pub fn call_source(&mut self, name: &'a str, arguments: &[Expr<'a>]) -> Result<Expr<'a>> {
        let function = self.library_function(name, arguments)?;
        self.call_function(function, None, arguments)
    }

    pub fn call_method(
        &mut self,
        function: Function,
        object: Expr<'a>,
        arguments: &[Expr<'a>],
    ) -> Result<Expr<'a>> {
        self.call_on(function, object, Dispatch::Virtual, arguments)
    }

    fn call_on(
        &mut self,
        function: Function,
        object: Expr<'a>,
        dispatch: Dispatch,
        arguments: &[Expr<'a>],
    ) -> Result<Expr<'a>> {
        let function = self.const_twin(function).filter(|_| object.is_const).unwrap_or(function);
        self.note_change(&object);
        if let FunctionInfo { is_const: false, is_library: false, class: Some(_), .. } =
            self.function(function)
        {
            self.check_mutable(&object);
        }
        let (class, slot) = (self.function(function).class, self.function(function).slot);
        let pointer = class.map(|class| self.address_as(object, Type::Class(class))).transpose()?;
        let result = match pointer.zip(slot).filter(|_| dispatch == Dispatch::Virtual) {
            Some((pointer, slot)) => {
                let leading = self.virtual_target(pointer, slot);
                self.call_after(Op::CallIndirect, function, &leading, arguments)?
            }
            None => self.call_function(function, pointer, arguments)?,
        };
        // A method of the library that is not `const` stands for its `const` twin too.
        let FunctionInfo { is_library, is_const, .. } = *self.function(function);
        Ok(match result.ty {
            _ if !is_library || is_const || !object.is_const => result,
            Type::Pointer(target, _) if !result.is_place() => {
                Expr { ty: Type::Pointer(target, Access::Constant), ..result }
            }
            _ => Expr { is_const: result.is_place(), ..result },
        })
    }

    /// Calls `function`, which can take `arguments`. `object` points to what a method works on.
    pub fn call_function(
        &mut self,
        function: Function,
        object: Option<Expr<'a>>,
        arguments: &[Expr<'a>],
    ) -> Result<Expr<'a>> {
        self.mark_used(function)?;
        self.call_after(Op::Call, function, object.as_slice(), arguments)
    }

    /// A call to `function` or an override of it, in which `leading` come before the arguments.
    fn call_after(
        &mut self,
        op: Op,
        function: Function,
        leading: &[Expr<'a>],
        arguments: &[Expr<'a>],
    ) -> Result<Expr<'a>> {
        let info = self.function(function);
        let (ty, scope, name) = (info.ty, info.scope, info.name.clone());
        let defaults: Vec<_> = info.defaults.iter().skip(arguments.len()).flatten().copied().collect();
        let convert = if info.is_library { Self::convert } else { Self::convert_implicitly };
        let site = if info.is_library { None } else { self.new_site(&name, None, arguments, ty.parameters) };
        let mut arguments = arguments.to_vec();
        for default in defaults {
            arguments.push(self.in_scope(scope, |this| this.expression(default))?);
        }
        let ordered = leading.len().max(name.starts_with("operator").into());
        let passed = [leading, &self.pass(ty, &arguments, convert)?].concat();
        let call = Call { op, target: function.0, arguments: &[], ordered, site };
        self.finish_call(call, ty.result, passed)
    }

    pub fn call_value(&mut self, function: Expr<'a>, name: &str, arguments: &[Expr<'a>]) -> Result<Expr<'a>> {
        if function.ty.is_class() {
            return self.class_operator("()", &[&[function], arguments].concat());
        }
        let Type::Pointer(Type::Function(ty), _) = function.ty else {
            let error =
                self.error(format!("this calls {}, which is not a function", self.describe(function.ty)));
            return Err(if function.ty.is_arithmetic() {
                error.with_hint("to multiply, write `*`")
            } else {
                error
            });
        };
        // In C, `void (*f)()` takes anything.
        let promoted =
            self.arena.alloc_slice_fill_iter(arguments.iter().map(|argument| argument.value_type()));
        let ty = if ty.parameters.is_empty() && !self.is_cpp() {
            FunctionType { parameters: promoted, ..**ty }
        } else {
            **ty
        };
        self.check_count(name, &ty, arguments.len())?;
        let site = self.new_site(name, None, arguments, ty.parameters);
        let passed = std::iter::once(function).chain(self.pass(&ty, arguments, Self::convert)?).collect();
        self.finish_call(
            Call { op: Op::CallIndirect, target: 0, arguments: &[], ordered: 1, site },
            ty.result,
            passed,
        )
    }

    pub fn check_count(&self, name: &str, ty: &FunctionType<'a>, given: usize) -> Result<()> {
        let wanted = ty.parameters.len();
        if given == wanted || given > wanted && ty.is_variadic {
            Ok(())
        } else {
            Err(self.wrong_count(name, wanted, given))
        }
    }

    /// The values that a function of type `ty` receives for `arguments`.
    pub fn pass(
        &mut self,
        ty: &FunctionType<'a>,
        arguments: &[Expr<'a>],
        convert: fn(&mut Self, Expr<'a>, Type<'a>) -> Result<Expr<'a>>,
    ) -> Result<Vec<Expr<'a>>> {
        let (named, rest) = arguments.split_at(ty.parameters.len().min(arguments.len()));
        let mut passed = Vec::with_capacity(arguments.len() + 2);
        for (&argument, &parameter) in named.iter().zip(ty.parameters) {
            let value = convert(self, argument, parameter)?;
            passed.push(if parameter.is_class() { self.materialise(value)? } else { value });
        }
        if ty.is_variadic {
            passed.push(self.pack(rest)?);
        } else {
            for &extra in rest {
                passed.push(self.discard(extra)?);
            }
        }
        Ok(passed)
    }

    /// A pointer to the values of `arguments`, in 8 bytes each.
    fn pack(&mut self, arguments: &[Expr<'a>]) -> Result<Expr<'a>> {
        if arguments.is_empty() {
            return Ok(self.integer(Type::TEXT, 0));
        }
        let pack = self.new_temporary(Type::Array(&Type::LONG, Length::Fixed(arguments.len() as u32)))?;
        let mut code = Vec::new();
        for (index, &argument) in arguments.iter().enumerate().rev() {
            let value = self.operand(argument)?;
            if value.ty.scalar().is_none() {
                let error = Diagnostic::error(
                    value.span,
                    format!("{} cannot be passed to `...`", self.describe(value.ty)),
                );
                return Err(error.with_hint("pass a number or a pointer; for a string, use `.c_str()`"));
            }
            code.push(self.assign(self.place_at(pack, index * size_of::<i64>(), Type::LONG), value));
        }
        Ok(self.sequence(code, pack))
    }

    /// Completes `call` with the values `passed`, and the place for an object that it returns.
    fn finish_call(
        &mut self,
        call: Call<'a>,
        result: Type<'a>,
        mut passed: Vec<Expr<'a>>,
    ) -> Result<Expr<'a>> {
        let complete = |this: &Self, passed: &[Expr<'a>], ty: Type<'a>| {
            this.make(
                ExprKind::Call(this.keep(Call { arguments: this.arena.alloc_slice_copy(passed), ..call })),
                ty,
            )
        };
        if !result.is_class() {
            return Ok(self.follow_result(complete(self, &passed, result)));
        }
        self.construction(result, |this, to| {
            passed.push(to);
            Ok(complete(this, &passed, Type::Void))
        })
    }

    /// A call that is not to a method, and that returns no object.
    pub fn plain_call(
        &self,
        op: Op,
        target: u32,
        site: Option<SiteId>,
        passed: &[Expr<'a>],
        result: Type<'a>,
    ) -> Expr<'a> {
        let call = Call { op, target, arguments: self.arena.alloc_slice_copy(passed), ordered: 0, site };
        self.make(ExprKind::Call(self.keep(call)), result)
    }
}

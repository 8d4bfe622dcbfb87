//! The names that the host and the library provide.

use super::intrinsic::Intrinsic;
use super::scope::{ScopeId, Symbol};
use super::{Checker, NOWHERE, Result};
use crate::lang::code::Op;
use crate::lang::ir::Expr;
use crate::lang::library::{self, CType, MODULES, NATIVES};
use crate::lang::maths::MATHS;
use crate::lang::syntax::Node;
use crate::lang::types::{FunctionType, Type};
use crate::lang::{Constant, HostType, Pointer, TypeName, Value};
use crate::source::Diagnostic;

/// A function that has no source.
#[derive(Clone, Copy)]
pub(super) enum Builtin {
    Host,
    Native(usize),
    /// The function with this index in [`MATHS`], in the precision of its arguments.
    Maths(usize),
    /// The same, always in single precision.
    FloatMaths(usize),
    Intrinsic(Intrinsic),
    /// The name of the current function.
    FunctionName,
}

impl<'a> Checker<'a> {
    /// What the host or the library means by `name`.
    pub fn predefined(&mut self, name: &'a str) -> Result<Option<Symbol<'a>>> {
        if !self.current_scope().is_library
            && let Some(symbol) = self.host_symbol(name)
        {
            return Ok(Some(symbol));
        }
        if let Some(symbol) = self.find_in(ScopeId::LIBRARY, name) {
            return Ok(Some(symbol));
        }
        if let Some(scalar) = self.api.variable(name) {
            let id = self.new_static_variable(Type::Number(scalar))?;
            self.scope_mut(ScopeId::LIBRARY).names.insert(name, Symbol::Variable(id));
        } else if let Some(symbol) = self.library_symbol(name) {
            self.scope_mut(ScopeId::LIBRARY).names.insert(name, symbol);
        } else if matches!(name, "wstring" | "wchar_t") {
            // Classes often declare an overload for these that nothing calls.
            return Ok(Some(Symbol::Type(self.opaque_class(name))));
        } else if let Some(module) =
            library::module_of(name).filter(|module| !self.loaded_modules.contains(module))
        {
            self.loaded_modules.push(module);
            let items = MODULES[module].items()?;
            let span = std::mem::replace(&mut self.span, NOWHERE);
            self.in_scope(ScopeId::LIBRARY, |this| items.iter().try_for_each(|item| this.statement(item)))?;
            self.span = span;
        }
        Ok(self.find_in(ScopeId::LIBRARY, name))
    }

    fn host_symbol(&mut self, name: &'a str) -> Option<Symbol<'a>> {
        if self.api.function(name).is_some() {
            return Some(Symbol::Builtin(Builtin::Host));
        }
        Some(match self.api.constant(name) {
            Some(Constant::Int(value)) => Symbol::HostConstant(Type::INT, Value::int(value.into())),
            Some(Constant::Handle(handle)) => {
                Symbol::HostConstant(Type::DATA, Value::pointer(Pointer::from_address(handle)))
            }
            None => Symbol::Type(match self.api.type_name(name)? {
                TypeName::Alias(ty) => self.host_type(ty),
                TypeName::Opaque => self.opaque_class(name),
            }),
        })
    }

    fn library_symbol(&self, name: &str) -> Option<Symbol<'a>> {
        let maths = |name: &str| MATHS.iter().position(|function| function.name == name);
        let builtin = match name {
            "__func__" | "__FUNCTION__" => Some(Builtin::FunctionName),
            _ => maths(name)
                .map(Builtin::Maths)
                .or_else(|| Some(Builtin::FloatMaths(maths(name.strip_suffix('f')?)?))),
        };
        (builtin.or_else(|| Intrinsic::named(name).map(Builtin::Intrinsic)).map(Symbol::Builtin))
            .or_else(|| library::type_alias(name).map(|ty| Symbol::Type(library_type(ty))))
            .or_else(|| library::constant(name).map(|(ty, value)| Symbol::Constant(library_type(ty), value)))
            .or_else(|| library::native_named(name).map(|index| Symbol::Builtin(Builtin::Native(index))))
    }

    fn host_type(&self, ty: HostType) -> Type<'a> {
        match ty {
            HostType::Void => Type::Void,
            HostType::Scalar(scalar) => Type::Number(scalar),
            HostType::Pointer(Some(scalar)) => self.pointer_to(Type::Number(scalar)),
            HostType::Pointer(None) | HostType::Callback => Type::DATA,
        }
    }

    fn builtin_type(&self, builtin: Builtin, name: &str) -> Option<FunctionType<'a>> {
        let (result, mut parameters): (_, Vec<_>) = match builtin {
            Builtin::Host => {
                let (_, signature) = self.api.function(name)?;
                (
                    self.host_type(signature.result),
                    signature.parameters.iter().map(|&ty| self.host_type(ty)).collect(),
                )
            }
            Builtin::Native(index) => (
                library_type(NATIVES[index].result),
                NATIVES[index].parameters.iter().map(|&ty| library_type(ty)).collect(),
            ),
            Builtin::Maths(index) => (Type::DOUBLE, vec![Type::DOUBLE; MATHS[index].parameters]),
            Builtin::FloatMaths(index) => (Type::FLOAT, vec![Type::FLOAT; MATHS[index].parameters]),
            Builtin::Intrinsic(_) | Builtin::FunctionName => return None,
        };
        let is_variadic = parameters.pop_if(|last| *last == library_type(CType::Rest)).is_some();
        Some(FunctionType { result, parameters: self.arena.alloc_slice_copy(&parameters), is_variadic })
    }

    /// A builtin that is named but not called, as in `glutIdleFunc(glutPostRedisplay)`.
    pub fn builtin_value(&mut self, builtin: Builtin, name: &'a str) -> Result<Expr<'a>> {
        if let Builtin::FunctionName = builtin {
            return self.literal(format!("{}\0", self.function(self.body.function).name).as_bytes());
        }
        let ty =
            self.builtin_type(builtin, name).ok_or_else(|| self.error(format!("`{name}` must be called")))?;
        let wrapper = self.synthesise(name, ty.result, |this| {
            let parameters: Vec<_> = ty.parameters.iter().map(|&ty| this.new_parameter(ty)).collect();
            let arguments: Vec<_> = parameters.into_iter().map(|id| this.local(id)).collect();
            let result = this.apply_builtin(builtin, name, &arguments)?;
            this.leave_function(result);
            Ok(())
        })?;
        Ok(self.constant(self.pointer_to(Type::Function(self.keep(ty))), Value::function(wrapper)))
    }

    pub fn call_builtin(
        &mut self,
        builtin: Builtin,
        callee: &'a Node<'a>,
        arguments: &[Expr<'a>],
    ) -> Result<Expr<'a>> {
        let (_, name) = self.split_name(callee)?;
        match (builtin, arguments) {
            (Builtin::Intrinsic(intrinsic), _) => self.call_intrinsic(intrinsic, name, arguments),
            // C's `abs` takes an `int`, whatever it is given.
            (Builtin::Native(_), [value])
                if name.first().text == "abs" && self.is_cpp() && !value.ty.promoted().is_like(Type::INT) =>
            {
                self.call_library(if value.ty.is_float() { "fabs" } else { "labs" }, arguments)
            }
            _ => self.apply_builtin(builtin, name.first().text, arguments),
        }
    }

    /// Calls a C function of the library, whatever the program has made of its name.
    pub fn call_library(&mut self, name: &str, arguments: &[Expr<'a>]) -> Result<Expr<'a>> {
        match self.library_symbol(name) {
            Some(Symbol::Builtin(builtin)) => self.apply_builtin(builtin, name, arguments),
            _ => Err(self.error(format!("the library has no `{name}`"))),
        }
    }

    fn apply_builtin(&mut self, builtin: Builtin, name: &str, arguments: &[Expr<'a>]) -> Result<Expr<'a>> {
        let ty = self
            .builtin_type(builtin, name)
            .ok_or_else(|| self.error(format!("`{name}` cannot be called like this")))?;
        if let Builtin::Host = builtin {
            return self.call_host(name, &ty, arguments);
        }
        self.check_count(name, &ty, arguments.len())?;
        let passed = self.pass(&ty, arguments, Self::convert)?;
        match builtin {
            Builtin::Maths(index) | Builtin::FloatMaths(index) => {
                let is_single = self.is_cpp() && arguments.iter().all(|argument| argument.ty == Type::FLOAT);
                self.call_maths(index, passed, if is_single { Type::FLOAT } else { ty.result })
            }
            Builtin::Native(index) => {
                Ok(self.plain_call(Op::CallNative, index as u32, None, &passed, ty.result))
            }
            _ => Err(self.error(format!("`{name}` cannot be called like this"))),
        }
    }

    fn call_maths(&mut self, index: usize, mut operands: Vec<Expr<'a>>, ty: Type<'a>) -> Result<Expr<'a>> {
        let mut code = Vec::new();
        if self.reads_errno {
            operands = operands.into_iter().map(|operand| self.once(operand, &mut code)).collect();
        }
        let result = self.compute(Op::for_maths(MATHS[index].name), index as u32, Type::DOUBLE, &operands);
        let result = self.convert(result, ty)?;
        if !self.reads_errno || result.constant().is_some_and(|value| value.as_float().is_finite()) {
            return Ok(result);
        }
        let checked = self.call_source("__checked", &[&[result], &operands[..]].concat())?;
        Ok(self.sequence(code, checked))
    }

    fn call_host(&mut self, name: &str, ty: &FunctionType<'a>, arguments: &[Expr<'a>]) -> Result<Expr<'a>> {
        let api = self.api;
        let (function, signature) =
            api.function(name).ok_or_else(|| self.error(format!("the host has no `{name}`")))?;
        let arguments = self.fold_java_offset(ty, arguments)?;
        self.check_count(name, ty, arguments.len())?;
        let mut passed = Vec::with_capacity(arguments.len());
        for ((&argument, &parameter), &declared) in
            arguments.iter().zip(ty.parameters).zip(&signature.parameters)
        {
            let argument = self.decay(argument)?;
            self.check_host_argument(name, &argument, declared)?;
            passed.push(self.convert(argument, parameter)?);
        }
        let site = self.new_site(name, Some(function), &arguments, ty.parameters);
        Ok(self.plain_call(Op::CallHost, function.0, site, &passed, ty.result))
    }

    /// Java passes an array and an offset where C passes one pointer.
    fn fold_java_offset(&mut self, ty: &FunctionType<'a>, arguments: &[Expr<'a>]) -> Result<Vec<Expr<'a>>> {
        if let [before @ .., array, offset] = arguments
            && self.is_sketch()
            && ty.parameters.len() == before.len() + 1
            && array.ty.target().is_some()
            && offset.ty.is_integer()
        {
            let is_zero = offset.constant() == Some(Value::VOID);
            return Ok(
                [before, &[if is_zero { *array } else { self.arithmetic("+", *array, *offset)? }]].concat()
            );
        }
        Ok(arguments.to_vec())
    }

    fn check_host_argument(&mut self, name: &str, argument: &Expr<'a>, declared: HostType) -> Result<()> {
        match (declared, argument.ty) {
            (HostType::Callback, Type::Void | Type::Class(_)) => {
                return Err(Diagnostic::error(argument.span, format!("`{name}` needs a function"))
                    .with_hint("pass its name, without `()`"));
            }
            (HostType::Pointer(Some(wanted)), Type::Pointer(&Type::Number(given), _))
                if (wanted.size(), wanted.is_float()) != (given.size(), given.is_float()) =>
            {
                let (wanted, given) =
                    (self.describe(Type::Number(wanted)), self.describe(Type::Number(given)));
                self.warn_at(
                    argument.span,
                    format!("`{name}` takes an array of {wanted}, so this array of {given} is misread"),
                );
            }
            _ => {}
        }
        Ok(())
    }
}

fn library_type<'a>(ty: CType) -> Type<'a> {
    match ty {
        CType::Void => Type::Void,
        CType::Bool => Type::Bool,
        CType::Number(scalar) => Type::Number(scalar),
        CType::Text => Type::TEXT,
        CType::Data => Type::DATA,
        CType::Rest => Type::Auto,
    }
}

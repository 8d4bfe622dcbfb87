//! Makes typed expressions, folding those whose operands are constants.

use super::initialiser::Subobject;
use super::{Checker, Result};
use crate::lang::code::Op;
use crate::lang::ir::{Expr, ExprKind, Label, Storage, Trace};
use crate::lang::types::{Access, Type, VariableId};
use crate::lang::{Function, Value};

impl<'a> Checker<'a> {
    pub fn make(&self, kind: ExprKind<'a>, ty: Type<'a>) -> Expr<'a> {
        Expr { kind, ty, span: self.span, trace: Trace::Computed, is_const: false }
    }

    pub fn keep<T>(&self, value: T) -> &'a T {
        self.arena.alloc(value)
    }

    pub fn pointer_to(&self, ty: Type<'a>) -> Type<'a> {
        let (target, access) = ty.split_const();
        Type::Pointer(self.keep(target), access)
    }

    pub fn qualified(&self, ty: Type<'a>, access: Access) -> Type<'a> {
        let can_be = !matches!(ty, Type::Const(_) | Type::Reference(..) | Type::Function(_));
        if access == Access::Constant && can_be { Type::Const(self.keep(ty)) } else { ty }
    }

    pub fn nothing(&self) -> Expr<'a> {
        self.make(ExprKind::Nothing, Type::Void)
    }

    pub fn constant(&self, ty: Type<'a>, value: Value) -> Expr<'a> {
        self.make(ExprKind::Constant(value), ty)
    }

    pub fn integer(&self, ty: Type<'a>, value: i64) -> Expr<'a> {
        self.constant(ty, Value::int(value))
    }

    pub fn function_pointer(&self, function: Function) -> Expr<'a> {
        self.constant(self.pointer_to(Type::Function(self.function(function).ty)), Value::function(function))
    }

    pub fn compute(&self, op: Op, n: u32, ty: Type<'a>, operands: &[Expr<'a>]) -> Expr<'a> {
        let constant = |index: usize| operands.get(index).map_or(Some(Value::VOID), Expr::constant);
        match constant(0).zip(constant(1)).and_then(|(left, right)| op.evaluate(left, right, n)) {
            Some(value) => self.constant(ty, value),
            None => self.make(ExprKind::Compute(op, n, self.arena.alloc_slice_copy(operands)), ty),
        }
    }

    /// The same bits as a value of another type.
    pub fn retype(&self, value: Expr<'a>, ty: Type<'a>) -> Expr<'a> {
        if value.is_place() || matches!(value.kind, ExprKind::Conditional(_)) {
            Expr { trace: value.trace, ..self.compute(Op::Move, 0, ty, &[value]) }
        } else {
            Expr { ty, ..value }
        }
    }

    pub fn compare(&self, op: Op, left: Expr<'a>, right: Expr<'a>) -> Expr<'a> {
        match left.constant().zip(right.constant()) {
            Some((left, right)) => self.integer(Type::Bool, op.holds(left, right).into()),
            None => self.make(ExprKind::Compare(op, self.keep([left, right])), Type::Bool),
        }
    }

    /// `condition` is a `bool`, and the arms have the same type.
    pub fn choose(&self, condition: Expr<'a>, then: Expr<'a>, otherwise: Expr<'a>) -> Expr<'a> {
        match condition.constant() {
            Some(Value::VOID) => otherwise,
            Some(_) => then,
            None => Expr {
                is_const: then.is_const || otherwise.is_const,
                ..self.make(ExprKind::Conditional(self.keep([condition, then, otherwise])), then.ty)
            },
        }
    }

    /// Runs `before`, and has the value of `last`, which is not an object.
    pub fn sequence(&self, mut before: Vec<Expr<'a>>, last: Expr<'a>) -> Expr<'a> {
        if before.is_empty() {
            return last;
        }
        before.push(last);
        self.make(ExprKind::Sequence(self.arena.alloc_slice_copy(&before)), last.ty)
    }

    /// The same, where C++ has it name the place that `last` names or assigns.
    pub fn place_after(&self, before: Vec<Expr<'a>>, last: Expr<'a>) -> Expr<'a> {
        let as_place = |value: Expr<'a>| Expr { trace: Trace::Place, is_const: last.is_const, ..value };
        let last =
            if self.is_cpp() && matches!(last.kind, ExprKind::Assign(_)) { as_place(last) } else { last };
        let is_place = self.is_cpp() && last.is_place() && !before.is_empty();
        if is_place { as_place(self.sequence(before, last)) } else { self.sequence(before, last) }
    }

    pub fn block(&self, code: Vec<Expr<'a>>) -> Expr<'a> {
        self.sequence(code, self.nothing())
    }

    pub fn assign(&self, place: Expr<'a>, value: Expr<'a>) -> Expr<'a> {
        if let ExprKind::Compute(Op::ExtractBits, bits, &[word]) = place.kind {
            let word = self.assign(word, self.compute(Op::InsertBits, bits, word.ty, &[word, value]));
            return self.compute(Op::ExtractBits, bits, place.ty, &[word]);
        }
        self.make(ExprKind::Assign(self.keep([place, value])), place.ty)
    }

    /// Sets `size` bytes at `to` to zero.
    pub fn clear(&self, to: Expr<'a>, size: usize) -> Expr<'a> {
        self.make(ExprKind::Clear(self.keep(to), size as u32), Type::Void)
    }

    pub fn copy_bytes(&self, to: Expr<'a>, from: Expr<'a>, size: usize) -> Expr<'a> {
        self.make(ExprKind::Copy(self.keep([to, from]), size as u32), Type::Void)
    }

    pub fn deref(&self, pointer: Expr<'a>, ty: Type<'a>) -> Expr<'a> {
        self.make(ExprKind::Deref(self.keep(pointer)), ty)
    }

    /// The object that `value` refers to, if it is a reference.
    pub fn follow_reference(&self, value: Expr<'a>) -> Expr<'a> {
        match value.ty {
            Type::Reference(target, access) => Expr {
                is_const: access == Access::Constant,
                ..self.deref(Expr { ty: self.pointer_to(*target), ..value }, *target)
            },
            _ => value,
        }
    }

    /// The same for the result of a call or a cast. What that gives as `&&` has no name, and may be moved.
    pub fn follow_result(&self, value: Expr<'a>) -> Expr<'a> {
        let object = self.follow_reference(value);
        if matches!(value.ty, Type::Reference(_, Access::Movable)) {
            Expr { trace: Trace::Moved, ..object }
        } else {
            object
        }
    }

    /// The pointer `bytes` past `pointer`.
    pub fn offset(&self, pointer: Expr<'a>, bytes: i64) -> Expr<'a> {
        if let ExprKind::Compute(Op::Add, _, [base, first]) = pointer.kind
            && let Some(first) = first.constant()
        {
            return self.offset(Expr { ty: pointer.ty, ..*base }, first.as_int().wrapping_add(bytes));
        }
        if bytes == 0 {
            pointer
        } else {
            self.compute(Op::Add, 0, pointer.ty, &[pointer, self.integer(Type::LONG, bytes)])
        }
    }

    /// The object of type `ty` that is `offset` bytes past `pointer`.
    pub fn place_at(&self, pointer: Expr<'a>, offset: usize, ty: Type<'a>) -> Expr<'a> {
        self.deref(self.offset(pointer, offset as i64), ty)
    }

    /// `part` of the object at `pointer`. A bit-field can be assigned, but has no address.
    pub fn part_at(&self, pointer: Expr<'a>, part: Subobject<'a>) -> Expr<'a> {
        let word = self.place_at(pointer, part.offset, part.ty);
        let Some(bits) = part.bits else { return word };
        // One that is narrower than an `int` is promoted to that.
        let is_small = bits.width < 32 && matches!(part.ty, Type::Number(_) | Type::Twin(_));
        self.compute(Op::ExtractBits, bits.encode(), if is_small { Type::INT } else { part.ty }, &[word])
    }

    /// The pointer `count` elements of type `element` past `pointer`.
    pub fn advance(&mut self, pointer: Expr<'a>, element: Type<'a>, count: Expr<'a>) -> Result<Expr<'a>> {
        let size = self.size_expression(element)?;
        Ok(match (size.constant(), count.constant()) {
            (Some(size), Some(count)) => self.offset(pointer, size.as_int().wrapping_mul(count.as_int())),
            (Some(size), None) => self.compute(Op::Index, size.0 as u32, pointer.ty, &[pointer, count]),
            _ => {
                let bytes = self.compute(Op::Multiply, 0, Type::LONG, &[count, size]);
                self.compute(Op::Add, 0, pointer.ty, &[pointer, bytes])
            }
        })
    }

    pub fn local(&self, id: VariableId) -> Expr<'a> {
        self.make(ExprKind::Local(id), self.variable(id).ty)
    }

    /// A register of its own for a value of type `ty`.
    pub fn new_register(&mut self, ty: Type<'a>) -> Expr<'a> {
        let id = self.new_variable(ty, Storage::Register);
        self.local(id)
    }

    /// A value that can be used many times: `value` is worked out once, by code added to `before`.
    pub fn once(&mut self, value: Expr<'a>, before: &mut Vec<Expr<'a>>) -> Expr<'a> {
        match value.kind {
            ExprKind::Constant(_) | ExprKind::AddressOf(_) => value,
            _ => {
                let register = self.new_register(value.ty);
                before.push(self.assign(register, value));
                register
            }
        }
    }

    pub fn new_label(&mut self) -> Label {
        self.body.labels += 1;
        Label(self.body.labels - 1)
    }

    pub fn label(&self, label: Label) -> Expr<'a> {
        self.make(ExprKind::Label(label), Type::Void)
    }

    pub fn branch(&self, condition: Expr<'a>, when: bool, label: Label) -> Expr<'a> {
        self.make(ExprKind::Branch(self.keep(condition), when, label), Type::Void)
    }

    pub fn jump(&self, label: Label) -> Expr<'a> {
        self.branch(self.integer(Type::Bool, 1), true, label)
    }

    /// Runs `body` for as long as `condition` holds.
    pub fn repeat(&mut self, condition: Expr<'a>, body: Expr<'a>) -> Expr<'a> {
        let (start, test) = (self.new_label(), self.new_label());
        self.block(vec![
            self.jump(test),
            self.label(start),
            body,
            self.label(test),
            self.branch(condition, true, start),
        ])
    }

    /// Adds code to the function that is being checked.
    pub fn emit(&mut self, expr: Expr<'a>) {
        self.body.code.push(expr);
    }

    /// The code that `check` emits, taken back out of the function.
    pub fn capture(&mut self, check: impl FnOnce(&mut Self) -> Result<()>) -> Result<Expr<'a>> {
        let start = self.body.code.len();
        check(self)?;
        let code = self.body.code.split_off(start);
        Ok(self.block(code))
    }
}

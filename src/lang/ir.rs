//! Typed expressions: what the checker makes of the syntax, and the emitter turns into code.
//! Every conversion is explicit, and statements have become labels and jumps.

use super::code::Op;
use super::syntax::Node;
use super::types::{Access, Type, VariableId};
use super::{Function, SiteId, Value};
use crate::source::Span;

/// A place to jump to, numbered from 0 in each function.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Label(pub u32);

#[derive(Clone, Copy, Debug)]
pub(super) struct Expr<'a> {
    pub kind: ExprKind<'a>,
    pub ty: Type<'a>,
    pub span: Span,
    pub trace: Trace,
    /// Whether it is a `const` object.
    pub is_const: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum ExprKind<'a> {
    Nothing,
    /// The start of a statement of the user's.
    Statement,
    Constant(Value),
    /// A local variable of a type that fits in a register. It can be assigned.
    Local(VariableId),
    /// What a pointer points to. It can be assigned.
    Deref(&'a Expr<'a>),
    /// A pointer to a local variable that is kept in memory.
    AddressOf(VariableId),
    /// A computation on one or two operands, with its number `n`.
    Compute(Op, u32, &'a [Expr<'a>]),
    /// Whether a conditional jump on two operands would be taken.
    Compare(Op, &'a [Expr<'a>; 2]),
    /// A condition, the value if it holds, and the value if not.
    Conditional(&'a [Expr<'a>; 3]),
    /// Has the value of the last one.
    Sequence(&'a [Expr<'a>]),
    /// A place, and the value to store there.
    Assign(&'a [Expr<'a>; 2]),
    Call(&'a Call<'a>),
    /// Copies that many bytes to the first pointer from the second.
    Copy(&'a [Expr<'a>; 2], u32),
    Clear(&'a Expr<'a>, u32),
    /// An object that has no place yet: the code builds it wherever the variable points.
    Construct(VariableId, &'a Expr<'a>),
    /// A list in braces that has no type yet. The checker converts or rejects it.
    Braces(&'a Node<'a>),
    Label(Label),
    /// Jumps if the condition has the given truth.
    Branch(&'a Expr<'a>, bool, Label),
    Return(&'a Expr<'a>),
    /// [`Op::Defer`] or [`Op::Guard`], with an object, a function and a level.
    Defer(Op, &'a [Expr<'a>; 2], u32),
    Unwind(u32),
    /// An exception jumps to the label, until that level is unwound.
    Try(u32, Label),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Call<'a> {
    /// One of the four call operations.
    pub op: Op,
    pub target: u32,
    /// For an indirect call, the first is the function.
    pub arguments: &'a [Expr<'a>],
    /// How many arguments are evaluated first, in order. As with GCC, the rest go right to left.
    pub ordered: usize,
    pub site: Option<SiteId>,
}

/// Where a value comes from, for [`ValueOrigin`](super::ValueOrigin).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Trace {
    Computed,
    Literal(Span),
    /// One integer divided by another.
    Quotient,
    /// It is what a `&&` reference refers to, as after `std::move`.
    Moved,
    /// It names the place that it ends with, as `++i`, `i = 0`, `(f(), i)` and `max(i, j)` do in C++.
    Place,
    /// The bytes of a variable at an offset, if that is constant.
    Within(VariableId, Option<u32>),
}

impl<'a> Expr<'a> {
    /// The type of its value as an argument: an array becomes a pointer.
    pub fn value_type(&self) -> Type<'a> {
        match self.ty {
            Type::Array(element, _) => Type::Pointer(element, Access::constant_if(self.is_const)),
            ty => ty,
        }
    }
    pub fn constant(&self) -> Option<Value> {
        if let ExprKind::Constant(value) = self.kind { Some(value) } else { None }
    }

    /// Whether what it holds may be taken from it.
    pub fn is_movable(&self) -> bool {
        !self.is_place() || self.trace == Trace::Moved
    }

    /// Whether it names an object.
    pub fn is_place(&self) -> bool {
        match self.kind {
            ExprKind::Local(_) | ExprKind::Deref(_) => true,
            ExprKind::Conditional([_, then, otherwise]) => then.is_place() && otherwise.is_place(),
            ExprKind::Assign(_) | ExprKind::Sequence(_) | ExprKind::Call(_) => self.trace == Trace::Place,
            _ => false,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Storage {
    Register,
    /// In memory from the start of its function.
    Memory,
    /// In memory from when it is first needed.
    Temporary,
    /// The static object with this index.
    Static(usize),
}

#[derive(Debug)]
pub(super) struct Variable<'a> {
    pub ty: Type<'a>,
    /// It is constant if it is `const` and holds only numbers.
    pub access: Access,
    pub is_const: bool,
    pub storage: Storage,
    /// Its bytes, if it is in memory.
    pub size: u32,
    /// The function that declares it.
    pub owner: Function,
    /// Its value, if that is known when compiling and never changes.
    pub value: Option<Value>,
    /// What its initialiser stores at each offset.
    pub initial: Vec<(u32, Trace)>,
    /// The bytes that may be changed afterwards.
    pub changed: Vec<std::ops::Range<u32>>,
    /// Whether it is an array that has become a pointer, through which it may be changed unseen.
    pub is_lent: bool,
}

/// A checked function.
pub(super) struct Definition<'d, 'a> {
    pub span: Span,
    pub parameters: &'d [VariableId],
    /// All its variables, parameters included.
    pub locals: &'d [VariableId],
    pub labels: u32,
    pub code: &'d [Expr<'a>],
}

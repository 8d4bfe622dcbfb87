//! Matches a list in braces to the members of an object, through elided braces and designators.

use super::initialiser::{Initialiser, Plan, Subobject, is_text_for};
use super::lifecycle::Action;
use super::overload::functions;
use super::{Checker, Result};
use crate::lang::code::Op;
use crate::lang::ir::Expr;
use crate::lang::syntax::{Field, Kind, Node};
use crate::lang::types::{ClassId, Length, Type};

/// Whether a part has braces of its own, or takes what it needs from the list around it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Braces {
    Written,
    Elided,
}

/// What remains of a list in braces.
struct Items<'a> {
    nodes: &'a [Node<'a>],
    /// The first, if it had to be checked to see what it initialises.
    checked: Option<Expr<'a>>,
    /// If the list has a pack, the values of all. The nodes then stand only for their places.
    expanded: &'a [Expr<'a>],
    /// Those of the first's designators, such as the `.y` of `[1].y`, that are still to be followed.
    designators: &'a [Node<'a>],
}

impl<'a> Items<'a> {
    fn new(nodes: &'a [Node<'a>]) -> Self {
        Self { nodes, checked: None, expanded: &[], designators: &[] }
    }
}

impl<'a> Checker<'a> {
    /// Adds `part` to the plan from the list `nodes`. For an array, gives the count of elements.
    pub fn initialise_braced(
        &mut self,
        plan: &mut Plan<'a>,
        part: Subobject<'a>,
        nodes: &'a [Node<'a>],
    ) -> Result<usize> {
        let (ty, mut items) = (part.ty, Items::new(nodes));
        if let Some(pack) = nodes.iter().find(|node| node.kind == Kind::Expansion) {
            items.expanded = self.arena.alloc_slice_copy(&self.expressions(nodes)?);
            items.nodes = self.arena.alloc_slice_fill_copy(items.expanded.len(), *pack);
        }
        if let (Type::Class(_), [_]) = (ty, items.nodes)
            && self.element_of_list(ty).is_none()
            && let Some(value) = self.peek(&mut items)?.filter(|value| value.ty == ty)
        {
            return self.initialise(plan, part, Initialiser::Value(value));
        }
        match (ty, nodes) {
            (_, [only]) if is_text_for(ty, only) => return Ok(self.initialise_text(plan, part, only)),
            (Type::Class(class), _) if !self.is_aggregate(ty) || self.element_of_list(ty).is_some() => {
                let arguments =
                    items.checked.map_or_else(|| self.expressions(nodes), |only| Ok(vec![only]))?;
                let to = self.offset(plan.to, part.offset as i64);
                plan.run(self.construct_from_list(to, class, &arguments)?);
                return Ok(0);
            }
            _ => {}
        }
        let count = self.initialise_members(plan, part, &mut items, Braces::Written)?;
        self.warn_of_excess(items.nodes);
        Ok(count)
    }

    fn construct_from_list(
        &mut self,
        to: Expr<'a>,
        class: ClassId,
        arguments: &[Expr<'a>],
    ) -> Result<Expr<'a>> {
        if let Some(element) = self.element_of_list(Type::Class(class)) {
            return self.build_list(to, element, arguments);
        }
        // A constructor that takes an `initializer_list` comes before the others.
        for function in functions(self.class(class).constructors).filter(|_| !arguments.is_empty()) {
            let Some(list) = self.function(function).ty.parameters.first().map(|ty| ty.unreferenced()) else {
                continue;
            };
            if let Some(element) = self.element_of_list(list)
                && self.all_fit(arguments, element)?
            {
                let list = self.construction(list, |this, to| this.build_list(to, element, arguments))?;
                return self.call_function(function, Some(to), &[list]);
            }
        }
        self.construct_or_inherit(to, class, arguments, Self::construct_from_list)
    }

    /// The `T` of an `initializer_list<T>`.
    pub fn element_of_list(&self, ty: Type<'a>) -> Option<Type<'a>> {
        let Type::Class(class) = ty else { return None };
        let is_list = self.class(class).name == "initializer_list" && self.is_library_class(class);
        self.class(class).members.first().filter(|_| is_list)?.part.ty.target()
    }

    /// The code that makes the `initializer_list` at `to` point to a temporary array of `values`.
    fn build_list(&mut self, to: Expr<'a>, element: Type<'a>, values: &[Expr<'a>]) -> Result<Expr<'a>> {
        let ty = Type::Array(self.keep(element), Length::Fixed(values.len() as u32));
        let (array, mut code) = (self.new_temporary(ty)?, Vec::new());
        for (index, &value) in values.iter().enumerate() {
            let to = self.advance(array, element, self.integer(Type::LONG, index as i64))?;
            code.push(self.initialisation(to, element, Initialiser::Value(value))?);
        }
        if self.needs(Action::Destroy, ty) {
            code.push(self.defer(Op::Defer, Action::Destroy, array, ty)?);
        }
        code.push(self.assign(self.deref(to, Type::DATA), array));
        code.push(self.assign(
            self.place_at(to, size_of::<u64>(), Type::SIZE),
            self.integer(Type::SIZE, values.len() as i64),
        ));
        Ok(self.block(code))
    }

    fn is_aggregate(&self, ty: Type<'a>) -> bool {
        matches!(ty, Type::Array(..)) || matches!(ty, Type::Class(class) if self.class(class).is_aggregate())
    }

    /// The first of `items` as a value, unless it is in braces or designated.
    fn peek(&mut self, items: &mut Items<'a>) -> Result<Option<Expr<'a>>> {
        if let (None, [first, ..]) = (items.checked, items.nodes)
            && !matches!(first.kind, Kind::Braces | Kind::Designated)
        {
            items.checked =
                Some(items.expanded.first().map_or_else(|| self.expression(first), |&value| Ok(value))?);
        }
        Ok(items.checked)
    }

    /// Up to `most` of the parts that `auto [a, b]` names in a `ty`.
    pub fn parts_of(&self, ty: Type<'a>, most: usize) -> Result<Vec<Subobject<'a>>> {
        let (mut whole, mut parts, mut index) = (Subobject::whole(ty), Vec::new(), 0);
        while let Some(part) = self.member_at(whole, index)?.filter(|_| parts.len() < most) {
            // The library's `array` and `tuple` have their parts further in.
            if matches!(whole.ty, Type::Class(class) if self.class(class).members[index].name == "__parts") {
                (whole, index) = (part, 0);
            } else {
                parts.push(part);
                index += 1;
            }
        }
        Ok(parts)
    }

    /// Element or member number `index` of `whole`.
    fn member_at(&self, whole: Subobject<'a>, index: usize) -> Result<Option<Subobject<'a>>> {
        let within = |part: Subobject<'a>| Subobject { offset: whole.offset + part.offset, ..part };
        Ok(match whole.ty {
            Type::Array(_, Length::Fixed(length)) if index >= length as usize => None,
            Type::Array(element, _) => {
                let size = self.size_of(*element)?;
                self.check_size(index.saturating_add(1).saturating_mul(size))?;
                Some(within(Subobject { offset: index * size, ..Subobject::whole(*element) }))
            }
            Type::Class(class) => self.class(class).members.get(index).map(|member| within(member.part)),
            _ => None,
        })
    }

    /// Takes initialisers from `items` for the members of an array or a plain structure.
    fn initialise_members(
        &mut self,
        plan: &mut Plan<'a>,
        part: Subobject<'a>,
        items: &mut Items<'a>,
        braces: Braces,
    ) -> Result<usize> {
        let Subobject { ty, offset, .. } = part;
        self.size_of(ty.target().unwrap_or(ty))?;
        let is_union = matches!(ty, Type::Class(class) if self.class(class).is_union);
        let (mut index, mut count, mut given) = (0, 0, Vec::new());
        while let Some(node) = items.nodes.first() {
            if let (Kind::Designated, [designators @ .., _], []) =
                (node.kind, node.children, items.designators)
            {
                if braces == Braces::Elided {
                    break;
                }
                items.designators = designators;
            }
            if !items.designators.is_empty() {
                index = self.follow_designator(ty, &mut items.designators)?;
            } else if is_union && count > 0 {
                break;
            }
            let Some(member) = self.member_at(part, index)? else { break };
            self.nested(|this| this.initialise_member(plan, member, items))?;
            given.extend(ty.is_class().then_some(index));
            index += 1;
            count = count.max(index);
        }
        let to = self.offset(plan.to, offset as i64);
        let rest = match ty {
            Type::Class(class) => self.construct_members(to, class, |index| given.contains(&index))?,
            Type::Array(element, Length::Fixed(length)) if count < length as usize => {
                let to = self.advance(to, *element, self.integer(Type::LONG, count as i64))?;
                self.construct_default(to, Type::Array(element, Length::Fixed(length - count as u32)))?
            }
            _ => self.nothing(),
        };
        plan.run(rest);
        Ok(count)
    }

    fn initialise_member(
        &mut self,
        plan: &mut Plan<'a>,
        part: Subobject<'a>,
        items: &mut Items<'a>,
    ) -> Result<()> {
        let (ty, node) = (part.ty, &items.nodes[0]);
        let value = if is_text_for(ty, node) { None } else { self.peek(items)? };
        let is_elided = value.is_some_and(|value| value.ty != ty)
            && self.is_aggregate(ty)
            && self.member_at(part, 0)?.is_some();
        if is_elided || !items.designators.is_empty() {
            return self.initialise_members(plan, part, items, Braces::Elided).map(drop);
        }
        *items =
            Items { expanded: items.expanded.get(1..).unwrap_or_default(), ..Items::new(&items.nodes[1..]) };
        let node = if node.kind == Kind::Designated { node.need(Field::Value)? } else { node };
        if matches!(ty, Type::Array(_, Length::Unknown)) {
            return Err(node.error("the length of this array is not known here"));
        }
        self.initialise_afresh(plan, part, value.map_or(Initialiser::Node(node), Initialiser::Value))
    }

    /// The index of the member of `ty` that the first of `designators`, `.name` or `[index]`, leads to.
    fn follow_designator(&mut self, ty: Type<'a>, designators: &mut &'a [Node<'a>]) -> Result<usize> {
        let designator = &designators[0];
        let (name, mut is_followed) = (designator.last().text, true);
        let index = match (ty, designator.first().text, designator.children) {
            (Type::Array(..), "[", [index]) => usize::try_from(self.constant_integer(index)?).ok(),
            (_, "[", [_, _]) => return Err(designator.unsupported()),
            (Type::Class(class), ..) => {
                let members = self.class(class).members;
                let own = members.iter().position(|member| member.name == name);
                // Or else it is further in, in a union or structure that has no name.
                is_followed = own.is_some();
                own.or_else(|| {
                    members
                        .iter()
                        .position(|member| member.name.is_empty() && self.has_member(member.part.ty, name))
                })
            }
            _ => None,
        };
        *designators = &designators[usize::from(is_followed)..];
        let index = index.filter(
            |&index| !matches!(ty, Type::Array(_, Length::Fixed(length)) if index >= length as usize),
        );
        index.ok_or_else(|| designator.error(format!("{} has no such member", self.describe(ty))))
    }

    fn has_member(&self, ty: Type<'a>, name: &str) -> bool {
        matches!(ty, Type::Class(class) if self.find_in(self.class(class).scope, name).is_some())
    }
}

//! Carries the variables that callbacks changed from a program over to its edited version.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Machine;
use crate::lang::memory::Lifetime;
use crate::lang::statics::{Identity, Parts, Shape};
use crate::lang::{Executable, Memory, Pointer, Scalar, Value};

/// The values of some global and static variables, with all that they point to.
#[derive(Clone, Debug)]
pub struct Globals {
    executable: Arc<Executable>,
    /// The index and shape of each variable.
    variables: Vec<(usize, usize)>,
    /// The bytes of those variables and of the allocations that they reach, by their start.
    objects: FxHashMap<Pointer, Arc<[u8]>>,
}

impl Globals {
    /// Keeps only the variables whose names are `wanted`.
    pub fn retain(&mut self, wanted: impl Fn(&str) -> bool) {
        let objects = &self.executable.statics.objects;
        self.variables.retain(|&(index, _)| objects[index].name().is_some_and(&wanted));
    }

    /// The names of the variables. A static variable of a function is `function::name`.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.variables.iter().filter_map(|&(index, _)| self.executable.statics.objects[index].name())
    }
}

impl Machine {
    /// Every global and static variable as it is now.
    pub fn snapshot_globals(&self) -> Globals {
        self.capture(|_, _| true)
    }

    /// The variables that differ from the snapshot `since`, or that point to something that does.
    pub fn changed_globals(&self, since: &Globals) -> Globals {
        self.capture(|start, bytes| since.objects.get(&start).is_none_or(|before| **before != *bytes))
    }

    /// Gives variables the values that they had in another version of the program, and copies what
    /// they point to. It skips a variable whose declaration or type was edited, and one that
    /// points to something with no counterpart here, such as a local variable or a host's handle.
    pub fn restore_globals(&mut self, changed: &Globals) {
        let executable = self.executable.clone();
        let counterparts = counterparts(&changed.executable, &executable);
        let mut transfer =
            Transfer { from: changed, to: &executable, moved: counterparts, memory: &mut self.memory };
        for &(index, shape) in &changed.variables {
            transfer.variable(Memory::static_object(index), shape);
        }
    }

    /// The variables that reach an object which is `wanted`.
    fn capture(&self, wanted: impl Fn(Pointer, &[u8]) -> bool) -> Globals {
        let statics = &self.executable.statics;
        let on_heap = |start: Pointer| self.memory.lifetime(start) == Some(Lifetime::Heap);
        let contents = |start: Pointer| self.memory.rest(start).unwrap_or_default();
        let mut globals = Globals {
            executable: self.executable.clone(),
            variables: Vec::new(),
            objects: FxHashMap::default(),
        };
        for (index, object) in statics.objects.iter().enumerate() {
            let Identity::Variable { shape, .. } = object.identity else { continue };
            let reached = reach(&statics.shapes, (Memory::static_object(index), shape), contents, on_heap);
            if reached.iter().any(|&(start, _)| wanted(start, contents(start))) {
                globals.variables.push((index, shape));
                for (start, _) in reached {
                    globals.objects.entry(start).or_insert_with(|| contents(start).into());
                }
            }
        }
        globals
    }
}

/// A pointer found in an object.
struct Link {
    offset: usize,
    value: Value,
    /// The shape that it points to, unless it is a host's handle.
    shape: Option<usize>,
}

fn start_of(pointer: Pointer) -> Pointer {
    Pointer::start_of(pointer.handle())
}

/// The pointers other than null in `bytes`, which hold values of the shape `shape`.
fn links(shapes: &[Shape], shape: usize, bytes: &[u8]) -> Vec<Link> {
    let mut links = Vec::new();
    let mut pending = vec![(shape, 0..bytes.len())];
    while let Some((shape, range)) = pending.pop() {
        let Shape { size, parts, .. } = &shapes[shape];
        let offsets = range.clone().step_by((*size).max(1));
        let link = |offset: usize, shape: Option<usize>| {
            let value = Value(u64::from_le_bytes(*bytes.get(offset..)?.first_chunk()?));
            (value != Value::VOID).then_some(Link { offset, value, shape })
        };
        match parts {
            Parts::Plain => {}
            Parts::Pointer(target) => links.extend(offsets.filter_map(|offset| link(offset, Some(*target)))),
            Parts::Handle => links.extend(offsets.filter_map(|offset| link(offset, None))),
            Parts::Array(element) => pending.push((*element, range)),
            Parts::Fields(fields) => pending.extend(offsets.flat_map(|start| {
                fields
                    .iter()
                    .map(move |&(offset, field)| (field, start + offset..start + offset + shapes[field].size))
            })),
        }
    }
    links
}

/// The object `root` and those that it leads to through objects to `follow`, with their shapes.
fn reach<'a>(
    shapes: &[Shape],
    root: (Pointer, usize),
    contents: impl Fn(Pointer) -> &'a [u8],
    follow: impl Fn(Pointer) -> bool,
) -> Vec<(Pointer, usize)> {
    let (mut reached, mut seen, mut visited) = (vec![root], FxHashSet::default(), 0);
    while let Some(&(start, shape)) = reached.get(visited) {
        visited += 1;
        let targets = links(shapes, shape, contents(start)).into_iter();
        let targets = targets.filter_map(|link| Some((start_of(link.value.as_pointer()), link.shape?)));
        reached.extend(targets.filter(|&(target, _)| follow(target) && seen.insert(target)));
    }
    reached
}

/// For each static object of `old` that `new` has too, where `new` has it.
fn counterparts(old: &Executable, new: &Executable) -> FxHashMap<Pointer, Pointer> {
    fn keys(executable: &Executable) -> impl Iterator<Item = ((&[u8], u64), Pointer)> {
        executable.statics.objects.iter().enumerate().map(|(index, object)| {
            let key = match &object.identity {
                Identity::Literal => (object.image.as_slice(), object.size as u64),
                Identity::Variable { name, declaration, shape } => {
                    (name.as_bytes(), declaration ^ executable.statics.shapes[*shape].layout)
                }
            };
            (key, Memory::static_object(index))
        })
    }
    let places: FxHashMap<_, _> = keys(new).collect();
    keys(old).filter_map(|(key, from)| Some((from, *places.get(&key)?))).collect()
}

struct Transfer<'a> {
    from: &'a Globals,
    to: &'a Executable,
    /// Where the objects of the old program are in the new one.
    moved: FxHashMap<Pointer, Pointer>,
    memory: &'a mut Memory,
}

impl Transfer<'_> {
    /// Restores one variable, or leaves it as it is.
    fn variable(&mut self, start: Pointer, shape: usize) -> Option<()> {
        let from = self.from;
        let shapes = &from.executable.statics.shapes;
        self.moved.get(&start)?;
        let contents = |start: Pointer| from.objects.get(&start).map_or(&[][..], |bytes| bytes);
        let is_new = |start: Pointer| {
            from.objects.contains_key(&start) && !self.is_static(start) && !self.moved.contains_key(&start)
        };
        let reached = reach(shapes, (start, shape), contents, is_new);
        for &(allocation, _) in &reached[1..] {
            let copy = self.memory.allocate(contents(allocation).len(), Lifetime::Heap).ok()?;
            self.moved.insert(allocation, copy);
        }
        // The variable itself comes last, so that it is untouched if anything fails.
        let copied = reached.iter().rev().try_for_each(|&(start, shape)| {
            let mut bytes = contents(start).to_vec();
            for link in links(shapes, shape, contents(start)) {
                let value = self.translate(&link)?;
                bytes[link.offset..][..size_of::<Pointer>()].copy_from_slice(&Scalar::U64.encode(value));
            }
            self.memory.write_bytes(*self.moved.get(&start)?, &bytes).ok()
        });
        if copied.is_none() {
            for (allocation, _) in &reached[1..] {
                self.memory.release(self.moved.remove(allocation)?, Lifetime::Heap).ok()?;
            }
        }
        copied
    }

    fn is_static(&self, start: Pointer) -> bool {
        Memory::static_index(start) < self.from.executable.statics.objects.len()
    }

    /// What a pointer of the old program is in the new one.
    fn translate(&self, link: &Link) -> Option<Value> {
        let pointer = link.value.as_pointer();
        link.shape?;
        if let Some(function) = link.value.as_function() {
            let (name, _) = self.from.executable.describe(function)?;
            return self.to.find(name).map(Value::function);
        }
        if pointer.address().is_some() {
            return Some(link.value);
        }
        Some(Value::pointer(self.moved.get(&start_of(pointer))?.offset(pointer.position() as isize)))
    }
}

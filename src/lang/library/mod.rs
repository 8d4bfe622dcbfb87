//! The standard library. Its C functions are Rust functions, and its C++ classes are C++ source.

mod files;
mod format;
mod images;
mod modules;
mod names;
mod random;
mod scan;
mod stdio;
mod stdlib;
mod string;

use std::sync::LazyLock;

pub(super) use modules::{MODULES, module_of};
pub(super) use names::{
    MACROS, constant, is_header, is_name, is_type, is_unsupported, is_unsupported_function, names, type_alias,
};

use super::{Fault, Function, Host, Memory, Pointer, Value};
use crate::source::Sources;

/// The type of a library constant, parameter or result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum CType {
    Void,
    Bool,
    Number(super::Scalar),
    /// `char *`
    Text,
    /// `void *`, or any other pointer.
    Data,
    /// `...`, which the function receives as a pointer to values of 8 bytes each.
    Rest,
}

const INT: CType = CType::Number(super::Scalar::I32);
const LONG: CType = CType::Number(super::Scalar::I64);
const SIZE: CType = CType::Number(super::Scalar::U64);
const DOUBLE: CType = CType::Number(super::Scalar::F64);

/// Why a library function does not simply return.
pub(super) enum Interrupt {
    Fault(Fault),
    /// It will be called again when there is more input.
    NeedsInput,
    /// It will be called again after this function, which takes this argument.
    CallFirst(Function, Value),
    Sleep(u64),
    Exit(i32),
    /// An exception, with the fault that it is if nothing catches it.
    Throw(Fault),
}

impl From<Fault> for Interrupt {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault)
    }
}

type Outcome<T = Value> = Result<T, Interrupt>;

/// A library function that is written in Rust.
#[derive(Clone, Copy)]
pub(super) struct Native {
    /// Its names, separated by spaces.
    names: &'static str,
    pub result: CType,
    pub parameters: &'static [CType],
    pub run: fn(&mut Context<'_>) -> Outcome,
}

impl Native {
    /// Whether it may use more than its arguments and the clock, such as a file or a seed.
    pub fn has_state(&self) -> bool {
        let plain = [
            "sprintf", "snprintf", "vs", "sscanf", "malloc", "calloc", "realloc", "free", "__bytes",
            "__fail", "abs", "labs", "ato", "lr", "is", "to", "mem", "str",
        ];
        self.names.starts_with("strtok") || !plain.iter().any(|start| self.names.starts_with(start))
    }
}

const fn native(
    names: &'static str,
    result: CType,
    parameters: &'static [CType],
    run: fn(&mut Context<'_>) -> Outcome,
) -> Native {
    Native { names, result, parameters, run }
}

pub(super) static NATIVES: LazyLock<Vec<Native>> =
    LazyLock::new(|| [stdio::FUNCTIONS, stdlib::FUNCTIONS, string::FUNCTIONS, images::FUNCTIONS].concat());

/// The index in [`NATIVES`] of the function called `name`.
pub(super) fn native_named(name: &str) -> Option<usize> {
    NATIVES.iter().position(|native| has_word(native.names, name))
}

pub(super) fn has_word(words: &str, word: &str) -> bool {
    words.contains(word) && words.split_ascii_whitespace().any(|each| each == word)
}

/// What the library remembers between calls.
#[derive(Clone, Debug, Default)]
pub(super) struct State {
    pub files: files::Files,
    random: random::Random,
    /// Where `strtok` goes on.
    next_token: Pointer,
    /// Where `errno` is, if the program uses it.
    errno: Option<Pointer>,
    /// What `atexit` was given, and the destructors of globals with their objects.
    exit_functions: Vec<(Function, Value)>,
}

pub(super) const ERRNO_READERS: [&str; 2] = ["errno", "perror"];

/// The values that the library gives `errno`.
#[derive(Clone, Copy)]
enum Errno {
    NoFile = 2,
    BadFile = 9,
    Range = 34,
}

/// One call of a library function.
pub(super) struct Context<'a> {
    /// One for each parameter.
    pub arguments: &'a [Value],
    pub memory: &'a mut Memory,
    pub state: &'a mut State,
    pub sources: &'a Sources,
    pub host: &'a mut dyn Host,
    /// How many bytes it worked on, which costs fuel.
    pub work: usize,
    pub warning: Option<String>,
}

impl Context<'_> {
    fn int(&self, index: usize) -> i64 {
        self.arguments[index].as_int()
    }

    fn size(&self, index: usize) -> usize {
        self.int(index) as usize
    }

    fn pointer(&self, index: usize) -> Pointer {
        self.arguments[index].as_pointer()
    }

    /// A copy of a string argument.
    fn text(&mut self, index: usize) -> Outcome<Vec<u8>> {
        let text = self.memory.c_string(self.pointer(index))?.to_vec();
        self.work += text.len();
        Ok(text)
    }

    /// A string argument, for a message or a file name.
    fn name(&mut self, index: usize) -> Outcome<String> {
        let text = self.text(index)?;
        Ok(String::from_utf8_lossy(&self.sources.to_utf8(&text)).into_owned())
    }

    /// Stores `text` and a final zero at `to`.
    fn store_text(&mut self, to: Pointer, text: &[u8]) -> Outcome<()> {
        let bytes = self.memory.bytes_mut(to, text.len() + 1)?;
        bytes[..text.len()].copy_from_slice(text);
        bytes[text.len()] = 0;
        self.work += text.len();
        Ok(())
    }

    fn set_errno(&mut self, error: Errno) -> Outcome<()> {
        let Some(place) = self.state.errno else { return Ok(()) };
        Ok(self.memory.write(place, super::Scalar::I32, Value::int(error as i64))?)
    }

    /// Says that the call does nothing, and gives `result`.
    fn decline(&mut self, message: String, result: i64) -> Outcome {
        self.warning = Some(message);
        int(result)
    }
}

fn int(number: impl TryInto<i64>) -> Outcome {
    Ok(Value::int(number.try_into().unwrap_or(i64::MAX)))
}

fn pointer(pointer: Option<Pointer>) -> Outcome {
    Ok(pointer.map_or(Value::VOID, Value::pointer))
}

//! Evaluates the condition of an `#if`.

use super::{Preprocessor, Result};
use crate::lang::limits::MAX_NESTING;
use crate::lang::token::{Token, TokenKind};
use crate::lang::{Api, Constant, library, literal};

/// The binary operators, loosest first.
const LEVELS: [&[&str]; 10] = [
    &["||"],
    &["&&"],
    &["|"],
    &["^"],
    &["&"],
    &["==", "!="],
    &["<", "<=", ">", ">="],
    &["<<", ">>"],
    &["+", "-"],
    &["*", "/", "%"],
];

impl<'a> Preprocessor<'a, '_> {
    pub(super) fn condition(&mut self, directive: &Token<'a>, mut rest: &[Token<'a>]) -> Result<bool> {
        let mut resolved = Vec::new();
        while let [token, after @ ..] = rest {
            let (operand, after) = match after {
                [open, name, _, after @ ..] if token.text == "defined" && open.text == "(" => {
                    (Some(name), after)
                }
                [name, after @ ..] if token.text == "defined" => (Some(name), after),
                _ => (None, after),
            };
            let answer = operand.map(|name| if self.is_defined(name.text) { "1" } else { "0" });
            resolved.push(answer.map_or(*token, |answer| token.replaced(TokenKind::Number, answer)));
            rest = after;
        }
        let mut tokens = Vec::new();
        self.macros.expand(&resolved, self.sources, &mut tokens)?;
        let mut reader = Reader { rest: &tokens, api: self.api, depth: 0 };
        let value = reader.conditional().filter(|_| reader.rest.is_empty());
        Ok(value.ok_or_else(|| directive.error("this condition is not an expression of integers"))? != 0)
    }
}

struct Reader<'t> {
    rest: &'t [Token<'t>],
    api: &'t dyn Api,
    depth: usize,
}

impl Reader<'_> {
    fn take(&mut self, text: &str) -> Option<()> {
        self.rest = self.rest.split_first().filter(|(token, _)| token.text == text)?.1;
        Some(())
    }

    fn nested(&mut self, read: fn(&mut Self) -> Option<i64>) -> Option<i64> {
        self.depth += 1;
        let value = if self.depth < MAX_NESTING { read(self) } else { None };
        self.depth -= 1;
        value
    }

    fn conditional(&mut self) -> Option<i64> {
        let condition = self.binary(0)?;
        if self.take("?").is_none() {
            return Some(condition);
        }
        let then = self.nested(Self::conditional)?;
        self.take(":")?;
        let otherwise = self.nested(Self::conditional)?;
        Some(if condition != 0 { then } else { otherwise })
    }

    fn binary(&mut self, level: usize) -> Option<i64> {
        let Some(operators) = LEVELS.get(level) else { return self.unary() };
        let mut left = self.binary(level + 1)?;
        while let Some(operator) = operators.iter().find(|operator| self.take(operator).is_some()) {
            left = apply(operator, left, self.binary(level + 1)?);
        }
        Some(left)
    }

    fn unary(&mut self) -> Option<i64> {
        let token = self.rest.split_off_first()?;
        match (token.kind, token.text) {
            (_, "(") => self.nested(Self::conditional).filter(|_| self.take(")").is_some()),
            (_, "+") => self.nested(Self::unary),
            (_, "-") => Some(self.nested(Self::unary)?.wrapping_neg()),
            (_, "~") => Some(!self.nested(Self::unary)?),
            (_, "!") => Some((self.nested(Self::unary)? == 0).into()),
            (TokenKind::Character, _) => literal::character(token).ok().map(i64::from),
            (TokenKind::Number, _) => literal::number(token)
                .ok()
                .filter(|(scalar, _)| !scalar.is_float())
                .map(|(_, value)| value.as_int()),
            (_, name) if token.is_name() => Some(match self.api.constant(name) {
                Some(Constant::Int(value)) => value.into(),
                Some(Constant::Handle(value)) => value.into(),
                None => library::constant(name).map_or(0, |(_, value)| value.as_int()),
            }),
            _ => None,
        }
    }
}

/// A division by zero gives zero, since it may be in an operand that does not count.
fn apply(operator: &str, left: i64, right: i64) -> i64 {
    match operator {
        "||" => (left != 0 || right != 0).into(),
        "&&" => (left != 0 && right != 0).into(),
        "|" => left | right,
        "^" => left ^ right,
        "&" => left & right,
        "==" => (left == right).into(),
        "!=" => (left != right).into(),
        "<" => (left < right).into(),
        "<=" => (left <= right).into(),
        ">" => (left > right).into(),
        ">=" => (left >= right).into(),
        "<<" => left.wrapping_shl(right as u32),
        ">>" => left.wrapping_shr(right as u32),
        "+" => left.wrapping_add(right),
        "-" => left.wrapping_sub(right),
        "*" => left.wrapping_mul(right),
        "/" => left.checked_div(right).unwrap_or(0),
        _ => left.checked_rem(right).unwrap_or(0),
    }
}

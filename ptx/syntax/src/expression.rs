//! Literals and constant expressions, evaluated as they are read.

use crate::cursor::Cursor;
use crate::{Constant, Error, TokenKind};

/// A constant, and whether PTX's typing rules make it unsigned.
#[derive(Clone, Copy)]
struct Typed(Constant, bool);

/// Binary operators with their precedence. Two-character ones come first.
const OPERATORS: [(&str, u8); 18] = [
    ("||", 1),
    ("&&", 2),
    ("==", 6),
    ("!=", 6),
    ("<=", 7),
    (">=", 7),
    ("<<", 8),
    (">>", 8),
    ("|", 3),
    ("^", 4),
    ("&", 5),
    ("<", 7),
    (">", 7),
    ("+", 9),
    ("-", 9),
    ("*", 10),
    ("/", 10),
    ("%", 10),
];

fn literal(text: &str) -> Option<Constant> {
    let integer = |digits: &str, radix| {
        let digits = digits.strip_suffix('U').unwrap_or(digits);
        u64::from_str_radix(digits, radix)
            .ok()
            .map(Constant::Integer)
    };
    match text.as_bytes() {
        [b'0', b'x' | b'X', ..] => integer(&text[2..], 16),
        [b'0', b'b' | b'B', ..] => integer(&text[2..], 2),
        [b'0', b'f' | b'F', digits @ ..] if digits.len() == 8 => {
            u32::from_str_radix(&text[2..], 16).ok().map(Constant::F32)
        }
        [b'0', b'd' | b'D', digits @ ..] if digits.len() == 16 => {
            u64::from_str_radix(&text[2..], 16).ok().map(Constant::F64)
        }
        _ if text.contains(['.', 'e', 'E']) => text
            .parse()
            .ok()
            .map(|value: f64| Constant::F64(value.to_bits())),
        [b'0', ..] => integer(text, 8),
        _ => integer(text, 10),
    }
}

fn truth(value: bool) -> Typed {
    Typed(Constant::Integer(value.into()), false)
}

fn apply_unary(operator: &str, Typed(value, unsigned): Typed) -> Option<Typed> {
    Some(match (operator, value) {
        ("+", _) => Typed(value, unsigned),
        ("-", Constant::Integer(a)) => Typed(Constant::Integer(a.wrapping_neg()), unsigned),
        ("-", Constant::F32(a)) => Typed(Constant::F32(a ^ 1 << 31), false),
        ("-", Constant::F64(a)) => Typed(Constant::F64(a ^ 1 << 63), false),
        ("~", Constant::Integer(a)) => Typed(Constant::Integer(!a), true),
        ("!", Constant::Integer(a)) => truth(a == 0),
        (".s64" | ".u64", Constant::Integer(_)) => Typed(value, operator == ".u64"),
        _ => return None,
    })
}

fn apply_binary(operator: &str, left: Typed, right: Typed) -> Option<Typed> {
    let (a, b) = match (left.0, right.0) {
        (Constant::Integer(a), Constant::Integer(b)) => (a, b),
        (Constant::F64(a), Constant::F64(b)) => {
            let (a, b) = (f64::from_bits(a), f64::from_bits(b));
            let value = match operator {
                "+" => a + b,
                "-" => a - b,
                "*" => a * b,
                "/" => a / b,
                _ => return compare(operator, a, b),
            };
            return Some(Typed(Constant::F64(value.to_bits()), false));
        }
        _ => return None,
    };
    let unsigned = left.1 || right.1;
    let (value, unsigned) = match operator {
        "||" => return Some(truth(a != 0 || b != 0)),
        "&&" => return Some(truth(a != 0 && b != 0)),
        "|" => (a | b, true),
        "^" => (a ^ b, true),
        "&" => (a & b, true),
        "+" => (a.wrapping_add(b), unsigned),
        "-" => (a.wrapping_sub(b), unsigned),
        "*" => (a.wrapping_mul(b), unsigned),
        "/" if unsigned => (a.checked_div(b)?, true),
        "/" => ((a as i64).checked_div(b as i64)? as u64, false),
        "%" => (a.checked_rem(b)?, false),
        "<<" => (a.checked_shl(b.try_into().ok()?)?, left.1),
        ">>" if left.1 => (a.checked_shr(b.try_into().ok()?)?, true),
        ">>" => ((a as i64).checked_shr(b.try_into().ok()?)? as u64, false),
        _ if unsigned => return compare(operator, a, b),
        _ => return compare(operator, a as i64, b as i64),
    };
    Some(Typed(Constant::Integer(value), unsigned))
}

fn compare<T: PartialOrd>(operator: &str, a: T, b: T) -> Option<Typed> {
    Some(truth(match operator {
        "==" => a == b,
        "!=" => a != b,
        "<" => a < b,
        "<=" => a <= b,
        ">" => a > b,
        ">=" => a >= b,
        _ => return None,
    }))
}

impl Cursor<'_> {
    /// Takes the next token if it is an integer literal.
    pub fn try_integer(&mut self) -> Option<u64> {
        if !self.at(TokenKind::Number) {
            return None;
        }
        let Constant::Integer(value) = literal(self.peek())? else {
            return None;
        };
        self.advance();
        Some(value)
    }

    pub fn integer(&mut self) -> Result<u64, Error> {
        self.try_integer()
            .ok_or_else(|| self.unexpected("an integer"))
    }

    pub fn constant(&mut self) -> Result<Constant, Error> {
        self.conditional().map(|typed| typed.0)
    }

    pub fn integer_expression(&mut self) -> Result<u64, Error> {
        match self.constant()? {
            Constant::Integer(value) => Ok(value),
            _ => Err(self.error("expected an integer, found a floating-point number")),
        }
    }

    /// The `+4`, `-4` or `+-4` after a name, if there is one.
    pub fn offset(&mut self) -> Result<i64, Error> {
        match self.peek() {
            "+" | "-" => Ok(self.integer_expression()? as i64),
            _ => Ok(0),
        }
    }

    fn conditional(&mut self) -> Result<Typed, Error> {
        let condition = self.binary(0)?;
        if !self.eat("?") {
            return Ok(condition);
        }
        let yes = self.nested(Self::conditional)?;
        self.expect(":", "`:`")?;
        let no = self.nested(Self::conditional)?;
        Ok(if condition.0 == Constant::Integer(0) {
            no
        } else {
            yes
        })
    }

    fn operator(&self) -> Option<(&'static str, u8)> {
        let first = self.peek();
        if first.len() != 1 || !"|&=!<>^+-*/%".contains(first) {
            return None;
        }
        let second = self.peek_second();
        OPERATORS.into_iter().find(|(operator, _)| {
            operator
                .strip_prefix(first)
                .is_some_and(|rest| rest.is_empty() || rest == second)
        })
    }

    fn binary(&mut self, above: u8) -> Result<Typed, Error> {
        let mut left = self.unary()?;
        while let Some((operator, precedence)) = self.operator().filter(|found| found.1 > above) {
            for _ in 0..operator.len() {
                self.advance();
            }
            let right = self.nested(|cursor| cursor.binary(precedence))?;
            left = apply_binary(operator, left, right).ok_or_else(|| self.undefined(operator))?;
        }
        Ok(left)
    }

    fn unary(&mut self) -> Result<Typed, Error> {
        let operator = match self.peek() {
            "+" | "-" | "~" | "!" => self.advance(),
            "(" => {
                self.advance();
                if !matches!(self.peek(), ".s64" | ".u64") {
                    let inner = self.nested(Self::conditional)?;
                    return self.expect(")", "`)`").map(|()| inner);
                }
                let cast = self.advance();
                self.expect(")", "`)`")?;
                cast
            }
            "WARP_SZ" => {
                self.advance();
                return Ok(Typed(Constant::Integer(32), false));
            }
            text => {
                let value = self.at(TokenKind::Number).then(|| literal(text)).flatten();
                let value = value.ok_or_else(|| self.unexpected("a number of at most 64 bits"))?;
                self.advance();
                let huge = matches!(value, Constant::Integer(bits) if bits >> 63 != 0);
                return Ok(Typed(value, huge || text.ends_with('U')));
            }
        };
        let operand = self.nested(Self::unary)?;
        apply_unary(operator, operand).ok_or_else(|| self.undefined(operator))
    }

    fn undefined(&self, operator: &str) -> Error {
        self.error(format!("`{operator}` is not defined for these constants"))
    }
}

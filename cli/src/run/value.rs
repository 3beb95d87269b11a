//! From what was typed to the bytes of an argument or a variable.

use std::collections::BTreeMap;
use std::path::Path;

use aleator_host::{Argument, Buffer, Value, ValueKind};
use anyhow::{Context, Result, bail, ensure};

use crate::{files, size};

pub type Buffers = BTreeMap<String, Buffer>;

/// The buffer called `name`.
pub fn buffer<'a>(buffers: &'a Buffers, name: &str) -> Result<&'a Buffer> {
    buffers.get(name).with_context(|| {
        let names: Vec<_> = buffers.keys().map(String::as_str).collect();
        let known = if names.is_empty() {
            String::new()
        } else {
            format!(", or name one of: {}", names.join(", "))
        };
        format!("there is no buffer `{name}`; add --buffer {name}=SIZE{known}")
    })
}

pub fn is_name(text: &str) -> bool {
    let letter = |letter: char| letter.is_alphabetic() || letter == '_';
    text.starts_with(letter)
        && text
            .chars()
            .all(|next| letter(next) || next.is_ascii_digit() || next == '-')
}

/// A buffer's name, a number or `@FILE`, as a value of type `ty`.
pub fn encode(text: &str, ty: Value, buffers: &Buffers) -> Result<Argument> {
    let Value { kind, size, .. } = ty;
    if let Some(path) = text.strip_prefix('@') {
        return Ok(files::read(Path::new(path), size)?.as_slice().into());
    }
    let digits = text.trim_start_matches(['-', '+']);
    let octal = digits.len() > 1
        && digits.starts_with('0')
        && digits.bytes().all(|byte| byte.is_ascii_digit());
    ensure!(
        !octal,
        "C would read `{text}` as octal; write it without the leading 0"
    );
    let (whole, real) = (integer(text), real(text));
    if buffers.contains_key(text) || (is_name(text) && whole.is_none() && real.is_none()) {
        let buffer = buffer(buffers, text)?;
        ensure!(
            size == 8 && kind != ValueKind::Float,
            "`{text}` is a buffer, but {} is wanted",
            ty
        );
        return Ok(buffer.into());
    }
    match (kind, whole, real) {
        (ValueKind::Bytes, ..) => {
            bail!("{} is wanted; put its bytes in a file and write @FILE", ty)
        }
        (ValueKind::Integer | ValueKind::Bits, Some(number), _) => {
            encode_integer(text, number, size)
        }
        // `1e6` is a whole number too.
        (ValueKind::Integer, None, Some(number))
            if number.fract() == 0.0
                && number.abs() < 2e19
                && (number.abs() <= 9e15 || !text.contains('.')) =>
        {
            encode_integer(text, number as i128, size)
        }
        (ValueKind::Float | ValueKind::Bits, _, Some(number)) => encode_real(text, number, size),
        (ValueKind::Float, Some(number), None) => encode_real(text, number as f64, size),
        _ => bail!(
            "`{text}` is not {}; write a number, a buffer's name or @FILE",
            ty
        ),
    }
}

/// Decimal or hexadecimal, with C's suffixes; or a size such as `64k`.
fn integer(text: &str) -> Option<i128> {
    let digits = text.strip_prefix(['-', '+']).unwrap_or(text);
    let magnitude = match digits.trim_end_matches(['u', 'U', 'l', 'L']) {
        _ if matches!(text, "false" | "nullptr" | "NULL") => 0,
        _ if text == "true" => 1,
        plain if plain.bytes().all(|byte| byte.is_ascii_digit()) => plain.parse().ok()?,
        sized if sized.starts_with("0x") || sized.starts_with("0X") || real(sized).is_none() => {
            size::parse(sized).ok()?.into()
        }
        _ => return None,
    };
    Some(if text.starts_with('-') {
        -magnitude
    } else {
        magnitude
    })
}

fn real(text: &str) -> Option<f64> {
    text.parse()
        .ok()
        .or_else(|| text.strip_suffix(['f', 'F'])?.parse().ok())
}

/// PTX does not say which integers are signed, so either reading will do.
fn encode_integer(text: &str, number: i128, size: u64) -> Result<Argument> {
    ensure!(
        (1..=16).contains(&size),
        "this type cannot be given as a number; write @FILE"
    );
    let (least, most) = (
        -1i128 << (8 * size - 1),
        i128::MAX >> (127 - (8 * size).min(127)),
    );
    ensure!(
        (least..=most).contains(&number),
        "{text} does not fit in {} bits; use {least} to {most}",
        8 * size
    );
    Ok(number.to_le_bytes()[..size as usize].into())
}

fn encode_real(text: &str, number: f64, size: u64) -> Result<Argument> {
    let (finite, argument) = match size {
        4 => ((number as f32).is_finite(), (number as f32).into()),
        _ => (number.is_finite(), number.into()),
    };
    let spelled_out = !text.contains(|letter: char| letter.is_ascii_digit());
    ensure!(
        finite || spelled_out,
        "{text} is too large for a float of {} bits; write `inf` if that is meant",
        8 * size
    );
    Ok(argument)
}

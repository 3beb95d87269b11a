//! From what was typed to the bytes of an argument or a variable.

use std::collections::BTreeMap;
use std::path::Path;

use aleator_frontend::number;
use aleator_host::{Argument, Buffer, Heap, Value, ValueKind};
use anyhow::{Context, Result, ensure};

use crate::files;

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

/// A buffer's name, `heap`, a number or `@FILE`, as a value of type `ty`.
pub fn encode(text: &str, ty: Value, buffers: &Buffers, heap: &Heap) -> Result<Argument> {
    let Value { kind, size, .. } = ty;
    if let Some(path) = text.strip_prefix('@') {
        return Ok(files::read(Path::new(path), size)?.as_slice().into());
    }
    let handle_bytes = size_of_val(&heap.handle()) as u64;
    if text == "heap" && !buffers.contains_key(text) {
        ensure!(
            size == handle_bytes,
            "`heap` is the heap's handle, for an `aleator::Heap`, but {ty} is wanted; check the order of the arguments, or add --buffer heap=SIZE"
        );
        return Ok(heap.into());
    }
    if buffers.contains_key(text) || (is_name(text) && !number::is_number(text)) {
        let buffer = buffer(buffers, text)?;
        ensure!(
            size == 8 && kind != ValueKind::Float,
            "`{text}` is a buffer, but {ty} is wanted{}",
            if size == handle_bytes {
                "; for an `aleator::Heap` write `heap`, and give no buffer that name"
            } else {
                ""
            }
        );
        return Ok(buffer.into());
    }
    ensure!(
        kind != ValueKind::Bytes,
        "{ty} is wanted; put its bytes in a file and write @FILE, or for an `aleator::Heap` write `heap`"
    );
    let bytes = number::encode(text, kind, size)?.with_context(|| {
        format!("`{text}` is not {ty}; write a number, a buffer's name or @FILE")
    })?;
    Ok(bytes.as_slice().into())
}

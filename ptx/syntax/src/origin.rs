//! Which line of the user's source each instruction came from.

use std::collections::HashMap;

use crate::SourceFile;

/// A file's index and a line in it, or zeros.
pub type Origin = (u32, u32);

/// A file's path, fit to print. Compilers write its bytes outside ASCII as octal escapes.
pub fn path(file: &SourceFile<'_>) -> String {
    let (mut rest, mut bytes) = (file.path.as_bytes(), Vec::new());
    loop {
        let (byte, length) = match *rest {
            [] => break,
            [b'\\', a @ b'0'..=b'3', b @ b'0'..=b'7', c @ b'0'..=b'7', ..] => {
                ((a & 7) << 6 | (b & 7) << 3 | c & 7, 4)
            }
            [b'\\', escaped @ (b'\\' | b'"'), ..] => (escaped, 2),
            [plain, ..] => (plain, 1),
        };
        bytes.push(byte);
        rest = &rest[length..];
    }
    // It is printed, and must not steer a terminal.
    let text = String::from_utf8_lossy(&bytes);
    text.replace(char::is_control, "\u{FFFD}")
}

/// Follows one function's `.loc` directives.
#[derive(Default)]
pub struct Tracker {
    /// Where the next instruction came from.
    pub current: Origin,
    /// The user's line that each line of a library was last inlined into.
    callers: HashMap<Origin, Origin>,
}

impl Tracker {
    /// Takes the next directive. Code from a library counts as the line that it was inlined into.
    pub fn move_to(&mut self, place: (u64, u64), in_library: bool, inlined_at: Option<(u64, u64)>) {
        let narrow = |(file, line)| (file as u32, line as u32);
        let (place, inlined_at) = (narrow(place), inlined_at.map(narrow));
        self.current = place;
        if let Some(caller) = inlined_at.filter(|_| in_library) {
            self.current = *self.callers.get(&caller).unwrap_or(&caller);
            self.callers.insert(place, self.current);
        }
    }
}

/// Whether a path is not that of the user's own code. nvcc reaches its headers by way of the folder that it
/// runs from, and `aleator-build` starts a library's paths with its name in angle brackets.
pub fn is_in_library(path: &str) -> bool {
    path.contains("/bin/../")
        || path.contains("\\bin\\..\\")
        || path.starts_with('<')
        || path.rsplit(['/', '\\']).next() == Some("aleator.cuh")
}

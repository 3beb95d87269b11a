//! Gives each instruction the user's source line, where it has one.
//!
//! LLVM's `.loc` has only the innermost inlined function, which is usually a library's. The calls that led
//! there are in a comment: `src/ptr/mod.rs:2178:9 @[ ./src/lib.rs:5:14 ]`.

use std::collections::{BTreeSet, HashMap};

use aleator_ptx_syntax::{Error, origin, parse};

/// Makes the paths of the workspace's own files start with a dot.
pub(crate) const MARK_USERS_FILES: &str = "--remap-path-prefix==.";

/// The file of `aleator::Global`.
const GLOBAL_ALLOCATOR: &str = "src/adapters/global.rs:";

/// A library's file by its crate, as `<alloc>/src/vec/mod.rs`, which is the same on every machine.
fn shorten(path: &str) -> String {
    if let Some(users) = path.strip_prefix("./") {
        return users.into();
    }
    let last = |path: &str| path.rsplit('/').next().unwrap_or_default().to_owned();
    match path.rsplit_once("/src/") {
        Some((package, rest)) => format!("<{}>/src/{rest}", last(package)),
        None => format!("<other>/{}", last(path)),
    }
}

/// The file and the line that a line of PTX stands for, if it is a `.loc`.
fn place(text: &str, files: &HashMap<u64, String>) -> Option<(String, u32)> {
    let (directive, comment) = text.split_once("//").unwrap_or((text, ""));
    let mut words = directive.trim().strip_prefix(".loc")?.split_whitespace();
    let (file, line) = (files.get(&words.next()?.parse().ok()?)?, words.next()?);
    let (comment, mut callee) = (comment.replace('\\', "/"), "");
    let users = comment.split("@[").find_map(|call| {
        // `#[global_allocator]` writes functions at its own line, which only pass each call on.
        let is_generated = std::mem::replace(&mut callee, call).contains(GLOBAL_ALLOCATOR);
        let (path, rest) = call.trim().strip_prefix("./")?.split_once(':')?;
        let line = rest.split([':', ' ']).next()?.parse().ok();
        Some((
            path.into(),
            line.filter(|&line| line != 0 && !is_generated)?,
        ))
    });
    users.or(Some((file.clone(), line.parse().ok()?)))
}

fn quoted(path: &str) -> String {
    let escape = |byte| match byte {
        b' '..=b'~' if byte != b'"' => char::from(byte).to_string(),
        _ => format!("\\{byte:03o}"),
    };
    format!("\"{}\"", String::from_iter(path.bytes().map(escape)))
}

/// Rewrites the line information, or drops it unless it is to be `kept`.
pub(crate) fn simplify(text: &str, kept: bool) -> Result<String, Error> {
    let module = parse(text)?;
    let files = module.files.iter().filter(|_| kept);
    let files = files.map(|it| (it.index, shorten(&origin::path(it).replace('\\', "/"))));
    let files = HashMap::from_iter(files);
    let sections = module.directives.iter().filter(|it| it.name == "section");
    let end = sections.map(|it| it.span.start).min().unwrap_or(text.len());
    let lines = Vec::from_iter(text[..end].lines().map(|line| (line, place(line, &files))));
    let used = BTreeSet::from_iter(lines.iter().filter_map(|it| Some(&it.1.as_ref()?.0)));
    let (used, mut out, mut last) = (Vec::from_iter(used), String::new(), None);
    for (line, place) in &lines {
        // The labels are for debuggers.
        let dropped = [".loc\t", ".loc ", ".file", "$L__tmp", "$L__func_"];
        if !dropped.iter().any(|it| line.trim_start().starts_with(it)) {
            out += &format!("{line}\n");
            last = last.filter(|_| !line.starts_with('}'));
        } else if let Some((path, number)) =
            place.as_ref().filter(|&it| last.replace(it) != Some(it))
        {
            out += &format!(
                "\t.loc {} {number} 0\n",
                used.partition_point(|&it| it <= path)
            );
        }
    }
    out.extend(
        (1..)
            .zip(used)
            .map(|(index, path)| format!(".file {index} {}\n", quoted(path))),
    );
    Ok(out)
}

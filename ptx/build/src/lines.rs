//! Keeps of the compiler's line information only the user's line for each instruction.
//!
//! The compiler gives every inlined call, by paths of the machine that it ran on. What is left needs no
//! newer PTX, and is the same in every folder.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use aleator_ptx_syntax::origin::{self, Tracker};
use aleator_ptx_syntax::{Error, Statement, parse};

/// A crate of the build.
pub(crate) struct Source {
    /// The folder of its `Cargo.toml`.
    pub folder: PathBuf,
    /// What its files' paths are to start with. A library's is its name in angle brackets.
    pub label: String,
}

fn shorten(path: &Path, sources: &[Source]) -> String {
    let within = sources
        .iter()
        .filter_map(|it| Some((&it.label[..], path.strip_prefix(&it.folder).ok()?)));
    let (label, rest) = (within.min_by_key(|(_, rest)| rest.as_os_str().len()))
        .unwrap_or(("<other>", Path::new(path.file_name().unwrap_or_default())));
    let path = Path::new(label)
        .join(rest)
        .to_string_lossy()
        .replace('\\', "/");
    let escape = |byte| match byte {
        b' '..=b'~' if byte != b'"' => char::from(byte).to_string(),
        _ => format!("\\{byte:03o}"),
    };
    path.bytes().map(escape).collect()
}

/// With no `sources`, it drops all line information.
pub(crate) fn simplify(text: &str, sources: Option<&[Source]>) -> Result<String, Error> {
    let module = parse(text)?;
    let mut paths = HashMap::new();
    for (file, sources) in module
        .files
        .iter()
        .filter_map(|file| Some((file, sources?)))
    {
        paths.insert(
            file.index as u32,
            shorten(Path::new(&origin::path(file)), sources),
        );
    }
    // The line that each instruction must be told, by the line of PTX on which it starts.
    let mut changes = HashMap::new();
    for function in &module.functions {
        let (mut origins, mut last) = (Tracker::default(), None);
        for statement in function.body.iter().flatten() {
            match statement {
                &Statement::Location {
                    file,
                    line,
                    inlined_at,
                } => {
                    let narrow = |(file, line)| (file as u32, line as u32);
                    let in_library =
                        (paths.get(&(file as u32))).is_some_and(|path| origin::is_in_library(path));
                    origins.move_to(narrow((file, line)), in_library, inlined_at.map(narrow));
                }
                Statement::Instruction(instruction)
                    if last.replace(origins.current) != Some(origins.current) =>
                {
                    let (file, line) = origins.current;
                    changes.extend(
                        paths
                            .get(&file)
                            .map(|path| (instruction.line, (path, line))),
                    );
                }
                _ => {}
            }
        }
    }
    let used = Vec::from_iter(BTreeSet::from_iter(changes.values().map(|&(path, _)| path)));
    let sections = module.directives.iter().filter(|it| it.name == "section");
    let end = sections.map(|it| it.span.start).min().unwrap_or(text.len());
    let mut out = String::with_capacity(text.len());
    for (number, line) in (1..).zip(text[..end].split_inclusive('\n')) {
        if let Some((path, source_line)) = changes.get(&number) {
            out += &format!(
                "\t.loc {} {source_line} 0\n",
                used.partition_point(|it| it <= path)
            );
        }
        let first = line.split_whitespace().next().unwrap_or_default();
        // The compiler's labels for debuggers.
        let is_mark = ["$L__tmp", "$L__func_"]
            .iter()
            .any(|start| first.starts_with(start));
        if !is_mark && !matches!(first, ".loc" | ".file") {
            out += line;
        }
    }
    out.extend(
        (1..)
            .zip(used)
            .map(|(index, path)| format!("\n.file {index} \"{path}\"")),
    );
    Ok(out + "\n")
}

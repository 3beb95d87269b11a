//! A module's kernels and variables: their types, and finding them by the names that people use.

use std::fmt;

use aleator_ptx_syntax::{Function, Variable};
use cpp_demangle::DemangleOptions;

use crate::{Argument, Error, Shape};

/// An error lists at most this many names.
const MOST_LISTED: usize = 50;

/// How PTX types a kernel's parameter or a module's variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ValueKind {
    /// An integer or a pointer. PTX does not reliably say whether it is signed.
    Integer,
    /// A floating-point number.
    Float,
    /// A number whose type PTX does not give.
    Bits,
    /// A struct or an array.
    Bytes,
}

/// The type of a kernel's parameter or a module's variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Value {
    /// What it holds.
    pub kind: ValueKind,
    /// Its size in bytes.
    pub size: u64,
}

impl Value {
    pub(crate) fn of(variable: &Variable<'_>) -> Self {
        let kind = match variable.ty {
            _ if variable.is_array() || variable.vector != 1 => ValueKind::Bytes,
            "f32" | "f64" => ValueKind::Float,
            "b32" | "b64" => ValueKind::Bits,
            _ => ValueKind::Integer,
        };
        Self {
            kind,
            size: variable.size,
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let bits = self.size.saturating_mul(8);
        match self.kind {
            ValueKind::Integer if bits == 64 => {
                write!(formatter, "a pointer or an integer of 64 bits")
            }
            ValueKind::Integer => write!(formatter, "an integer of {bits} bits"),
            ValueKind::Float => write!(formatter, "a floating-point number of {bits} bits"),
            ValueKind::Bits => write!(formatter, "a value of {bits} bits"),
            ValueKind::Bytes => write!(formatter, "a struct or array of {} bytes", self.size),
        }
    }
}

/// A kernel's signature.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Kernel {
    /// Its name in the PTX.
    pub name: String,
    /// Its parameters.
    pub parameters: Vec<Value>,
    /// The most threads a block, if it has `__launch_bounds__`.
    most_threads: Option<u64>,
}

impl Kernel {
    pub(crate) fn of(entry: &Function<'_>) -> Self {
        let bound = (entry.directives.iter()).find(|it| matches!(it.name, "maxntid" | "reqntid"));
        Self {
            name: entry.name.into(),
            parameters: entry.parameters.iter().map(Value::of).collect(),
            most_threads: bound
                .map(|bound| bound.values.iter().copied().fold(1, u64::saturating_mul)),
        }
    }

    /// Checks that `shape` is within bounds, and that `arguments` match the parameters in number and size.
    ///
    /// # Errors
    ///
    /// They do not.
    pub fn check(&self, shape: Shape, arguments: &[Argument]) -> Result<(), Error> {
        shape.check()?;
        let threads = u64::from(shape.block.iter().product::<u32>());
        if let Some(most) = self.most_threads.filter(|&most| threads > most) {
            let name = readable(&self.name);
            return Err(Error::Rejected(format!(
                "the block has {threads} threads; the launch bounds of {name} allow {most}"
            )));
        }
        self.check_count(arguments.len())?;
        for (number, (parameter, argument)) in (1..).zip(self.parameters.iter().zip(arguments)) {
            let (wanted, given) = (parameter.size, argument.bytes.len() as u64);
            if given != wanted {
                let name = readable(&self.name);
                return Err(Error::Rejected(format!(
                    "argument {number} of {name} has {given} bytes; the parameter takes {wanted}"
                )));
            }
        }
        Ok(())
    }

    /// Checks that the kernel takes `given` arguments.
    ///
    /// # Errors
    ///
    /// It does not.
    pub fn check_count(&self, given: usize) -> Result<(), Error> {
        let wanted = self.parameters.len();
        if given == wanted {
            return Ok(());
        }
        let (name, plural) = (readable(&self.name), if wanted == 1 { "" } else { "s" });
        let mut message = format!("{name} takes {wanted} argument{plural}, but was given {given}");
        if wanted != 0 {
            let types: Vec<_> = self.parameters.iter().map(Value::to_string).collect();
            message += &format!(". It wants {}", types.join("; "));
        }
        Err(Error::Rejected(message))
    }
}

/// With `-rdc`, nvcc starts a file's own names with `__nv_static_`, a length, and the file's identity.
fn without_file(name: &str) -> &str {
    let strip = || {
        let (length, rest) = name.strip_prefix("__nv_static_")?.split_once('_')?;
        rest.get(length.parse::<usize>().ok()?..)?.strip_prefix('_')
    };
    strip().unwrap_or(name)
}

fn demangle(name: &str, options: DemangleOptions) -> Option<String> {
    let name = without_file(name);
    if !name.starts_with("_Z") {
        // A short C name such as `f` would be read as a type.
        return Some(name.into());
    }
    let symbol = cpp_demangle::Symbol::new(name).ok()?;
    symbol.demangle_with_options(&options.no_return_type()).ok()
}

/// A PTX name as the source has it, with any namespaces and template arguments.
pub fn source_name(name: &str) -> String {
    demangle(name, DemangleOptions::new().no_params()).unwrap_or(name.into())
}

fn readable(name: &str) -> String {
    match demangle(name, DemangleOptions::new()) {
        Some(plain) if plain != name => format!("`{plain}` ({name})"),
        _ => format!("`{name}`"),
    }
}

/// The ways to write a C++ name, most exact first: with its parameters, without them, without
/// its template arguments too, and without its namespaces too.
fn spellings(name: &str) -> Option<[String; 4]> {
    let bare = demangle(name, DemangleOptions::new().no_params())?;
    let untemplated = bare.split('<').next()?.to_owned();
    let unqualified = untemplated.rsplit("::").next()?.to_owned();
    let whole = demangle(name, DemangleOptions::new())?;
    Some([whole, bare, untemplated, unqualified])
}

/// The item that has `wanted` as its PTX name, or else as its only demangled one.
pub(crate) fn resolve<'a, T>(
    what: &str,
    items: &'a [T],
    name: fn(&T) -> &str,
    wanted: &str,
) -> Result<&'a T, Error> {
    if let Some(item) = items.iter().find(|item| name(item) == wanted) {
        return Ok(item);
    }
    let list = |items: Vec<&T>| {
        let (listed, more) = items.split_at(items.len().min(MOST_LISTED));
        let mut names = Vec::from_iter(listed.iter().map(|item| readable(name(item))));
        names.extend((!more.is_empty()).then(|| format!("and {} more", more.len())));
        names.join(", ")
    };
    let unspaced = |text: &str| text.split_whitespace().collect::<String>();
    let spelled = Vec::from_iter((items.iter()).filter_map(|it| Some((it, spellings(name(it))?))));
    for exactness in 0..4 {
        let matches = (spelled.iter()).filter(|it| unspaced(&it.1[exactness]) == unspaced(wanted));
        let found = Vec::from_iter(matches.map(|&(item, _)| item));
        if let [only] = found[..] {
            return Ok(only);
        } else if !found.is_empty() {
            let message = format!(
                "{what} `{wanted}` is ambiguous; name one of {}",
                list(found)
            );
            return Err(Error::Name(message));
        }
    }
    // The allocator's own names, and the compiler's, are of no help to someone looking for theirs.
    let internal = |item: &&T| {
        let own = without_file(name(item));
        let prefixes = ["aleator_", "__", "_ZT"];
        own.contains('$')
            || own.contains("4cuda3std")
            || own.contains("7aleator6detail")
            || prefixes.iter().any(|it| own.starts_with(it))
    };
    let theirs: Vec<_> = items.iter().filter(|item| !internal(item)).collect();
    let known = match theirs[..] {
        [] => "none".into(),
        _ => list(theirs),
    };
    Err(Error::Name(format!(
        "there is no {what} `{wanted}`; the module has {known}"
    )))
}

#[cfg(test)]
mod tests {
    use super::resolve;

    const NAMES: [&str; 8] = [
        "f",
        "__nv_static_9__12_k_cu___Z6hiddenv",
        "_Z4fillPii",
        "_Z4fillPf",
        "_ZN2ns4stepEv",
        "_Z3sumIiEvPT_",
        "_Z3sumIfEvPT_",
        "aleator_bind",
    ];

    fn find(wanted: &str) -> Result<&'static str, String> {
        resolve("kernel", &NAMES, |name| name, wanted)
            .copied()
            .map_err(|error| error.to_string())
    }

    #[test]
    fn a_name_may_be_mangled_or_demangled_in_any_unique_way() {
        assert_eq!(find("_Z4fillPf"), Ok("_Z4fillPf"));
        assert_eq!(find("fill(int *,int)"), Ok("_Z4fillPii"));
        assert_eq!(find("ns::step"), Ok("_ZN2ns4stepEv"));
        assert_eq!(find("hidden"), Ok(NAMES[1]));
        assert_eq!(find("step"), Ok("_ZN2ns4stepEv"));
        assert_eq!(find("sum<float>"), Ok("_Z3sumIfEvPT_"));
    }

    #[test]
    fn an_ambiguous_or_unknown_name_lists_the_choices() {
        let error = find("fill").unwrap_err();
        assert!(
            error.contains("ambiguous") && error.contains("_Z4fillPf") && !error.contains("step"),
            "{error}"
        );
        let error = find("float").unwrap_err();
        assert!(
            error.contains("`f`") && error.contains("ns::step()") && !error.contains("aleator"),
            "{error}"
        );
    }
}

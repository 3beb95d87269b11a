//! Turns PTX functions into C++ functions whose bodies are inline assembly.
//!
//! Instructions and labels stay as they are, so the header runs the code that is tested. Only calls
//! and parameters change. Assembly cannot name a C++ function, so a body is cut at each call into
//! `asm` statements, with a C++ call between each two. The first opens a scope that declares the registers,
//! and the last closes it. Branches cross from one statement to another unknown to the compiler. That is
//! sound because such a function is never inlined, and no C++ value lives past the statement next to it.

use std::collections::{BTreeMap, HashMap};
use std::fmt::Write;

use aleator_ptx_syntax::{Function, Linkage, parse};
use anyhow::{Context, Result, bail, ensure};
use regex_lite::Regex;

/// Microsoft's preprocessor takes a string of at most 16,380 characters.
const LONGEST_LITERAL: usize = 12_000;

#[derive(Default)]
pub struct Functions {
    /// Those that C++ may call.
    pub declarations: String,
    pub definitions: String,
}

/// The bits of each part of a result, by its offset.
type Fields = BTreeMap<u64, u64>;

/// One value that an `ld.param` or `st.param` moves.
struct Access<'a> {
    is_store: bool,
    variable: &'a str,
    offset: u64,
    bits: u64,
    /// A register or a number.
    value: &'a str,
}

struct Patterns {
    access: Regex,
    call: Regex,
    register: Regex,
}

impl Patterns {
    fn new() -> Result<Self> {
        Ok(Self {
            access: Regex::new(
                r"^(ld|st)\.param(?:\.v\d)?\.[bsu](\d+) (?:(.+), )?\[(\w+)(?:\+(\d+))?\](?:, (.+))?;$",
            )?,
            call: Regex::new(r"^call(?:\.uni)? (?:\(\w+\), )?(\w+), \(.*\);$")?,
            register: Regex::new(r"%%(p|rs|rd|r)([\d<])")?,
        })
    }

    fn accesses<'a>(&self, line: &'a str) -> Result<Vec<Access<'a>>> {
        let Some(parts) = self.access.captures(line) else {
            return Ok(Vec::new());
        };
        let part = |index| parts.get(index).map(|it| it.as_str());
        let (bits, offset): (u64, u64) = (parts[2].parse()?, part(5).unwrap_or("0").parse()?);
        let values = part(3).or(part(6)).context("it moves nothing")?;
        let access = |(index, value)| Access {
            is_store: &parts[1] == "st",
            variable: part(4).unwrap_or_default(),
            offset: offset + index * bits / 8,
            bits,
            value,
        };
        Ok((0..)
            .zip(values.trim_matches(['{', '}']).split(", "))
            .map(access)
            .collect())
    }

    /// Text for inline assembly. Registers must not have the compiler's own names, nor labels those of users' globals.
    fn escaped(&self, text: &str) -> String {
        let text = text.replace('%', "%%").replace("$L__BB0_", "aleator_");
        self.register.replace_all(&text, "$1$2").into()
    }
}

fn name_in_cpp(name: &str) -> &str {
    let own = name.trim_start_matches('_').strip_prefix("aleator_");
    own.unwrap_or(name)
}

/// The C++ type that carries so many bits, and its constraint in inline assembly.
fn carrier(bits: u64) -> (&'static str, char, u64) {
    if bits == 64 {
        ("u64", 'l', 64)
    } else {
        ("u32", 'r', 32)
    }
}

/// An instruction that moves between `place`, which carries a parameter of `width` bits, and the access's value.
fn moved(access: &Access<'_>, value: &str, place: &str, width: u64) -> String {
    let own = match access
        .value
        .trim_end_matches(|it: char| it.is_ascii_digit())
    {
        "%rd" => 64,
        "%r" => 32,
        "%rs" => 16,
        _ => width,
    };
    let ((to, to_bits), (from, from_bits)) = match access.is_store {
        true => ((place, width), (value, own)),
        false => ((value, own), (place, width)),
    };
    match to_bits == from_bits && (access.is_store || access.bits == width) {
        true => format!("mov.b{width} {to}, {from};"),
        false => format!(
            "cvt.u{to_bits}.u{} {to}, {from};",
            access.bits.min(from_bits)
        ),
    }
}

/// A function, and the lines between its braces.
struct Source<'a> {
    function: &'a Function<'a>,
    lines: Vec<&'a str>,
    result: Fields,
}

impl Source<'_> {
    fn result_type(&self) -> String {
        let types = Vec::from_iter(self.result.values().map(|&bits| carrier(bits).0));
        match types[..] {
            [] => "void".into(),
            [only] => only.into(),
            _ => format!("Pair<{}>", types.join(", ")),
        }
    }

    /// The C++ expression for each field of a result that is called `name`, with its bits.
    fn fields(&self, name: &str) -> Vec<(String, u64)> {
        let members: &[&str] = if self.result.len() == 1 {
            &[""]
        } else {
            &[".first", ".second"]
        };
        let field = |(member, &bits)| (format!("{name}{member}"), bits);
        members
            .iter()
            .zip(self.result.values())
            .map(field)
            .collect()
    }

    /// The C++ name of each parameter, which starts with `prefix`, with its bits.
    fn parameters(&self, prefix: &str) -> Vec<(String, u64)> {
        let each = self.function.parameters.iter().enumerate();
        each.map(|(index, it)| (format!("{prefix}{index}"), 8 * it.size))
            .collect()
    }

    /// An entry point that calls nothing is one statement, and so may be inlined.
    fn head(&self) -> String {
        let (result, name) = (self.result_type(), name_in_cpp(self.function.name));
        let is_whole = self.function.linkage == Linkage::Visible
            && !self.lines.iter().any(|it| it.starts_with("call"));
        let kind = if is_whole {
            "static ALEATOR_INLINE"
        } else {
            "ALEATOR_PTX"
        };
        format!(
            "{kind} {result} {name}({})",
            declared(&self.parameters("a")).join(", ")
        )
    }
}

fn declared(variables: &[(String, u64)]) -> Vec<String> {
    let declare = |(name, bits): &(String, u64)| format!("{} {name}", carrier(*bits).0);
    variables.iter().map(declare).collect()
}

/// One `asm` statement. In its lines, `%o2` stands for an output, and `%i2` for an input.
fn statement(lines: &[String], outputs: &[(String, u64)], inputs: &[(String, u64)]) -> String {
    let (mut text, mut length) = (String::from("    asm volatile(R\"("), 0);
    for line in lines {
        let mut line = line.replace(" %o", " %");
        for index in (0..inputs.len()).rev() {
            line = line.replace(
                &format!(" %i{index}"),
                &format!(" %{}", outputs.len() + index),
            );
        }
        if length > LONGEST_LITERAL {
            (text, length) = (text + ")\" R\"(", 0);
        }
        length += line.len() + 1;
        text.extend(["\n", &line]);
    }
    let list = |operands: &[(String, u64)], mark| {
        let operand =
            |(name, bits): &(String, u64)| format!(" \"{mark}{}\"({name})", carrier(*bits).1);
        Vec::from_iter(operands.iter().map(operand)).join(",")
    };
    // With no operand at all, nvcc would leave each `%%` as it is.
    let spare = if outputs.is_empty() && inputs.is_empty() {
        " \"n\"(0)"
    } else {
        ""
    };
    format!(
        "{text})\" :{} :{}{spare} : \"memory\");\n",
        list(outputs, "="),
        list(inputs, "")
    )
}

fn definition(
    source: &Source<'_>,
    all: &HashMap<&str, Source<'_>>,
    patterns: &Patterns,
) -> Result<String> {
    let (function, mut cpp) = (source.function, source.head() + " {\n");
    let (mut lines, mut inputs) = (vec!["{".to_owned()], source.parameters("a"));
    for (index, (name, bits)) in inputs.iter().enumerate() {
        lines.push(format!(
            ".reg .b{bits} {name}; mov.b{bits} {name}, %i{index};"
        ));
    }
    for (offset, &bits) in &source.result {
        lines.push(format!(".reg .b{} result{offset};", carrier(bits).2));
    }
    if function.linkage == Linkage::Visible {
        // By this label the checked linker finds the function, whatever the compiler has made of its signature.
        lines.push(format!("{}_entry:", function.name));
    }
    // The function that was called last, whose result can be read.
    let (mut callee, mut calls) = (source, 0);
    for &line in &source.lines {
        let accesses = patterns.accesses(line)?;
        for access in &accesses {
            let (variable, offset) = (access.variable, access.offset);
            let own = function
                .parameters
                .iter()
                .position(|it| it.name == variable);
            let (place, width) = match (own, variable.strip_prefix("param"), variable) {
                (Some(index), ..) if offset == 0 => {
                    (format!("a{index}"), 8 * function.parameters[index].size)
                }
                (_, Some(index), _) if offset == 0 => {
                    (format!("%o{index}"), carrier(access.bits).2)
                }
                (.., "func_retval0") => (format!("result{offset}"), carrier(access.bits).2),
                (.., "retval0")
                    if callee
                        .result
                        .get(&offset)
                        .is_some_and(|&it| it >= access.bits) =>
                {
                    let index = callee.result.range(..offset).count();
                    (format!("%i{index}"), carrier(callee.result[&offset]).2)
                }
                _ => bail!("`{line}` is no access to a whole parameter or field"),
            };
            lines.push(moved(
                access,
                &patterns.escaped(access.value),
                &place,
                width,
            ));
        }
        if let Some(call) = patterns.call.captures(line) {
            (callee, calls) = (
                all.get(&call[1])
                    .with_context(|| format!("`{line}` calls what is not declared"))?,
                calls + 1,
            );
            let (arguments, result) = (
                callee.parameters(&format!("c{calls}_")),
                format!("c{calls}"),
            );
            if !arguments.is_empty() {
                writeln!(cpp, "    {};", declared(&arguments).join("; "))?;
            }
            cpp += &statement(&std::mem::take(&mut lines), &arguments, &inputs);
            let names = Vec::from_iter(arguments.iter().map(|it| &it.0[..])).join(", ");
            let keep = if callee.result.is_empty() {
                String::new()
            } else {
                format!("const auto {result} = ")
            };
            writeln!(
                cpp,
                "    {keep}{}({names});",
                name_in_cpp(callee.function.name)
            )?;
            inputs = callee.fields(&result);
        } else if line == "ret;" {
            lines.push("bra aleator_done;".into());
        } else if accesses.is_empty() && !["{", "}"].contains(&line) && !line.starts_with(".param")
        {
            let is_foreign = [".param", ".local", "call", "ret;", "brx"]
                .iter()
                .any(|it| line.contains(it));
            ensure!(!is_foreign, "`{line}` cannot be put in inline assembly");
            lines.push(patterns.escaped(line));
        }
    }
    lines.push("aleator_done:".into());
    for (index, (offset, &bits)) in source.result.iter().enumerate() {
        lines.push(format!(
            "mov.b{} %o{index}, result{offset};",
            carrier(bits).2
        ));
    }
    lines.push("}".into());
    let last = statement(&lines, &source.fields("result"), &inputs);
    Ok(match source.result.is_empty() {
        true => format!("{cpp}{last}}}\n"),
        false => format!(
            "{cpp}    {} result;\n{last}    return result;\n}}\n",
            source.result_type()
        ),
    })
}

/// `ptx` is as `aleator-build` writes it, with a statement on each line.
pub fn translate(ptx: &str) -> Result<Functions> {
    let (module, patterns, mut sources) = (parse(ptx)?, Patterns::new()?, Vec::new());
    ensure!(module.variables.is_empty(), "it has a variable");
    for function in module
        .functions
        .iter()
        .filter(|it| it.body.is_some() || it.linkage == Linkage::Extern)
    {
        let mut lines = Vec::from_iter(ptx[function.span.clone()].lines().skip(2).map(str::trim));
        lines.pop();
        let mut result = Fields::new();
        for line in lines.iter().filter(|it| it.contains("[func_retval0")) {
            result.extend(
                patterns
                    .accesses(line)?
                    .iter()
                    .map(|it| (it.offset, it.bits)),
            );
        }
        ensure!(
            result.len() <= 2 && function.parameters.iter().all(|it| !it.is_array()),
            "{} takes a struct, or returns over two fields",
            function.name
        );
        sources.push(Source {
            function,
            lines,
            result,
        });
    }
    let names = Vec::from_iter(sources.iter().map(|it| it.function.name));
    let all = HashMap::from_iter(names.iter().copied().zip(sources));
    // An external function is one that the header defines by hand.
    let order = Vec::from_iter(
        names
            .into_iter()
            .filter(|name| all[name].function.body.is_some()),
    );
    let mut functions = Functions::default();
    for source in order.iter().map(|name| &all[name]) {
        match source.function.linkage {
            Linkage::Visible => writeln!(functions.declarations, "{};", source.head())?,
            _ => writeln!(functions.definitions, "{};", source.head())?,
        }
    }
    for name in order {
        functions.definitions +=
            &definition(&all[name], &all, &patterns).context(name.to_owned())?;
    }
    Ok(functions)
}

#[cfg(test)]
mod tests {
    use super::translate;

    fn module(body: &str) -> String {
        format!(
            ".version 7.0\n.target sm_70\n.address_size 64\n\
             .func (.param .align 16 .b8 func_retval0[8]) leaf(.param .b32 leaf_0)\n{{\n\
             st.param.v2.b32 [func_retval0], {{1, 2}};\nret;\n}}\n\
             .visible .func aleator_top(.param .b64 top_0)\n{{\n{body}\nret;\n}}\n"
        )
    }

    #[test]
    fn what_cannot_be_carried_over_is_refused() {
        let call = "call.uni (retval0), leaf, (param0);\n";
        let second = translate(&module(&format!("{call}ld.param.b32 %r1, [retval0+4];")));
        assert!(second.unwrap().definitions.contains("mov.b32 r1, %1;"));
        for (body, why) in [
            (
                format!("{call}ld.param.b64 %rd1, [retval0];"),
                "whole parameter or field",
            ),
            (
                "ld.param.b32 %r1, [top_0+4];".into(),
                "whole parameter or field",
            ),
            ("call.uni malloc, (param0);".into(), "not declared"),
            (".local .b8 depot[8];".into(), "cannot be put"),
            ("@%p1 ret;".into(), "cannot be put"),
        ] {
            let error = format!("{:#}", translate(&module(&body)).err().unwrap());
            assert!(error.contains(why), "{body}: {error}");
        }
    }
}

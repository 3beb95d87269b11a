//! Makes the compiler's PTX reproducible: internal names hold hashes of where it was built.

use std::collections::HashMap;

use aleator_ptx_syntax::{Error, Linkage, parse, tokens};

/// Drops comments and blank lines, and names internal symbols `{prefix}_{number}`.
pub(crate) fn tidy(text: &str, prefix: &str) -> Result<String, Error> {
    let module = parse(text)?;
    let functions = module
        .functions
        .iter()
        .map(|function| (function.name, function.linkage));
    let variables = module
        .variables
        .iter()
        .map(|variable| (variable.name, variable.linkage));
    let mut numbers = HashMap::new();
    for (name, _) in functions
        .chain(variables)
        .filter(|&(_, linkage)| linkage == Linkage::Internal)
    {
        let next = numbers.len();
        numbers.entry(name).or_insert(next);
    }

    let (mut out, mut end) = (String::with_capacity(text.len()), 0);
    for token in tokens(text) {
        let gap = &text[end..token.span.start];
        end = token.span.end;
        match gap.rsplit_once('\n') {
            _ if out.is_empty() || gap.is_empty() => {}
            Some((_, "")) => out.push('\n'),
            Some(_) => out.push_str("\n\t"),
            None => out.push(' '),
        }
        // A parameter is named after its function.
        let (name, suffix) = match token.text.rfind("_param_") {
            Some(at) if !numbers.contains_key(token.text) => token.text.split_at(at),
            _ => (token.text, ""),
        };
        match numbers.get(name) {
            Some(number) => out.push_str(&format!("{prefix}_{number}{suffix}")),
            None => out.push_str(token.text),
        }
    }
    out.push('\n');
    Ok(out)
}

#[cfg(test)]
mod tests {
    use super::tidy;

    #[test]
    fn builds_that_differ_in_hashes_and_comments_tidy_to_the_same_text() {
        let build = |hash: &str| {
            format!(
                "// built in /{hash}\n.version 7.0\n.target sm_70\n\n.global .u32 _ZN1g{hash};\n\
                 .func _ZN1f{hash}(.param .b32 _ZN1f{hash}_param_0) {{ // @{hash}\n\tret;\n}}\n\
                 .visible .entry kept() {{\n\tcall _ZN1f{hash};\n}}\n"
            )
        };
        let text = tidy(&build("h12E"), "__x").unwrap();
        assert_eq!(text, tidy(&build("h34E"), "__x").unwrap());
        assert!(
            text.contains(".func __x_0(.param .b32 __x_0_param_0)"),
            "{text}"
        );
        assert!(
            text.contains(".u32 __x_1;") && text.contains(".entry kept()"),
            "{text}"
        );
    }
}

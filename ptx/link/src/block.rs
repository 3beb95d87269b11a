//! Making every kernel of a module fit a block of some size.

use aleator_ptx_syntax::{FunctionKind, decode, parse, tokens};

use crate::Error;

/// Gives every kernel the bound that `__launch_bounds__(threads, 1)` would, so that the assembler keeps it
/// to the registers that such a block leaves. Every line keeps its number.
///
/// ```
/// let text = ".version 7.0\n.target sm_70\n.address_size 64\n.visible .entry k() { ret; }\n";
/// assert!(aleator_ptx::limit_block(text, 512)?.contains("k() .maxntid 512 .minnctapersm 1 { ret; }"));
/// # Ok::<(), aleator_ptx::Error>(())
/// ```
///
/// # Errors
///
/// The text is not PTX, no block can have so many threads, or a kernel has a bound of its own that
/// rules such a block out.
pub fn limit_block(text: &str, threads: u32) -> Result<String, Error> {
    if !(1..=1024).contains(&threads) {
        return Err(Error::BlockSize { threads });
    }
    let text = &*decode(text.as_bytes())?;
    let (module, mut limited, mut done) = (parse(text)?, String::new(), 0);
    let kernels = module.functions.iter();
    for kernel in kernels.filter(|it| it.kind == FunctionKind::Entry && it.body.is_some()) {
        let mut is_bounded = false;
        for directive in &kernel.directives {
            let product = directive
                .values
                .iter()
                .fold(1, |all: u64, &it| all.saturating_mul(it));
            let product = product.min(1 << 16) as u32;
            let fits = match directive.name {
                "maxntid" => product >= threads,
                "reqntid" => product == threads,
                // An SM has 65,536 registers in four parts, and gives them to threads in eights.
                "maxnreg" => {
                    product.min(256).next_multiple_of(8) * threads.next_multiple_of(128) <= 65_536
                }
                _ => continue,
            };
            is_bounded = true;
            if !fits {
                let (kernel, bound) = (kernel.name.into(), text[directive.span.clone()].into());
                return Err(Error::Bounded {
                    kernel,
                    bound,
                    threads,
                    line: directive.line,
                });
            }
        }
        let has_blocks = kernel.directives.iter().any(|it| it.name == "minnctapersm");
        let brace = tokens(&text[kernel.span.clone()]).find(|token| token.text == "{");
        if let (false, Some(brace)) = (is_bounded, brace) {
            let at = kernel.span.start + brace.span.start;
            // Without the second, the assembler spills so that several such blocks fit an SM.
            let bounds = format!(
                ".maxntid {threads} {}",
                if has_blocks { "" } else { ".minnctapersm 1 " }
            );
            limited.extend([&text[done..at], &bounds]);
            done = at;
        }
    }
    Ok(limited + &text[done..])
}

//! `cudaMalloc` and `cudaFree` inside a kernel.
//!
//! They are not in `aleator.ptx`, as nvcc's device link takes them from CUDA's device runtime, which
//! builds them on `malloc` and `free`. So do these.

use aleator_ptx_syntax::{Linkage, Module};

use crate::Error;

/// The names from CUDA 12 on, and before.
const MALLOC: [&str; 2] = ["__cudaCDP2Malloc", "cudaMalloc"];
const FREE: [&str; 2] = ["__cudaCDP2Free", "cudaFree"];

/// Returns `cudaErrorInvalidValue` (1) for a null `out`, and `cudaErrorMemoryAllocation` (2) with no room.
const MALLOC_TEXT: &str = "
.visible .func (.param .b32 status) NAME(.param .b64 out, .param .b64 size) {
	.reg .b64 %out, %size, %pointer;
	.reg .b32 %status;
	.reg .pred %null;
	ld.param.b64 %out, [out];
	ld.param.b64 %size, [size];
	mov.b32 %status, 1;
	setp.eq.b64 %null, %out, 0;
	@%null bra done;
	call (%pointer), malloc, (%size);
	st.b64 [%out], %pointer;
	setp.eq.b64 %null, %pointer, 0;
	selp.b32 %status, 2, 0, %null;
done:
	st.param.b32 [status], %status;
	ret;
}";

/// A refused free is recorded in the heap, as it is for `free`.
const FREE_TEXT: &str = "
.visible .func (.param .b32 status) NAME(.param .b64 pointer) {
	.reg .b64 %pointer;
	ld.param.b64 %pointer, [pointer];
	call free, (%pointer);
	st.param.b32 [status], 0;
	ret;
}";

pub(crate) fn is_supplied(name: &str) -> bool {
    MALLOC.contains(&name) || FREE.contains(&name)
}

/// The module's text with the definitions that it needs, if it needs any. They are then linked as its own code is.
pub(crate) fn supply(
    text: &str,
    module: &Module<'_>,
    externals: &[&str],
) -> Result<Option<String>, Error> {
    let mut used = module.used_functions();
    used.retain(|it| !externals.contains(&it.name));
    let named = |names: &[&str]| used.iter().find(|it| names.contains(&it.name));
    // Without `-rdc`, nvcc gives `cudaMalloc` a weak body that only fails, and inlines that unless it is debugging.
    let has_stub = (module.functions.iter())
        .any(|it| it.linkage == Linkage::Weak && it.body.is_some() && MALLOC.contains(&it.name));
    // Inlined, it leaves only its status, and perhaps its header's name or a `cudaFree`.
    let has_failure = || text.contains(", 999;");
    let allocates = used.iter().any(|it| it.name.contains("alloc"));
    let lost_malloc = match (named(&MALLOC), named(&FREE)) {
        (Some(_), _) => has_stub,
        (None, Some(_)) => !allocates || has_failure(),
        (None, None) => {
            (module.files.iter()).any(|it| it.path.ends_with("cuda_device_runtime_api.h"))
                && has_failure()
        }
    };
    if lost_malloc {
        return Err(Error::NotRelocatable);
    }
    if !used.iter().any(|it| is_supplied(it.name)) {
        return Ok(None);
    }
    let (mut supplied, mut definitions, mut done) = (String::new(), String::new(), 0);
    for function in module.unresolved_functions() {
        let (body, declaration) = match function.name {
            name if externals.contains(&name) => continue,
            name if MALLOC.contains(&name) => (
                MALLOC_TEXT,
                ".func (.param .b64 pointer) malloc(.param .b64 size);",
            ),
            name if FREE.contains(&name) => (FREE_TEXT, ".func free(.param .b64 pointer);"),
            _ => continue,
        };
        let body = body.replace("NAME", function.name);
        let prototype = body.split_once(" {").map_or("", |(head, _)| head.trim());
        supplied += &text[done..function.span.start];
        supplied += &format!("{prototype};");
        supplied.extend(text[function.span.clone()].matches('\n'));
        definitions += &format!("\n.extern {declaration}{body}");
        done = function.span.end;
    }
    Ok((done != 0).then(|| supplied + &text[done..] + &definitions + "\n"))
}

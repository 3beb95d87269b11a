//! Sending the calls of `aleator::Heap`'s methods, in C++, to the checked runtime.
//!
//! Each of the header's functions starts with a label, after which its arguments past the handle are in
//! `a5` and on. The label becomes a call of the bound heap's function, and a jump to the end.

use aleator_ptx_syntax::{Module, tokens};

use crate::linker::prototype;

/// In the names of the header's functions.
pub(super) const NAMESPACE: &str = "7aleator6detail3ptx";

/// Each label, and the calls that replace it.
const ENTRIES: [(&str, &str); 7] = [
    ("aleator_malloc_entry", "call (result0), malloc, (a5);"),
    ("aleator_free_entry", "call free, (a5);"),
    (
        "aleator_calloc_entry",
        "call (result0), aleator_calloc, (a5, a6);",
    ),
    (
        "aleator_realloc_entry",
        "call (result0), aleator_realloc, (a5, a6);",
    ),
    (
        "aleator_aligned_alloc_entry",
        "call (result0), aleator_aligned_alloc, (a5, a6);",
    ),
    (
        "aleator_usable_size_entry",
        "call (result0), aleator_usable_size, (a5);",
    ),
    (
        "aleator_grow_entry",
        "mad.lo.u64 a6, a6, a7, a6; call (result0), aleator_realloc, (a5, a6); call (result8), aleator_usable_size, (result0); \
         { .reg .pred null; setp.eq.b64 null, result0, 0; selp.b64 result0, a5, result0, null; }",
    ),
];

/// The text with those calls, on the same lines, if it has any of the labels.
pub(super) fn redirect(text: &str, module: &Module<'_>, runtime: &Module<'_>) -> Option<String> {
    let (mut body, mut done) = (String::new(), module.address_size.as_ref()?.span.end);
    let (head, mut called) = (&text[..done], Vec::new());
    for function in module
        .functions
        .iter()
        .filter(|it| it.name.contains(NAMESPACE))
    {
        let mut words = tokens(&text[function.span.clone()]);
        let entry = words.find_map(|word| ENTRIES.iter().find(|it| it.0 == word.text));
        if let (Some((_, calls)), Some(colon)) = (entry, words.next()) {
            let end = function.span.start + colon.span.end;
            body.extend([&text[done..end], " ", calls, " bra aleator_done;"]);
            called.extend(tokens(calls).map(|word| word.text));
            done = end;
        }
    }
    // The module's own declaration may come too late, and a second one does no harm.
    let needed = runtime
        .functions
        .iter()
        .filter(|it| it.body.is_some() && called.contains(&it.name));
    let declarations = String::from_iter(needed.map(|it| format!(" .extern {}", prototype(it))));
    (!called.is_empty()).then(|| [head, &declarations, &body, &text[done..]].concat())
}

//! The linker, on small modules. The command's tests link and run nvcc's output.

use aleator_ptx::{Error, PTX, checked, link};
use aleator_ptx_syntax::{Linkage, parse};

const HEAD: &str = ".version 9.9\n.target sm_130a, debug\n.address_size 64\n";
const MALLOC: &str = ".extern .func (.param .u64 result) malloc\n(\n.param .u64 size\n)\n;\n";

#[test]
fn a_newer_module_keeps_its_header_its_unknown_instructions_and_its_line_numbers() {
    let kernel = ".entry k() {\n teleport.sync.b256 %q, [malloc];\n}\n";
    let text = format!("{HEAD}{MALLOC}{kernel}");
    let linked = link(&text).unwrap();
    assert!(linked.starts_with(HEAD) && linked.contains(kernel));
    let line = |text: &str| text.lines().position(|line| line.contains("teleport"));
    assert_eq!(line(&linked), line(&text));
    assert!(
        parse(&linked)
            .unwrap()
            .functions
            .iter()
            .all(|function| function.linkage != Linkage::Extern)
    );
}

#[test]
fn an_older_module_is_raised_to_the_allocators_version_and_target() {
    let linked = link(".version 6.4\n.target sm_52, debug\n.address_size 64\n").unwrap();
    assert!(linked.starts_with(".version 7.0\n.target sm_70, debug\n"));
}

#[test]
fn an_older_module_that_needs_lockstep_is_refused() {
    let text =
        ".version 6.4\n.target sm_60\n.address_size 64\n.entry k() { vote.all.pred %p, %q; }";
    assert_eq!(link(text), Err(Error::Lockstep { line: 4 }));
    assert!(link(&text.replace("vote", "vote.sync")).is_ok());
}

#[test]
fn no_mark_or_nul_reaches_the_linked_module() {
    for text in [format!("\u{feff}\u{feff}{HEAD}"), format!("{HEAD}\0\r\n")] {
        assert!(link(&text) == link(HEAD), "{text:?}");
    }
    let error = link(&format!("{HEAD}\0{MALLOC}")).unwrap_err();
    assert!(error.to_string().contains("binary"), "{error}");
}

#[test]
fn comments_and_paths_become_the_ascii_that_the_assembler_needs() {
    let linked = link(&format!("{HEAD}// 4 µm\n.file 1 \"café.cu\"\n")).unwrap();
    assert!(linked.is_ascii() && linked.contains("// 4 ?m\n.file 1 \"caf?.cu\"\n"));
}

#[test]
fn linking_twice_is_refused() {
    assert_eq!(link(&link(HEAD).unwrap()), Err(Error::AlreadyLinked));
}

#[test]
fn a_module_with_its_own_allocator_is_refused() {
    for (item, name) in [
        (
            ".visible .func (.param .b64 r) malloc(.param .b64 n) { ret; }",
            "malloc",
        ),
        (".weak .func free(.param .b64 p) { ret; }", "free"),
        (".global .u32 aleator_calloc;", "aleator_calloc"),
        (
            ".func __aleator_binding_BOUND_V2();",
            "__aleator_binding_BOUND_V2",
        ),
    ] {
        assert_eq!(
            link(&format!("{HEAD}{item}")),
            Err(Error::Defines {
                name: name.into(),
                line: 4
            })
        );
    }
}

#[test]
fn a_wrong_declaration_or_address_size_is_refused() {
    let error = link(&format!(
        "{HEAD}.extern .func (.param .b64 r) malloc(.param .b32 n);"
    ))
    .unwrap_err();
    assert!(matches!(error, Error::Signature { line: 4, .. }), "{error}");
    assert_eq!(link(&HEAD.replace("64", "32")), Err(Error::AddressSize));
}

#[test]
fn a_checked_call_passes_its_line_and_every_line_keeps_its_number() {
    let kernel = ".file 1 \"a.cu\"\n.entry k() {\n.loc 1 7 1\n@%p call (r), // malloc)\nmalloc,\n(malloc);\n\
                  mov.u64 %f, malloc;\ncall (r), %f, (n), shape;\n}\n";
    let text = format!("{HEAD}{MALLOC}{kernel}");
    let linked = checked::link(&text).unwrap();
    let expected = kernel.replace("malloc,\n(malloc)", "__aleator_at_malloc,\n(malloc, 12)");
    let lines: Vec<_> = linked.ptx.lines().skip(8).take(9).collect();
    assert_eq!(lines, expected.lines().collect::<Vec<_>>());
    assert_eq!(linked.sources, [(12, ("a.cu".into(), 7))].into());
    assert!(parse(&linked.ptx).is_ok() && !linked.ptx.contains(".extern"));
    assert_eq!(link(&linked.ptx), Err(Error::AlreadyLinked));
}

#[test]
fn a_module_gets_only_the_functions_of_handles_that_it_declares() {
    let defined = |declarations: &str| {
        let linked = link(&format!("{HEAD}{declarations}")).unwrap();
        let functions = parse(&linked).unwrap().functions.into_iter();
        let public = functions.filter(|it| it.body.is_some() && it.linkage == Linkage::Visible);
        let names = public.filter_map(|it| it.name.strip_prefix("__aleator_"));
        Vec::from_iter(names).join(" ")
    };
    let arguments = "(.param .align 8 .b8 handle[32], .param .b64 pointer);";
    assert_eq!(defined(MALLOC), "");
    let heap = format!(".extern .func __aleator_handle_free{arguments}");
    assert_eq!(defined(&heap), "handle_free");
    let pool = format!(".extern .func (.param .b32 verdict) __aleator_pool_free{arguments}");
    assert_eq!(defined(&pool), "pool_free");
}

#[test]
fn the_allocator_cannot_trap_and_exports_only_what_is_documented() {
    [PTX, checked::PTX].into_iter().for_each(expect_documented);
}

fn expect_documented(runtime: &str) {
    assert!(!runtime.contains("trap") && !runtime.contains(".extern"));
    // `ptxas -O0` can crash on a jump table.
    assert!(!runtime.contains("brx.idx"));
    let module = parse(runtime).unwrap();
    let functions = module.functions.iter().map(|function| function.name);
    let mut names: Vec<_> = functions
        .chain(module.variables.iter().map(|variable| variable.name))
        .collect();
    names.retain(|name| !name.starts_with("__aleator_"));
    names.sort_unstable();
    names.dedup();
    let documented = "__cuda_syscall_aligned_malloc aleator_aligned_alloc aleator_bind aleator_calloc \
                      aleator_device_bind aleator_device_heap aleator_device_init aleator_device_statistics aleator_init \
                      aleator_realloc aleator_statistics aleator_usable_size free malloc";
    assert_eq!(names.join(" "), documented);
}

#[test]
fn an_older_module_with_volatile_shared_accesses_is_refused() {
    let module = |target, rest| {
        link(&format!(
            ".version 6.4\n.target {target}\n.address_size 64\n.entry k() {{ {rest} }}"
        ))
        .map(drop)
    };
    let shared = "ld.volatile.shared.u32 %r, [%a];";
    for text in [shared, ".shared .u32 s; st.volatile.u32 [%a], 1;"] {
        assert_eq!(
            module("sm_52", text),
            Err(Error::VolatileShared { line: 4 })
        );
    }
    assert_eq!(module("sm_70", shared), Ok(()));
    for text in [
        "ld.volatile.u32 %r, [%a];",
        ".shared .u32 s; ld.volatile.global.u32 %r, [%a];",
    ] {
        assert_eq!(module("sm_52", text), Ok(()));
    }
}

#[test]
fn a_function_that_nothing_defines_is_named_unless_it_is_unused_or_external() {
    let calling =
        |name: &str| format!("{HEAD}.extern .func {name}();\n.entry k() {{ call {name}; }}");
    let said = |text: String| link(&text).unwrap_err().to_string();
    assert!(
        said(calling("helper"))
            .contains("line 4: the module would not load, as nothing defines `helper`")
    );
    assert!(said(calling("__cudaCDP2LaunchDeviceV2")).contains("dynamic parallelism"));
    assert!(said(format!("{HEAD}.extern .func f();\n.global .u64 table = f;")).contains("`f`"));
    assert!(aleator_ptx::link_with_externals(&calling("helper"), &["helper"]).is_ok());
    assert!(
        link(&calling("vprintf")).is_ok()
            && link(&format!("{HEAD}.extern .func unused();")).is_ok()
    );
}

#[test]
fn a_cuda_malloc_that_the_compiler_has_made_fail_is_refused() {
    let stub = ".weak .func cudaMalloc() { ret; }";
    assert!(link(&format!("{HEAD}{stub}")).is_ok());
    for (declaration, name) in [
        (stub, "cudaMalloc"),
        (".extern .func cudaFree();", "cudaFree"),
    ] {
        let text = format!("{HEAD}{declaration}\n.entry k() {{ call {name}; }}");
        assert_eq!(link(&text), Err(Error::NotRelocatable));
    }
    let free = ".extern .func (.param .b32 r) cudaFree(.param .b64 p);";
    let both = |rest| {
        link(&format!(
            "{HEAD}{MALLOC}{free}\n.entry k() {{ call malloc; call cudaFree; {rest} }}"
        ))
    };
    assert!(both("").is_ok());
    assert_eq!(both("mov.u32 %r, 999;"), Err(Error::NotRelocatable));
}

#[test]
fn limiting_blocks_bounds_each_kernel_or_names_one_that_cannot_be() {
    let kernels = |bound| {
        format!(
            ".version 8.0\n.target sm_90\n.address_size 64\n.func f() {{ ret; }}\n.entry a() {{ ret; }}\n.entry b() {bound} {{ ret; }}\n"
        )
    };
    for bound in [".maxntid 32, 32", ".reqntid 512", ".maxnreg 128"] {
        let expected = kernels(bound).replace("a() ", "a() .maxntid 512 .minnctapersm 1 ");
        assert_eq!(aleator_ptx::limit_block(&kernels(bound), 512), Ok(expected));
    }
    for bound in [".maxntid 256", ".reqntid 1024", ".maxnreg 129"] {
        let error = aleator_ptx::limit_block(&kernels(bound), 512)
            .unwrap_err()
            .to_string();
        assert!(
            error.starts_with(&format!("line 6: `b` has `{bound}`")),
            "{error}"
        );
    }
    assert!(aleator_ptx::limit_block(&kernels(""), 1025).is_err());
}

//! The parser on well-formed, unusual and damaged text.

use aleator_ptx_syntax::{
    Constant, Error, FunctionKind, Instruction, Linkage, MAX_BYTES, Operand, Space, Statement,
    TokenKind, Value, Version, decode, parse, tokens,
};

const HEADER: &str = ".version 8.0\n.target sm_90\n.address_size 64\n";

const SAMPLE: &str = r#"// A comment with a "quote
.version 9.0
.target sm_90, debug
.address_size 64
.extern .func (.param .b64 result) malloc(.param .b64 size);
.weak .func stop() .noreturn { trap; }
.alias halt, stop;
.global .attribute(.managed) .align 8 .u64 table[3] = {0, generic(grid)+4, stop};
.visible .const .s16 grid[][3] = {{1}, {-2, 3}};
.global .u8 packed[2] = {0xFF(generic(grid)), 0xFF00(generic(grid)+1)};
.extern .shared .align 16 .b8 dynamic[];
.visible .entry k(.param .u64 .ptr .global .align 256 out, .param .align 8 .b8 pair[16])
.maxntid 128, 1, 1
.pragma "nounroll";
{
    .reg .b32 %r<4>, single; /* a block
    comment */
    .loc 1 7 3, function_name $L__info_string0+4, inlined_at 1 9 1
top:
    @!%p1 ld.global.L2::128B.v2.u32 {%r1, _}, [%rd1+-8];
    {
        proto: .callprototype (.param .b32 _) _ (.param .b64 _);
        call (result), %rd1, (), proto;
    }
    jumps: .branchtargets top, top;
    ret;
}
.file 1 "C:\\src\\k.cu", 17, 4
.section .debug_str
{
$L__info_string0:
.b8 95, 0
}
"#;

fn with_instruction(text: &str, check: impl FnOnce(&Instruction<'_>)) {
    let text = format!("{HEADER}.entry k() {{ {text} }}");
    let module = parse(&text).unwrap();
    match &module.functions[0].body.as_ref().unwrap()[0] {
        Statement::Instruction(instruction) => check(instruction),
        other => panic!("{other:?}"),
    }
}

#[test]
fn the_header_has_values_and_spans() {
    let module = parse(SAMPLE).unwrap();
    assert_eq!(module.version.value, Version { major: 9, minor: 0 });
    assert_eq!(&SAMPLE[module.version.span], ".version 9.0");
    assert_eq!(module.target.value, ["sm_90", "debug"]);
    assert_eq!(&SAMPLE[module.target.span], ".target sm_90, debug");
    assert_eq!(
        &SAMPLE[module.address_size.unwrap().span],
        ".address_size 64"
    );
    assert_eq!(module.files[0].path, r"C:\\src\\k.cu");
    assert_eq!(
        (module.aliases[0].name, module.aliases[0].target),
        ("halt", "stop")
    );
    assert!(SAMPLE[module.directives[0].span.clone()].ends_with("0\n}"));
}

#[test]
fn functions_have_signatures_and_spans() {
    let module = parse(SAMPLE).unwrap();
    let [malloc, stop, kernel] = &module.functions[..] else {
        panic!()
    };
    assert_eq!(
        (malloc.linkage, malloc.returns[0].size),
        (Linkage::Extern, 8)
    );
    assert_eq!(&SAMPLE[malloc.span.clone()], SAMPLE.lines().nth(4).unwrap());
    assert!(malloc.body.is_none());
    assert_eq!(
        (stop.linkage, stop.directives[0].name),
        (Linkage::Weak, "noreturn")
    );
    assert_eq!((kernel.kind, kernel.line), (FunctionKind::Entry, 12));
    assert_eq!(kernel.directives[0].values, [128, 1, 1]);
    let shapes: Vec<_> = kernel
        .parameters
        .iter()
        .map(|p| (p.ty, p.size, p.alignment, p.is_array()))
        .collect();
    assert_eq!(shapes, [("u64", 8, 8, false), ("b8", 16, 8, true)]);
}

#[test]
fn initialisers_are_flattened_and_size_open_arrays() {
    let module = parse(SAMPLE).unwrap();
    let [table, grid, packed, dynamic] = &module.variables[..] else {
        panic!()
    };
    let address = |offset, byte| Value::Address {
        name: "grid",
        offset,
        generic: true,
        byte,
    };
    assert_eq!(table.initializer[1].value, address(4, None));
    assert_eq!(packed.initializer[1].value, address(1, Some(1)));
    assert_eq!((grid.space, grid.size), (Space::Const, 12));
    assert_eq!(
        grid.initializer.iter().map(|e| e.index).collect::<Vec<_>>(),
        [0, 3, 4]
    );
    assert_eq!((dynamic.size, dynamic.alignment), (0, 16));
}

#[test]
fn a_body_keeps_scopes_labels_and_lines() {
    let module = parse(SAMPLE).unwrap();
    let body = module.functions[2].body.as_ref().unwrap();
    assert!(body.iter().any(|it| matches!(
        it,
        Statement::Location {
            file: 1,
            line: 7,
            ..
        }
    )));
    assert!(body.contains(&Statement::BranchTargets {
        label: "jumps",
        targets: vec!["top"; 2]
    }));
    let Statement::Instruction(load) = &body[4] else {
        panic!("{body:?}")
    };
    assert_eq!((load.line, load.guard.unwrap().negated), (20, true));
    assert_eq!(load.modifiers, ["global", "L2::128B", "v2", "u32"]);
    assert_eq!(
        load.operands[1],
        Operand::Address {
            base: Some("%rd1"),
            offset: -8
        }
    );
    assert_eq!(body[5], Statement::Open);
}

#[test]
fn constant_expressions_follow_the_rules_of_c() {
    for (text, expected) in [
        ("010", Constant::Integer(8)),
        ("0b101U", Constant::Integer(5)),
        ("(1 << 4) - 2 * 3 | 0x100", Constant::Integer(0x10a)),
        ("-8 >> 1", Constant::Integer(-4i64 as u64)),
        ("(.u64)-8 >> 62", Constant::Integer(3)),
        ("-1 < 0 ? WARP_SZ : 0", Constant::Integer(32)),
        ("-0f3F800000", Constant::F32((-1f32).to_bits())),
        ("1.5e-1 * 2.0", Constant::F64(0.3f64.to_bits())),
    ] {
        with_instruction(&format!("mov.b64 a, {text};"), |mov| {
            assert_eq!(mov.operands[1], Operand::Constant(expected), "{text}");
        });
    }
}

#[test]
fn unknown_instructions_and_directives_pass_through() {
    with_instruction("future.2d.x::y a|p, [t, {u, v}], %tid.x, !q;", |future| {
        assert_eq!(future.modifiers, ["2d", "x::y"]);
        let expected = [
            Operand::Pair("a", "p"),
            Operand::Other("[t, {u, v}]"),
            Operand::Component("%tid", "x"),
            Operand::Not("q"),
        ];
        assert_eq!(future.operands, expected);
    });
    let text =
        format!("{HEADER}.novel 3\n.other {{ a; }}\n.entry k() .shiny 2 {{\n.hint x\nret; }}");
    let module = parse(&text).unwrap();
    assert_eq!(module.directives.len(), 2);
    assert_eq!(module.functions[0].body.as_ref().unwrap().len(), 2);
}

#[test]
fn windows_text_with_a_mark_a_nul_and_latin_1_is_accepted() {
    let mut bytes = b"\xef\xbb\xbf// caf\xe9\r\n".to_vec();
    bytes.extend(SAMPLE.replace('\n', "\r\n").bytes());
    bytes.extend(b"\0\0\r\n");
    let text = decode(&bytes).unwrap();
    assert!(text.starts_with("// caf?") && !text.contains('\0'));
    assert_eq!(parse(&text).unwrap().functions[2].line, 13);
}

#[test]
fn files_given_by_mistake_are_named() {
    let utf16: Vec<u8> = HEADER.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (bytes, word) in [
        (&b""[..], "empty"),
        (b" // nothing\n\0", "empty"),
        (b"\x7fELF\x02\x01", "cubin"),
        (b"\x50\xed\x55\xba\x01", "fatbin"),
        (b"\xff\xfe.\0", "UTF-16"),
        (&utf16, "UTF-16"),
        (b"ab\0\x01cd", "binary"),
        (b"__global__ void k() {}", "CUDA C++"),
    ] {
        let message = decode(bytes).unwrap_err().to_string();
        assert!(message.contains(word), "{message}");
    }
    assert!(matches!(parse("hello world\n"), Err(Error::NotPtx { .. })));
}

#[test]
fn text_cut_anywhere_inside_a_function_is_reported_as_truncated() {
    let module = parse(SAMPLE).unwrap();
    for function in &module.functions {
        for end in function.span.start + 1..function.span.end {
            let error = parse(&SAMPLE[..end]).unwrap_err();
            assert!(
                matches!(error, Error::Truncated { .. }),
                "cut at {end}: {error}"
            );
        }
    }
}

#[test]
fn malformed_text_is_refused_with_its_line() {
    for bad in [
        ".global .u32 a[1] = {1, 2};",
        ".global .align 3 .u32 a;",
        ".global .u64 a[0x100000000][0x100000000];",
        ".global .u32 a = 1 / 0;",
        ".entry k() { mov.u32 a, 1 ret; }",
        ".entry k() { mov.u32 a, , b; }",
        ".entry k() { \u{201c} }",
        ".version 8.0",
    ] {
        let error = parse(&format!("{HEADER}{bad}\n\n")).unwrap_err();
        assert!(
            matches!(error, Error::Syntax { line: 4, .. }),
            "{bad}: {error}"
        );
    }
}

#[test]
fn input_past_the_limits_is_refused() {
    for (prefix, repeated) in [
        (".entry k() ", "{"),
        (".entry k() { mov a, ", "("),
        (".entry k() { mov a, ", "{"),
        (".global .u32 a = ", "-"),
        (".global .u32 a", "[1]"),
        (".section s ", "{"),
    ] {
        let text = format!("{HEADER}{prefix}{}", repeated.repeat(100_000));
        assert_eq!(
            parse(&text),
            Err(Error::TooDeep { line: 4 }),
            "{prefix}{repeated}"
        );
    }
    assert!(matches!(
        decode(&vec![0; MAX_BYTES + 1]),
        Err(Error::TooLong { .. })
    ));
}

#[test]
fn damaged_text_gives_a_module_or_an_error_on_one_of_its_lines() {
    let lines = SAMPLE.lines().count() as u32;
    for position in 0..SAMPLE.len() {
        for damage in ["", "{", "}", "(", ";", ",", "\"", "/*", ".", "0", "\\", "é"] {
            let text = [&SAMPLE[..position], damage, &SAMPLE[position + 1..]].concat();
            assert!(tokens(&text).all(|token| text[token.span] == *token.text));
            let line = parse(&text).err().and_then(|error| error.line());
            assert!(
                line.is_none_or(|line| (1..=lines).contains(&line)),
                "{position} {damage}"
            );
        }
    }
}

#[test]
fn tokens_carry_their_kind_and_line() {
    let found: Vec<_> = tokens("a$1 .b\n/*\n*/ 1e-3 \"x\\\"\" % \"y")
        .map(|t| (t.kind, t.line))
        .collect();
    let expected = [
        (TokenKind::Identifier, 1),
        (TokenKind::Directive, 1),
        (TokenKind::Number, 3),
        (TokenKind::String, 3),
        (TokenKind::Punctuation, 3),
        (TokenKind::Unterminated, 3),
    ];
    assert_eq!(found, expected);
}

#[test]
fn too_many_statements_or_items_are_refused() {
    use aleator_ptx_syntax::{MAX_ITEMS, MAX_STATEMENTS};

    for (start, part, limit) in [
        (".entry k() {", "{}", MAX_STATEMENTS),
        (".entry k() { a", ".b", MAX_ITEMS),
    ] {
        let error = parse(&format!("{HEADER}{start}{}", part.repeat(limit + 1))).unwrap_err();
        assert!(
            matches!(error, Error::TooMany { limit: found, .. } if found == limit),
            "{error}"
        );
    }
}

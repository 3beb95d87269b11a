//! What `aleator.cuh` repeats of the allocator must agree with it. `.ci/cuda-projects` compiles and runs it.

use aleator::inspect::metadata_address;
use aleator::{Heap, HeapLayout, LayoutError};
use aleator_abi::rows;
use aleator_ptx::{HEADER, PTX};
use aleator_ptx_syntax::{FunctionKind, Linkage, parse};

fn between<'a>(text: &'a str, start: &str, end: &str) -> &'a str {
    let (_, rest) = text.split_once(start).expect(start);
    rest.split_once(end).expect(end).0
}

#[test]
fn the_headers_limits_are_the_allocators() {
    let limit = |name: &str| {
        let shift = between(HEADER, &format!("{name} = size_t{{1}} << "), ";");
        1 << shift.parse::<u32>().unwrap()
    };
    let refusal = |bytes| HeapLayout::within(256, bytes, 0).err();
    let (least, most) = (limit("min_heap_bytes"), limit("max_heap_bytes"));
    assert_eq!([least, most].map(refusal), [None; 2]);
    assert_eq!(
        [least - 1, most + 1].map(refusal),
        [Some(LayoutError::HeapSize); 2]
    );
    assert!(HEADER.contains(&format!("from {} KiB to {} TiB", least >> 10, most >> 40)));
}

/// `aleator doctor` takes a symbol with this in its name for the linked `malloc`.
#[test]
fn the_header_has_no_name_of_the_linked_allocator() {
    assert!(!HEADER.contains("__aleator_") && !HEADER.contains(".b8 aleator_"));
}

#[test]
fn the_header_packs_by_the_kernels_own_constants() {
    let expected = [
        format!("unsigned threads = {};", rows::THREADS),
        format!(
            "rows_a_block = {}, most_summing_blocks = {};",
            rows::ROWS_A_BLOCK,
            rows::MOST_SUMMING_BLOCKS
        ),
        format!("copying_blocks = {};", rows::COPYING_BLOCKS),
    ];
    expected
        .iter()
        .for_each(|it| assert!(HEADER.contains(it), "{it}"));
}

/// The C++ test computes this sum from the header's own arithmetic.
#[test]
fn the_header_is_tested_against_the_allocators_layouts() {
    let (mut sum, mut random) = (0u64, 1u64);
    for turn in 0..20000 {
        random = random
            .wrapping_mul(6364136223846793005)
            .wrapping_add(1442695040888963407);
        let (least, buffer) = (1 << (16 + turn % 25), (random >> 20) + 1);
        let more = if turn % 25 == 24 || turn < 25 {
            0
        } else {
            (random >> 24) % least
        };
        let layout = HeapLayout::within(buffer, least + more, 0).unwrap();
        for word in Heap::at(metadata_address(buffer), layout).to_words() {
            sum = sum.wrapping_mul(1099511628211).wrapping_add(word);
        }
    }
    let expected = format!("EXPECT(sum == {sum:#x});");
    assert!(
        include_str!("alone/main.cu").contains(&expected),
        "alone/main.cu should have {expected}"
    );
}

#[test]
fn the_header_declares_each_function_as_the_allocator_defines_it() {
    let size = |text: &str| match text.split_whitespace().next() {
        _ if text.contains('*') => Some(8),
        Some("size_t") => Some(8),
        Some("unsigned") => Some(4),
        Some("void") => None,
        _ => panic!("unknown type in `{text}`"),
    };
    let lines = between(HEADER, "extern \"C\" {", "\n}").lines();
    let mut declared: Vec<(&str, Option<u64>, Vec<u64>)> = lines
        .filter_map(|line| line.strip_prefix("__device__ ")?.split_once('('))
        .map(|(head, parameters)| {
            let (result, name) = head.rsplit_once(' ').unwrap();
            let parameters = parameters.split(',').filter_map(size).collect();
            (name, size(result), parameters)
        })
        .collect();
    let module = parse(PTX).unwrap();
    let mut defined: Vec<_> = (module.functions.iter())
        .filter(|function| function.kind == FunctionKind::Func && function.body.is_some())
        .filter(|function| function.linkage == Linkage::Visible)
        .filter(|function| function.name.starts_with("aleator_"))
        .map(|function| {
            let parameters = function.parameters.iter().map(|item| item.size).collect();
            let result = function.returns.first().map(|item| item.size);
            (function.name, result, parameters)
        })
        .collect();
    declared.sort();
    defined.sort();
    assert_eq!(declared, defined);
}

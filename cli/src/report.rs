//! What launches cost and what the heap holds, for people and as JSON.

use std::collections::BTreeMap;

use aleator_host::{Failure, InvalidFree, Launched, RefusedFree, Shortage, SizeClass, Statistics};
use serde_json::{Value, json};

use crate::size::{count, counted, show};

/// A GPU has no counters, and the simulator no time.
pub fn launch_json(kernel: &str, launched: &Launched) -> Value {
    let counters = launched
        .counters
        .map_or(json!({}), |counters| json!(counters));
    let milliseconds = launched.elapsed.map(|elapsed| elapsed.as_secs_f64() * 1e3);
    json!({ "kernel": kernel, "counters": counters, "gpu_milliseconds": milliseconds })
}

pub fn launch_line(kernel: &str, launched: &Launched) -> String {
    match (launched.counters, launched.elapsed) {
        (Some(counters), _) => format!(
            "{kernel}: {} warp instructions, {} global loads, {} atomics, at most {} on one word (simulator counts)",
            count(counters.warp_instructions),
            count(counters.global_loads),
            count(counters.atomics),
            count(counters.hottest_word),
        ),
        (None, Some(elapsed)) => {
            format!("{kernel}: {:.3} ms on the GPU", elapsed.as_secs_f64() * 1e3)
        }
        (None, None) => format!("{kernel}: done"),
    }
}

fn class_json(class: &SizeClass) -> Value {
    json!({
        "size": class.size,
        "live_allocations": class.live_allocations,
        "live_bytes": class.live_bytes,
        "free_slots": class.free_slots,
    })
}

/// How many allocations have each size.
pub fn sizes_json(by_size: &BTreeMap<u64, u64>) -> Value {
    let each = |(size, count)| json!({ "size": size, "allocations": count });
    by_size.iter().map(each).collect()
}

/// A failure as the JSON of a heap has it.
pub fn failure_json(failure: &Failure) -> Value {
    let cause = match failure.shortage {
        Shortage::Full => "full",
        Shortage::Fragmented => "fragmented",
        Shortage::TooLarge => "too_large",
        Shortage::Alignment(_) => "bad_alignment",
        _ => "passed",
    };
    json!({
        "size": failure.size,
        "block": failure.thread.map(|thread| thread.block),
        "thread": failure.thread.map(|thread| thread.thread),
        "cause": cause,
        "message": failure.to_string(),
    })
}

fn refusal_json(refused: &RefusedFree) -> Value {
    let kind = match refused.why {
        InvalidFree::NotAllocated => "not_allocated",
        InvalidFree::Interior => "interior",
        _ => "foreign",
    };
    json!({
        "kind": kind,
        "pointer": refused.pointer.to_string(),
        "block": refused.thread.block,
        "thread": refused.thread.thread,
        "message": refused.to_string(),
    })
}

/// After a fault on a GPU the heap cannot be read, and its figures are null.
pub fn heap_json(statistics: Option<&Statistics>) -> Value {
    let figure = |get: fn(&Statistics) -> u64| statistics.map(get);
    json!({
        "live_allocations": figure(|heap| heap.live_allocations),
        "live_bytes": figure(|heap| heap.live_bytes),
        "failed_allocations": figure(|heap| heap.failed_allocations),
        "invalid_frees": figure(|heap| heap.invalid_frees),
        "capacity_bytes": figure(|heap| heap.capacity_bytes),
        "maximum_bytes": figure(|heap| heap.maximum_bytes),
        "metadata_bytes": figure(|heap| heap.metadata_bytes),
        "free_bytes": figure(|heap| heap.free_bytes),
        "largest_allocation": figure(|heap| heap.largest_allocation),
        "fragmentation": statistics.map(Statistics::fragmentation),
        "classes": statistics.map(|heap| Vec::from_iter(heap.classes.iter().map(class_json))),
        "failure": statistics.and_then(|heap| heap.failure.as_ref()).map(failure_json),
        "refused_frees": statistics.map(|heap| Vec::from_iter(heap.refused_frees.iter().map(refusal_json))),
    })
}

pub fn heap_line(heap: &Statistics) -> String {
    format!(
        "heap: {} in {} of {}; {}; {}",
        counted(heap.live_allocations, "live allocation"),
        show(heap.live_bytes),
        show(heap.capacity_bytes),
        counted(heap.failed_allocations, "failed allocation"),
        counted(heap.invalid_frees, "invalid free"),
    )
}

/// A line for each kind of thing that went wrong, with its remedy.
pub fn complaints(heap: &Statistics, restored: bool) -> Vec<String> {
    let enlarge = if restored {
        "save a larger heap to restore"
    } else {
        "raise --heap"
    };
    let mut lines = Vec::new();
    lines.extend((heap.failure).map(|failure| format!("warning: {}", failure.explain(enlarge))));
    if heap.invalid_frees != 0 {
        let refused = counted(heap.invalid_frees, "invalid free");
        lines.push(format!("error: refused {refused}"));
        lines.extend(heap.refused_frees.iter().map(|it| format!("  {it}")));
    }
    lines
}

//! The simulator is sequentially consistent, and loom runs no PTX. So this reads the one link that
//! neither sees: that the device back end asks the GPU for the orderings that the algorithm asks of it.

use std::collections::BTreeSet;

/// Every form of instruction that the allocator relies on for order.
const FORMS: [&str; 9] = [
    "atom.acquire.gpu",
    "atom.relaxed.gpu",
    "atom.release.gpu",
    "bar.warp.sync",
    "fence.acq_rel.gpu",
    "fence.sc.gpu",
    "ld.relaxed.gpu",
    // The sums of the statistics kernel, which the host reads after the launch.
    "red.add.u64",
    "st.relaxed.gpu",
];

/// The first three parts of each atomic, fence and barrier, and of each load or store with an ordering.
fn forms(ptx: &str) -> BTreeSet<String> {
    let form = |word: &str| {
        let parts: Vec<_> = word.split('.').take(3).collect();
        match parts[..] {
            [
                "atom" | "red" | "fence" | "membar" | "bar" | "barrier",
                _,
                ..,
            ]
            | ["ld" | "st", "relaxed" | "acquire" | "release", ..] => Some(parts.join(".")),
            _ => None,
        }
    };
    let words = ptx.split(|letter: char| letter.is_whitespace() || letter == ';');
    words.filter_map(form).collect()
}

#[test]
fn the_shipped_ptx_has_each_ordering_at_gpu_scope_and_no_other() {
    assert_eq!(forms(aleator_ptx::PTX), FORMS.map(String::from).into());
}

#[test]
fn a_narrower_scope_in_one_place_is_noticed() {
    let narrowed = aleator_ptx::PTX.replacen("fence.sc.gpu", "fence.sc.cta", 1);
    assert!(forms(&narrowed).contains("fence.sc.cta"));
}

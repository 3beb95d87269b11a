//! Checks the models in `protocol/` with spin. Its README says what they show.

mod case;
mod coverage;
mod faults;
mod heap;
mod pool;
mod source;
mod verifier;

use std::collections::BTreeSet;
use std::sync::LazyLock;

use case::{Case, Plant};
use coverage::Coverage;
use source::Source;
use verifier::{Verdict, Verifier};

static HEAP: LazyLock<Verifier> = LazyLock::new(|| Verifier::build("heap", 600));
static POOL: LazyLock<Verifier> = LazyLock::new(|| Verifier::build("pool", 300));

/// Requires every property in every case, and returns the lines of the model that none of them ran.
fn verify(verifier: &Verifier, cases: &[Case]) -> Vec<String> {
    let (mut coverage, mut states) = (Coverage::new(verifier, &cases[0]), 0.0);
    for case in cases {
        let report = verifier.check(case, None);
        assert!(
            report.verdict == Verdict::Holds,
            "{case}:\n{}\nTo see the schedule: {}",
            report.summary(),
            report.replay
        );
        println!("{:>9} states: {case}", report.states());
        states += report.states();
        coverage.add(&report);
    }
    println!("{states:>9} states in {} cases", cases.len());
    let gaps = coverage.gaps(verifier).into_iter();
    gaps.map(|line| format!("{}: {}", line.origin, line.text.trim()))
        .collect()
}

fn verify_every_line(verifier: &Verifier, cases: &[Case]) {
    let gaps = verify(verifier, cases);
    assert!(
        gaps.is_empty(),
        "add a case that runs these lines, or say why none can with /* unreached: ... */\n{}",
        gaps.join("\n")
    );
}

fn expect_faults(
    verifier: &Verifier,
    cases: &[Case],
    faults: &[(&'static str, &'static str, &str)],
) {
    let mut missed = Vec::new();
    for &(fault, property, name) in faults {
        let case = cases.iter().find(|case| case.name == name).expect(name);
        let report = verifier.check(case, Some(Plant { fault, property }));
        if report.verdict != Verdict::Broken(verifier.source.number(property)) {
            missed.push(format!(
                "{fault} should break {property} in {case}: {:?}",
                report.verdict
            ));
        }
    }
    assert!(missed.is_empty(), "{}", missed.join("\n"));
}

#[test]
fn the_heap_is_sound_and_lock_free_under_every_schedule() {
    verify_every_line(&HEAP, &heap::cases());
}

#[test]
fn any_three_calls_may_meet_at_any_stage_of_a_page() {
    verify(&HEAP, &heap::every_trio());
}

#[test]
#[ignore = "takes another half a minute and about 1 GB"]
fn larger_heaps_are_sound_and_lock_free_too() {
    verify(&Verifier::build("heap", 2000), &heap::large_cases());
}

#[test]
fn the_pool_is_sound_and_lock_free_under_every_schedule() {
    verify_every_line(&POOL, &pool::cases());
}

#[test]
fn each_fault_in_the_heap_breaks_its_property() {
    expect_faults(&HEAP, &heap::cases(), faults::IN_HEAP);
}

#[test]
fn each_fault_in_the_pool_breaks_its_property() {
    expect_faults(&POOL, &pool::cases(), faults::IN_POOL);
}

#[test]
fn every_fault_is_planted_somewhere() {
    let source = Source::of("heap");
    let names = source.macros().map(|(name, _)| name);
    let defined: BTreeSet<_> = names.filter(|name| name.starts_with("FAULT_")).collect();
    let rows = faults::IN_HEAP.iter().chain(faults::IN_POOL);
    assert_eq!(defined, rows.map(|row| row.0).collect());
}

#[test]
fn a_search_that_is_cut_short_decides_nothing() {
    let case = &pool::cases()[0];
    let shallow = POOL.check_to_depth(case, None, 300);
    assert!(shallow.text.contains("errors: 0"), "{}", shallow.summary());
    assert_eq!(shallow.verdict, Verdict::Undecided);

    let cramped = Verifier::build("pool", 10).check(case, None);
    assert!(cramped.text.contains("MEMLIM"), "{}", cramped.summary());
    assert_eq!(cramped.verdict, Verdict::Undecided);
}

#[test]
fn lines_that_no_case_runs_are_reported() {
    let mut case = pool::cases().swap_remove(0);
    case.callers.truncate(1);
    let gaps = verify(&POOL, &[case]);
    assert!(
        gaps.iter().any(|gap| gap.contains("STEP(clear_start)")),
        "{gaps:?}"
    );
}

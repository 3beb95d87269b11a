//! Users' allocators: what is refused, and that each check can fail.

use aleator_bench::results::{Row, Status};
use aleator_bench::{Entrant, Plan, Results, Suite, Venue};
use aleator_host::{Device, Schedule};

use crate::{config, rows, run, run_on, small};

const EXAMPLE: &str = include_str!("../../../examples/contender/next_fit.ptx");
const TEMPLATE: &str = include_str!("flawed.ptx.in");

const OVERLAP: &str = "@%flawed and.b64 %pointer, %pointer, -8192; ld.global.u64 %value, [start]; \
                       max.u64 %pointer, %pointer, %value;";
/// The word before an allocation is its neighbour's last.
const SCRIBBLE: &str =
    "@%flawed st.global.u32 [%pointer+-4], 7; @%flawed st.global.u32 [%pointer+-16], 7;";

/// The template with `flaw` in `place`, in workloads with requests of `from` bytes or more.
fn flawed(place: &str, flaw: &str, from: u32) -> Entrant {
    let text = TEMPLATE
        .replace(place, flaw)
        .replace("FROM", &from.to_string());
    Entrant::contender("flawed", &text).unwrap()
}

#[track_caller]
fn expect_failure(results: &Results, reason: &str) {
    for row in rows(results, "flawed") {
        let found = row.reason.as_deref().unwrap_or_default();
        assert!(
            row.status == Status::Failed && found.contains(reason),
            "{row:?}"
        );
        assert!(row.cost.counters.is_none() && row.cost.modelled_us.is_none());
    }
}

#[test]
fn sound_contenders_pass_under_both_schedules() {
    for schedule in [Schedule::Converged, Schedule::Random] {
        let contenders = vec![
            Entrant::contender("example", EXAMPLE).unwrap(),
            Entrant::contender("another Aleator", aleator_ptx::PTX).unwrap(),
            flawed("// IN FREE", "", 0),
        ];
        let plan = Plan {
            contenders,
            sizes: vec![100],
            ..small(&[Suite::Mixed, Suite::Graph], &["example"])
        };
        let results = run(plan, schedule);
        for name in ["example", "another Aleator", "flawed"] {
            for row in rows(&results, name) {
                assert_eq!(row.status, Status::Ok, "{row:?}");
            }
        }
    }
}

#[test]
fn each_broken_rule_fails_its_rows_and_spares_the_others() {
    for (place, flaw, reason) in [
        ("// IN MALLOC", OVERLAP, "overlap a live allocation"),
        (
            "// IN MALLOC",
            "add.u64 %pointer, %pointer, 8;",
            "not aligned",
        ),
        (
            "// IN MALLOC",
            "add.u64 %pointer, %pointer, %value;",
            "leave the buffer",
        ),
        ("// IN FREE", SCRIBBLE, "corrupted"),
        ("// IN FREE", "st.global.u32 [16], 7;", "out of bounds"),
        ("// IN FREE", "trap;", "trapped"),
        ("// IN MALLOC", "again: bra again;", "step limit"),
    ] {
        let mut config = config(Schedule::Converged);
        config.step_limit = 2_000_000;
        let plan = Plan {
            contenders: vec![flawed(place, flaw, 0)],
            sizes: vec![16],
            ..small(&[Suite::Scaling], &["queue"])
        };
        // One device for all, as on a GPU.
        let results = run_on(plan, Venue::Shared(Device::simulator(config).unwrap()));
        expect_failure(&results, reason);
        expect_failure(&results, "in the check before the suites");
        assert!(
            rows(&results, "queue")
                .iter()
                .all(|row| row.status == Status::Ok)
        );
    }
}

/// The flaw sleeps through the check that comes before the suites, whose requests are smaller.
fn run_past_admission(place: &str, flaw: &str, suites: &[Suite]) -> Results {
    let plan = Plan {
        contenders: vec![flawed(place, flaw, 1000)],
        sizes: vec![1024],
        ..small(suites, &["flawed"])
    };
    let results = run(plan, Schedule::Converged);
    assert_eq!(results.parameters.suites.len(), suites.len());
    results
}

#[test]
fn every_workload_notices_an_overlap_itself() {
    // The sizes of these are not all the caller's to choose, and no contender enters `lists`.
    let open = |suite: &&Suite| {
        ![Suite::Score, Suite::Lists, Suite::Pages, Suite::Targets].contains(suite)
    };
    let suites = Vec::from_iter(Suite::ALL.iter().filter(open).copied());
    expect_failure(
        &run_past_admission("// IN MALLOC", OVERLAP, &suites),
        "overlap",
    );
}

/// The flaw is only in workloads whose largest request is not the 600 bytes of the first check.
fn score_with(place: &str, flaw: &str) -> Results {
    let text = TEMPLATE.replace("setp.ge.u64 %flawed", "setp.ne.u64 %flawed");
    let text = text.replace(place, flaw).replace("FROM", "600");
    let plan = Plan {
        contenders: vec![Entrant::contender("flawed", &text).unwrap()],
        ..small(&[Suite::Score], &["flawed"])
    };
    run(plan, Schedule::Converged)
}

#[test]
fn every_case_of_the_score_notices_an_overlap_and_a_null_itself() {
    let results = score_with("// IN MALLOC", OVERLAP);
    expect_failure(&results, "");
    assert!(!format!("{results:?}").contains("before the suites"));
    // Churn on a nearly full heap counts its nulls.
    let results = score_with("// IN MALLOC", "or.pred %full, %full, %flawed;");
    let timed = |row: &&&Row| row.case != "churn-90-percent";
    for row in rows(&results, "flawed").iter().filter(timed) {
        let reason = row.reason.as_deref().unwrap_or_default();
        assert!(reason.contains("returned null"), "{row:?}");
    }
}

#[test]
fn workloads_that_keep_data_live_notice_its_corruption_themselves() {
    let suites = [
        Suite::Graph,
        Suite::Churn,
        Suite::Survivors,
        Suite::Obtainable,
    ];
    expect_failure(
        &run_past_admission("// IN FREE", SCRIBBLE, &suites),
        "corrupted",
    );
}

#[test]
fn a_time_with_nulls_in_it_is_not_reported() {
    let flaw = "and.b64 %value, %offset, 4096; setp.ne.and.u64 %full, %value, 0, %flawed;";
    let suites = [
        Suite::Scaling,
        Suite::Work,
        Suite::Write,
        Suite::Graph,
        Suite::Slowest,
    ];
    for row in rows(&run_past_admission("// IN MALLOC", flaw, &suites), "flawed") {
        let reason = row.reason.as_deref().unwrap_or_default();
        assert!(
            row.status == Status::Unsupported && reason.contains("returned null"),
            "{row:?}"
        );
    }
}

#[test]
fn a_module_that_breaks_the_interface_is_refused_with_the_remedy() {
    let sound = TEMPLATE.replace("FROM", "0");
    let global = ".global .align 8 .u64 start";
    let before = |text: &str| format!("{text}\n{global}");
    for (from, to, message) in [
        ("contender_init", "setup", "no `contender_init`; define"),
        ("contender_malloc", "get", "-rdc=true"),
        ("contender_free", "_Z14contender_freePv", "has a C++ name"),
        (
            ".b64 size)",
            ".b32 size)",
            "line 21: `contender_malloc` has the wrong signature",
        ),
        (
            ".entry contender_init",
            ".func contender_init",
            "__global__ void contender_init",
        ),
        (".version 7.0", ".version 6.4", "CUDA 11 or later"),
        ("sm_70", "sm_52", "a newer -arch"),
        (".address_size 64", ".address_size 32", "64-bit addresses"),
        (
            global,
            &before(".global .u32 bench_free;"),
            "rename the module's",
        ),
        (
            global,
            &before(".extern .func free(.param .b64 p);"),
            "`free` is declared but not defined",
        ),
        (
            global,
            &before(".global .u32 contender_largest = 9;"),
            "a 64-bit integer",
        ),
        (
            global,
            &before(".global .u64 contender_largest;"),
            "above 0",
        ),
        (".version", "version", "not PTX"),
    ] {
        let error = Entrant::contender("x", &sound.replace(from, to)).err();
        let error = error.map(|error| error.to_string()).unwrap_or_default();
        assert!(error.contains(message), "with {to}: {error}");
    }
    for name in ["", " x", "a,b", "a\nb", &"x".repeat(41)] {
        assert!(Entrant::contender(name, &sound).is_err(), "{name:?}");
    }
}

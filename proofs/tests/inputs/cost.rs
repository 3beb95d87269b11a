//! Cost, as the machine instructions that valgrind counts. Unlike time, it does not depend on load.

use std::fs;
use std::hint::black_box;
use std::process::Command;
use std::sync::LazyLock;

use aleator_proofs::run_tool;

use crate::families::{self, Family, launch, parser};

/// The least input shows the fixed cost. The others are compared net of it.
const BYTES: [usize; 3] = [0, 6 << 10, 48 << 10];
/// How much dearer a byte of the largest input may be. A quadratic reader's is eight times dearer.
const MOST_GROWTH: f64 = 1.1;
/// Linear is no comfort with a huge factor. This is for the lightly optimised build that tests use.
const MOST_A_BYTE: f64 = 3000.0;

/// The real parser, and the commonest slip: finding each item's line by counting from the start.
fn counts_lines_anew(bytes: &[u8]) -> String {
    let text = str::from_utf8(bytes).unwrap();
    for function in aleator_ptx_syntax::parse(text).unwrap().functions {
        let before = &bytes[..function.span.start];
        black_box(before.iter().filter(|&&byte| byte == b'\n').count());
    }
    parser(bytes)
}

/// The real linker, and a slip that is far cheaper a step: making each edit in place.
fn edits_in_place(bytes: &[u8]) -> String {
    let mut text = bytes.to_vec();
    for _ in bytes.split(|&byte| byte == b';') {
        black_box(&mut text).insert(0, b' ');
    }
    families::linker(bytes)
}

fn planted() -> Vec<Family> {
    vec![
        Family::new(
            counts_lines_anew,
            "^«.func f#(.param .b64 p) { .reg .b64 r; ld.param.b64 r, [p]; st.b64 [r], 0; ret; }\n»",
            "ok",
        ),
        Family::new(
            edits_in_place,
            "^«.extern .func free(.param .b64 p);\n»",
            "ok",
        ),
    ]
}

/// Each passes a limit of nesting or of length near its start.
fn refused() -> Vec<Family> {
    let deep = |start: &str, open: &str| {
        let pattern = format!("^{start}{}«{open}»", open.repeat(65));
        Family::new(parser, &pattern, "limit of 64")
    };
    let long = format!("k<<<1,1>>>({}«1,»1)", "1,".repeat(60 << 10));
    vec![
        deep(".entry k() ", "{"),
        deep(".entry k() { op ", "("),
        deep(".global .u8 a", "[1]"),
        Family::new(launch, &long, "limit of 120 KiB"),
    ]
}

fn groups() -> [Vec<Family>; 3] {
    [families::all(), planted(), refused()]
}

/// Valgrind writes out its count each time that this returns.
#[inline(never)]
fn measured(family: &Family, input: &[u8]) {
    black_box(family).read(input);
    black_box(());
}

#[test]
#[ignore = "the other tests run this under valgrind"]
fn read_every_family() {
    // The first link also reads the allocator.
    families::linker(families::HEADER.as_bytes());
    for family in groups().iter().flatten() {
        for bytes in BYTES {
            measured(family, &family.input(bytes));
        }
    }
}

struct Cost {
    pattern: String,
    /// Instructions a byte, for the smaller input and for the larger.
    small: f64,
    large: f64,
}

impl Cost {
    /// A few instructions a byte are within the noise of tables that grow by doubling.
    fn is_linear(&self) -> bool {
        self.large <= self.small * MOST_GROWTH + 4.0
    }
}

static COSTS: LazyLock<[Vec<Cost>; 3]> = LazyLock::new(|| {
    let folder = tempfile::tempdir().unwrap();
    let mut valgrind = Command::new("valgrind");
    valgrind
        .args(["--tool=callgrind", "--callgrind-out-file=count"])
        .args(["--zero-before", "--dump-after"].map(|at| format!("{at}=inputs::cost::measured")))
        // What the C library's allocator costs depends on what was freed before, and not on the reader.
        .args(["malloc", "realloc", "free"].map(|call| format!("--toggle-collect={call}")))
        .arg("--collect-atstart=yes")
        .arg(std::env::current_exe().unwrap())
        .args(["--ignored", "--exact", "cost::read_every_family"])
        .current_dir(&folder);
    let output = run_tool(&mut valgrind, "valgrind");
    let said = [output.stdout, output.stderr].concat();
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&said)
    );

    let mut dumps = (1..).map(|number| {
        let dump = fs::read_to_string(folder.path().join(format!("count.{number}")));
        let dump = dump.expect("valgrind writes a count for each call of `measured`");
        let total = dump.lines().find_map(|line| line.strip_prefix("totals: "));
        total.unwrap().parse::<f64>().unwrap()
    });
    groups().map(|group| {
        let cost = |family: Family| {
            let [least, small, large] =
                BYTES.map(|bytes| (dumps.next().unwrap(), family.input(bytes).len() as f64));
            let [small, large] = [small, large].map(|it| (it.0 - least.0) / (it.1 - least.1));
            let pattern = format!("{:.70}", format!("{:?}", family.pattern));
            println!("{small:7.1} {large:7.1} instructions a byte: {pattern}");
            Cost {
                pattern,
                small,
                large,
            }
        };
        group.into_iter().map(cost).collect()
    })
});

fn expect(group: &[Cost], holds: impl Fn(&Cost) -> bool) {
    for cost in group {
        let (pattern, small, large) = (&cost.pattern, cost.small, cost.large);
        assert!(
            holds(cost),
            "{pattern} takes {small:.1} instructions a byte, and {large:.1} when it is longer"
        );
    }
}

#[test]
fn below_the_limits_cost_grows_linearly() {
    expect(&COSTS[0], |cost| {
        cost.is_linear() && cost.large <= MOST_A_BYTE
    });
}

#[test]
fn a_planted_quadratic_is_caught() {
    expect(&COSTS[1], |cost| !cost.is_linear());
}

#[test]
fn what_follows_a_passed_limit_is_only_checked_to_be_text() {
    expect(&COSTS[2], |cost| cost.large <= 25.0);
}

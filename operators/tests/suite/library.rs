//! The operators themselves.

use aleator_host::{Device, Module, Pool, Schedule, SimulatorConfig};
use aleator_ops::launch::{Keys, Output, PAGE_BYTES, PROBING, PTX, Table, striding};
use aleator_ops::{Aggregate, Error, Limits, Match, Operators, Value};
use fastrand::Rng;

use crate::seeds;
use crate::sql::{Sql, assert_same, sorted};

const MIB: u64 = 1 << 20;

/// Odd seeds get the random schedule, and every third the race checker.
fn device(seed: u64) -> Device {
    let mut config = SimulatorConfig::default();
    (config.seed, config.check_races) = (seed, seed.is_multiple_of(3));
    config.schedule = [Schedule::Converged, Schedule::Random][seed as usize % 2];
    Device::simulator(config).unwrap()
}

/// Runs `work`, and checks that it leaves nothing allocated and had no race. Gives how many allocations failed.
fn with_operators(
    device: Device,
    memory_bytes: u64,
    batch_rows: usize,
    work: impl FnOnce(&mut Operators),
) -> u64 {
    let mut limits = Limits::default();
    (limits.memory_bytes, limits.batch_rows) = (memory_bytes, batch_rows);
    let mut operators = Operators::new(&device, limits).unwrap();
    work(&mut operators);
    assert_eq!(device.take_races(), []);
    let failures = |arena: &aleator_host::Arena| {
        let statistics = arena.statistics().unwrap();
        assert_eq!(
            (arena.allocations().unwrap().len(), statistics.invalid_frees),
            (0, 0)
        );
        statistics.failed_allocations
    };
    operators.arenas().map(failures).sum()
}

/// Empty, one hot key, Zipf, nearly unique, or the extremes.
fn keys(dice: &mut Rng, most: usize) -> Vec<u64> {
    let (rows, kind) = (
        [0, 1, 33, most / 3, most, most][dice.usize(..6)],
        dice.u8(..5),
    );
    let extremes = [
        0,
        1,
        2,
        u64::MAX,
        1 << 63,
        (1 << 63) - 1,
        1 << 32,
        u32::MAX.into(),
    ];
    let mut key = || match kind {
        0 => 0,
        1 => (rows as f64).powf(dice.f64()) as u64,
        2 => dice.u64(..2 * most as u64),
        3 => dice.u64(..50) << 58,
        _ => extremes[dice.usize(..8)],
    };
    (0..rows).map(|_| key()).collect()
}

fn join(operators: &mut Operators, left: &[u64], right: &[u64]) -> Vec<Match> {
    let mut all = Vec::new();
    let keep = |matches: &[Match]| {
        all.extend(matches);
        Ok::<(), Error>(())
    };
    operators.join(left, right, keep).unwrap();
    all.sort();
    all
}

#[test]
fn joins_equal_sqlites() {
    let mut matches = 0;
    for seed in seeds(24) {
        let (mut dice, sql) = (Rng::with_seed(seed), Sql::new());
        let (left, right) = (keys(&mut dice, 400), keys(&mut dice, 150));
        let [left, right] = if dice.bool() {
            [left, right]
        } else {
            [right, left]
        };
        for (name, keys) in [("l", &left), ("r", &right)] {
            sql.table(name, "key", keys.iter().map(|&key| vec![key as i64]));
        }
        with_operators(
            device(seed),
            MIB,
            [100, 1 << 20][dice.usize(..2)],
            |operators| {
                let ours = sorted(
                    join(operators, &left, &right)
                        .iter()
                        .map(|it| vec![it.left.to_string(), it.right.to_string()]),
                );
                assert_same(
                    &ours,
                    &sql.query("select l.rowid - 1, r.rowid - 1 from l join r using (key)"),
                    None,
                );
                matches += ours.len();
            },
        );
    }
    assert!(matches > 1000);
}

#[test]
fn a_join_that_outgrows_its_pages_goes_on_where_it_stopped() {
    // Three times the memory; and more warps with a match than there are pages.
    for (seed, (left, right)) in seeds(3).zip([(800, 500), (700, 300), (12_000, 1)]) {
        let failures = with_operators(device(seed), MIB, 1 << 20, |operators| {
            let all = (0..left).flat_map(|left| (0..right).map(move |right| Match { left, right }));
            assert!(
                join(operators, &vec![7; left as usize], &vec![7; right as usize])
                    == Vec::from_iter(all)
            );
        });
        assert!(failures > 0);
    }
}

#[test]
fn an_error_from_the_sink_comes_back_and_leaves_nothing_allocated() {
    with_operators(device(2), MIB, 1 << 20, |operators| {
        let outcome = operators.join(&[1; 400], &[1; 400], |_| {
            Err(Error::Rejected("full".into()))
        });
        assert_eq!(outcome.unwrap_err().to_string(), "full");
        assert_eq!(
            join(operators, &[1, 2], &[2]),
            [Match { left: 1, right: 0 }]
        );
    });
}

fn compare_groups(operators: &mut Operators, keys: &[u64], dice: &mut Rng) {
    let (nulls, sql) = ([0.0, 0.3, 1.0][dice.usize(..3)], Sql::new());
    let mut column = |bits: u32| {
        Vec::from_iter(keys.iter().map(|_| {
            (dice.f64() >= nulls)
                .then(|| [i64::MIN, i64::MAX, dice.i64(..), 0][dice.usize(..4)] >> (64 - bits))
        }))
    };
    let (small, any) = (column(44), column(64));
    sql.table(
        "t",
        "key, small, any",
        (0..keys.len()).map(|row| vec![Some(keys[row] as i64), small[row], any[row]]),
    );
    let aggregates = [
        Aggregate::Sum(&small),
        Aggregate::Collect,
        Aggregate::Min(&any),
        Aggregate::Max(&any),
        Aggregate::Mean(&small),
    ];
    let groups = operators.group_by(keys, &aggregates).unwrap();
    assert!(groups.iter().map(|group| group.key()).is_sorted());
    let ours = groups.iter().map(|group| {
        let values = (0..5).map(|aggregate| match group.value(aggregate) {
            Some(Value::Integer(value)) => value.to_string(),
            Some(Value::Mean { sum, count }) => format!("{sum}/{count}"),
            Some(Value::Rows(rows)) => format!("{rows:?}").replace(' ', ""),
            _ => String::new(),
        });
        [(group.key() as i64).to_string(), group.count().to_string()]
            .into_iter()
            .chain(values)
            .collect()
    });
    let query = "select key, count(*), sum(small), json_group_array(rowid - 1 order by rowid), min(any), max(any), sum(small) || '/' || count(small) from t group by key";
    assert_same(&sorted(ours), &sql.query(query), None);
}

#[test]
fn groups_equal_sqlites() {
    for seed in seeds(24) {
        let mut dice = Rng::with_seed(seed);
        let (keys, batch) = (keys(&mut dice, 1500), [400, 1 << 20][dice.usize(..2)]);
        with_operators(device(seed), 16 * MIB, batch, |operators| {
            compare_groups(operators, &keys, &mut dice)
        });
    }
}

#[test]
fn groups_and_lists_that_outgrow_the_heap_are_done_in_batches() {
    for (seed, distinct) in seeds(2).zip([7000, 1]) {
        let (mut dice, (report, batches)) = (Rng::with_seed(seed), std::sync::mpsc::channel());
        with_operators(device(2), MIB, 1 << 20, |operators| {
            operators.on_progress(move |share| report.send(share).unwrap());
            if distinct > 1 {
                return compare_groups(
                    operators,
                    &Vec::from_iter((0..9000).map(|row| row % distinct)),
                    &mut dice,
                );
            }
            let groups = operators
                .group_by(&[5; 270_000], &[Aggregate::Collect])
                .unwrap();
            assert!(
                groups
                    .iter()
                    .map(|it| it.value(0))
                    .eq([Some(Value::Rows(&Vec::from_iter(0..270_000)))])
            );
        });
        let shares = Vec::from_iter(batches);
        assert!(
            shares.len() > 1 && shares.is_sorted() && shares.last() == Some(&1.0),
            "{shares:?}"
        );
    }
}

#[test]
fn a_sum_is_an_error_exactly_if_its_total_overflows() {
    with_operators(device(2), MIB, 2, |operators| {
        let mut sum = |values: &[i64]| {
            let column = Vec::from_iter(values.iter().copied().map(Some));
            let groups = operators.group_by(
                &vec![9; values.len()],
                &[Aggregate::Max(&column), Aggregate::Sum(&column)],
            )?;
            Ok::<_, Error>(
                groups
                    .iter()
                    .map(|group| format!("{:?}", group.value(1)))
                    .collect::<String>(),
            )
        };
        assert_eq!(
            sum(&[i64::MAX, i64::MAX, i64::MIN, i64::MIN, 2]).unwrap(),
            "Some(Integer(0))"
        );
        assert_eq!(
            sum(&[i64::MIN + 1, -1]).unwrap(),
            format!("Some(Integer({}))", i64::MIN)
        );
        for values in [[i64::MAX, 0, 1], [i64::MIN, -1, 0]] {
            assert!(matches!(
                sum(&values),
                Err(Error::Overflow {
                    aggregate: 1,
                    key: 9,
                    ..
                })
            ));
        }
        assert!(matches!(
            operators.group_by(&[1], &[Aggregate::Sum(&[])]),
            Err(Error::Rejected(_))
        ));
    });
}

#[test]
fn leaders_that_all_want_a_page_at_once_do_not_fight_over_one_bit() {
    let (device, warps) = (device(2), 2048);
    let (module, pool) = (
        Module::load(&device, &aleator_host::link(PTX).unwrap()).unwrap(),
        Pool::new(&device, 2 * warps, PAGE_BYTES).unwrap(),
    );
    let table = Table::build(&module, &Keys::new(&device, &[0]).unwrap())
        .unwrap()
        .0;
    let keys = Keys::new(&device, &vec![0; 32 * warps as usize]).unwrap();
    let output = Output::new(&keys, striding(keys.rows(), PROBING)).unwrap();
    let arguments = [
        (&pool).into(),
        table.argument(),
        keys.argument(),
        output.argument(false),
    ];
    let counters = module
        .launch("join_probe", striding(keys.rows(), PROBING), &arguments)
        .unwrap()
        .counters
        .unwrap();
    assert_eq!(
        pool.statistics().unwrap().live_allocations,
        u64::from(warps)
    );
    assert!(
        counters.atomics < 3 * u64::from(warps),
        "{}",
        counters.atomics
    );
}

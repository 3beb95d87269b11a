//! The targets of the `lists` suite.

use aleator_chart::Limit::{AtLeast, AtMost};

use super::packing::OPERATIONS;
use super::{CAPPED, Finder, RESERVED, TWO_PASSES, VECTOR};
use crate::plan::{Suite, distinct};
use crate::results::{Basis, Round, Row, Status, Target};

pub(crate) fn judge(rows: &[Row], simulated: bool) -> Vec<Target> {
    let rows = Vec::from_iter(
        rows.iter()
            .filter(|row| row.suite == Suite::Lists.name() && row.status == Status::Ok),
    );
    let (timed, mut verdicts) = (Basis::of_times(simulated), Vec::new());
    for (case, round, threads) in distinct(
        rows.iter()
            .map(|row| (&row.case[..], row.round, row.point.threads)),
    ) {
        let total = |case: &str, operations: &[&str], figure: fn(&Row) -> Option<f64>| {
            let each = |operation: &&str| {
                let is_it = |row: &&&Row| {
                    (&row.case[..], row.round, row.point.threads) == (case, round, threads)
                        && row.operation == *operation
                };
                figure(rows.iter().find(is_it)?)
            };
            operations.iter().map(each).sum::<Option<f64>>()
        };
        let time: fn(&Row) -> _ = |row| Some(row.cost.time_us()?.median);
        let sectors: fn(&Row) -> _ = |row| Some(row.cost.counters?.sectors as f64);
        let ratio = |over: &[&str], under: &[&str], figure| {
            Some(total(case, over, figure)? / total(case, under, figure)?)
        };
        if let Some(finder) = Finder::ALL.into_iter().find(|it| it.case() == case) {
            let detail = format!("{case}, {}", round.word());
            verdicts.push(Target::new(
                "µs for two passes",
                &detail,
                timed,
                total(case, &[TWO_PASSES], time),
            ));
            for (name, way) in [
                ("times as fast, growing", VECTOR),
                ("times as fast, reserved", RESERVED),
                ("times as fast, reserved and capped", CAPPED),
            ] {
                let target = Target::new(name, &detail, timed, ratio(&[TWO_PASSES], &[way], time));
                verdicts.push(
                    if finder.is_mostly_finding() && !(way == CAPPED && simulated) {
                        target.within(AtLeast(1.5))
                    } else {
                        target
                    },
                );
            }
        } else if round == Round::Warm {
            let [_, copy, free, plain] = OPERATIONS;
            verdicts.push(Target::new(
                "time over a plain copy's",
                case,
                timed,
                ratio(&OPERATIONS[..3], &[plain], time),
            ));
            match case.strip_suffix("-skewed") {
                Some(even) => {
                    let [skewed, even] = [case, even].map(|it| total(it, &OPERATIONS[..3], time));
                    let found = skewed.zip(even).map(|(skewed, even)| skewed / even);
                    verdicts.push(
                        Target::new("time over even rows'", case, timed, found).within(AtMost(1.0)),
                    );
                }
                None if simulated => {
                    for (name, over) in [
                        ("sectors over a plain copy's", &[copy][..]),
                        ("the same, with freeing", &[copy, free]),
                    ] {
                        verdicts.push(
                            Target::new(name, case, Basis::Counted, ratio(over, &[plain], sectors))
                                .within(AtMost(1.15)),
                        );
                    }
                }
                None => {}
            }
        }
    }
    verdicts
}

//! The command, as users run it.

use std::fs;
use std::process::Command;

use fastrand::Rng;
use serde_json::Value;
use tempfile::TempDir;

use crate::seeds;
use crate::sql::{Sql, assert_same, sorted};

pub struct Folder(pub TempDir);

impl Folder {
    pub fn with(files: &[(&str, &[u8])]) -> Self {
        let folder = TempDir::new().unwrap();
        files
            .iter()
            .for_each(|(name, bytes)| fs::write(folder.path().join(name), bytes).unwrap());
        Self(folder)
    }

    /// The status, standard output and standard error.
    fn run(&self, line: &str) -> (i32, String, String) {
        let mut command = Command::new(env!("CARGO_BIN_EXE_aleator-ops"));
        let output = command
            .args(line.split_whitespace())
            .args(["--device", "sim"])
            .current_dir(&self.0)
            .output()
            .unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        (output.status.code().unwrap(), out, err)
    }

    /// What a command that succeeds writes, or else its message, with status 2 and no file.
    pub fn result(&self, line: &str) -> Result<String, String> {
        let ((status, out, err), path) = (
            self.run(&format!("{line} -o out.csv --json")),
            self.0.path().join("out.csv"),
        );
        assert_eq!(path.exists(), status == 0, "{err}");
        if status != 0 {
            assert_eq!(status, 2, "{err}");
            return Err(err);
        }
        assert_eq!(
            serde_json::from_str::<Value>(&out).unwrap()["live_allocations"],
            0
        );
        let text = fs::read_to_string(&path).unwrap();
        fs::remove_file(path).unwrap();
        Ok(text)
    }

    pub fn rows(&self, line: &str) -> Vec<Vec<String>> {
        sorted(parse(&self.result(line).unwrap()))
    }
}

/// The rows below the header.
pub fn parse(text: &str) -> impl Iterator<Item = Vec<String>> {
    csv::Reader::from_reader(text.as_bytes())
        .into_records()
        .map(|record| record.unwrap().iter().map(String::from).collect())
}

pub fn group(table: &str, flags: &str) -> Result<String, String> {
    Folder::with(&[("t.csv", table.as_bytes())]).result(&format!("group-by t.csv --by k {flags}"))
}

#[test]
fn random_tables_give_what_sqlite_does() {
    let integers = [
        "",
        "0",
        "-1",
        "7",
        "9223372036854775807",
        "-9223372036854775808",
    ];
    let texts = [
        "",
        "a",
        "A",
        " a",
        "x,y",
        "say \"hi\"",
        "two\nlines",
        "é",
        "18446744073709551615",
        "-1",
        "NULL",
    ];
    for seed in seeds(6) {
        let (mut dice, sql) = (Rng::with_seed(seed), Sql::new());
        let keys = [&integers[..], &texts][seed as usize % 2];
        let [left, right] = ["l", "r"].map(|name| {
            let row = |dice: &mut Rng| {
                let number = if dice.u8(..4) == 0 {
                    String::new()
                } else {
                    dice.i32(..).to_string()
                };
                vec![
                    texts[dice.usize(..8)].to_owned(),
                    keys[dice.usize(..keys.len())].into(),
                    number,
                ]
            };
            let (rows, mut writer) = (
                Vec::from_iter((0..dice.usize(..120)).map(|_| row(&mut dice))),
                csv::Writer::from_writer(Vec::new()),
            );
            writer.write_record(["word", "key", "n"]).unwrap();
            rows.iter()
                .for_each(|row| writer.write_record(row).unwrap());
            let with_nulls = |row: Vec<String>| {
                row.into_iter()
                    .map(|cell| Some(cell).filter(|cell| !cell.is_empty()))
                    .collect()
            };
            sql.table(
                name,
                "word text, key text, n integer",
                rows.into_iter().map(with_nulls),
            );
            writer.into_inner().unwrap()
        });
        let folder = Folder::with(&[("l", &left), ("r", &right)]);
        assert_same(
            &folder.rows("join l r --on key --keys text"),
            &sql.query("select l.*, r.word, r.n from l join r using (key)"),
            None,
        );
        let flags = "--agg mean:n --agg count --agg count:n --agg sum:n --agg min:n --agg max:word --agg collect:n --agg collect:word";
        let query = "select key, avg(n), count(*), count(n), sum(n), min(n), max(word), json_group_array(n order by rowid), json_group_array(word order by rowid) from l group by key";
        assert_same(
            &folder.rows(&format!("group-by l --by key --keys text {flags}")),
            &sql.query(query),
            Some(1),
        );
    }
}

#[test]
fn the_columns_are_in_order_and_an_empty_result_has_its_header() {
    let folder = Folder::with(&[
        ("l", b"a,Id\nx,1\n"),
        ("r", b"b,ref,c\ny,1,z\n"),
        ("none", b"id,d\n"),
    ]);
    assert_eq!(
        folder.result("join l r --on ID=REF").unwrap(),
        "a,Id,b,c\nx,1,y,z\n"
    );
    assert_eq!(folder.result("join l none --on id").unwrap(), "a,Id,d\n");
    assert_eq!(
        folder
            .result("group-by none --by id --agg sum:d --agg count")
            .unwrap(),
        "id,sum_d,count\n"
    );
    assert_eq!(
        group("k\n10\n\"\"\n-3\n10\n", "").unwrap(),
        "k\n-3\n10\n\"\"\n"
    );
}

#[test]
fn decimals_are_exact_and_a_sum_that_overflows_is_an_error() {
    let all = "--agg sum:v --agg mean:v --agg min:v --agg max:v";
    let row = |cells: &str, flags: &str| {
        let table = format!(
            "k;v\n{}",
            String::from_iter(cells.split(' ').map(|cell| format!("1;{cell}\n")))
        );
        group(&table, &format!("{all} {flags}"))
            .map(|out| out.lines().nth(1).unwrap()[2..].to_owned())
    };
    assert_eq!(
        row("0.1 0.2 -.05", "").unwrap(),
        "0.25,0.08333333333333333,-.05,0.2"
    );
    assert_eq!(
        row("1e3 +2.5E-1", "").unwrap(),
        "1000.25,500.125,+2.5E-1,1e3"
    );
    assert_eq!(
        row("0.30000000000000004 -1234.5", "").unwrap(),
        "-1234.19999999999999996,-617.09999999999999998,-1234.5,0.30000000000000004"
    );
    assert_eq!(
        row("1.234,5 0,5", "").unwrap(),
        "1235.0,617.5,\"0,5\",\"1.234,5\""
    );
    assert_eq!(
        row("1,234.5 0.5", "").unwrap(),
        "1235.0,617.5,0.5,\"1,234.5\""
    );
    assert_eq!(
        row("1,234", "--decimal point").unwrap(),
        "1234,1234,\"1,234\",\"1,234\""
    );
    for (cells, words) in [
        (
            "5 1,234",
            "line 3, column \"v\": \"1,234\" has two readings",
        ),
        ("9223372036854775807 1", "\"1\": sum_v overflows"),
        ("1 2 n/a", "line 4, column \"v\": \"n/a\" is not a number"),
        ("1 2 $3", "line 4"),
        ("1,5 2.5", "decimal mark"),
        ("1e27 0.001", "over 28 digits"),
        ("1e30000", "over 28 digits"),
    ] {
        assert!(row(cells, "").unwrap_err().contains(words), "{cells}");
    }
    assert_eq!(
        group(
            "k,v\n1,9223372036854775807\n1,9223372036854775807\n",
            "--agg mean:v"
        )
        .unwrap(),
        "k,mean_v\n1,9223372036854775807\n"
    );
}

#[test]
fn keys_that_are_equal_only_as_numbers_need_a_choice() {
    let table = "k\n7\n8\n07\n7.0\n";
    assert!(
        group(table, "")
            .unwrap_err()
            .contains("t.csv, line 4, column \"k\": \"07\" has two readings")
    );
    assert_eq!(
        group(table, "--agg count --keys number").unwrap(),
        "k,count\n7,3\n8,1\n"
    );
    assert_eq!(
        group(
            "k;v\n1.000;1\n1;1\n1000;1\n",
            "--agg count --keys number --decimal comma"
        )
        .unwrap(),
        "k,count\n1.000,2\n1,1\n"
    );
    assert!(
        group("k;v\n7;1\n7,0;1\n", "")
            .unwrap_err()
            .contains("--keys number")
    );
    assert_eq!(group(table, "--keys text").unwrap(), table);
    assert_eq!(
        group("k,v\n007,007\n008,1\n", "--agg collect:v").unwrap(),
        "k,collect_v\n007,\"[\"\"007\"\"]\"\n008,\"[\"\"1\"\"]\"\n"
    );
}

#[test]
fn a_failure_leaves_the_earlier_output_and_the_inputs_as_they_were() {
    let folder = Folder::with(&[
        ("t", b"k,v\n1,9223372036854775807\n1,1\n"),
        ("kept", b"kept"),
    ]);
    for (line, words) in [
        ("group-by t --by k --agg sum:v -o kept", "overflows"),
        ("group-by t --by k -o t", "also an input"),
        ("group-by t --by k -o missing/out", "folder does not exist"),
        (
            "group-by t --by k --agg median:v -o kept",
            "count, sum, min",
        ),
        ("join t t --on k --memory 1k -o kept", "--memory"),
        ("join t absent --on k -o kept", "cannot read absent"),
    ] {
        let (status, _, said) = folder.run(line);
        assert!(status == 2 && said.contains(words), "{line}: {said}");
    }
    assert_eq!(fs::read(folder.0.path().join("kept")).unwrap(), b"kept");
    assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 2);
}

#[test]
fn the_quick_benchmark_checks_every_strategy_and_draws_its_charts() {
    let folder = Folder::with(&[]);
    for (operator, size) in [("join", 4), ("collect", 1024)] {
        let (status, out, err) = folder.run(&format!(
            "bench {operator} --sizes {size} --quick --json --out ."
        ));
        assert_eq!(status, 0, "{err}");
        let results: Value = serde_json::from_str(&out).unwrap();
        let rows = results["rows"].as_array().unwrap();
        assert!(
            rows.iter()
                .map(|row| &row["strategy"])
                .eq(&["aleator", "two-pass", "cursor", "queue"])
        );
        assert!(
            rows.iter()
                .all(|row| row["cost"]["microseconds"].as_f64().unwrap() > 0.0)
        );
        let speed = &results["targets"][0];
        assert_eq!(speed["basis"], "modelled");
        assert_eq!(speed["met"], speed["value"].as_f64().unwrap() >= 1.5);
        assert!(speed["ratio"] == speed["value"] && speed["target"] == speed["at_least"]);
        assert!(
            fs::read_to_string(folder.0.path().join("operators.html"))
                .unwrap()
                .contains("<svg")
        );
    }
}

#[test]
fn the_benchmark_takes_a_number_of_rows_within_its_limits() {
    let folder = Folder::with(&[]);
    let (status, out, err) = folder
        .run("bench collect --rows 9000 --sizes 4500 --against cursor --rounds 2 --json --out .");
    assert_eq!(status, 0, "{err}");
    assert_eq!(
        serde_json::from_str::<Value>(&out).unwrap()["rows"][0]["rows"],
        9000
    );
    for rows in [8191, 67_108_865] {
        let (status, _, err) = folder.run(&format!("bench --rows {rows}"));
        assert!(status == 2 && err.contains("8192..=67108864"), "{err}");
    }
}

#[test]
fn floats_of_any_size_are_ordered_by_value_and_a_name_may_have_an_equals_sign() {
    let table = "k,v\n1,5.551115123125783e-17\n1,1.1102230246251565e-16\n1,-1e300\n1,-2\n";
    assert!(
        group(table, "--agg min:v --agg max:v")
            .unwrap()
            .ends_with("1,-1e300,1.1102230246251565e-16\n")
    );
    assert_eq!(
        Folder::with(&[("t", b"a=b,v\n1,2\n")])
            .result("join t t --on a=b")
            .unwrap(),
        "a=b,v,v_2\n1,2,2\n"
    );
}

//! What a column is taken to hold, and the question where that is in doubt.

use crate::command::{Folder, group, parse};

/// One aggregate of the `cells`, which `|` parts, as one group of a table with this delimiter.
fn aggregate(delimiter: char, cells: &str, flags: &str) -> Result<String, String> {
    let rows = cells
        .split('|')
        .map(|cell| format!("a{delimiter}\"{cell}\"\n"));
    let table = format!("k{delimiter}v\n{}", String::from_iter(rows));
    group(&table, &format!("--agg {flags}")).map(|out| parse(&out).next().unwrap().remove(1))
}

#[test]
fn a_cell_that_is_passed_on_is_as_it_was_written() {
    for (cells, function, expected) in [
        ("12E3|45E2|1.10", "collect", r#"["12E3","45E2","1.10"]"#),
        ("1.10|1.1||-3", "collect", "[1.10,1.1,null,-3]"),
        ("00501|02134", "min", "00501"),
        ("1.50|1e1|+7", "max", "1e1"),
        ("2024-12-01|2023-01-31", "max", "2024-12-01"),
        (
            "2024-01-01T10:00+02:00|2024-01-01T09:00:00Z",
            "max",
            "2024-01-01T09:00:00Z",
        ),
        ("item10|item9|Zoo", "max", "item9"),
        ("A10|A9", "max", "A9"),
        ("12 Oak|9 Oak|Main St", "max", "Main St"),
        ("12A|9A|14C", "max", "9A"),
        ("2024-01-01|2024-03-01|2024-03", "max", "2024-03-01"),
        ("$20.00|$10.00", "max", "$20.00"),
        ("1\u{a0}200,50|3", "sum", "1203.50"),
        ("1.500|250", "sum", "251.500"),
    ] {
        assert_eq!(
            aggregate(',', cells, &format!("{function}:v")).as_deref(),
            Ok(expected),
            "{cells}"
        );
    }
    let equal = group("k,v\na,1.0\nb,1\nc,01\n", "--agg min:v");
    assert_eq!(equal.unwrap(), "k,min_v\na,1.0\nb,1\nc,01\n");
}

#[test]
fn two_readings_with_different_results_are_a_question_that_each_flag_settles() {
    for (cells, function, answers) in [
        (
            "1.500|250",
            "sum",
            [("--decimal point", "251.500"), ("--decimal comma", "1750")],
        ),
        (
            "1.500|250",
            "max",
            [("--decimal point", "250"), ("--decimal comma", "1.500")],
        ),
        (
            "$9.50|$100.00",
            "max",
            [("--order number", "$100.00"), ("--order text", "$9.50")],
        ),
        (
            "9,50 €|10,00 €",
            "min",
            [("--order number", "9,50 €"), ("--order text", "10,00 €")],
        ),
        (
            "$1|($5)",
            "min",
            [("--order number", "($5)"), ("--order text", "$1")],
        ),
        (
            "31/01/2023|01/12/2024",
            "max",
            [
                ("--order day-first", "01/12/2024"),
                ("--order text", "31/01/2023"),
            ],
        ),
        (
            "1.2.24|2.1.24",
            "max",
            [
                ("--order day-first", "1.2.24"),
                ("--order month-first", "2.1.24"),
            ],
        ),
        (
            "Dec 5, 2024|Jan 5, 2024",
            "max",
            [
                ("--order day-first", "Dec 5, 2024"),
                ("--order text", "Jan 5, 2024"),
            ],
        ),
        (
            "1/13/2024 9:00 AM|1/13/2024 1:00 PM",
            "max",
            [
                ("--order month-first", "1/13/2024 1:00 PM"),
                ("--order text", "1/13/2024 9:00 AM"),
            ],
        ),
    ] {
        let run = |flag| aggregate(';', cells, &format!("{function}:v {flag}"));
        let question = run("").unwrap_err();
        for (flag, expected) in answers {
            assert!(
                question.contains("t.csv, line 2") && question.contains(flag),
                "{question}"
            );
            assert_eq!(run(flag).as_deref(), Ok(expected), "{cells}");
        }
    }
    for cells in ["9|10|N/A", "$9|$10|€5", "31/01/2023|01/12/2024|soon"] {
        let said = aggregate(',', cells, "max:v").unwrap_err();
        assert!(
            said.contains("line 4") && said.contains("--order text"),
            "{said}"
        );
    }
    for cells in [
        "Jan-24|Mar-23",
        "Rs. 900|Rs. 1000",
        "$9.50 USD|$10 USD",
        "TBD|TBD|TBD|$9|$10",
    ] {
        assert!(
            aggregate(',', cells, "max:v --order number").is_err(),
            "{cells}"
        );
    }
    assert_eq!(
        aggregate(',', "12/2023|01/2024", "max:v --order month-first").unwrap(),
        "01/2024"
    );
    assert_eq!(
        aggregate(',', "$-|(500)|$2", "min:v --order number").unwrap(),
        "(500)"
    );
    let mixed = "k,code,p\nus,A7,$9.50\nus,12,$100.00\nuk,B,£9\nuk,C,£20\n";
    let both = group(
        mixed,
        "--agg max:code --agg max:p --order text --order number",
    );
    assert_eq!(both.unwrap(), "k,max_code,max_p\nus,A7,$100.00\nuk,C,£20\n");
    // A flag that is meant for another column leaves numbers alone.
    assert_eq!(aggregate(',', "9|10", "max:v --order text").unwrap(), "10");
}

#[test]
fn one_key_that_is_no_number_does_not_hide_the_question() {
    let left = b"id,name\n7,Ann\n8,Bob\nN/A,Cy\n";
    for right in [
        &b"id,n\n7.0,1\n8.0,2\n"[..],
        b"id,n\n007,1\n008,2\n",
        b"id;n\n7,0;1\n8,0;2\n",
    ] {
        let folder = Folder::with(&[("l", left), ("r", right)]);
        let question = folder.result("join l r --on id").unwrap_err();
        assert!(
            question.contains("r, line 2") && question.contains("--keys number"),
            "{question}"
        );
        assert_eq!(folder.rows("join l r --on id --keys number").len(), 2);
        assert_eq!(folder.rows("join l r --on id --keys text").len(), 0);
    }
    let result = group("k,v\n7,1\n7.0,2\nN/A,4\n", "--agg sum:v --keys number");
    assert_eq!(result.unwrap(), "k,sum_v\n7,3\nN/A,4\n");
}

#[test]
fn keys_that_look_alike_are_one_unless_they_are_to_be_exact() {
    let table = "k,v\nParis,1\nParis ,2\n Paris,4\nparis,8\nZürich,16\nZu\u{308}rich,32\n";
    let sums =
        |flags| Vec::from_iter(parse(&group(table, flags).unwrap()).map(|row| row.join("=")));
    assert_eq!(sums("--agg sum:v"), ["Paris=7", "paris=8", "Zürich=48"]);
    assert_eq!(sums("--agg sum:v --keys text").len(), 6);
}

//! Tables as people save them.

use crate::command::Folder;

const CLEAN: &str = "Name,City,Sum\nAda,\"Paris, TX\",1.5\nBo,Rome,2\nAda,Oslo,\n";

fn read(bytes: &[u8], flags: &str) -> Result<String, String> {
    Folder::with(&[("t.csv", bytes)]).result(&format!(
        "group-by t.csv --by name --agg sum:SUM --agg collect:city {flags}"
    ))
}

#[test]
fn each_way_of_saving_gives_the_clean_files_result() {
    let expected = read(CLEAN.as_bytes(), "").unwrap();
    assert!(expected.starts_with("Name,sum_Sum,collect_City\nAda,1.5,"));
    let with = |delimiter: &str| {
        CLEAN
            .replace(',', delimiter)
            .replace(&format!("{delimiter} TX"), ", TX")
    };
    let variants = [
        with(";"),
        with(";").replace("1.5", "1,5"),
        with("\t"),
        with("|").replace('\n', "|\n"),
        format!("sep=;\n{}", with(";")),
        format!("\u{feff}{}", CLEAN.replace('\n', "\r\n")),
        CLEAN.replace('\n', "\r"),
        CLEAN.trim_end().into(),
        CLEAN.replace("Name", "\"Name\"").replace("Bo", "\"Bo\""),
        format!("\n\n{}  \n", CLEAN.replace('\n', "\n\n")),
        format!("Name\n{CLEAN}"),
        format!("Sales, by name,\n,,\n{CLEAN}"),
        format!("Made on,Monday,by,Cy\n\n{CLEAN}"),
        with("; ").replace('"', ""),
        with("; "),
        with(", "),
        CLEAN.replace(",\"Paris", ",  \"Paris"),
        format!("By,name,city,sum\n\n{CLEAN}"),
        with(";").replace("Name", "\"Name\""),
    ];
    for variant in variants {
        assert_eq!(
            read(variant.as_bytes(), ""),
            Ok(expected.clone()),
            "{variant:?}"
        );
    }
    let wide = Vec::from_iter(
        format!("\u{feff}{}", with("\t"))
            .encode_utf16()
            .flat_map(u16::to_le_bytes),
    );
    assert_eq!(read(&wide, ""), Ok(expected.clone()));
    assert_eq!(
        read(format!("{CLEAN},,\n").as_bytes(), "--skip-empty-rows"),
        Ok(expected.clone())
    );
    assert_eq!(
        read(format!("{CLEAN},,\n").as_bytes(), ""),
        Ok(expected + ",,[null]\n")
    );
}

#[test]
fn what_is_ambiguous_or_broken_is_named_by_file_and_line() {
    let after = |rest: &str| format!("{CLEAN}{rest}").into_bytes();
    for (bytes, words) in [
        (
            after("\"Cy,Bonn,3\n\"Di,Bern,4\n"),
            "t.csv, line 5: a cell goes on after its closing quote",
        ),
        (after("Cy,1,234,\n"), "t.csv, line 5: it has 4 cells"),
        (
            after("NAME,city,SUM\n"),
            "t.csv, line 5: it repeats the header",
        ),
        (
            b"name;city;sum\nAda;2,50;1.234\n".into(),
            "t.csv, line 2, column \"sum\": \"1.234\" has two readings",
        ),
        (
            after("\r\n\nCy,Bonn\n"),
            "t.csv, line 7: it has 2 cells where the header on line 1 has 3",
        ),
        (after("Cy,Bonn, DE,3\n"), "t.csv, line 5: it has 4 cells"),
        (
            after("Cy,Bonn,\"3\nDi,Bern,4\n"),
            "t.csv, line 5: a quote is never closed",
        ),
        (after(CLEAN), "t.csv, line 5: it repeats the header"),
        (
            [b"\xef\xbb\xbf", CLEAN.as_bytes(), b"Zo\xeb,Bonn,1\n"].concat(),
            "t.csv: line 5 is not UTF-8",
        ),
        (
            format!("a,b,c\n{CLEAN}").into(),
            "t.csv, line 2: it has the column \"name\", but line 1 looks like a header too",
        ),
        (
            CLEAN.replace("City", "Town").into(),
            "t.csv, line 1: there is no column \"city\"; name one of [\"Name\", \"Town\", \"Sum\"]",
        ),
        (
            b"name,city,sum,x;name;city;sum\n".into(),
            "t.csv, line 1: its cells may be parted by ',' or by ';'",
        ),
        (b"Name,NAME,city,sum\n".into(), "several columns \"name\""),
        (b"\n".into(), "t.csv, line 1: there is no header"),
        (b"PK\x03\x04\0\0".into(), "not text"),
    ] {
        let said = read(&bytes, "").unwrap_err();
        assert!(said.contains(words), "{said}");
    }
}

#[test]
fn the_encoding_is_detected_or_named() {
    for (bytes, flags, text) in [
        (&b"Z\xfcrich\r\nK\xf6ln"[..], "", "Zürich\nKöln"),
        (b"\xa39.50\nTroms\xf8", "", "£9.50\nTromsø"),
        (b"\xa3\xf3d\x9f", "--encoding windows-1250", "Łódź"),
    ] {
        let folder = Folder::with(&[("t", &[b"k\n", bytes].concat())]);
        let result = folder.result(&format!("group-by t --by k {flags}"));
        assert_eq!(result, Ok(format!("k\n{text}\n")));
    }
}

#[test]
fn formulas_stay_text_and_the_commands_read_their_own_output() {
    let table = "=k,v\n=1+1,-5\n@SUM(A1),+2.5\n-2+3,-$4\n\t=cmd,-\n''=x,'quoted\n";
    let once = "'=k,v\n'=1+1,-5\n'@SUM(A1),+2.5\n'-2+3,-$4\n'\t=cmd,-\n''=x,'quoted\n";
    let keys = "=k\n=1+1\n@SUM(A1)\n-2+3\n\t=cmd\n''=x\n";
    let folder = Folder::with(&[
        ("t", table.as_bytes()),
        ("once", once.as_bytes()),
        ("keys", keys.as_bytes()),
    ]);
    let lines = |text: &str| crate::sql::sorted(text.lines().map(|line| vec![line.to_owned()]));
    for (line, expected) in [("t", once), ("once", once), ("t --verbatim", table)] {
        let result = folder.result(&format!("join keys {line} --on =k")).unwrap();
        assert_eq!(lines(&result), lines(expected), "{line}");
    }
}

#[test]
fn every_column_of_a_result_has_its_own_name() {
    let folder = Folder::with(&[("t", b"count,name,Name_2\n7,Ann,x\n")]);
    let joined = folder.result("join t t --on count").unwrap();
    assert_eq!(joined, "count,name,Name_2,name_3,Name_2_2\n7,Ann,x,Ann,x\n");
    let again = Folder::with(&[("t", joined.as_bytes())]);
    let grouped = again.result("group-by t --by count --agg count --agg max:name_3");
    assert_eq!(grouped.unwrap(), "count,count_2,max_name_3\n7,1,Ann\n");
}

#[test]
fn a_long_file_is_not_taken_for_another_encoding_by_its_signs_or_by_one_bad_byte() {
    let read = |rows: Vec<u8>| {
        Folder::with(&[("t", &[b"k,v\n", &rows[..]].concat())]).result("group-by t --by k")
    };
    assert_eq!(
        read(b"\xa3293.49,Tesco\n".repeat(1000)).unwrap(),
        "k\n£293.49\n"
    );
    let said = read(["Zürich,1\n".repeat(99).as_bytes(), b"Bern \x96,3\n"].concat()).unwrap_err();
    assert!(said.contains("line 101 is not UTF-8"), "{said}");
    let said = read(b"\xcc\xee\xf1\xea\xe2\xe0 \xe8 \xee\xe1\xeb\xe0\xf1\xf2\xfc,1\n".repeat(50))
        .unwrap_err();
    assert!(said.contains("--encoding windows-1251"), "{said}");
}

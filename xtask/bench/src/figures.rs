//! Turns result files into the manual's generated regions.

use std::fs;
use std::path::Path;
use std::process::Command;

use aleator_bench::report::{self, Piece};
use aleator_bench::results::Target;
use aleator_bench::score::Score;
use aleator_bench::{Results, Suite, distinct};
use aleator_chart::number::{bytes, grouped, rounded};
use aleator_chart::table::{Table, escape_markdown};
use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::manual::Regions;
use crate::model_error;

fn paragraph(sentences: &[String]) -> String {
    escape_markdown(&sentences.join(" "))
}

/// A word for the regions of its times, and their source in words. Those from a GPU are apart from the
/// model's, so neither replaces the other.
fn provenance(results: &Results) -> (&'static str, String) {
    match results.simulated {
        true => ("modelled", "Modelled for an H100 on the simulator".into()),
        false => ("measured", format!("Measured on {}", results.device)),
    }
}

fn score(results: &Results, score: &Score, regions: &mut Regions) {
    let (basis, place) = provenance(results);
    let heap = bytes(results.parameters.heap_bytes as f64);
    let place = format!("{place}, with heaps of {heap}.");
    let mut sentences = [vec![place], score.summary()].concat();
    let table = format!("{}\n\n{}", paragraph(&sentences), score.table().markdown());
    regions.add(format!("table score-{basis}"), table);
    sentences.drain(1..sentences.len() - 1);
    regions.add(format!("text score-{basis}"), paragraph(&sentences));
}

/// The targets of the `lists` suite, if it ran.
fn lists(results: &Results, regions: &mut Regions) {
    let Some(row) = results
        .rows
        .iter()
        .find(|row| row.suite == Suite::Lists.name())
    else {
        return;
    };
    let (basis, place) = provenance(results);
    let is_own = |it: &&Target| {
        results.rows.iter().any(|other| {
            other.suite == row.suite && it.detail.split(',').next() == Some(&other.case)
        })
    };
    let own = Vec::from_iter(results.targets.iter().filter(is_own).cloned());
    let heading = paragraph(&[format!(
        "{place}, with {} threads.",
        grouped(row.point.threads)
    )]);
    regions.add(
        format!("table lists-{basis}"),
        format!("{heading}\n\n{}", tables(&own)),
    );
}

fn benchmarks(results: &Results, regions: &mut Regions) {
    lists(results, regions);
    if let Some(found) = &results.score {
        score(results, found, regions);
    }
    for Piece {
        name,
        caption,
        table,
        svg,
    } in report::pieces(results)
    {
        let table = format!("{caption}\n\n{}", table.markdown());
        regions.add(format!("table {name}"), table.trim_start());
        if let Some(svg) = svg {
            let image = format!("![{caption}](figures/{name}.svg)");
            regions.add(format!("chart {name}"), image);
            regions.charts.insert(name, svg);
        }
    }
}

/// A figure, with its limit if it has one.
fn cell(target: &Target) -> String {
    let found = target.value.map_or("–".into(), rounded);
    let missed = if target.met == Some(false) {
        ", missed"
    } else {
        ""
    };
    match (target.at_most, target.at_least) {
        (Some(most), _) => format!("{found} (≤{}{missed})", rounded(most)),
        (_, Some(least)) => format!("{found} (≥{}{missed})", rounded(least)),
        _ => found,
    }
}

/// The `targets` of any of the commands' JSON.
fn targets(json: &Value) -> Result<String> {
    let targets: Vec<Target> = serde_json::from_value(json["targets"].clone())
        .context("it has no `targets`; give the JSON of a benchmark, or a GPU kit's archive")?;
    Ok(tables(&targets))
}

/// A line a case, and a table for each run of cases that have the same kind of figures.
fn tables(targets: &[Target]) -> String {
    let cases = Vec::from_iter(targets.chunk_by(|a, b| a.detail == b.detail));
    let covers = |one: &[Target], other: &[Target]| {
        (other.iter()).all(|it| one.iter().any(|own| own.name == it.name))
    };
    let table = |cases: &[&[Target]]| {
        let names = distinct(cases.iter().copied().flatten().map(|it| &it.name[..]));
        let line = |case: &&[Target]| {
            let figure = |name: &&str| case.iter().find(|it| it.name == *name).map(cell);
            let cells = names.iter().map(|name| figure(name).unwrap_or_default());
            [case[0].detail.clone()].into_iter().chain(cells).collect()
        };
        Table::new(1, [&["Case"], &names[..]].concat(), cases.iter().map(line)).markdown()
    };
    let runs = cases.chunk_by(|a, b| covers(a, b) || covers(b, a));
    Vec::from_iter(runs.map(table)).join("\n")
}

/// A file in a GPU kit's archive, if its step left one.
fn member(archive: &Path, name: &str) -> Result<Option<String>> {
    let mut tar = Command::new("tar");
    // With a colon in its name, `--file` would take it for a remote one.
    tar.stdin(fs::File::open(archive)?)
        .args(["-xzOf", "-", name]);
    let output = tar.output().context("running tar")?;
    let found = output.status.success().then_some(output.stdout);
    Ok(found.map(String::from_utf8).transpose()?)
}

/// Takes what the kit's steps left, since a GPU may not be had again soon.
fn kit(archive: &Path, regions: &mut Regions) -> Result<()> {
    let summary = member(archive, "summary.txt")?
        .context("it has no summary.txt; give an archive that the GPU kit wrote")?;
    let device = summary.lines().find_map(|it| it.strip_prefix("device: "));
    let device = device.filter(|it| *it != "none" && !it.contains("stand-in"));
    let device = device.context("it is not from a GPU; run the kit on one")?;
    if let Some(text) = member(archive, "pack/results.json")? {
        lists(&Results::from_json(&text)?, regions);
    }
    let mut add = |region, heading: String, body: String| {
        regions.add(region, format!("{}\n\n{body}", escape_markdown(&heading)));
    };
    let lines = summary.lines().map(|line| format!("    {line}\n"));
    add(
        "text hardware",
        format!("The kit has run on {device}:"),
        lines.collect(),
    );
    if let Some(text) = member(archive, "operators/operators.json")? {
        let heading = format!("The operators, measured on {device}:");
        add(
            "table operators-measured",
            heading,
            targets(&serde_json::from_str(&text)?)?,
        );
    }
    if let Some(text) = member(archive, "python.json")?.filter(|it| !it.is_empty()) {
        let heading = format!("Measured on {device}:");
        add(
            "table python-measured",
            heading,
            targets(&serde_json::from_str(&text)?)?,
        );
    }
    let results = member(archive, "score/results.json")?.map(|it| Results::from_json(&it));
    let results = results.transpose()?.unwrap_or_default();
    let Some(measured) = results.score.as_ref().filter(|it| it.overall.is_some()) else {
        eprintln!("note: the archive has no score, so those tables stay; see its logs/score.log");
        return Ok(());
    };
    let (sentence, table) = model_error::report(&results, measured)?;
    println!("{}{sentence}", table.aligned());
    add("table model-error", sentence, table.markdown());
    score(&results, measured, regions);
    Ok(())
}

fn read(file: &Path, regions: &mut Regions) -> Result<()> {
    if file.extension().is_some_and(|it| it == "gz" || it == "tgz") {
        return kit(file, regions);
    }
    let text = fs::read_to_string(file)?;
    let json: Value = serde_json::from_str(&text)?;
    if json.get("empty_launch").is_some() {
        benchmarks(&Results::from_json(&text)?, regions);
    } else {
        let name = file.file_stem().unwrap_or_default().to_string_lossy();
        regions.add(format!("table {name}"), targets(&json)?);
    }
    Ok(())
}

pub fn refresh(root: &Path, files: &[impl AsRef<Path>], list: bool) -> Result<()> {
    let mut regions = Regions::default();
    for file in files.iter().map(AsRef::as_ref) {
        read(file, &mut regions).with_context(|| file.display().to_string())?;
    }
    if list {
        (regions.markdown.keys()).for_each(|region| println!("{region}"));
        return Ok(());
    }
    let filled = regions.write(root)?;
    ensure!(
        !filled.is_empty(),
        "the manual has no region for these results; --list gives the names that they fill"
    );
    println!("rewrote: {}", filled.join(", "));
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::path::{Path, PathBuf};
    use std::process::Command;

    use aleator_bench::{Plan, Results, Suite};

    use crate::manual::Regions;

    /// The archive of a card that takes twice the model's time for everything.
    fn archive(folder: &Path, edit: impl Fn(&mut Results)) -> PathBuf {
        let plan = Plan {
            suites: vec![Suite::Score],
            cases: vec!["single-64".into()],
            allocators: vec!["aleator".into(), "queue".into()],
            threads: vec![256],
            heap_bytes: Some(16 << 20),
            ..Plan::default()
        };
        let mut results = crate::model_error::simulate(plan).unwrap();
        (results.simulated, results.device) = (false, "Card <1>".into());
        for row in &mut results.score.as_mut().unwrap().rows {
            row.time_us.values_mut().for_each(|time| *time *= 2.0);
        }
        edit(&mut results);
        fs::create_dir_all(folder.join("score")).unwrap();
        let json = serde_json::to_string(&results).unwrap();
        fs::write(folder.join("score/results.json"), json).unwrap();
        let summary = format!("device: {}\ndemo: passed\n", results.device);
        fs::write(folder.join("summary.txt"), summary).unwrap();
        let mut tar = Command::new("tar");
        tar.args(["-czf", "kit.tar.gz", "score", "summary.txt"]);
        assert!(tar.current_dir(folder).status().unwrap().success());
        folder.join("kit.tar.gz")
    }

    #[test]
    fn an_archive_fills_the_real_manual_with_its_card_and_the_models_error() {
        let (folder, root) = (tempfile::tempdir().unwrap(), crate::root());
        let (folder, pages) = (
            folder.path(),
            ["README.md", "docs/performance.md", "docs/hardware.md"],
        );
        fs::create_dir(folder.join("docs")).unwrap();
        for page in pages {
            fs::copy(root.join(page), folder.join(page)).unwrap();
        }
        super::refresh(folder, &[archive(folder, |_| {})], false).unwrap();
        let [readme, performance, hardware] =
            pages.map(|it| fs::read_to_string(folder.join(it)).unwrap());
        assert!(readme.contains(
            r"Measured on Card \<1\>, with heaps of 16 MiB. Aleator's time over the best"
        ));
        assert!(hardware.contains("    demo: passed"));
        assert!(
            performance.contains("off by a factor of 2 in"),
            "{performance}"
        );
        let row = performance
            .lines()
            .rfind(|it| it.starts_with("| single-64, warm") && it.ends_with("| 0.5 | 0.5 |"));
        assert!(row.is_some(), "{performance}");
    }

    #[test]
    fn targets_become_a_line_a_case_with_their_limits() {
        let target = |name, detail, value, most: Option<f64>| {
            serde_json::json!({"name": name, "detail": detail, "basis": "counted",
                "value": value, "at_most": most, "met": most.map(|it| value <= it)})
        };
        let json = serde_json::json!({"targets": [
            target("loads", "a", 1.0, None),
            target("loads", "b", 2.0, Some(2.0)),
            target("stores", "b", 4.0, Some(3.0)),
            target("bytes", "c", 5.0, None),
        ]});
        let expected = "| Case | loads | stores |\n|---|--:|--:|\n| a | 1 |  |\n\
            | b | 2 (≤2) | 4 (≤3, missed) |\n\n| Case | bytes |\n|---|--:|\n| c | 5 |\n";
        assert_eq!(super::targets(&json).unwrap(), expected);
    }

    #[test]
    fn an_archive_from_no_gpu_or_another_build_is_refused_and_one_with_no_score_is_not() {
        let folder = tempfile::tempdir().unwrap();
        let read = |edit: fn(&mut Results)| {
            let mut regions = Regions::default();
            let read = super::read(&archive(folder.path(), edit), &mut regions);
            read.map_or_else(
                |it| it.to_string(),
                |()| regions.markdown.into_keys().collect(),
            )
        };
        assert!(read(|it| it.device = "Aleator stand-in".into()).contains("not from a GPU"));
        assert!(read(|it| it.score.as_mut().unwrap().build.clear()).contains("another build"));
        assert_eq!(read(|it| it.score = None), "text hardware");
    }
}

//! What `--check` reports.

use aleator_host::{Device, Finding, Leak, Site};
use serde_json::{Value, json};

use crate::size::counted;
use crate::{console, report};

fn site_json(site: &Site) -> Value {
    let source = (site.source.as_ref()).map(|(file, line)| format!("{file}:{line}"));
    json!({
        "kernel": site.kernel, "block": site.block, "thread": site.thread,
        "ptx_line": site.line, "source": source,
    })
}

pub fn json(findings: &[Finding]) -> Value {
    let each = findings.iter().map(|finding| {
        json!({
            "kind": finding.kind.to_string().replace(' ', "_"),
            "address": finding.address.to_string(),
            "allocation": finding.allocation.map(|start| start.to_string()),
            "size": finding.size,
            "culprit": finding.culprit.as_ref().map(site_json),
            "allocated": finding.allocated.as_ref().map(site_json),
            "freed": finding.freed.as_ref().map(site_json),
            "count": finding.count,
            "message": finding.to_string(),
        })
    });
    each.collect()
}

pub fn leaks_json(leaks: &[Leak]) -> Value {
    let each = leaks.iter().map(|leak| {
        json!({
            "allocations": leak.allocations,
            "bytes": leak.bytes,
            "by_size": report::sizes_json(&leak.by_size),
            "address": leak.example.address.to_string(),
            "allocated": leak.allocated.as_ref().map(site_json),
            "message": leak.to_string(),
        })
    });
    each.collect()
}

/// `fault` may be one of the findings, and is left for the caller to print.
pub fn complain(
    findings: &[Finding],
    leaks: Option<&[Leak]>,
    device: &Device,
    fault: Option<&str>,
    launched: bool,
) {
    let leaked = leaks.unwrap_or_default();
    let messages =
        (findings.iter().map(Finding::to_string)).chain(leaked.iter().map(Leak::to_string));
    for message in messages.filter(|message| Some(message.as_str()) != fault) {
        console::note(format!("error: {message}"));
    }
    let mut sites = (findings.iter())
        .flat_map(|finding| [&finding.culprit, &finding.allocated])
        .chain(leaked.iter().map(|leak| &leak.allocated))
        .flatten();
    if sites.any(|site| site.line.is_some() && site.source.is_none()) {
        console::note("note: compile with -lineinfo to see source lines");
    }
    if fault.is_some() || !launched {
        return;
    }
    if !leaked.is_empty() {
        let [allocations, bytes] = [|it: &Leak| it.allocations, |it: &Leak| it.bytes]
            .map(|part| leaked.iter().map(part).sum());
        let [allocations, bytes] = [counted(allocations, "allocation"), counted(bytes, "byte")];
        console::note(format!(
            "error: {bytes} in {allocations} leaked; free each after its last use"
        ));
    }
    let or_leak = if leaks.is_some() { " or leak" } else { "" };
    console::note(match (findings.len() as u64, device.is_simulator()) {
        (0, _) if !leaked.is_empty() => return,
        (0, true) => format!("no memory error{or_leak} in this run"),
        (0, false) => {
            format!("no bad write or free{or_leak} in this run; --device sim finds bad reads too")
        }
        (found, simulated) => format!(
            "error: {}, counting each set of lines once{}",
            counted(found, "memory error"),
            if simulated {
                ""
            } else {
                "; --device sim stops at the line of a bad access"
            },
        ),
    });
}

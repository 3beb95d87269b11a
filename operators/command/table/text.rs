//! A file's text.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use aleator_frontend::console;
use anyhow::{Result, bail, ensure};
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};

const LARGEST_FILE: u64 = 16 << 30;

pub fn read(path: &Path, encoding: Option<&'static Encoding>) -> Result<String> {
    let (mut file, mut bytes) = (File::open(path)?.take(LARGEST_FILE + 1), Vec::new());
    let too_large = "it is over 16 GiB; split it";
    ensure!(file.get_ref().metadata()?.len() <= LARGEST_FILE, too_large);
    // A device or an archive is told at once, not after reading all of it.
    file.by_ref().take(4096).read_to_end(&mut bytes)?;
    if encoding.unwrap_or(UTF_8).decode(&bytes).0.contains('\0') {
        bail!("it is not text; save it as CSV, or name its --encoding");
    }
    file.read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= LARGEST_FILE, too_large);
    // Given more than this past plain ASCII, the detector is slow, and takes a column of £ for Japanese.
    // `uk` has it prefer Windows-1252 in doubt.
    let sample = (Encoding::ascii_valid_up_to(&bytes) + 512).min(bytes.len());
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..sample], sample == bytes.len());
    let guess = detector.guess(Some(b"uk"), Utf8Detection::Allow);
    let (text, used, is_malformed) = encoding.unwrap_or(guess).decode(&bytes);
    let name = used.name();
    if let Some((before, _)) = text.split_once('\u{fffd}').filter(|_| is_malformed) {
        let line = before.split('\n').count();
        bail!("line {line} is not {name}; save the file in UTF-8, or name its --encoding");
    } else if encoding.is_none() && used == WINDOWS_1252 {
        console::note(format!("note: {} is read as {name}", path.display()));
    } else if encoding.is_none() && !name.starts_with("UTF") {
        bail!("its encoding is in doubt; add `--encoding {name}` or `--encoding windows-1252`");
    }
    Ok(text.into_owned())
}

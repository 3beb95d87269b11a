//! Sizes as people type and read them.

/// Reads `4096`, `64k`, `256MiB` or `1.5 GB`. Every unit is a power of 1,024, as GPU memory's are.
pub fn parse(text: &str) -> Result<u64, String> {
    let advice = "write a size such as 4096, 64k, 256MiB or 1.5GB";
    let text = text.trim();
    if let Some(hex) = text.strip_prefix("0x").or_else(|| text.strip_prefix("0X")) {
        return u64::from_str_radix(hex, 16)
            .map_err(|_| format!("`{text}` is not a size; {advice}"));
    }
    parse_size::Config::new()
        .with_binary()
        .parse_size(text)
        .map_err(|error| match error {
            parse_size::Error::PosOverflow => {
                format!("`{text}` is too large for any device; {advice}")
            }
            _ => format!("`{text}` is not a size; {advice}"),
        })
}

/// Reads a count that is written like a size, such as `1e9`, `64k` or `0x10`, and lies in `LEAST..=MOST`.
pub fn number<const LEAST: u64, const MOST: u64>(text: &str) -> Result<u64, String> {
    let number = parse(text)
        .ok()
        .filter(|number| (LEAST..=MOST).contains(number));
    number.ok_or_else(|| format!("write a whole number from {LEAST} to {MOST}"))
}

/// `1 list`, or `2,000 lists`.
pub fn counted(number: u64, noun: &str) -> String {
    format!(
        "{} {noun}{}",
        count(number),
        if number == 1 { "" } else { "s" }
    )
}

/// `1.50 GiB`, or `12 B`.
pub fn show(bytes: u64) -> String {
    indicatif::BinaryBytes(bytes).to_string()
}

/// `1,048,576`.
pub fn count(number: u64) -> String {
    indicatif::HumanCount(number).to_string()
}

#[cfg(test)]
mod tests {
    use super::parse;

    #[test]
    fn sizes_are_read_in_any_letter_case() {
        for (text, bytes) in [
            ("4096", 4096),
            ("64k", 65536),
            ("256MiB", 256 << 20),
            ("1.5 GB", 3 << 29),
            (" 2mib ", 2 << 20),
            ("0x100", 256),
            ("7B", 7),
        ] {
            assert_eq!(parse(text), Ok(bytes), "{text}");
        }
    }

    #[test]
    fn what_is_no_size_is_refused() {
        for text in [
            "",
            "MiB",
            "-1",
            "1,5GB",
            "12 parsecs",
            "1.2.3",
            "99999999999999999999",
            "1e30",
            "nan",
        ] {
            assert!(parse(text).is_err(), "{text}");
        }
    }
}

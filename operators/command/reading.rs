//! The ways to read a cell as a value.

use chrono::format::{Parsed, StrftimeItems, parse, parse_and_remainder};
use chrono::{Datelike, Month};

/// What stands before a fraction. The other may group the thousands.
#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Mark {
    /// 1,234.5
    Point,
    /// 1.234,5
    Comma,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reading {
    Text,
    Number(Mark),
    /// A number that may have a unit.
    Amount(Mark),
    DayFirst,
    MonthFirst,
}

/// Up to 38 digits, and how many of them follow the point.
pub type Value = (i128, i32);

/// Compares as the value does: by its magnitude, and then by its digits from the left.
pub fn rank((digits, scale): Value) -> (i32, i128) {
    let length = digits.unsigned_abs().checked_ilog10().unwrap_or(0);
    let magnitude = digits.signum() as i32 * (length as i32 - scale + (1 << 30));
    (magnitude, digits * 10i128.pow(37 - length))
}

/// What stands beside the number in `$9.50`, `5 kg` or `CHF 20`, but not in `A12`, `12 Oak` or `Jan 5`.
pub fn unit(cell: &str) -> Option<&str> {
    let unit = cell.trim_matches(|it: char| it.is_numeric() || "+-−().,'’ \u{a0}".contains(it));
    let is_word = unit.bytes().all(|byte| byte.is_ascii_alphabetic());
    let is_code = is_word && unit.len() == 3 && unit == unit.to_uppercase() && cell.contains(' ');
    let is_lower =
        is_word && unit == unit.to_lowercase() && (!cell.starts_with(unit) || cell.contains(' '));
    let is_sign = !is_word && !unit.contains(['/', ':', '#', '_']);
    (matches!(unit.chars().count(), 1..=3) && (is_sign || is_code || is_lower)).then_some(unit)
}

/// Whether a cell that no reading fits may still be money or a date, which text would put in the wrong order.
pub fn resembles_value(cell: &str) -> bool {
    let mut words = cell.split(|it: char| !it.is_alphabetic());
    let is_known = |word: &str| word.parse::<Month>().is_ok() || word == "Rs";
    let has_parts =
        |it: &[u8]| it[0].is_ascii_digit() && b"/,".contains(&it[1]) && it[2].is_ascii_digit();
    let has_sign = cell.contains(|it| matches!(it, '$' | '£' | '¥' | '₠'..='₿'));
    let is_short = cell.len() <= 40 && cell.contains(|it: char| it.is_ascii_digit());
    is_short && (has_sign || words.any(is_known) || cell.as_bytes().windows(3).any(has_parts))
}

impl Reading {
    /// As flags spell it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Text => "text",
            Self::Number(_) | Self::Amount(_) => "number",
            Self::DayFirst => "day-first",
            Self::MonthFirst => "month-first",
        }
    }

    pub fn read(self, cell: &str) -> Option<Value> {
        match self {
            Self::Text => None,
            Self::Number(mark) => number(cell.trim(), mark),
            Self::Amount(mark) => {
                let bare = cell.replacen(unit(cell).unwrap_or(""), "", 1);
                // Accountants put a negative amount in brackets, and write a dash for zero.
                match bare.replace('(', "-").replace([')', ' '], "").trim() {
                    "-" if unit(cell).is_some() => Some((0, 0)),
                    bare => number(bare.trim_end_matches('.'), mark),
                }
            }
            Self::DayFirst => date(cell.trim(), "%d %m"),
            Self::MonthFirst => date(cell.trim(), "%m %d"),
        }
    }
}

fn number(cell: &str, mark: Mark) -> Option<Value> {
    let [point, group] = [['.', ','], [',', '.']][mark as usize];
    let (number, exponent) = cell.split_once(['e', 'E']).unwrap_or((cell, "0"));
    let unsigned = number.strip_prefix(['-', '−', '+']).unwrap_or(number);
    let (whole, fraction) = unsigned.split_once(point).unwrap_or((unsigned, ""));
    let groups = whole.split([group, ' ', '\u{a0}', '\u{202f}', '\'', '’']);
    let first = groups.clone().next()?;
    let is_grouped = (1..=3).contains(&first.len()) && !first.starts_with('0');
    let is_sound = groups.clone().skip(1).all(|it| is_grouped && it.len() == 3);
    let mut digits = groups.chain([fraction]).flat_map(str::chars).peekable();
    digits.peek().filter(|_| is_sound)?;
    let digits = digits.try_fold(0, |sum: i128, digit| {
        (sum < 10i128.pow(37)).then(|| Some(10 * sum + i128::from(digit.to_digit(10)?)))?
    })?;
    let sign = 1 - 2 * i128::from(number.starts_with(['-', '−']));
    let scale = i16::try_from(fraction.len()).ok()? as i32 - exponent.parse::<i16>().ok()? as i32;
    Some((sign * digits, scale))
}

/// A date, a time or both, in seconds. `order` is the format of a day and a month in digits, which `*` stands for.
fn date(cell: &str, order: &str) -> Option<Value> {
    const DAYS: &str = "%Y %m %d|%m %Y|%B %Y|* %y|* %Y|%d %B %y|%d %B %Y|%B %d %Y|%A %B %d %Y|";
    const TIMES: &str = "|%H:%M|%H:%M:%S%.f|%I:%M %p|%I:%M:%S %p|%H:%M %#z|%H:%M:%S%.f %#z";
    let cell = cell.replace(',', "").replacen(['/', '.', '-'], " ", 2);
    DAYS.split('|').find_map(|day| {
        let mut fields = Parsed::new();
        let (start, end) = day.strip_prefix('*').map_or(("", day), |end| (order, end));
        let items = StrftimeItems::new(start).chain(StrftimeItems::new(end));
        let rest = parse_and_remainder(&mut fields, &cell, items).ok()?;
        let mut fields = TIMES.split('|').find_map(|time| {
            let (mut fields, rest) = (fields.clone(), rest.trim_start_matches([' ', 'T']));
            (parse(&mut fields, rest, StrftimeItems::new(time)).ok()).map(|()| fields)
        })?;
        // These fill in only what the cell has left out.
        let _ = (fields.set_month(1), fields.set_day(1), fields.set_offset(0));
        let _ = (fields.set_hour(0), fields.set_minute(0));
        let _ = day.is_empty().then(|| fields.set_year(2000));
        let moment = fields.to_datetime().ok().filter(|it| it.year() >= 1000)?;
        let nanoseconds = i128::from(moment.timestamp_subsec_nanos());
        let seconds = i128::from(moment.timestamp());
        Some((seconds * 1_000_000_000 + nanoseconds, 9))
    })
}

//! The ways to read a cell as a value.

use chrono::Datelike;
use chrono::format::{Parsed, StrftimeItems, parse, parse_and_remainder};

/// What stands before a fraction. The other may group the thousands.
#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Mark {
    /// 1,234.5
    Point,
    /// 1.234,5
    Comma,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reading<'a> {
    Text,
    /// With this unit, such as `$`, or without it.
    Number(Mark, &'a str),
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

/// What stands beside the number in `$9.50`, `5%` or `CHF 20`, but not in the code `A12`.
pub fn unit(cell: &str) -> Option<&str> {
    let unit = cell.trim_matches(|it: char| it.is_numeric() || "+-−().,'’ \u{a0}".contains(it));
    let is_glued = (cell.strip_prefix(unit)).is_some_and(|rest| !rest.starts_with([' ', '\u{a0}']));
    let is_code = is_glued && unit.chars().all(char::is_alphabetic);
    (matches!(unit.chars().count(), 1..=3) && !is_code).then_some(unit)
}

impl Reading<'_> {
    /// As flags spell it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Text => "text",
            Self::Number(..) => "number",
            Self::DayFirst => "day-first",
            Self::MonthFirst => "month-first",
        }
    }

    /// Whether it is the other way to read the same kind of value as `first` does.
    pub fn is_rival_of(self, first: Self) -> bool {
        matches!((first, self), (Self::Number(_, a), Self::Number(_, b)) if a == b)
            || (first, self) == (Self::DayFirst, Self::MonthFirst)
    }

    pub fn read(self, cell: &str) -> Option<Value> {
        match self {
            Self::Text => None,
            Self::Number(mark, "") => number(cell.trim(), mark),
            Self::Number(mark, unit) => {
                // Accountants put a negative amount in brackets.
                let bare = cell.replacen(unit, "", 1).replace('(', "-");
                number(bare.replace([')', ' '], "").trim(), mark)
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

/// A date, a time or both, in seconds. `order` is the format of a day and a month in digits.
fn date(cell: &str, order: &str) -> Option<Value> {
    const DAYS: &str = "%Y %m %d|* %y|* %Y|%d %B %y|%d %B %Y|%B %d %Y|%m %Y|%B %Y|";
    const TIMES: &str = "|%H:%M|%H:%M:%S%.f|%I:%M %p|%I:%M:%S %p|%H:%M %#z|%H:%M:%S%.f %#z";
    let cell = cell.replace(',', "").replacen(['/', '.', '-'], " ", 2);
    DAYS.replace('*', order).split('|').find_map(|day| {
        let mut fields = Parsed::new();
        let rest = parse_and_remainder(&mut fields, &cell, StrftimeItems::new(day)).ok()?;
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
        Some((
            i128::from(moment.timestamp()) * 1_000_000_000 + nanoseconds,
            9,
        ))
    })
}

//! Exact sums and means.

use anyhow::{Context, Result, bail};
use rust_decimal::Decimal;

use crate::column::{Column, agree};
use crate::reading::{Reading, Value};

/// A value that is too wide for one column of the device is split here, into two.
const LOW_BITS: u32 = 48;
/// How many more decimals a mean has than its column.
const MEAN_DECIMALS: u32 = 15;

/// A column's values, as multiples of one power of ten.
pub struct Total {
    /// If there are two, the second is the high one.
    pub parts: Vec<Vec<Option<i64>>>,
    /// How many digits follow the point.
    scale: u32,
}

fn decimal((digits, own): Value, scale: i32) -> Option<Decimal> {
    let digits = digits.checked_mul(10i128.checked_pow((scale - own) as u32)?)?;
    Decimal::try_from_i128_with_scale(digits, scale as u32).ok()
}

impl Total {
    pub fn new(column: &Column<'_>) -> Result<Self> {
        let first = column.readings[0];
        let is_number = |cell| match first {
            Reading::Number(it) | Reading::Amount(it) => Reading::Number(it).read(cell).is_some(),
            _ => false,
        };
        if let Some((row, _)) = column.filled().find(|it| !is_number(it.1)) {
            let cell = column.quote(row);
            bail!(
                "{cell} is not a number with its column's decimal mark and no unit; correct it, or leave it empty for NULL"
            );
        }
        let read = |it: Reading| Vec::from_iter(column.cells().map(|cell| it.read(cell?)));
        let values = agree("", &column.readings, read, |row, value| {
            let value = value
                .and_then(|it| decimal(it, it.1.max(0)))
                .unwrap_or_default();
            (column.quote(row), format!("it is {}", value.normalize()))
        })?;
        let scale = values.iter().flatten().fold(0, |most, it| it.1.max(most));
        let mut units = Vec::new();
        for (row, value) in values.into_iter().enumerate() {
            let too_long = || {
                format!(
                    "{} has over 28 digits, with the {scale} decimals of its column; round the column",
                    column.quote(row)
                )
            };
            let value = value.map(|it| decimal(it, scale).with_context(too_long));
            units.push(value.transpose()?.map(|it| it.mantissa()));
        }
        let part =
            |cut: fn(i128) -> i128| units.iter().map(|it| Some(cut((*it)?) as i64)).collect();
        let parts = match units.iter().flatten().all(|&it| i64::try_from(it).is_ok()) {
            true => vec![part(|it| it)],
            false => vec![
                part(|it| it & ((1 << LOW_BITS) - 1)),
                part(|it| it >> LOW_BITS),
            ],
        };
        let scale = scale as u32;
        Ok(Self { parts, scale })
    }

    /// The sum of the parts' sums, or with a `count` their mean. `None` is an overflow.
    pub fn show(&self, [low, high]: [i128; 2], count: Option<u64>) -> Option<String> {
        let sum = low.checked_add(high.checked_mul(1 << LOW_BITS)?)?;
        let total = Decimal::try_from_i128_with_scale(sum, self.scale).ok()?;
        Some(match (count, self.scale, self.parts.len()) {
            (Some(count), ..) => total
                .checked_div(count.into())?
                .round_dp(self.scale + MEAN_DECIMALS)
                .normalize()
                .to_string(),
            (None, 0, 1) => i64::try_from(sum).ok()?.to_string(),
            _ => total.to_string(),
        })
    }
}

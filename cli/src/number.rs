//! Numbers as people type them: `1_000`, `1e9`, `2.5E3`, `0xFF`.

use anyhow::{Context, Result, anyhow, ensure};
use std::any::type_name;
use std::str::FromStr;

/// A whole number, exactly.
pub fn integer<T: TryFrom<u128> + TryFrom<i128>>(text: &str) -> Result<T> {
    let plain = text.trim().replace('_', "").to_ascii_lowercase();
    let negative = plain.starts_with('-');
    let digits = plain.strip_prefix(['-', '+']).unwrap_or(&plain);
    let size = match digits.strip_prefix("0x") {
        Some(hex) => Some(u128::from_str_radix(hex, 16).with_context(|| not_a_number(text))?),
        None => decimal(digits, text)?,
    };
    let value = size.and_then(|size| match negative {
        true => T::try_from(0_i128.checked_sub_unsigned(size)?).ok(),
        false => T::try_from(size).ok(),
    });
    value.ok_or_else(|| match negative && type_name::<T>().starts_with('u') {
        true => anyhow!("{text} must not be negative"),
        false => anyhow!("{text} does not fit in {}", type_name::<T>()),
    })
}

/// `None` if the number is too large.
fn decimal(digits: &str, text: &str) -> Result<Option<u128>> {
    let (significand, exponent) = digits.split_once('e').unwrap_or((digits, "0"));
    let (whole, fraction) = significand.split_once('.').unwrap_or((significand, ""));
    let all = format!("{whole}{fraction}");
    ensure!(!all.is_empty() && all.bytes().all(|c| c.is_ascii_digit()), not_a_number(text));
    let exponent: i32 = exponent.parse().map_err(|_| anyhow!(not_a_number(text)))?;

    let leading = all.trim_end_matches('0');
    if leading.is_empty() {
        return Ok(Some(0));
    }
    let zeros = i64::from(exponent) + whole.len() as i64 - leading.len() as i64;
    let zeros = u32::try_from(zeros).map_err(|_| anyhow!("{text} must be a whole number"))?;
    Ok(leading.parse().ok().zip(10_u128.checked_pow(zeros)).and_then(|(a, b)| b.checked_mul(a)))
}

/// A float, rounded once from the text.
pub fn float<T: FromStr>(text: &str) -> Result<T> {
    text.trim().replace('_', "").parse().map_err(|_| anyhow!(not_a_number(text)))
}

/// Numbers between commas.
pub fn list<T>(text: &str, parse: impl Fn(&str) -> Result<T>) -> Result<Vec<T>> {
    let items = text.split(',').filter(|_| !text.trim().is_empty());
    items
        .enumerate()
        .map(|(i, item)| parse(item).with_context(|| format!("at index {i}")))
        .collect()
}

fn not_a_number(text: &str) -> String {
    format!("{text:?} is not a number")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn integers_are_read_exactly() {
        let cases = [
            ("1e9", 1_000_000_000),
            ("1_000", 1000),
            ("2.5E3", 2500),
            ("+7", 7),
            ("-0", 0),
            ("-1e2", -100),
            ("0xFF", 255),
            ("1200e-2", 12),
            ("9007199254740993", 9_007_199_254_740_993),
            ("1.000000000000000001e18", 1_000_000_000_000_000_001),
            ("-170141183460469231731687303715884105728", i128::MIN),
        ];
        for (text, value) in cases {
            assert_eq!(integer::<i128>(text).unwrap(), value, "{text}");
        }
    }

    #[test]
    fn bad_integers_say_why() {
        let cases = [
            ("1.5", "whole"),
            ("-1", "negative"),
            ("256", "fit in u8"),
            ("1e99", "fit in u8"),
            ("", "not a number"),
            ("1e", "not a number"),
            ("ten", "not a number"),
        ];
        for (text, reason) in cases {
            assert!(integer::<u8>(text).unwrap_err().to_string().contains(reason), "{text}");
        }
    }
}

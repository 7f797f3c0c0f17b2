//! Numbers as people type them: `1_000`, `1e9`, `2.5E3`, `0xFF`.

use anyhow::{Context, Result, ensure};
use std::any::type_name;
use std::fmt;
use std::str::FromStr;

/// Text that is not a number of the type that its flag needs.
#[derive(Debug)]
pub struct BadNumber(String);

impl fmt::Display for BadNumber {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for BadNumber {}

/// A whole number, exactly.
pub fn integer<T: TryFrom<u128> + TryFrom<i128>>(text: &str) -> Result<T> {
    let (sign, digits) = split_sign(text);
    let size = match digits.strip_prefix("0x") {
        Some(hex) => hexadecimal(hex, text)?,
        None => decimal(&digits, text)?,
    };
    let value = size.and_then(|size| match sign {
        '-' => T::try_from(0_i128.checked_sub_unsigned(size)?).ok(),
        _ => T::try_from(size).ok(),
    });
    Ok(value.ok_or_else(|| match sign == '-' && type_name::<T>().starts_with('u') {
        true => BadNumber(format!("{text} must not be negative")),
        false => too_large::<T>(text),
    })?)
}

/// A word of 32 or 64 bits, where a negative number stands for its two's complement, as in C.
pub fn word<T: TryFrom<u128> + TryFrom<i128>>(text: &str) -> Result<T> {
    let (value, words) = (integer::<i128>(text)?, 1_i128 << (8 * size_of::<T>()));
    let wrapped = if (-words / 2..0).contains(&value) { value + words } else { value };
    Ok(T::try_from(wrapped).map_err(|_| too_large::<T>(text))?)
}

/// A float, rounded once from the text.
pub fn float<T: FromStr>(text: &str) -> Result<T> {
    let (sign, mut digits) = split_sign(text);
    if let Some(hex) = digits.strip_prefix("0x") {
        digits = hexadecimal(hex, text)?.ok_or_else(|| too_large::<u128>(text))?.to_string();
    }
    Ok(format!("{sign}{digits}").parse().map_err(|_| not_a_number(text))?)
}

/// The sign, and the rest in lower case without underscores.
fn split_sign(text: &str) -> (char, String) {
    let mut plain = text.trim().replace('_', "").to_ascii_lowercase();
    (if plain.starts_with(['-', '+']) { plain.remove(0) } else { '+' }, plain)
}

/// `None` if the number is too large.
fn hexadecimal(digits: &str, text: &str) -> Result<Option<u128>> {
    ensure!(
        !digits.is_empty() && digits.bytes().all(|c| c.is_ascii_hexdigit()),
        not_a_number(text)
    );
    Ok(u128::from_str_radix(digits, 16).ok())
}

/// `None` if the number is too large.
fn decimal(digits: &str, text: &str) -> Result<Option<u128>> {
    let (significand, exponent) = digits.split_once('e').unwrap_or((digits, "0"));
    let (whole, fraction) = significand.split_once('.').unwrap_or((significand, ""));
    let all = format!("{whole}{fraction}");
    ensure!(!all.is_empty() && all.bytes().all(|c| c.is_ascii_digit()), not_a_number(text));
    let exponent: i32 = exponent.parse().map_err(|_| not_a_number(text))?;

    let leading = all.trim_end_matches('0');
    if leading.is_empty() {
        return Ok(Some(0));
    }
    let zeros = i64::from(exponent) + whole.len() as i64 - leading.len() as i64;
    let zeros =
        u32::try_from(zeros).map_err(|_| BadNumber(format!("{text} must be a whole number")))?;
    Ok(leading.parse().ok().zip(10_u128.checked_pow(zeros)).and_then(|(a, b)| b.checked_mul(a)))
}

/// Numbers between commas.
pub fn list<T>(text: &str, parse: impl Fn(&str) -> Result<T>) -> Result<Vec<T>> {
    let items = text.split(',').filter(|_| !text.trim().is_empty());
    items
        .enumerate()
        .map(|(i, item)| parse(item).with_context(|| format!("at index {i}")))
        .collect()
}

/// Lists of floats, between semicolons, on lines of their own, or in brackets as Python prints them.
pub fn table(text: &str) -> Result<Vec<Vec<f64>>> {
    let text = text.replace("],", ";").replace(['[', ']'], "");
    let rows = Vec::from_iter(text.split([';', '\n']).filter(|row| !row.trim().is_empty()));
    let read = |(i, row): (usize, &&str)| match rows.len() {
        1 => list(row, float),
        _ => list(row, float).with_context(|| format!("in row {i}")),
    };
    rows.iter().enumerate().map(read).collect()
}

fn not_a_number(text: &str) -> BadNumber {
    BadNumber(format!("{text:?} is not a number"))
}

fn too_large<T>(text: &str) -> BadNumber {
    BadNumber(format!("{text} does not fit in {}", type_name::<T>()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn integers_and_floats_share_their_spellings() {
        let cases = [
            ("1e9", 1_000_000_000),
            ("1_000", 1000),
            ("2.5E3", 2500),
            ("+7", 7),
            ("-0", 0),
            ("-1e2", -100),
            ("0xFF", 255),
            ("-0X1_0", -16),
            ("1200e-2", 12),
            ("9007199254740993", 9_007_199_254_740_993),
            ("1.000000000000000001e18", 1_000_000_000_000_000_001),
            ("-170141183460469231731687303715884105728", i128::MIN),
        ];
        for (text, value) in cases {
            assert_eq!(integer::<i128>(text).unwrap(), value, "{text}");
            assert_eq!(float::<f64>(text).unwrap(), value as f64, "{text}");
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
            ("0x+F", "not a number"),
            ("--1", "not a number"),
        ];
        for (text, reason) in cases {
            assert!(integer::<u8>(text).unwrap_err().to_string().contains(reason), "{text}");
        }
    }
}

//! `lanerand hist`.

use crate::chart::bar;
use crate::number::integer;
use crate::source::{Consumer, Source, for_each_chunk};
use crate::value::Value;
use anyhow::{Result, ensure};
use clap::Args;
use lanerand::Moments;
use std::io::{self, Write};

#[derive(Args)]
pub struct Histogram {
    /// How many values, or rows
    #[arg(long, short = 'n', value_name = "N", default_value = "1e6", value_parser = integer::<u64>, allow_hyphen_values = true)]
    count: u64,
    /// The most bins to draw, apart from one for each tail
    #[arg(long, value_name = "N", default_value = "20", value_parser = integer::<usize>, allow_hyphen_values = true)]
    bins: usize,
    /// Which value of each row to draw, from 0, if the distribution has rows
    #[arg(long, value_name = "J", default_value = "0", value_parser = integer::<usize>, allow_hyphen_values = true)]
    column: usize,
}

/// How many values the bins are fitted to.
const FIRST_SAMPLE: usize = 1 << 16;

impl Consumer for Histogram {
    fn consume<T: Value>(self, source: &mut dyn Source<T>) -> Result<()> {
        ensure!(self.count > 0, "count must be at least 1, but is 0");
        ensure!(
            (1..=1000).contains(&self.bins),
            "bins must be from 1 to 1000, but is {}",
            self.bins
        );
        let (column, columns) = (self.column, source.columns().unwrap_or(1));
        ensure!(column < columns, "column must be below {columns}, but is {column}");
        let count = source.start(Some(self.count.into()))?;
        let (mut tally, mut waiting, mut left) = (None, Vec::new(), count);
        for_each_chunk(source, count, true, |rows| {
            waiting.extend(rows.chunks_exact(columns).map(|row| row[column]));
            left -= (rows.len() / columns) as u128;
            if waiting.len() >= FIRST_SAMPLE || left == 0 {
                tally.get_or_insert_with(|| Tally::fitted_to(&waiting, self.bins)).add(&waiting);
                waiting.clear();
            }
            Ok(())
        })?;
        let out = &mut io::stdout().lock();
        if columns > 1 {
            writeln!(out, "column {column} of 0 to {}", columns - 1)?;
        }
        Ok(tally.expect("there is a value").without_short_tails().draw(out)?)
    }
}

struct Tally<T> {
    /// The lower edge of the first bin. Moments are of the distance from it, in units of `width`.
    origin: T,
    width: f64,
    /// The values below the bins, those in each, and those above.
    counts: Vec<u64>,
    /// How far the two tails reach from `origin`, in units of `width`.
    extremes: (f64, f64),
    moments: Moments,
}

impl<T: Value> Tally<T> {
    const IS_FLOAT: bool = T::KIND == 'f';

    /// Bins for all but the far tails of a first sample.
    fn fitted_to(sample: &[T], bins: usize) -> Self {
        let mut sorted: Vec<T> =
            sample.iter().copied().filter(|x| x.to_f64().is_finite()).take(FIRST_SAMPLE).collect();
        sorted.sort_unstable_by(|a, b| a.partial_cmp(b).expect("no value is NaN"));
        let quantiles = |one_in: usize| {
            let (cut, zero) = (sorted.len() / one_in, T::zeroed());
            (*sorted.get(cut).unwrap_or(&zero), *sorted.iter().nth_back(cut).unwrap_or(&zero))
        };
        // A heavy tail must not squeeze the bulk into one bin.
        let half_span = |(low, high): (T, T)| high.to_f64() / 2.0 - low.to_f64() / 2.0;
        let bulk = half_span(quantiles(5));
        let ranges = [usize::MAX, 2000, 200, 50].map(quantiles);
        let fitting =
            ranges.into_iter().find(|&range| half_span(range) <= 7.0 * bulk || bulk == 0.0);
        let (low, high) = fitting.unwrap_or(ranges[3]);

        let (width, bins) = if Self::IS_FLOAT {
            let width = (half_span((low, high)) / bins as f64 * 2.000_001).min(f64::MAX);
            if width > 0.0 { (width, bins) } else { (1.0, 1) }
        } else {
            let span = high.minus(low) + 1.0;
            let width = (span / bins as f64).ceil();
            (width, (span / width).ceil() as usize)
        };
        Self {
            origin: low,
            width,
            counts: vec![0; bins + 2],
            extremes: (0.0, 0.0),
            moments: Moments::new(),
        }
    }

    fn add(&mut self, values: &[T]) {
        let (origin, width, last) = (self.origin, self.width, self.counts.len() - 1);
        let place = |value: &T| match value.minus(origin) {
            distance if distance.is_finite() => distance / width,
            _ => value.to_f64() / width - origin.to_f64() / width,
        };
        let mut places = Vec::new();
        for values in values.chunks(4096) {
            places.clear();
            places.extend(values.iter().map(place));
            self.moments.add(&places);
            for &place in &places {
                let row = if place < 0.0 { 0 } else { (place as usize).min(last - 1) + 1 };
                self.counts[row] += 1;
                if row == 0 || row == last {
                    self.extremes = (self.extremes.0.min(place), self.extremes.1.max(place));
                }
            }
        }
    }

    /// Joins a tail to its neighbour if it ends within the rounding of their edge's label. Else a
    /// chart of positive values could have a row "below 0".
    fn without_short_tails(mut self) -> Self {
        let (last, (least, greatest)) = (self.counts.len() - 1, self.extremes);
        for (tail, bin, length) in [(0, 1, -least), (last, last - 1, greatest - (last - 1) as f64)]
        {
            if Self::IS_FLOAT && length < 0.01 {
                self.counts[bin] += std::mem::take(&mut self.counts[tail]);
            }
        }
        self
    }

    fn label(&self, row: usize) -> String {
        let edge = |bin: usize, less: f64| {
            if Self::IS_FLOAT {
                return rounded(
                    (self.origin.to_f64() / self.width + bin as f64) * self.width,
                    self.width,
                );
            }
            let mut text = Vec::new();
            self.origin.plus(bin as f64 * self.width - less).write_text(&mut text);
            String::from_utf8_lossy(&text).into_owned()
        };
        match row {
            0 => format!("below {}", edge(0, 0.0)),
            _ if row == self.counts.len() - 1 => format!("from {}", edge(row - 1, 0.0)),
            _ if !Self::IS_FLOAT && self.width == 1.0 => edge(row - 1, 0.0),
            _ => format!("{} to {}", edge(row - 1, 0.0), edge(row, 1.0)),
        }
    }

    fn draw(&self, out: &mut impl Write) -> io::Result<()> {
        let is_shown =
            |row: &usize| self.counts[*row] > 0 || (1..self.counts.len() - 1).contains(row);
        let rows: Vec<_> = (0..self.counts.len())
            .filter(is_shown)
            .map(|row| (self.label(row), self.counts[row]))
            .collect();
        let label_width = rows.iter().map(|(label, _)| label.len()).max().unwrap_or(0);
        let largest = rows.iter().map(|&(_, count)| count).max().unwrap_or(0);
        let total = self.moments.count();
        for (label, count) in rows {
            let percent = 100.0 * count as f64 / total as f64;
            writeln!(
                out,
                "{label:>label_width$} {percent:7.3}% {}",
                bar(count as f64, largest as f64)
            )?;
        }
        let mean = (self.origin.to_f64() / self.width + self.moments.mean()) * self.width;
        let deviation = self.moments.standard_deviation() * self.width;
        let [mean, deviation] = [mean, deviation].map(|value| rounded(value, deviation / 1000.0));
        writeln!(out, "count {total}  mean {mean}  deviation {deviation}")
    }
}

/// `value` with enough digits to show a tenth of `step`.
fn rounded(value: f64, step: f64) -> String {
    let decimals = 1.0 - step.log10().floor();
    if !value.is_finite() {
        "undefined".to_owned()
    } else if !decimals.is_finite() {
        format!("{value:?}")
    } else if decimals <= 8.0 && value.abs() < 1e12 {
        format!("{value:.*}", decimals as usize)
    } else {
        format!("{value:.*e}", ((value.abs().log10().floor() + decimals) as usize).min(16))
    }
}

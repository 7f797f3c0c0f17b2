//! Writing values as text, raw bytes or a NumPy file.

use crate::destination::Destination;
use crate::number::integer;
use crate::source::{Consumer, Source, for_each_chunk};
use crate::value::Value;
use anyhow::{Result, ensure};
use clap::{Args, ValueEnum};
use rayon::prelude::*;
use std::path::PathBuf;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    /// One value a line, or a row with commas; floats read back exactly
    Text,
    /// Little-endian bytes
    Raw,
    /// A NumPy array
    Npy,
}

#[derive(Args)]
pub struct Output {
    /// How many values, or rows of a table [default: 10 as text, and no end as raw]
    #[arg(long, short = 'n', value_name = "N", value_parser = integer::<u128>, allow_hyphen_values = true)]
    count: Option<u128>,
    /// How to write them [default: text, or npy for a file named so]
    #[arg(long, ignore_case = true)]
    format: Option<Format>,
    /// Write to a file, which is replaced only once the new one is complete
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
}

/// How many values one thread turns into text at a time.
const TEXT_PIECE: usize = 1 << 14;

impl Consumer for Output {
    fn consume<T: Value>(self, source: &mut dyn Source<T>) -> Result<()> {
        let extension = self.output.as_ref().and_then(|path| path.extension());
        let named_npy = extension.is_some_and(|extension| extension.eq_ignore_ascii_case("npy"));
        let format = self.format.unwrap_or(if named_npy { Format::Npy } else { Format::Text });
        let wanted = self.count.or((format == Format::Text).then_some(10));
        if format == Format::Npy {
            ensure!(wanted.is_some(), "npy output needs --count");
            ensure!(size_of::<T>() <= 8, "npy has no 128-bit integers; use --format raw or text");
        }

        let mut destination = Destination::open(self.output.as_deref())?;
        ensure!(
            format == Format::Text || !destination.is_terminal(),
            "binary output would garble the terminal; pipe it to a program, or use -o FILE"
        );
        ensure!(wanted.is_some() || !destination.is_file(), "raw output to a file needs --count");
        let count = source.start(wanted)?;
        if format == Format::Npy {
            destination.write(&npy_header::<T>(count, source.columns()))?;
        }

        let show_progress = wanted.is_some() && !destination.is_terminal();
        let (mut texts, columns) = (Vec::new(), source.columns().unwrap_or(1));
        let piece_len = TEXT_PIECE.next_multiple_of(columns);
        for_each_chunk(source, count, show_progress, |values| {
            if format != Format::Text {
                return destination.write(bytemuck::cast_slice(values));
            }
            texts.resize(values.len().div_ceil(piece_len), Vec::new());
            let write = |(values, text)| write_lines(values, columns, text);
            match &mut texts[..] {
                // A short job is done before threads would have started.
                [text] => write((values, text)),
                texts => values.par_chunks(piece_len).zip(texts).for_each(write),
            }
            texts.iter().try_for_each(|text| destination.write(text))
        })?;
        destination.commit()
    }
}

fn write_lines<T: Value>(values: &[T], columns: usize, text: &mut Vec<u8>) {
    // Neighbouring vectors share a cache line, so the length is kept away from them meanwhile.
    let mut lines = std::mem::take(text);
    lines.clear();
    for (value, column) in values.iter().zip((0..columns).cycle()) {
        value.write_text(&mut lines);
        lines.push(if column + 1 < columns { b',' } else { b'\n' });
    }
    *text = lines;
}

/// Version 1.0 of the format, padded to 128 bytes.
fn npy_header<T: Value>(count: u128, columns: Option<usize>) -> Vec<u8> {
    let (order, size) = (if size_of::<T>() == 1 { '|' } else { '<' }, size_of::<T>());
    let shape = columns.map_or(format!("({count},)"), |columns| format!("({count}, {columns})"));
    let fields =
        format!("'descr': '{order}{}{size}', 'fortran_order': False, 'shape': {shape}", T::KIND);
    let text = format!("{:<117}\n", format!("{{{fields}}}"));
    [b"\x93NUMPY\x01\x00", &(text.len() as u16).to_le_bytes()[..], text.as_bytes()].concat()
}

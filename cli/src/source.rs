//! The way from a source of values to their consumer, in bounded memory.

use crate::value::Value;
use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use std::time::{Duration, Instant};

/// How many values are held at once, which bounds the memory in use.
const CHUNK: usize = 1 << 19;

/// Where values come from.
pub trait Source<T> {
    /// The length of a row, if the values make a table. Counts are then of rows, and each fill is
    /// of whole ones.
    fn columns(&self) -> Option<usize> {
        None
    }
    /// Returns how many of `count` values there will be: all, or an error. `None` asks for as many
    /// as there are. A consumer calls it once it has checked its own flags.
    fn start(&mut self, count: Option<u128>) -> Result<u128>;
    fn fill(&mut self, out: &mut [T]);
}

/// Gives `count` values or rows to `f` a chunk at a time, with a progress bar if it is slow.
pub fn for_each_chunk<T: Value>(
    source: &mut dyn Source<T>,
    count: u128,
    show_progress: bool,
    mut f: impl FnMut(&[T]) -> Result<()>,
) -> Result<()> {
    let columns = source.columns().unwrap_or(1);
    let most = count.min(CHUNK.div_ceil(columns) as u128);
    let mut buffer = bytemuck::zeroed_vec(most as usize * columns);
    let (started, mut bar, mut done) = (Instant::now(), None, 0);
    while done < count {
        let rows = (count - done).min(most);
        let chunk = &mut buffer[..rows as usize * columns];
        source.fill(chunk);
        f(chunk)?;
        done += rows;
        if show_progress && started.elapsed() > Duration::from_millis(500) {
            bar.get_or_insert_with(|| progress_bar(count)).set_position(done as u64);
        }
    }
    Ok(())
}

fn progress_bar(count: u128) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {percent:>3}% {eta} left");
    ProgressBar::new(count.try_into().unwrap_or(u64::MAX))
        .with_style(style.expect("the template is valid"))
        .with_finish(ProgressFinish::AndClear)
}

/// Something that takes values of any type.
pub trait Consumer {
    fn consume<T: Value>(self, source: &mut dyn Source<T>) -> Result<()>;
}

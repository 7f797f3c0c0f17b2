//! Bars for charts in the terminal.

const WIDTH: usize = 40;

/// A bar of up to 40 columns, to the nearest eighth. Anything above zero is visible.
pub fn bar(value: f64, largest: f64) -> String {
    let eighths =
        ((value / largest * (8 * WIDTH) as f64).round() as usize).max(usize::from(value > 0.0));
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
}

//! The results as a Markdown table: a row a measure, a column a library size.

use std::fmt;
use std::time::Duration;

use crate::measures::Timed;

/// Stands for a count whose tool is not installed.
const MISSING: &str = "-";

#[derive(Default)]
pub struct Table {
    sizes: Vec<usize>,
    rows: Vec<(&'static str, Vec<String>)>,
}

impl Table {
    pub fn start_column(&mut self, size: usize) {
        self.sizes.push(size);
    }

    pub fn text(&mut self, measure: &'static str, cell: String) {
        match self.rows.iter_mut().find(|(name, _)| *name == measure) {
            Some((_, cells)) => cells.push(cell),
            None => self.rows.push((measure, vec![cell])),
        }
    }

    pub fn time(&mut self, measure: &'static str, time: Duration) {
        self.text(measure, readable(time));
    }

    pub fn timed(&mut self, measure: &'static str, timed: Timed) {
        self.share(measure, timed.time, timed.floor);
    }

    pub fn share(&mut self, measure: &'static str, time: Duration, whole: Duration) {
        let ratio = three_digits(time.div_duration_f64(whole));
        self.text(measure, format!("{} ({ratio}×)", readable(time)));
    }

    pub fn count(&mut self, measure: &'static str, count: Option<u64>) {
        self.text(measure, count.map_or(MISSING.into(), grouped));
    }

    pub fn memory(&mut self, measure: &'static str, kibibytes: Option<u64>) {
        let megabytes = |kibibytes| three_digits(kibibytes as f64 * 1024.0 / 1e6) + " MB";
        self.text(measure, kibibytes.map_or(MISSING.into(), megabytes));
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sizes: Vec<_> = self.sizes.iter().map(|&size| grouped(size as u64)).collect();
        writeln!(f, "| Skills | {} |\n|---|{}", sizes.join(" | "), "--:|".repeat(sizes.len()))?;
        self.rows.iter().try_for_each(|(name, row)| writeln!(f, "| {name} | {} |", row.join(" | ")))
    }
}

pub fn readable(time: Duration) -> String {
    match time.as_secs_f64() {
        seconds @ 1.0.. => three_digits(seconds) + " s",
        seconds @ 0.001.. => three_digits(seconds * 1e3) + " ms",
        seconds => format!("{:.0} µs", seconds * 1e6),
    }
}

pub fn grouped(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

fn three_digits(value: f64) -> String {
    let decimals = usize::from(value < 100.0) + usize::from(value < 10.0);
    format!("{value:.decimals$}")
}

//! The results as a Markdown table: a row a measure, a column a library size.
//!
//! A cell is filled once in each run, and shows the median.

use std::collections::BTreeMap;
use std::fmt;
use std::time::Duration;

use crate::measures::Timed;

/// Stands for a count whose tool is not installed.
const MISSING: &str = "-";

#[derive(Default)]
pub struct Table {
    /// The number of skills in the column that is being filled.
    pub size: usize,
    rows: Vec<(&'static str, BTreeMap<usize, Vec<Figure>>)>,
}

struct Figure {
    /// What the runs are ordered by: the ratio, if there is one.
    value: f64,
    time: Option<Duration>,
    text: String,
}

impl Table {
    pub fn time(&mut self, measure: &'static str, time: Duration) {
        self.add(measure, time.as_secs_f64(), Some(time), readable(time));
    }

    pub fn timed(&mut self, measure: &'static str, timed: Timed) {
        self.share(measure, timed.time, timed.floor);
    }

    pub fn share(&mut self, measure: &'static str, time: Duration, whole: Duration) {
        let ratio = time.div_duration_f64(whole);
        let text = format!("{} ({}×)", readable(time), three_digits(ratio));
        self.add(measure, ratio, Some(time), text);
    }

    pub fn count(&mut self, measure: &'static str, count: Option<u64>) {
        self.add(measure, count.unwrap_or(0) as f64, None, count.map_or(MISSING.into(), grouped));
    }

    pub fn memory(&mut self, measure: &'static str, kibibytes: Option<u64>) {
        let megabytes = kibibytes.map(|it| it as f64 * 1024.0 / 1e6);
        let text = megabytes.map_or(MISSING.into(), |it| three_digits(it) + " MB");
        self.add(measure, megabytes.unwrap_or(0.0), None, text);
    }

    /// A row's times, each with its number of skills.
    pub fn times(&self, measure: &str) -> Vec<(usize, Duration)> {
        let cells = self.rows.iter().filter(|(name, _)| *name == measure).flat_map(|it| &it.1);
        cells.filter_map(|(&size, runs)| Some((size, middle(runs).time?))).collect()
    }

    fn add(&mut self, measure: &'static str, value: f64, time: Option<Duration>, text: String) {
        let row = self.rows.iter().position(|(name, _)| *name == measure).unwrap_or_else(|| {
            self.rows.push((measure, BTreeMap::new()));
            self.rows.len() - 1
        });
        let runs = self.rows[row].1.entry(self.size).or_default();
        runs.insert(runs.partition_point(|it| it.value < value), Figure { value, time, text });
    }
}

fn middle(runs: &[Figure]) -> &Figure {
    &runs[runs.len() / 2]
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some((_, first)) = self.rows.first() else { return Ok(()) };
        let sizes: Vec<_> = first.keys().map(|&size| grouped(size as u64)).collect();
        writeln!(f, "| Skills | {} |\n|---|{}", sizes.join(" | "), "--:|".repeat(sizes.len()))?;
        for (name, row) in &self.rows {
            let cells: Vec<_> = row.values().map(|runs| middle(runs).text.as_str()).collect();
            writeln!(f, "| {name} | {} |", cells.join(" | "))?;
        }
        Ok(())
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

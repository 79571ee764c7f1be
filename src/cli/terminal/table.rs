//! Aligned columns. On a terminal text is cut to fit, the last column first; in a pipe nothing is cut.
//!
//! A name or a path is never cut, since it is there to be copied. One that is too long for its
//! column gets a line to itself, and the rest of its row goes on below.

use std::fmt::Write as _;
use std::io::{self, Write};

use anstyle::Style;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::{BOLD, PLAIN};
use crate::base::inert;

/// The first column with one of these headings is what a row is about, and stays whole.
const NEVER_CUT: [&str; 5] = ["name", "skill", "source", "path", "project"];
const GAP: usize = 2;
/// A column narrower than this says nothing, so the line wraps instead.
const MIN_WIDTH: usize = 8;
/// The last column keeps one part in this many of the width before any other is cut.
const LAST_COLUMN_SHARE: usize = 4;
/// It keeps only this much, if that makes everything else fit.
const MIN_LAST_WIDTH: usize = 12;

pub struct Table<const COLUMNS: usize> {
    rows: Vec<(Style, [String; COLUMNS])>,
    right_aligned: [bool; COLUMNS],
}

impl<const COLUMNS: usize> Table<COLUMNS> {
    pub fn new(headings: [&str; COLUMNS]) -> Self {
        Self { rows: vec![(BOLD, headings.map(String::from))], right_aligned: [false; COLUMNS] }
    }

    /// For columns of numbers, counted from 0.
    #[must_use]
    pub fn align_right(mut self, columns: impl IntoIterator<Item = usize>) -> Self {
        columns.into_iter().for_each(|column| self.right_aligned[column] = true);
        self
    }

    /// Cells may hold foreign text: they are made inert here.
    pub fn row(&mut self, cells: [&str; COLUMNS]) {
        self.styled_row(PLAIN, cells);
    }

    pub fn styled_row(&mut self, style: Style, cells: [&str; COLUMNS]) {
        self.rows.push((style, cells.map(|cell| inert::line(cell, usize::MAX))));
    }

    pub fn print(&self) -> io::Result<()> {
        anstream::stdout().write_all(self.render(super::width()).as_bytes())
    }

    fn whole_column(&self) -> Option<usize> {
        self.rows[0].1.iter().position(|heading| NEVER_CUT.contains(&heading.as_str()))
    }

    /// When space is short, a column that holds nothing gets none.
    fn widths(&self, max_width: usize) -> [usize; COLUMNS] {
        let mut widths: [usize; COLUMNS] = std::array::from_fn(|column| {
            self.rows.iter().map(|(_, cells)| cells[column].width()).max().unwrap_or(0)
        });
        let total = |widths: &[usize]| {
            widths.iter().filter(|width| **width > 0).map(|width| width + GAP).sum::<usize>()
        };
        let excess = |widths: &[usize]| total(widths).saturating_sub(max_width.saturating_add(GAP));
        for column in 0..COLUMNS {
            let mut cells = self.rows[1..].iter().map(|(_, cells)| cells[column].as_str());
            if excess(&widths) > 0 && cells.all(|cell| matches!(cell, "" | "-")) {
                widths[column] = 0;
            }
        }
        // A little less of the last column is better than rows that break after their names.
        if widths[COLUMNS - 1] >= excess(&widths) + MIN_LAST_WIDTH {
            widths[COLUMNS - 1] -= excess(&widths);
        }
        let whole = self.whole_column();
        for _ in 0..excess(&widths) {
            let can_shrink = |&column: &usize| {
                let least = MIN_WIDTH.max(self.rows[0].1[column].width());
                !self.right_aligned[column] && widths[column] > least
            };
            let last =
                Some(COLUMNS - 1).filter(|&last| widths[last] > max_width / LAST_COLUMN_SHARE);
            let shrinkable = (0..COLUMNS).filter(can_shrink);
            // Names yield last, since each one that does not fit costs a line.
            let need =
                |&column: &usize| (column + 1 < COLUMNS && Some(column) != whole, widths[column]);
            let Some(column) = last.filter(can_shrink).or_else(|| shrinkable.max_by_key(need))
            else {
                break;
            };
            widths[column] -= 1;
        }
        widths
    }

    fn render(&self, max_width: Option<usize>) -> String {
        let widths = self.widths(max_width.unwrap_or(usize::MAX));
        let (mut text, whole) = (String::new(), self.whole_column());
        for (style, cells) in &self.rows {
            let mut line = String::new();
            let mut start = 0;
            for (column, cell) in cells.iter().enumerate().filter(|(at, _)| widths[*at] > 0) {
                let (width, is_whole) = (widths[column], Some(column) == whole);
                start += width + GAP;
                if is_whole && cell.width() > width {
                    let _ = writeln!(text, "{style}{line}{cell}{style:#}");
                    line = " ".repeat(start);
                    continue;
                }
                let cell = cut(cell, width);
                let padding = width.saturating_sub(cell.width());
                let (before, after) =
                    if self.right_aligned[column] { (padding, GAP) } else { (0, padding + GAP) };
                line.extend([" ".repeat(before), cell, " ".repeat(after)]);
            }
            if line.trim_end().is_empty() {
                continue;
            }
            // Writing to a string cannot fail.
            let _ = writeln!(text, "{style}{}{style:#}", line.trim_end());
        }
        text
    }
}

fn cut(cell: &str, max_width: usize) -> String {
    if cell.width() <= max_width {
        return cell.to_owned();
    }
    let mut used = 0;
    let fitting = cell.chars().take_while(|c| {
        used += c.width().unwrap_or(0);
        used < max_width
    });
    fitting.chain(['…']).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_align_by_display_width_and_fit() {
        let mut table = Table::new(["name", "n", "about"]).align_right([1]);
        table.row(["数据库", "7", "a description\nthat is far too long"]);
        table.row(["git", "12", "short"]);
        let text = anstream::adapter::strip_str(&table.render(Some(26))).to_string();
        assert_eq!(text, "name     n  about\n数据库   7  a description…\ngit     12  short\n");
    }

    #[test]
    fn a_long_name_stays_whole_on_a_line_of_its_own() {
        let mut table = Table::new(["name", "count", "none", "about"]).align_right([1]);
        table.row([&"n".repeat(40), "1234567890", "-", &"a".repeat(40)]);
        assert_eq!(table.widths(40), [16, 10, 0, 10]);
        let text = anstream::adapter::strip_str(&table.render(Some(40))).to_string();
        let row = format!("{}\n{:18}1234567890  aaaaaaaaa…\n", "n".repeat(40), "");
        assert!(text.ends_with(&row), "{text}");
    }
}

//! Time against library size as an SVG picture, with both axes logarithmic.

use std::time::Duration;

use crate::table::{grouped, readable};

/// The name and the colour of each line.
const SERIES: [(&str, &str); 3] =
    [("sqlite3 FTS5", "#c2570c"), ("skillcue hook", "#1d63d1"), ("empty process", "#6b7280")];
/// The edges of the plotting area, in pixels.
const LEFT: f64 = 80.0;
const RIGHT: f64 = 520.0;
const TOP: f64 = 50.0;
const BOTTOM: f64 = 350.0;
/// The time axis runs over these powers of ten, in seconds.
const DECADES: std::ops::RangeInclusive<i32> = -4..=0;

/// Each line is times by the number of skills, in order of size.
pub fn draw(lines: [Vec<(usize, Duration)>; 3]) -> String {
    let magnitude = |point: Option<&(usize, _)>| point.map_or(0.0, |it| (it.0 as f64).log10());
    let sizes = (magnitude(lines[0].first()), magnitude(lines[0].last()));
    let x = |point| scale(magnitude(Some(point)), sizes, (LEFT, RIGHT));
    let decades = (f64::from(*DECADES.start()), f64::from(*DECADES.end()));
    let y = |time: Duration| scale(time.as_secs_f64().log10(), decades, (BOTTOM, TOP));

    let mut parts = vec![
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 720 410" font-family="sans-serif" font-size="13">"#.to_owned(),
        r#"<rect width="720" height="410" fill="white"/>"#.to_owned(),
        label((LEFT, 28.0), "start", "black", "Median time of the whole process, for one prompt"),
        label((f64::midpoint(LEFT, RIGHT), BOTTOM + 44.0), "middle", "black", "installed skills"),
    ];
    for time in DECADES.map(|power| Duration::from_secs_f64(10f64.powi(power))) {
        parts.push(format!(r##"<path d="M{LEFT} {}H{RIGHT}" stroke="#ddd"/>"##, y(time)));
        let text = readable(time).replace(".00", "").replace(".0", "");
        parts.push(label((LEFT - 10.0, y(time) + 4.0), "end", "black", &text));
    }
    for point in &lines[0] {
        parts.push(label((x(point), BOTTOM + 22.0), "middle", "black", &grouped(point.0 as u64)));
    }
    for (points, (name, colour)) in lines.iter().zip(SERIES) {
        let places = points.iter().map(|point| (x(point), y(point.1)));
        let line: Vec<_> = places.clone().map(|(x, y)| format!("{x},{y}")).collect();
        let line = line.join(" ");
        parts.push(format!(
            r#"<polyline points="{line}" fill="none" stroke="{colour}" stroke-width="2"/>"#
        ));
        parts.extend(
            places.map(|(x, y)| format!(r#"<circle cx="{x}" cy="{y}" r="3.5" fill="{colour}"/>"#)),
        );
        parts.extend(points.last().map(|last| {
            let text = format!("{name}, {}", readable(last.1));
            label((RIGHT + 12.0, y(last.1) + 4.0), "start", colour, &text)
        }));
    }
    parts.join("\n") + "\n</svg>\n"
}

fn label((x, y): (f64, f64), anchor: &str, colour: &str, text: &str) -> String {
    format!(r#"<text x="{x}" y="{y}" text-anchor="{anchor}" fill="{colour}">{text}</text>"#)
}

/// To the nearest pixel.
fn scale(value: f64, from: (f64, f64), to: (f64, f64)) -> f64 {
    (to.0 + (value - from.0) / (from.1 - from.0).max(f64::EPSILON) * (to.1 - to.0)).round()
}

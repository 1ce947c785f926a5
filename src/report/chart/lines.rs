//! Curves on shared axes.

use super::axis::{Scale, Unit, Y_TICKS, brief, plot_with_y_axis, x_axis};
use super::canvas::{Anchor, Area, Canvas, Font, Point, distance};
use super::palette::{self, INK, MUTED};
use super::{Figure, legend};

/// A line chart. With several series it has a key, and each has its own colour and dashes.
#[derive(Clone, Debug, Default)]
pub(crate) struct Lines {
    pub title: String,
    /// The board or chain, with its start and target.
    pub subtitle: String,
    pub x_label: String,
    pub y_label: String,
    pub y_unit: Unit,
    pub series: Vec<Series>,
    /// Upright lines. Those that are not finite are left out.
    pub markers: Vec<Marker>,
    /// A logarithmic x axis, which leaves out points at or below 0.
    pub log_x: bool,
    /// Fits the y axis to the values, where it would begin at 0.
    pub tight_y: bool,
    /// Shades the area under the first series.
    pub shaded: bool,
    /// Puts a dot on each point, where there is room.
    pub dots: bool,
    /// Piles the series up as areas, the first at the bottom. They must share their x values.
    pub stacked: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Series {
    name: String,
    points: Vec<Point>,
}

impl Series {
    /// `(x, y)`, ascending in x. A point that is not finite leaves a gap.
    pub fn new(name: impl Into<String>, points: impl IntoIterator<Item = Point>) -> Self {
        Self { name: name.into(), points: points.into_iter().collect() }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Marker {
    label: String,
    x: f64,
}

impl Marker {
    /// Labelled with its name and value, as in `mean 19.3`.
    pub fn new(name: &str, x: f64) -> Self {
        let value = if x.fract() == 0.0 && x.abs() < 100.0 { x.to_string() } else { brief(x) };
        Self { label: format!("{name} {value}"), x }
    }
}

impl Figure for Lines {
    fn title(&self) -> &str {
        &self.title
    }

    fn draw(&self, canvas: &mut Canvas) {
        if self.stacked {
            let mut series = self.series.clone();
            for upper in 1..series.len() {
                let below = series[upper - 1].points.clone();
                series[upper].points.iter_mut().zip(below).for_each(|(at, low)| at.1 += low.1);
            }
            return Self { series, stacked: false, ..self.clone() }.draw(canvas);
        }
        canvas.paragraph(&self.title, Font::TITLE);
        canvas.paragraph(&self.subtitle, Font::AXIS);
        if self.series.len() > 1 {
            let names: Vec<&str> = self.series.iter().map(|series| series.name.as_str()).collect();
            legend::key(canvas, &names, |canvas, index, area| {
                let level = area.centre().1;
                stroke(canvas, index, &[(area.left, level), (area.right(), level)]);
            });
        }
        canvas.paragraph(&self.y_label, Font::AXIS);
        let markers: Vec<&Marker> = self.markers.iter().filter(|m| self.shows(m.x)).collect();
        canvas.advance(if markers.is_empty() { 12.0 } else { 28.0 });

        let points = || self.series.iter().flat_map(|series| &series.points);
        let xs = points().map(|point| point.0).chain(markers.iter().map(|marker| marker.x));
        let x = Scale::spanning(xs, self.log_x, Unit::Number);
        let ys = points().map(|point| point.1).chain((!self.tight_y).then_some(0.0));
        let y = Scale::spanning(ys, false, self.y_unit).rounded(Y_TICKS);
        let plot = plot_with_y_axis(canvas, y, if canvas.is_narrow() { 190.0 } else { 240.0 });

        self.draw_series(canvas, x, y, plot);
        canvas.line([(plot.left, plot.bottom()), (plot.right(), plot.bottom())], 1.0, MUTED);
        draw_markers(canvas, markers, x, plot);
        let whole = points().all(|point| point.0.fract() == 0.0);
        let ticks = x.ticks_along(plot.width).into_iter();
        let ticks = ticks.filter(|(value, _)| !whole || (value - value.round()).abs() < 1e-6);
        let ticks: Vec<_> = ticks.map(|(value, label)| (x.x(value, plot), label)).collect();
        x_axis(canvas, plot, &ticks, &x.named(&self.x_label));
    }
}

impl Lines {
    fn shows(&self, x: f64) -> bool {
        x.is_finite() && (!self.log_x || x > 0.0)
    }

    fn draw_series(&self, canvas: &mut Canvas, x: Scale, y: Scale, plot: Area) {
        for (index, series) in self.series.iter().enumerate() {
            let runs = series.points.split(|point| !self.shows(point.0) || !point.1.is_finite());
            for run in runs.filter(|run| !run.is_empty()) {
                let placed: Vec<Point> =
                    run.iter().map(|point| (x.x(point.0, plot), y.y(point.1, plot))).collect();
                let path = thinned(&placed);
                if self.shaded && index == 0 {
                    let feet = [path[path.len() - 1].0, path[0].0].map(|x| (x, y.y(0.0, plot)));
                    canvas.shade([&path[..], &feet].concat(), palette::series(index));
                }
                stroke(canvas, index, &path);
                if run.len() == 1 || (self.dots && series.points.len() as f64 <= plot.width / 8.0) {
                    placed.iter().for_each(|&at| canvas.disc(at, 3.2, palette::series(index)));
                }
            }
        }
    }
}

fn stroke(canvas: &mut Canvas, index: usize, path: &[Point]) {
    let colour = palette::series(index);
    let length: f64 = path.windows(2).map(|pair| distance(pair[0], pair[1])).sum();
    // A curve that zigzags would need dashes by the thousand, and none could be seen.
    match [None, Some(9.0), Some(3.0), Some(16.0)][index % 4].filter(|_| length < 5000.0) {
        None => canvas.line(path, 2.3, colour),
        Some(dash) => canvas.dashed(path, dash, 2.0, colour),
    }
}

/// Of the points in each strip two pixels wide, only the highest and the lowest.
fn thinned(points: &[Point]) -> Vec<Point> {
    let by_height = |a: &&Point, b: &&Point| a.1.total_cmp(&b.1);
    let strips = points.chunk_by(|a, b| (a.0 / 2.0).floor() == (b.0 / 2.0).floor());
    let extremes = strips.flat_map(|strip| {
        let mut pair = [strip.iter().min_by(by_height), strip.iter().max_by(by_height)];
        if pair[0].map(|point| point.0) > pair[1].map(|point| point.0) {
            pair.reverse();
        }
        pair
    });
    let mut kept: Vec<Point> = extremes.flatten().copied().collect();
    kept.dedup();
    kept
}

/// The labels stand in one row above the plot, pushed apart where they would meet.
fn draw_markers(canvas: &mut Canvas, mut markers: Vec<&Marker>, x: Scale, plot: Area) {
    const GAP: f64 = 10.0;
    markers.sort_by(|a, b| a.x.total_cmp(&b.x));
    let room = (canvas.width - GAP) / markers.len() as f64 - GAP;
    let labels: Vec<String> = markers.iter().map(|m| Font::LABEL.fit(&m.label, room)).collect();
    let mut still_needed: f64 = labels.iter().map(|label| Font::LABEL.width(label) + GAP).sum();
    let mut free_from = GAP;
    for (index, (marker, label)) in markers.iter().zip(&labels).enumerate() {
        let (at, width) = (x.x(marker.x, plot), Font::LABEL.width(label));
        let upright = [(at, plot.top - 4.0), (at, plot.bottom())];
        match index % 2 {
            0 => canvas.dashed(&upright, 3.0, 1.0, INK),
            _ => canvas.line(upright, 1.0, INK),
        }
        let wanted = match (index, markers.len()) {
            (_, 1) => at - width / 2.0,
            (0, _) => at - width,
            _ => at,
        };
        let left = wanted.min(canvas.width - still_needed).max(free_from);
        // Anchored at the side of its line, so that it stays there in a narrower font.
        let (anchor, side) = match index {
            0 if markers.len() > 1 => (Anchor::End, left + width),
            0 => (Anchor::Middle, left + width / 2.0),
            _ => (Anchor::Start, left),
        };
        canvas.text(label, (side, plot.top - 12.0), anchor, Font::LABEL);
        free_from = left + width + GAP;
        still_needed -= width + GAP;
    }
}

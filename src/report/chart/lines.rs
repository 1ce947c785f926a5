//! Curves on shared axes.

use plotters::prelude::{AreaSeries, Circle, Color};

use super::backend::{Drawn, steps, stroke};
use super::canvas::{Anchor, Canvas, Figure, Xy};
use super::font::Font;
use super::legend::{self, KeyEntry, Pen};
use super::numbers::{Unit, count};
use super::palette::{self, INK, PAPER};
use super::plot::{Plot, PlotAxis, PlotContext};
use super::scale::Scale;

const SOLID: f64 = f64::INFINITY;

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
    points: Vec<Xy>,
}

impl Series {
    /// `(x, y)`, ascending in x. A point that is not finite leaves a gap.
    pub fn new(name: impl Into<String>, points: impl IntoIterator<Item = Xy>) -> Self {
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
        Self { label: format!("{name} {}", count(x)), x }
    }
}

impl Figure for Lines {
    fn heading(&self) -> [&str; 2] {
        [&self.title, &self.subtitle]
    }

    fn draw(&self, canvas: &mut Canvas) {
        if self.series.len() > 1 {
            let entry = |(index, series): (usize, &Series)| match self.stacked {
                true => KeyEntry::fill(&series.name, palette::series(index)),
                false => KeyEntry::line(&series.name, pen(index)),
            };
            legend::key(canvas, self.series.iter().enumerate().map(entry).collect());
        }
        canvas.paragraph(&self.y_label, Font::AXIS);
        let mut markers: Vec<&Marker> = self.markers.iter().filter(|m| self.shows(m.x)).collect();
        markers.sort_by(|a, b| a.x.total_cmp(&b.x));
        canvas.advance(if markers.is_empty() { 12.0 } else { 28.0 });

        let curves = self.curves();
        let points = || curves.iter().flatten();
        let xs = points().map(|point| point.0).chain(markers.iter().map(|marker| marker.x));
        let x = Scale::spanning(xs, self.log_x, Unit::Number);
        let ys = points().map(|point| point.1).chain((!self.tight_y).then_some(0.0));
        let y = Scale::spanning(ys, false, self.y_unit);
        let plot = Plot::upright(canvas, y, &x.named(&self.x_label), |width| {
            let mut axis = PlotAxis::level(x, width);
            if points().all(|point| point.0.fract() == 0.0) {
                axis.ticks.retain(|(value, _)| (value - value.round()).abs() < 1e-6);
            }
            axis
        });
        plot.draw(canvas, |chart| {
            let mut order: Vec<usize> = (0..curves.len()).collect();
            if self.stacked {
                // Each area reaches down to 0, so the lower ones are drawn over the higher.
                order.reverse();
            }
            order.into_iter().try_for_each(|i| self.draw_curve(chart, &plot, i, &curves[i]))?;
            let uprights =
                markers.iter().zip([3.0, SOLID].into_iter().cycle()).map(|(marker, dash)| {
                    let ends = vec![(marker.x, plot.y.scale.high), (marker.x, plot.y.scale.low)];
                    Pen { colour: INK, width: 1.0, dash }.path(ends)
                });
            chart.draw_series(uprights).map(drop)
        });
        label_markers(canvas, &markers, &plot);
    }
}

impl Lines {
    fn shows(&self, x: f64) -> bool {
        x.is_finite() && (!self.log_x || x > 0.0)
    }

    /// The points of each series, on top of those before it if they are stacked.
    fn curves(&self) -> Vec<Vec<Xy>> {
        let mut curves: Vec<Vec<Xy>> = Vec::new();
        for series in &self.series {
            let mut points = series.points.clone();
            let below = curves.last().filter(|_| self.stacked).into_iter().flatten();
            points.iter_mut().zip(below).for_each(|(point, under)| point.1 += under.1);
            curves.push(points);
        }
        curves
    }

    fn draw_curve(
        &self,
        chart: &mut PlotContext,
        plot: &Plot,
        index: usize,
        points: &[Xy],
    ) -> Drawn {
        let colour = palette::series(index);
        let runs = points.split(|point| !self.shows(point.0) || !point.1.is_finite());
        for run in runs.filter(|run| !run.is_empty()) {
            let path = thinned(run, plot);
            if self.stacked {
                chart.draw_series(
                    AreaSeries::new(path, 0.0, colour).border_style(stroke(PAPER, 0.8)),
                )?;
                continue;
            } else if self.shaded && index == 0 {
                chart.draw_series(AreaSeries::new(path.clone(), 0.0, colour.mix(0.13)))?;
            }
            // A curve that zigzags would need thousands of dashes, and none could be seen.
            let climb = path.windows(2).map(|pair| (plot.at(pair[1]).1 - plot.at(pair[0]).1).abs());
            let dash = if climb.sum::<f64>() < 5000.0 { pen(index).dash } else { SOLID };
            chart.draw_series([Pen { dash, ..pen(index) }.path(path)])?;
            if run.len() == 1 || (self.dots && points.len() as f64 <= plot.area.width / 8.0) {
                chart.draw_series(
                    run.iter().map(|&at| Circle::new(at, steps(3.2), colour.filled())),
                )?;
            }
        }
        Ok(())
    }
}

fn pen(index: usize) -> Pen {
    let (width, dash) = [(2.3, SOLID), (2.0, 9.0), (2.0, 3.0), (2.0, 16.0)][index % 4];
    Pen { colour: palette::series(index), width, dash }
}

/// Of the points in each strip two pixels wide, only the highest and the lowest.
fn thinned(points: &[Xy], plot: &Plot) -> Vec<Xy> {
    let strip = |point: &Xy| (plot.at(*point).0 / 2.0).floor();
    let by_height = |a: &&Xy, b: &&Xy| a.1.total_cmp(&b.1);
    let extremes = points.chunk_by(|a, b| strip(a) == strip(b)).flat_map(|strip| {
        let (low, high) = (strip.iter().min_by(by_height), strip.iter().max_by(by_height));
        if low <= high { [low, high] } else { [high, low] }
    });
    let mut kept: Vec<Xy> = extremes.flatten().copied().collect();
    kept.dedup();
    kept
}

/// The labels stand in one row above the plot, pushed apart where they would meet.
fn label_markers(canvas: &mut Canvas, markers: &[&Marker], plot: &Plot) {
    const GAP: f64 = 10.0;
    let room = (canvas.width - GAP) / markers.len() as f64 - GAP;
    let labels: Vec<String> = markers.iter().map(|m| Font::LABEL.fit(&m.label, room)).collect();
    let mut still_needed: f64 = labels.iter().map(|label| Font::LABEL.width(label) + GAP).sum();
    let mut free_from = GAP;
    for (index, (marker, label)) in markers.iter().zip(&labels).enumerate() {
        let width = Font::LABEL.width(label);
        // Anchored at the side of its line, so that it stays there in a narrower font.
        let (anchor, lead) = match index {
            0 if markers.len() == 1 => (Anchor::Middle, width / 2.0),
            0 => (Anchor::End, width),
            _ => (Anchor::Start, 0.0),
        };
        let wanted = plot.at((marker.x, 0.0)).0 - lead;
        let left = wanted.min(canvas.width - still_needed).max(free_from);
        canvas.text(label, (left + lead, plot.area.top - 13.0), anchor, Font::LABEL);
        free_from = left + width + GAP;
        still_needed -= width + GAP;
    }
}

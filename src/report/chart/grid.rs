//! A matrix as coloured cells.

use super::axis::{Scale, Unit};
use super::canvas::{Anchor, Area, Canvas, Font};
use super::palette::{self, PAPER};
use super::{Figure, legend};

/// A heat map with a colour bar, of up to about 1,000 rows and columns. Cells that are large
/// enough show their values. The colours turn logarithmic where a few values dwarf the rest.
#[derive(Clone, Debug, Default)]
pub(crate) struct Grid {
    pub title: String,
    /// A line under the title, such as what the rows and columns are.
    pub subtitle: String,
    /// What the colours measure.
    pub value_label: String,
    pub unit: Unit,
    /// One label for each row, from the top. They may be empty.
    pub rows: Vec<String>,
    /// One label for each column. They may be empty.
    pub columns: Vec<String>,
    /// Row after row. NaN is a grey cell without a value.
    pub values: Vec<f64>,
    /// What the cells say in place of their values, row after row. `\n` breaks a line.
    pub texts: Vec<String>,
}

impl Figure for Grid {
    fn title(&self) -> &str {
        &self.title
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.paragraph(&self.title, Font::TITLE);
        canvas.paragraph(&self.subtitle, Font::AXIS);
        let (rows, columns) = (self.rows.len(), self.columns.len());
        if rows * columns == 0 || self.values.len() != rows * columns {
            return;
        }
        let room = canvas.advance(8.0).width;
        let row_label = |label: &String| Font::AXIS.fit(label, 0.24 * room);
        let indent = Font::AXIS.widest(self.rows.iter().map(row_label)) + 6.0;
        let cell_width = ((room - indent) / columns as f64).min(110.0);
        let cell_height = cell_width.max(120.0 / rows as f64).min(700.0 / rows as f64);
        let strip = canvas.advance(cell_height * rows as f64);
        let width = cell_width * columns as f64;
        let area = Area { left: strip.left + (room + indent - width) / 2.0, width, ..strip };
        let cell = |index: usize| Area {
            left: area.left + (index % columns) as f64 * cell_width,
            top: area.top + (index / columns) as f64 * cell_height,
            width: cell_width,
            height: cell_height,
        };

        let scale = legend::colour_scale(self.values.iter().copied(), self.unit);
        if cell_width.min(cell_height) >= 24.0 {
            (0..self.values.len()).for_each(|at| self.draw_cell(canvas, at, cell(at), scale));
        } else {
            let colours = self.values.iter().map(|&value| legend::colour_of(value, scale));
            canvas.mosaic(area, columns, colours.collect());
        }
        let every = legend::label_step(14.0, cell_height);
        for (row, label) in self.rows.iter().enumerate().step_by(every) {
            let at = (area.left - 6.0, cell(row * columns).centre().1);
            canvas.text(&row_label(label), at, Anchor::End, Font::AXIS);
        }
        self.label_columns(canvas, area);
        legend::colour_bar(canvas, scale, &self.value_label);
    }
}

impl Grid {
    fn draw_cell(&self, canvas: &mut Canvas, index: usize, cell: Area, scale: Scale) {
        let value = self.values[index];
        let colour = legend::colour_of(value, scale);
        canvas.rectangle(cell, PAPER);
        canvas.rectangle(cell.inset(1.0), colour);
        let own = || if value.is_nan() { String::new() } else { self.unit.label(value) };
        let text = self.texts.get(index).cloned().unwrap_or_else(own);
        let lines = text.lines().count() as f64;
        let fitting = Font::LABEL.size * (cell.width - 8.0) / Font::LABEL.widest(text.lines());
        let size = fitting.min(cell.height / (1.4 * lines)).min(cell.width / 6.0 + 4.0).min(18.0);
        if size < 7.5 {
            return;
        }
        let font = Font { size, colour: palette::ink_on(colour), bold: false };
        let (x, middle) = cell.centre();
        for (line, text) in text.lines().enumerate() {
            let y = middle + 1.3 * size * (line as f64 - (lines - 1.0) / 2.0);
            canvas.text(text, (x, y), Anchor::Middle, font);
        }
    }

    /// Level where they fit or are short, and else reading upwards.
    fn label_columns(&self, canvas: &mut Canvas, area: Area) {
        let slot = area.width / self.columns.len() as f64;
        let labels: Vec<String> = self.columns.iter().map(|l| Font::AXIS.fit(l, 170.0)).collect();
        let widest = Font::AXIS.widest(&labels);
        if widest == 0.0 {
            return;
        }
        let (anchor, room, height, drop) = if widest <= (slot - 6.0).max(26.0) {
            (Anchor::Middle, widest + 6.0, 22.0, 12.0)
        } else {
            (Anchor::UprightEnd, 14.0, widest + 8.0, 6.0)
        };
        canvas.advance(height);
        for (column, label) in labels.iter().enumerate().step_by(legend::label_step(room, slot)) {
            let at = (area.left + (column as f64 + 0.5) * slot, area.bottom() + drop);
            canvas.text(label, at, anchor, Font::AXIS);
        }
    }
}

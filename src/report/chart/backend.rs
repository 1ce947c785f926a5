//! A canvas as a back end of `plotters`, so that a chart is laid out once for SVG and PNG, and
//! before its height is known.

use std::cell::RefCell;
use std::convert::Infallible;
use std::rc::Rc;

use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, VPos};
use plotters_backend::{BackendColor, BackendCoord, BackendStyle, BackendTextStyle};

use super::canvas::{Anchor, Area, Canvas, CanvasShape, Xy};
use super::font::{Font, LINE_HEIGHT};
use super::palette::Colour;

/// `plotters` draws on whole coordinates, so a pixel is this many of them. Curves would wobble
/// on whole pixels.
const STEPS_PER_PIXEL: f64 = 10.0;

pub(super) type Drawn = Result<(), DrawingAreaErrorKind<Infallible>>;
pub(super) type Recorded = Result<(), plotters_backend::DrawingErrorKind<Infallible>>;

pub(super) fn steps(pixels: f64) -> i32 {
    (pixels * STEPS_PER_PIXEL).round() as i32
}

pub(super) fn pixels((x, y): BackendCoord) -> Xy {
    (f64::from(x) / STEPS_PER_PIXEL, f64::from(y) / STEPS_PER_PIXEL)
}

pub(super) fn stroke(colour: Colour, width: f64) -> ShapeStyle {
    ShapeStyle::from(colour).stroke_width(steps(width) as u32)
}

pub(super) fn text_style(font: Font) -> TextStyle<'static> {
    font.described(font.size * STEPS_PER_PIXEL).color(&font.colour)
}

fn colour(BackendColor { rgb: (r, g, b), .. }: BackendColor) -> Colour {
    Colour(r, g, b)
}

impl Canvas {
    /// Lets `plotters` draw on the canvas, at its present height.
    pub(super) fn with_plotters(&mut self, draw: impl FnOnce(DrawingArea<Self, Shift>) -> Drawn) {
        let shared = Rc::new(RefCell::new(std::mem::take(self)));
        let failure = draw(DrawingArea::from(&shared)).err();
        *self = shared.take();
        self.failure = self.failure.take().or(failure.map(|error| error.to_string()));
    }

    fn record(
        &mut self,
        paint: BackendColor,
        shape: impl FnOnce(Colour) -> CanvasShape,
    ) -> Recorded {
        self.shapes.extend((paint.alpha > 0.0).then(|| shape(colour(paint))));
        Ok(())
    }
}

impl DrawingBackend for Canvas {
    type ErrorType = Infallible;

    fn get_size(&self) -> (u32, u32) {
        (steps(self.width) as u32, steps(self.height) as u32)
    }

    fn ensure_prepared(&mut self) -> Recorded {
        Ok(())
    }

    fn present(&mut self) -> Recorded {
        Ok(())
    }

    fn draw_pixel(&mut self, (x, y): BackendCoord, paint: BackendColor) -> Recorded {
        self.draw_rect((x, y), (x + 1, y + 1), &paint, true)
    }

    fn draw_line<S: BackendStyle>(
        &mut self,
        a: BackendCoord,
        b: BackendCoord,
        pen: &S,
    ) -> Recorded {
        self.draw_path([a, b], pen)
    }

    fn draw_path<S: BackendStyle, I>(&mut self, path: I, pen: &S) -> Recorded
    where
        I: IntoIterator<Item = BackendCoord>,
    {
        let points = path.into_iter().map(pixels).collect();
        let width = f64::from(pen.stroke_width()) / STEPS_PER_PIXEL;
        self.record(pen.color(), |colour| CanvasShape::Line(points, width, colour))
    }

    fn fill_polygon<S: BackendStyle, I>(&mut self, corners: I, pen: &S) -> Recorded
    where
        I: IntoIterator<Item = BackendCoord>,
    {
        let corners = corners.into_iter().map(pixels).collect();
        self.record(pen.color(), |colour| CanvasShape::Polygon(corners, colour, pen.color().alpha))
    }

    /// Always filled, as are circles.
    fn draw_rect<S>(&mut self, a: BackendCoord, b: BackendCoord, pen: &S, _: bool) -> Recorded
    where
        S: BackendStyle,
    {
        let ((left, top), (width, height)) = (pixels(a), pixels((b.0 - a.0, b.1 - a.1)));
        self.record(pen.color(), |fill| {
            CanvasShape::Rectangle(Area { left, top, width, height }, fill)
        })
    }

    fn draw_circle<S>(&mut self, centre: BackendCoord, radius: u32, pen: &S, _: bool) -> Recorded
    where
        S: BackendStyle,
    {
        let radius = f64::from(radius) / STEPS_PER_PIXEL;
        self.record(pen.color(), |colour| CanvasShape::Disc(pixels(centre), radius, colour))
    }

    fn draw_text<S: BackendTextStyle>(
        &mut self,
        text: &str,
        pen: &S,
        at: BackendCoord,
    ) -> Recorded {
        let size = (pen.size() / LINE_HEIGHT).round() / STEPS_PER_PIXEL;
        let (font, (x, y)) = (Font { size, colour: colour(pen.color()), bold: false }, pixels(at));
        let middle = match pen.anchor().v_pos {
            VPos::Top => y + size / 2.0,
            VPos::Center => y,
            VPos::Bottom => y - size / 2.0,
        };
        let (at, anchor) = match (pen.transform(), pen.anchor().h_pos) {
            (FontTransform::Rotate270, _) => ((x, y), Anchor::UprightEnd),
            (_, HPos::Left) => ((x, middle), Anchor::Start),
            (_, HPos::Right) => ((x, middle), Anchor::End),
            (_, HPos::Center) => {
                // The label of the last tick must not run off the picture.
                let half = font.width(text) / 2.0 + 2.0;
                ((x.min(self.width - half).max(half), middle), Anchor::Middle)
            }
        };
        self.text(text, at, anchor, font);
        Ok(())
    }
}

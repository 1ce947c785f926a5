//! A canvas as SVG or PNG, through the back ends of `plotters`.

use std::fmt::Display;

use askama::filters::{Html, escape};
use base64::prelude::{BASE64_STANDARD, Engine};
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::backend::{STEPS_PER_PIXEL, steps};
use super::canvas::{Anchor, Canvas, CanvasShape, Mosaic, Xy};
use super::font::{LINE_HEIGHT, harmless};
use super::palette::Colour;
use crate::error::{Cause, Error, Result};

/// A back end's units: its coordinates in a pixel, its font size for an em, and how far it puts
/// the baseline below top-anchored text.
struct Device {
    scale: f64,
    size_per_em: f64,
    baseline_in_ems: f64,
}

const VECTOR: Device = Device { scale: STEPS_PER_PIXEL, size_per_em: 1.24, baseline_in_ems: 0.76 };
const BITMAP: Device = Device { scale: 3.0, size_per_em: LINE_HEIGHT, baseline_in_ems: 0.582 };

impl Canvas {
    /// The shapes on a clear ground, to lay over a page's own elements.
    pub fn overlay(&self) -> Result<String> {
        self.svg_over("")
    }

    /// The picture on white. A screen reader says the title.
    pub(super) fn svg(&self, title: &str) -> Result<String> {
        let Ok(title) = escape(harmless(title), Html);
        let paper = "<rect width=\"100%\" height=\"100%\" fill=\"#FFFFFF\"/>";
        self.svg_over(&format!("<title>{title}</title>\n{paper}\n"))
    }

    /// The drawing of `plotters` is nested in a root whose `viewBox` scales it down.
    fn svg_over(&self, ground: &str) -> Result<String> {
        self.failure.as_ref().map_or(Ok(()), |why| Err(failed(why)))?;
        let (right, bottom) = self.get_size();
        let mut svg = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{:.0}\" height=\"{:.0}\" \
             viewBox=\"0 0 {right} {bottom}\" role=\"img\" stroke-linejoin=\"round\" \
             stroke-linecap=\"round\" font-family=\"DejaVu Sans, Verdana, sans-serif\">\n{ground}",
            self.width, self.height
        );
        for mosaic in &self.mosaics {
            svg += &image_element(mosaic)?;
        }
        let mut backend = SVGBackend::with_string(&mut svg, (right, bottom));
        self.shapes.iter().try_for_each(|shape| VECTOR.draw(shape, &mut backend))?;
        // Dropping the back end closes its element.
        drop(backend);
        Ok(svg + "</svg>\n")
    }

    /// Drawn at twice the final size and halved, which smooths the edges.
    pub(super) fn png(&self) -> Result<Vec<u8>> {
        self.failure.as_ref().map_or(Ok(()), |why| Err(failed(why)))?;
        let even = |length: f64| ((length * BITMAP.scale) as u32).next_multiple_of(2);
        let (width, height) = (even(self.width), even(self.height));
        let mut pixels = vec![u8::MAX; 3 * width as usize * height as usize];
        let mut draw = |shape: &CanvasShape| match shape {
            CanvasShape::Line(points, weight, colour) => {
                for pair in points.windows(2) {
                    paint_segment(
                        &mut pixels,
                        width as usize,
                        [pair[0], pair[1]],
                        *weight,
                        *colour,
                    );
                }
                Ok(())
            }
            _ => BITMAP.draw(shape, &mut BitMapBackend::with_buffer(&mut pixels, (width, height))),
        };
        for Mosaic { area, columns, colours } in &self.mosaics {
            for (index, colour) in colours.iter().enumerate() {
                let place = (index % columns, index / columns);
                let cell = area.cell(place, (*columns, colours.len() / columns));
                // Cells overlap a little, so that rounding leaves no seam.
                draw(&CanvasShape::Rectangle(cell.inset(-0.1), *colour))?;
            }
        }
        self.shapes.iter().try_for_each(draw)?;
        encode(&halved(&pixels, width as usize), width / 2, height / 2)
    }
}

impl Device {
    fn draw(&self, shape: &CanvasShape, backend: &mut impl DrawingBackend) -> Result<()> {
        let scaled = |length: f64| (length * self.scale).round();
        let place = |&(x, y): &Xy| (scaled(x) as i32, scaled(y) as i32);
        match shape {
            CanvasShape::Rectangle(area, colour) => {
                let (from, to) = ((area.left, area.top), (area.right(), area.bottom()));
                backend.draw_rect(place(&from), place(&to), colour, true)
            }
            CanvasShape::Line(points, width, colour) => backend
                .draw_path(points.iter().map(place), &colour.stroke_width(scaled(*width) as u32)),
            CanvasShape::Polygon(corners, colour, opacity) => {
                backend.fill_polygon(corners.iter().map(place), &colour.mix(*opacity).filled())
            }
            CanvasShape::Disc(centre, radius, colour) => {
                backend.draw_circle(place(centre), scaled(*radius) as u32, colour, true)
            }
            &CanvasShape::Text(ref text, (x, y), anchor, font) => {
                const HALF_A_DIGIT: f64 = 0.365;
                let drop = (HALF_A_DIGIT - self.baseline_in_ems) * font.size;
                let (side, turn, at) = match anchor {
                    Anchor::Start => (HPos::Left, FontTransform::None, (x, y + drop)),
                    Anchor::Middle => (HPos::Center, FontTransform::None, (x, y + drop)),
                    Anchor::End => (HPos::Right, FontTransform::None, (x, y + drop)),
                    Anchor::UprightEnd => (HPos::Right, FontTransform::Rotate270, (x + drop, y)),
                };
                let face = font.described(scaled(font.size) * self.size_per_em).transform(turn);
                let style = face.color(&font.colour).pos(Pos::new(side, VPos::Top));
                backend.draw_text(text, &style, place(&at))
            }
        }
        .map_err(failed)
    }
}

/// Blends in a straight line by each pixel's distance from it. The bitmap back end rounds a
/// line's outline to whole pixels, which makes curves wobble and sharp turns spike.
fn paint_segment(pixels: &mut [u8], width: usize, ends: [Xy; 2], weight: f64, ink: Colour) {
    let [(x0, y0), (x1, y1)] = ends.map(|(x, y)| (x * BITMAP.scale - 0.5, y * BITMAP.scale - 0.5));
    let (dx, dy, reach) = (x1 - x0, y1 - y0, weight * BITMAP.scale / 2.0 + 0.5);
    let per_length = 1.0 / (dx * dx + dy * dy).max(1e-9);
    let around =
        |a: f64, b: f64| (a.min(b) - reach).ceil() as usize..(a.max(b) + reach).ceil() as usize;
    let x_at = |y: f64| x0 + dx * ((y - y0) / dy).clamp(0.0, 1.0);
    for row in around(y0, y1) {
        let Some(line) = pixels.get_mut(3 * width * row..3 * width * (row + 1)) else { break };
        let y = row as f64;
        let columns =
            if dy == 0.0 { around(x0, x1) } else { around(x_at(y - reach), x_at(y + reach)) };
        for column in columns.start..columns.end.min(width) {
            let (u, v) = (column as f64 - x0, y - y0);
            let along = ((u * dx + v * dy) * per_length).clamp(0.0, 1.0);
            let distance = ((u - along * dx).powi(2) + (v - along * dy).powi(2)).sqrt();
            let cover = (256.0 * (reach - distance).min(1.0)) as u16;
            for (old, new) in line[3 * column..].iter_mut().zip([ink.0, ink.1, ink.2]) {
                *old = ((u16::from(*old) * (256 - cover) + u16::from(new) * cover) >> 8) as u8;
            }
        }
    }
}

/// One pixel for each cell, which is a hundredth the size of a rectangle for each.
fn image_element(Mosaic { area, columns, colours }: &Mosaic) -> Result<String> {
    let pixels: Vec<u8> = colours.iter().flat_map(|&Colour(r, g, b)| [r, g, b]).collect();
    let image = encode(&pixels, *columns as u32, (colours.len() / columns) as u32)?;
    let [x, y, width, height] = [area.left, area.top, area.width, area.height].map(steps);
    Ok(format!(
        "<image x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" \
         preserveAspectRatio=\"none\" image-rendering=\"optimizeSpeed\" \
         style=\"image-rendering:pixelated\" href=\"data:image/png;base64,{}\"/>\n",
        BASE64_STANDARD.encode(image)
    ))
}

/// The mean of each two by two RGB pixels.
fn halved(pixels: &[u8], width: usize) -> Vec<u8> {
    let mut small = vec![0; pixels.len() / 4];
    for (rows, out) in pixels.chunks_exact(6 * width).zip(small.chunks_exact_mut(3 * width / 2)) {
        let (upper, lower) = rows.split_at(3 * width);
        let blocks = upper.as_chunks::<6>().0.iter().zip(lower.as_chunks::<6>().0);
        for ((a, b), pixel) in blocks.zip(out.as_chunks_mut::<3>().0) {
            let mean = |c: usize| {
                (u16::from(a[c]) + u16::from(a[c + 3]) + u16::from(b[c]) + u16::from(b[c + 3])) / 4
            };
            *pixel = [mean(0) as u8, mean(1) as u8, mean(2) as u8];
        }
    }
    small
}

fn encode(pixels: &[u8], width: u32, height: u32) -> Result<Vec<u8>> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(png::ColorType::Rgb);
    // On flat colours this is nearly as fast as the fastest setting, at a third of the size.
    encoder.set_deflate_compression(png::DeflateCompression::Level(2));
    encoder.set_filter(png::Filter::Up);
    let mut writer = encoder.write_header().map_err(failed)?;
    writer.write_image_data(pixels).and_then(|()| writer.finish()).map_err(failed)?;
    Ok(file)
}

fn failed(error: impl Display) -> Error {
    Error::new(Cause::Io, format!("a chart could not be drawn: {error}"))
}

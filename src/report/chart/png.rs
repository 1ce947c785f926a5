//! A canvas as PNG, through the bitmap back end of `plotters`.

use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::canvas::{Anchor, Canvas, CanvasShape, Mosaic, Xy, failed};
use super::font::{HALF_A_DIGIT, LINE_HEIGHT};
use super::palette::Colour;
use crate::error::Result;

/// Bitmap pixels in a CSS pixel. The bitmap is then halved, which smooths the edges.
const SCALE: f64 = 3.0;

pub(super) fn render(canvas: &Canvas) -> Result<Vec<u8>> {
    canvas.check()?;
    let even = |length: f64| ((length * SCALE) as u32).next_multiple_of(2);
    let (width, height) = (even(canvas.width), even(canvas.height));
    let mut pixels = vec![u8::MAX; 3 * width as usize * height as usize];
    let mut paint = |shape: &CanvasShape| paint(shape, &mut pixels, (width, height));
    for Mosaic { area, columns, colours } in &canvas.mosaics {
        for (index, colour) in colours.iter().enumerate() {
            let place = (index % columns, index / columns);
            let cell = area.cell(place, (*columns, colours.len() / columns));
            // Cells overlap a little, so that rounding leaves no seam.
            paint(&CanvasShape::Rectangle(cell.inset(-0.1), *colour))?;
        }
    }
    canvas.shapes.iter().try_for_each(paint)?;
    halve(&mut pixels, width as usize);
    encode(&pixels, width / 2, height / 2)
}

fn paint(shape: &CanvasShape, pixels: &mut [u8], size: (u32, u32)) -> Result<()> {
    let bitmap = |pixels| BitMapBackend::with_buffer(pixels, size);
    let scaled = |length: f64| (length * SCALE).round();
    let place = |&(x, y): &Xy| (scaled(x) as i32, scaled(y) as i32);
    match shape {
        CanvasShape::Rectangle(area, colour) => {
            let (from, to) = ((area.left, area.top), (area.right(), area.bottom()));
            bitmap(pixels).draw_rect(place(&from), place(&to), colour, true)
        }
        CanvasShape::Line(points, weight, colour) => {
            for pair in points.windows(2) {
                paint_segment(pixels, size.0 as usize, [pair[0], pair[1]], *weight, *colour);
            }
            Ok(())
        }
        CanvasShape::Polygon(corners, colour, opacity) => {
            bitmap(pixels).fill_polygon(corners.iter().map(place), &colour.mix(*opacity).filled())
        }
        CanvasShape::Disc(centre, radius, colour) => {
            bitmap(pixels).draw_circle(place(centre), scaled(*radius) as u32, colour, true)
        }
        &CanvasShape::Text(ref text, (x, y), anchor, font) => {
            // The back end puts the baseline half a line below the top.
            let drop = (HALF_A_DIGIT - LINE_HEIGHT / 2.0) * font.size;
            let (side, turn, at) = match anchor {
                Anchor::Start => (HPos::Left, FontTransform::None, (x, y + drop)),
                Anchor::Middle => (HPos::Center, FontTransform::None, (x, y + drop)),
                Anchor::End => (HPos::Right, FontTransform::None, (x, y + drop)),
                Anchor::UprightEnd => (HPos::Right, FontTransform::Rotate270, (x + drop, y)),
            };
            let face = font.described(scaled(font.size)).transform(turn);
            let style = face.color(&font.colour).pos(Pos::new(side, VPos::Top));
            bitmap(pixels).draw_text(text, &style, place(&at))
        }
    }
    .map_err(failed)
}

/// Blends in a straight line by each pixel's distance from it. The bitmap back end rounds a
/// line's outline to whole pixels, which makes curves wobble and sharp turns spike.
fn paint_segment(pixels: &mut [u8], width: usize, ends: [Xy; 2], weight: f64, ink: Colour) {
    let [(x0, y0), (x1, y1)] = ends.map(|(x, y)| (x * SCALE - 0.5, y * SCALE - 0.5));
    let (dx, dy, reach) = (x1 - x0, y1 - y0, weight * SCALE / 2.0 + 0.5);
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
            let (off_x, off_y) = (u - along * dx, v - along * dy);
            let cover = match off_x * off_x + off_y * off_y {
                squared if squared >= reach * reach => continue,
                squared if squared <= (reach - 1.0) * (reach - 1.0) => 256,
                squared => (256.0 * (reach - squared.sqrt()).min(1.0)) as u16,
            };
            for (old, new) in line[3 * column..].iter_mut().zip([ink.0, ink.1, ink.2]) {
                *old = ((u16::from(*old) * (256 - cover) + u16::from(new) * cover) >> 8) as u8;
            }
        }
    }
}

/// Replaces each two by two RGB pixels by their mean. In place, since fresh memory costs more
/// than the arithmetic.
fn halve(pixels: &mut Vec<u8>, width: usize) {
    let (rows, mut sums) = (pixels.len() / (6 * width), vec![0u16; 3 * width]);
    for row in 0..rows {
        let (upper, lower) = pixels[6 * width * row..][..6 * width].split_at(3 * width);
        for (sum, (&a, &b)) in sums.iter_mut().zip(upper.iter().zip(lower)) {
            *sum = u16::from(a) + u16::from(b);
        }
        let small = pixels[3 * width / 2 * row..].as_chunks_mut::<3>().0;
        for (pixel, pair) in small.iter_mut().zip(sums.as_chunks::<6>().0) {
            *pixel = [0, 1, 2].map(|colour| ((pair[colour] + pair[colour + 3]) / 4) as u8);
        }
    }
    pixels.truncate(pixels.len() / 4);
}

pub(super) fn encode(pixels: &[u8], width: u32, height: u32) -> Result<Vec<u8>> {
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

//! A canvas through `plotters`, as SVG or PNG.

use std::fmt::Display;
use std::sync::Once;

use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use plotters::style::{FontDesc, register_font};

use super::canvas::{Anchor, Area, Canvas, Font, Mosaic, Point, Shape, harmless};
use super::palette::Colour;
use crate::error::{Cause, Error, Result};
use crate::report::page::data_url;

/// `plotters` draws on whole coordinates, so each pixel is this many of them.
const FINENESS: f64 = 3.0;

/// How a back end of `plotters` reads a font size, and where it puts top-anchored text.
struct Typesetting {
    size_per_em: f64,
    baseline_in_ems: f64,
}

const VECTOR: Typesetting = Typesetting { size_per_em: 1.24, baseline_in_ems: 0.76 };
const BITMAP: Typesetting = Typesetting { size_per_em: 1.164, baseline_in_ems: 0.582 };

/// A picture on white with this title, or else a decoration on a clear ground.
pub(super) fn svg(canvas: &Canvas, title: Option<&str>) -> Result<String> {
    let (right, bottom) = fine_size(canvas);
    let mut drawn = String::new();
    let backend = SVGBackend::with_string(&mut drawn, (right, bottom));
    draw_shapes(canvas, &backend.into_drawing_area(), &VECTOR)?;

    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{:.0}\" height=\"{:.0}\" \
         viewBox=\"0 0 {right} {bottom}\" role=\"img\" stroke-linejoin=\"round\" \
         font-family=\"DejaVu Sans, Verdana, sans-serif\">\n",
        canvas.width, canvas.height
    );
    if let Some(title) = title {
        svg += &format!("<title>{}</title>\n", html_escape::encode_text(&harmless(title)));
        svg += "<rect width=\"100%\" height=\"100%\" fill=\"#FFFFFF\"/>\n";
    }
    for mosaic in &canvas.mosaics {
        svg += &mosaic_element(mosaic)?;
    }
    Ok(svg + &condensed(&drawn))
}

/// The back end's elements without its root, at half the size: attributes that the new root
/// makes needless are dropped, and each run of lines in one style becomes one path.
fn condensed(drawn: &str) -> String {
    let needless = [
        " opacity=\"1\"",
        " stroke=\"none\"",
        " text-anchor=\"start\"",
        " font-family=\"sans-serif\"",
    ];
    let drawn = needless.iter().fold(drawn.to_owned(), |text, cut| text.replace(cut, ""));
    fn polyline(element: &str) -> Option<(&str, &str)> {
        element.strip_prefix("<polyline")?.strip_suffix("\"/>")?.split_once(" points=\"")
    }
    let style = |element| polyline(element).map(|(style, _)| style);
    let elements: Vec<&str> = drawn.lines().skip(1).collect();
    let runs = elements.chunk_by(|a, b| style(a) == style(b)).map(|run| match style(run[0]) {
        Some(style) => {
            let lines = run.iter().filter_map(|element| polyline(element));
            let drawn = lines.filter(|(_, points)| !points.is_empty());
            let path: String = drawn.flat_map(|(_, points)| ["M", points]).collect();
            format!("<path{style} d=\"{path}\"/>\n")
        }
        None => run.join("\n") + "\n",
    });
    runs.collect()
}

/// Drawn at twice the final size and halved, which smooths the edges.
pub(super) fn png(canvas: &Canvas) -> Result<Vec<u8>> {
    let (width, height) = fine_size(canvas);
    let mut pixels = vec![u8::MAX; 3 * width as usize * height as usize];
    {
        let root = BitMapBackend::with_buffer(&mut pixels, (width, height)).into_drawing_area();
        for mosaic in &canvas.mosaics {
            for (cell, colour) in cells(mosaic) {
                // Cells overlap a little, lest rounding leave a seam.
                root.draw(&rectangle(cell.inset(-0.1), colour)).map_err(failed)?;
            }
        }
        draw_shapes(canvas, &root, &BITMAP)?;
    }
    encode(&halved(&pixels, width as usize), width / 2, height / 2)
}

pub(super) fn text_width(text: &str, font: Font) -> f64 {
    let measured = described(font, &BITMAP).box_size(text);
    measured.map_or(0.0, |(width, _)| f64::from(width) / FINENESS)
}

fn draw_shapes<B: DrawingBackend>(
    canvas: &Canvas,
    root: &DrawingArea<B, Shift>,
    typesetting: &Typesetting,
) -> Result<()> {
    for shape in &canvas.shapes {
        match shape {
            Shape::Rectangle(area, colour) => root.draw(&rectangle(*area, *colour)),
            Shape::Line(points, width, colour) => {
                let stroke = colour.stroke_width((width * FINENESS).round().max(1.0) as u32);
                root.draw(&PathElement::new(fine_path(points), stroke))
            }
            Shape::Polygon(corners, colour, opacity) => {
                root.draw(&Polygon::new(fine_path(corners), colour.mix(*opacity)))
            }
            Shape::Disc(centre, radius, colour) => {
                root.draw(&Circle::new(fine(*centre), radius * FINENESS, colour.filled()))
            }
            Shape::Text(text, at, anchor, font) => {
                let (style, at) = set_text(*at, *anchor, *font, typesetting);
                root.draw_text(text, &style, at)
            }
        }
        .map_err(failed)?;
    }
    root.present().map_err(failed)
}

fn set_text(
    (x, y): Point,
    anchor: Anchor,
    font: Font,
    typesetting: &Typesetting,
) -> (TextStyle<'static>, (i32, i32)) {
    const HALF_A_DIGIT: f64 = 0.365;
    let drop = (HALF_A_DIGIT - typesetting.baseline_in_ems) * font.size;
    let (side, turn, at) = match anchor {
        Anchor::Start => (HPos::Left, FontTransform::None, (x, y + drop)),
        Anchor::Middle => (HPos::Center, FontTransform::None, (x, y + drop)),
        Anchor::End => (HPos::Right, FontTransform::None, (x, y + drop)),
        Anchor::UprightEnd => (HPos::Right, FontTransform::Rotate270, (x + drop, y)),
    };
    let style = described(font, typesetting).transform(turn).color(&font.colour);
    (style.pos(Pos::new(side, VPos::Top)), fine(at))
}

fn described(font: Font, typesetting: &Typesetting) -> FontDesc<'static> {
    static EMBEDDED: Once = Once::new();
    EMBEDDED.call_once(|| {
        // Were a font unreadable, drawing with it would say so.
        let _ = register_font("sans-serif", FontStyle::Normal, dejavu::sans::regular());
        let _ = register_font("sans-serif", FontStyle::Bold, dejavu::sans::bold());
    });
    let style = if font.bold { FontStyle::Bold } else { FontStyle::Normal };
    let size = (font.size * FINENESS).round() * typesetting.size_per_em;
    FontDesc::new(FontFamily::SansSerif, size, style)
}

fn rectangle(area: Area, colour: Colour) -> Rectangle<(i32, i32)> {
    let corners = [fine((area.left, area.top)), fine((area.right(), area.bottom()))];
    Rectangle::new(corners, colour.filled())
}

fn cells(mosaic: &Mosaic) -> impl Iterator<Item = (Area, Colour)> {
    let Mosaic { area, columns, colours } = mosaic;
    let width = area.width / *columns as f64;
    let height = area.height / (colours.len() / columns) as f64;
    colours.iter().enumerate().map(move |(index, colour)| {
        let left = area.left + (index % columns) as f64 * width;
        (Area { left, top: area.top + (index / columns) as f64 * height, width, height }, *colour)
    })
}

/// One pixel for each cell, which is a hundredth the size of a rectangle for each.
fn mosaic_element(Mosaic { area, columns, colours }: &Mosaic) -> Result<String> {
    let pixels: Vec<u8> = colours.iter().flat_map(|&Colour(r, g, b)| [r, g, b]).collect();
    let image = encode(&pixels, *columns as u32, (colours.len() / columns) as u32)?;
    let ((x, y), (width, height)) = (fine((area.left, area.top)), fine((area.width, area.height)));
    Ok(format!(
        "<image x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" \
         preserveAspectRatio=\"none\" image-rendering=\"optimizeSpeed\" \
         style=\"image-rendering:pixelated\" href=\"{}\"/>\n",
        data_url("image/png", &image)
    ))
}

fn fine((x, y): Point) -> (i32, i32) {
    ((x * FINENESS).round() as i32, (y * FINENESS).round() as i32)
}

fn fine_path(points: &[Point]) -> Vec<(i32, i32)> {
    let mut path: Vec<_> = points.iter().copied().map(fine).collect();
    path.dedup();
    path
}

/// Even, so that it can be halved.
fn fine_size(canvas: &Canvas) -> (u32, u32) {
    let (width, height) = fine((canvas.width, canvas.height));
    ((width as u32).next_multiple_of(2), (height as u32).next_multiple_of(2))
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

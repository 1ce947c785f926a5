//! A canvas as SVG.
//!
//! The SVG back end of `plotters` has no title and no scale, and its files are twice the size,
//! which would take a report's page past a megabyte.

use askama::filters::{Html, escape};
use base64::prelude::{BASE64_STANDARD, Engine};

use super::backend::steps;
use super::canvas::{Anchor, Area, Canvas, CanvasShape, Mosaic, Xy};
use super::font::{Font, HALF_A_DIGIT, harmless};
use super::palette::{Colour, INK, css};
use super::png;
use crate::error::Result;

/// A picture on white, whose title a screen reader says. Without a title the ground is clear, to
/// lay the shapes over a page's own elements.
pub(crate) fn render(canvas: &Canvas, title: Option<&str>) -> Result<String> {
    canvas.check()?;
    let (width, height, ink) = (canvas.width, canvas.height, css(INK));
    let (right, bottom) = (steps(width), steps(height));
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width:.0}\" height=\"{height:.0}\" \
         viewBox=\"0 0 {right} {bottom}\" role=\"img\" fill=\"{ink}\" stroke-linejoin=\"round\" \
         stroke-linecap=\"round\" font-family=\"DejaVu Sans, Verdana, sans-serif\">\n"
    );
    if let Some(title) = title {
        let Ok(title) = escape(harmless(title), Html);
        svg += &format!("<title>{title}</title>\n");
        svg += "<rect width=\"100%\" height=\"100%\" fill=\"#ffffff\"/>\n";
    }
    for mosaic in &canvas.mosaics {
        svg += &image(mosaic)?;
    }
    svg.extend(canvas.shapes.chunk_by(share_a_pen).map(|run| element(run) + "\n"));
    Ok(svg + "</svg>\n")
}

/// A run of lines in one pen, such as the dashes of a curve, becomes one path.
fn share_a_pen(a: &CanvasShape, b: &CanvasShape) -> bool {
    use CanvasShape::Line;
    matches!((a, b), (Line(_, width, colour), Line(_, w, c)) if (width, colour) == (w, c))
}

fn element(run: &[CanvasShape]) -> String {
    match &run[0] {
        CanvasShape::Rectangle(area, fill) => {
            format!(r#"<rect {} fill="{}"/>"#, frame(*area), css(*fill))
        }
        CanvasShape::Line(_, width, colour) => {
            let (width, colour, path) = (steps(*width), css(*colour), path(run));
            format!(r#"<path fill="none" stroke="{colour}" stroke-width="{width}" d="{path}"/>"#)
        }
        CanvasShape::Polygon(_, fill, opacity) => {
            format!(r#"<path fill="{}" opacity="{opacity}" d="{}"/>"#, css(*fill), path(run))
        }
        &CanvasShape::Disc((x, y), radius, fill) => {
            let [x, y, radius] = [x, y, radius].map(steps);
            format!(r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="{}"/>"#, css(fill))
        }
        CanvasShape::Text(words, at, anchor, font) => text(words, *at, *anchor, *font),
    }
}

fn frame(area: Area) -> String {
    let [x, y, right, bottom] = [area.left, area.top, area.right(), area.bottom()].map(steps);
    format!(r#"x="{x}" y="{y}" width="{}" height="{}""#, right - x, bottom - y)
}

fn path(run: &[CanvasShape]) -> String {
    let mut path = String::new();
    for shape in run {
        let (CanvasShape::Line(points, ..) | CanvasShape::Polygon(points, ..)) = shape else {
            continue;
        };
        for (index, &(x, y)) in points.iter().enumerate() {
            path += &format!("{}{},{}", if index == 0 { 'M' } else { ' ' }, steps(x), steps(y));
        }
    }
    path
}

fn text(words: &str, (x, y): Xy, anchor: Anchor, font: Font) -> String {
    let [x, y, baseline, size] = [x, y, y + HALF_A_DIGIT * font.size, font.size].map(steps);
    let anchor = match anchor {
        Anchor::Start => String::new(),
        Anchor::Middle => r#" text-anchor="middle""#.into(),
        Anchor::End => r#" text-anchor="end""#.into(),
        Anchor::UprightEnd => format!(r#" text-anchor="end" transform="rotate(-90 {x} {y})""#),
    };
    let fill =
        if font.colour == INK { String::new() } else { format!(r#" fill="{}""#, css(font.colour)) };
    let weight = if font.bold { r#" font-weight="bold""# } else { "" };
    let Ok(words) = escape(words, Html);
    format!(
        r#"<text x="{x}" y="{baseline}" font-size="{size}"{anchor}{fill}{weight}>{words}</text>"#
    )
}

/// One pixel for each cell, which is a hundredth the size of a rectangle for each.
fn image(Mosaic { area, columns, colours }: &Mosaic) -> Result<String> {
    let pixels: Vec<u8> = colours.iter().flat_map(|&Colour(r, g, b)| [r, g, b]).collect();
    let image = png::encode(&pixels, *columns as u32, (colours.len() / columns) as u32)?;
    Ok(format!(
        "<image {} preserveAspectRatio=\"none\" image-rendering=\"optimizeSpeed\" \
         style=\"image-rendering:pixelated\" href=\"data:image/png;base64,{}\"/>\n",
        frame(*area),
        BASE64_STANDARD.encode(image)
    ))
}

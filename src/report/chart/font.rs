//! Type sizes, and text measured and shortened to fit.

use std::sync::Once;

use plotters::style::{FontDesc, FontFamily, FontStyle, register_font};
use unicode_width::UnicodeWidthChar;

use super::palette::{Colour, INK, MUTED};
use crate::text::printable;

/// `plotters` sizes a font by its line height, which in DejaVu Sans is this many ems.
pub(super) const LINE_HEIGHT: f64 = 1.164;
/// From the baseline to the middle of a digit, in ems.
pub(super) const HALF_A_DIGIT: f64 = 0.365;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Font {
    pub size: f64,
    pub colour: Colour,
    pub bold: bool,
}

impl Font {
    pub const TITLE: Self = Self { size: 15.0, colour: INK, bold: true };
    pub const LABEL: Self = Self { size: 12.0, colour: INK, bold: false };
    pub const AXIS: Self = Self { size: 12.0, colour: MUTED, bold: false };

    /// The font as `plotters` takes it, with an em of this many of its units.
    pub(super) fn described(self, em: f64) -> FontDesc<'static> {
        const FAMILY: &str = "DejaVu Sans";
        static EMBEDDED: Once = Once::new();
        EMBEDDED.call_once(|| {
            // If a font is unreadable, drawing with it fails.
            let _ = register_font(FAMILY, FontStyle::Normal, dejavu::sans::regular());
            let _ = register_font(FAMILY, FontStyle::Bold, dejavu::sans::bold());
        });
        let style = if self.bold { FontStyle::Bold } else { FontStyle::Normal };
        FontDesc::new(FontFamily::Name(FAMILY), em * LINE_HEIGHT, style)
    }

    /// The room that the text needs. DejaVu Sans is wide, so a browser's own font fits too.
    pub fn width(self, text: &str) -> f64 {
        let hundredths = self.described(100.0).box_size(text).unwrap_or_default().0;
        // The font lacks East Asian letters, which are wider than its stand-in for them.
        let wide_letters = text.chars().filter(|c| c.width() == Some(2)).count();
        self.size * (f64::from(hundredths) / 100.0 + 0.4 * wide_letters as f64)
    }

    pub fn widest<S: AsRef<str>>(self, texts: impl IntoIterator<Item = S>) -> f64 {
        texts.into_iter().map(|text| self.width(text.as_ref())).fold(0.0, f64::max)
    }

    /// A user's text made harmless, and cut short with `…` where it is wider than `room`.
    pub fn fit(self, text: &str, room: f64) -> String {
        let text = harmless(text);
        if self.width(&text) <= room {
            return text;
        }
        let cut = |end: usize| format!("{}…", &text[..end]);
        let ends: Vec<usize> = text.char_indices().map(|(index, _)| index).collect();
        let fitting = ends.partition_point(|&end| self.width(&cut(end)) <= room);
        cut(ends[..fitting].last().copied().unwrap_or(0))
    }
}

/// Text of bounded length without the characters that XML forbids.
pub(super) fn harmless(text: &str) -> String {
    let allowed = text.chars().filter(|c| !matches!(c, '\u{fffe}' | '\u{ffff}'));
    printable(&allowed.take(300).collect::<String>())
}

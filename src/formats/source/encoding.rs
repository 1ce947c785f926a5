//! Bytes to text: UTF-8, UTF-16 and UTF-32 with or without a mark, or else Windows-1252.

use encoding_rs::{UTF_16BE, UTF_16LE, WINDOWS_1252};
use unicode_normalization::{UnicodeNormalization, is_nfc};

use crate::error::{Cause, Error, Result};

/// The text, with `\n` for every kind of line end.
pub(super) fn decode(bytes: Vec<u8>) -> Result<String> {
    let mut text = match wide_text(&bytes) {
        Some(text) => text,
        None => String::from_utf8(bytes).unwrap_or_else(|error| {
            // Each line by itself, since files get joined.
            let lines = error.as_bytes().split_inclusive(|&byte| byte == b'\n');
            lines
                .map(|line| match str::from_utf8(line) {
                    Ok(line) => line.into(),
                    Err(_) => WINDOWS_1252.decode_without_bom_handling(line).0,
                })
                .collect()
        }),
    };
    // DOS ends a file with Ctrl-Z, and some programs pad it with zeros.
    text.truncate(text.trim_end_matches(['\u{1a}', '\0']).len());
    if text.contains('\0') {
        return Err(binary());
    }
    if text.contains('\r') {
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n");
    }
    // Text copied from Markdown. The fences' lines stay, so that the others keep their numbers.
    if text.trim_start().starts_with("```") {
        let unfenced = |line| if str::starts_with(line, "```") { "" } else { line };
        text = text.lines().map(unfenced).collect::<Vec<_>>().join("\n");
    }
    Ok(text)
}

/// The text without invisible marks and in one Unicode form, if that changes anything.
pub(super) fn tidied(text: &str) -> Option<String> {
    let tidy = (!text.is_ascii()).then(|| composed(text.chars().filter_map(plain).collect()));
    tidy.filter(|tidy| tidy != text)
}

/// Unicode's NFC, so that `é` is one name whether it was saved as one character or as two.
pub(in crate::formats) fn composed(text: String) -> String {
    if text.is_ascii() || is_nfc(&text) { text } else { text.nfc().collect() }
}

/// The ordinary character for one that only typesetting tells apart from it.
pub(in crate::formats) fn plain(c: char) -> Option<char> {
    match c {
        '\u{feff}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' => None,
        '\u{a0}' | '\u{2009}' | '\u{202f}' | '\u{3000}' => Some(' '),
        '\u{85}' | '\u{2028}' | '\u{2029}' => Some('\n'),
        '０'..='９' | '，' | '．' | '：' | '；' => char::from_u32(u32::from(c) - 0xfee0),
        _ => Some(c),
    }
}

/// Refuses the first bytes of a file if they are no text.
pub(super) fn refuse_binary(start: &[u8]) -> Result<()> {
    let text = wide_text(start).unwrap_or_else(|| String::from_utf8_lossy(start).into());
    let text = text.trim_end_matches(['\u{1a}', '\0']);
    let controls = text.chars().filter(|c| c.is_ascii_control() && !c.is_whitespace()).count();
    let only_padding = text.is_empty() && !start.is_empty();
    if only_padding
        || text.contains('\0')
        || text.starts_with("%PDF")
        || controls > 4 + text.len() / 20
    {
        return Err(binary());
    }
    Ok(())
}

fn binary() -> Error {
    Error::new(Cause::WrongKindOfFile, "this is a binary file, and neither text nor a workbook")
        .fix("give a text file, or an .xlsx, .xls or .ods workbook; unpack a compressed file first")
}

/// UTF-16 or UTF-32, known by its mark or by the zeros beside ordinary characters.
fn wide_text(bytes: &[u8]) -> Option<String> {
    let utf32 = |unit: fn([u8; 4]) -> u32| {
        let units = bytes.as_chunks().0.iter();
        units.map(|&four| char::from_u32(unit(four)).unwrap_or('\u{fffd}')).collect()
    };
    Some(match bytes {
        [0xff, 0xfe, 0, 0, ..] | [1..=255, 0, 0, 0, 1..=255, 0, 0, 0, ..] => {
            utf32(u32::from_le_bytes)
        }
        [0, 0, 0xfe, 0xff, ..] | [0, 0, 0, 1..=255, 0, 0, 0, 1..=255, ..] => {
            utf32(u32::from_be_bytes)
        }
        [0xff, 0xfe, ..] | [1..=255, 0, 1..=255, 0, ..] => UTF_16LE.decode(bytes).0.into(),
        [0xfe, 0xff, ..] | [0, 1..=255, 0, 1..=255, ..] => UTF_16BE.decode(bytes).0.into(),
        _ => return None,
    })
}

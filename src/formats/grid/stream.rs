//! A text table of any size, a block of lines at a time.

use std::io::{self, BufRead, Read};

use encoding_rs::WINDOWS_1252;

use super::rows::Grid;
use crate::origin::Origin;

/// In bytes. A block goes on to the end of its last line.
const BLOCK: u64 = 1 << 16;
/// In bytes.
const LONGEST_LINE: usize = 100_000;

/// Holds one block, so that memory does not grow with the table.
pub(in crate::formats) struct GridStream<R> {
    input: R,
    /// Whole lines, which end in `\n` alone.
    block: String,
    lines_before: usize,
    /// The first line that was read as Windows-1252.
    pub first_not_utf8: Option<usize>,
}

impl<R: BufRead> GridStream<R> {
    pub fn new(input: R) -> Self {
        Self { input, block: String::new(), lines_before: 0, first_not_utf8: None }
    }

    /// Reads the next block, and says whether there is one.
    #[cfg(feature = "links")]
    pub fn advance(&mut self) -> io::Result<bool> {
        self.read_block(false)
    }

    /// Reads the next block, which does not end within a quoted cell, and says whether there is one.
    pub fn advance_records(&mut self) -> io::Result<bool> {
        self.read_block(true)
    }

    fn read_block(&mut self, closes_quotes: bool) -> io::Result<bool> {
        let mut bytes = std::mem::take(&mut self.block).into_bytes();
        self.lines_before += count(&bytes, b'\n');
        bytes.clear();
        self.input.by_ref().take(BLOCK).read_to_end(&mut bytes)?;
        self.finish_line(&mut bytes)?;
        if closes_quotes {
            self.finish_quote(&mut bytes)?;
        }
        if bytes.contains(&b'\r') {
            let mut last = 0;
            bytes.retain_mut(|byte| {
                let is_second_half = (std::mem::replace(&mut last, *byte), *byte) == (b'\r', b'\n');
                *byte = if last == b'\r' { b'\n' } else { last };
                !is_second_half
            });
        }
        self.block = String::from_utf8(bytes).unwrap_or_else(|error| self.decode(error.as_bytes()));
        if !self.block.is_ascii() {
            self.block = self.block.replace('\u{feff}', "");
        }
        Ok(!self.block.is_empty())
    }

    fn finish_line(&mut self, bytes: &mut Vec<u8>) -> io::Result<()> {
        while bytes.last() != Some(&b'\n') && bytes.len() <= BLOCK as usize + LONGEST_LINE {
            match self.input.fill_buf()?.first() {
                Some(&next) if next == b'\n' || bytes.last() != Some(&b'\r') => bytes.push(next),
                _ => break,
            }
            self.input.consume(1);
        }
        Ok(())
    }

    /// A stray quote only makes the block longer.
    fn finish_quote(&mut self, bytes: &mut Vec<u8>) -> io::Result<()> {
        let mut is_open = count(bytes, b'"') % 2 == 1;
        while is_open && bytes.len() < BLOCK as usize + LONGEST_LINE / 2 {
            let start = bytes.len();
            if self.input.by_ref().take(1).read_to_end(bytes)? == 0 {
                break;
            }
            self.finish_line(bytes)?;
            is_open ^= count(&bytes[start..], b'"') % 2 == 1;
        }
        Ok(())
    }

    /// Each line by itself, since files get joined.
    fn decode(&mut self, bytes: &[u8]) -> String {
        let lines = (self.lines_before + 1..).zip(bytes.split_inclusive(|&byte| byte == b'\n'));
        let decoded = lines.map(|(number, line)| {
            str::from_utf8(line).map(Into::into).unwrap_or_else(|_| {
                self.first_not_utf8.get_or_insert(number);
                WINDOWS_1252.decode_without_bom_handling(line).0
            })
        });
        decoded.collect()
    }

    /// The first line of the block that is no text: it holds a zero byte, or does not end.
    pub fn binary_line(&self) -> Option<usize> {
        let is_endless =
            self.block.len() > BLOCK as usize + LONGEST_LINE && !self.block.ends_with('\n');
        let at = self.block.find('\0').or(is_endless.then_some(self.block.len()))?;
        Some(self.lines_before + count(&self.block.as_bytes()[..at], b'\n') + 1)
    }

    /// The rows of the block, one on each line.
    #[cfg(feature = "links")]
    pub fn grid<'a>(&'a self, separator: u8, origin: &'a Origin) -> Grid<'a> {
        self.records(separator, origin).by_lines()
    }

    /// The rows of the block, whose quoted cells may span lines.
    pub fn records<'a>(&'a self, separator: u8, origin: &'a Origin) -> Grid<'a> {
        Grid::of_records(&self.block, separator, self.lines_before, origin)
    }
}

fn count(bytes: &[u8], wanted: u8) -> usize {
    bytes.iter().filter(|&&byte| byte == wanted).count()
}

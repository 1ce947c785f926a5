//! A file of any size as a stream of text, unpacked and recoded on the way.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, ErrorKind, Read};
use std::path::Path;

use bzip2::bufread::MultiBzDecoder;
use encoding_rs::{Decoder, DecoderResult, Encoding, UTF_16BE, UTF_16LE};

use crate::error::{Cause, Error, Result};
use crate::progress::Task;
use crate::text::grouped;

const BUFFER: usize = 1 << 16;

/// Packed forms that are not read, by their first bytes, with what to do instead.
const OTHER_PACKINGS: [(&[u8], &str, &str); 5] = [
    (b"\x1f\x8b", "gzip", "unpack it, or give the output of `gzip -dc FILE` as standard input"),
    (b"\xfd7zXZ", "xz", "unpack it, or give the output of `xz -dc FILE` as standard input"),
    (
        b"\x28\xb5\x2f\xfd",
        "zstd",
        "unpack it, or give the output of `zstd -dc FILE` as standard input",
    ),
    (b"7z\xbc\xaf", "7z", "unpack it, or give the output of `7z e -so FILE` as standard input"),
    (b"PK\x03\x04", "zip", "unpack it or, if it is a workbook, save its sheet as CSV"),
];

type Bytes<'a> = Box<dyn Read + 'a>;

/// An open input.
pub(super) struct Stream<'a> {
    /// UTF-8 without a byte order mark, unless the file is in some 8-bit encoding.
    pub text: BufReader<Bytes<'a>>,
    pub is_xml: bool,
}

/// Opens a file, or standard input for `-`. What it holds is told by its bytes, not by its name.
pub(super) fn open<'a>(path: &Path, task: &'a Task) -> Result<Stream<'a>> {
    let (start, packed) = peeked(source(path)?)?;
    let packed = Counted { inner: packed, task, count: 0 };
    if let Some((_, name, fix)) = OTHER_PACKINGS.iter().find(|(magic, ..)| start.starts_with(magic))
    {
        return Err(Error::new(
            Cause::WrongKindOfFile,
            format!("this is a {name} file, and only bzip2 is unpacked"),
        )
        .fix(*fix));
    }
    let (start, mut bytes) = match start[..] {
        [b'B', b'Z', b'h', b'1'..=b'9', ..] => {
            peeked(Bzip2(MultiBzDecoder::new(BufReader::with_capacity(BUFFER, packed))))?
        }
        _ => peeked(packed)?,
    };
    let (encoding, mark) = match start[..] {
        [0, 1..=255, ..] => (Some(UTF_16BE), 0),
        [1..=255, 0, ..] => (Some(UTF_16LE), 0),
        _ => Encoding::for_bom(&start).map_or((None, 0), |(found, mark)| (Some(found), mark)),
    };
    bytes.read_exact(&mut [0; 3][..mark]).map_err(|error| unreadable(&error))?;
    if let Some(encoding) = encoding.filter(|found| [UTF_16BE, UTF_16LE].contains(found)) {
        let decoder = encoding.new_decoder_without_bom_handling();
        let inner = BufReader::with_capacity(BUFFER, bytes);
        bytes = Box::new(Utf16 { inner, decoder: Some(decoder), decoded: Cursor::default() });
    }
    let (start, bytes) = peeked(bytes)?;
    let is_xml = start.trim_ascii_start().starts_with(b"<");
    Ok(Stream { text: BufReader::with_capacity(BUFFER, bytes), is_xml })
}

/// The size of a file that exists. A pipe has none.
pub(super) fn size(path: &Path) -> Result<Option<u64>> {
    if path == Path::new("-") {
        return Ok(None);
    }
    let found = path.metadata().map_err(|error| unopenable(&error))?;
    if found.is_dir() {
        return Err(Error::new(Cause::Unreadable, "this is a folder")
            .fix("name the files in it, as in FOLDER/*.bz2"));
    }
    Ok(found.is_file().then_some(found.len()))
}

fn source(path: &Path) -> Result<Bytes<'static>> {
    if path == Path::new("-") {
        return Ok(Box::new(io::stdin()));
    }
    Ok(Box::new(File::open(path).map_err(|error| unopenable(&error))?))
}

fn unopenable(error: &io::Error) -> Error {
    Error::new(Cause::Unreadable, format!("cannot open the file: {error}"))
        .fix("check its name and folder")
}

/// The first bytes, and a reader that still begins with them.
fn peeked<'a>(mut reader: impl Read + 'a) -> Result<(Vec<u8>, Bytes<'a>)> {
    let mut start = Vec::new();
    reader.by_ref().take(256).read_to_end(&mut start).map_err(|error| unreadable(&error))?;
    Ok((start.clone(), Box::new(Cursor::new(start).chain(reader))))
}

/// What to do about a file of another kind.
pub(super) const GIVE_A_WIKI: &str = "give a pages-articles dump, or a table of article,first_link";

/// What to do about a file that is cut short or damaged.
pub(super) const FETCH_AGAIN: &str =
    "download the file again, and compare its checksum with the published one";

/// The error for a read that failed.
pub(super) fn unreadable(error: &io::Error) -> Error {
    match error.kind() {
        ErrorKind::InvalidData => Error::new(Cause::Syntax, error.to_string()).fix(FETCH_AGAIN),
        _ => Error::new(Cause::Io, format!("reading failed: {error}")),
    }
}

/// Reports what is read as progress.
struct Counted<'a> {
    inner: Bytes<'a>,
    task: &'a Task,
    count: u64,
}

impl Read for Counted<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.inner.read(buffer)?;
        self.count += count as u64;
        self.task.advance(count as u64);
        Ok(count)
    }
}

/// Unpacks any number of bzip2 streams, and says where in the file a fault lies.
struct Bzip2<'a>(MultiBzDecoder<BufReader<Counted<'a>>>);

impl Read for Bzip2<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).map_err(|error| {
            let fault = match error.kind() {
                ErrorKind::UnexpectedEof => "truncated: its bzip2 data breaks off at",
                ErrorKind::InvalidInput => "damaged: its bzip2 data fails a check before",
                _ => return error,
            };
            let packed = self.0.get_ref();
            let place = grouped(packed.get_ref().count - packed.buffer().len() as u64);
            io::Error::new(ErrorKind::InvalidData, format!("the file is {fault} byte {place}"))
        })
    }
}

/// Recodes UTF-16 as UTF-8.
struct Utf16<'a> {
    inner: BufReader<Bytes<'a>>,
    /// `None` after the end of the input.
    decoder: Option<Decoder>,
    decoded: Cursor<Vec<u8>>,
}

impl Read for Utf16<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.decoded.fill_buf()?.is_empty()
            && let Some(decoder) = &mut self.decoder
        {
            let input = self.inner.fill_buf()?;
            let mut output = vec![0; 2 * BUFFER];
            let (result, read, written) =
                decoder.decode_to_utf8_without_replacement(input, &mut output, input.is_empty());
            if let DecoderResult::Malformed(..) = result {
                let fault = "the file is truncated or damaged: it holds half a UTF-16 character";
                return Err(io::Error::new(ErrorKind::InvalidData, fault));
            }
            if input.is_empty() {
                self.decoder = None;
            }
            self.inner.consume(read);
            output.truncate(written);
            self.decoded = Cursor::new(output);
        }
        self.decoded.read(buffer)
    }
}

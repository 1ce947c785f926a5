//! `chutes links`, on wikis written here.

mod dumps;
mod first_link;
mod paths;
mod tables;

use std::io::Write;
use std::path::Path;

use crate::common::Run;

const SMALL_WIKI: &str = include_str!("../../../data/links/small-wiki.xml");
/// Written from the text of the dump, not by the program.
const SMALL_TABLE: &str = include_str!("../../../data/links/small-wiki.csv");

/// Runs `chutes links` on this standard input.
fn links(input: impl AsRef<[u8]>, options: &[&str]) -> Run {
    let args = [&["links", "-", "--format", "csv"], options].concat();
    crate::common::run_with(Path::new("."), &args, input.as_ref())
}

/// The rows of `--first-links`, each as `article>link`.
#[track_caller]
fn first_links(input: impl AsRef<[u8]>) -> Vec<String> {
    links(input, &["--first-links"]).csv().rows.iter().map(|row| row.join(">")).collect()
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;")
}

fn article(title: &str, text: &str) -> String {
    let (title, text) = (escaped(title), escaped(text));
    format!("<page><title>{title}</title><ns>0</ns><revision><text>{text}</text></revision></page>")
}

fn redirect(title: &str, to: &str) -> String {
    format!("<page><title>{title}</title><ns>0</ns><redirect title=\"{to}\"/></page>")
}

fn dump(elements: &[String]) -> String {
    format!("<mediawiki>\n{}\n</mediawiki>", elements.join("\n"))
}

fn bzip2(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = bzip2::write::BzEncoder::new(Vec::new(), bzip2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn utf16(text: &str, unit_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(unit_bytes).collect()
}

//! Times `chutes links` on a table of 10 million articles, and on a dump beside its unpacking.

use std::fs::File;
use std::io::{self, BufReader, BufWriter, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

const TABLE_ROWS: u32 = 10_000_000;
const DUMP_PAGES: u32 = 20_000;

fn main() -> io::Result<()> {
    let folder = tempfile::tempdir()?;
    let (table, dump) = (folder.path().join("table.csv"), folder.path().join("dump.xml.bz2"));
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    write_table(&table, &mut random)?;
    write_dump(&dump, &mut random)?;
    time("table of 10 million articles", || links(&table, &[]))?;
    time("the same, with a row for each", || links(&table, &["--by-article"]))?;
    time("dump of 20,000 articles", || links(&dump, &[]))?;
    time("unpacking that dump alone", || {
        let mut xml = bzip2::bufread::MultiBzDecoder::new(BufReader::new(File::open(&dump)?));
        io::copy(&mut xml, &mut io::sink()).map(drop)
    })
}

fn time(task: &str, work: impl FnOnce() -> io::Result<()>) -> io::Result<()> {
    let began = Instant::now();
    work()?;
    writeln!(io::stdout(), "{task:<32}{:6.1} s", began.elapsed().as_secs_f64())
}

fn links(file: &Path, options: &[&str]) -> io::Result<()> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_chutes"));
    command.arg("links").arg(file).args(["--format", "csv", "--target", &title(0)]).args(options);
    let status = command.stdout(Stdio::null()).status()?;
    if status.success() { Ok(()) } else { Err(io::Error::other(status.to_string())) }
}

fn title(number: u32) -> String {
    format!("Article on topic {number}")
}

/// Links go anywhere, which is the worst case for the processor's cache.
fn write_table(path: &Path, random: &mut impl Rng) -> io::Result<()> {
    let mut out = BufWriter::new(File::create(path)?);
    writeln!(out, "article,first_link")?;
    for row in 0..TABLE_ROWS {
        writeln!(out, "{},{}", title(row), title(random.next_u32() % TABLE_ROWS))?;
    }
    out.flush()
}

fn write_dump(path: &Path, random: &mut impl Rng) -> io::Result<()> {
    let packer = bzip2::write::BzEncoder::new(File::create(path)?, bzip2::Compression::best());
    let mut out = BufWriter::new(packer);
    writeln!(out, "<mediawiki>")?;
    for page in 0..DUMP_PAGES {
        write!(out, "<page><title>{}</title><ns>0</ns><revision><text>", title(page))?;
        for _ in 0..20 {
            let [a, b, c] = [(); 3].map(|()| title(random.next_u32() % DUMP_PAGES));
            let [year, source] = [2_000, u32::MAX].map(|most| random.next_u32() % most);
            writeln!(
                out,
                "It was first described in {year} (as [[{a}]]), in ''[[{b}]]'', and has since been \
                 taken as a kind of [[{c}]].&lt;ref&gt;{{{{cite book|id={source}}}}}&lt;/ref&gt;\n"
            )?;
        }
        writeln!(out, "</text></revision></page>")?;
    }
    writeln!(out, "</mediawiki>")?;
    out.into_inner()?.finish().map(drop)
}

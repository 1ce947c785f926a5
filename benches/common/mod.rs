//! Timing and printing for the benchmarks, which are plain programs.

// Each benchmark uses its own part of this.
#![allow(dead_code)]

pub mod plain_loop;

use std::error::Error;
use std::hint::black_box;
use std::io::{self, Write};
use std::process::Command;
use std::time::{Duration, Instant};

pub type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// The seconds that one call takes, and what it gives.
pub fn timed<T>(work: impl FnOnce() -> Result<T>) -> Result<(f64, T)> {
    let began = Instant::now();
    let result = black_box(work()?);
    Ok((began.elapsed().as_secs_f64(), result))
}

/// The median seconds of a call, over at least five calls and one second.
pub fn median_seconds<T>(mut work: impl FnMut() -> Result<T>) -> Result<f64> {
    let began = Instant::now();
    let mut seconds = Vec::new();
    while seconds.len() < 5 || began.elapsed() < Duration::from_secs(1) {
        seconds.push(timed(&mut work)?.0);
    }
    Ok(median(seconds))
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// Runs the binary, which must succeed, and gives its standard output.
pub fn chutes<'a>(args: impl IntoIterator<Item = &'a str>) -> Result<String> {
    let output = Command::new(env!("CARGO_BIN_EXE_chutes")).args(args).output()?;
    if !output.status.success() {
        return Err(String::from_utf8_lossy(&output.stderr).into());
    }
    Ok(String::from_utf8(output.stdout)?)
}

/// Prints a Markdown table.
pub fn print_table<const N: usize>(header: [&str; N], rows: &[[String; N]]) -> Result<()> {
    let mut out = io::stdout().lock();
    writeln!(out, "| {} |\n|{}", header.join(" | "), "---|".repeat(N))?;
    for row in rows {
        writeln!(out, "| {} |", row.join(" | "))?;
    }
    Ok(())
}

/// The process's peak memory so far. Known on Linux only.
pub fn peak_megabytes() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(line.split_whitespace().next()?.parse::<f64>().ok()? * 1024.0 / 1e6)
}

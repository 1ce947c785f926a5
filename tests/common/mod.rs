//! What the tests share: running the binary, reading what it prints, and comparing numbers.

pub mod oracle;
pub mod random_boards;
pub mod workbooks;

use std::path::Path;

/// Asserts a relative error of at most `tolerance`.
#[track_caller]
pub fn assert_close(actual: f64, expected: f64, tolerance: f64) {
    let close = expected.is_finite() && (actual - expected).abs() <= tolerance * expected.abs();
    assert!(close || actual == expected, "{actual:e} is not within {tolerance:e} of {expected:e}");
}

/// The same cases on every run, and no files left behind.
pub fn seeded(cases: u32) -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        cases,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1943),
        failure_persistence: None,
        ..Default::default()
    }
}

/// What one run of `chutes` did.
pub struct Run {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

/// Runs `chutes` in `folder` with these arguments and this standard input.
pub fn run_with(folder: &Path, args: &[&str], stdin: &[u8]) -> Run {
    let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_chutes"));
    let output = command.current_dir(folder).args(args).write_stdin(stdin).output().unwrap();
    Run {
        code: output.status.code(),
        stdout: String::from_utf8(output.stdout).unwrap(),
        stderr: String::from_utf8(output.stderr).unwrap(),
    }
}

/// Runs `chutes` in `folder`. The arguments are split at white space.
pub fn run_in(folder: &Path, args: &str) -> Run {
    run_with(folder, &args.split_whitespace().collect::<Vec<_>>(), b"")
}

/// Runs `chutes` in the project's folder.
pub fn run(args: &str) -> Run {
    run_in(Path::new(env!("CARGO_MANIFEST_DIR")), args)
}

/// The CSV output of a command that must succeed.
#[track_caller]
pub fn csv(args: &str) -> Csv {
    run(&format!("{args} --format csv")).csv()
}

impl Run {
    /// Standard output, given that the run succeeded.
    #[track_caller]
    pub fn output(&self) -> &str {
        assert_eq!(self.code, Some(0), "{}", self.stderr);
        &self.stdout
    }

    #[track_caller]
    pub fn csv(&self) -> Csv {
        Csv::parse(self.output())
    }

    #[track_caller]
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(self.output()).unwrap()
    }

    /// Asserts an exit with 2, no output, and a message with all these words.
    #[track_caller]
    pub fn refused(&self, words: &[&str]) {
        assert_eq!((self.code, self.stdout.as_str()), (Some(2), ""), "{}", self.stderr);
        self.said(words);
    }

    /// Asserts that standard error has all these words.
    #[track_caller]
    pub fn said(&self, words: &[&str]) {
        for word in words {
            assert!(self.stderr.contains(word), "no {word:?} in: {}", self.stderr);
        }
    }
}

pub struct Csv {
    pub header: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

impl Csv {
    pub fn parse(text: &str) -> Self {
        let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(text.as_bytes());
        let mut rows = reader.records().map(|row| row.unwrap().iter().map(String::from).collect());
        Self { header: rows.next().unwrap(), rows: rows.collect() }
    }

    #[track_caller]
    fn index(&self, column: &str) -> usize {
        self.header.iter().position(|name| name == column).expect(column)
    }

    /// The text in `column` of the row whose first cell is `key`.
    #[track_caller]
    pub fn text(&self, key: &str, column: &str) -> &str {
        &self.rows.iter().find(|row| row[0] == key).expect(key)[self.index(column)]
    }

    #[track_caller]
    pub fn number(&self, key: &str, column: &str) -> f64 {
        self.text(key, column).parse().unwrap()
    }

    /// A row of a `statistic,value` table.
    #[track_caller]
    pub fn value(&self, statistic: &str) -> f64 {
        self.number(statistic, "value")
    }

    #[track_caller]
    pub fn column(&self, column: &str) -> Vec<f64> {
        let index = self.index(column);
        self.rows.iter().map(|row| row[index].parse().unwrap()).collect()
    }
}

/// A board from a built-in name and options, as in `classic --players 4`.
pub fn board_of(options: &str) -> chutes::Result<chutes::Board> {
    let mut words = shlex::split(options).unwrap();
    let name = if words[0].starts_with("--") { "empty".into() } else { words.remove(0) };
    let mut settings = chutes::Board::builder();
    for option in words.chunks(2) {
        settings = settings.set(&option[0][2..], &option[1])?;
    }
    chutes::Board::builtin(&name)?.edit().overridden_by(settings).build()
}

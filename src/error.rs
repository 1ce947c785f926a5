//! The crate's one error type.

use std::fmt;
use std::sync::Arc;

/// A result whose error is this crate's [`Error`].
pub type Result<T> = std::result::Result<T, Error>;

/// Why there is no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The board, chain, file or option is wrong.
    Input,
    /// The question is valid but larger than a documented limit.
    Limit,
    /// The answer cannot be given accurately, or lies beyond the range of `f64`.
    Numerical,
    /// The operating system failed a read or a write that had begun.
    Io,
}

/// An error that says what is wrong, where, and how to mend it.
#[derive(Clone, Debug)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug)]
struct Details {
    kind: ErrorKind,
    origin: Origin,
    message: String,
    fix: Option<String>,
    can_be_simulated: bool,
}

impl Error {
    /// The kind of failure, for programs that treat them differently.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    fn new(kind: ErrorKind, message: String) -> Self {
        let origin = Origin::default();
        Self(Box::new(Details { kind, origin, message, fix: None, can_be_simulated: false }))
    }

    pub(crate) fn input(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Input, message.into())
    }

    pub(crate) fn limit(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Limit, message.into())
    }

    pub(crate) fn numerical(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Numerical, message.into())
    }

    pub(crate) fn io(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Io, message.into())
    }

    /// Where and what, in one line and without the fix.
    pub(crate) fn summary(&self) -> String {
        self.to_string().lines().next().unwrap_or_default().into()
    }

    /// Says where the fault is, unless a closer place is already known.
    pub(crate) fn at(mut self, origin: &Origin) -> Self {
        if self.0.origin.source.is_none() {
            self.0.origin = origin.clone();
        }
        self
    }

    /// Says what the user can do about it.
    pub(crate) fn fix(mut self, fix: impl Into<String>) -> Self {
        self.0.fix = Some(fix.into());
        self
    }

    /// Marks a question that is too large to solve, but whose answer a simulation can estimate.
    pub(crate) fn or_simulate(mut self) -> Self {
        self.0.can_be_simulated = true;
        self
    }

    pub(crate) fn can_be_simulated(&self) -> bool {
        self.0.can_be_simulated
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0.origin.source.is_some() {
            write!(f, "{}: ", self.0.origin)?;
        }
        f.write_str(&self.0.message)?;
        match &self.0.fix {
            Some(fix) => write!(f, "\n  fix: {fix}"),
            None => Ok(()),
        }
    }
}

impl std::error::Error for Error {}

/// Where a value came from: a file and line, an option, or (by default) a program.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Origin {
    pub source: Option<Arc<str>>,
    pub line: Option<u32>,
}

impl Origin {
    /// A whole file, or an option such as `--jumps`.
    pub fn named(source: &str) -> Self {
        Self { source: Some(source.into()), line: None }
    }

    /// The same source at a line, counted from 1.
    pub fn at_line(&self, line: usize) -> Self {
        Self { source: self.source.clone(), line: u32::try_from(line).ok() }
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.source.as_deref().unwrap_or("the board"))?;
        match self.line {
            Some(line) => write!(f, ", line {line}"),
            None => Ok(()),
        }
    }
}

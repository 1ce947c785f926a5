//! Where a value came from, so that an error can point there.

use std::fmt;
use std::sync::Arc;

use crate::text::quoted;

/// A file and line, or a setting. The default is a value that a program gave.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Origin {
    source: Option<Arc<OriginKind>>,
    /// Counted from 1.
    pub line: Option<u32>,
}

#[derive(Debug, PartialEq, Eq)]
enum OriginKind {
    File { name: String, sheet: Option<String> },
    Setting(String),
}

impl Origin {
    /// A whole file, or a built-in board.
    pub fn file(name: &str) -> Self {
        Self::of(OriginKind::File { name: name.into(), sheet: None })
    }

    /// A setting that was given by its name, such as `jumps`.
    pub fn setting(name: &str) -> Self {
        Self::of(OriginKind::Setting(name.into()))
    }

    fn of(source: OriginKind) -> Self {
        Self { source: Some(Arc::new(source)), line: None }
    }

    /// A sheet of this workbook.
    pub fn in_sheet(&self, sheet: &str) -> Self {
        let name = self.file_name().unwrap_or_default().into();
        Self::of(OriginKind::File { name, sheet: Some(sheet.into()) })
    }

    /// The same source at a line, counted from 1.
    pub fn at_line(&self, line: usize) -> Self {
        Self { source: self.source.clone(), line: u32::try_from(line).ok() }
    }

    pub fn is_known(&self) -> bool {
        self.source.is_some()
    }

    pub fn file_name(&self) -> Option<&str> {
        match self.source.as_deref()? {
            OriginKind::File { name, .. } => Some(name),
            OriginKind::Setting(_) => None,
        }
    }

    pub fn sheet_name(&self) -> Option<&str> {
        match self.source.as_deref()? {
            OriginKind::File { sheet, .. } => sheet.as_deref(),
            OriginKind::Setting(_) => None,
        }
    }

    pub fn setting_name(&self) -> Option<&str> {
        match self.source.as_deref()? {
            OriginKind::Setting(name) => Some(name),
            OriginKind::File { .. } => None,
        }
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.source.as_deref() {
            None => f.write_str("the board")?,
            Some(OriginKind::Setting(name)) => write!(f, "the setting `{name}`")?,
            Some(OriginKind::File { name, sheet: None }) => f.write_str(name)?,
            Some(OriginKind::File { name, sheet: Some(sheet) }) => {
                write!(f, "{name}, sheet {}", quoted(sheet))?;
            }
        }
        match self.line {
            Some(line) => write!(f, ", line {line}"),
            None => Ok(()),
        }
    }
}

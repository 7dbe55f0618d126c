//! What is wrong with a scene, and where.

use std::fmt;
use std::path::Path;

use crate::printable;

/// Displays as one printable line: `file:line: key: cause`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SceneError {
    file: Option<String>,
    line: Option<usize>,
    key: Option<String>,
    cause: String,
}

impl SceneError {
    pub fn new(cause: impl ToString) -> Self {
        Self { file: None, line: None, key: None, cause: cause.to_string() }
    }

    /// Counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    #[must_use]
    pub(crate) fn in_file(self, file: &Path) -> Self {
        Self { file: Some(file.display().to_string()), ..self }
    }

    pub(crate) fn at_line(self, line: usize) -> Self {
        Self { line: Some(line), ..self }
    }

    pub(crate) fn for_key(self, key: impl ToString) -> Self {
        Self { key: Some(key.to_string()), ..self }
    }
}

impl fmt::Display for SceneError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let place = match (&self.file, self.line) {
            (Some(file), Some(line)) => Some(format!("{file}:{line}")),
            (None, Some(line)) => Some(format!("line {line}")),
            (file, None) => file.clone(),
        };
        for part in place.iter().chain(&self.key) {
            write!(f, "{}: ", printable(part))?;
        }
        f.write_str(&printable(&self.cause))
    }
}

impl std::error::Error for SceneError {}

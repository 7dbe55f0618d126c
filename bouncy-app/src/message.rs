//! Telling the user what went wrong.

use std::error::Error;
use std::fmt;
use std::io::{self, Write};
use std::process::ExitCode;

use crate::SceneError;

/// Why a program stops early.
pub type Failure = Box<dyn Error>;

/// A command line that parses but makes no sense.
#[derive(Debug)]
pub struct BadArguments(pub String);

impl fmt::Display for BadArguments {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl Error for BadArguments {}

/// Prints a failure. The status is 2 for a bad scene or bad arguments, and 1 for anything else but
/// a closed pipe, which is the reader's way to say that it has enough.
pub fn exit_code(program: &str, outcome: Result<(), Failure>) -> ExitCode {
    let Err(failure) = outcome else { return ExitCode::SUCCESS };
    if failure.downcast_ref().is_some_and(is_closed_pipe) {
        return ExitCode::SUCCESS;
    }
    // With standard error gone as well, the status is all that is left to report.
    let _ = writeln!(io::stderr(), "{program}: {}", printable(&failure.to_string()));
    ExitCode::from(if failure.is::<SceneError>() || failure.is::<BadArguments>() { 2 } else { 1 })
}

fn is_closed_pipe(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::BrokenPipe
}

/// `text` on one line, with nothing in it that a terminal would obey.
pub fn printable(text: &str) -> String {
    let reorders = |c| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let breaks = |c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}');
    text.chars().filter(|&c| !reorders(c)).map(|c| if breaks(c) { ' ' } else { c }).collect()
}

/// The start of `text`, short enough to quote.
pub(crate) fn excerpt(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}

/// The name that `word` is most likely a misspelling of, if any is close.
pub(crate) fn nearest<'a>(word: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = excerpt(word).to_lowercase();
    let likeness = |name: &str| {
        let edits = strsim::normalized_damerau_levenshtein(&word, name);
        let is_part =
            word.len().min(name.len()) > 2 && (name.contains(&word) || word.contains(name));
        if is_part { 0.5 + edits / 2.0 } else { edits }
    };
    let scored = names.into_iter().map(|name| (likeness(name), name));
    scored.filter(|(score, _)| *score >= 0.5).max_by(|a, b| a.0.total_cmp(&b.0)).map(|best| best.1)
}

/// Suggests the nearest of `names`, or else lists them.
pub(crate) fn suggestion(word: &str, names: &[&str]) -> String {
    match nearest(word, names.iter().copied()) {
        Some(name) => format!("did you mean `{name}`?"),
        None => format!("expected one of {}", names.join(", ")),
    }
}

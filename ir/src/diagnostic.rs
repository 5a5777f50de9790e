//! Located errors, warnings and remarks.

use std::fmt;

/// The result of anything that can refuse its input.
pub type Result<T, E = Diagnostic> = std::result::Result<T, E>;

/// How serious a diagnostic is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Severity {
    /// The work failed.
    Error,
    /// The work went on, but probably not as meant.
    Warning,
    /// Information about the work.
    Remark,
    /// More about another diagnostic.
    Note,
}

impl fmt::Display for Severity {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Remark => "remark",
            Self::Note => "note",
        })
    }
}

/// What a diagnostic says of the input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DiagnosticKind {
    /// The input breaks a rule, and no tool could process it.
    Invalid,
    /// The input may well be valid, but this pass or back end cannot handle it. Another one might.
    Unsupported,
    /// Nothing failed: the diagnostic is a warning, a remark or a note.
    Informative,
}

/// A place in a source file.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct SourcePosition {
    /// The file's name as it was given.
    pub file: String,
    /// Counted from 1.
    pub line: u32,
    /// Counted in bytes from 1.
    pub column: u32,
}

impl fmt::Display for SourcePosition {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}:{}:{}", self.file, self.line, self.column)
    }
}

/// A message about the IR. It owns its data, so it may outlive the context.
#[derive(Clone, PartialEq, Eq)]
pub struct Diagnostic(Box<Parts>);

#[derive(Clone, PartialEq, Eq)]
struct Parts {
    severity: Severity,
    kind: DiagnosticKind,
    message: String,
    position: Option<SourcePosition>,
    notes: Vec<Diagnostic>,
}

impl Diagnostic {
    /// A diagnostic with no position yet.
    #[cold]
    pub fn new(severity: Severity, message: impl fmt::Display) -> Self {
        let kind = if severity == Severity::Error { DiagnosticKind::Invalid } else { DiagnosticKind::Informative };
        Self(Box::new(Parts { severity, kind, message: message.to_string(), position: None, notes: Vec::new() }))
    }

    /// An error with no position yet. The parser and the verifier give it that of what they were working on.
    #[cold]
    pub fn error(message: impl fmt::Display) -> Self {
        Self::new(Severity::Error, message)
    }

    /// An error with no position yet, about input that may be valid but cannot be handled.
    #[cold]
    pub fn unsupported(message: impl fmt::Display) -> Self {
        let mut error = Self::error(message);
        error.0.kind = DiagnosticKind::Unsupported;
        error
    }

    /// Sets the position, unless there is one: the innermost caller knows best.
    #[must_use]
    pub fn at(mut self, position: impl Into<Option<SourcePosition>>) -> Self {
        self.0.position = self.0.position.or(position.into());
        self
    }

    /// Puts `subject` and a space before the message.
    #[must_use]
    pub fn about(mut self, subject: impl fmt::Display) -> Self {
        self.0.message = format!("{subject} {}", self.0.message);
        self
    }

    /// Adds a note.
    #[must_use]
    pub fn with_note(mut self, message: impl fmt::Display, position: impl Into<Option<SourcePosition>>) -> Self {
        self.0.notes.push(Self::new(Severity::Note, message).at(position));
        self
    }

    /// How serious this is.
    pub fn severity(&self) -> Severity {
        self.0.severity
    }

    /// Whether the input was invalid or only unsupported.
    pub fn kind(&self) -> DiagnosticKind {
        self.0.kind
    }

    /// The message without position or severity.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// Where the cause is, if the IR knows.
    pub fn position(&self) -> Option<&SourcePosition> {
        self.0.position.as_ref()
    }

    /// Related places and hints.
    pub fn notes(&self) -> &[Diagnostic] {
        &self.0.notes
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        if let Some(position) = self.position() {
            write!(formatter, "{position}: ")?;
        }
        write!(formatter, "{}: {}", self.severity(), self.message())?;
        self.notes().iter().try_for_each(|note| write!(formatter, "\n{note}"))
    }
}

/// The same as `Display`, since `unwrap` and `main` show this form.
impl fmt::Debug for Diagnostic {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

impl std::error::Error for Diagnostic {}

/// Returns an error with a formatted message. In a verifier it follows the operation's name: "needs a memref".
#[macro_export]
macro_rules! bail {
    ($($message:tt)+) => {
        return Err($crate::Diagnostic::error(format_args!($($message)+)))
    };
}

/// Calls [`bail!`] unless the condition holds.
#[macro_export]
macro_rules! ensure {
    ($condition:expr, $($message:tt)+) => {
        if !$condition {
            $crate::bail!($($message)+);
        }
    };
}

/// As [`bail!`], for input that may be valid but is [not supported](Diagnostic::unsupported).
#[macro_export]
macro_rules! bail_unsupported {
    ($($message:tt)+) => {
        return Err($crate::Diagnostic::unsupported(format_args!($($message)+)))
    };
}

/// Calls [`bail_unsupported!`] unless the condition holds.
#[macro_export]
macro_rules! ensure_supported {
    ($condition:expr, $($message:tt)+) => {
        if !$condition {
            $crate::bail_unsupported!($($message)+);
        }
    };
}

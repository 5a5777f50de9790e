use std::{convert::Infallible, fmt::Display, str::Utf8Error};

/// Why a call failed. The variants and their text are melior's.
#[derive(Debug, Eq, PartialEq, thiserror::Error)]
pub enum Error {
    /// The greedy driver reached a limit with work left to do.
    #[error("failed to apply patterns")]
    ApplyPatterns,
    /// The kind wanted, and the attribute found.
    #[error("{0} attribute expected: {1}")]
    AttributeExpected(&'static str, String),
    /// The operation has no attribute of this name.
    #[error("attribute {0} not found")]
    AttributeNotFound(String),
    /// This text is not an attribute.
    #[error("failed to parse attribute: {0}")]
    AttributeParse(String),
    /// This value is a result.
    #[error("block argument expected: {0}")]
    BlockArgumentExpected(String),
    /// Dense elements were read or given as another kind than they are.
    #[error("element of {type} type expected: {value}")]
    ElementExpected {
        /// The kind wanted.
        r#type: &'static str,
        /// What was found.
        value: String,
    },
    /// The engine has no such function, or could not compile it.
    #[error("failed to invoke JIT-compiled function")]
    InvokeFunction,
    /// The result types could not be inferred.
    #[error("operation build failed")]
    OperationBuild,
    /// This optional operand is absent.
    #[error("operand {0} not found")]
    OperandNotFound(&'static str),
    /// The operation is of another kind.
    #[error("expected operation {expected}, got {actual}")]
    OperationExpected {
        /// The name wanted.
        expected: &'static str,
        /// The name found.
        actual: String,
    },
    /// This value is a block argument.
    #[error("operation result expected: {0}")]
    OperationResultExpected(String),
    /// What is wrong with a pipeline's text.
    #[error("failed to parse pass pipeline:\n{0}")]
    ParsePassPipeline(String),
    /// An index is too large.
    #[error("{name} position {index} out of bounds: {value}")]
    PositionOutOfBounds {
        /// What was asked for.
        name: &'static str,
        /// What it was asked of, as text.
        value: String,
        /// The index.
        index: usize,
    },
    /// This optional result is absent.
    #[error("result {0} not found")]
    ResultNotFound(&'static str),
    /// A pass failed, or left invalid IR. The context's handlers were told why.
    #[error("failed to run pass")]
    RunPass,
    /// The kind wanted, and the type found.
    #[error("{0} type expected: {1}")]
    TypeExpected(&'static str, String),
    /// No severity has this number.
    #[error("unknown diagnostic severity: {0}")]
    UnknownDiagnosticSeverity(u32),
    /// Text is not UTF-8.
    #[error("{0}")]
    Utf8(#[from] Utf8Error),
    /// Values and their replacements differ in number.
    #[error("value count mismatch: {from} from values, {to} to values")]
    ValueCountMismatch {
        /// How many were to be replaced.
        from: usize,
        /// How many replacements there were.
        to: usize,
    },
    /// An operation cannot be written as bytecode of the version that was asked for.
    #[error("failed to write bytecode")]
    WriteBytecode,
}

impl From<Infallible> for Error {
    fn from(never: Infallible) -> Self {
        match never {}
    }
}

/// Turns a failed look-up by position into its error.
pub(crate) trait OrOutOfBounds<T> {
    fn or_out_of_bounds(self, name: &'static str, index: usize, owner: &(impl Display + ?Sized)) -> Result<T, Error>;
}

impl<T> OrOutOfBounds<T> for Option<T> {
    #[inline]
    fn or_out_of_bounds(self, name: &'static str, index: usize, owner: &(impl Display + ?Sized)) -> Result<T, Error> {
        self.ok_or_else(|| Error::PositionOutOfBounds { name, value: owner.to_string(), index })
    }
}

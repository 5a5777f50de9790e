//! Errors that name an operation of the graph.

use std::fmt;

use burn_ir::OperationIr;
use marlstone::ir::Diagnostic;

use crate::Graph;

/// The result of anything here that can fail.
pub type Result<T> = std::result::Result<T, Error>;

/// A graph that is refused, or a call that failed.
#[derive(Clone, PartialEq, Eq)]
pub struct Error {
    operation: Option<usize>,
    message: String,
}

impl Error {
    pub(crate) fn new(message: impl fmt::Display) -> Self {
        Self { operation: None, message: message.to_string() }
    }

    pub(crate) fn at(index: usize, name: &str, fault: &Diagnostic) -> Self {
        Self { operation: Some(index), message: format!("operation {index} ({name}): {}", fault.message()) }
    }

    /// The index of the operation at fault, if there is one.
    pub fn operation(&self) -> Option<usize> {
        self.operation
    }
}

impl From<Diagnostic> for Error {
    fn from(fault: Diagnostic) -> Self {
        Self::new(fault.message())
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

/// The same as `Display`, since `unwrap` and `main` show this form.
impl fmt::Debug for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

impl std::error::Error for Error {}

/// Each operation's variants, such as `NumericFloat::Add`.
pub(crate) fn names_of(graph: &Graph) -> Vec<String> {
    graph.ir().operations.iter().map(name_of).collect()
}

fn name_of(operation: &OperationIr) -> String {
    let variant = |value: &dyn fmt::Debug| format!("{value:?}").split('(').next().unwrap_or_default().to_owned();
    let inner: &dyn fmt::Debug = match operation {
        OperationIr::BaseFloat(inner) | OperationIr::BaseInt(inner) | OperationIr::BaseBool(inner) => inner,
        OperationIr::NumericFloat(_, inner) | OperationIr::NumericInt(_, inner) => inner,
        OperationIr::Bool(inner) => inner,
        OperationIr::Int(inner) => inner,
        OperationIr::Float(_, inner) => inner,
        OperationIr::Module(inner) => inner,
        OperationIr::Distributed(inner) => inner,
        OperationIr::Activation(inner) => inner,
        OperationIr::Custom(custom) => return format!("Custom {:?}", custom.id),
        OperationIr::Init(_) | OperationIr::Drop(_) => return variant(operation),
    };
    format!("{}::{}", variant(operation), variant(inner))
}

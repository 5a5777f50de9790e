//! What other tools keep in a file beside its IR.

use super::{Arena, Operation};
use crate::Blob;

/// One entry of a file's `external_resources`, such as the pipeline of a crash reproducer. Nothing here interprets it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ExternalResource {
    /// The tool that it belongs to.
    pub owner: String,
    /// Its name among the tool's entries.
    pub key: Vec<u8>,
    /// Its contents.
    pub value: ResourceValue,
}

/// The contents of an [`ExternalResource`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ResourceValue {
    /// `true` or `false`.
    Bool(bool),
    /// A string.
    Text(Vec<u8>),
    /// Bytes with an alignment.
    Blob(Blob),
}

impl Operation {
    /// The external resources of the file that it was read from, if it was that file's top-level operation. They are
    /// written again when it is printed as a file.
    pub fn external_resources<'a>(self, ir: &'a Arena) -> &'a [ExternalResource] {
        ir.external_resources.get(&self).map_or(&[], Vec::as_slice)
    }

    /// Replaces [`Self::external_resources`].
    pub fn set_external_resources(self, ir: &mut Arena, resources: Vec<ExternalResource>) {
        if resources.is_empty() {
            ir.external_resources.remove(&self);
        } else {
            ir.external_resources.insert(self, resources);
        }
    }
}

//! Types, attributes and locations as text.
//!
//! This is part of `ir`, not of the parser's crate, so that `Display` and verifiers' messages can use it.

mod attributes;
mod elements;
mod fields;
mod locations;
mod mentions;
mod text;
mod types;

use std::fmt;

use hashbrown::HashMap;
pub use mentions::{Mention, MentionRole, Mentioned};

use crate::{AttributeId, Context, DialectType};

/// What a [`Printer`] leaves out or leaves for later.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[doc(hidden)]
pub struct DisplayOptions {
    /// Constants of more elements, unless they are splats, print as `dense_resource<__elided__>`.
    pub elide_elements_above: Option<usize>,
    /// Whatever gets an alias, and each distinct number and resource key, is recorded as a [`Mention`], not written.
    pub aliases: bool,
}

/// Appends MLIR text to a buffer. No method writes a space before its text unless it says so.
pub struct Printer<'c> {
    context: &'c Context,
    options: DisplayOptions,
    bytes: Vec<u8>,
    mentions: Vec<Mention>,
    distinct_numbers: HashMap<AttributeId, usize>,
    defers_distinct_numbers: bool,
    /// Counts the things printed whose text depends on the options or on what came before.
    unstable_count: usize,
    /// How many types and attributes are being written, one inside the other.
    nesting: u16,
    open_types: Vec<DialectType<'c>>,
}

impl<'c> Printer<'c> {
    /// A printer with an empty buffer.
    #[doc(hidden)]
    pub fn new(context: &'c Context, options: DisplayOptions) -> Self {
        Self {
            context,
            options,
            bytes: Vec::new(),
            mentions: Vec::new(),
            distinct_numbers: HashMap::new(),
            defers_distinct_numbers: options.aliases,
            unstable_count: 0,
            nesting: 0,
            open_types: Vec::new(),
        }
    }

    /// Implements `Display` by way of a printer with the default options.
    pub fn format(context: &'c Context, formatter: &mut fmt::Formatter, print: impl FnOnce(&mut Self)) -> fmt::Result {
        let mut printer = Self::new(context, DisplayOptions::default());
        print(&mut printer);
        formatter.pad(&String::from_utf8_lossy(&printer.bytes))
    }

    /// The context of what it prints.
    #[inline]
    pub fn context(&self) -> &'c Context {
        self.context
    }

    /// The options that it was made with.
    #[doc(hidden)]
    pub fn options(&self) -> DisplayOptions {
        self.options
    }

    /// The number of bytes written.
    #[inline]
    #[doc(hidden)]
    pub fn len(&self) -> usize {
        self.bytes.len()
    }

    /// Whether nothing is written.
    #[doc(hidden)]
    pub fn is_empty(&self) -> bool {
        self.bytes.is_empty()
    }

    /// The text so far, with nothing where the mentions are.
    #[doc(hidden)]
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The text, and what is still to be put into it.
    #[doc(hidden)]
    pub fn into_parts(self) -> (Vec<u8>, Vec<Mention>) {
        (self.bytes, self.mentions)
    }

    /// Writes each item, with `, ` between them.
    #[inline]
    pub fn comma_separated<T>(&mut self, items: impl IntoIterator<Item = T>, mut print: impl FnMut(&mut Self, T)) {
        for (index, item) in items.into_iter().enumerate() {
            if index > 0 {
                self.text(", ");
            }
            print(self, item);
        }
    }
}

impl fmt::Write for Printer<'_> {
    #[inline]
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.text(text);
        Ok(())
    }
}

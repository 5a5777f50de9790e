//! Locations as text.

use super::{MentionRole, Mentioned, Printer};
use crate::{Location, LocationKind, StringAttribute};

impl<'c> Printer<'c> {
    /// Writes `loc(..)`, which with aliases on holds only a mention.
    pub fn location(&mut self, location: Location<'c>) {
        self.text("loc(");
        self.location_or_alias(location);
        self.text(")");
    }

    /// Numbers an operation's location before the operation's contents, although it is written after them.
    #[doc(hidden)]
    pub fn announce_location(&mut self, location: Location<'c>) {
        self.mention_location(location, MentionRole::Announced);
    }

    /// Writes an operation's `loc(..)`, whose alias may be defined at the end of the file.
    #[doc(hidden)]
    pub fn operation_location(&mut self, location: Location<'c>) {
        self.text("loc(");
        if !self.mention_location(location, MentionRole::Deferrable) {
            self.location_in_full(location);
        }
        self.text(")");
    }

    /// Writes a block argument's `loc(..)`. It is spelled out, and still gets an alias.
    #[doc(hidden)]
    pub fn argument_location(&mut self, location: Location<'c>) {
        self.mention_location(location, MentionRole::Unwritten);
        self.location_without_alias(location);
    }

    pub(super) fn location_without_alias(&mut self, location: Location<'c>) {
        self.text("loc(");
        self.nesting += 1;
        self.location_in_full(location);
        self.nesting -= 1;
        self.text(")");
    }

    fn location_or_alias(&mut self, location: Location<'c>) {
        if !self.mention_alias(Mentioned::Location(location.id())) {
            self.location_in_full(location);
        }
    }

    fn location_in_full(&mut self, location: Location<'c>) {
        match location.kind() {
            LocationKind::Unknown => self.text("unknown"),
            LocationKind::File { file, start, end } => self.file_range(file, start, end),
            LocationKind::Name { name, child } => {
                self.quoted(name.bytes());
                if !child.is_unknown() {
                    self.text("(");
                    self.location_or_alias(child);
                    self.text(")");
                }
            }
            LocationKind::CallSite { callee, caller } => {
                self.text("callsite(");
                self.location_or_alias(callee);
                self.text(" at ");
                self.location_or_alias(caller);
                self.text(")");
            }
            LocationKind::Fused { locations, metadata } => {
                self.text("fused");
                if let Some(metadata) = metadata {
                    self.text("<");
                    self.attribute(metadata);
                    self.text(">");
                }
                self.text("[");
                self.comma_separated(locations, Self::location_or_alias);
                self.text("]");
            }
        }
    }

    fn file_range(&mut self, file: StringAttribute<'c>, start: (u32, u32), end: (u32, u32)) {
        self.quoted(file.bytes());
        for number in [start.0, start.1] {
            self.text(":");
            self.unsigned(number.into());
        }
        if start != end {
            self.text(" to ");
            if start.0 != end.0 {
                self.unsigned(end.0.into());
            }
            self.text(":");
            self.unsigned(end.1.into());
        }
    }
}

//! Where a piece of IR came from.

use std::fmt;

use indexmap::IndexSet;

use crate::attributes::AttributeData;
use crate::display::Printer;
use crate::{Attribute, AttributeId, CastError, Context, SourcePosition, StringAttribute};

/// A [`Location`] without its context, for compact storage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LocationId {
    /// A file's name, to which the line and column belong; or any other location, as an attribute.
    attribute: AttributeId,
    line: u32,
    column: u32,
}

impl LocationId {
    /// The unknown location of every context.
    pub const UNKNOWN: Self = Self { attribute: AttributeId::UNKNOWN_LOCATION, line: 0, column: 0 };
}

/// How the context holds a location that is, or is inside, an attribute.
#[derive(PartialEq, Eq, Hash)]
pub(crate) enum LocationData {
    Unknown,
    Range { file: AttributeId, start: (u32, u32), end: (u32, u32) },
    Name { name: AttributeId, child: LocationId },
    CallSite { callee: LocationId, caller: LocationId },
    Fused { locations: Box<[LocationId]>, metadata: Option<AttributeId> },
}

impl LocationData {
    pub(crate) fn for_each_child(&self, mut visit: impl FnMut(AttributeId)) {
        match self {
            Self::Unknown | Self::Range { .. } => {}
            Self::Name { child, .. } => visit(child.attribute),
            Self::CallSite { callee, caller } => [callee.attribute, caller.attribute].into_iter().for_each(visit),
            Self::Fused { locations, metadata } => {
                locations.iter().map(|location| location.attribute).chain(*metadata).for_each(visit);
            }
        }
    }
}

/// Where an operation or block argument came from. A file, line and column are held in place and cost no lookup.
#[derive(Clone, Copy)]
pub struct Location<'c> {
    context: &'c Context,
    id: LocationId,
}

/// A [`Location`] taken apart.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LocationKind<'c> {
    /// `unknown`.
    Unknown,
    /// `"a.mlir":1:2`, or `"a.mlir":1:2 to 3:4`.
    File {
        /// The file's name.
        file: StringAttribute<'c>,
        /// The first line and column.
        start: (u32, u32),
        /// The last line and column, which for a single position are the first.
        end: (u32, u32),
    },
    /// `"name"(child)`.
    Name {
        /// The name.
        name: StringAttribute<'c>,
        /// What is named, which may be unknown.
        child: Location<'c>,
    },
    /// `callsite(callee at caller)`.
    CallSite {
        /// The place in the function that was called.
        callee: Location<'c>,
        /// The place of the call.
        caller: Location<'c>,
    },
    /// `fused<metadata>[a, b]`.
    Fused {
        /// The places that were merged.
        locations: Vec<Location<'c>>,
        /// Why they were.
        metadata: Option<Attribute<'c>>,
    },
}

impl<'c> Location<'c> {
    /// The location of IR that came from nowhere.
    #[inline]
    pub fn unknown(context: &'c Context) -> Self {
        Self::from_id(context, LocationId::UNKNOWN)
    }

    /// A position in a file.
    #[inline]
    pub fn file_line_column(file: StringAttribute<'c>, line: u32, column: u32) -> Self {
        Self::from_id(file.context(), LocationId { attribute: file.id(), line, column })
    }

    /// The text from one line and column of a file to another.
    pub fn range(file: StringAttribute<'c>, start: (u32, u32), end: (u32, u32)) -> Self {
        if start == end {
            return Self::file_line_column(file, start.0, start.1);
        }
        Self::intern(file.context(), LocationData::Range { file: file.id(), start, end })
    }

    /// A name for `child`, which may be unknown.
    pub fn name(name: StringAttribute<'c>, child: Self) -> Self {
        Self::intern(child.context, LocationData::Name { name: name.id(), child: child.id })
    }

    /// A place in a function, as reached through a call.
    pub fn call_site(callee: Self, caller: Self) -> Self {
        Self::intern(callee.context, LocationData::CallSite { callee: callee.id, caller: caller.id })
    }

    /// Several places at once. Repeated and unknown ones are dropped, fused ones with the same metadata are opened,
    /// and a single place without metadata stays itself.
    pub fn fused(
        context: &'c Context,
        locations: impl IntoIterator<Item = Self>,
        metadata: Option<Attribute<'c>>,
    ) -> Self {
        let metadata = metadata.map(Attribute::id);
        let mut kept = IndexSet::<LocationId, foldhash::fast::RandomState>::default();
        for location in locations {
            match location.data() {
                Some(LocationData::Unknown) => {}
                Some(LocationData::Fused { locations, metadata: inner }) if *inner == metadata => {
                    kept.extend(locations);
                }
                _ => kept.extend([location.id]),
            }
        }
        if kept.is_empty() {
            kept.insert(LocationId::UNKNOWN);
        }
        if kept.len() == 1 && metadata.is_none() {
            return Self::from_id(context, kept[0]);
        }
        Self::intern(context, LocationData::Fused { locations: kept.into_iter().collect(), metadata })
    }

    fn intern(context: &'c Context, data: LocationData) -> Self {
        let attribute = Attribute::intern(context, AttributeData::Location(data)).id();
        Self::from_id(context, LocationId { attribute, line: 0, column: 0 })
    }

    /// Pairs an id with the context that it came from.
    #[inline]
    pub fn from_id(context: &'c Context, id: LocationId) -> Self {
        Self { context, id }
    }

    /// The id, which is unique within the context.
    #[inline]
    pub fn id(self) -> LocationId {
        self.id
    }

    /// The context that owns it.
    #[inline]
    pub fn context(self) -> &'c Context {
        self.context
    }

    /// Whether this is the unknown location.
    pub fn is_unknown(self) -> bool {
        self.id == LocationId::UNKNOWN
    }

    /// How many levels of locations and attributes lie inside it. It can be printed up to [`MAX_NESTING_DEPTH`](crate::MAX_NESTING_DEPTH).
    #[doc(hidden)]
    pub fn depth(self) -> usize {
        self.attribute().entry().depth.into()
    }

    fn attribute(self) -> Attribute<'c> {
        Attribute::from_id(self.context, self.id.attribute)
    }

    /// `None` for a position that is held in place.
    fn data(self) -> Option<&'c LocationData> {
        if let AttributeData::Location(data) = self.attribute().data() { Some(data) } else { None }
    }

    /// Its form and its parts.
    pub fn kind(self) -> LocationKind<'c> {
        let string = |id| StringAttribute(Attribute::from_id(self.context, id));
        let location = |id: &LocationId| Self::from_id(self.context, *id);
        let position = (self.id.line, self.id.column);
        match self.data() {
            None => LocationKind::File { file: string(self.id.attribute), start: position, end: position },
            Some(LocationData::Unknown) => LocationKind::Unknown,
            Some(&LocationData::Range { file, start, end }) => LocationKind::File { file: string(file), start, end },
            Some(LocationData::Name { name, child }) => {
                LocationKind::Name { name: string(*name), child: location(child) }
            }
            Some(LocationData::CallSite { callee, caller }) => {
                LocationKind::CallSite { callee: location(callee), caller: location(caller) }
            }
            Some(LocationData::Fused { locations, metadata }) => LocationKind::Fused {
                locations: locations.iter().map(location).collect(),
                metadata: metadata.map(|id| Attribute::from_id(self.context, id)),
            },
        }
    }

    /// The same location as an attribute.
    pub fn to_attribute(self) -> Attribute<'c> {
        if self.data().is_some() {
            return self.attribute();
        }
        let position = (self.id.line, self.id.column);
        let data = LocationData::Range { file: self.id.attribute, start: position, end: position };
        Self::intern(self.context, data).attribute()
    }

    /// The location that `attribute` is, if it is one.
    pub fn from_attribute(attribute: Attribute<'c>) -> Option<Self> {
        let id = match *attribute.data() {
            AttributeData::Location(LocationData::Range { file, start, end }) if start == end => {
                LocationId { attribute: file, line: start.0, column: start.1 }
            }
            AttributeData::Location(_) => LocationId { attribute: attribute.id(), line: 0, column: 0 },
            _ => return None,
        };
        Some(Self::from_id(attribute.context(), id))
    }

    /// Checks that it does not nest too deeply.
    pub fn verify(self) -> crate::Result<()> {
        self.attribute().verify()
    }

    /// The first position in a file that it holds.
    pub fn position(self) -> Option<SourcePosition> {
        let mut pending = vec![self];
        // Parts may be shared, so that a walk of every path would take exponential time.
        let mut seen = hashbrown::HashSet::new();
        while let Some(location) = pending.pop() {
            match location.kind() {
                LocationKind::File { file, start: (line, column), .. } => {
                    return Some(SourcePosition { file: file.as_str().into(), line, column });
                }
                _ if !seen.insert(location.id) => {}
                LocationKind::Unknown => {}
                LocationKind::Name { child, .. } => pending.push(child),
                LocationKind::CallSite { callee, caller } => pending.extend([caller, callee]),
                LocationKind::Fused { locations, .. } => pending.extend(locations.into_iter().rev()),
            }
        }
        None
    }
}

impl PartialEq for Location<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id && std::ptr::eq(self.context, other.context)
    }
}

impl Eq for Location<'_> {}

impl std::hash::Hash for Location<'_> {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.id.hash(state);
    }
}

impl<'c> From<Location<'c>> for Attribute<'c> {
    fn from(location: Location<'c>) -> Self {
        location.to_attribute()
    }
}

impl<'c> TryFrom<Attribute<'c>> for Location<'c> {
    type Error = CastError;

    fn try_from(attribute: Attribute<'c>) -> Result<Self, CastError> {
        Self::from_attribute(attribute).ok_or(CastError::new("Location"))
    }
}

impl From<Location<'_>> for Option<SourcePosition> {
    fn from(location: Location) -> Self {
        location.position()
    }
}

impl fmt::Display for Location<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        Printer::format(self.context, formatter, |printer| printer.location(*self))
    }
}

impl fmt::Debug for Location<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

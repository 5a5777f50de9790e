use std::marker::PhantomData;

use marlstone::ir::{self, LocationKind, StringAttribute};

use super::{Attribute, Identifier};
use crate::{
    Context, ContextRef,
    raw::MlirLocation,
    store::{Scope, Wrapper, lasting},
};

/// Where an operation or block argument comes from.
///
/// # Panics
/// An accessor for one kind of location panics on another kind.
#[derive(Clone, Copy, Debug)]
pub struct Location<'c>(MlirLocation, PhantomData<&'c Context>);

wrapper!(Location<'c>: ir::LocationId);
display!(Location<'_> => |this| this.0.with(|_, location| location.to_string()));

/// A method that reads part of one kind of location.
macro_rules! parts {
    ($($(#[$doc:meta])* $name:ident($($index:ident)?) -> $type:ty = |$scope:pat_param, $kind:ident $fields:tt| $part:expr;)*) => {$(
        $(#[$doc])*
        pub fn $name(&self $(, $index: usize)?) -> $type {
            self.0.with(|$scope, location| match location.kind() {
                LocationKind::$kind $fields => $part,
                _ => panic!(concat!("`", stringify!($name), "` does not apply to {}"), location),
            })
        }
    )*};
}

macro_rules! kinds {
    ($($name:ident $kind:ident $what:literal,)*) => {$(
        #[doc = concat!("Whether it is ", $what, ".")]
        pub fn $name(&self) -> bool {
            self.0.with(|_, location| matches!(location.kind(), LocationKind::$kind { .. }))
        }
    )*};
}

fn identifier<'c>(scope: Scope, name: StringAttribute) -> Identifier<'c> {
    Identifier::of(scope.store, lasting(name.as_str()))
}

impl<'c> Location<'c> {
    /// A line and column of a file.
    pub fn new(context: &'c Context, filename: &str, line: usize, column: usize) -> Self {
        context.0.with(|scope| {
            let file = StringAttribute::new(scope.context, filename);
            scope.lift(ir::Location::file_line_column(file, line as u32, column as u32))
        })
    }

    /// A stretch of a file.
    pub fn file_line_col_range(
        context: &'c Context,
        filename: &str,
        start_line: usize,
        start_col: usize,
        end_line: usize,
        end_col: usize,
    ) -> Self {
        let (start, end) = ((start_line as u32, start_col as u32), (end_line as u32, end_col as u32));
        context
            .0
            .with(|scope| scope.lift(ir::Location::range(StringAttribute::new(scope.context, filename), start, end)))
    }

    /// Several locations at once, with an attribute that says how they came together.
    pub fn fused(context: &'c Context, locations: &[Self], attribute: Attribute) -> Self {
        context.0.with(|it| it.lift(ir::Location::fused(it.context, it.all(locations), Some(it.get(attribute)))))
    }

    /// A name around another location.
    pub fn name(context: &'c Context, name: &str, child: Location) -> Self {
        context.0.with(|it| it.lift(ir::Location::name(StringAttribute::new(it.context, name), it.get(child))))
    }

    /// A place in a callee, reached from a place in its caller.
    pub fn call_site(callee: Location, caller: Location) -> Self {
        callee.0.with(|scope, callee| scope.lift(ir::Location::call_site(callee, scope.get(caller))))
    }

    /// No place.
    #[inline]
    pub fn unknown(context: &'c Context) -> Self {
        context.0.with(|scope| scope.lift(ir::Location::unknown(scope.context)))
    }

    /// Its context.
    pub fn context(&self) -> ContextRef<'c> {
        ContextRef::of(self.0.store)
    }

    kinds! {
        is_call_site CallSite "a call site",
        is_file_line_col_range File "a point or stretch of a file",
        is_fused Fused "made of several",
        is_name Name "a name around another",
    }

    parts! {
        /// The place in the callee.
        call_site_callee() -> Self = |scope, CallSite { callee, .. }| scope.lift(callee);
        /// The place of the call.
        call_site_caller() -> Self = |scope, CallSite { caller, .. }| scope.lift(caller);
        /// The file's name.
        file_line_col_range_filename() -> Identifier<'c> = |scope, File { file, .. }| identifier(scope, file);
        /// The first line.
        file_line_col_range_start_line() -> usize = |_, File { start, .. }| start.0 as usize;
        /// The first column.
        file_line_col_range_start_column() -> usize = |_, File { start, .. }| start.1 as usize;
        /// The last line.
        file_line_col_range_end_line() -> usize = |_, File { end, .. }| end.0 as usize;
        /// The last column.
        file_line_col_range_end_column() -> usize = |_, File { end, .. }| end.1 as usize;
        /// How many locations were fused.
        fused_num_locations() -> usize = |_, Fused { locations, .. }| locations.len();
        /// One of the fused locations.
        fused_location(index) -> Self = |scope, Fused { locations, .. }| scope.lift(locations[index]);
        /// The attribute of a fused location; `unit` if it has none.
        fused_metadata() -> Attribute<'c> = |scope, Fused { metadata, .. }| {
            scope.lift(metadata.unwrap_or(ir::Attribute::unit(scope.context)))
        };
        /// The name.
        name_value() -> Identifier<'c> = |scope, Name { name, .. }| identifier(scope, name);
        /// The location under the name.
        name_child_location() -> Self = |scope, Name { child, .. }| scope.lift(child);
    }

    /// It as an attribute.
    pub fn to_attribute(&self) -> Attribute<'c> {
        self.0.with(|scope, location| scope.lift(location))
    }

    /// The inverse of [`Self::to_attribute`]. It panics on any other attribute.
    pub fn from_attribute(attribute: Attribute<'c>) -> Self {
        attribute.handle().with(|scope, attribute| {
            scope.lift(ir::Location::from_attribute(attribute).unwrap_or_else(|| panic!("{attribute} is no location")))
        })
    }

    raw_methods!(MlirLocation: to_raw);
}

//! What types and attributes share: ids, handles, views and lists.

use crate::{AttributeId, Context, Result, TypeId, ensure};

/// How deeply types, attributes and locations may nest. Code that recurses over them relies on it.
#[doc(hidden)]
pub const MAX_NESTING_DEPTH: u16 = 1024;

/// A type or attribute directly inside another.
#[derive(Clone, Copy)]
pub(crate) enum Child {
    Type(TypeId),
    Attribute(AttributeId),
}

impl Child {
    /// The depth of something that holds this child.
    pub(crate) fn parent_depth(self, context: &Context) -> u16 {
        let depth = match self {
            Self::Type(id) => context.types.get(id.index()).depth,
            Self::Attribute(id) => context.attributes.get(id.index()).depth,
        };
        depth.saturating_add(1)
    }
}

/// Aliases let short text nest without bound, so the parser's own depth limit is not enough.
pub(crate) fn verify_depth(depth: u16) -> Result<()> {
    ensure!(depth <= MAX_NESTING_DEPTH, "types and attributes may nest at most {MAX_NESTING_DEPTH} levels deep");
    Ok(())
}

/// Declares an id, the handle that pairs it with its context, and a borrowed list of handles.
macro_rules! handle {
    ($(#[$doc:meta])* $handle:ident, $id:ident, $list:ident, $iterator:ident, $print:ident) => {
        #[doc = concat!("A [`", stringify!($handle), "`] without its context, for compact storage.")]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub struct $id(std::num::NonZeroU32);

        impl $id {
            pub(crate) const fn from_index(index: u32) -> Self {
                Self(std::num::NonZeroU32::MIN.saturating_add(index))
            }

            /// Counts from 0 in order of creation, for dense side tables. Threads make that order unpredictable.
            #[inline]
            pub const fn index(self) -> u32 {
                self.0.get() - 1
            }
        }

        $(#[$doc])*
        #[derive(Clone, Copy)]
        pub struct $handle<'c> {
            context: &'c $crate::Context,
            id: $id,
        }

        impl<'c> $handle<'c> {
            /// Pairs an id with the context that it came from.
            #[inline]
            pub fn from_id(context: &'c $crate::Context, id: $id) -> Self {
                Self { context, id }
            }

            /// The id, which is unique within the context.
            #[inline]
            pub fn id(self) -> $id {
                self.id
            }

            /// The context that owns it.
            #[inline]
            pub fn context(self) -> &'c $crate::Context {
                self.context
            }

            /// A view of it as `V`, if it is one.
            #[inline]
            pub fn cast<V: TryFrom<Self>>(self) -> Option<V> {
                V::try_from(self).ok()
            }

            /// Whether it is a `V`.
            #[inline]
            pub fn is<V: TryFrom<Self>>(self) -> bool {
                self.cast::<V>().is_some()
            }

            /// Writes it to standard error, for debugging.
            pub fn dump(self) {
                eprintln!("{self}");
            }
        }

        impl PartialEq for $handle<'_> {
            #[inline]
            fn eq(&self, other: &Self) -> bool {
                self.id == other.id && std::ptr::eq(self.context, other.context)
            }
        }

        impl Eq for $handle<'_> {}

        impl std::hash::Hash for $handle<'_> {
            fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
                self.id.hash(state);
            }
        }

        impl std::fmt::Display for $handle<'_> {
            fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
                $crate::display::Printer::format(self.context, formatter, |printer| printer.$print(*self))
            }
        }

        impl std::fmt::Debug for $handle<'_> {
            fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
                std::fmt::Display::fmt(self, formatter)
            }
        }

        #[doc = concat!("A borrowed sequence of [`", stringify!($handle), "`]s.")]
        #[derive(Clone, Copy)]
        pub struct $list<'c> {
            context: &'c $crate::Context,
            ids: &'c [$id],
        }

        impl<'c> $list<'c> {
            pub(crate) fn new(context: &'c $crate::Context, ids: &'c [$id]) -> Self {
                Self { context, ids }
            }

            /// The number of items.
            pub fn len(self) -> usize {
                self.ids.len()
            }

            /// Whether there are no items.
            pub fn is_empty(self) -> bool {
                self.ids.is_empty()
            }

            /// The item at `index`, if there are that many.
            pub fn get(self, index: usize) -> Option<$handle<'c>> {
                self.ids.get(index).map(|&id| $handle::from_id(self.context, id))
            }

            /// The items' ids.
            pub fn ids(self) -> &'c [$id] {
                self.ids
            }

            /// The items in order.
            pub fn iter(self) -> $iterator<'c> {
                $iterator { context: self.context, ids: self.ids.iter() }
            }

            /// A copy of the items.
            pub fn to_vec(self) -> Vec<$handle<'c>> {
                self.iter().collect()
            }
        }

        impl PartialEq for $list<'_> {
            fn eq(&self, other: &Self) -> bool {
                self.iter().eq(other.iter())
            }
        }

        impl Eq for $list<'_> {}

        impl std::fmt::Debug for $list<'_> {
            fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
                formatter.debug_list().entries(*self).finish()
            }
        }

        impl<'c> IntoIterator for $list<'c> {
            type Item = $handle<'c>;
            type IntoIter = $iterator<'c>;

            fn into_iter(self) -> Self::IntoIter {
                self.iter()
            }
        }

        #[doc = concat!("Iterates over a [`", stringify!($list), "`].")]
        #[derive(Clone, Debug)]
        pub struct $iterator<'c> {
            context: &'c $crate::Context,
            ids: std::slice::Iter<'c, $id>,
        }

        impl<'c> Iterator for $iterator<'c> {
            type Item = $handle<'c>;

            #[inline]
            fn next(&mut self) -> Option<Self::Item> {
                self.ids.next().map(|&id| $handle::from_id(self.context, id))
            }

            fn size_hint(&self) -> (usize, Option<usize>) {
                self.ids.size_hint()
            }
        }

        impl DoubleEndedIterator for $iterator<'_> {
            fn next_back(&mut self) -> Option<Self::Item> {
                self.ids.next_back().map(|&id| $handle::from_id(self.context, id))
            }
        }

        impl ExactSizeIterator for $iterator<'_> {}
    };
}

/// Declares a checked view of a handle. `$pattern` matches the storage of exactly the handles that it admits.
macro_rules! view {
    ($(#[$doc:meta])* $view:ident($handle:ident) if $pattern:pat $(if $guard:expr)?) => {
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, Hash)]
        pub struct $view<'c>(pub(crate) $handle<'c>);

        impl<'c> TryFrom<$handle<'c>> for $view<'c> {
            type Error = $crate::CastError;

            #[inline]
            fn try_from(handle: $handle<'c>) -> Result<Self, Self::Error> {
                match handle.data() {
                    $pattern $(if $guard)? => Ok(Self(handle)),
                    _ => Err($crate::CastError::new(stringify!($view))),
                }
            }
        }

        impl<'c> From<$view<'c>> for $handle<'c> {
            #[inline]
            fn from(view: $view<'c>) -> Self {
                view.0
            }
        }

        impl<'c> std::ops::Deref for $view<'c> {
            type Target = $handle<'c>;

            #[inline]
            fn deref(&self) -> &Self::Target {
                &self.0
            }
        }

        impl std::fmt::Display for $view<'_> {
            fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
                std::fmt::Display::fmt(&self.0, formatter)
            }
        }

        impl std::fmt::Debug for $view<'_> {
            fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
                std::fmt::Display::fmt(&self.0, formatter)
            }
        }
    };
}

/// Takes apart the storage of a view, which was checked when the view was made.
macro_rules! unpack {
    ($view:expr, $pattern:pat => $value:expr) => {
        match $view.0.data() {
            $pattern => $value,
            _ => unreachable!("a view holds only its own kind"),
        }
    };
}

/// Declares predicates that each match a handle's storage against a pattern.
macro_rules! predicates {
    ($($(#[$doc:meta])* $name:ident => $pattern:pat $(if $guard:expr)?,)*) => {$(
        $(#[$doc])*
        #[inline]
        pub fn $name(self) -> bool {
            matches!(self.data(), $pattern $(if $guard)?)
        }
    )*};
}

pub(crate) use {handle, predicates, unpack, view};

/// A type or attribute is not of the kind that was asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CastError {
    expected: &'static str,
}

impl CastError {
    /// `expected` names the view that was asked for.
    #[doc(hidden)]
    pub const fn new(expected: &'static str) -> Self {
        Self { expected }
    }
}

impl std::fmt::Display for CastError {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "expected {}", self.expected)
    }
}

impl std::error::Error for CastError {}

impl From<CastError> for crate::Diagnostic {
    fn from(error: CastError) -> Self {
        Self::error(error)
    }
}

//! What the public types that wrap a handle have in common.

/// Ties a struct `Name(Handle<Id>, PhantomData<..>)` to its handle, and gives it `from_raw` and equality.
macro_rules! wrapper {
    ($name:ident<$($lifetime:lifetime),+>: $id:ty) => {
        impl<$($lifetime),+> crate::store::Wrapper for $name<$($lifetime),+> {
            type Id = $id;

            #[inline]
            fn wrap(handle: crate::store::Handle<$id>) -> Self {
                Self(handle, std::marker::PhantomData)
            }

            #[inline]
            fn handle(&self) -> crate::store::Handle<$id> {
                self.0
            }
        }

        impl<$($lifetime),+> $name<$($lifetime),+> {
            /// Wraps a [stand-in handle](crate::raw).
            ///
            /// # Safety
            /// Any handle is safe, since each use checks it. This is `unsafe` as melior's is.
            #[allow(unsafe_code)]
            pub const unsafe fn from_raw(raw: crate::store::Handle<$id>) -> Self {
                Self(raw, std::marker::PhantomData)
            }
        }

        impl<$($lifetime),+> PartialEq for $name<$($lifetime),+> {
            fn eq(&self, other: &Self) -> bool {
                self.0 == other.0
            }
        }

        impl<$($lifetime),+> Eq for $name<$($lifetime),+> {}
    };
}

/// Methods on raw handles that only some wrappers have.
macro_rules! raw_methods {
    ($raw:ty: $($method:ident),+) => { $(raw_methods! { @$method $raw })+ };
    (@to_raw $raw:ty) => {
        /// Its [stand-in handle](crate::raw).
        pub const fn to_raw(self) -> $raw {
            self.0
        }
    };
    (@borrowed_to_raw $raw:ty) => {
        /// Its [stand-in handle](crate::raw). It stays the owner.
        pub const fn to_raw(&self) -> $raw {
            self.0
        }
    };
    (@into_raw $raw:ty) => {
        /// Gives up ownership. What nothing takes over lasts as long as the context.
        #[inline]
        pub const fn into_raw(self) -> $raw {
            let raw = self.0;
            std::mem::forget(self);
            raw
        }
    };
    (@from_option_raw $raw:ty) => {
        /// As [`Self::from_raw`]. A stand-in handle is never null, so this is always `Some`.
        ///
        /// # Safety
        /// Any handle is safe, since each use checks it.
        #[allow(unsafe_code)]
        pub unsafe fn from_option_raw(raw: $raw) -> Option<Self> {
            Some(Self(raw, std::marker::PhantomData))
        }
    };
}

/// Lets a borrowed handle read as the owned type, which is what `from_raw` does for a reference.
macro_rules! borrows {
    ($reference:ident => $owner:ident) => {
        impl<'c> std::ops::Deref for $reference<'c, '_> {
            type Target = $owner<'c>;

            #[allow(unsafe_code)]
            #[inline]
            fn deref(&self) -> &$owner<'c> {
                // SAFETY: both types are transparent wrappers of the same handle.
                unsafe { &*std::ptr::from_ref(self).cast() }
            }
        }
    };
}

/// Implements `Display` by an expression. The text is complete before the formatter, which is user code, sees it.
macro_rules! display {
    ($($type:ty),+ => |$this:ident| $text:expr) => {$(
        impl std::fmt::Display for $type {
            fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
                let $this = self;
                formatter.write_str(&$text)
            }
        }
    )+};
}

/// Implements `Debug` as the `Display` text between two strings.
macro_rules! debug {
    ($($type:ty),+ => $before:literal $after:literal) => {$(
        impl std::fmt::Debug for $type {
            fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
                write!(formatter, concat!($before, "{}", $after), self)
            }
        }
    )+};
}

/// Declares the narrower forms of `Type` or `Attribute`, each with its checked conversion.
macro_rules! subtypes {
    ($base:ident: $like:ident, $raw:ty, $error:ident; $($(#[$meta:meta])* $name:ident if $test:ident, $noun:literal;)*) => {$(
        $(#[$meta])*
        #[derive(Clone, Copy, PartialEq, Eq, Hash)]
        pub struct $name<'c>($base<'c>);

        impl<'c> TryFrom<$base<'c>> for $name<'c> {
            type Error = crate::Error;

            fn try_from(general: $base<'c>) -> Result<Self, crate::Error> {
                if general.$test() { Ok(Self(general)) } else { Err(crate::Error::$error($noun, general.to_string())) }
            }
        }

        impl<'c> From<$name<'c>> for $base<'c> {
            fn from(special: $name<'c>) -> Self {
                special.0
            }
        }

        impl<'c> $like<'c> for $name<'c> {
            fn to_raw(&self) -> $raw {
                self.0.to_raw()
            }
        }

        display!($name<'_> => |this| this.0.to_string());
    )*};
}

/// Declares tests on a type or attribute, as provided methods of its trait.
macro_rules! predicates {
    (|$it:ident| $($name:ident $what:literal $(=> $test:expr)?,)*) => {$(
        #[doc = concat!("Whether it is ", $what, ".")]
        fn $name(&self) -> bool {
            self.to_raw().with(|_, $it| predicates!(@test $it $name $($test)?))
        }
    )*};
    (@test $it:ident $name:ident) => { $it.$name() };
    (@test $it:ident $name:ident $test:expr) => { $test };
}

//! The dialects. Each is behind the cargo feature of its name.

use crate::ir::Dialect;
pub use crate::ir::builtin;

macro_rules! dialects {
    ($($feature:literal => $package:ident as $name:ident,)*) => {
        $(
            #[cfg(feature = $feature)]
            #[doc(inline)]
            pub use $package as $name;
        )*

        /// Every dialect that the features select.
        pub static ALL: &[&Dialect] = &[&builtin::DIALECT, $(#[cfg(feature = $feature)] &$name::DIALECT,)*];
    };
}

dialects! {}

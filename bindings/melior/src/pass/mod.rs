//! Passes and their managers. A module here has a constructor for each of melior's passes that Marlstone has, and
//! [`Pass::named`] reaches the rest of Marlstone's.

mod constructors;
pub mod external;
mod manager;
mod printing;
mod run;

use std::{rc::Rc, sync::LazyLock};

pub use constructors::*;
pub use external::{ExternalPass, RunExternalPass, create_external};
pub use manager::{OperationPassManager, PassManager};
use marlstone::ir::{self, pass::PassOptions};
pub use printing::PassIrPrintingOptions;

use crate::raw::MlirPass;

/// A context that is only asked for passes, and for the operations that pipelines name.
pub(crate) fn catalogue() -> &'static ir::Context {
    static CATALOGUE: LazyLock<ir::Context> = LazyLock::new(marlstone::context);
    &CATALOGUE
}

/// A pass, for a manager to take over. The parameter only carries the lifetime of what an external pass borrows:
/// plain `Pass` borrows nothing.
pub struct Pass<External: ?Sized = dyn external::Body>(Kind<External>);

enum Kind<External: ?Sized> {
    Native(PassOptions),
    External(Rc<External>),
}

impl Pass {
    /// One of Marlstone's passes by its name in pipelines, such as `buffer-deallocation-pipeline`.
    pub fn named(name: &str) -> Option<Self> {
        catalogue().pass(name).ok().map(Self::from_native)
    }

    /// A native pass, or one with options.
    pub fn from_native(pass: impl Into<PassOptions>) -> Self {
        Self(Kind::Native(pass.into()))
    }
}

impl<External: ?Sized> Pass<External> {
    /// Its [stand-in handle](crate::raw), which shares an external pass's state.
    pub fn to_raw(&self) -> MlirPass<External> {
        Self(match &self.0 {
            Kind::Native(options) => Kind::Native(options.clone()),
            Kind::External(body) => Kind::External(body.clone()),
        })
    }

    /// The inverse of [`Self::to_raw`].
    ///
    /// # Safety
    /// Any handle is safe. This is `unsafe` as melior's is.
    #[allow(unsafe_code)]
    pub const unsafe fn from_raw(raw: MlirPass<External>) -> Self {
        raw
    }
}

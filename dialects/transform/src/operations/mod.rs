//! The declarations, by family.

mod control;
mod devices;
mod extensions;
mod handles;
mod loops;
mod matching;
mod memory;
mod patterns;
mod structured;
mod tiling;

pub use self::control::*;
pub use self::devices::*;
pub use self::extensions::*;
pub use self::handles::*;
pub use self::loops::*;
pub use self::matching::*;
pub use self::memory::*;
pub use self::patterns::*;
pub use self::structured::*;
pub use self::tiling::*;
use marlstone_linalg::WinogradSize;
use marlstone_parser::prelude::*;
use marlstone_support::{DYNAMIC_INDEX_LIST, DeviceMappings, function};

use crate::{Consumes, Role, attributes::*, syntax::*, types::*, verify};

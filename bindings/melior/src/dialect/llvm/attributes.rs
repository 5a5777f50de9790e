//! The llvm dialect's attributes.

use crate::{Context, ir::Attribute};

/// How a function or global is seen by the linker.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Linkage {
    /// Only in this module, and absent from the symbol table.
    Private,
    /// Only in this module.
    Internal,
    /// Defined elsewhere; the body here is for inlining.
    AvailableExternally,
    /// Merged with others of its name, and dropped if unused.
    LinkOnce,
    /// Merged with others of its name, and kept.
    Weak,
    /// A zeroed global that is merged with others of its name.
    Common,
    /// An array that is joined with others of its name.
    Appending,
    /// Visible to all.
    External,
}

/// `#llvm.linkage<..>`. It panics unless the llvm dialect is registered.
pub fn linkage(context: &Context, linkage: Linkage) -> Attribute<'_> {
    let keyword = match linkage {
        Linkage::AvailableExternally => "available_externally".to_owned(),
        one_word => format!("{one_word:?}").to_lowercase(),
    };
    Attribute::parse(context, &format!("#llvm.linkage<{keyword}>")).expect("the llvm dialect is registered")
}

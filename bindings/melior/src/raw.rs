//! Opaque stand-ins for the handles of MLIR's C API, under `mlir-sys`'s names.
//!
//! They pass from a `to_raw` or a callback to a `from_raw`. No C function takes them.

use marlstone::ir;

use crate::store::{Handle, Key, Store};

macro_rules! stand_ins {
    ($($name:ident = $type:ty, $what:literal;)*) => {$(
        #[doc = concat!("Stands for ", $what, ".")]
        pub type $name = $type;
    )*};
}

stand_ins! {
    MlirAffineExpr = Handle<ir::AttributeId>, "an affine expression";
    MlirAffineMap = Handle<ir::AttributeId>, "an affine map";
    MlirAttribute = Handle<ir::AttributeId>, "an attribute";
    MlirBlock = Handle<ir::Block>, "a block";
    MlirBytecodeWriterConfig = Address, "how to write bytecode";
    MlirDiagnosticHandlerID = u64, "a diagnostic handler";
    MlirDialect = MlirIdentifier, "a dialect of a context";
    MlirDialectHandle = &'static ir::Dialect, "a dialect outside any context";
    MlirDialectRegistry = Address, "a dialect registry";
    MlirExternalPass = Key<crate::pass::external::Status>, "a running external pass";
    MlirGreedyRewriteDriverConfig = Address, "the greedy driver's settings";
    MlirLlvmThreadPool = Address, "a thread pool";
    MlirLocation = Handle<ir::LocationId>, "a location";
    MlirModule = Handle<ir::Operation>, "a module";
    MlirOpPrintingFlags = Address, "printing flags";
    MlirOperation = Handle<ir::Operation>, "an operation";
    MlirPatternRewriter = Key<crate::rewrite::Cursor>, "the rewriter that a pattern is given";
    MlirRegion = Handle<ir::Region>, "a region";
    MlirRewritePattern = Address, "a pattern";
    MlirRewriterBase = Key<crate::rewrite::Cursor>, "a rewriter";
    MlirType = Handle<ir::TypeId>, "a type";
    MlirTypeID = crate::ir::r#type::id::Identity, "a type id";
    MlirValue = Handle<ir::Value>, "a value";
}

/// Stands for a context.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MlirContext(pub(crate) &'static Store);

/// Stands for an identifier.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MlirIdentifier(pub(crate) &'static Store, pub(crate) &'static str);

/// Stands for a string.
#[derive(Clone, Copy, Debug)]
pub struct MlirStringRef(pub(crate) *const [u8]);

/// Stands for a pass manager.
#[derive(Clone, Copy, Debug)]
pub struct MlirPassManager(pub(crate) *mut ());

/// Stands for one pipeline of a pass manager.
#[derive(Clone, Copy, Debug)]
pub struct MlirOpPassManager(pub(crate) *const (), pub(crate) usize);

/// Stands for a pass.
pub type MlirPass<External = dyn crate::pass::external::Body> = crate::pass::Pass<External>;

/// Tells objects apart that no `from_raw` gives back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Address(*const ());

impl Address {
    pub(crate) const fn of<T>(object: &T) -> Self {
        Self(std::ptr::from_ref(object).cast())
    }
}

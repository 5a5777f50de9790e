//! A typed wrapper, a builder and a constructor for every operation, replayed from Marlstone's declarations.
//!
//! A builder's type has one parameter for each required field, and `build` exists once all are set. Fields may be set
//! in any order. Segment sizes are filled in, and so are result types that follow from the other fields.

mod fields;

#[doc(hidden)]
pub mod __private {
    pub use marlstone::ir::{Set, Unset};
}

/// Has each group of a dialect add its declarations to the arguments, and then generates from them.
macro_rules! replay {
    ($dialect:ident $enumeration:ident [$group:ident $($rest:ident)*] $($declarations:tt)*) => {
        marlstone::dialects::$dialect::$group! { replay! { $dialect $enumeration [$($rest)*] $($declarations)* } }
    };
    ($dialect:ident $enumeration:ident [] $($declarations:tt)*) => {
        marlstone_melior_macros::ods_dialect! { $dialect $enumeration $($declarations)* }
    };
}

macro_rules! dialects {
    ($($dialect:ident $enumeration:ident,)*) => {$(
        #[doc = concat!("The operations of the ", stringify!($dialect), " dialect.")]
        pub mod $dialect {
            marlstone::dialects::$dialect::operation_groups! { replay! { $dialect $enumeration } }
        }
    )*};
}

dialects! {
    affine AffineDialectOperation,
    amdgpu AmdgpuDialectOperation,
    amx AmxDialectOperation,
    arith ArithDialectOperation,
    arm_neon ArmNeonDialectOperation,
    arm_sme ArmSmeDialectOperation,
    arm_sve ArmSveDialectOperation,
    r#async AsyncDialectOperation,
    bufferization BufferizationDialectOperation,
    builtin BuiltinDialectOperation,
    cf ControlFlowDialectOperation,
    complex ComplexDialectOperation,
    dlti DltiDialectOperation,
    func FuncDialectOperation,
    gpu GpuDialectOperation,
    index IndexDialectOperation,
    irdl IrdlDialectOperation,
    linalg LinalgDialectOperation,
    llvm LlvmDialectOperation,
    math MathDialectOperation,
    memref MemRefDialectOperation,
    ml_program MlProgramDialectOperation,
    pdl PdlDialectOperation,
    pdl_interp PdlInterpDialectOperation,
    quant QuantDialectOperation,
    scf ScfDialectOperation,
    shape ShapeDialectOperation,
    sparse_tensor SparseTensorDialectOperation,
    tensor TensorDialectOperation,
    tosa TosaDialectOperation,
    transform TransformDialectOperation,
    ub UbDialectOperation,
    vector VectorDialectOperation,
}

/// The operations of the x86vector dialect, under the name that melior gives this module.
pub mod x_86_vector {
    marlstone::dialects::x86vector::operation_groups! { replay! { x86vector X86VectorDialectOperation } }
}

//! The `llvm` dialect: LLVM's instructions, intrinsics, types and metadata.

#![forbid(unsafe_code)]

mod attributes;
mod bytecode;
#[doc(hidden)]
pub mod constraints;
mod editor;
mod export;
mod fold;
mod inline;
mod layout;
mod operations;
mod slots;
mod syntax;
mod transfer;
mod types;
mod verify;

pub use attributes::*;
pub use constraints::is_compatible;
pub use editor::Editor;
pub use export::export;
pub use layout::{DataLayout, Offset, Size};
use marlstone_ir::{interfaces::AttributeVerifier, rewrite::MaterializeConstant};
use marlstone_support::function::SignatureVerifier;
pub use operations::*;
#[doc(hidden)]
pub use syntax::{SHORT_POINTER, SHORT_STRUCT};
pub use transfer::{Transfer, TransferSource};
pub use types::*;

marlstone_ir::dialect! {
    /// LLVM's instructions, intrinsics, types and metadata.
    Llvm = "llvm" {
        operations {
            llvm_arithmetic_operations,
            llvm_value_operations,
            llvm_memory_operations,
            llvm_control_operations,
            llvm_global_operations,
            llvm_math_intrinsics,
            llvm_memory_intrinsics,
            llvm_program_intrinsics,
            llvm_vector_intrinsics,
            llvm_predicated_intrinsics,
        }
        types {
            Label, LlvmArray, LlvmFunction, LlvmToken, Metadata, Pointer, PpcFp128, Struct, TargetExtension, Void,
            X86Amx,
        }
        attributes {
            AccessGroup, AddressSpace, AliasScope, AliasScopeDomain, BlockAddress, BlockTag, CallingConvention,
            ComdatKind, ConstantRange, DIAnnotation, DIBasicType, DICommonBlock, DICompileUnit, DICompositeType,
            DIDerivedType, DIExpression, DIExpressionElem, DIFile, DIGenericSubrange, DIGlobalVariable,
            DIGlobalVariableExpression, DIImportedEntity, DILabel, DILexicalBlock, DILexicalBlockFile, DILocalVariable,
            DIModule, DINamespace, DINullType, DIStringType, DISubprogram, DISubrange, DISubroutineType,
            DSOLocalEquivalent, DependentLibraries, Dereferenceable, FastmathFlags, FramePointer, Linkage,
            LoopAnnotation, LoopDistribute, LoopInterleave, LoopLICM, LoopPeeled, LoopPipeline, LoopUnroll,
            LoopUnrollAndJam, LoopUnswitch, LoopVectorize, MMRATag, MemoryEffects, ModuleFlag, ModuleFlagCGProfileEntry,
            ModuleFlagProfileSummary, ModuleFlagProfileSummaryDetailed, OverflowFlags, PoisonValue, TBAAMember,
            TBAARoot, TBAATag, TBAATypeDescriptor, TailCallKind, Target, TargetFeatures, UndefValue, UnwindTableKind,
            VScaleRange, VecTypeHint, WorkgroupAttribution, ZeroValue,
        }
        implements {
            bytecode::ENCODING,
            MaterializeConstant(fold::materialize),
            AttributeVerifier(verify::attribute),
            SignatureVerifier { argument: verify::argument_attribute, result: verify::result_attribute },
        }
        attaches { fold::FOLDS, fold::CONSTANTS, inline::INLINING, slots::PROMOTION, slots::SPLITTING }
    }
}

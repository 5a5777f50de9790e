//! Attributes of functions and modules, and constants.

use marlstone_ir::{
    Attribute, Context,
    definition::{AttributeKind, AttributeRule},
};
use marlstone_parser::prelude::*;

use super::enumerations::*;
use crate::{syntax, verify};

attributes! {
    /// When a function keeps a frame pointer.
    attribute FramePointer = "llvm.framePointerKind" {
        parameters { frame_pointer_kind as "framePointerKind": FramePointerKind }
        syntax: format("`<` $framePointerKind `>`"),
    }

    /// A tagged block of a function.
    attribute BlockAddress = "llvm.blockaddress" {
        parameters { function: FlatSymbolRef, tag: BlockTag }
        syntax: format("`<` struct(params) `>`"),
    }

    /// Identifies a block within its function.
    attribute BlockTag = "llvm.blocktag" {
        parameters { id: U32 }
        syntax: format("`<` struct(params) `>`"),
    }

    /// The integers from `lower` up to but not including `upper`, wrapping round.
    attribute ConstantRange = "llvm.constant_range" {
        parameters { lower: AnyInteger, upper: AnyInteger }
        syntax: custom(syntax::parse_constant_range, syntax::print_constant_range),
        verify: verify::constant_range,
    }

    /// A function that behaves as the named one and lives in this linked object.
    attribute DSOLocalEquivalent = "llvm.dso_local_equivalent" {
        parameters { sym: FlatSymbolRef }
        syntax: format("$sym"),
    }

    /// The libraries to link with.
    attribute DependentLibraries = "llvm.dependent_libraries" {
        parameters { libs: ListOf<Str> = Vec::new() }
        syntax: format("`<` $libs `>`"),
    }

    /// Poison, as a constant.
    attribute PoisonValue = "llvm.poison" {}

    /// A machine to compile for.
    attribute Target = "llvm.target" {
        parameters { triple: Bytes, chip: Bytes, features?: TargetFeatures }
        syntax: format("`<` struct($triple, $chip, $features) `>`"),
    }

    /// Features of a processor, each switched on with `+` or off with `-`.
    attribute TargetFeatures = "llvm.target_features" {
        parameters { features: ListOf<Str> = Vec::new() }
        syntax: format("`<` `[` (`]`) : ($features^ `]`)? `>`"),
        verify: verify::target_features,
    }

    /// An arbitrary value, as a constant.
    attribute UndefValue = "llvm.undef" {}

    /// The bounds of the factor in scalable vectors.
    attribute VScaleRange = "llvm.vscale_range" {
        parameters { min_range as "minRange": AnyInteger, max_range as "maxRange": AnyInteger }
        syntax: format("`<` struct(params) `>`"),
    }

    /// The type that an OpenCL kernel mostly computes with.
    attribute VecTypeHint = "llvm.vec_type_hint" {
        parameters { hint: AnyType, is_signed: Bool = false }
        syntax: format("`<` struct(params) `>`"),
    }

    /// The zero of any type, as a constant.
    attribute ZeroValue = "llvm.zero" {}

    /// A setting of a whole module.
    attribute ModuleFlag = "llvm.mlir.module_flag" {
        parameters { behavior: FlagBehavior, key: Str, value: AnyAttribute }
        syntax: format("`<` $behavior `,` $key `,` $value `>`"),
        verify: verify::module_flag,
    }

    /// How often one function calls another.
    attribute ModuleFlagCGProfileEntry = "llvm.cgprofile_entry" {
        parameters { from?: FlatSymbolRef, to?: FlatSymbolRef, count: U64 }
        syntax: format("`<` struct(params) `>`"),
    }

    /// The totals of a profile.
    attribute ModuleFlagProfileSummary = "llvm.profile_summary" {
        parameters {
            format: ProfileFormat,
            total_count: U64,
            max_count: U64,
            max_internal_count: U64,
            max_function_count: U64,
            num_counts: U64,
            num_functions: U64,
            is_partial_profile?: U64,
            partial_profile_ratio?: AnyFloat,
            detailed_summary: ListOf<ModuleFlagProfileSummaryDetailed>,
        }
        syntax: format("`<` struct(params) `>`"),
    }

    /// The counts that make up a share of a profile.
    attribute ModuleFlagProfileSummaryDetailed = "llvm.profile_summary_detailed" {
        parameters { cut_off: U32, min_count: U64, num_counts: U32 }
        syntax: format("`<` struct(params) `>`"),
    }

    /// Marks an argument as a buffer that a workgroup shares.
    attribute WorkgroupAttribution = "llvm.mlir.workgroup_attribution" {
        parameters { num_elements: AnyInteger, element_type: AnyType }
        syntax: format("`<` $num_elements `,` $element_type `>`"),
    }
}

/// The kind of an operation's [`OverflowFlags`]. They are stored as an `i32`, and an `#llvm.overflow` is read too.
pub enum Overflow {}

impl AttributeKind for Overflow {
    type Value<'c> = OverflowFlags;

    const RULE: AttributeRule = AttributeRule {
        summary: "overflow flags",
        accepts: |attribute| Self::decode(attribute).is_some(),
        ..I32::RULE
    };

    fn decode<'c>(attribute: Attribute<'c>) -> Option<OverflowFlags> {
        use marlstone_ir::definition::Enumeration;
        OverflowFlags::decode(attribute).or_else(|| OverflowFlags::from_bits(I32::decode(attribute)? as u64))
    }

    fn encode<'c>(context: &'c Context, flags: OverflowFlags) -> Attribute<'c> {
        I32::encode(context, marlstone_ir::definition::Enumeration::to_bits(flags) as i64)
    }
}

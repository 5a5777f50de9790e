//! How melior spells things, and the few places where MLIR's definitions differ from Marlstone's declarations.
//! `bindings/melior/compare/coverage.py` checks the outcome against melior.

use convert_case::{Case, Casing};
use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote};

use crate::{
    declaration::{Arity, Declaration, Field, Sort},
    variants,
};

/// MLIR gives these results no name, so melior's builders do not ask for them.
fn has_unnamed_results(name: &str) -> bool {
    let (dialect, operation) = name.split_once('.').unwrap_or_default();
    let unnamed: &[&str] = match dialect {
        "affine" => &["apply", "max", "min"],
        "arm_sme" => &["streaming_vl"],
        "async" => &["call"],
        "func" => &["call", "constant"],
        "gpu" => &[
            "block_dim",
            "block_id",
            "cluster_block_id",
            "cluster_dim",
            "cluster_dim_blocks",
            "cluster_id",
            "global_id",
            "grid_dim",
            "thread_id",
        ],
        "memref" => &["rank", "realloc", "transpose", "view"],
        "scf" => &["execute_region"],
        "tensor" => &["rank"],
        "vector" => &["constant_mask", "contract", "create_mask", "extract_strided_slice", "outerproduct"],
        _ => &[],
    };
    unnamed.contains(&operation)
}

fn has_unnamed_operands(name: &str) -> bool {
    let is_sve_arithmetic = name.strip_prefix("arm_sve.intr.").is_some_and(|rest| {
        rest != "bfmmla" && ["add", "sub", "mul", "div", "dot", "mmla"].iter().any(|ending| rest.ends_with(ending))
    });
    matches!(name, "affine.if" | "llvm.landingpad") || name.ends_with(".with.overflow") || is_sve_arithmetic
}

fn operand_name<'a>(operation: &str, operand: &'a str) -> &'a str {
    match (operation, operand) {
        ("affine.max" | "affine.min", "map_operands") | ("affine.yield", "values") => "operands",
        ("transform.include" | "transform.yield", "arguments") => "operands",
        ("amdgpu.packed_stoch_round_fp8", "random_bits") => "stochiastic_param",
        ("llvm.intr.coro.suspend", "is_final") => "final",
        ("memref.dma_wait", "tag_memref") => "tag_mem_ref",
        (_, "start_value") if operation.starts_with("llvm.intr.vp.reduce.") => "satrt_value",
        _ => operand,
    }
}

/// melior infers these results too, which follow from a rule here.
const ALSO_INFERRED: &[&str] = &[
    "async.runtime.num_worker_threads",
    "irdl.all_of",
    "irdl.any_of",
    "tosa.const",
    "transform.merge_handles",
    "vector.multi_reduction",
];

/// Gives a declaration melior's names, and its choice of required fields.
pub fn adapt(mut operation: Declaration) -> Declaration {
    operation.has_inferred_results |= matches!(operation.name.as_str(), "tosa.const" | "transform.merge_handles");
    // melior infers less than Marlstone does, and asks for the other result types.
    let is_inferred = operation.has_inferred_results
        && (operation.has_inference_function
            || operation.has("SameOperandsAndResultType")
            || ALSO_INFERRED.contains(&operation.name.as_str()));
    operation.variant = variants::of(&operation.name, &operation.variant);
    for field in &mut operation.fields {
        match field.sort {
            Sort::Result if operation.name == "shape.rank" => {
                (field.name, field.is_required) = ("rank".to_owned(), false)
            }
            Sort::Result => field.is_required &= !is_inferred && !has_unnamed_results(&operation.name),
            Sort::Operand => {
                field.is_required &= !has_unnamed_operands(&operation.name);
                field.name = operand_name(&operation.name, &field.name).to_owned();
            }
            Sort::Attribute if field.kind == ["Bool"] && operation.name.starts_with("llvm.intr.") => {
                field.kind = vec!["AnyInteger".into()];
            }
            _ => {}
        }
    }
    operation
}

/// A function's or method's name.
pub fn snake_case(name: &str) -> Ident {
    let name = name.to_case(Case::Snake).replace('.', "_");
    match name.trim_end_matches('_') {
        taken @ ("name" | "operation" | "builder") => format_ident!("_{taken}"),
        name if name.starts_with(|first: char| first.is_ascii_digit()) => format_ident!("_{name}"),
        name => Ident::new_raw(name, Span::call_site()),
    }
}

impl Declaration {
    pub fn wrapper(&self) -> Ident {
        format_ident!("{}Operation", self.variant)
    }

    /// Whether a variadic field's accessor returns a `Result`, as it does where melior reads segment sizes.
    pub fn reads_segments(&self, sort: Sort) -> bool {
        let variable = self.fields.iter().filter(|field| field.sort == sort && field.arity != Arity::One);
        variable.count() > 1
            && (sort == Sort::Operand && self.has("OperandSegments")
                || sort == Sort::Result && self.has("ResultSegments"))
    }
}

impl Field {
    /// The type that melior gives an attribute of this kind. It has one for only some kinds.
    pub fn attribute_type(&self) -> TokenStream {
        let is_adapter =
            |word: &&str| matches!(*word, "Count" | "MinCount" | "NonNegative" | "Positive" | "Qualified" | "Within");
        let name = match self.kind.iter().map(String::as_str).find(|word| !is_adapter(word)).unwrap_or_default() {
            "Array" | "ArrayOf" | "ListOf" | "DeviceMappings" | "Reassociation" => "Array",
            "DenseElements" => "DenseElements",
            "I32Array" | "GridSizes" => "DenseI32Array",
            "FlatSymbolRef" => "FlatSymbolRef",
            "AnyFloat" | "F32" | "F64" => "Float",
            "AnyInteger" | "I8" | "I16" | "I32" | "I64" | "Index" | "Alignment" | "Alignment32" | "Width" => "Integer",
            "BlockCount" | "FirstLane" | "MfmaDepth" | "MfmaSize" | "ScaledDepth" | "Size16Or32" | "SparseDepth"
            | "WmmaDepth" => "Integer",
            "Bytes" | "Keyword" | "Str" | "SymbolName" => "String",
            "AnyType" | "FunctionSignature" | "Accumulator" | "LlvmFunction" | "StaticMemRef" => "Type",
            _ => return quote!(Attribute<'c>),
        };
        let name = format_ident!("{name}Attribute");
        quote!(crate::ir::attribute::#name<'c>)
    }
}

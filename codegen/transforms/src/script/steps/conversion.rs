//! `transform.apply_conversion_patterns`. Each set of patterns runs as the pass that converts its dialect, and what is left is
//! then checked against the operations and dialects that the step calls legal and illegal.

use marlstone_ir::builtin::UnrealizedConversionCastOperation;
use marlstone_ir::definition::{AttributeKind, dialect_of};
use marlstone_ir::kinds::{ArrayOf, Bool, I64, Str};
use marlstone_ir::pass::PassOptions;
use marlstone_ir::{Arena, Operation, Result};
use marlstone_lowering::LlvmTypes;

use super::{Failure, Outcome, ScriptStep, Table};
use crate::build::{check, refuse};
use crate::scf::retype;

pub(super) const STEPS: Table = &[("apply_conversion_patterns", apply_conversion_patterns)];

/// The conversion of one dialect to another.
struct Conversion<'c> {
    from: &'c str,
    to: &'static str,
    pass: PassOptions,
}

/// The type converter for a set of patterns that needs one.
fn llvm_converter(request: Operation, converter: Option<Operation>, ir: &Arena) -> Result<Operation> {
    let Some(converter) = converter.filter(|it| it.name(ir).ends_with("memref_to_llvm_type_converter")) else {
        return refuse(request, ir, "needs the type converter to the llvm dialect");
    };
    check(converter.attribute(ir, "data_layout").is_none(), converter, ir, "cannot run with a data layout")?;
    Ok(converter)
}

fn index_width(converter: Operation, ir: &Arena) -> i64 {
    converter.attribute(ir, "index_bitwidth").and_then(I64::decode).unwrap_or(64)
}

/// The conversion that an operation in the region of patterns asks for.
fn conversion<'c>(request: Operation, converter: Option<Operation>, ir: &Arena<'c>) -> Result<Conversion<'c>> {
    let pass = |name: &str| ir.context().pass(name).map(PassOptions::new);
    let from = match request.name(ir).strip_prefix("transform.apply_conversion_patterns.").unwrap_or_default() {
        "scf.scf_to_control_flow" => return Ok(Conversion { from: "scf", to: "cf", pass: pass("convert-scf-to-cf")? }),
        "dialect_to_llvm" => request.attribute(ir, "dialect_name").and_then(Str::decode).unwrap_or_default(),
        "func.func_to_llvm" => "func",
        "vector.vector_to_llvm" => "vector",
        _ => return refuse(request, ir, "cannot run yet"),
    };
    let converter = llvm_converter(request, converter, ir)?;
    let pass = |name: &str| pass(name)?.with("index-bitwidth", &index_width(converter, ir).to_string());
    let flag = |holder: Operation, name, default| holder.attribute(ir, name).and_then(Bool::decode).unwrap_or(default);
    let (name, options) = match from {
        "func" => {
            let has_bare_pointers = flag(converter, "use_bare_ptr_call_conv", false);
            ("convert-func-to-llvm", vec![("use-bare-ptr-memref-call-conv", has_bare_pointers)])
        }
        "memref" => (
            "finalize-memref-to-llvm",
            vec![
                ("use-aligned-alloc", flag(converter, "use_aligned_alloc", false)),
                ("use-generic-functions", flag(converter, "use_generic_functions", false)),
            ],
        ),
        "vector" => (
            "convert-vector-to-llvm",
            vec![
                ("reassociate-fp-reductions", flag(request, "reassociate_fp_reductions", false)),
                ("force-32bit-vector-indices", flag(request, "force_32bit_vector_indices", true)),
                ("use-vector-alignment", flag(request, "use_vector_alignment", false)),
            ],
        ),
        _ => return Ok(Conversion { from, to: "llvm", pass: pass("convert-to-llvm")?.with("filter-dialects", from)? }),
    };
    let pass = options.iter().try_fold(pass(name)?, |pass, (name, value)| pass.with(name, &value.to_string()))?;
    Ok(Conversion { from, to: "llvm", pass })
}

fn apply_conversion_patterns(step: &mut ScriptStep) -> Outcome {
    let [legal_operations, illegal_operations, legal_dialects, illegal_dialects] =
        ["legal_ops", "illegal_ops", "legal_dialects", "illegal_dialects"]
            .map(|name| step.get::<ArrayOf<Str>>(name).unwrap_or_default());
    let regions = step.script.regions(step).to_vec();
    let converter = regions.get(1).and_then(|region| region.operations(step).next());
    let mut conversions = Vec::new();
    let mut scf_types = None;
    for request in regions[0].operations(step) {
        let blame = |error| Failure::Definite(request.blame(step, error));
        if request.name(step).ends_with("scf.structural_conversions") {
            let converter = llvm_converter(request, converter, step).map_err(blame)?;
            scf_types = Some(LlvmTypes::with_index_width(index_width(converter, step)).map_err(blame)?);
            continue;
        }
        let found = conversion(request, converter, step).map_err(blame)?;
        if legal_operations.iter().any(|name| dialect_of(name) == found.from)
            || legal_dialects.contains(&found.from) && illegal_operations.iter().any(|it| dialect_of(it) == found.from)
        {
            return step.lacks(format_args!("only some operations of '{}' legal", found.from));
        }
        conversions.extend((!legal_dialects.contains(&found.from)).then_some(found));
    }
    for Conversion { to, .. } in &conversions {
        if !legal_dialects.contains(to) && conversions.iter().all(|other| other.from != *to) {
            return step.decline(format_args!("converts to '{to}', which must be a legal dialect"));
        }
    }
    // Each conversion may make operations of the dialects that come after it.
    conversions.sort_by_key(|it| ["scf", "vector", "memref"].iter().position(|&from| from == it.from).unwrap_or(3));

    let is_partial = step.flag("partial_conversion");
    let may_stay = |name: &str| {
        if illegal_operations.contains(&name) || legal_operations.contains(&name) {
            return !illegal_operations.contains(&name);
        }
        !illegal_dialects.contains(&dialect_of(name)) && (is_partial || legal_dialects.contains(&dialect_of(name)))
    };
    step.each(|step, target| {
        step.check_outside(target)?;
        let convert = |ir: &mut Arena| {
            conversions.iter().try_for_each(|it| it.pass.run(target, ir))?;
            scf_types.map_or(Ok(()), |types| retype::convert_types(target, types, ir))
        };
        step.state.tracking(convert).map_err(Failure::Definite)?;
        let is_converted = |it: Operation| {
            it.is::<UnrealizedConversionCastOperation>(step) || scf_types.is_some() && retype::is_structural(it, step)
        };
        let left = target.walk(step).find(|&it| !is_converted(it) && !may_stay(it.name(step)));
        // The payload has changed by now, so the script cannot go on.
        left.map_or(Ok([]), |left| Err(Failure::Definite(left.error(step, "is not legal after the conversion"))))
    })
}

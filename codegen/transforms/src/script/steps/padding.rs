//! The steps that pad operands.

use marlstone_ir::kinds::{AnyAttribute, ArrayOf, Str};
use marlstone_ir::{Attribute, Operation, StringAttribute};
use marlstone_parser::Parser;

use super::loops::view;
use super::{Outcome, ScriptStep, Table};
use crate::structured::{self, CopyBack, Filler, Padding};

pub(super) const STEPS: Table = &[
    ("structured.hoist_pad", hoist_pad),
    ("structured.hoist_pad.build_packing_loop_nest", build_packing_nest),
    ("structured.pad", pad),
    ("structured.pad_tiling_interface", pad_loops),
];

fn fillers<'c>(step: &ScriptStep<'_, '_, 'c>, target: Operation) -> Outcome<Vec<Filler<'c>>> {
    let values = step.get::<ArrayOf<AnyAttribute>>("padding_values").unwrap_or_default();
    let filler = |(value, ty): (Attribute<'c>, marlstone_ir::Type<'c>)| match value.cast::<StringAttribute>() {
        Some(text) => Ok(Filler::Constant(
            Parser::new(step.context(), text.as_str(), "padding value")
                .parse_attribute_of_type(Some(ty.element_type_or_self()))?,
        )),
        None if value.cast::<marlstone_ub::PoisonAttribute>().is_some() => Ok(Filler::Poison),
        None => Ok(Filler::Constant(value)),
    };
    values.into_iter().zip(target.operand_types(step)).map(filler).collect()
}

/// As in MLIR, `transpose_paddings` changes nothing: only a hoisted pad is transposed, by the step that hoists it.
fn pad(step: &mut ScriptStep) -> Outcome {
    step.each(|step, target| {
        let operation = step.structured(target)?;
        let multiples = step.constant_sizes("pad_to_multiple_of", "static_pad_to_multiple_of", target)?;
        let padding = Padding {
            loops: step
                .positions("padding_dimensions")
                .into_iter()
                .zip(multiples.into_iter().chain(std::iter::repeat(1)))
                .collect(),
            fillers: fillers(step, target)?,
            forced: step.numbers("nofold_flags").iter().map(|&flag| flag != 0).collect(),
            keeps_sizes_dynamic: step.flag("use_prescribed_tensor_shapes"),
            copy_back: match step.get::<Str>("copy_back_op") {
                Some("none") => CopyBack::None,
                Some("linalg.copy") => CopyBack::Copy,
                _ => CopyBack::Materialize,
            },
        };
        let padded = structured::pad(operation, &padding, step)?;
        step.give(1, padded.pads);
        step.give(2, padded.copies);
        Ok([padded.operation])
    })
}

fn pad_loops(step: &mut ScriptStep) -> Outcome {
    step.each(|step, target| {
        let (sizes, fillers) = (step.sizes("padding_sizes", "static_padding_sizes", target)?, fillers(step, target)?);
        let padded =
            structured::pad_loops(step.structured(target)?, &sizes, step.flag("pad_to_multiple_of"), &fillers, step)?;
        step.give(1, padded.pads);
        Ok([padded.operation])
    })
}

fn hoist_pad(step: &mut ScriptStep) -> Outcome {
    let (count, order) = (step.position("num_loops"), step.numbers("transpose"));
    step.each(|step, target| Ok([structured::hoist_pad(view(step, target)?, count, &order, step)?.pad]))
}

fn build_packing_nest(step: &mut ScriptStep) -> Outcome {
    let (pad, outermost) = (view(step, step.single(0)?)?, view(step, step.single(1)?)?);
    let nest = structured::build_packing_nest(pad, outermost, &step.numbers("transpose"), step)?;
    step.give(0, [nest.outermost]);
    Ok(())
}

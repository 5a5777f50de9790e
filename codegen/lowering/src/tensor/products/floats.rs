//! Products of f16 and bf16.

use marlstone_arith as arith;
use marlstone_ir::{Arena, Type, Value};
use marlstone_support::Structured;

use crate::{
    Emitter,
    loops::{Extension, Packing, Product, Reduction},
    tensor::nest::{Access, accesses, body_operations, emit_generic, rewritable, traced_sizes},
};

fn is_narrow_float(ty: Type) -> bool {
    ty.is_float() && ty.bit_width() == Some(16)
}

/// Emits a tensor with each element converted.
pub(super) fn convert<'a, 'c>(
    e: &mut Emitter<'a, 'c>,
    tensor: Value,
    element: Type<'c>,
    conversion: impl FnOnce(&mut Emitter<'a, 'c>, Value) -> Value,
) -> Value {
    let sizes = traced_sizes(e, tensor);
    let empty = e.empty(&sizes, element);
    e.pointwise(&[tensor], empty, |e, elements| conversion(e, elements[0]))
}

/// Emits a product of 16-bit floats that sums in f32 and rounds once, and gives its result.
pub(super) fn widen_sums(reduction: &Reduction, ir: &mut Arena) -> Option<Value> {
    let nest = reduction.operation;
    let narrow = Some(reduction.partial.ty(ir)).filter(|&ty| is_narrow_float(ty))?;
    let product = Product::of(nest, ir).filter(|it| [it.left.extension, it.right.extension] == [Extension::None; 2])?;
    let wide = Type::f32(ir.context());
    let mut inputs = accesses(nest, ir);
    let output = inputs.pop()?;

    let e = &mut Emitter::before(ir, nest);
    let start = convert(e, output.operand, wide, |e, x| e.yielding::<arith::ExtFOperation>(&[x], wide));
    let iterators = nest.iterator_types(e);
    let sums = emit_generic(e, &inputs, &[Access { operand: start, ..output }], iterators, |e, elements| {
        let factors =
            [product.left, product.right].map(|it| e.yielding::<arith::ExtFOperation>(&[elements[it.operand]], wide));
        let operands = [elements[inputs.len()], e.apply::<arith::MulFOperation>(&factors)];
        vec![if product.is_negated {
            e.apply::<arith::SubFOperation>(&operands)
        } else {
            e.apply::<arith::AddFOperation>(&operands)
        }]
    });
    Some(convert(e, sums[0], narrow, |e, x| e.yielding::<arith::TruncFOperation>(&[x], narrow)))
}

/// Keeps the packed factor narrow, since it is converted a vector at a time, and widens the other beforehand, since that
/// is read a number at a time. The operations that do so are added to `copies`.
pub(super) fn place_extensions(
    reduction: Reduction,
    packing: &Packing,
    copies: &mut Vec<Structured>,
    ir: &mut Arena,
) -> Reduction {
    let nest = reduction.operation;
    for &input in &reduction.step.operands {
        let operand = nest.operands(ir)[input];
        let element = nest.body(ir).arguments(ir)[input];
        let ty = element.ty(ir);
        if packing.inputs.contains(&input) {
            let Some(source) = widened_source(operand, ir) else { continue };
            nest.set_operand(ir, input, source);
            element.set_type(ir, source.ty(ir).element_type_or_self());
            let first = nest.body(ir).first_operation(ir).expect("a body has a terminator");
            let wide = Emitter::before(ir, first).yielding::<arith::ExtFOperation>(&[element], ty);
            let extension = wide.defining_operation(ir);
            element.replace_uses_if(ir, wide, |user, _| Some(user.operation) != extension);
        } else if let Some(extension) =
            element.single_use(ir).and_then(|it| it.operation.cast::<arith::ExtFOperation>(ir))
            && is_narrow_float(ty)
            && operand.ty(ir).is_tensor()
        {
            let wide = extension.results(ir)[0].ty(ir);
            let e = &mut Emitter::before(ir, nest);
            let widened = convert(e, operand, wide, |e, x| e.yielding::<arith::ExtFOperation>(&[x], wide));
            copies.extend(widened.defining_operation(ir).map(Structured));
            nest.set_operand(ir, input, widened);
            element.set_type(ir, wide);
            extension.replace_with(ir, &[element]);
        }
    }
    Reduction::of(nest, ir).expect("only the types of its factors have changed")
}

/// The tensor of 16-bit floats that another is just the extension of.
fn widened_source(tensor: Value, ir: &Arena) -> Option<Value> {
    let producer = rewritable(tensor.defining_operation(ir)?, ir)?;
    let (&[source], &[extension]) = (producer.inputs(ir), &body_operations(producer, ir)[..]) else { return None };
    let is_extension = extension.is::<arith::ExtFOperation>(ir)
        && extension.operands(ir) == &producer.body(ir).arguments(ir)[..1]
        && producer.yielded_values(ir) == extension.results(ir)
        && producer.indexing_maps(ir).iter().all(|map| map.is_identity())
        && source.ty(ir).shape() == tensor.ty(ir).shape();
    (is_extension && is_narrow_float(source.ty(ir).element_type_or_self())).then_some(source)
}

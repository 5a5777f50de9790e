//! TOSA as linalg, tensor, arith and scf.

mod elementwise;
mod layout;
mod networks;
mod quantized;
mod reductions;
mod sampling;
mod scalars;
mod unsigned;

use marlstone_ir::{
    Arena, Diagnostic, IntegerAttribute, Operation, Region, Result, Type, Value, definition::AttributeKind,
    ensure_supported, kinds::I64Array,
};
use marlstone_scf as scf;
use marlstone_tosa::{NanPropagationMode, TosaDialectOperation as Tosa};

use crate::{Emitter, build::collect};

/// One of the passes that share the TOSA dialect between them, as mlir-opt's do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Family {
    /// `cond_if`, `while_loop` and `scatter`.
    Scf,
    /// `const`.
    Constants,
    /// `apply_scale`.
    Scales,
    /// `reshape`, `slice`, `pad` and `concat`.
    Tensor,
    /// Convolutions, pools, `matmul` and `transpose`.
    LinalgNamed,
    /// All the others.
    Linalg,
}

impl Family {
    fn of(operation: Tosa) -> Self {
        use Tosa::*;
        match operation {
            If(_) | While(_) | Scatter(_) => Self::Scf,
            Const(_) => Self::Constants,
            ApplyScale(_) => Self::Scales,
            Reshape(_) | Slice(_) | Pad(_) | Concat(_) => Self::Tensor,
            Conv2D(_) | Conv3D(_) | DepthwiseConv2D(_) | TransposeConv2D(_) | MatMul(_) | MaxPool2d(_)
            | AvgPool2d(_) | Transpose(_) => Self::LinalgNamed,
            _ => Self::Linalg,
        }
    }
}

/// The choices that the options of the passes make. None changes a result.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Style {
    /// Whether `apply_scale` keeps its product in two halves.
    pub(crate) scales_in_32_bits: bool,
    /// Whether `conv2d` reads its weights transposed, with the output channels last.
    pub(crate) has_filters_last: bool,
    /// Whether the reduction of a constant of integers becomes a constant.
    pub(crate) reduces_constants: bool,
}

/// Lowers a family's operations. What has no lowering, such as `tosa.custom`, stays.
pub(crate) fn lower(root: Operation, ir: &mut Arena, family: Family) -> Result<()> {
    lower_in(root, ir, family, Style::default())
}

pub(crate) fn lower_in(root: Operation, ir: &mut Arena, family: Family, style: Style) -> Result<()> {
    for operation in collect(root, ir, |it| Tosa::of(it, ir).filter(|&it| Family::of(it) == family)) {
        let generic = Operation::from(operation);
        let emitter = &mut Emitter::before(ir, generic);
        let Some(mut results) =
            replacement(emitter, operation, style).map_err(|error| generic.blame(emitter, error))?
        else {
            continue;
        };
        for (result, ty) in results.iter_mut().zip(generic.result_types(emitter).collect::<Vec<_>>()) {
            let narrowed = unsigned::narrow_result(emitter, *result, ty.element_type_or_self());
            *result = emitter.cast_to(narrowed, ty);
        }
        generic.replace_with(ir, &results);
    }
    let is_spent = |it: &Operation| it.is::<marlstone_tosa::ConstShapeOperation>(ir) && !it.is_used(ir);
    collect(root, ir, |it| Some(it).filter(is_spent)).into_iter().for_each(|shape| shape.erase(ir));
    Ok(())
}

fn replacement(e: &mut Emitter, operation: Tosa, style: Style) -> Result<Option<Vec<Value>>> {
    use Tosa::*;
    let generic = Operation::from(operation);
    if !generic.result_types(e).any(Type::is_tensor) && !matches!(operation, ApplyScale(_) | If(_) | While(_)) {
        return Ok(None);
    }
    let is_unranked = |ty: Type| ty.is_tensor() && ty.shape().is_none();
    ensure_supported!(!generic.operand_types(e).any(is_unranked), "needs ranked operands to be lowered");
    unsigned::widen_operands(e, operation)?;
    let operands = generic.operands(e).to_vec();
    let result = match operation {
        If(_) => return Ok(Some(conditional(e, generic))),
        While(_) => return Ok(Some(while_loop(e, generic))),
        FFT2d(_) | RFFT2d(_) => return Ok(Some(sampling::fourier(e, generic))),
        Const(_) => e.constant(generic.attribute(e, "values").ok_or_else(|| Diagnostic::error("has no values"))?),
        Identity(_) => operands[0],
        ApplyScale(scale) => quantized::apply_scale(e, scale, style.scales_in_32_bits),
        Rescale(rescale) => quantized::rescale(e, rescale),
        Table(_) => quantized::table(e, generic),
        Resize(resize) => sampling::resize_image(e, resize)?,
        Conv2D(_) | Conv3D(_) | DepthwiseConv2D(_) | TransposeConv2D(_) => {
            networks::convolution(e, operation, style.has_filters_last)?
        }
        MatMul(_) => networks::matmul(e, generic),
        MaxPool2d(_) => networks::max_pool(e, generic),
        AvgPool2d(_) => networks::average_pool(e, generic),
        ArgMax(_) => reductions::arg_max(e, generic),
        ReduceAll(_) | ReduceAny(_) | ReduceMax(_) | ReduceMin(_) | ReduceProduct(_) | ReduceSum(_) => {
            let known = if style.reduces_constants { reductions::evaluate(e, operation) } else { None };
            known.unwrap_or_else(|| reductions::reduce(e, operation))
        }
        Concat(_) | Gather(_) | Pad(_) | Reshape(_) | Reverse(_) | Scatter(_) | Slice(_) | Tile(_) | Transpose(_) => {
            layout::rearrange(e, operation)?
        }
        _ => return Ok(elementwise::lower(e, operation).map(|result| vec![result])),
    };
    Ok(Some(vec![result]))
}

fn result_element<'c>(e: &Emitter<'_, 'c>, operation: Operation) -> Type<'c> {
    e.element_of(operation.results(e)[0])
}

/// The type in which a result is computed.
fn signless_result_element<'c>(e: &Emitter<'_, 'c>, operation: Operation) -> Type<'c> {
    scalars::signless_type(result_element(e, operation))
}

fn integers<'c>(e: &Emitter<'_, 'c>, operation: Operation, name: &str) -> &'c [i64] {
    operation.attribute(e, name).and_then(I64Array::decode).unwrap_or_default()
}

fn axis_of(e: &Emitter, operation: Operation) -> usize {
    operation
        .attribute(e, "axis")
        .and_then(|axis| axis.cast::<IntegerAttribute>())
        .map_or(0, |axis| axis.to_i64() as usize)
}

fn ignores_nan(e: &Emitter, operation: Operation) -> bool {
    operation.attribute(e, "nan_mode").and_then(NanPropagationMode::decode) == Some(NanPropagationMode::Ignore)
}

fn constant_shape(e: &Emitter, shape: Value) -> Result<Vec<i64>> {
    marlstone_tosa::constant_shape(shape, e)
        .ok_or_else(|| Diagnostic::unsupported("needs constant shapes to be lowered"))
}

/// The element of a tensor that has just one, as a constant if it is one.
fn only_element(e: &mut Emitter, tensor: Value) -> Value {
    let constant =
        tensor.defining_operation(e).and_then(|it| it.attribute(e, "values").or_else(|| it.attribute(e, "value")));
    let known = constant.and_then(|it| it.cast::<marlstone_ir::DenseElementsAttribute>()?.get(0));
    match known.filter(|it| it.ty().is_some_and(|ty| ty.is_signless_integer() || ty.is_float())) {
        Some(element) => e.constant(element),
        None => {
            let indices = vec![e.index(0); tensor.ty(e).shape().unwrap_or_default().len()];
            let element = e.load(tensor, &indices);
            scalars::signless(e, element)
        }
    }
}

/// Copies a region's operations to the insertion point, and gives what it yields, in the wanted types.
fn inline<'c>(e: &mut Emitter<'_, 'c>, region: Region, arguments: &[Value], types: &[Type<'c>]) -> Vec<Value> {
    let yielded = region.entry_block(e).map_or_else(Vec::new, |block| e.inline_copy(block, arguments));
    yielded
        .into_iter()
        .enumerate()
        .map(|(index, value)| types.get(index).map_or(value, |&ty| e.cast_to(value, ty)))
        .collect()
}

fn conditional(e: &mut Emitter, operation: Operation) -> Vec<Value> {
    let (operands, types): (_, Vec<Type>) = (operation.operands(e).to_vec(), operation.result_types(e).collect());
    let condition = only_element(e, operands[0]);
    e.choose(condition, &types, |e, holds| inline(e, operation.regions(e)[usize::from(!holds)], &operands[1..], &types))
}

fn while_loop(e: &mut Emitter, operation: Operation) -> Vec<Value> {
    let (initial, types): (_, Vec<Type>) = (operation.operands(e).to_vec(), operation.operand_types(e).collect());
    let lowered = scf::WhileOperation::builder(e.location).inits(&initial).results(&types).build(e);
    e.fill_region::<scf::ConditionOperation>(lowered.before(e), &types, |e, state| {
        let verdict = inline(e, operation.regions(e)[0], state, &[])[0];
        [&[only_element(e, verdict)], state].concat()
    });
    e.fill_region::<scf::YieldOperation>(lowered.after(e), &types, |e, state| {
        inline(e, operation.regions(e)[1], state, &types)
    });
    lowered.results(e).to_vec()
}

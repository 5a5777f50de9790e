//! The bodies that named operations imply.

use marlstone_ir::definition::AttributeKind;
use marlstone_ir::{
    Arena, Builder, FloatAttribute, IntegerAttribute, Location, Operation, OperationState, Region, Result, Type, Value,
    bail, ensure,
};

use crate::ElementwiseKind::{self, Add, MaxUnsigned, MinUnsigned, Mul, Sub};
use crate::scalar::Scalars;
use crate::structured::{Body, Indexing, Structure, element_of, maps_attribute};
use crate::{IndexOperation, Structured, TypeFunction, YieldOperation};

/// Fills the empty region of a named operation with the body that its name and operands imply, at its location.
///
/// ```
/// use marlstone_ir::{Arena, Context, Location, MemRefType, StringAttribute, Type};
/// use marlstone_linalg::{IteratorType, MatmulOperation, Structured, build_body};
///
/// let context = Context::new();
/// let (mut ir, location) = (Arena::new(&context), Location::file_line_column(StringAttribute::new(&context, "model"), 1, 1));
/// let block = ir.create_block();
/// let [a, b, c] = [[2, 3], [3, 4], [2, 4]]
///     .map(|shape| block.add_argument(&mut ir, MemRefType::new(&shape, Type::f32(&context), None, None), location));
///
/// let matmul = MatmulOperation::builder(location).inputs(&[a, b]).outputs(&[c]).build(&mut ir);
/// build_body(matmul, &mut ir)?;
/// matmul.verify(&ir)?;
///
/// let loops = Structured::of(matmul, &ir).unwrap();
/// assert_eq!(loops.static_loop_ranges(&ir), [2, 4, 3]);
/// assert_eq!(loops.iterator_types(&ir)[2], IteratorType::Reduction);
/// assert_eq!(loops.indexing_maps(&ir)[1].to_string(), "(d0, d1, d2) -> (d2, d1)");
/// let steps: Vec<_> = loops.body(&ir).operations(&ir).map(|step| step.name(&ir)).collect();
/// assert_eq!(steps, ["arith.mulf", "arith.addf", "linalg.yield"]);
/// assert!(matmul.walk(&ir).all(|step| step.location(&ir) == location));
/// # Ok::<(), marlstone_ir::Diagnostic>(())
/// ```
///
/// # Errors
///
/// If the operation implies no body or has one already, or its function does not apply to its operands. It is then
/// left as it was.
pub fn build_body(operation: impl Into<Operation>, ir: &mut Arena) -> Result<()> {
    let operation = operation.into();
    let Some(Structure(indexing, _)) = operation.interface::<Structure>(ir).filter(|it| it.1 != Body::Explicit) else {
        return Err(operation.error(ir, "implies no body"));
    };
    let region = operation.regions(ir)[0];
    if !region.is_empty(ir) {
        return Err(operation.error(ir, "already has a body"));
    }
    if let Err(fault) = fill_region(&operation.to_state(ir), region, operation.location(ir), ir) {
        region.clear(ir);
        return Err(operation.blame(ir, fault));
    }
    if matches!(indexing, Indexing::Overridable(_) | Indexing::Elementwise) {
        let maps = maps_attribute(ir.context(), Structured(operation).indexing_maps(ir));
        operation.set_attribute(ir, "indexing_maps", maps);
    }
    Ok(())
}

/// How many operands an operation's implied body takes.
pub(crate) fn operand_count(operation: &OperationState) -> Result<usize> {
    Ok(match body_of(operation)? {
        Body::Function(function) => function.arity() + 1,
        Body::MultiplyAdd | Body::Pool(_) => 3,
        Body::Random => 4,
        Body::QuantizedMultiplyAdd => 5,
        _ => 2,
    })
}

fn body_of(operation: &OperationState) -> Result<Body> {
    match operation.definition().interfaces.get() {
        Some(Structure(_, Body::Kind)) => match operation.attribute("kind").and_then(ElementwiseKind::decode) {
            Some(function) => Ok(Body::Function(function)),
            None => bail!("needs a `#linalg.elementwise_kind` as its `kind`"),
        },
        Some(&Structure(_, body)) => Ok(body),
        None => Ok(Body::Explicit),
    }
}

/// The location that mlir-opt gives to the body of an operation that it reads.
pub(crate) fn location_of_parsed_body<'c>(operation: &OperationState<'c>) -> Location<'c> {
    match operation.definition().interfaces.get() {
        Some(Structure(Indexing::Broadcast | Indexing::Transpose, _)) => operation.location(),
        _ => Location::unknown(operation.context()),
    }
}

pub(crate) fn fill_region<'c>(
    operation: &OperationState<'c>,
    region: Region,
    location: Location<'c>,
    ir: &mut Arena<'c>,
) -> Result<()> {
    let (expected, found) = (operand_count(operation)?, operation.operands().len());
    ensure!(expected == found, "needs {expected} operands, but has {found}");
    let types: Vec<_> = operation.operands().iter().map(|operand| element_of(operand.ty(ir))).collect();
    let block = region.add_block(ir, &types, location);
    let elements = block.arguments(ir).to_vec();
    let (output, ty) = (elements[found - 1], types[found - 1]);
    let is_unsigned = operation.attribute("cast").and_then(TypeFunction::decode) == Some(TypeFunction::CastUnsigned);

    let mut scalars = Scalars { builder: Builder::at_end(ir, block), location };
    let result = match body_of(operation)? {
        Body::Explicit | Body::Kind | Body::Input => elements[0],
        Body::Convert => scalars.convert(elements[0], ty, is_unsigned),
        Body::Function(function) => scalars.apply(function, &elements[..found - 1])?,
        Body::MultiplyAdd => {
            let factors = [0, 1].map(|index| scalars.convert(elements[index], ty, is_unsigned));
            let product = scalars.apply(Mul, &factors)?;
            scalars.apply(Add, &[output, product])?
        }
        Body::QuantizedMultiplyAdd => {
            let mut centered = |index: usize| {
                let terms = [index, index + 2].map(|index| scalars.convert(elements[index], ty, false));
                scalars.apply(Sub, &terms)
            };
            let factors = [centered(0)?, centered(1)?];
            let product = scalars.apply(Mul, &factors)?;
            scalars.apply(Add, &[output, product])?
        }
        Body::Pool(function) => {
            let input = scalars.convert(elements[0], ty, matches!(function, MaxUnsigned | MinUnsigned));
            scalars.apply(function, &[output, input])?
        }
        Body::Random => {
            let number = random(&mut scalars, elements[0], elements[1], elements[2])?;
            scalars.convert(number, ty, false)
        }
    };
    YieldOperation::builder(location).values(&[result]).build(&mut scalars.builder);
    Ok(())
}

/// Stirs each index into the seed with a step of a linear congruential generator, and scales the 32 bits that result.
fn random(scalars: &mut Scalars, min: Value, max: Value, seed: Value) -> Result<Value> {
    let context = scalars.builder.context();
    let (i32, f64) = (Type::i32(context), Type::f64(context));
    let integer = |scalars: &mut Scalars<'_, '_>, value, wide: bool| {
        let context = scalars.builder.context();
        let constant = scalars.constant(IntegerAttribute::new(Type::i64(context), value));
        scalars.convert(constant, if wide { Type::f64(context) } else { Type::i32(context) }, false)
    };
    let offset = integer(scalars, i32::MAX.into(), true);
    let [column, row] = [1, 0].map(|dimension| {
        let index = IndexOperation::builder(scalars.location).dim(dimension).build(&mut scalars.builder);
        scalars.convert(index.result(&scalars.builder), i32, false)
    });
    let mut state = seed;
    for index in [row, column] {
        state = scalars.apply(Add, &[index, state])?;
        for (function, constant) in [(Mul, 1_103_515_245), (Add, 12_345)] {
            let constant = integer(scalars, constant, false);
            state = scalars.apply(function, &[state, constant])?;
        }
    }
    let signed = scalars.convert(state, f64, false);
    let unsigned = scalars.apply(Add, &[offset, signed])?;
    let range = scalars.apply(Sub, &[max, min])?;
    let unit = scalars.constant(FloatAttribute::new(f64, 2.328_306_4e-10));
    let scale = scalars.apply(Mul, &[range, unit])?;
    let scaled = scalars.apply(Mul, &[unsigned, scale])?;
    scalars.apply(Add, &[scaled, min])
}

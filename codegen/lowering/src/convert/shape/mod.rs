//! The shape dialect as arith, tensor and scf.
//!
//! A `!shape.shape` becomes a `tensor<?xindex>`, a `!shape.size` an index and a witness a truth. None of these can hold
//! an error, so the program stops where one would arise, as it does at a constraint that fails.

mod extents;

use marlstone_arith::{self as arith, IntegerPredicate};
use marlstone_ir::{
    Arena, DYNAMIC, InsertionPoint, Operation, RankedTensorType, Result, Type, Value, bail, bail_unsupported,
    ensure_supported,
};
use marlstone_shape::{
    AssumingOperation, BroadcastOperation, CstrBroadcastableOperation, FunctionLibraryOperation, ReduceOperation,
    ShapeDialectOperation as Shape, ShapeType, SizeType, ValueShapeType, WitnessType,
};
use marlstone_support::Mixed::{self, Dynamic, Static};

use self::extents::{compare, extent, fold_axes, rank, resolved, tabulate};
use crate::{Emitter, build::collect};

/// `convert-shape-to-std`.
pub(crate) fn lower(root: Operation, ir: &mut Arena) -> Result<()> {
    if !root.walk(ir).any(|operation| Shape::of(operation, ir).is_some()) {
        return Ok(());
    }
    // Shape functions describe operations to a compiler, and never run.
    for library in collect(root, ir, |it| it.cast::<FunctionLibraryOperation>(ir)).into_iter().rev() {
        if let Some(table) = library.parent_operation(ir) {
            table.remove_attribute(ir, "shape.lib");
        }
        library.erase(ir);
    }
    for broadcast in collect(root, ir, |it| it.cast::<BroadcastOperation>(ir)) {
        constrain(broadcast, ir);
    }
    let sources = collect(root, ir, |it| Shape::of(it, ir));
    super::retype::replace_types(root, ir, lowered_type);
    // Producers go first, so that their users see the sizes. A reduction copies its region, so it goes after that.
    let (reductions, others): (Vec<_>, Vec<_>) = sources.into_iter().partition(|it| matches!(it, Shape::Reduce(_)));
    let others = others.into_iter().filter(|it| !matches!(it, Shape::Yield(_) | Shape::AssumingYield(_)));
    for source in others.chain(reductions.into_iter().rev()) {
        let operation = Operation::from(source);
        let e = &mut Emitter::before(ir, operation);
        let mut results = lower_one(e, source).map_err(|error| operation.blame(e, error))?;
        for (result, ty) in results.iter_mut().zip(operation.result_types(e).collect::<Vec<_>>()) {
            *result = extents::cast(e, *result, ty);
        }
        operation.replace_with(ir, &results);
    }
    Ok(())
}

fn lowered_type(ty: Type<'_>) -> Type<'_> {
    let index = Type::index(ty.context());
    if ty.is::<ShapeType>() {
        RankedTensorType::new(&[DYNAMIC], index, None).into()
    } else if ty.is::<SizeType>() {
        index
    } else if ty.is::<WitnessType>() {
        Type::i1(ty.context())
    } else {
        ty
    }
}

fn lower_one(e: &mut Emitter, source: Shape) -> Result<Vec<Value>> {
    let operation = Operation::from(source);
    let is_pair = operation.operand_types(e).chain(operation.result_types(e)).any(|ty| ty.is::<ValueShapeType>());
    ensure_supported!(!is_pair, "cannot be lowered for !shape.value_shape");
    let operands = operation.operands(e).to_vec();
    let result = match source {
        Shape::ConstSize(constant) => e.index(constant.value(e)),
        Shape::ConstWitness(constant) => e.truth(constant.passing(e)),
        Shape::ConstShape(constant) => {
            let sizes: Vec<Mixed> = constant.shape(e).i64s().into_iter().flatten().map(Static).collect();
            extents::list(e, &sizes)
        }
        Shape::FromExtents(_) => extents::list(e, &operands.iter().copied().map(Dynamic).collect::<Vec<_>>()),
        Shape::ShapeOf(_) => extents::shape_of(e, operands[0]),
        Shape::ValueAsShape(_) => {
            let length = rank(e, operands[0]);
            tabulate(e, length, |e, axis| extent(e, operands[0], axis))
        }
        Shape::Any(_)
        | Shape::FromExtentTensor(_)
        | Shape::IndexToSize(_)
        | Shape::SizeToIndex(_)
        | Shape::ToExtentTensor(_) => {
            let Some(&first) = operands.first() else { bail!("has no shape to choose") };
            first
        }

        Shape::Add(_) => e.apply::<arith::AddIOperation>(&operands),
        Shape::Mul(_) => e.apply::<arith::MulIOperation>(&operands),
        Shape::Div(_) => e.apply::<arith::FloorDivSIOperation>(&operands),
        Shape::Max(_) => pairwise(e, &operands, |e, lhs, rhs| e.greatest(lhs, rhs))?,
        Shape::Min(_) => pairwise(e, &operands, |e, lhs, rhs| e.least(lhs, rhs))?,

        Shape::Rank(_) => {
            let rank = rank(e, operands[0]);
            e.value(rank)
        }
        Shape::Dim(_) => {
            let size = extents::dimension(e, operands[0], resolved(e, operands[1]));
            e.value(size)
        }
        Shape::GetExtent(_) => {
            let size = extent(e, operands[0], resolved(e, operands[1]));
            e.value(size)
        }
        Shape::NumElements(_) => element_count(e, operands[0]),
        Shape::Broadcast(_) => extents::broadcast(e, &operands),
        Shape::Concat(_) => extents::concatenate(e, operands[0], operands[1]),
        Shape::SplitAt(_) => return Ok(split(e, operands[0], operands[1])),
        Shape::Reduce(reduction) => return Ok(reduce(e, reduction)),

        Shape::ShapeEq(_) => extents::are_equal(e, &operands),
        Shape::IsBroadcastable(_) => extents::are_broadcastable(e, &operands),
        Shape::Meet(meet) => {
            let holds = if operands[0].ty(e).is_index() {
                e.compare(IntegerPredicate::Equal, operands[0], operands[1])
            } else {
                extents::are_equal(e, &operands)
            };
            e.assert(holds, meet.error(e).unwrap_or("the shapes or sizes differ"));
            operands[0]
        }
        Shape::CstrEq(_) => {
            let holds = extents::are_equal(e, &operands);
            require(e, holds, "the shapes differ")
        }
        Shape::CstrBroadcastable(_) => {
            let holds = extents::are_broadcastable(e, &operands);
            require(e, holds, "the shapes cannot be broadcast together")
        }
        Shape::CstrRequire(constraint) => require(e, operands[0], constraint.msg(e)),
        Shape::AssumingAll(_) => {
            operands[1..].iter().fold(operands[0], |all, &witness| e.apply::<arith::AndIOperation>(&[all, witness]))
        }
        Shape::Assuming(assuming) => return Ok(assume(e, assuming)),
        _ => bail_unsupported!("has no lowering"),
    };
    Ok(vec![result])
}

/// A broadcast that gives a `!shape.shape` gives an error for shapes that do not fit. That becomes a constraint.
fn constrain(broadcast: BroadcastOperation, ir: &mut Arena) {
    let shapes = broadcast.shapes(ir).to_vec();
    if broadcast.result(ir).ty(ir).is::<ShapeType>() && shapes.len() > 1 {
        let e = &mut Emitter::before(ir, broadcast);
        e.yielding::<CstrBroadcastableOperation>(&shapes, WitnessType::new(e.context()));
    }
}

fn require(e: &mut Emitter, condition: Value, message: &str) -> Value {
    e.assert(condition, message);
    e.truth(true)
}

fn assume(e: &mut Emitter, assuming: AssumingOperation) -> Vec<Value> {
    e.assert(assuming.witness(e), "the witness does not pass");
    let body = assuming.do_region(e).entry_block(e).expect("a verified region has a block");
    let terminator = body.last_operation(e).expect("a verified block has a terminator");
    let results = terminator.operands(e).to_vec();
    terminator.erase(e);
    body.move_operations_to(e, InsertionPoint::Before(*assuming));
    results
}

fn pairwise(e: &mut Emitter, operands: &[Value], pick: fn(&mut Emitter, Mixed, Mixed) -> Mixed) -> Result<Value> {
    let (lhs, rhs) = (operands[0], operands[1]);
    ensure_supported!(lhs.ty(e).is_index() == rhs.ty(e).is_index(), "cannot be lowered for a shape and a size");
    if lhs.ty(e).is_index() {
        let size = pick(e, Dynamic(lhs), Dynamic(rhs));
        return Ok(e.value(size));
    }
    let [length, other_length] = [lhs, rhs].map(|shape| rank(e, shape));
    let has_one_rank = compare(e, IntegerPredicate::Equal, length, other_length);
    e.assert(has_one_rank, "the shapes differ in rank");
    let length = e.least(length, other_length);
    Ok(tabulate(e, length, |e, axis| {
        let [one, other] = [lhs, rhs].map(|shape| extent(e, shape, axis));
        pick(e, one, other)
    }))
}

fn element_count(e: &mut Emitter, shape: Value) -> Value {
    let length = rank(e, shape);
    let one = e.index(1);
    fold_axes(e, length, &[one], |e, axis, product| {
        let size = extent(e, shape, axis);
        let product = e.multiply(Dynamic(product[0]), size);
        vec![e.value(product)]
    })[0]
}

fn split(e: &mut Emitter, shape: Value, position: Value) -> Vec<Value> {
    let length = rank(e, shape);
    let position = match resolved(e, position) {
        Static(position @ 0..) => Static(position),
        Static(position) => e.add(length, Static(position)),
        Dynamic(position) => {
            let is_negative = compare(e, IntegerPredicate::SignedLess, Dynamic(position), Static(0));
            let from_end = e.add(length, Dynamic(position));
            let from_end = e.value(from_end);
            Dynamic(e.select(is_negative, from_end, position))
        }
    };
    let head = e.least(position, length);
    let head = e.greatest(head, Static(0));
    let is_inside = compare(e, IntegerPredicate::Equal, head, position);
    e.assert(is_inside, "the position is outside the shape");
    let tail = e.subtract(length, head);
    let part = |(start, length): (Mixed, Mixed)| {
        tabulate(e, length, |e, axis| {
            let axis = e.add(start, axis);
            extent(e, shape, axis)
        })
    };
    [(Static(0), head), (head, tail)].map(part).to_vec()
}

fn reduce(e: &mut Emitter, reduction: ReduceOperation) -> Vec<Value> {
    let shape = reduction.shape(e);
    let initial = reduction.init_vals(e).to_vec();
    let body = reduction.region(e).entry_block(e).expect("a verified region has a block");
    let length = rank(e, shape);
    fold_axes(e, length, &initial, |e, axis, carried| {
        let size = extent(e, shape, axis);
        let arguments = [&e.values(&[axis, size]), carried].concat();
        e.inline_copy(body, &arguments)
    })
}

//! Patterns of `scf.for`.

use marlstone_ir::{DYNAMIC, RankedTensorType, rewrite::prelude::*};
use marlstone_tensor::CastOperation;

use super::{block_of, is_inside, terminator_of};
use crate::ForOperation;

/// A loop that runs never or once, or that only yields values from outside.
pub(super) fn remove_trivial(r#loop: ForOperation, rewriter: &mut Rewriter) -> Matched {
    let (body, initial) = (r#loop.region(rewriter), r#loop.init_args(rewriter).to_vec());
    match r#loop.trip_count(rewriter)? {
        0 => rewriter.replace(r#loop, &initial),
        1 => {
            let arguments = [vec![r#loop.lower_bound(rewriter)], initial].concat();
            rewriter.replace_with_region(r#loop, body, &arguments)
        }
        _ => {
            let exit = terminator_of(body, rewriter);
            let values = exit.operands(rewriter).to_vec();
            require(exit.previous(rewriter).is_none() && !values.iter().any(|&it| is_inside(it, r#loop, rewriter)))?;
            rewriter.replace(r#loop, &values)
        }
    }
}

/// The source of a `tensor.cast` that only forgets sizes.
pub(super) fn more_static_source(value: Value, ir: &Arena) -> Option<Value> {
    let source = value.defined_by::<CastOperation>(ir)?.source(ir);
    let (known, vague) = (source.ty(ir).cast::<RankedTensorType>()?, value.ty(ir).cast::<RankedTensorType>()?);
    let forgets = known.shape().iter().zip(vague.shape()).all(|(&known, &vague)| known != DYNAMIC || vague == DYNAMIC);
    (forgets && known != vague && known.encoding() == vague.encoding()).then_some(source)
}

fn cast<'c>(value: Value, ty: Type<'c>, rewriter: &mut Rewriter<'_, 'c>) -> Value {
    CastOperation::builder(value.location(rewriter)).source(value).dest(ty).build(rewriter).dest(rewriter)
}

/// Gives an argument or result a new type, and its users a cast to the old one, which is created at the rewriter.
pub(super) fn retype<'c>(value: Value, ty: Type<'c>, rewriter: &mut Rewriter<'_, 'c>) -> Value {
    let old = value.ty(rewriter);
    value.set_type(rewriter, ty);
    let restored = cast(value, old, rewriter);
    value.replace_uses_if(rewriter, restored, |it, ir| Some(it.operation) != restored.defining_operation(ir));
    restored
}

/// Carries the source of an initial value's cast, with casts inside and after the loop.
pub(super) fn carry_uncast_tensor(r#loop: ForOperation, rewriter: &mut Rewriter) -> Matched {
    let mut carried = r#loop.init_args(rewriter).iter().zip(r#loop.results(rewriter)).enumerate();
    let (index, source, result) = carried.find_map(|(index, (&initial, &result))| {
        result.single_use(rewriter)?;
        Some((index, more_static_source(initial, rewriter)?, result))
    })?;
    let (ty, region) = (source.ty(rewriter), r#loop.region(rewriter));
    let (body, exit) = (block_of(region, rewriter), terminator_of(region, rewriter));
    r#loop.set_operand(rewriter, 3 + index, source);
    retype(body.arguments(rewriter)[1 + index], ty, &mut rewriter.at(InsertionPoint::Start(body)));
    let yielded = cast(exit.operands(rewriter)[index], ty, &mut rewriter.at(InsertionPoint::Before(exit)));
    exit.set_operand(rewriter, index, yielded);
    retype(result, ty, &mut rewriter.at(InsertionPoint::After(*r#loop)));
    Some(())
}

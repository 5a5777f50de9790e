//! Creating constants, and computing with them.

use marlstone_ir::{
    ApFloat, ApInt, Arena, Attribute, Create, IntegerAttribute, Location, Operation, Type, Value,
    rewrite::{Folded, MaterializeConstant, map_elements, splat_constant},
};
use marlstone_ub::{PoisonAttribute, PoisonOperation};

use crate::ConstantOperation;

/// For a dialect whose folds give numbers: creates them as `arith.constant`, and poison as `ub.poison`.
pub const MATERIALIZE_CONSTANT: MaterializeConstant = MaterializeConstant(materialize);

fn materialize<'c>(
    ir: &mut dyn Create<'c>,
    value: Attribute<'c>,
    ty: Type<'c>,
    location: Location<'c>,
) -> Option<Value> {
    if value.is::<PoisonAttribute>() {
        return Some(PoisonOperation::builder(location).result(ty).build(ir).result(ir.arena()));
    }
    let element = ty.element_type_or_self();
    let is_number = element.is_index() || element.is_signless_integer() || element.is_float();
    let fits = value.ty() == Some(ty) && (is_number || (value.is_elements() && !element.is_integer()));
    fits.then(|| ConstantOperation::create(ir, value, location))
}

impl ConstantOperation {
    /// Creates a constant, and gives its result.
    pub fn create<'c>(ir: &mut dyn Create<'c>, value: impl Into<Attribute<'c>>, location: Location<'c>) -> Value {
        Self::builder(location).value(value.into()).build(ir).result(ir.arena())
    }

    /// Creates a constant of type `index`, and gives its result.
    pub fn index<'c>(ir: &mut dyn Create<'c>, value: i64, location: Location<'c>) -> Value {
        Self::create(ir, IntegerAttribute::new(Type::index(location.context()), value), location)
    }
}

/// The integer of a type, or a splat of it. Zero also serves for a float.
pub(crate) fn splat(ty: Type<'_>, value: i64) -> Option<Attribute<'_>> {
    splat_constant(ty, ApInt::from_i64(ty.element_type_or_self().storage_bit_width()?, value))
}

/// Folds an elementwise operation of `N` constant operands, from their bits to those of its first result. Poison in any
/// operand gives poison.
#[inline]
pub fn fold_bits<'c, const N: usize>(
    operation: Operation,
    ir: &Arena<'c>,
    compute: impl FnMut(&[ApInt; N]) -> Option<ApInt>,
) -> Option<Folded<'c>> {
    let operands: [Value; N] = operation.operands(ir).try_into().ok()?;
    let constants = operands.map(|operand| operand.constant(ir));
    if let Some(&poison) = constants.iter().flatten().find(|constant| constant.is::<PoisonAttribute>()) {
        return Some(poison.into());
    }
    let first = constants.iter().try_fold(None, |first, &constant| Some(first.or(Some(constant?))))??;
    map_elements(constants.map(|it| it.unwrap_or(first)), operation.results(ir)[0].ty(ir), compute).map(Folded::from)
}

/// As [`fold_bits`], where the operands are floats of one format.
pub fn fold_floats<'c, const N: usize>(
    operation: Operation,
    ir: &Arena<'c>,
    mut compute: impl FnMut([ApFloat; N]) -> Option<ApInt>,
) -> Option<Folded<'c>> {
    let format = operation.operands(ir).first()?.ty(ir).element_type_or_self().float_format()?;
    fold_bits(operation, ir, |bits: &[ApInt; N]| compute(bits.each_ref().map(|it| ApFloat::from_ap_int(format, it))))
}

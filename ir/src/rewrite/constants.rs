//! Turning attributes back into operations, and keeping one of each at the top of a function.

use hashbrown::HashMap;

use super::require;
use crate::{
    Arena, Attribute, AttributeId, Block, Create, InsertionPoint, IntegerAttribute, Interface, Location, Operation,
    OperationDefinition, Traits, Type, TypeId, Value,
};

/// For a dialect: creates the constant operation for a value that one of its folds gave.
pub struct MaterializeConstant(
    pub for<'c> fn(&mut dyn Create<'c>, Attribute<'c>, Type<'c>, Location<'c>) -> Option<Value>,
);

impl Interface for MaterializeConstant {}

/// Constants are not hoisted out of this operation, although it is not isolated.
pub struct HoldsConstants;

impl Interface for HoldsConstants {}

/// Creates a constant as the dialect of `origin` does.
pub fn materialize_constant<'c>(
    ir: &mut dyn Create<'c>,
    origin: &OperationDefinition,
    value: Attribute<'c>,
    ty: Type<'c>,
    location: Location<'c>,
) -> Option<Value> {
    require(ty.element_type_or_self().bit_width().is_none_or(|width| width <= IntegerAttribute::MAX_WIDTH))?;
    let dialect = value.context().dialect(origin.dialect_name())?;
    value.context().dialect_interface::<MaterializeConstant>(dialect)?.0(ir, value, ty, location)
}

/// Gathers constants at the start of the nearest isolated region, one for each value.
#[derive(Debug, Default)]
#[doc(hidden)]
pub struct ConstantPool {
    constants: HashMap<(Block, &'static OperationDefinition, AttributeId, TypeId), Operation>,
}

impl ConstantPool {
    /// Hoists a constant, or replaces it with an equal one that the pool has. Gives the one that remains, or none if
    /// the operation is no constant.
    pub fn adopt(&mut self, ir: &mut Arena, constant: Operation) -> Option<Operation> {
        let (value, block) = (constant.constant_value(ir)?, constant.parent_block(ir)?);
        let (home, result) = (home_of(block, ir), *constant.results(ir).first()?);
        let key = (home, constant.definition(ir), value.id(), result.ty(ir).id());
        let known = self.constants.entry(key).or_insert(constant);
        // A constant that stands for several, or far from its place, has no location that would be true.
        let nowhere = Location::unknown(ir.context());
        if *known != constant && known.is_alive(ir) {
            let replacement = known.results(ir)[0];
            constant.replace_with(ir, &[replacement]);
            known.set_location(ir, nowhere);
            return Some(*known);
        }
        *known = constant;
        if block != home || constant.previous(ir).is_some_and(|previous| !previous.has(ir, Traits::ConstantLike)) {
            constant.move_to(ir, InsertionPoint::Start(home));
            constant.set_location(ir, nowhere);
        }
        Some(constant)
    }

    /// Forgets every constant.
    pub fn clear(&mut self) {
        self.constants.clear();
    }
}

fn home_of(mut block: Block, ir: &Arena) -> Block {
    while let Some(owner) = block.parent_operation(ir) {
        let is_barrier =
            owner.might_have(ir, Traits::IsolatedFromAbove) || owner.interface::<HoldsConstants>(ir).is_some();
        match owner.parent_block(ir) {
            Some(outer) if !is_barrier => block = outer,
            _ => break,
        }
    }
    block.parent_region(ir).and_then(|region| region.entry_block(ir)).unwrap_or(block)
}

//! Asking whether a value is a constant. [`Value::defined_by`] asks for its producer.

use crate::{
    ApFloat, ApInt, Arena, Attribute, DenseElementsAttribute, FloatAttribute, IntegerAttribute, Interface, Operation,
    Traits, Value,
};

/// Gives the value of a constant that has no attribute, such as a null pointer.
pub struct ImplicitConstant(pub for<'c> fn(Operation, &Arena<'c>) -> Attribute<'c>);

impl Interface for ImplicitConstant {}

impl Operation {
    /// The value of an operation with [`Traits::ConstantLike`]: its first inherent attribute, or its [`ImplicitConstant`].
    #[inline]
    pub fn constant_value<'c>(self, ir: &Arena<'c>) -> Option<Attribute<'c>> {
        let definition = self.definition(ir);
        if !definition.traits.contains(Traits::ConstantLike) {
            None
        } else if definition.attributes.is_empty() {
            Some(self.interface::<ImplicitConstant>(ir)?.0(self, ir))
        } else {
            self.property_or_default(ir, 0)
        }
    }
}

impl Value {
    /// Its value, if a constant operation of any dialect defines it.
    #[inline]
    pub fn constant<'c>(self, ir: &Arena<'c>) -> Option<Attribute<'c>> {
        self.defining_operation(ir)?.constant_value(ir)
    }

    /// The integer that it is, or that all its elements are.
    #[inline]
    pub fn constant_integer(self, ir: &Arena) -> Option<ApInt> {
        let constant = self.constant(ir)?;
        if let Some(integer) = constant.cast::<IntegerAttribute>() {
            return Some(integer.value().clone());
        }
        Some(constant.cast::<DenseElementsAttribute>()?.splat_value()?.cast::<IntegerAttribute>()?.value().clone())
    }

    /// [`Self::constant_integer`], read as signed, if it fits.
    pub fn constant_i64(self, ir: &Arena) -> Option<i64> {
        self.constant_integer(ir)?.to_i64()
    }

    /// The float that it is, or that all its elements are.
    pub fn constant_float(self, ir: &Arena) -> Option<ApFloat> {
        let constant = self.constant(ir)?;
        let scalar = constant.cast::<DenseElementsAttribute>().map_or(Some(constant), |dense| dense.splat_value())?;
        Some(scalar.cast::<FloatAttribute>()?.value())
    }

    /// Whether it is the integer 0, or a splat of it.
    #[inline]
    pub fn is_zero(self, ir: &Arena) -> bool {
        self.constant_integer(ir).is_some_and(|value| value.is_zero())
    }

    /// Whether it is the integer 1, or a splat of it.
    #[inline]
    pub fn is_one(self, ir: &Arena) -> bool {
        self.constant_integer(ir).is_some_and(|value| value.is_one())
    }
}

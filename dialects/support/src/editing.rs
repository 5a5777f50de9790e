//! Reading and changing an operation's fields by name, for rewrites that serve several operations.

use marlstone_ir::definition::Field;
use marlstone_ir::rewrite::prelude::*;
use marlstone_ir::{
    Builder, DYNAMIC, DenseArrayAttribute, DictionaryAttribute, InsertionPoint, IntegerAttribute, Mapping,
    builtin::UnrealizedConversionCastOperation,
};

use crate::{Mixed, MixedList};

/// The names of the operands and of the array that make up a mixed list.
#[derive(Clone, Copy, Debug)]
pub struct ListField(pub &'static str, pub &'static str);

/// Where a slice starts.
pub const OFFSETS: ListField = ListField("offsets", "static_offsets");
/// How many elements a slice takes.
pub const SIZES: ListField = ListField("sizes", "static_sizes");
/// How far apart a slice's elements are.
pub const STRIDES: ListField = ListField("strides", "static_strides");

impl ListField {
    /// The entries.
    pub fn get(self, operation: Operation, ir: &Arena) -> Vec<Mixed> {
        let statics = operation.attribute(ir, self.1).and_then(|it| it.cast::<DenseArrayAttribute>()?.as_i64s());
        MixedList::new(statics.unwrap_or_default(), operation.values_of(ir, self.0)).iter().collect()
    }

    /// The entries, with each constant operand as its number.
    pub fn resolved(self, operation: Operation, ir: &Arena) -> Vec<Mixed> {
        self.resolved_if(operation, ir, |_| true)
    }

    /// The entries, with each constant operand that `accepts` as its number.
    pub fn resolved_if(self, operation: Operation, ir: &Arena, accepts: impl Fn(i64) -> bool) -> Vec<Mixed> {
        let resolve = |entry: Mixed| entry.constant(ir).filter(|&it| it != DYNAMIC && accepts(it)).map(Mixed::Static);
        self.get(operation, ir).into_iter().map(|entry| resolve(entry).unwrap_or(entry)).collect()
    }

    /// Replaces the entries.
    pub fn set(self, operation: Operation, ir: &mut Arena, entries: &[Mixed]) {
        set_values(operation, ir, self.0, &dynamics(entries));
        let array = DenseArrayAttribute::i64s(ir.context(), &statics(entries));
        operation.set_attribute(ir, self.1, array);
    }

    /// Replaces the entries if that changes any.
    pub fn update(self, operation: Operation, ir: &mut Arena, entries: &[Mixed]) -> Matched {
        (self.get(operation, ir) != entries).then(|| self.set(operation, ir, entries))
    }
}

/// Each entry's number, or [`DYNAMIC`].
pub fn statics(entries: &[Mixed]) -> Vec<i64> {
    entries.iter().map(|entry| if let Mixed::Static(number) = *entry { number } else { DYNAMIC }).collect()
}

/// The entries that are operands.
pub fn dynamics(entries: &[Mixed]) -> Vec<Value> {
    entries.iter().filter_map(|entry| if let Mixed::Dynamic(value) = *entry { Some(value) } else { None }).collect()
}

/// A copy that lives as long as the context, as builders want their arrays.
pub fn interned<'c>(ir: &Arena<'c>, numbers: &[i64]) -> &'c [i64] {
    DenseArrayAttribute::i64s(ir.context(), numbers).as_i64s().unwrap_or_default()
}

/// The operand of a field that always has one.
pub fn operand(operation: Operation, ir: &Arena, name: &str) -> Value {
    operation.values_of(ir, name)[0]
}

/// Replaces the operands of a field.
pub fn set_values(operation: Operation, ir: &mut Arena, name: &str, values: &[Value]) {
    if let Some(Field::Operand(field)) = operation.definition(ir).field(name) {
        operation.set_operand_field(ir, field as usize, values);
    }
}

/// Drops the attributes that are no part of an operation, as MLIR does where it builds one anew.
pub fn drop_discardable_attributes(operation: Operation, ir: &mut Arena) {
    let none = DictionaryAttribute::empty(ir.context());
    operation.set_discardable_attributes(ir, none);
}

/// A fold's result of type `index`.
pub fn folded_index<'c>(ir: &Arena<'c>, entry: Mixed) -> Folded<'c> {
    match entry {
        Mixed::Static(number) => IntegerAttribute::new(Type::index(ir.context()), number).into(),
        Mixed::Dynamic(value) => value.into(),
    }
}

/// The position in a row-major array of `shape`, if the indices are inside it.
pub fn linear_position(indices: &[i64], shape: &[i64]) -> Option<usize> {
    require(indices.len() == shape.len())?;
    indices.iter().zip(shape).try_fold(0_usize, |position, (&index, &size)| {
        require((0..size).contains(&index))?;
        position.checked_mul(size as usize)?.checked_add(index as usize)
    })
}

/// The indices of a position in a row-major array of `shape`.
pub fn indices_at(position: usize, shape: &[i64]) -> Vec<i64> {
    let (mut indices, mut rest) = (vec![0; shape.len()], position as i64);
    for (index, &size) in indices.iter_mut().zip(shape).rev() {
        (*index, rest) = (rest % size.max(1), rest / size.max(1));
    }
    indices
}

/// The items in the order that `permutation` picks them.
pub fn permuted<T: Copy>(items: &[T], permutation: &[i64]) -> Vec<T> {
    permutation.iter().filter_map(|&position| items.get(position as usize).copied()).collect()
}

/// The permutation that undoes this one.
pub fn inverted(permutation: &[i64]) -> Vec<i64> {
    let mut inverse: Vec<i64> = (0..permutation.len() as i64).collect();
    inverse.sort_by_key(|&position| permutation[position as usize]);
    inverse
}

/// Whether a permutation leaves everything in its place.
pub fn is_identity(permutation: &[i64]) -> bool {
    permutation.iter().copied().eq(0..permutation.len() as i64)
}

/// Whether an operation would verify if its operands had these types, and `edit` were applied to it.
///
/// Sizes that casts hid may disagree with each other or with an attribute, and some operations want a size to be static
/// in all operands or in none. Only the operation's own verifier knows, so it is asked about a copy.
pub fn accepts_operand_types<'c>(
    operation: Operation,
    ir: &mut Arena<'c>,
    types: &[Type<'c>],
    edit: impl FnOnce(Operation, &mut Arena<'c>),
) -> bool {
    ir.unobserved(|ir| verify_copy(operation, ir, types, edit))
}

fn verify_copy<'c>(
    operation: Operation,
    ir: &mut Arena<'c>,
    types: &[Type<'c>],
    edit: impl FnOnce(Operation, &mut Arena<'c>),
) -> bool {
    let location = operation.location(ir);
    let mut builder = Builder::new(ir, InsertionPoint::Before(operation));
    let stand_ins = *UnrealizedConversionCastOperation::builder(location).outputs(types).build(&mut builder);
    let copy = builder.insert_clone(operation, &mut Mapping::new());
    for (index, &ty) in types.iter().enumerate() {
        if copy.operands(ir)[index].ty(ir) != ty {
            copy.set_operand(ir, index, stand_ins.results(ir)[index]);
        }
    }
    let destinations = crate::DestinationStyle::destinations_of(copy, ir);
    let tensors: Vec<Type> = crate::types_of(destinations, ir).filter(|ty| ty.is_tensor()).collect();
    for (result, ty) in copy.results(ir).to_vec().into_iter().zip(tensors) {
        result.set_type(ir, ty);
    }
    edit(copy, ir);
    let is_valid = copy.verify(ir).is_ok();
    Operation::erase_all(ir, &[copy, stand_ins]);
    is_valid
}

/// As [`accepts_operand_types`], for the types of these values and no other change.
pub fn accepts_operands(operation: Operation, ir: &mut Arena, operands: &[Value]) -> bool {
    let types: Vec<Type> = crate::types_of(operands, ir).collect();
    accepts_operand_types(operation, ir, &types, |_, _| {})
}

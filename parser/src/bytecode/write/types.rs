//! The builtin types.

use marlstone_ir::{
    AffineMapAttribute, Attribute, ComplexType, FunctionType, IntegerType, MemRefType, RankedTensorType, Signedness,
    TupleType, Type, UnrankedMemRefType, UnrankedTensorType, VectorType,
};

use super::Writer;
use crate::bytecode::format::{FLOAT_CODES, type_code as code};

impl<'c> Writer<'c> {
    /// Writes nothing and gives false for one that is stored as text.
    pub(super) fn builtin_type(&mut self, ty: Type<'c>) -> bool {
        if let Some(integer) = ty.cast::<IntegerType>() {
            let signedness = match integer.signedness() {
                Signedness::Signless => 0,
                Signedness::Signed => 1,
                Signedness::Unsigned => 2,
            };
            self.unsigned(code::INTEGER);
            self.unsigned(u64::from(integer.width()) << 2 | signedness);
        } else if let Some(&(code, _)) = FLOAT_CODES.iter().find(|&&(_, format)| ty.float_format() == Some(format)) {
            self.unsigned(code);
        } else if ty.is_index() {
            self.unsigned(code::INDEX);
        } else if ty.is_none() {
            self.unsigned(code::NONE);
        } else if let Some(function) = ty.cast::<FunctionType>() {
            self.unsigned(code::FUNCTION);
            self.list(function.inputs(), Self::ty);
            self.list(function.results(), Self::ty);
        } else if let Some(complex) = ty.cast::<ComplexType>() {
            self.unsigned(code::COMPLEX);
            self.ty(complex.element_type());
        } else if let Some(tuple) = ty.cast::<TupleType>() {
            self.unsigned(code::TUPLE);
            self.list(tuple.types(), Self::ty);
        } else {
            return self.shaped_type(ty);
        }
        true
    }

    fn shaped_type(&mut self, ty: Type<'c>) -> bool {
        if let Some(tensor) = ty.cast::<RankedTensorType>() {
            self.code_and_attribute(code::TENSOR, code::TENSOR_WITH_ENCODING, tensor.encoding());
        } else if ty.is::<MemRefType>() {
            self.code_and_attribute(code::MEMREF, code::MEMREF_WITH_SPACE, ty.memory_space());
        } else if ty.is::<UnrankedMemRefType>() {
            self.code_and_attribute(code::UNRANKED_MEMREF, code::UNRANKED_MEMREF_WITH_SPACE, ty.memory_space());
        } else if ty.is::<UnrankedTensorType>() {
            self.unsigned(code::UNRANKED_TENSOR);
        } else if let Some(vector) = ty.cast::<VectorType>().filter(|vector| vector.is_scalable()) {
            self.unsigned(code::SCALABLE_VECTOR);
            self.list(vector.scalable_dimensions().iter().copied(), Self::bool);
        } else if ty.is_vector() {
            self.unsigned(code::VECTOR);
        } else {
            return false;
        }
        if let Some(shape) = ty.shape() {
            self.signed_list(shape);
        }
        self.ty(ty.element_type_or_self());
        if let Some(memref) = ty.cast::<MemRefType>() {
            let identity = || *AffineMapAttribute::new(ty.context(), memref.layout_map());
            self.attribute(memref.layout().unwrap_or_else(identity));
        }
        true
    }

    fn code_and_attribute(&mut self, code_without: u64, code_with: u64, attribute: Option<Attribute<'c>>) {
        self.unsigned(if attribute.is_some() { code_with } else { code_without });
        attribute.into_iter().for_each(|attribute| self.attribute(attribute));
    }
}

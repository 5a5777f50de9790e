//! What stands for each value of the IR in a shader.

use marlstone_gpu::MmaMatrixType;
use marlstone_ir::{Result, Value};

use super::{
    Writer,
    views::{View, descriptor_type},
};
use crate::gpu::number::{Number, constant_bits};

#[derive(Clone)]
pub(super) enum Held {
    /// A number or a matrix.
    Name(String),
    Vector(Vec<String>),
    MemRef(View),
}

impl Writer<'_, '_> {
    pub(super) fn number(&self, value: Value) -> Result<Number> {
        Number::of(value.ty(self.ir))
    }

    /// The type of a variable that can hold it.
    pub(super) fn type_name(&self, value: Value) -> Result<String> {
        let ty = value.ty(self.ir);
        if ty.is_memref() {
            descriptor_type(ty)
        } else if let Some(matrix) = ty.cast::<MmaMatrixType>() {
            self.matrix_type_name(matrix)
        } else {
            Ok(Number::of(ty)?.wgsl().to_owned())
        }
    }

    pub(super) fn held(&mut self, value: Value) -> Result<Held> {
        if let Some(held) = self.values.get(&value) {
            return Ok(held.clone());
        }
        let held = if value.ty(self.ir).is_memref() {
            Held::MemRef(self.bindings.capture_array(value, self.ir)?)
        } else {
            let number = self.number(value)?;
            let expression = match constant_bits(value, self.ir) {
                Some(bits) => number.literal(bits)?,
                None => self.bindings.capture_scalar(value, number),
            };
            Held::Name(self.code.constant(&expression))
        };
        self.values.insert(value, held.clone());
        Ok(held)
    }

    /// An expression of the value's [type](Self::type_name).
    pub(super) fn name(&mut self, value: Value) -> Result<String> {
        match self.held(value)? {
            Held::Name(name) => Ok(name),
            Held::MemRef(view) => Ok(self.descriptor(&view)),
            Held::Vector(_) => Err(Number::refusal(value.ty(self.ir))),
        }
    }

    pub(super) fn names(&mut self, values: &[Value]) -> Result<Vec<String>> {
        values.iter().map(|&value| self.name(value)).collect()
    }

    /// Gives a value what an expression comes to now, whatever is assigned later.
    pub(super) fn define(&mut self, value: Value, expression: &str) -> Result<()> {
        let name = self.code.define(&self.type_name(value)?, expression);
        let ty = value.ty(self.ir);
        let held = if ty.is_memref() { Held::MemRef(self.view_of_descriptor(&name, ty)?) } else { Held::Name(name) };
        self.values.insert(value, held);
        Ok(())
    }

    pub(super) fn define_all(&mut self, values: &[Value], expressions: &[String]) -> Result<()> {
        values.iter().zip(expressions).try_for_each(|(&value, expression)| self.define(value, expression))
    }

    pub(super) fn variables_for(&mut self, values: &[Value]) -> Result<Vec<String>> {
        values.iter().map(|&value| Ok(self.code.variable(&self.type_name(value)?))).collect()
    }
}

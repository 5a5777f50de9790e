//! Constants. One is emitted where it is used, so that it never needs to be captured.

use cranelift_codegen::ir::{InstBuilder, types::I64};
use cranelift_module::{DataDescription, DataId};
use marlstone_ir::{
    ArrayAttribute, Attribute, DenseElementsAttribute, FloatAttribute, IntegerAttribute, Result, Traits, Value,
    bail_unsupported,
};
use marlstone_vector::BroadcastOperation;

use super::{
    Translator,
    code::{Code, Reg},
    internal,
    limbs::limbs_of,
    representation::{Numbers, Parts, Scalar},
};

impl Translator<'_, '_, '_> {
    /// The registers of a value, if it is a constant.
    pub(super) fn constant(&mut self, value: Value) -> Result<Option<Parts>> {
        let ir = self.ir;
        let Some(operation) = value.defining_operation(ir).filter(|it| it.has(ir, Traits::ConstantLike)) else {
            return Ok(None);
        };
        if super::is_llvm(operation, ir) {
            return self.llvm_constant(operation).map(Some).map_err(|error| operation.blame(ir, error));
        }
        if let Some(function) = operation.cast::<marlstone_func::ConstantOperation>(ir) {
            let callee = self.callee(*function, function.value(ir))?;
            let id = self.unit.function(ir, callee)?;
            return Ok(Some([self.address_of(id)].into_iter().collect()));
        }
        let layout = self.numbers(value).map_err(|error| operation.blame(ir, error))?;
        let bits = match operation.attribute(ir, "value") {
            _ if operation.is::<marlstone_ub::PoisonOperation>(ir) => vec![0],
            Some(attribute)
                if let Some(integer) = attribute.cast::<IntegerAttribute>().filter(|_| layout.count > 1) =>
            {
                limbs_of(integer.value())
            }
            Some(attribute) => numbers_in(attribute, layout.scalar).map_err(|error| operation.blame(ir, error))?,
            None => return Ok(None),
        };
        Ok(Some(self.code.numbers(layout, &bits)))
    }

    /// An integer, or that in every lane of a vector, if it is constant.
    pub(super) fn uniform_integer(&self, value: Value) -> Option<i64> {
        let ir = self.ir;
        let scalar = value.defined_by::<BroadcastOperation>(ir).map_or(value, |broadcast| broadcast.operands(ir)[0]);
        if !scalar.ty(ir).is_vector() {
            return marlstone_support::constant_integer(scalar, ir);
        }
        let constant = value.defined_by::<marlstone_arith::ConstantOperation>(ir)?.attribute(ir, "value")?;
        Some(constant.cast::<DenseElementsAttribute>()?.splat_value()?.cast::<IntegerAttribute>()?.to_i64())
    }

    /// The address of read-only bytes.
    pub(super) fn text(&mut self, text: &[u8]) -> Reg {
        let known = self.unit.texts.get(text).copied();
        let id =
            known.unwrap_or_else(|| self.define_data(text.to_vec(), false, 1).expect("an object file takes any data"));
        self.unit.texts.insert(text.to_vec(), id);
        self.address_of_data(id)
    }

    pub(super) fn define_data(&mut self, mut bytes: Vec<u8>, is_writable: bool, alignment: u64) -> Result<DataId> {
        let id = self.unit.module.declare_anonymous_data(is_writable, false).map_err(internal)?;
        bytes.resize(bytes.len().max(1), 0);
        let mut data = DataDescription::new();
        data.define(bytes.into());
        data.set_align(alignment);
        self.unit.define_data(id, &data).map(|()| id)
    }

    pub(super) fn address_of_data(&self, id: DataId) -> Reg {
        let mut builder = self.code.builder();
        let symbol = self.unit.module.declare_data_in_func(id, builder.func);
        if let cranelift_codegen::ir::GlobalValueData::Symbol { colocated, .. } =
            &mut builder.func.global_values[symbol]
        {
            *colocated &= self.unit.is_one_image();
        }
        builder.ins().symbol_value(I64, symbol)
    }
}

impl Code<'_> {
    /// The registers for the bits of each number, or of just one for a splat.
    pub(super) fn numbers(&self, layout: Numbers, bits: &[u64]) -> Parts {
        let widened = |index: usize| match (layout.scalar, bits[index % bits.len()]) {
            (Scalar::F16, bits) => half::f16::from_bits(bits as u16).to_f32().to_bits().into(),
            (Scalar::BF16, bits) => bits << 16,
            (_, bits) => bits,
        };
        let part = |first: usize| match layout.lanes {
            1 => self.bits(layout.register(), widened(first)),
            lanes => {
                let lane_bytes = layout.register().lane_bits() as usize / 8;
                let lane = |index| layout.lane_bits_of(widened(index)).to_le_bytes().into_iter().take(lane_bytes);
                let bytes = (first..first + lanes).flat_map(lane);
                self.vector(layout.register(), &bytes.collect::<Vec<u8>>())
            }
        };
        match bits.len() {
            1 => Parts::from_elem(part(0), layout.part_count()),
            _ => (0..layout.count).step_by(layout.lanes).map(part).collect(),
        }
    }
}

/// The bits of each number in a constant; just one for a splat.
fn numbers_in(attribute: Attribute, scalar: Scalar) -> Result<Vec<u64>> {
    if let Some(integer) = attribute.cast::<IntegerAttribute>() {
        Ok(vec![integer.value().low_bits()])
    } else if let Some(float) = attribute.cast::<FloatAttribute>() {
        Ok(vec![float.value().to_bits() as u64])
    } else if let Some(parts) = attribute.cast::<ArrayAttribute>() {
        Ok(parts.iter().map(|part| numbers_in(part, scalar)).collect::<Result<Vec<_>>>()?.concat())
    } else if let Some(dense) = attribute.cast::<DenseElementsAttribute>() {
        Ok(unpacked(dense.bytes(), scalar).collect())
    } else {
        bail_unsupported!("has a kind of constant that the CPU back end does not support")
    }
}

/// Attributes give each number the fewest bytes that hold it.
fn unpacked(bytes: &[u8], scalar: Scalar) -> impl Iterator<Item = u64> {
    let number = |bytes: &[u8]| bytes.iter().rev().fold(0, |number, &byte| number << 8 | u64::from(byte));
    bytes.chunks_exact(scalar.width().div_ceil(8) as usize).map(number)
}

//! Constants and globals. A constant is emitted where it is used, so that it never needs to be captured.

use cranelift_codegen::ir::{InstBuilder, types::I64};
use cranelift_module::{DataDescription, DataId};
use marlstone_ir::{
    ArrayAttribute, Attribute, DenseElementsAttribute, DenseResourceAttribute, FloatAttribute, IntegerAttribute,
    Result, SparseElementsAttribute, Traits, Type, Value, bail, bail_unsupported, ensure, ensure_supported,
};
use marlstone_memref::{GetGlobalOperation, GlobalOperation};
use marlstone_vector::BroadcastOperation;

use super::{
    Translator,
    code::{Code, Reg},
    internal,
    representation::{Numbers, Parts, Scalar},
    unit::zeroed_bytes,
};

/// A global is copied while it is compiled, so larger data should be an argument.
pub(super) const MAX_GLOBAL_BYTES: usize = 1 << 30;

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
        let layout = Numbers::of(value.ty(ir)).map_err(|error| operation.blame(ir, error))?;
        let bits = match operation.attribute(ir, "value") {
            _ if operation.is::<marlstone_ub::PoisonOperation>(ir) => vec![0],
            Some(attribute) => numbers_in(attribute, layout.scalar).map_err(|error| operation.blame(ir, error))?,
            None => return Ok(None),
        };
        Ok(Some(self.code.numbers(layout, &bits)))
    }

    /// The integer in every lane of a vector, if that is constant.
    pub(super) fn uniform_integer(&self, value: Value) -> Option<i64> {
        let ir = self.ir;
        if let Some(broadcast) = value.defined_by::<BroadcastOperation>(ir) {
            return marlstone_support::constant_integer(broadcast.operands(ir)[0], ir);
        }
        let constant = value.defined_by::<marlstone_arith::ConstantOperation>(ir)?.attribute(ir, "value")?;
        Some(constant.cast::<DenseElementsAttribute>()?.splat_value()?.cast::<IntegerAttribute>()?.to_i64())
    }

    pub(super) fn get_global(&mut self, get: GetGlobalOperation) -> Result<()> {
        let ir = self.ir;
        let global =
            self.unit.symbols.resolve_name(ir, *get, get.global(ir)).and_then(|it| it.cast::<GlobalOperation>(ir));
        let Some(global) = global else { bail!("names no global") };
        let ty = get.result(ir).ty(ir);
        let (element, shape) = (Numbers::of(ty.element_type_or_self())?, ty.shape().unwrap_or_default());
        let length = shape.iter().try_fold(element.bytes(), |length, &size| length.checked_mul(size.try_into().ok()?));
        let Some(length) = length.filter(|&length| length <= MAX_GLOBAL_BYTES) else {
            bail_unsupported!("needs {ty}, but a global or constant may take at most {MAX_GLOBAL_BYTES} bytes");
        };
        let id = match self.unit.globals.get(&*global) {
            Some(&id) => id,
            None => {
                let bytes =
                    contents(global.initial_value(ir), ty, element, length).map_err(|it| global.blame(ir, it))?;
                // Even a constant is writable, so that a stray store cannot end the process.
                let id = self.define_data(bytes, true)?;
                *self.unit.globals.entry(*global).or_insert(id)
            }
        };
        let sizes: Vec<Reg> = shape.iter().map(|&size| self.code.word(size)).collect();
        let memref = self.plain_memref(self.address_of_data(id), self.code.word(length as i64), &sizes);
        self.bind_view(get.result(ir), &memref)
    }

    /// The address of read-only bytes.
    pub(super) fn text(&mut self, text: &[u8]) -> Reg {
        let known = self.unit.texts.get(text).copied();
        let id =
            known.unwrap_or_else(|| self.define_data(text.to_vec(), false).expect("an object file takes any data"));
        self.unit.texts.insert(text.to_vec(), id);
        self.address_of_data(id)
    }

    fn define_data(&mut self, mut bytes: Vec<u8>, is_writable: bool) -> Result<DataId> {
        let id = self.unit.module.declare_anonymous_data(is_writable, false).map_err(internal)?;
        bytes.resize(bytes.len().max(1), 0);
        let mut data = DataDescription::new();
        data.define(bytes.into());
        data.set_align(64);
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
                let bytes =
                    (first..first + lanes).flat_map(|index| widened(index).to_le_bytes().into_iter().take(16 / lanes));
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

/// Stores the numbers of an attribute as memory has them, and repeats them until `memory` is full.
fn fill(memory: &mut [u8], numbers: &[u8], scalar: Scalar) {
    let size = scalar.storage().bytes() as usize;
    let packed_size = scalar.width().div_ceil(8) as usize;
    let filled = memory.len().min(numbers.len() / packed_size * size);
    if packed_size == size {
        memory[..filled].copy_from_slice(&numbers[..filled]);
    } else {
        for (slot, number) in memory.chunks_exact_mut(size).zip(numbers.chunks_exact(packed_size)) {
            slot[..packed_size].copy_from_slice(number);
        }
    }
    crate::tensor::repeat_start(memory, filled);
}

/// The `length` bytes that a global of type `ty` starts with.
pub(super) fn contents(initial: Option<Attribute>, ty: Type, element: Numbers, length: usize) -> Result<Vec<u8>> {
    let Some(initial) = initial else { bail!("is only declared, so it has no contents") };
    let scalar = element.scalar;
    let require_whole = |numbers: &[u8]| {
        let given = numbers.len() / scalar.width().div_ceil(8) as usize * scalar.storage().bytes() as usize;
        ensure!(given == length, "has {given} bytes of contents, but {ty} takes {length}");
        Ok(())
    };
    let mut bytes = zeroed_bytes(length)?;
    if let Some(dense) = initial.cast::<DenseElementsAttribute>() {
        if !dense.is_splat() {
            require_whole(dense.bytes())?;
        }
        fill(&mut bytes, dense.bytes(), scalar);
    } else if let Some(resource) = initial.cast::<DenseResourceAttribute>() {
        let Some(blob) = resource.blob() else {
            bail!("needs the resource {}, which the file does not hold", resource.key())
        };
        require_whole(&blob.bytes)?;
        fill(&mut bytes, &blob.bytes, scalar);
    } else if let Some(sparse) = initial.cast::<SparseElementsAttribute>() {
        scatter_sparse(&mut bytes, sparse, ty.shape().unwrap_or_default(), element)?;
    } else {
        ensure_supported!(initial.is_unit(), "has a kind of constant that the CPU back end does not support");
    }
    Ok(bytes)
}

fn scatter_sparse(bytes: &mut [u8], sparse: SparseElementsAttribute, shape: &[i64], element: Numbers) -> Result<()> {
    let Some((indices, values)) = sparse.indices().i64s().zip(sparse.values().cast::<DenseElementsAttribute>()) else {
        bail!("has a sparse constant that does not hold numbers");
    };
    let indices: Vec<i64> = indices.collect();
    let values = values.bytes().chunks_exact(element.count * element.scalar.width().div_ceil(8) as usize);
    for (index, value) in indices.chunks_exact(shape.len().max(1)).zip(values.cycle()) {
        let position = index.iter().zip(shape).fold(0, |position, (&index, &size)| position * size + index) as usize;
        fill(&mut bytes[position * element.bytes()..][..element.bytes()], value, element.scalar);
    }
    Ok(())
}

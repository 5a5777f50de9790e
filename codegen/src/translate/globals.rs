//! Globals, and the bytes that they start with.

use std::{
    collections::{HashMap, HashSet},
    sync::Arc,
};

use cranelift_codegen::ir::types::I64;
use cranelift_module::{DataId, Linkage};
use marlstone_func::ReturnOperation;
use marlstone_ir::{
    Arena, Attribute, Blob, DenseElementsAttribute, DenseResourceAttribute, Operation, Result, SparseElementsAttribute,
    Type, bail, bail_unsupported, ensure, ensure_supported,
};
use marlstone_lowering::{aliases_of, may_be_written};
use marlstone_memref::{GetGlobalOperation, GlobalOperation};

use super::{
    Host, Translator,
    code::Reg,
    internal,
    limbs::{limbed_width, limbs_of},
    representation::{Numbers, Scalar},
    unit::zeroed_bytes,
};
use crate::Tensor;

/// A global is copied while it is compiled, so larger data should be an argument.
pub(super) const MAX_GLOBAL_BYTES: usize = 1 << 30;

/// The contents of resources that the module only names, by their keys.
pub(crate) type Resources = HashMap<String, Tensor>;

/// A global that the runtime is to find memory for.
pub(crate) struct GlobalImage {
    /// The name by which the code imports it.
    pub(crate) symbol: String,
    pub(crate) length: usize,
    pub(crate) alignment: usize,
    pub(super) global: GlobalOperation,
}

/// The globals that each instance has a copy of.
#[derive(Default)]
pub(crate) struct StateLayout {
    /// With their offsets.
    pub(crate) globals: Vec<(usize, GlobalImage)>,
    pub(crate) length: usize,
}

/// Where the state of a call has the address of the instance's globals.
const STATE_ADDRESS: i32 = 8;

impl GlobalImage {
    pub(super) fn starts_as_zeros(&self, ir: &Arena) -> bool {
        self.global.initial_value(ir).is_some_and(|initial| {
            let dense = initial.cast::<DenseElementsAttribute>();
            initial.is_unit() || dense.is_some_and(|dense| dense.bytes().iter().all(|&byte| byte == 0))
        })
    }

    pub(super) fn resource_key<'c>(&self, ir: &Arena<'c>) -> Option<&'c str> {
        Some(self.global.initial_value(ir)?.cast::<DenseResourceAttribute>()?.key().as_str())
    }

    /// The address of its first contents, if the context holds them just as memory must.
    pub(super) fn address_in_context(&self, ir: &Arena) -> Option<*const u8> {
        let initial = self.global.initial_value(ir)?;
        let whole = |bytes: &[u8]| (bytes.len() == self.length).then_some(bytes.as_ptr());
        match initial.cast::<DenseResourceAttribute>() {
            Some(resource) => whole(&resource.blob()?.bytes),
            None => whole(initial.cast::<DenseElementsAttribute>()?.bytes()),
        }
    }

    /// The resource that holds a constant's contents just as memory must.
    pub(super) fn blob(&self, ir: &Arena) -> Option<Arc<Blob>> {
        let resource = self.global.initial_value(ir)?.cast::<DenseResourceAttribute>()?;
        let is_plain = !Numbers::of(resource.ty().element_type()).ok()?.scalar.has_spare_bits();
        resource.blob().filter(|blob| is_plain && self.global.constant(ir) && blob.bytes.len() == self.length)
    }

    /// The memory must be all zeros.
    pub(super) fn write(&self, memory: &mut [u8], resources: &Resources, ir: &Arena) -> Result<()> {
        if let Some(tensor) = self.resource_key(ir).and_then(|key| resources.get(key)) {
            memory.copy_from_slice(tensor.view().bytes());
            return Ok(());
        }
        let ty = self.global.r#type(ir);
        let element = Numbers::of(ty.element_type_or_self())?;
        write_contents(memory, self.global.initial_value(ir), ty, element).map_err(|it| self.global.blame(ir, it))
    }
}

/// The names of the globals that something may store into, whether or not they are declared constant.
pub(super) fn written_globals<'c>(module: Operation, ir: &Arena<'c>) -> HashSet<&'c str> {
    let uses = module.walk(ir).filter_map(|operation| operation.cast::<GetGlobalOperation>(ir));
    let is_returned = |memref| {
        aliases_of(memref, ir).into_iter().any(|alias| alias.users(ir).any(|user| user.is::<ReturnOperation>(ir)))
    };
    let written = uses.filter(|get| may_be_written(get.result(ir), ir) || is_returned(get.result(ir)));
    written.map(|get| get.global(ir)).collect()
}

impl Translator<'_, '_, '_> {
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
        let is_written = self.unit.written_globals.is_some_and(|all| all.contains(global.sym_name(ir)));
        let base = if is_written && !global.constant(ir) {
            self.address_in_state(global, length)
        } else {
            self.address_of_global(global, length)?
        };
        let sizes: Vec<Reg> = shape.iter().map(|&size| self.code.word(size)).collect();
        let memref = self.plain_memref(base, self.code.word(length as i64), &sizes);
        self.bind_view(get.result(ir), &memref)
    }

    fn image_of(&self, global: GlobalOperation, length: usize) -> GlobalImage {
        let symbol = format!("marlstone global {}", self.unit.globals.len());
        let alignment = super::allocation::alignment_of(*global, self.ir).max(64) as usize;
        GlobalImage { symbol, length, alignment, global }
    }

    fn address_in_state(&mut self, global: GlobalOperation, length: usize) -> Reg {
        let image = self.image_of(global, length);
        let layout = &mut self.unit.output.state;
        let offset = *self.unit.state_offsets.entry(*global).or_insert_with(|| {
            let offset = layout.length.next_multiple_of(image.alignment);
            layout.length = offset + length.max(1);
            layout.globals.push((offset, image));
            offset
        });
        self.code.plus(self.code.load(I64, self.call, STATE_ADDRESS), self.code.word(offset as i64))
    }

    fn address_of_global(&mut self, global: GlobalOperation, length: usize) -> Result<Reg> {
        let id = match self.unit.globals.get(&*global) {
            Some(&id) => id,
            None => {
                let id = self.define_global(global, length)?;
                *self.unit.globals.entry(*global).or_insert(id)
            }
        };
        Ok(self.address_of_data(id))
    }

    fn define_global(&mut self, global: GlobalOperation, length: usize) -> Result<DataId> {
        let image = self.image_of(global, length);
        if self.unit.settings.host == Host::Runtime {
            let id = self.unit.module.declare_data(&image.symbol, Linkage::Import, true, false).map_err(internal)?;
            self.unit.output.globals.push(image);
            return Ok(id);
        }
        let mut bytes = zeroed_bytes(length).map_err(|it| global.blame(self.ir, it))?;
        image.write(&mut bytes, self.unit.resources, self.ir)?;
        // Even a constant is writable, so that a stray store cannot end the process.
        self.define_data(bytes, true, image.alignment as u64)
    }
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

/// Fills zeroed memory with what a global of type `ty` starts with.
pub(super) fn write_contents(bytes: &mut [u8], initial: Option<Attribute>, ty: Type, element: Numbers) -> Result<()> {
    let length = bytes.len();
    let Some(initial) = initial else { bail!("is only declared, so it has no contents") };
    let scalar = element.scalar;
    if let Some(dense) = initial.cast::<DenseElementsAttribute>().filter(|it| limbed_width(it.element_type()).is_some())
    {
        for (slot, number) in bytes.chunks_exact_mut(element.bytes()).zip(dense.bits().cycle()) {
            slot.copy_from_slice(&limbs_of(&number).into_iter().flat_map(u64::to_le_bytes).collect::<Vec<u8>>());
        }
        return Ok(());
    }
    let require_whole = |numbers: &[u8]| {
        let given = numbers.len() / scalar.width().div_ceil(8) as usize * scalar.storage().bytes() as usize;
        ensure!(given == length, "has {given} bytes of contents, but {ty} takes {length}");
        Ok(())
    };
    if let Some(dense) = initial.cast::<DenseElementsAttribute>() {
        if !dense.is_splat() {
            require_whole(dense.bytes())?;
        }
        fill(bytes, dense.bytes(), scalar);
    } else if let Some(resource) = initial.cast::<DenseResourceAttribute>() {
        let Some(blob) = resource.blob() else {
            bail!("needs the resource {}, which the file does not hold", resource.key())
        };
        require_whole(&blob.bytes)?;
        fill(bytes, &blob.bytes, scalar);
    } else if let Some(sparse) = initial.cast::<SparseElementsAttribute>() {
        scatter_sparse(bytes, sparse, ty.shape().unwrap_or_default(), element)?;
    } else {
        ensure_supported!(initial.is_unit(), "has a kind of constant that the CPU back end does not support");
    }
    Ok(())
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

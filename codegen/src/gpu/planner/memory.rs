//! Buffers and their views on the host.

use marlstone_ir::{
    Arena, Attribute, DYNAMIC, DenseElementsAttribute, DenseResourceAttribute, MemRefType, Operation, Result, Type,
    bail, ensure,
};
use marlstone_memref::{self as memref, GetGlobalOperation, GlobalOperation};
use marlstone_support::{Mixed, MixedList, Slice};

use super::{Planner, unsupported};
use crate::gpu::{
    number::Number,
    plan::{Change, Global, Layout, Measure, Operand, Step},
    runtime::MAX_BUFFER_BYTES,
};

impl Layout {
    pub(in crate::gpu) fn of(ty: Type) -> Result<Self> {
        let Some((strides, _)) = ty.cast::<MemRefType>().and_then(|it| it.strides_and_offset()) else {
            bail!("uses {ty}, but the GPU needs a ranked memref with strides");
        };
        let fixed = |list: &[i64]| list.iter().map(|&it| (it != DYNAMIC).then_some(it)).collect();
        Ok(Self { sizes: fixed(ty.shape().unwrap_or_default()), strides: fixed(&strides) })
    }
}

/// For each dimension of a subview's source: whether the result lacks it.
pub(in crate::gpu) fn dropped_dimensions(subview: Operation, ir: &Arena) -> Result<Vec<bool>> {
    let [whole, part] = [subview.operands(ir)[0], subview.results(ir)[0]].map(|it| it.ty(ir).cast::<MemRefType>());
    let dropped = whole.zip(part).and_then(|(whole, part)| {
        memref::layout::dimensions_dropped_by_subview(
            memref::layout::subview_type(whole, Slice::of(subview, ir))?,
            part,
        )
    });
    Ok(dropped.ok_or_else(unsupported)?.into_iter().collect())
}

impl Planner<'_, '_> {
    pub(super) fn memory_operation(&mut self, operation: Operation) -> Result<()> {
        let ir = self.ir;
        let (values, results) = (operation.operands(ir), operation.results(ir));
        let operands = self.operands(values);
        let step = match operation.name(ir) {
            "memref.alloc" | "memref.alloca" | "gpu.alloc" => {
                let ty = results[0].ty(ir);
                ensure!(
                    ty.cast::<MemRefType>().is_some_and(|it| it.has_identity_layout()),
                    "needs the identity layout on the GPU"
                );
                let dynamic: Vec<_> = values.iter().copied().filter(|it| it.ty(ir).is_index()).collect();
                let sizes = self.list(MixedList::new(ty.shape().unwrap_or_default(), &dynamic));
                Step::Allocate { to: self.register(results[0]), element_bytes: element_of(ty)?.bytes(), sizes }
            }
            "memref.dealloc" | "gpu.dealloc" => Step::Free { view: operands[operands.len() - 1] },
            "memref.copy" => {
                values.iter().try_for_each(|it| Layout::of(it.ty(ir)).map(drop))?;
                Step::Copy { from: operands[0], to: operands[1] }
            }
            "memref.get_global" => self.global(operation.cast(ir).ok_or_else(unsupported)?)?,
            "memref.assume_alignment" | "memref.memory_space_cast" | "memref.distinct_objects" => {
                Step::Move { to: self.registers_of(results), from: operands }
            }
            "memref.cast" if results[0].ty(ir).shape().is_none() => {
                Step::Move { to: self.registers_of(results), from: operands }
            }
            "memref.dim" => {
                Step::Measure { to: self.register(results[0]), of: operands[0], measure: Measure::Size(operands[1]) }
            }
            "memref.rank" => Step::Measure { to: self.register(results[0]), of: operands[0], measure: Measure::Rank },
            "memref.extract_aligned_pointer_as_index" => {
                Step::Measure { to: self.register(results[0]), of: operands[0], measure: Measure::Buffer }
            }
            "memref.extract_strided_metadata" => {
                let axes = 0..(results.len() - 2) / 2;
                let sizes = axes.clone().map(|axis| Measure::Size(Operand::index(axis as i64)));
                let measures = [Measure::Offset].into_iter().chain(sizes).chain(axes.map(Measure::Stride));
                for (to, measure) in self.registers_of(&results[1..]).into_iter().zip(measures) {
                    self.push(Step::Measure { to, of: operands[0], measure });
                }
                let change = Change::Reinterpret { offset: Operand::index(0), sizes: Vec::new(), strides: Vec::new() };
                Step::View { to: self.register(results[0]), of: operands[0], change }
            }
            _ => {
                let change = self.change(operation)?;
                Step::View { to: self.register(results[0]), of: operands[0], change }
            }
        };
        self.push(step);
        Ok(())
    }

    fn change(&mut self, operation: Operation) -> Result<Change> {
        use memref::MemRefDialectOperation::*;
        let ir = self.ir;
        let axes = |group: &[i64]| group.iter().map(|&axis| axis as usize).collect();
        Ok(match memref::MemRefDialectOperation::of(operation, ir).ok_or_else(unsupported)? {
            Cast(_) => Change::Cast(Layout::of(operation.results(ir)[0].ty(ir))?),
            SubView(_) => {
                let [offsets, sizes, steps] = self.slice(operation);
                Change::Slice { offsets, sizes, steps, dropped: dropped_dimensions(operation, ir)? }
            }
            ReinterpretCast(_) => {
                let [offsets, sizes, strides] = self.slice(operation);
                Change::Reinterpret { offset: offsets[0], sizes, strides }
            }
            CollapseShape(it) => Change::Collapse { groups: it.reassociation(ir).iter().map(|it| axes(it)).collect() },
            ExpandShape(it) => Change::Expand {
                groups: it.reassociation(ir).iter().map(|it| axes(it)).collect(),
                sizes: self.list(MixedList::new(it.static_output_shape(ir), it.output_shape(ir))),
            },
            Transpose(it) => {
                Change::Permute { order: it.permutation(ir).map().dimension_positions().unwrap_or_default() }
            }
            _ => return Err(unsupported()),
        })
    }

    fn slice(&mut self, operation: Operation) -> [Vec<Operand>; 3] {
        let Slice { offsets, sizes, strides } = Slice::of(operation, self.ir);
        [offsets, sizes, strides].map(|list| self.list(list))
    }

    fn list(&mut self, list: MixedList) -> Vec<Operand> {
        let operand = |item| match item {
            Mixed::Static(number) => Operand::index(number),
            Mixed::Dynamic(value) => self.operand(value),
        };
        list.iter().map(operand).collect()
    }

    fn global(&mut self, get: GetGlobalOperation) -> Result<Step> {
        let (ir, result) = (self.ir, get.result(self.ir));
        let global = self.symbols.resolve_name(ir, *get, get.global(ir)).and_then(|it| it.cast::<GlobalOperation>(ir));
        let (global, ty) = (global.ok_or_else(unsupported)?, result.ty(ir));
        let (element, sizes) = (element_of(ty)?, ty.shape().unwrap_or_default().to_vec());
        if !self.globals.contains_key(&*global) {
            let length =
                sizes.iter().fold(u64::from(element.bytes()), |length, &size| length.saturating_mul(size as u64));
            ensure!(length <= MAX_BUFFER_BYTES, "needs {ty}, but a buffer holds at most {MAX_BUFFER_BYTES} bytes");
            ensure!(
                ty.cast::<MemRefType>().is_some_and(|it| it.has_identity_layout()),
                "needs the identity layout on the GPU"
            );
            let bytes =
                contents(global.initial_value(ir), element, length as usize).map_err(|it| global.blame(ir, it))?;
            self.globals.insert(*global, self.plan.globals.len());
            self.plan.globals.push(Global { name: get.global(ir).to_owned(), bytes });
        }
        Ok(Step::Global {
            to: self.register(result),
            global: self.globals[&*global],
            element_bytes: element.bytes(),
            sizes,
        })
    }
}

fn element_of(ty: Type) -> Result<Number> {
    Number::of(ty.element_type_or_self())
}

/// The bytes of a global, which takes `length` of them.
fn contents(initial: Option<Attribute>, element: Number, length: usize) -> Result<Vec<u8>> {
    let Some(initial) = initial else { bail!("is only declared, so it has no contents") };
    let Ok(mut bytes) = bytemuck::allocation::try_zeroed_vec::<u8>(length) else {
        bail!("needs {length} bytes of memory, which are not to be had");
    };
    let mut is_splat = false;
    let blob;
    let given: &[u8] = if let Some(dense) = initial.cast::<DenseElementsAttribute>() {
        is_splat = dense.is_splat();
        dense.bytes()
    } else if let Some(resource) = initial.cast::<DenseResourceAttribute>() {
        blob = resource.blob();
        let Some(blob) = &blob else { bail!("needs the resource {}, which the file does not hold", resource.key()) };
        &blob.bytes
    } else {
        ensure!(initial.is_unit(), "has a kind of constant that the GPU back end does not support");
        return Ok(bytes);
    };

    // Attributes give each number the fewest bytes that hold it.
    let given_size = element.width().div_ceil(8) as usize;
    let stored_size = element.bytes() as usize;
    let needed = length / stored_size * given_size;
    ensure!(is_splat || given.len() == needed, "has {} bytes of contents, but its type takes {needed}", given.len());
    if given.len() == length {
        bytes.copy_from_slice(given);
    } else {
        for (stored, number) in bytes.chunks_mut(stored_size).zip(given.chunks(given_size).cycle()) {
            stored[..given_size].copy_from_slice(number);
        }
    }
    Ok(bytes)
}

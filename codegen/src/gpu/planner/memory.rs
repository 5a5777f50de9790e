//! Buffers and their views on the host.

use marlstone_ir::{
    Attribute, DYNAMIC, DenseElementsAttribute, DenseResourceAttribute, MemRefType, Operation, Result, Type, Value,
    bail, bail_unsupported, ensure, ensure_supported,
};
use marlstone_lowering::loops::gpu::is_read_by_host;
use marlstone_memref::{GetGlobalOperation, GlobalOperation, MemRefDialectOperation as MemRef};
use marlstone_support::{Mixed, MixedList, Slice, dropped_dimensions};

use super::{Planner, unsupported};
use crate::gpu::{
    number::Number,
    plan::{Change, Global, Layout, Measure, Operand, PlanStep},
    runtime::MAX_BUFFER_BYTES,
};

impl Layout {
    pub(in crate::gpu) fn of(ty: Type) -> Result<Self> {
        let Some((strides, _)) = ty.cast::<MemRefType>().and_then(|it| it.strides_and_offset()) else {
            bail_unsupported!("uses {ty}, but the GPU needs a ranked memref with strides");
        };
        let fixed = |list: &[i64]| list.iter().map(|&it| (it != DYNAMIC).then_some(it)).collect();
        Ok(Self { sizes: fixed(ty.shape().unwrap_or_default()), strides: fixed(&strides) })
    }
}

impl Planner<'_, '_> {
    pub(super) fn memref_operation(&mut self, typed: MemRef) -> Result<()> {
        let ir = self.ir;
        let operation = Operation::from(typed);
        let results = operation.results(ir);
        let operands = self.operands(operation.operands(ir));
        let to = self.registers_of(results);
        let step = match typed {
            MemRef::Alloc(allocation) => return self.allocate(results[0], allocation.dynamic_sizes(ir)),
            MemRef::Alloca(allocation) => return self.allocate(results[0], allocation.dynamic_sizes(ir)),
            MemRef::Dealloc(_) => PlanStep::Free { view: operands[0] },
            MemRef::Load(load) if is_read_by_host(load, ir) => {
                self.push(PlanStep::Read { to: to.clone(), from: operands[0] });
                // The bytes after the element are left from the buffer's earlier uses.
                let widths = [u128::BITS, Number::of(results[0].ty(ir))?.width()];
                PlanStep::Resize { to: to[0], from: Operand::Register(to[0]), widths, is_signed: false }
            }
            MemRef::Copy(_) => {
                for ty in operation.operand_types(ir) {
                    Layout::of(ty)?;
                }
                PlanStep::Copy { from: operands[0], to: operands[1] }
            }
            MemRef::GetGlobal(get) => self.global(get)?,
            MemRef::Prefetch(_) => return Ok(()),
            MemRef::AssumeAlignment(_) | MemRef::MemorySpaceCast(_) | MemRef::DistinctObjects(_) => {
                PlanStep::Move { to, from: operands }
            }
            MemRef::Cast(_) if results[0].ty(ir).shape().is_none() => PlanStep::Move { to, from: operands },
            MemRef::Dim(_) => PlanStep::Measure { to: to[0], of: operands[0], measure: Measure::Size(operands[1]) },
            MemRef::Rank(_) => PlanStep::Measure { to: to[0], of: operands[0], measure: Measure::Rank },
            MemRef::ExtractAlignedPointerAsIndex(_) => {
                PlanStep::Measure { to: to[0], of: operands[0], measure: Measure::Buffer }
            }
            MemRef::ExtractStridedMetadata(_) => {
                let axes = 0..(results.len() - 2) / 2;
                let sizes = axes.clone().map(|axis| Measure::Size(Operand::index(axis as i64)));
                let measures = [Measure::Offset].into_iter().chain(sizes).chain(axes.map(Measure::Stride));
                for (&to, measure) in to[1..].iter().zip(measures) {
                    self.push(PlanStep::Measure { to, of: operands[0], measure });
                }
                let change = Change::Reinterpret { offset: Operand::index(0), sizes: Vec::new(), strides: Vec::new() };
                PlanStep::View { to: to[0], of: operands[0], change }
            }
            _ => {
                let change = self.change(typed)?;
                PlanStep::View { to: to[0], of: operands[0], change }
            }
        };
        self.push(step);
        Ok(())
    }

    pub(super) fn allocate(&mut self, memref: Value, dynamic_sizes: &[Value]) -> Result<()> {
        let ty = memref.ty(self.ir);
        ensure_identity_layout(ty)?;
        let sizes = self.list(MixedList::new(ty.shape().unwrap_or_default(), dynamic_sizes));
        let to = self.register(memref);
        self.push(PlanStep::Allocate { to, element_bytes: element_of(ty)?.bytes(), sizes });
        Ok(())
    }

    pub(super) fn free(&mut self, memref: Value) {
        let view = self.operand(memref);
        self.push(PlanStep::Free { view });
    }

    fn change(&mut self, typed: MemRef) -> Result<Change> {
        use MemRef::*;
        let ir = self.ir;
        let operation = Operation::from(typed);
        let axes = |group: &[i64]| group.iter().map(|&axis| axis as usize).collect();
        Ok(match typed {
            Cast(_) => Change::Cast(Layout::of(operation.results(ir)[0].ty(ir))?),
            SubView(_) => {
                let [offsets, sizes, steps] = self.slice(operation);
                Change::Slice {
                    offsets,
                    sizes,
                    steps,
                    dropped: dropped_dimensions(operation, ir).ok_or_else(unsupported)?,
                }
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

    fn global(&mut self, get: GetGlobalOperation) -> Result<PlanStep> {
        let ir = self.ir;
        let result = get.result(self.ir);
        let global = self.symbols.resolve_name(ir, *get, get.global(ir)).and_then(|it| it.cast::<GlobalOperation>(ir));
        let global = global.ok_or_else(unsupported)?;
        let ty = result.ty(ir);
        let element = element_of(ty)?;
        let sizes = ty.shape().unwrap_or_default().to_vec();
        if !self.globals.contains_key(&*global) {
            let length =
                sizes.iter().fold(u64::from(element.bytes()), |length, &size| length.saturating_mul(size as u64));
            ensure_supported!(
                length <= MAX_BUFFER_BYTES,
                "needs {ty}, but a buffer holds at most {MAX_BUFFER_BYTES} bytes"
            );
            ensure_identity_layout(ty)?;
            let bytes =
                contents(global.initial_value(ir), element, length as usize).map_err(|it| global.blame(ir, it))?;
            self.globals.insert(*global, self.plan.globals.len());
            self.plan.globals.push(Global { name: get.global(ir).to_owned(), bytes, is_mutable: !global.constant(ir) });
        }
        Ok(PlanStep::Global {
            to: self.register(result),
            global: self.globals[&*global],
            element_bytes: element.bytes(),
            sizes,
        })
    }
}

fn ensure_identity_layout(ty: Type) -> Result<()> {
    ensure_supported!(
        ty.cast::<MemRefType>().is_some_and(|it| it.has_identity_layout()),
        "needs the identity layout on the GPU"
    );
    Ok(())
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
        ensure_supported!(initial.is_unit(), "has a kind of constant that the GPU back end does not support");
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

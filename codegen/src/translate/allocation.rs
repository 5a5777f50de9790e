//! Allocating, freeing and copying whole memrefs.

use cranelift_codegen::ir::{
    condcodes::IntCC,
    types::{I8, I64},
};
use cranelift_module::FuncId;
use marlstone_func::{FuncOperation, ReturnOperation};
use marlstone_ir::{
    Arena, IntegerAttribute, MemRefType, Operation, Result, Value, bail_unsupported, builtin::ModuleOperation,
    ensure_supported,
};
use marlstone_lowering::{FuncGraph, before_reshapes};
use marlstone_memref as memref;

use super::{
    Host, Translator,
    code::Reg,
    imports,
    overflow::Checked,
    representation::Numbers,
    unit::Unit,
    views::{MemRef, fixed_words},
};

use crate::tensor::buffer::ALIGNMENT;

const MALLOC_ALIGNMENT: u64 = 16;

/// The alignment that an allocation or a global asks for, in bytes.
pub(super) fn alignment_of(operation: Operation, ir: &Arena) -> u64 {
    let asked = operation.attribute(ir, "alignment").and_then(|it| it.cast::<IntegerAttribute>());
    asked.map_or(1, |it| it.to_u64().clamp(1, 1 << 32).next_power_of_two())
}

impl Unit<'_> {
    /// Notes the allocations that are made once in a call of an entry, and that it returns. The caller's memory can stand in
    /// for those. It may be less aligned, which shows only in a program that asks for addresses.
    pub(super) fn find_result_allocations(&mut self, ir: &Arena, module: ModuleOperation, entries: &[FuncOperation]) {
        let asks_for_address = |it: Operation| {
            it.is::<memref::ExtractAlignedPointerAsIndexOperation>(ir) || it.is::<memref::AssumeAlignmentOperation>(ir)
        };
        if self.settings.has_libraries || module.walk(ir).any(asks_for_address) {
            return;
        }
        let graph = FuncGraph::new(*module, ir);
        for (&function, &id) in entries.iter().zip(&self.output.entries).filter(|(it, _)| !graph.is_reentered(**it)) {
            let Some(block) = function.body(ir).entry_block(ir) else { continue };
            let Some(exit) = block.terminator(ir).filter(|it| it.is::<ReturnOperation>(ir)) else { continue };
            for (position, &result) in exit.operands(ir).iter().enumerate() {
                if let Some(alloc) = before_reshapes(result, ir).defined_by::<memref::AllocOperation>(ir) {
                    self.result_allocations.entry(*alloc).or_insert((id, position));
                }
            }
        }
    }
}

impl Translator<'_, '_, '_> {
    pub(super) fn allocation(&mut self, alloc: memref::AllocOperation) -> Result<()> {
        let result = alloc.memref(self.ir);
        let sizes = self.sizes_of(result, alloc.dynamic_sizes(self.ir))?;
        let mut view = self.layout(result, &sizes)?;
        view.base = match self.unit.result_allocations.get(&*alloc) {
            Some(&(entry, position)) => self.allocate_result(view.length, entry, position),
            None => self.allocate_aligned(view.length, alignment_of(*alloc, self.ir)),
        };
        self.bind_view(result, &view)
    }

    /// The descriptor of a new allocation, which still lacks its base.
    pub(super) fn layout(&mut self, value: Value, sizes: &[Reg]) -> Result<MemRef> {
        let code = self.code;
        let ty = value.ty(self.ir);
        super::Representation::of(ty)?;
        sizes.iter().for_each(|&size| self.require_size(size));
        let mut view = self.plain_memref(code.word(0), code.word(0), sizes);
        let mut checked = Checked::new(code);
        let mut count = sizes.first().map_or(code.word(1), |&size| checked.product(size, view.strides[0]));
        if let Some(strided) = ty.cast::<MemRefType>().filter(|ty| !ty.has_identity_layout()) {
            let Some(fixed) =
                fixed_words(strided).map(|word| word.filter(|&word| word >= 0)).collect::<Option<Vec<i64>>>()
            else {
                bail_unsupported!(
                    "can allocate a layout other than the identity only if it is static and has no negative stride"
                );
            };
            view.offset = code.word(fixed[0]);
            view.strides = fixed[1 + sizes.len()..].iter().map(|&stride| code.word(stride)).collect();
            count = checked.sum(view.offset, code.word(1));
            for (&size, &stride) in sizes.iter().zip(&view.strides) {
                let reach = checked.product(size, stride);
                count = checked.sum(count, reach);
            }
            count = code.select(code.is_filled(sizes), count, code.word(0));
        }
        view.length = checked.product(count, code.word(Numbers::of(ty.element_type_or_self())?.bytes() as i64));
        self.require_exact(checked, sizes);
        Ok(view)
    }

    pub(super) fn allocate(&mut self, bytes: Reg) -> Reg {
        self.allocate_aligned(bytes, 1)
    }

    fn allocate_aligned(&mut self, bytes: Reg, alignment: u64) -> Reg {
        let code = self.code;
        let multiple = code.word(alignment.cast_signed());
        let address = match self.unit.settings.host {
            Host::Runtime if alignment > ALIGNMENT as u64 => {
                self.call_import(imports::ALLOCATE_ALIGNED, &[self.call, bytes, multiple], Some(I64))[0]
            }
            Host::C if alignment > MALLOC_ALIGNMENT => {
                let whole = code.mask(code.plus(bytes, multiple), !(alignment - 1));
                self.call_import("aligned_alloc", &[multiple, whole], Some(I64))[0]
            }
            Host::Runtime | Host::Wasm => self.call_import(imports::ALLOCATE, &[self.call, bytes], Some(I64))[0],
            Host::C => self.call_import("malloc", &[code.umax(bytes, code.word(1))], Some(I64))[0],
        };
        self.require_memory(address, bytes)
    }

    fn allocate_result(&mut self, bytes: Reg, entry: FuncId, position: usize) -> Reg {
        let arguments = [self.call, bytes, self.address_of(entry), self.code.word(position as i64)];
        let address = self.call_import(imports::ALLOCATE_RESULT, &arguments, Some(I64))[0];
        self.require_memory(address, bytes)
    }

    fn require_memory(&mut self, address: Reg, bytes: Reg) -> Reg {
        let code = self.code;
        code.leave_if(code.icmp(IntCC::Equal, address, code.word(0)), || {
            self.fail("finds no memory for {0} bytes", &[bytes])
        });
        address
    }

    pub(super) fn free(&mut self, memref: Value) -> Result<()> {
        let view = self.memref(memref)?;
        self.free_address(if self.unit.settings.host == Host::C {
            self.code.allocated_pointer(&view)
        } else {
            view.base
        });
        Ok(())
    }

    pub(super) fn free_address(&mut self, base: Reg) {
        if self.unit.settings.host == Host::C {
            self.call_import("free", &[base], None);
        } else {
            let has_failed = self.call_import(imports::FREE, &[self.call, base], Some(I8))[0];
            self.require(self.code.not(has_failed), "frees memory that is not a live allocation", &[]);
        }
    }

    pub(super) fn reallocate(&mut self, realloc: memref::ReallocOperation) -> Result<()> {
        let (ir, code) = (self.ir, self.code);
        let (source, result) = (realloc.source(ir), realloc.result(ir));
        let (old, sizes) = (self.memref(source)?, self.sizes_of(result, realloc.dynamic_result_size(ir).as_slice())?);
        let mut view = self.layout(result, &sizes)?;
        view.base = self.allocate_aligned(view.length, alignment_of(*realloc, ir));
        let kept = code.imul(
            code.smin(old.sizes[0], sizes[0]),
            code.word(Numbers::of(source.ty(ir).element_type_or_self())?.bytes() as i64),
        );
        self.call_import("memmove", &[view.base, old.base, kept], Some(I64));
        self.free(source)?;
        self.bind_view(result, &view)
    }

    /// The pipeline turns every other copy into loops.
    pub(super) fn copy(&mut self, copy: memref::CopyOperation) -> Result<()> {
        let ir = self.ir;
        let is_plain = |value: &Value| value.ty(ir).cast::<MemRefType>().is_some_and(|ty| ty.has_identity_layout());
        ensure_supported!(copy.operands(ir).iter().all(is_plain), "needs ranked memrefs on the CPU");
        let (source, target) = (self.memref(copy.source(ir))?, self.memref(copy.target(ir))?);
        let mut bytes = self.code.word(Numbers::of(copy.source(ir).ty(ir).element_type_or_self())?.bytes() as i64);
        for (&from, &to) in source.sizes.iter().zip(&target.sizes) {
            self.require_equal(from, to, "copies a dimension of size {0} to one of size {1}");
            bytes = self.code.times(bytes, from);
        }
        self.call_import("memmove", &[target.base, source.base, bytes], Some(I64));
        Ok(())
    }
}

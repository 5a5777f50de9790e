//! The functions and globals that code names, each declared when it is first reached.

use cranelift_codegen::ir::types::I64;
use cranelift_module::{DataDescription, DataId, FuncId, FuncOrDataId, Linkage};
use hashbrown::HashMap;
use marlstone_ir::{Arena, Operation, Result, bail, builtin::ModuleOperation, ensure_supported};
use marlstone_llvm::{self as llvm, GlobalOperation, LLVMFuncOperation};

use super::layout::Sizes;
use crate::translate::{Host, Unit, internal, unit::Job};

#[derive(Default)]
pub(in crate::translate) struct Symbols {
    functions: HashMap<LLVMFuncOperation, FuncId>,
    globals: HashMap<GlobalOperation, DataId>,
    undefined: Vec<(DataId, GlobalOperation)>,
}

impl Unit<'_> {
    /// Declares all that a module defines under its own name, and `_mlir_NAME` for each function's packed form.
    pub(in crate::translate) fn add_llvm_symbols(&mut self, ir: &Arena, module: ModuleOperation) -> Result<()> {
        for symbol in module.regions(ir)[0].operations(ir) {
            let mut add = || match (symbol.cast::<LLVMFuncOperation>(ir), symbol.cast::<GlobalOperation>(ir)) {
                (Some(function), _) if !function.body(ir).is_empty(ir) => {
                    self.llvm_function(ir, function)?;
                    let (name, signature) = (format!("_mlir_{}", function.sym_name(ir)), self.signature(&[I64], None));
                    let linkage = self.linkage(function.linkage(ir));
                    let id = self.module.declare_function(&name, linkage, &signature).map_err(internal)?;
                    self.pending.push((id, Job::Packed(function)));
                    Ok(())
                }
                (_, Some(global)) if is_defined(global, ir) => self.llvm_global(ir, global).map(drop),
                _ => Ok(()),
            };
            add().map_err(|error| symbol.blame(ir, error))?;
        }
        Ok(())
    }

    fn linkage(&self, linkage: llvm::Linkage) -> Linkage {
        if matches!(linkage, llvm::Linkage::Private | llvm::Linkage::Internal) {
            Linkage::Local
        } else {
            Linkage::Export
        }
    }

    /// Under the runtime only imports have names, so that a definition cannot take the place of one of its own.
    pub(super) fn llvm_function(&mut self, ir: &Arena, function: LLVMFuncOperation) -> Result<FuncId> {
        if let Some(&id) = self.llvm.functions.get(&function) {
            return Ok(id);
        }
        let (name, signature) = (function.sym_name(ir), self.llvm_signature(function.function_type(ir))?);
        let id = if function.body(ir).is_empty(ir) {
            self.import(name, &signature)?
        } else {
            let id = match self.settings.host {
                Host::C => self.module.declare_function(name, self.linkage(function.linkage(ir)), &signature),
                _ => self.module.declare_anonymous_function(&signature),
            };
            let id = id.map_err(internal)?;
            self.pending.push((id, Job::Llvm(function)));
            id
        };
        Ok(*self.llvm.functions.entry(function).or_insert(id))
    }

    fn llvm_global(&mut self, ir: &Arena, global: GlobalOperation) -> Result<DataId> {
        if let Some(&id) = self.llvm.globals.get(&global) {
            return Ok(id);
        }
        let name = global.sym_name(ir);
        ensure_supported!(
            !global.thread_local(ir),
            "needs the thread-local @{name}, which the CPU back end does not support"
        );
        // Even a constant is writable, so that a stray store cannot end the process.
        let id = match self.settings.host {
            _ if !is_defined(global, ir) => self.module.declare_data(name, Linkage::Import, true, false),
            Host::C => self.module.declare_data(name, self.linkage(global.linkage(ir)), true, false),
            _ => self.module.declare_anonymous_data(true, false),
        };
        let id = id.map_err(internal)?;
        self.llvm.undefined.extend(is_defined(global, ir).then_some((id, global)));
        Ok(*self.llvm.globals.entry(global).or_insert(id))
    }

    pub(super) fn llvm_symbol(&mut self, ir: &Arena, user: Operation, name: &str) -> Result<FuncOrDataId> {
        let symbol = self.symbols.resolve_name(ir, user, name);
        match symbol.map(|it| (it.cast(ir), it.cast(ir))) {
            Some((Some(function), _)) => self.llvm_function(ir, function).map(FuncOrDataId::Func),
            Some((_, Some(global))) => self.llvm_global(ir, global).map(FuncOrDataId::Data),
            _ => bail!("names @{name}, which is neither a function nor a global"),
        }
    }

    /// Gives the globals so far their contents, which may name more functions.
    pub(in crate::translate) fn define_llvm_globals(&mut self, ir: &Arena) -> Result<()> {
        while let Some((id, global)) = self.llvm.undefined.pop() {
            self.define_global(ir, id, global).map_err(|error| global.blame(ir, error))?;
        }
        Ok(())
    }

    fn define_global(&mut self, ir: &Arena, id: DataId, global: GlobalOperation) -> Result<()> {
        let (image, mut data) = (self.initial_image(ir, global)?, DataDescription::new());
        for (offset, symbol, addend) in image.addresses {
            match symbol {
                FuncOrDataId::Func(function) => {
                    ensure_supported!(addend == 0, "points into a function");
                    let function = self.module.declare_func_in_data(function, &mut data);
                    data.write_function_addr(offset as u32, function);
                }
                FuncOrDataId::Data(other) => {
                    let other = self.module.declare_data_in_data(other, &mut data);
                    data.write_data_addr(offset as u32, other, addend);
                }
            }
        }
        data.define(if image.bytes.is_empty() { Box::new([0]) } else { image.bytes.into() });
        let alignment =
            Sizes::default().of(global.global_type(ir))?.alignment.max(global.alignment(ir).unwrap_or(0) as u64);
        ensure_supported!(alignment.is_power_of_two() && alignment <= 4096, "may be aligned to at most 4096 bytes");
        data.set_align(alignment.max(16));
        self.define_data(id, &data)
    }
}

fn is_defined(global: GlobalOperation, ir: &Arena) -> bool {
    global.value(ir).is_some()
        || !global.initializer(ir).is_empty(ir)
        || !matches!(global.linkage(ir), llvm::Linkage::External | llvm::Linkage::ExternWeak)
}

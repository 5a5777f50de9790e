//! The functions and globals that code names, each declared when it is first reached.

use cranelift_codegen::ir::{InstBuilder, types::I64};
use cranelift_module::{DataDescription, DataId, FuncId, FuncOrDataId, Linkage};
use hashbrown::HashMap;
use marlstone_ir::{
    Arena, ArrayAttribute, FlatSymbolRefAttribute, IntegerAttribute, Operation, Result, bail, builtin::ModuleOperation,
    ensure_supported,
};
use marlstone_llvm::{self as llvm, DataLayout, GlobalOperation, LLVMFuncOperation};

use super::{
    calls::{UNCONVENTIONAL, convention_of},
    convention::Returned,
};
use crate::{
    tensor::buffer::ALIGNMENT,
    translate::{Host, Translator, Unit, code::Reg, imports, internal, thunks::Thunk, unit::Job},
};

/// A function that runs when the code is loaded or unloaded.
#[derive(Clone, Copy)]
pub(crate) struct Structor {
    pub(crate) priority: u32,
    pub(crate) function: FuncId,
}

#[derive(Default)]
pub(in crate::translate) struct Symbols {
    functions: HashMap<LLVMFuncOperation, Ways>,
    globals: HashMap<GlobalOperation, DataId>,
    undefined: Vec<(DataId, GlobalOperation)>,
}

/// The ways into a function. They differ if its result needs a thunk.
#[derive(Clone, Copy)]
struct Ways {
    public: FuncId,
    body: FuncId,
}

/// Whether a function has a body that the linker cannot replace by one that does something else.
pub(super) fn is_final(function: LLVMFuncOperation, ir: &Arena) -> bool {
    !function.body(ir).is_empty(ir) && !matches!(function.linkage(ir), llvm::Linkage::Weak | llvm::Linkage::Linkonce)
}

impl Unit<'_> {
    /// Declares all that a module exports under its own name, and `_mlir_NAME` for each function's packed form.
    pub(in crate::translate) fn add_llvm_symbols(&mut self, ir: &Arena, module: ModuleOperation) -> Result<()> {
        for symbol in module.regions(ir)[0].operations(ir) {
            let mut add = || match (symbol.cast::<LLVMFuncOperation>(ir), symbol.cast::<GlobalOperation>(ir)) {
                (Some(function), _) if !function.body(ir).is_empty(ir) => self.export_function(ir, function),
                (_, Some(global)) if is_defined(global, ir) => self.llvm_global(ir, global).map(drop),
                _ => Ok(()),
            };
            add().map_err(|error| symbol.blame(ir, error))?;
        }
        Ok(())
    }

    fn export_function(&mut self, ir: &Arena, function: LLVMFuncOperation) -> Result<()> {
        let linkage = self.linkage(function.linkage(ir));
        if linkage == Linkage::Local {
            return Ok(());
        }
        if !convention_of(function, ir)?.is_conventional {
            ensure_supported!(!self.is_one_image(), "{UNCONVENTIONAL}");
            self.output.unconventional.push(function.sym_name(ir).to_owned());
        }
        self.llvm_function(ir, function)?;
        let (name, signature) = (format!("_mlir_{}", function.sym_name(ir)), self.signature(&[I64], None));
        let id = self.module.declare_function(&name, linkage, &signature).map_err(internal)?;
        self.pending.push((id, Job::Packed(function)));
        Ok(())
    }

    /// Lists the module's constructors and destructors.
    pub(in crate::translate) fn add_structors(&mut self, ir: &Arena, module: ModuleOperation) -> Result<()> {
        for list in module.regions(ir)[0].operations(ir) {
            if list.is::<llvm::GlobalCtorsOperation>(ir) {
                let listed = self.structors(ir, list, "ctors").map_err(|error| list.blame(ir, error))?;
                self.output.constructors.extend(listed);
            } else if list.is::<llvm::GlobalDtorsOperation>(ir) {
                let listed = self.structors(ir, list, "dtors").map_err(|error| list.blame(ir, error))?;
                self.output.destructors.extend(listed);
            }
        }
        self.output.constructors.sort_by_key(|structor| structor.priority);
        self.output.destructors.sort_by_key(|structor| structor.priority);
        Ok(())
    }

    fn structors(&mut self, ir: &Arena, list: Operation, field: &str) -> Result<Vec<Structor>> {
        self.settings.allow_llvm()?;
        let items = |field| list.attribute(ir, field).and_then(|it| it.cast::<ArrayAttribute>()).into_iter().flatten();
        let mut structors = Vec::new();
        for (name, priority) in items(field).zip(items("priorities")) {
            let name = name.cast().map_or("", FlatSymbolRefAttribute::as_str);
            let function = self.symbols.resolve_name(ir, list, name).and_then(|it| it.cast::<LLVMFuncOperation>(ir));
            let Some(function) = function.filter(|it| !it.body(ir).is_empty(ir)) else {
                bail!("names @{name}, which is no function with a body")
            };
            let priority = priority.cast().map_or(0, IntegerAttribute::to_u64) as u32;
            structors.push(Structor { priority, function: self.llvm_function(ir, function)? });
        }
        Ok(structors)
    }

    fn linkage(&self, linkage: llvm::Linkage) -> Linkage {
        use llvm::Linkage::*;
        match linkage {
            Private | Internal => Linkage::Local,
            // Other objects may define these too.
            AvailableExternally | Linkonce | LinkonceOdr | Weak | WeakOdr | Common if self.is_one_image() => {
                Linkage::Preemptible
            }
            _ => Linkage::Export,
        }
    }

    /// The function as C calls it.
    pub(super) fn llvm_function(&mut self, ir: &Arena, function: LLVMFuncOperation) -> Result<FuncId> {
        self.ways_into(ir, function).map(|ways| ways.public)
    }

    /// The function that has the body.
    pub(super) fn llvm_body(&mut self, ir: &Arena, function: LLVMFuncOperation) -> Result<FuncId> {
        self.ways_into(ir, function).map(|ways| ways.body)
    }

    fn ways_into(&mut self, ir: &Arena, function: LLVMFuncOperation) -> Result<Ways> {
        if let Some(&ways) = self.llvm.functions.get(&function) {
            return Ok(ways);
        }
        let (name, convention) = (function.sym_name(ir), convention_of(function, ir)?);
        let signature = convention.signature(self.module.make_signature(), convention.buffer_words());
        if function.body(ir).is_empty(ir) {
            let id = self.import(name, &signature)?;
            return Ok(*self.llvm.functions.entry(function).or_insert(Ways { public: id, body: id }));
        }
        // Under the runtime the number keeps a definition from taking the place of one of the runtime's own imports.
        let numbered = format!("{}#llvm{}", name.escape_debug(), self.llvm.functions.len());
        let (name, linkage) = match self.settings.host {
            Host::C => (name, self.linkage(function.linkage(ir))),
            _ => (&numbered[..], Linkage::Local),
        };
        let public = self.module.declare_function(name, linkage, &signature).map_err(internal)?;
        let mut body = public;
        if let Returned::Buffered(results) = convention.returned {
            body = self
                .module
                .declare_function(&format!("{numbered}.body"), Linkage::Local, &signature)
                .map_err(internal)?;
            self.output.thunks.push((public, Thunk::Incoming { body, stack_bytes: convention.stack_bytes, results }));
        }
        self.pending.push((body, Job::Llvm(function)));
        Ok(*self.llvm.functions.entry(function).or_insert(Ways { public, body }))
    }

    fn llvm_global(&mut self, ir: &Arena, global: GlobalOperation) -> Result<DataId> {
        if let Some(&id) = self.llvm.globals.get(&global) {
            return Ok(id);
        }
        let name = global.sym_name(ir);
        // In memory, the global is only the image that each thread's copy starts from.
        let is_per_thread = global.thread_local(ir) && self.is_one_image();
        ensure_supported!(
            !global.thread_local(ir) || is_per_thread || is_defined(global, ir),
            "needs the thread-local @{name} of other code, which only an object file can reach"
        );
        // Even a constant is writable, so that a stray store cannot end the process.
        let id = match self.settings.host {
            _ if !is_defined(global, ir) => self.module.declare_data(name, Linkage::Import, true, is_per_thread),
            Host::C => self.module.declare_data(name, self.linkage(global.linkage(ir)), true, is_per_thread),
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
        let natural = DataLayout::default().size(global.global_type(ir))?.alignment;
        let alignment = natural.max(global.alignment(ir).unwrap_or(0) as u64);
        ensure_supported!(alignment.is_power_of_two() && alignment <= 4096, "may be aligned to at most 4096 bytes");
        data.set_align(alignment.max(16));
        self.define_data(id, &data)
    }
}

impl Translator<'_, '_, '_> {
    /// The address of a function or a global. That of a thread-local one is this thread's.
    pub(super) fn symbol_address(&mut self, user: Operation, name: &str) -> Result<Reg> {
        let (ir, code) = (self.ir, self.code);
        let id = match self.unit.llvm_symbol(ir, user, name)? {
            FuncOrDataId::Func(function) => return Ok(self.address_of(function)),
            FuncOrDataId::Data(id) => id,
        };
        let global = self.unit.symbols.resolve_name(ir, user, name).and_then(|it| it.cast::<GlobalOperation>(ir));
        let Some(global) = global.filter(|global| global.thread_local(ir)) else { return Ok(self.address_of_data(id)) };
        if self.unit.is_one_image() {
            let mut builder = code.builder();
            let symbol = self.unit.module.declare_data_in_func(id, builder.func);
            return Ok(builder.ins().tls_value(I64, symbol));
        }
        let is_aligned = global.alignment(ir).is_none_or(|alignment| alignment <= ALIGNMENT as i64);
        ensure_supported!(
            is_aligned,
            "needs the thread-local @{name}, which may be aligned to at most {ALIGNMENT} bytes"
        );
        let owner = self
            .unit
            .module
            .declare_data(imports::THREAD_LOCAL_OWNER, Linkage::Import, false, false)
            .map_err(internal)?;
        let bytes = DataLayout::default().size(global.global_type(ir))?.stride;
        let arguments = [self.address_of_data(owner), self.address_of_data(id), code.word(bytes.cast_signed())];
        Ok(self.call_import(imports::THREAD_LOCAL, &arguments, Some(I64))[0])
    }
}

fn is_defined(global: GlobalOperation, ir: &Arena) -> bool {
    global.value(ir).is_some()
        || !global.initializer(ir).is_empty(ir)
        || !matches!(global.linkage(ir), llvm::Linkage::External | llvm::Linkage::ExternWeak)
}

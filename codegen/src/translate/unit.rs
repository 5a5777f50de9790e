//! Everything that is translated together: the entry points and all that they reach.

use cranelift_codegen::ir::{
    self as clif, AbiParam, Function, Signature, UserFuncName,
    types::{I8, I64},
};
use cranelift_frontend::{FunctionBuilder, FunctionBuilderContext};
use cranelift_module::{DataDescription, DataId, FuncId, FuncOrDataId, Linkage, Module, ModuleError};
use hashbrown::HashMap;
use marlstone_func::FuncOperation;
use marlstone_ir::{Arena, Diagnostic, Operation, Result, SourcePosition, SymbolTables, Value};
use marlstone_llvm::LLVMFuncOperation;
use marlstone_lowering::loops::Bounds;
use marlstone_scf::ParallelOperation;

use super::{
    GlobalImage, Host, Resources, Settings, StateLayout, Translator,
    code::Code,
    imports::{Check, Hook, KernelSite},
    llvm::{self, Structor},
    register_types,
    thunks::Thunk,
    wide::{self, WideFunction, WideVectors},
};

#[derive(Clone)]
pub(super) enum Job {
    Function(FuncOperation),
    /// What Rust or C calls.
    Entry(FuncOperation),
    /// A range of a parallel loop's iterations, with the values that it captures.
    Iterations(ParallelOperation, Vec<Value>),
    /// A loop with long vectors, with the values that it captures.
    Outlined(Operation, Vec<Value>),
    Llvm(LLVMFuncOperation),
    /// The way in to an `llvm.func` that takes a list of addresses.
    Packed(LLVMFuncOperation),
}

/// Is offered each function that has wide vectors, and says whether it takes it.
pub(crate) type WideEmitter<'a> = &'a mut dyn FnMut(FuncId, WideFunction, WideVectors) -> bool;

pub(super) struct Unit<'u> {
    pub(super) module: &'u mut dyn Module,
    pub(super) settings: &'u Settings<'u>,
    pub(super) bounds: &'u Bounds,
    pub(super) resources: &'u Resources,
    pub(super) symbols: SymbolTables,
    pub(super) globals: HashMap<Operation, DataId>,
    /// If mutable globals belong to an instance: the names of those that something may store into.
    pub(super) written_globals: Option<&'u std::collections::HashSet<&'u str>>,
    /// Where each of them is in the instance's state.
    pub(super) state_offsets: HashMap<Operation, usize>,
    /// The allocations that an entry returns, with the entry and the position of the result.
    pub(super) result_allocations: HashMap<Operation, (FuncId, usize)>,
    pub(super) texts: HashMap<Vec<u8>, DataId>,
    data_bytes: usize,
    /// How many functions have been given a name.
    scheduled: usize,
    /// By function or loop.
    functions: HashMap<Operation, FuncId>,
    pub(super) llvm: llvm::Symbols,
    pub(super) pending: Vec<(FuncId, Job)>,
    pub(super) output: Translated,
}

#[derive(Default)]
pub(crate) struct Translated {
    /// The function of each entry.
    pub(crate) entries: Vec<FuncId>,
    /// But for those that a [`WideEmitter`] took.
    pub(crate) functions: Vec<(FuncId, Function)>,
    pub(crate) globals: Vec<GlobalImage>,
    pub(crate) state: StateLayout,
    pub(crate) kernels: Vec<KernelSite>,
    pub(crate) checks: Vec<Check>,
    pub(crate) hooks: Vec<Hook>,
    pub(crate) thunks: Vec<(FuncId, Thunk)>,
    /// What is to run when the code is loaded, and when it is unloaded. Each list is by rising priority.
    pub(crate) constructors: Vec<Structor>,
    pub(crate) destructors: Vec<Structor>,
    /// The exported functions that C could not call on this platform, by name.
    pub(crate) unconventional: Vec<String>,
    /// For an object file: the places that instructions name by number.
    pub(crate) positions: Vec<SourcePosition>,
}

pub(crate) fn internal(fault: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::error(format_args!("code generation failed: {fault:#}"))
}

/// A vector of a length that the program chose.
pub(super) fn zeroed_bytes(length: usize) -> Result<Vec<u8>> {
    bytemuck::allocation::try_zeroed_vec(length).map_err(|()| no_memory(length))
}

fn no_memory(length: usize) -> Diagnostic {
    Diagnostic::error(format_args!("finds no memory for {length} bytes"))
}

impl<'u> Unit<'u> {
    pub(super) fn new(
        module: &'u mut dyn Module,
        settings: &'u Settings<'u>,
        bounds: &'u Bounds,
        resources: &'u Resources,
    ) -> Self {
        Self {
            module,
            settings,
            bounds,
            resources,
            symbols: SymbolTables::new(),
            globals: HashMap::new(),
            written_globals: None,
            state_offsets: HashMap::new(),
            result_allocations: HashMap::new(),
            texts: HashMap::new(),
            data_bytes: 0,
            scheduled: 0,
            functions: HashMap::new(),
            llvm: llvm::Symbols::default(),
            pending: Vec::new(),
            output: Translated::default(),
        }
    }

    /// Declares the way in to a function. It takes the call state, the results' address and the
    /// arguments' address, but in C it follows MLIR's `_mlir_ciface_` convention.
    pub(super) fn add_entry(&mut self, ir: &Arena, function: FuncOperation) -> Result<FuncId> {
        if self.settings.host != Host::C {
            return self.schedule(&format!("{}.entry", function.sym_name(ir)), &[I64; 3], Job::Entry(function));
        }
        let signature = self.c_signature(function.function_type(ir)).map_err(|error| function.blame(ir, error))?;
        let name = format!("_mlir_ciface_{}", function.sym_name(ir));
        let id = self.module.declare_function(&name, Linkage::Export, &signature).map_err(internal)?;
        self.pending.push((id, Job::Entry(function)));
        Ok(id)
    }

    /// Translates the entries and all that they reach.
    pub(super) fn translate(mut self, ir: &Arena, emitter: WideEmitter) -> Result<Translated> {
        let mut scratch = FunctionBuilderContext::new();
        while let Some((id, job)) = self.define_llvm_globals(ir).map(|()| self.pending.pop())? {
            let suits = match job {
                Job::Function(function) => wide::suits(*function, ir),
                Job::Iterations(parallel, _) => wide::suits(*parallel, ir),
                Job::Outlined(..) => true,
                _ => false,
            };
            if let Some(vectors) = self.settings.wide.filter(|_| suits) {
                let wide = self.translate_function(ir, id, job.clone(), Some(vectors), &mut scratch)?;
                if emitter(id, wide, vectors) {
                    continue;
                }
            }
            let WideFunction { function, .. } = self.translate_function(ir, id, job, None, &mut scratch)?;
            self.output.functions.push((id, function));
        }
        Ok(self.output)
    }

    fn translate_function(
        &mut self,
        ir: &Arena,
        id: FuncId,
        job: Job,
        vectors: Option<WideVectors>,
        scratch: &mut FunctionBuilderContext,
    ) -> Result<WideFunction> {
        let signature = self.module.declarations().get_function_decl(id).signature.clone();
        let mut function = Function::with_name_signature(UserFuncName::user(0, id.as_u32()), signature);
        let mut builder = FunctionBuilder::new(&mut function, scratch);
        let entry = builder.create_block();
        builder.append_block_params_for_function_params(entry);
        let code = Code::new(builder, self.settings.target.has_fma, vectors);
        self.translate_job(ir, &code, entry, job)?;
        let intrinsics =
            code.intrinsics.take().into_iter().map(|((intrinsic, ..), callee)| (callee, intrinsic)).collect();
        let mut builder = code.into_builder();
        builder.seal_all_blocks();
        builder.finalize(self.module.target_config());
        Ok(WideFunction { function, intrinsics })
    }

    fn translate_job(&mut self, ir: &Arena, code: &Code, entry: clif::Block, job: Job) -> Result<()> {
        let parameters = code.enter(entry);
        let current = match job {
            Job::Function(function) | Job::Entry(function) => *function,
            Job::Iterations(parallel, _) => *parallel,
            Job::Outlined(operation, _) => operation,
            Job::Llvm(function) | Job::Packed(function) => *function,
        };
        let is_c_entry = self.settings.host == Host::C && matches!(job, Job::Entry(_));
        let is_c = is_c_entry || matches!(job, Job::Llvm(_) | Job::Packed(_));
        let (call, results) = if is_c { (code.word(0), code.word(0)) } else { (parameters[0], parameters[1]) };
        let outlines_vectors = self.settings.wide.is_some() && code.wide.is_none() && !matches!(job, Job::Outlined(..));
        let mut translator = Translator {
            ir,
            code,
            unit: self,
            values: Default::default(),
            blocks: Default::default(),
            imports: Default::default(),
            call,
            results,
            current,
            is_foreign: current.ancestors(ir).any(|outer| outer.is::<LLVMFuncOperation>(ir)),
            outlines_vectors,
            newest_room: None,
            allocas: Default::default(),
        };
        translator.note_line(current);
        match job {
            Job::Function(function) => translator.function(function, &parameters[2..]),
            Job::Entry(function) if is_c_entry => translator.c_entry(function, &parameters),
            Job::Entry(function) => translator.entry(function, parameters[2]),
            Job::Iterations(parallel, captures) => translator.iterations(parallel, &captures, &parameters[1..]),
            Job::Outlined(operation, captures) => translator.outlined(operation, &captures, parameters[2]),
            Job::Llvm(function) => translator.llvm_function(function, &parameters),
            Job::Packed(function) => translator.packed_entry(function, parameters[0]),
        }
        .map_err(|error| current.blame(ir, error))
    }

    /// Whether all code and data end up close enough together for 32-bit distances, as in an object file. The JIT maps
    /// each piece wherever the system has room, which may be gigabytes from the last.
    pub(super) fn is_one_image(&self) -> bool {
        self.settings.host == Host::C && self.module.isa().flags().is_pic()
    }

    /// Gives a global its contents.
    pub(super) fn define_data(&mut self, id: DataId, data: &DataDescription) -> Result<()> {
        let length = data.init.size();
        self.data_bytes += length;
        // The writers of files make up to three copies of all data, and end the process if they find no memory.
        if self.settings.host == Host::Wasm || self.is_one_image() {
            zeroed_bytes(self.data_bytes.saturating_mul(3))?;
        }
        self.module.define_data(id, data).map_err(|fault| match fault {
            ModuleError::Allocation { .. } => no_memory(length),
            _ => internal(fault),
        })
    }

    pub(super) fn signature(&self, parameters: &[clif::Type], result: Option<clif::Type>) -> Signature {
        let mut signature = self.module.make_signature();
        signature.params.extend(parameters.iter().map(|&ty| AbiParam::new(ty)));
        signature.returns.extend(result.map(AbiParam::new));
        signature
    }

    /// The function of a name, whatever signature it was first given.
    pub(super) fn import(&mut self, name: &str, signature: &Signature) -> Result<FuncId> {
        match self.module.get_name(name) {
            Some(FuncOrDataId::Func(id)) => Ok(id),
            _ => self.module.declare_function(name, Linkage::Import, signature).map_err(internal),
        }
    }

    /// The name is for profilers and debuggers.
    pub(super) fn schedule(&mut self, name: &str, parameters: &[clif::Type], job: Job) -> Result<FuncId> {
        let signature = self.signature(parameters, Some(I8));
        // The number keeps it apart from all other symbols.
        let name = format!("{}#{}", name.escape_debug(), self.scheduled);
        self.scheduled += 1;
        let id = self.module.declare_function(&name, Linkage::Local, &signature).map_err(internal)?;
        self.pending.push((id, job));
        Ok(id)
    }

    pub(super) fn function(&mut self, ir: &Arena, function: FuncOperation) -> Result<FuncId> {
        if let Some(&id) = self.functions.get(&*function) {
            return Ok(id);
        }
        let arguments = register_types(function.function_type(ir).inputs().iter(), None)?;
        let id =
            self.schedule(function.sym_name(ir), &[&[I64; 2], &arguments[..]].concat(), Job::Function(function))?;
        self.functions.insert(*function, id);
        Ok(id)
    }

    /// The function that runs a loop with long vectors.
    pub(super) fn outlined(&mut self, ir: &Arena, operation: Operation, captures: Vec<Value>) -> Result<FuncId> {
        if let Some(&id) = self.functions.get(&operation) {
            return Ok(id);
        }
        let owner = operation.ancestors(ir).find_map(|outer| outer.symbol_name(ir)).map_or("", |name| name.as_str());
        let id = self.schedule(&format!("{owner}.loop"), &[I64; 3], Job::Outlined(operation, captures))?;
        self.functions.insert(operation, id);
        Ok(id)
    }

    /// The function of a piece of machine code.
    pub(super) fn thunk(&mut self, thunk: Thunk) -> Result<FuncId> {
        if let Some(&(id, _)) = self.output.thunks.iter().find(|(_, known)| *known == thunk) {
            return Ok(id);
        }
        let name = format!("thunk#{}", self.output.thunks.len());
        let id =
            self.module.declare_function(&name, Linkage::Local, &self.module.make_signature()).map_err(internal)?;
        self.output.thunks.push((id, thunk));
        Ok(id)
    }

    /// The function that runs a range of a loop's iterations.
    pub(super) fn iterations(
        &mut self,
        ir: &Arena,
        parallel: ParallelOperation,
        captures: Vec<Value>,
    ) -> Result<FuncId> {
        if let Some(&id) = self.functions.get(&*parallel) {
            return Ok(id);
        }
        let owner = parallel.enclosing::<FuncOperation>(ir).map_or("", |function| function.sym_name(ir));
        let id = self.schedule(&format!("{owner}.task"), &[I64; 4], Job::Iterations(parallel, captures))?;
        self.functions.insert(*parallel, id);
        Ok(id)
    }
}

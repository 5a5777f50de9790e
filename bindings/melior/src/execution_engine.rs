#![allow(unsafe_code)]

use std::{fs, ptr};

use marlstone::{
    codegen::cpu::{self, Engine},
    ir::{self, Diagnostic},
    lowering::OptimizationLevel,
};

use crate::{Error, ir::Module, store::Store};

/// A module of the llvm dialect as machine code, compiled by Cranelift. It outlives the module and its context.
///
/// melior's signatures leave no room for most failures. They go to the context's diagnostic handlers, and to standard
/// error once the context is gone.
pub struct ExecutionEngine {
    store: &'static Store,
    /// `None` if compiling failed.
    engine: Option<Engine>,
    object: ir::Result<Vec<u8>>,
}

impl ExecutionEngine {
    /// Compiles a module. Level 0 is the quickest to compile, and 2 or more gives the quickest code. Object files are always position-independent.
    ///
    /// The libraries' initialisers run, so name only those that you trust.
    pub fn new(
        module: &Module,
        optimization_level: usize,
        shared_library_paths: &[&str],
        enable_object_dump: bool,
        _enable_pic: bool,
    ) -> Self {
        let options = cpu::Options::new().optimization_level(OptimizationLevel::from_number(optimization_level));
        let (engine, object) = module.with_native(|module, ir| {
            let object = match enable_object_dump {
                true => cpu::emit_object(module, ir, &options),
                false => Err(Diagnostic::error("the engine was created without `enable_object_dump`")),
            };
            (Engine::compile_with(module, ir, &options), object)
        });
        let store = module.to_raw().store;
        let engine = store.report(engine);
        if let Some(engine) = &engine {
            // SAFETY: melior's signature is safe, so naming a library is taken as trusting it, as linking one would be.
            shared_library_paths.iter().for_each(|path| _ = store.report(unsafe { engine.load_library(path) }));
        }
        Self { store, engine, object }
    }

    /// The address of a function or global, or null if there is none. The module's constructors have run by then.
    pub fn lookup(&self, name: &str) -> *mut () {
        let address = self.engine.as_ref().and_then(|engine| engine.lookup(name).ok());
        // SAFETY: melior's signature is safe, so using the engine is taken as trusting the module, as linking it would be.
        self.engine.iter().filter(|_| address.is_some()).for_each(|engine| _ = unsafe { engine.initialize() });
        address.map_or(ptr::null_mut(), <*const ()>::cast_mut)
    }

    /// Calls a function that has `llvm.emit_c_interface`, with the address of each argument and then of its result.
    ///
    /// # Safety
    /// The addresses must fit the function's type, and all that the function does with them must be sound.
    pub unsafe fn invoke_packed(&self, name: &str, arguments: &mut [*mut ()]) -> Result<(), Error> {
        let engine = self.engine.as_ref().ok_or(Error::InvokeFunction)?;
        // SAFETY: the caller has promised the same.
        let outcome = unsafe { engine.invoke_packed(&format!("_mlir_ciface_{name}"), arguments) };
        self.store.report(outcome).ok_or(Error::InvokeFunction)
    }

    /// Supplies a function or variable that the module only declares. Do so before the first lookup or call.
    ///
    /// # Safety
    /// The address must fit the declaration, and last as long as the code that uses it.
    pub unsafe fn register_symbol(&self, name: &str, ptr: *mut ()) {
        self.engine.iter().for_each(|engine| engine.register_symbol(name, ptr));
    }

    /// Writes the module as an object file. It needs `enable_object_dump`, and a failure leaves the path as it was.
    pub fn dump_to_object_file(&self, path: &str) {
        let written = self.object.as_ref().map_err(Diagnostic::clone).and_then(|bytes| {
            let partial = format!("{path}.partial");
            fs::write(&partial, bytes).and_then(|()| fs::rename(&partial, path)).map_err(|error| {
                _ = fs::remove_file(&partial);
                Diagnostic::error(format_args!("cannot write {path}: {error}"))
            })
        });
        self.store.report(written);
    }
}

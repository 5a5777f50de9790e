//! A module of the llvm dialect as machine code, reached by addresses.

use std::{
    ffi::OsStr,
    fmt,
    sync::{Arc, Mutex},
};

use cranelift_module::{FuncOrDataId, Linkage, Module};
use marlstone_ir::{Arena, Result, bail, builtin::ModuleOperation};

use super::{Options, code::Functions, compile::jit, executable::Machine, linker::Linker, runtime::lock};
use crate::translate::{Host, Program, internal, is_llvm};

/// A compiled module of the llvm dialect, whose functions follow the C convention and check nothing.
///
/// What the module only declares is looked for at the first [`Self::lookup`] or call: among the registered symbols,
/// then the loaded libraries, then this process.
///
/// ```
/// use marlstone_codegen::cpu::Engine;
/// use marlstone_ir::{Arena, Context};
///
/// let context = Context::new();
/// context.register(&marlstone_llvm::DIALECT);
/// let mut ir = Arena::new(&context);
/// let source = "llvm.func @square(%x: i32) -> i32 {
///     %y = llvm.mul %x, %x : i32
///     llvm.return %y : i32
/// }";
/// let engine = Engine::compile(marlstone_parser::parse_module(&mut ir, source)?, &ir)?;
///
/// let (mut x, mut y) = (7_i32, 0_i32);
/// // SAFETY: the function takes an i32, returns one, and touches no memory.
/// unsafe { engine.invoke_packed("square", &mut [(&raw mut x).cast(), (&raw mut y).cast()])? };
/// assert_eq!(y, 49);
/// # Ok::<(), marlstone_ir::Diagnostic>(())
/// ```
pub struct Engine {
    /// With whether it is linked.
    machine: Mutex<(Machine, bool)>,
    linker: Arc<Linker>,
}

impl Engine {
    /// Verifies and compiles a module, which stays as it is. None of its code runs.
    pub fn compile(module: ModuleOperation, ir: &Arena) -> Result<Self> {
        if let Some(other) = module.regions(ir)[0].operations(ir).find(|&it| !is_llvm(it, ir)) {
            return Err(other.error(ir, "is not in the llvm dialect; run convert-to-llvm first"));
        }
        let (options, linker) = (Options::new(), Arc::<Linker>::default());
        let program = Program::lower(module, ir, options.settings(Host::C))?;
        let mut machine = Machine::new(jit(linker.clone())?);
        Functions::translate(&program, machine.module())?.0.define(machine.module(), options.thread_count())?;
        Ok(Self { machine: Mutex::new((machine, false)), linker })
    }

    /// Supplies a function or variable that the module only declares.
    pub fn register_symbol(&self, name: &str, address: *const ()) {
        self.linker.register(name, address);
    }

    /// Makes a shared library's symbols available to the module.
    ///
    /// # Safety
    /// The library's initialisers run now, and its finalisers when the engine is dropped.
    pub unsafe fn load_library(&self, path: impl AsRef<OsStr>) -> Result<()> {
        // SAFETY: the caller has promised the same.
        unsafe { self.linker.load(path.as_ref()) }
    }

    /// The address of a function or global that the module exports, or of a registered symbol. It lasts as long as the engine.
    pub fn lookup(&self, name: &str) -> Result<*const ()> {
        let (machine, is_linked) = &mut *lock(&self.machine);
        let module = machine.module();
        let declarations = module.declarations();
        let own = declarations.get_name(name).filter(|&id| match id {
            FuncOrDataId::Func(id) => declarations.get_function_decl(id).linkage == Linkage::Export,
            FuncOrDataId::Data(id) => declarations.get_data_decl(id).linkage == Linkage::Export,
        });
        let Some(own) = own else {
            let Some(address) = self.linker.registered(name) else { bail!("the module exports no @{name}") };
            return Ok(address.cast());
        };
        if !*is_linked {
            self.linker.check(declarations)?;
            module.finalize_definitions().map_err(internal)?;
            *is_linked = true;
        }
        Ok(match own {
            FuncOrDataId::Func(id) => module.get_finalized_function(id).cast(),
            FuncOrDataId::Data(id) => module.get_finalized_data(id).0.cast(),
        })
    }

    /// Calls a function with the address of each argument, and then that of the room for its result, if it has one.
    ///
    /// # Safety
    /// The addresses must fit the function's type, and all that the function does with them must be sound.
    pub unsafe fn invoke_packed(&self, name: &str, arguments: &mut [*mut ()]) -> Result<()> {
        let address = self.lookup(name).and_then(|_| self.lookup(&format!("_mlir_{name}")))?;
        // SAFETY: each function's packed form has this signature, and the caller vouches for the rest.
        unsafe {
            std::mem::transmute::<*const (), unsafe extern "C" fn(*mut *mut ())>(address)(arguments.as_mut_ptr())
        };
        Ok(())
    }
}

impl fmt::Debug for Engine {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Engine").finish_non_exhaustive()
    }
}

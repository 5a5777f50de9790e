//! A module of the llvm dialect as machine code, reached by addresses.

use std::{
    ffi::OsStr,
    fmt,
    sync::{Arc, Mutex},
};

use cranelift_module::{FuncOrDataId, Linkage, Module};
use marlstone_ir::{Arena, Result, bail, builtin::ModuleOperation, ensure_supported};

use super::{Options, code::Functions, compile::jit, linker::Linker, machine::Machine, runtime::lock};
use crate::translate::{Host, Program, Structor, internal, is_llvm};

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
    state: Mutex<State>,
    linker: Arc<Linker>,
    /// The functions that C could not call on this platform.
    unconventional: Vec<String>,
}

struct State {
    machine: Machine,
    is_linked: bool,
    /// The constructors and the destructors, until the first have run.
    structors: Option<[Vec<Structor>; 2]>,
}

impl State {
    fn link(&mut self, linker: &Linker) -> Result<()> {
        if !self.is_linked {
            linker.check(self.machine.module().declarations())?;
            self.machine.module().finalize_definitions().map_err(internal)?;
            self.is_linked = true;
        }
        Ok(())
    }
}

impl Engine {
    /// Verifies and compiles a module, which stays as it is. None of its code runs.
    pub fn compile(module: ModuleOperation, ir: &Arena) -> Result<Self> {
        Self::compile_with(module, ir, &Options::new())
    }

    /// Likewise, with the optimisation level, the width of vectors and the libraries of some options.
    pub fn compile_with(module: ModuleOperation, ir: &Arena, options: &Options) -> Result<Self> {
        // The module is not verified yet, so it may have no region.
        let mut items = module.regions(ir).iter().flat_map(|region| region.operations(ir));
        if let Some(other) = items.find(|&it| !is_llvm(it, ir)) {
            return Err(other.error(ir, "is not in the llvm dialect; run convert-to-llvm first"));
        }
        let linker = options.linker()?;
        let program = Program::lower(module, ir, options.settings(Host::C))?;
        let mut machine = Machine::new(jit(linker.clone(), options)?);
        let (functions, translated) = Functions::translate(&program, machine.module())?;
        functions.define(machine.module(), options.thread_count())?;
        let state =
            State { machine, is_linked: false, structors: Some([translated.constructors, translated.destructors]) };
        Ok(Self { state: Mutex::new(state), linker, unconventional: translated.unconventional })
    }

    /// Runs the module's constructors, unless that is done. Its destructors then run when the engine is dropped.
    /// [`Self::invoke_packed`] does this by itself.
    ///
    /// # Safety
    /// All that the constructors and the destructors do must be sound.
    pub unsafe fn initialize(&self) -> Result<()> {
        let mut state = lock(&self.state);
        state.link(&self.linker)?;
        if let Some([constructors, destructors]) = state.structors.take() {
            // SAFETY: the caller has promised the same.
            unsafe { state.machine.construct(&constructors, &destructors) };
        }
        Ok(())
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
        ensure_supported!(
            !self.unconventional.iter().any(|own| own == name),
            "C cannot call @{name} on this platform, but `invoke_packed` can"
        );
        self.address_of(name)
    }

    fn address_of(&self, name: &str) -> Result<*const ()> {
        let mut state = lock(&self.state);
        let module = state.machine.module();
        let declarations = module.declarations();
        let own = declarations.get_name(name).filter(|&id| match id {
            FuncOrDataId::Func(id) => declarations.get_function_decl(id).linkage == Linkage::Export,
            FuncOrDataId::Data(id) => declarations.get_data_decl(id).linkage == Linkage::Export,
        });
        let Some(own) = own else {
            let Some(address) = self.linker.registered(name) else { bail!("the module exports no @{name}") };
            return Ok(address.cast());
        };
        state.link(&self.linker)?;
        let module = state.machine.module();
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
        let address = self.address_of(name).and_then(|_| self.address_of(&format!("_mlir_{name}")))?;
        // SAFETY: each function's packed form has this signature, and the caller vouches for the rest.
        unsafe {
            self.initialize()?;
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

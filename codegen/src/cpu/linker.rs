//! Finds the functions and variables that compiled code imports.

use std::{collections::HashMap, ffi::OsStr, sync::Mutex};

use cranelift_module::{Linkage, ModuleDeclarations};
use libloading::Library;
use marlstone_ir::{Diagnostic, Result};

use super::runtime::{self, lock};
use crate::translate::imports::THREAD_LOCAL_OWNER;

/// It looks among the registered symbols, the loaded libraries, Marlstone's own functions and the process, in that order.
#[derive(Default)]
pub(super) struct Linker {
    registered: Mutex<HashMap<String, usize>>,
    libraries: Mutex<Vec<Library>>,
    thread_locals: runtime::Owner,
}

impl Linker {
    pub(super) fn register(&self, name: &str, address: *const ()) {
        lock(&self.registered).insert(name.to_owned(), address.expose_provenance());
    }

    /// # Safety
    /// The library's initialisers run now, and its finalisers when the linker is dropped.
    pub(super) unsafe fn load(&self, path: &OsStr) -> Result<()> {
        // SAFETY: the caller vouches for that code.
        let library = unsafe { Library::new(path) };
        let library =
            library.map_err(|fault| Diagnostic::error(format_args!("cannot load {}: {fault}", path.display())))?;
        lock(&self.libraries).push(library);
        Ok(())
    }

    pub(super) fn registered(&self, name: &str) -> Option<*const u8> {
        lock(&self.registered).get(name).map(|&address| std::ptr::with_exposed_provenance(address))
    }

    pub(super) fn find(&self, name: &str) -> Option<*const u8> {
        // SAFETY: the symbol is taken as an address, which says nothing of what lies there.
        let among = |library: &Library| unsafe { library.get::<*const u8>(name.as_bytes()) }.ok().map(|it| *it);
        self.registered(name)
            .or_else(|| lock(&self.libraries).iter().find_map(among))
            .or_else(|| (name == THREAD_LOCAL_OWNER).then(|| std::ptr::from_ref(&self.thread_locals).cast()))
            .or_else(|| runtime::symbol(name))
            .or_else(|| among(&c_library()?))
    }

    /// Cranelift panics at an import that it cannot find.
    pub(super) fn check(&self, declarations: &ModuleDeclarations) -> Result<()> {
        let functions = declarations.get_functions().map(|(_, it)| (&it.name, it.linkage));
        let all = functions.chain(declarations.get_data_objects().map(|(_, it)| (&it.name, it.linkage)));
        let mut imports = all.filter(|it| it.1 == Linkage::Import).filter_map(|it| it.0.as_ref());
        imports.find(|name| self.find(name).is_none()).map_or(Ok(()), |name| {
            Err(Diagnostic::error(format_args!(
                "@{name} has no definition in the module, this process or a loaded library"
            )))
        })
    }
}

#[cfg(unix)]
fn c_library() -> Option<Library> {
    Some(libloading::os::unix::Library::this().into())
}

#[cfg(windows)]
fn c_library() -> Option<Library> {
    libloading::os::windows::Library::open_already_loaded("ucrtbase.dll").ok().map(Library::from)
}

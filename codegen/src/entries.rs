//! Which functions of a module are called from outside.

use hashbrown::HashSet;
use marlstone_func::FuncOperation;
use marlstone_ir::{Arena, Operation, Result, Visibility, bail, builtin::ModuleOperation, interfaces::Callable};

/// Those in a `gpu.module` are for its kernels to call.
pub(crate) fn host_functions(module: ModuleOperation, ir: &Arena) -> impl Iterator<Item = FuncOperation> {
    let functions = module.walk(ir).filter_map(|operation| operation.cast::<FuncOperation>(ir));
    functions.filter(|function| {
        function.parent_operation(ir).is_none_or(|parent| !parent.is::<marlstone_gpu::GPUModuleOperation>(ir))
    })
}

/// The functions with a body. They may stand in nested modules. Of two with one name, the first counts.
fn defined_functions(module: ModuleOperation, ir: &Arena) -> Vec<FuncOperation> {
    let mut seen = HashSet::new();
    host_functions(module, ir).filter(|it| !it.body(ir).is_empty(ir) && seen.insert(it.sym_name(ir))).collect()
}

fn listed(functions: &[&str]) -> String {
    const SHOWN: usize = 8;
    let names: Vec<_> = functions.iter().take(SHOWN).map(|name| format!("@{name}")).collect();
    match functions.len() {
        0 => "none".to_owned(),
        1..=SHOWN => names.join(", "),
        count => format!("{} and {} more", names.join(", "), count - SHOWN),
    }
}

/// The named functions, or else the public ones.
pub(crate) fn find_entries(module: ModuleOperation, ir: &Arena, names: &[String]) -> Result<Vec<FuncOperation>> {
    let mut defined = defined_functions(module, ir);
    let known: Vec<&str> = defined.iter().map(|function| function.sym_name(ir)).collect();
    if let Some(name) = names.iter().find(|name| !known.contains(&name.as_str())) {
        bail!("there is no function @{name} with a body; the module has {}", listed(&known));
    }
    if names.is_empty() {
        defined.retain(|function| function.visibility(ir) == Visibility::Public);
    } else {
        defined.retain(|function| names.iter().any(|name| name == function.sym_name(ir)));
    }
    Ok(defined)
}

/// The name of the function to call when none is named: `main` if the module defines it, and otherwise its only public
/// function with a body. The error lists the functions to choose from.
pub fn default_entry(module: ModuleOperation, ir: &Arena) -> Result<String> {
    // Functions of other dialects, such as `llvm.func`, count too: the back ends convert them.
    let is_function = |operation: &Operation| {
        let has_body = operation.regions(ir).iter().any(|region| !region.is_empty(ir));
        let is_in_module = operation.parent_operation(ir).is_some_and(|parent| parent.is::<ModuleOperation>(ir));
        has_body && is_in_module && operation.interface::<Callable>(ir).is_some()
    };
    let mut seen = HashSet::new();
    let mut defined = Vec::new();
    let mut public = Vec::new();
    for function in module.walk(ir).filter(is_function) {
        let name = function.symbol_name(ir).and_then(|name| std::str::from_utf8(name.bytes()).ok());
        let Some(name) = name.filter(|&name| seen.insert(name)) else { continue };
        defined.push(name);
        if function.visibility(ir) == Visibility::Public {
            public.push(name);
        }
    }
    match public[..] {
        _ if seen.contains("main") => Ok("main".to_owned()),
        [only] => Ok(only.to_owned()),
        [] if defined.is_empty() => bail!("the module has no function with a body"),
        [] => bail!("there is no @main and no public function, so name the entry: {}", listed(&defined)),
        _ => bail!("there is no @main, so name the entry among the public functions: {}", listed(&public)),
    }
}

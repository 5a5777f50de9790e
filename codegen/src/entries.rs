//! Which functions of a module are called from outside.

use hashbrown::HashSet;
use marlstone_func::FuncOperation;
use marlstone_ir::{Arena, Result, Visibility, bail, builtin::ModuleOperation};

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

fn listed(functions: &[FuncOperation], ir: &Arena) -> String {
    const SHOWN: usize = 8;
    let names: Vec<_> = functions.iter().take(SHOWN).map(|function| format!("@{}", function.sym_name(ir))).collect();
    match functions.len() {
        0 => "none".to_owned(),
        1..=SHOWN => names.join(", "),
        count => format!("{} and {} more", names.join(", "), count - SHOWN),
    }
}

/// The named functions, or else the public ones.
pub(crate) fn find_entries(module: ModuleOperation, ir: &Arena, names: &[String]) -> Result<Vec<FuncOperation>> {
    let mut defined = defined_functions(module, ir);
    let known: HashSet<&str> = defined.iter().map(|function| function.sym_name(ir)).collect();
    if let Some(name) = names.iter().find(|name| !known.contains(name.as_str())) {
        bail!("there is no function @{name} with a body; the module has {}", listed(&defined, ir));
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
    let defined = defined_functions(module, ir);
    if defined.iter().any(|function| function.sym_name(ir) == "main") {
        return Ok("main".to_owned());
    }
    let public = find_entries(module, ir, &[])?;
    match public[..] {
        [only] => Ok(only.sym_name(ir).to_owned()),
        [] if defined.is_empty() => bail!("the module has no function with a body"),
        [] => bail!("there is no @main and no public function, so name the entry: {}", listed(&defined, ir)),
        _ => bail!("there is no @main, so name the entry among the public functions: {}", listed(&public, ir)),
    }
}

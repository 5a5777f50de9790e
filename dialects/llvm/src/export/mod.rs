//! A module of the llvm dialect as the text of LLVM IR.
//!
//! Operations map to instructions one to one, with three exceptions. Constants are spelled where they are used, the
//! arguments of blocks become `phi`s, and intrinsics are called without a declaration or a suffix, which LLVM's reader adds.

mod calls;
mod constants;
mod functions;
mod instructions;
mod spelling;
mod symbols;

use hashbrown::HashMap;
use marlstone_ir::{Arena, Block, Result, StringAttribute, SymbolTables, Value, builtin::ModuleOperation};

use self::spelling::quoted;
use crate::StructType;

/// The text that LLVM 22 reads for a module with nothing but the llvm dialect in it. Debug information is left out, and
/// so are the hints that LLVM keeps in metadata.
///
/// ```
/// # let context = marlstone_ir::Context::new();
/// # context.register(&marlstone_llvm::DIALECT);
/// # let mut ir = marlstone_ir::Arena::new(&context);
/// let module = marlstone_parser::parse_module(&mut ir, "llvm.func @puts(!llvm.ptr) -> i32")?;
/// assert_eq!(marlstone_llvm::export(module, &ir)?.trim(), "declare i32 @puts(ptr)");
/// # Ok::<(), marlstone_ir::Diagnostic>(())
/// ```
pub fn export(module: ModuleOperation, ir: &Arena) -> Result<String> {
    module.verify(ir)?;
    let mut exporter = Exporter {
        ir,
        symbols: SymbolTables::new(),
        structures: Vec::new(),
        values: HashMap::new(),
        labels: HashMap::new(),
        metadata: Vec::new(),
        lists: Vec::new(),
    };
    let mut definitions = Vec::new();
    for operation in module.regions(ir)[0].operations(ir) {
        definitions.extend(exporter.symbol(operation).map_err(|error| operation.blame(ir, error))?);
    }
    let mut lines = Vec::new();
    for (name, keyword) in [("llvm.data_layout", "datalayout"), ("llvm.target_triple", "triple")] {
        let text = module.attribute(ir, name).and_then(|it| it.cast::<StringAttribute>());
        lines.extend(text.map(|text| format!("target {keyword} = {}", quoted(text.bytes()))));
    }
    let assembly = module.attribute(ir, "llvm.module_asm").and_then(|it| it.cast::<marlstone_ir::ArrayAttribute>());
    let assembly = assembly.into_iter().flatten().filter_map(|line| line.cast::<StringAttribute>());
    lines.extend(assembly.map(|line| format!("module asm {}", quoted(line.bytes()))));
    lines.extend(exporter.structure_definitions().map_err(|error| module.blame(ir, error))?);
    lines.extend(definitions);
    lines.extend(exporter.list_definitions());
    Ok(lines.join("\n") + "\n")
}

struct Exporter<'a, 'c> {
    ir: &'a Arena<'c>,
    symbols: SymbolTables,
    /// The named ones that were spelled so far, with repeats.
    structures: Vec<StructType<'c>>,
    /// How each value of the current function is spelled.
    values: HashMap<Value, String>,
    labels: HashMap<Block, usize>,
    metadata: Vec<String>,
    /// The entries of LLVM's own globals and named metadata, to which several operations may add.
    lists: Vec<(&'static str, String)>,
}

impl Exporter<'_, '_> {
    /// Gives the name of a new node.
    fn add_metadata(&mut self, contents: &str) -> String {
        let name = format!("!{}", self.metadata.len());
        self.metadata.push(format!("{name} = !{{{contents}}}"));
        name
    }

    fn list_definitions(mut self) -> Vec<String> {
        self.lists.sort_by_key(|&(name, _)| name);
        let define = |list: &[(&str, String)]| {
            let (name, entries) = (list[0].0, list.iter().map(|(_, entry)| entry.as_str()).collect::<Vec<_>>());
            match name.starts_with('!') {
                true => format!("{name} = !{{{}}}", entries.join(", ")),
                false => {
                    format!("{name} = appending global [{} x {{ i32, ptr, ptr }}] [{}]", list.len(), entries.join(", "))
                }
            }
        };
        self.lists.chunk_by(|one, other| one.0 == other.0).map(define).chain(self.metadata).collect()
    }
}

//! Puts the sections of a module together.

use cranelift_codegen::ir::{self as clif, Opcode, types::F64};
use cranelift_module::{FuncId, Linkage, ModuleDeclarations};
use hashbrown::HashMap;
use indexmap::IndexSet;
use marlstone_ir::{Result, ensure_supported};
use wasm_encoder::{
    CodeSection, ConstExpr, CustomSection, ElementSection, Elements, EntityType, ExportKind, ExportSection, FuncType,
    FunctionSection, GlobalSection, GlobalType, ImportSection, MemorySection, Module, RefType, TableSection, TableType,
    TypeSection, ValType,
};

use super::{
    builtins::{self, Builtin},
    function::{self, value_type},
    manifest,
    memory::MemoryMap,
    symbols::Symbols,
};
use crate::{signature::Signature, translate::Translated};

/// The module that all imports come from.
const ENVIRONMENT: &str = "env";
/// Browsers refuse a function with more.
const MAX_PARAMETERS: usize = 1000;

/// Gives out the indices and addresses that code refers to. Imports come first, then builtins, then translated functions.
pub(super) struct Linker {
    pub(super) memory: MemoryMap,
    types: IndexSet<FuncType>,
    imports: ImportSection,
    indices: HashMap<FuncId, u32>,
    /// The functions whose address is taken. An address is a place in here plus one, so that none is null.
    table: IndexSet<u32>,
}

impl Linker {
    /// If the module needs the `fma` of doubles, that is its first import.
    pub(super) const FMA: u32 = 0;

    fn new(
        memory: MemoryMap,
        declarations: &ModuleDeclarations,
        functions: &[(FuncId, clif::Function)],
    ) -> Result<Self> {
        let (types, imports, indices, table) = Default::default();
        let mut linker = Self { memory, types, imports, indices, table };
        if functions.iter().any(|(_, function)| has_double_fma(function)) {
            let ty = linker.type_index(&[ValType::F64; 3], &[ValType::F64]);
            linker.imports.import(ENVIRONMENT, "fma", EntityType::Function(ty));
        }
        let mut builtins = Vec::new();
        for (id, declaration) in declarations.get_functions().filter(|(_, it)| it.linkage == Linkage::Import) {
            let name = declaration.linkage_name(id);
            if let Some(builtin) = Builtin::named(&name) {
                builtins.push((id, builtin));
                continue;
            }
            let ty = linker.type_of(&declaration.signature)?;
            linker.indices.insert(id, linker.imports.len());
            linker.imports.import(ENVIRONMENT, &name, EntityType::Function(ty));
        }
        builtins.into_iter().for_each(|(id, builtin)| _ = linker.indices.insert(id, linker.builtin(builtin)));
        let first = linker.imports.len() + Builtin::ALL.len() as u32;
        linker.indices.extend(functions.iter().map(|(id, _)| *id).zip(first..));
        Ok(linker)
    }

    pub(super) fn builtin(&self, builtin: Builtin) -> u32 {
        self.imports.len() + builtin as u32
    }

    pub(super) fn index_of(&self, id: FuncId) -> u32 {
        self.indices[&id]
    }

    pub(super) fn address_of(&mut self, id: FuncId) -> i64 {
        self.table.insert_full(self.index_of(id)).0 as i64 + 1
    }

    pub(super) fn type_of(&mut self, signature: &clif::Signature) -> Result<u32> {
        let count = signature.params.len();
        ensure_supported!(
            count <= MAX_PARAMETERS,
            "a function's arguments take {count} registers, but WebAssembly allows {MAX_PARAMETERS}"
        );
        let types =
            |list: &[clif::AbiParam]| list.iter().map(|it| value_type(it.value_type)).collect::<Result<Vec<_>>>();
        Ok(self.type_index(&types(&signature.params)?, &types(&signature.returns)?))
    }

    fn type_index(&mut self, parameters: &[ValType], results: &[ValType]) -> u32 {
        self.types.insert_full(FuncType::new(parameters.iter().copied(), results.iter().copied())).0 as u32
    }
}

fn has_double_fma(function: &clif::Function) -> bool {
    let mut instructions = function.layout.blocks().flat_map(|block| function.layout.block_insts(block));
    instructions
        .any(|it| function.dfg.insts[it].opcode() == Opcode::Fma && function.dfg.ctrl_typevar(it).lane_type() == F64)
}

pub(super) fn link(
    symbols: Symbols,
    translated: &Translated,
    entries: &[(Signature, FuncId)],
    is_recursive: bool,
) -> Result<Vec<u8>> {
    let frame_bytes = translated.functions.iter().map(|(_, it)| function::frame_bytes(it)).sum();
    let memory = MemoryMap::new(&symbols.data, frame_bytes, is_recursive);
    let mut linker = Linker::new(memory, &symbols.declarations, &translated.functions)?;

    // Translated code goes first, since its constants decide where the builtins find the heap.
    let mut definitions = Vec::new();
    for (_, function) in &translated.functions {
        definitions.push((linker.type_of(&function.signature)?, function::encode(function, &mut linker)?));
    }
    let builtins = Builtin::ALL.map(|builtin| {
        let (parameters, results) = builtin.ty();
        (linker.type_index(parameters, results), builtin.encode(&linker.memory, linker.imports.len()))
    });
    definitions.splice(0..0, builtins);

    let mut exports = ExportSection::new();
    exports.export("memory", ExportKind::Memory, 0);
    exports.export("allocate", ExportKind::Func, linker.builtin(Builtin::AllocateForHost));
    exports.export("reset", ExportKind::Func, linker.builtin(Builtin::Reset));
    for (signature, id) in entries {
        let index = linker.imports.len() + definitions.len() as u32;
        exports.export(&format!("@{}", signature.name), ExportKind::Func, index);
        definitions
            .push((linker.type_index(&[ValType::I32; 2], &[ValType::I32]), builtins::entry(linker.index_of(*id))));
    }

    let (mut types, mut functions, mut code) = (TypeSection::new(), FunctionSection::new(), CodeSection::new());
    linker.types.iter().for_each(|ty| types.ty().func_type(ty));
    for (ty, body) in &definitions {
        functions.function(*ty);
        code.function(body);
    }
    let mut globals = GlobalSection::new();
    for initial in [linker.memory.stack_top, linker.memory.heap_start()] {
        let ty = GlobalType { val_type: ValType::I64, mutable: true, shared: false };
        globals.global(ty, &ConstExpr::i64_const(initial as i64));
    }
    let length = linker.table.len() as u64 + 1;
    let table = TableType {
        element_type: RefType::FUNCREF,
        table64: false,
        minimum: length,
        maximum: Some(length),
        shared: false,
    };
    let addressed = Elements::Functions(linker.table.iter().copied().collect());
    let manifest = manifest::manifest(entries.iter().map(|(signature, _)| signature), translated);

    let mut module = Module::new();
    module
        .section(&CustomSection { name: manifest::SECTION.into(), data: manifest.as_bytes().into() })
        .section(&types)
        .section(&linker.imports)
        .section(&functions)
        .section(TableSection::new().table(table))
        .section(MemorySection::new().memory(linker.memory.memory_type()?))
        .section(&globals)
        .section(&exports)
        .section(ElementSection::new().active(None, &ConstExpr::i32_const(1), addressed))
        .section(&code)
        .section(&linker.memory.contents(&symbols.data));
    Ok(module.finish())
}

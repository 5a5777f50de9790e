//! Puts the sections of a module together.

use cranelift_codegen::ir::{self as clif, Opcode, types::F64};
use cranelift_module::{FuncId, Linkage, ModuleDeclarations};
use hashbrown::HashMap;
use indexmap::IndexSet;
use marlstone_ir::{Result, ensure_supported};
use marlstone_lowering::Target;
use wasm_encoder::{
    CodeSection, ConstExpr, CustomSection, DataCountSection, DataSection, ElementSection, Elements, EntityType,
    ExportKind, ExportSection, FuncType, FunctionSection, GlobalSection, GlobalType, ImportSection, MemorySection,
    Module, RefType, TableSection, TableType, TypeSection, ValType,
};

use super::{
    builtins::{self, Builtin},
    function::{self, value_type},
    manifest,
    memory::MemoryMap,
    symbols::Symbols,
    threads,
};
use crate::{signature::Signature, translate::Translated};

/// The module that all imports come from.
const ENVIRONMENT: &str = "env";
/// Browsers refuse a function with more.
const MAX_PARAMETERS: usize = 1000;

/// Gives out the indices and addresses that code refers to. Imports come first, then builtins, then translated functions.
pub(super) struct Linker {
    pub(super) memory: MemoryMap,
    pub(super) threads: u32,
    pub(super) has_relaxed_simd: bool,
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
        target: &Target,
        declarations: &ModuleDeclarations,
        functions: &[(FuncId, clif::Function)],
    ) -> Result<Self> {
        let (types, imports, indices, table) = Default::default();
        let mut linker =
            Self { memory, threads: target.threads, has_relaxed_simd: target.has_fma, types, imports, indices, table };
        if !target.has_fma && functions.iter().any(|(_, function)| has_double_fma(function)) {
            let ty = linker.type_index(&[ValType::F64; 3], &[ValType::F64]);
            linker.imports.import(ENVIRONMENT, "fma", EntityType::Function(ty));
        }
        let mut builtins = Vec::new();
        for (id, declaration) in declarations.get_functions().filter(|(_, it)| it.linkage == Linkage::Import) {
            let name = declaration.linkage_name(id);
            if let Some(builtin) = Builtin::named(&name, target.threads > 1) {
                builtins.push((id, builtin));
                continue;
            }
            let ty = linker.type_of(&declaration.signature)?;
            linker.indices.insert(id, linker.imports.len());
            linker.imports.import(ENVIRONMENT, &name, EntityType::Function(ty));
        }
        builtins.into_iter().for_each(|(id, builtin)| _ = linker.indices.insert(id, linker.builtin(builtin)));
        let first = linker.imports.len() + Builtin::all(target.threads > 1).len() as u32;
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

    pub(super) fn type_index(&mut self, parameters: &[ValType], results: &[ValType]) -> u32 {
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
    target: &Target,
) -> Result<Vec<u8>> {
    let frame_bytes = translated.functions.iter().map(|(_, it)| function::frame_bytes(it)).sum();
    let memory = MemoryMap::new(&symbols.data, frame_bytes, is_recursive, target.threads);
    let has_threads = target.threads > 1;
    let mut linker = Linker::new(memory, target, &symbols.declarations, &translated.functions)?;

    // Translated code goes first, since its constants decide where the builtins find the heap.
    let mut definitions = Vec::new();
    for (_, function) in &translated.functions {
        definitions.push((linker.type_of(&function.signature)?, function::encode(function, &mut linker)?));
    }
    let builtins = Builtin::all(has_threads).iter().map(|builtin| {
        let (parameters, results) = builtin.ty();
        (linker.type_index(parameters, results), builtin.encode(&mut linker))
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

    let contents = linker.memory.contents(&symbols.data);
    let memory_type = linker.memory.memory_type()?;
    let mut memories = MemorySection::new();
    let mut data = DataSection::new();
    if has_threads {
        exports.export("help", ExportKind::Func, linker.builtin(Builtin::Help));
        exports.export("initialize", ExportKind::Func, linker.imports.len() + definitions.len() as u32);
        definitions.push((linker.type_index(&[], &[]), threads::initialize(&contents)));
        linker.imports.import(ENVIRONMENT, "memory", memory_type);
        contents.iter().for_each(|(_, bytes)| _ = data.passive(bytes.iter().copied()));
    } else {
        memories.memory(memory_type);
        for (address, bytes) in &contents {
            data.active(0, &ConstExpr::i32_const(*address as i32), bytes.iter().copied());
        }
    }

    let (mut types, mut functions, mut code) = (TypeSection::new(), FunctionSection::new(), CodeSection::new());
    linker.types.iter().for_each(|ty| types.ty().func_type(ty));
    for (ty, body) in &definitions {
        functions.function(*ty);
        code.function(body);
    }
    let mut globals = GlobalSection::new();
    let stack_pointer = GlobalType { val_type: ValType::I64, mutable: true, shared: false };
    globals.global(stack_pointer, &ConstExpr::i64_const(linker.memory.stack_top as i64));
    let length = linker.table.len() as u64 + 1;
    let table = TableType {
        element_type: RefType::FUNCREF,
        table64: false,
        minimum: length,
        maximum: Some(length),
        shared: false,
    };
    let addressed = Elements::Functions(linker.table.iter().copied().collect());
    let shared = has_threads.then_some(manifest::Shared { threads: target.threads, pages: memory_type.minimum });
    let manifest = manifest::manifest(entries.iter().map(|(signature, _)| signature), translated, shared);

    let mut module = Module::new();
    module
        .section(&CustomSection { name: manifest::SECTION.into(), data: manifest.as_bytes().into() })
        .section(&types)
        .section(&linker.imports)
        .section(&functions)
        .section(TableSection::new().table(table))
        .section(&memories)
        .section(&globals)
        .section(&exports)
        .section(ElementSection::new().active(None, &ConstExpr::i32_const(1), addressed))
        .section(&DataCountSection { count: data.len() })
        .section(&code)
        .section(&data);
    Ok(module.finish())
}

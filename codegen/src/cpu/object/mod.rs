//! Object files.

mod dwarf;

use cranelift_module::default_libcall_names;
use cranelift_object::{
    ObjectBuilder, ObjectModule, ObjectProduct,
    object::{self, BinaryFormat, RelocationEncoding, RelocationFlags, RelocationKind, SectionFlags, SectionKind, elf},
};
use marlstone_ir::{Arena, Result, builtin::ModuleOperation, ensure_supported};

use super::{
    Options,
    code::Functions,
    compile::{host_isa, lower},
};
use crate::translate::{Host, Structor, internal};

/// The priority of a constructor that asks for none. The linker sorts the others by the names of their sections.
const DEFAULT_PRIORITY: u32 = 65535;

/// An object file for the host that exports `_mlir_ciface_NAME` for each entry, and the llvm dialect's symbols under
/// their own names. It needs only the C library and its math library. It runs on one thread, and a failed check prints its
/// message and aborts.
pub fn emit_object(module: ModuleOperation, ir: &Arena, options: &Options) -> Result<Vec<u8>> {
    let program = lower(module, ir, options, Host::C)?;
    let isa = host_isa(true, options)?;
    let mut object =
        ObjectModule::new(ObjectBuilder::new(isa.clone(), "marlstone", default_libcall_names()).map_err(internal)?);
    let (functions, translated) = Functions::translate(&program, &mut object)?;
    let defined = functions.define(&mut object, options.thread_count())?;
    let mut product = object.finish();
    list_structors(&mut product, &translated.constructors, ".init_array", elf::SHT_INIT_ARRAY)?;
    list_structors(&mut product, &translated.destructors, ".fini_array", elf::SHT_FINI_ARRAY)?;
    if product.object.format() == BinaryFormat::Elf {
        dwarf::add_tables(&mut product, &*isa, &defined.functions, &translated.positions)?;
    }
    product.emit().map_err(internal)
}

fn list_structors(product: &mut ObjectProduct, structors: &[Structor], list: &str, kind: u32) -> Result<()> {
    let is_elf = product.object.format() == BinaryFormat::Elf;
    ensure_supported!(is_elf || structors.is_empty(), "constructors and destructors can only go in an ELF object file");
    for group in structors.chunk_by(|one, next| one.priority == next.priority) {
        let priority = group[0].priority;
        let name = if priority == DEFAULT_PRIORITY { list.to_owned() } else { format!("{list}.{priority:05}") };
        let section = product.object.add_section(Vec::new(), name.into_bytes(), SectionKind::Elf(kind));
        product.object.section_mut(section).flags =
            SectionFlags::Elf { sh_flags: (elf::SHF_ALLOC | elf::SHF_WRITE).into() };
        for structor in group {
            let offset = product.object.append_section_data(section, &[0; 8], 8);
            let flags = RelocationFlags::Generic {
                kind: RelocationKind::Absolute,
                encoding: RelocationEncoding::Generic,
                size: 64,
            };
            let relocation = object::write::Relocation {
                offset,
                symbol: product.function_symbol(structor.function),
                addend: 0,
                flags,
            };
            product.object.add_relocation(section, relocation).map_err(internal)?;
        }
    }
    Ok(())
}

//! What JAX's `Exported.serialize()` writes: a FlatBuffer with a portable artifact in one of its fields.

use std::ops::Range;

use marlstone_parser::bytecode::is_bytecode;

/// Where the root table's list of fields has the offset of `mlir_module_serialized`.
const MODULE_FIELD: usize = 30;

/// Where the bytecode is in a file that `jax.export.Exported.serialize()` wrote, or `None` if the file is not one.
pub fn artifact_in_jax_export(file: &[u8]) -> Option<Range<usize>> {
    let u16_at = |at: usize| Some(usize::from(u16::from_le_bytes(*file.get(at..)?.first_chunk()?)));
    let u32_at = |at: usize| Some(u32::from_le_bytes(*file.get(at..)?.first_chunk()?));
    let table = u32_at(0)? as usize;
    let fields = table.checked_sub_signed(u32_at(table)?.cast_signed() as isize)?;
    if u16_at(fields)? <= MODULE_FIELD {
        return None;
    }
    let field = table + u16_at(fields + MODULE_FIELD)?;
    let vector = field.checked_add(u32_at(field)? as usize)?;
    let length = u32_at(vector)? as usize;
    let start = vector + size_of::<u32>();
    // The reader says best what is wrong with a file that is cut.
    let module = start..start.saturating_add(length).min(file.len());
    is_bytecode(&file[module.clone()]).then_some(module)
}

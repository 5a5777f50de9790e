//! Tensor constants as globals, one for each value.

use hashbrown::HashMap;
use marlstone_ir::{
    Attribute, AttributeId, InsertionPoint, MemRefType, Operation, RankedTensorType, Result, StringAttribute,
    SymbolTables, Type, Value,
};
use marlstone_memref as memref;

use super::not_bufferizable;
use crate::{Emitter, buffer::bufferize::buffers::buffer_type};

#[derive(Default)]
pub(in crate::buffer::bufferize) struct Constants {
    symbols: SymbolTables,
    /// The name of each value's global, by symbol table.
    names: HashMap<(Operation, AttributeId), String>,
    /// How many later globals have had each name, with a number after it.
    namesakes: HashMap<String, usize>,
}

/// An encoding gets this far only if it stands for a memory space.
fn global_type(tensor: Type<'_>) -> Type<'_> {
    let space = tensor.cast::<RankedTensorType>().and_then(RankedTensorType::encoding);
    let plain = buffer_type(tensor);
    plain.cast::<MemRefType>().map_or(plain, |memref| memref.with_memory_space(space).into())
}

impl Constants {
    pub(in crate::buffer::bufferize) fn buffer<'c>(
        &mut self,
        e: &mut Emitter<'_, 'c>,
        constant: Operation,
        value: Attribute<'c>,
    ) -> Result<Value> {
        let ty = constant.results(e)[0].ty(e);
        if value.ty() != Some(ty) {
            return Err(not_bufferizable());
        }
        let table = constant.nearest_symbol_table(e).ok_or_else(not_bufferizable)?;
        let key = (table, value.id());
        if !self.names.contains_key(&key) {
            let name = self.define(e, table, value)?;
            self.names.insert(key, name);
        }
        let name = StringAttribute::new(e.context(), &self.names[&key]).as_str();
        Ok(memref::GetGlobalOperation::builder(e.location).global(name).result(global_type(ty)).build(e).result(e))
    }

    fn define<'c>(&mut self, e: &mut Emitter<'_, 'c>, table: Operation, value: Attribute<'c>) -> Result<String> {
        let ty = value.ty().ok_or_else(not_bufferizable)?;
        let sizes = ty.shape().unwrap_or_default().iter().map(i64::to_string).collect::<Vec<_>>().join("x");
        let mut stem = format!("__constant_{sizes}x{}", ty.element_type_or_self()).replace(['<', '>'], "");
        // Counting up from the stem for each of many constants of one type would take quadratic time.
        if self.symbols.get(e, table, &stem).is_some() {
            let count = self.namesakes.entry(stem.clone()).or_default();
            stem = format!("{stem}_{count}");
            *count += 1;
        }
        let name = self.symbols.unused_name(e, table, &stem);
        let builder = memref::GlobalOperation::builder(e.location).sym_name("").sym_visibility("private");
        let global = builder.constant(true).r#type(global_type(ty)).initial_value(value).alignment(64).build(e);
        let symbol = StringAttribute::new(e.context(), &name);
        global.set_attribute(e, "sym_name", symbol);
        let body = table.regions(e)[0].entry_block(e).ok_or_else(not_bufferizable)?;
        global.move_to(e, InsertionPoint::Start(body));
        self.symbols.record(e, *global);
        Ok(name)
    }
}

//! The usual way to start a function.

use marlstone_ir::{Arena, Block, Create, FunctionType, Location, Type};

use crate::FuncOperation;

impl FuncOperation {
    /// Creates a function whose body is one empty block, with an argument for each input.
    pub fn define<'c>(
        ir: &mut dyn Create<'c>,
        location: Location<'c>,
        name: &str,
        inputs: &[Type<'c>],
        results: &[Type<'c>],
    ) -> (Self, Block) {
        let arena: &mut Arena = ir.arena();
        let ty = FunctionType::new(arena.context(), inputs.iter().copied(), results.iter().copied());
        let body = arena.create_region();
        let entry = body.add_block(arena, inputs, location);
        (Self::builder(location).sym_name(name).function_type(ty).body(body).build(ir), entry)
    }
}

//! The usual way to start a loop.

use marlstone_ir::{Block, Create, Location, Value};

use crate::ForOperation;

impl ForOperation {
    /// Creates a loop from a lower bound to an upper one by a step, with a result for each carried value. Its body is
    /// one empty block, whose arguments are the counter and those values. End it in a [yield](crate::YieldOperation).
    pub fn define<'c>(
        ir: &mut dyn Create<'c>,
        location: Location<'c>,
        [lower, upper, step]: [Value; 3],
        initial: &[Value],
    ) -> (Self, Block) {
        let arena = ir.arena();
        let arguments: Vec<_> = [lower].iter().chain(initial).map(|value| value.ty(arena)).collect();
        let region = arena.create_region();
        let body = region.add_block(arena, &arguments, location);
        let builder = Self::builder(location).lower_bound(lower).upper_bound(upper).step(step);
        (builder.init_args(initial).results(&arguments[1..]).region(region).build(ir), body)
    }
}

//! The usual way to start a loop nest.

use marlstone_ir::{AffineMap, AffineMapAttribute, Block, Create, Location, Value};

use crate::{GenericOperation, IteratorType, structured::element_of};

impl GenericOperation {
    /// Creates a nest with an indexing map for each input and output, and a result for each output that is a tensor.
    /// Its body is one empty block, which takes an element of each operand. End it in a [yield](crate::YieldOperation).
    pub fn define<'c>(
        ir: &mut dyn Create<'c>,
        location: Location<'c>,
        inputs: &[Value],
        outputs: &[Value],
        maps: impl IntoIterator<Item = AffineMap>,
        iterators: impl IntoIterator<Item = IteratorType>,
    ) -> (Self, Block) {
        let arena = ir.arena();
        let elements: Vec<_> = inputs.iter().chain(outputs).map(|operand| element_of(operand.ty(arena))).collect();
        let results: Vec<_> = outputs.iter().map(|output| output.ty(arena)).filter(|ty| ty.is_tensor()).collect();
        let region = arena.create_region();
        let body = region.add_block(arena, &elements, location);
        let generic = Self::builder(location)
            .inputs(inputs)
            .outputs(outputs)
            .indexing_maps(maps.into_iter().map(|map| AffineMapAttribute::new(location.context(), map)).collect())
            .iterator_types(iterators.into_iter().collect())
            .result_tensors(&results)
            .region(region);
        (generic.build(ir), body)
    }
}

//! Tensors whose last dimension is cut into blocks that share a scale.

use marlstone_ir::{Arena, Result, Value, definition::Enumeration, ensure, shapes_are_compatible};

use super::*;
use crate::{BlockSize, CastFromBlockScaledOperation, CastToBlockScaledOperation, MatmulTBlockScaledOperation};

fn blocks_fit(elements: Option<i64>, scales: Option<i64>, block: BlockSize) -> Result<()> {
    let (Some(elements), block) = (elements, block.to_bits() as i64) else { return Ok(()) };
    ensure!(elements % block == 0, "cannot cut {elements} elements into blocks of {block}");
    common_size("number of blocks", [Some(elements / block), scales]).map(drop)
}

fn scales_fit(data: Value, scales: Value, block: BlockSize, ir: &Arena) -> Result<()> {
    let last = |value| size(value, shape(value, ir)?.len() - 1, ir);
    if let (Some([data @ .., _]), Some([scales @ .., _])) = (shape(data, ir), shape(scales, ir)) {
        ensure!(shapes_are_compatible(data, scales), "needs its data and scales to differ only in the last dimension");
    }
    blocks_fit(last(data), last(scales), block)
}

pub(crate) fn cast_from_block_scaled(cast: CastFromBlockScaledOperation, ir: &Arena) -> Result<()> {
    compatible_shapes(cast.input_data(ir), cast.output_data(ir), ir)?;
    scales_fit(cast.input_data(ir), cast.input_scale(ir), cast.block_size(ir), ir)
}

pub(crate) fn cast_to_block_scaled(cast: CastToBlockScaledOperation, ir: &Arena) -> Result<()> {
    let input = cast.input_data(ir);
    compatible_shapes(input, cast.output_data(ir), ir)?;
    blocks_fit(shape(input, ir).and_then(|sizes| size(input, sizes.len() - 1, ir)), None, cast.block_size(ir))?;
    scales_fit(cast.output_data(ir), cast.output_scale(ir), cast.block_size(ir), ir)
}

pub(crate) fn matmul_t_block_scaled(product: MatmulTBlockScaledOperation, ir: &Arena) -> Result<()> {
    let (a, b) = ([product.a_data(ir), product.a_scale(ir)], [product.b_data(ir), product.b_scale(ir)]);
    let along = |what, values: [Value; 2], axis| common_size(what, values.map(|value| size(value, axis, ir)));
    same_elements(a[0], b[0], ir)?;
    let (batch, b_batch) = (along("batch size", a, 0)?, along("batch size", b, 0)?);
    common_size("batch size", [batch, b_batch.filter(|&size| size != 1)])?;
    let (depth, scales) = (along("depth", [a[0], b[0]], 2)?, along("number of blocks", [a[1], b[1]], 2)?);
    blocks_fit(depth, scales, product.block_size(ir))?;
    let expected =
        [("batch size", batch.or(b_batch)), ("height", along("height", a, 1)?), ("width", along("width", b, 1)?)];
    (expected.into_iter().enumerate()).try_for_each(|(axis, (what, known))| {
        common_size(what, [known, size(product.output_data(ir), axis, ir)]).map(drop)
    })
}

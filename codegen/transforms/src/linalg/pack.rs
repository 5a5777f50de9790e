//! Cuts the loops of a structured operation into blocks, and stores each block of an operand in one piece.

use marlstone_ir::rewrite::splat_constant;
use marlstone_ir::{AffineExpr, AffineMap, ApInt, Arena, DYNAMIC, Operation, Result, Value};
use marlstone_linalg::{IndexOperation, IteratorType, PackOperation, UnpackOperation};
use marlstone_lowering::Emitter;
use marlstone_lowering::nest::{Access, accesses};
use marlstone_support::editing::{dynamics, interned, permuted, statics};
use marlstone_support::{Mixed, Structured, shape_of};

use super::operands::rebuild;
use crate::tensor::emit;

/// The operations that [`pack`] leaves.
#[derive(Clone, Debug)]
pub struct Packed {
    /// One for each operand that a packed loop runs along.
    pub packs: Vec<PackOperation>,
    /// The `linalg.generic` on the packed operands.
    pub nest: Operation,
    /// One for each such result.
    pub unpacks: Vec<UnpackOperation>,
}

/// Replaces a structured operation on tensors by one with an inner loop for each nonzero size, between `linalg.pack`s
/// and `linalg.unpack`s. Partial blocks are padded with zeros, so a reduction over them must be one that zeros leave
/// alone, such as a sum of products.
pub fn pack(structured: Structured, sizes: &[Mixed], ir: &mut Arena) -> Result<Packed> {
    let operands = accesses(structured, ir);
    let iterators = structured.iterator_types(ir);
    pack_nest(structured, operands, iterators, sizes, |_, _| {}, ir)
}

/// How one operand is packed.
#[derive(Default)]
pub(super) struct BlockLayout {
    /// In the order in which they lie in a block.
    pub tiles: Vec<Tile>,
    /// The order of the outer dimensions, or nothing to keep it.
    pub outer_order: Vec<i64>,
}

pub(super) struct Tile {
    /// The dimension of the operand.
    pub axis: usize,
    size: Mixed,
    inner_loop: usize,
}

/// As [`pack`], for the nest with these operands and loops. `arrange` may reorder the layout of each operand.
pub(super) fn pack_nest(
    original: Structured,
    operands: Vec<Access>,
    mut iterators: Vec<IteratorType>,
    sizes: &[Mixed],
    arrange: impl Fn(usize, &mut BlockLayout),
    ir: &mut Arena,
) -> Result<Packed> {
    if sizes.len() != iterators.len() || sizes.iter().any(|size| size.constant(ir).is_some_and(|size| size < 0)) {
        return Err(original.error(ir, format_args!("needs {} sizes to pack by, none negative", iterators.len())));
    }
    if !original.is_on_tensors(ir) || original.walk(ir).any(|operation| operation.is::<IndexOperation>(ir)) {
        return Err(original.unsupported(ir, "can be packed only if it works on tensors and uses no linalg.index"));
    }
    let mut layouts: Vec<BlockLayout> = operands.iter().map(|_| BlockLayout::default()).collect();
    for (outer_loop, &size) in sizes.iter().enumerate().filter(|(_, size)| size.constant(ir) != Some(0)) {
        for (access, layout) in operands.iter().zip(&mut layouts) {
            let mut uses = access.map.results().iter().enumerate().filter(|(_, it)| it.uses_dimension(outer_loop));
            let Some((axis, index)) = uses.next() else { continue };
            if index.as_dimension().is_none() || uses.next().is_some() {
                return Err(original.unsupported(
                    ir,
                    format_args!(
                        "cannot be packed along loop {outer_loop}, which is not one dimension of each operand"
                    ),
                ));
            }
            layout.tiles.push(Tile { axis, size, inner_loop: iterators.len() });
        }
        iterators.push(iterators[outer_loop]);
    }
    layouts.iter_mut().enumerate().for_each(|(position, layout)| arrange(position, layout));
    for (access, layout) in operands.iter().zip(&layouts) {
        if layout.needs_padding(access.operand, ir) && zero_for(access.operand, ir).is_none() {
            return Err(original.unsupported(ir, "cannot be padded, since its elements are not plain numbers"));
        }
    }

    let e = &mut Emitter::before(ir, original);
    let mut packs = Vec::new();
    let mut packed = Vec::new();
    for (access, layout) in operands.iter().zip(&layouts) {
        let pack = (!layout.tiles.is_empty()).then(|| layout.emit_pack(e, access.operand));
        packs.extend(pack);
        let operand = pack.map_or(access.operand, |pack| pack.result(e));
        packed.push(Access { operand, map: layout.packed_map(&access.map, iterators.len()) });
    }
    let input_count = original.inputs(e).len();
    let nest = rebuild(e, original, &packed[..input_count], &packed[input_count..], iterators);
    let mut results = nest.results(e).to_vec();
    let mut unpacks = Vec::new();
    for (result, (access, layout)) in results.iter_mut().zip(operands.iter().zip(&layouts).skip(input_count)) {
        if !layout.tiles.is_empty() {
            let unpack = layout.emit_unpack(e, *result, access.operand);
            *result = unpack.result(e);
            unpacks.push(unpack);
        }
    }
    original.replace_with(ir, &results);
    Ok(Packed { packs, nest, unpacks })
}

fn zero_for<'c>(tensor: Value, ir: &Arena<'c>) -> Option<marlstone_ir::Attribute<'c>> {
    let element = tensor.ty(ir).element_type_or_self();
    let is_number = element.is_float() || element.is_signless_integer() || element.is_index();
    splat_constant(element, ApInt::zero(element.storage_bit_width().filter(|_| is_number)?))
}

impl BlockLayout {
    fn needs_padding(&self, tensor: Value, ir: &Arena) -> bool {
        let shape = shape_of(tensor, ir);
        let divides = |tile: &Tile| tile.size.constant(ir).is_some_and(|size| shape[tile.axis] % size == 0);
        !self.tiles.is_empty() && (shape.contains(&DYNAMIC) || !self.tiles.iter().all(divides))
    }

    fn packed_map(&self, map: &AffineMap, loop_count: usize) -> AffineMap {
        let mut indices = map.results().to_vec();
        if !self.outer_order.is_empty() {
            indices = self.outer_order.iter().map(|&axis| indices[axis as usize].clone()).collect();
        }
        indices.extend(self.tiles.iter().map(|tile| AffineExpr::dimension(tile.inner_loop)));
        AffineMap::new(loop_count, 0, indices)
    }

    fn axes(&self) -> Vec<i64> {
        self.tiles.iter().map(|tile| tile.axis as i64).collect()
    }

    fn sizes(&self, ir: &Arena) -> Vec<Mixed> {
        self.tiles.iter().map(|tile| tile.size.constant(ir).map_or(tile.size, Mixed::Static)).collect()
    }

    fn emit_pack(&self, e: &mut Emitter, source: Value) -> PackOperation {
        let tile_sizes = self.sizes(e);
        let mut sizes = e.sizes(source);
        for (tile, &size) in self.tiles.iter().zip(&tile_sizes) {
            let blocks = AffineExpr::symbol(0).ceil_div(AffineExpr::symbol(1));
            sizes[tile.axis] = emit::apply_to_symbols(e, blocks, &[sizes[tile.axis], size]);
        }
        if !self.outer_order.is_empty() {
            sizes = permuted(&sizes, &self.outer_order);
        }
        sizes.extend(&tile_sizes);
        let element = source.ty(e).element_type_or_self();
        let destination = e.empty(&sizes, element);
        let padding = zero_for(source, e).filter(|_| self.needs_padding(source, e)).map(|zero| e.constant(zero));
        let builder = PackOperation::builder(e.location).source(source).dest(destination).padding_value(padding);
        let builder = builder.inner_dims_pos(interned(e, &self.axes())).inner_tiles(&dynamics(&tile_sizes));
        let order = (!self.outer_order.is_empty()).then(|| interned(e, &self.outer_order));
        builder.static_inner_tiles(interned(e, &statics(&tile_sizes))).outer_dims_perm(order).build(e)
    }

    fn emit_unpack(&self, e: &mut Emitter, source: Value, destination: Value) -> UnpackOperation {
        let tile_sizes = self.sizes(e);
        let builder = UnpackOperation::builder(e.location).source(source).dest(destination);
        let builder = builder.inner_dims_pos(interned(e, &self.axes())).inner_tiles(&dynamics(&tile_sizes));
        let order = (!self.outer_order.is_empty()).then(|| interned(e, &self.outer_order));
        builder.static_inner_tiles(interned(e, &statics(&tile_sizes))).outer_dims_perm(order).build(e)
    }
}

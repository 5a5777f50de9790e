//! The tiles of a product, and the strips of its factors that a workgroup copies into its memory.
//!
//! A strip lies as its factor does: a line after each other if the factor's neighbours are along the depth, and else a term
//! after each other. So a thread copies four neighbours at once, as one vector where it can. Past the last term both strips
//! hold zeros.

use marlstone_arith as arith;
use marlstone_ir::{Arena, MemRefType, Value, VectorType};
use marlstone_support::Mixed;
use marlstone_vector as vector;

use super::{
    factors::Factors,
    launch::{FusedLoops, Thread, divide, is_inside, is_whole_tiles, scale_and_add, tile_count, when_all},
    nest::ThreadedNest,
};
use crate::{Emitter, loops::BodySlice};

/// The numbers in a vector of a GPU's memory.
pub(super) const QUAD: i64 = 4;

/// The loops of a product, fused into four. Its pairs are for the rows, then for the columns.
pub(super) struct TiledLoops<'a> {
    nest: &'a ThreadedNest,
    batch: FusedLoops,
    sides: [FusedLoops; 2],
    pub(super) depth: FusedLoops,
    side: i64,
}

impl<'a> TiledLoops<'a> {
    pub(super) fn new(e: &mut Emitter, nest: &'a ThreadedNest, factors: &Factors, sizes: &[Mixed], side: i64) -> Self {
        let batch = FusedLoops::new(e, &factors.batch, sizes);
        let sides = factors.sides.each_ref().map(|axes| FusedLoops::new(e, axes, sizes));
        Self { nest, batch, sides, depth: FusedLoops::new(e, &nest.sequential, sizes), side }
    }

    pub(super) fn grid(&self, e: &mut Emitter) -> [Mixed; 3] {
        let [rows, columns] = self.sides.each_ref().map(|side| tile_count(e, side.count, self.side));
        [columns, rows, self.batch.count]
    }

    /// The tile of a thread's workgroup.
    pub(super) fn enter(&'a self, e: &mut Emitter, thread: &'a Thread) -> Tile<'a> {
        let mut counters = self.nest.zero_counters();
        self.batch.set_counters(e, thread.block[2], &mut counters);
        let corner = [thread.block[1], thread.block[0]].map(|block| {
            let start = e.multiply(Mixed::Dynamic(block), Mixed::Static(self.side));
            e.value(start)
        });
        Tile { loops: self, thread, counters, corner }
    }
}

pub(super) struct Tile<'a> {
    loops: &'a TiledLoops<'a>,
    thread: &'a Thread,
    /// With those of the batch set.
    counters: Vec<Mixed>,
    /// Its first row and column.
    corner: [Value; 2],
}

/// Where a row, a column or a result lies, and whether it exists.
pub(super) struct Place {
    pub(super) counters: Vec<Mixed>,
    pub(super) conditions: Vec<Option<Value>>,
}

impl Tile<'_> {
    pub(super) fn line(&self, e: &mut Emitter, side: usize, offset: Value) -> Place {
        let loops = &self.loops.sides[side];
        let index = e.apply::<arith::AddIOperation>(&[self.corner[side], offset]);
        let mut counters = self.counters.clone();
        set_clamped(e, loops, index, self.loops.side, 1, &mut counters);
        Place { counters, conditions: vec![is_inside(e, index, loops.count, self.loops.side)] }
    }

    pub(super) fn place(&self, row: &Place, column: &Place) -> Place {
        let mut counters = row.counters.clone();
        self.loops.sides[1].axes().iter().for_each(|&axis| counters[axis] = column.counters[axis]);
        Place { counters, conditions: [&row.conditions[..], &column.conditions].concat() }
    }
}

/// The first two memrefs that a workgroup shares.
#[derive(Clone, Copy)]
pub(super) struct Strips {
    /// The values of the body that they hold.
    pub(super) values: [Value; 2],
    pub(super) is_along_depth: [bool; 2],
    pub(super) side: i64,
    pub(super) step: i64,
    /// The unused elements at the end of each row.
    pub(super) spare: i64,
}

impl Strips {
    pub(super) fn shapes(&self) -> [[i64; 2]; 2] {
        let Self { side, step, spare, .. } = *self;
        self.is_along_depth
            .map(|is_along_depth| if is_along_depth { [side, step + spare] } else { [step, side + spare] })
    }

    /// Copies the parts of the factors that a tile needs for the step from `start`.
    pub(super) fn copy(&self, e: &mut Emitter, tile: &Tile, start: Value, threads: i64) {
        let quads = self.side * self.step / QUAD;
        for (side, [_, pitch]) in self.shapes().into_iter().enumerate() {
            // All threads take the same number of turns, which lets a driver unroll them.
            let turns = [0, (quads - 1) / threads + 1, 1].map(Mixed::Static);
            e.for_loop(turns, &[], |e, turn, _| {
                let slot = scale_and_add(e, turn, threads, tile.thread.id);
                let exists = is_inside(e, slot, Mixed::Static(quads), threads);
                when_all(e, &[exists], |e| {
                    let (row, quad) = divide(e, slot, (pitch - self.spare) / QUAD);
                    let column = e.multiply(Mixed::Dynamic(quad), Mixed::Static(QUAD));
                    let column = e.value(column);
                    let numbers = self.quad_at(e, tile, side, start, [row, column]);
                    store_quad(e, &numbers, tile.thread.tiles[side], &[row, column]);
                });
                Vec::new()
            });
        }
    }

    /// The four numbers of a strip from a row and a column of it.
    fn quad_at(
        &self,
        e: &mut Emitter,
        tile: &Tile,
        side: usize,
        start: Value,
        [row, column]: [Value; 2],
    ) -> Vec<Value> {
        let TiledLoops { nest, sides, depth, .. } = tile.loops;
        let lines = (&sides[side], tile.corner[side], self.side);
        let terms = (depth, start, self.step);
        let (major, minor) = if self.is_along_depth[side] { (lines, terms) } else { (terms, lines) };
        let outer = e.apply::<arith::AddIOperation>(&[major.1, row]);
        let inner = e.apply::<arith::AddIOperation>(&[minor.1, column]);
        let indices: Vec<Mixed> = (0..QUAD).map(|lane| e.add(Mixed::Dynamic(inner), Mixed::Static(lane))).collect();
        let indices = e.values(&indices);
        let mut counters = tile.counters.clone();
        set_clamped(e, major.0, outer, major.2, 1, &mut counters);

        let slice = BodySlice::new(nest.operation, self.values[side], &[], e);
        let has_quads = |&axis: &usize| nest.loops[axis].size.is_some_and(|size| size % QUAD == 0);
        let numbers: Vec<Value> = match minor.0.axes().last().copied().filter(has_quads) {
            Some(axis) => {
                set_clamped(e, minor.0, inner, minor.2, QUAD, &mut counters);
                neighbours(e, nest, &slice, axis, counters)
            }
            None => {
                let number = |&index: &Value| {
                    set_clamped(e, minor.0, index, minor.2, 1, &mut counters);
                    nest.evaluate(e, &slice, &counters, &[])
                };
                indices.iter().map(number).collect()
            }
        };

        let zero_past_end = |(number, index): (Value, Value)| {
            let term = if self.is_along_depth[side] { index } else { outer };
            let Some(exists) = is_inside(e, term, depth.count, self.step) else { return number };
            let ty = number.ty(e);
            let zero = if ty.is_float() { e.float(ty, 0.0) } else { e.integer(ty, 0) };
            e.select(exists, number, zero)
        };
        numbers.into_iter().zip(indices).map(zero_past_end).collect()
    }
}

/// A part of the body for four iterations of a loop, from a multiple of four on.
fn neighbours(
    e: &mut Emitter,
    nest: &ThreadedNest,
    slice: &BodySlice,
    axis: usize,
    mut counters: Vec<Mixed>,
) -> Vec<Value> {
    let mut given = vec![Vec::new(); QUAD as usize];
    for &operand in &slice.operands {
        if lies_in_quads(nest, operand, axis, e) {
            let indices = nest.indices(e, operand, &counters);
            let argument = nest.argument(operand, e);
            let quad = load_quad(e, nest.operands[operand].value, &indices);
            given.iter_mut().zip(quad).for_each(|(lane, element)| lane.push((argument, element)));
        }
    }
    let first = counters[axis];
    let number = |(lane, given): (i64, &Vec<(Value, Value)>)| {
        counters[axis] = e.add(first, Mixed::Static(lane));
        nest.evaluate(e, slice, &counters, given)
    };
    (0..).zip(&given).map(number).collect()
}

fn lies_in_quads(nest: &ThreadedNest, operand: usize, axis: usize, ir: &Arena) -> bool {
    let operand = &nest.operands[operand];
    let Some(ty) = operand.value.ty(ir).cast::<MemRefType>() else { return false };
    let Some((last, outer)) = operand.map.results().split_last() else { return false };
    ty.has_identity_layout()
        && ty.element_type().bit_width() == Some(32)
        && last.as_dimension() == Some(axis)
        && !outer.iter().any(|index| index.uses_dimension(axis))
}

/// Sets the counters of some loops from an index in the tiles that cover them. Past the end it means the last `run`.
fn set_clamped(
    e: &mut Emitter,
    loops: &FusedLoops,
    mut index: Value,
    tile_length: i64,
    run: i64,
    counters: &mut [Mixed],
) {
    if !is_whole_tiles(loops.count, tile_length) {
        let last = e.subtract(loops.count, Mixed::Static(run));
        let last = e.value(last);
        index = e.apply::<arith::MinSIOperation>(&[index, last]);
    }
    loops.set_counters(e, index, counters);
}

fn quad_bytes(memref: Value, ir: &Arena) -> i64 {
    QUAD * i64::from(memref.ty(ir).element_type_or_self().bit_width().unwrap_or(64).next_power_of_two().div_ceil(8))
}

/// Four elements, of which the first lies at a multiple of four.
pub(super) fn load_quad(e: &mut Emitter, memref: Value, indices: &[Value]) -> Vec<Value> {
    let element = e.element_of(memref);
    let builder = vector::LoadOperation::builder(e.location).base(memref).indices(indices);
    let quad = builder.alignment(quad_bytes(memref, e)).result(VectorType::new(&[QUAD], element)).build(e).result(e);
    e.plain(vector::ToElementsOperation::definition(), &[quad], &[element; QUAD as usize]).results(e).to_vec()
}

fn store_quad(e: &mut Emitter, elements: &[Value], memref: Value, indices: &[Value]) {
    let quad = e.yielding::<vector::FromElementsOperation>(elements, VectorType::new(&[QUAD], e.element_of(memref)));
    let builder = vector::StoreOperation::builder(e.location).value_to_store(quad).base(memref).indices(indices);
    builder.alignment(quad_bytes(memref, e)).build(e);
}

//! Products on a device's matrix unit.
//!
//! The tiles and their [strips](super::strips) are those of any product, but each subgroup multiplies its part of a tile by
//! `gpu.subgroup_mma_compute`. The sums then go through workgroup memory, since no thread knows which of them it holds.

use marlstone_arith as arith;
use marlstone_gpu::{self as gpu, MmaMatrixType};
use marlstone_ir::{Arena, FloatFormat, Type, Value};
use marlstone_support::Mixed;

use super::{
    factors::Factors,
    launch::{Launch, Thread, barrier, divide, scale_and_add, when_all},
    nest::ThreadedNest,
    strips::{Strips, Tile, TiledLoops},
};
use crate::{Emitter, Target};

const THREADS: i64 = 256;
const SUBGROUP: i64 = 32;
const SIDE: i64 = 64;
/// The side of a matrix, and the length of a step along the depth.
const MATRIX: i64 = 16;
/// A matrix unit wants its rows at multiples of 16 bytes.
const SPARE: i64 = 8;
/// A subgroup has this many matrices of a tile, one below the other.
const MATRICES: i64 = SIDE * SIDE / (MATRIX * MATRIX) / (THREADS / SUBGROUP);

/// Launches a large product that sums in f32, if the target has a matrix unit for its factors.
pub(super) fn launch_product(nest: &ThreadedNest, factors: &Factors, ir: &mut Arena, target: &Target) -> bool {
    let Some(limits) = target.workgroups.filter(|limits| i64::from(limits.invocations) >= THREADS) else {
        return false;
    };
    let sum_type = Type::f32(ir.context());
    let is_large = factors.sides.iter().chain([&nest.sequential]).all(|axes| nest.has_at_least(axes, SIDE));
    if !is_large || factors.values[0].ty(ir) != sum_type || !factors.is_plain_sum(ir) {
        return false;
    }
    let half = |value: Value| {
        let narrow = value.defined_by::<arith::ExtFOperation>(ir)?.operands(ir)[0];
        (narrow.ty(ir).float_format() == Some(FloatFormat::F16)).then_some(narrow)
    };
    let values = match factors.values.map(half) {
        [Some(left), Some(right)] if limits.has_f16_matrices => [left, right],
        _ if limits.has_f32_matrices => factors.values,
        _ => return false,
    };

    nest.operation.remark(ir, format_args!("is a product, and runs on the matrix unit in tiles of {SIDE}x{SIDE}"));
    let strips = Strips { values, is_along_depth: factors.is_along_depth, side: SIDE, step: MATRIX, spare: SPARE };
    let [left, right] = strips.shapes().map(|shape| (shape.to_vec(), values[0].ty(ir)));
    let tiles = [left, right, (vec![SIDE, SIDE], sum_type)];
    nest.replace(ir, |e, sizes| {
        let loops = TiledLoops::new(e, nest, factors, sizes, SIDE);
        Launch { name: "matrices", grid: loops.grid(e), threads: THREADS, tiles: &tiles }.build(e, |e, thread| {
            let tile = loops.enter(e, thread);
            multiply(e, &strips, &tile, thread, loops.depth.count);
            barrier(e);
            finish(e, nest, &tile, thread);
        });
    });
    true
}

/// Leaves the tile's sums of products in the workgroup's third memref.
fn multiply(e: &mut Emitter, strips: &Strips, tile: &Tile, thread: &Thread, depth: Mixed) {
    let (subgroup, _) = divide(e, thread.id, SUBGROUP);
    let (band, column) = divide(e, subgroup, SIDE / MATRIX);
    let line_of = |e: &mut Emitter, number: Value| {
        let line = e.multiply(Mixed::Dynamic(number), Mixed::Static(MATRIX));
        e.value(line)
    };
    let column = line_of(e, column);
    let first_row = |matrix| {
        let offset = e.index(matrix);
        let number = scale_and_add(e, band, MATRICES, offset);
        line_of(e, number)
    };
    let rows: Vec<Value> = (0..MATRICES).map(first_row).collect();

    let sum_type = Type::f32(e.context());
    let nothing = e.float(sum_type, 0.0);
    let nothing = e.yielding::<gpu::SubgroupMmaConstantMatrixOperation>(&[nothing], matrix_type(sum_type, "COp"));
    let steps = [Mixed::Static(0), depth, Mixed::Static(MATRIX)];
    let sums = e.for_loop(steps, &[nothing; MATRICES as usize], |e, start, sums| {
        strips.copy(e, tile, start, THREADS);
        barrier(e);
        let right = load(e, strips, thread, 1, column);
        let add = |(&row, &sum): (&Value, &Value)| {
            let left = load(e, strips, thread, 0, row);
            let ty = sum.ty(e);
            e.yielding::<gpu::SubgroupMmaComputeOperation>(&[left, right, sum], ty)
        };
        let sums = rows.iter().zip(sums).map(add).collect();
        barrier(e);
        sums
    });
    for (row, sum) in rows.into_iter().zip(sums) {
        let builder = gpu::SubgroupMmaStoreMatrixOperation::builder(e.location).src(sum).dst_memref(thread.tiles[2]);
        builder.indices(&[row, column]).lead_dimension(SIDE).build(e);
    }
}

fn matrix_type<'c>(element: Type<'c>, operand: &str) -> MmaMatrixType<'c> {
    MmaMatrixType::new(element.context(), &[MATRIX, MATRIX], element, operand)
}

/// The matrix of a factor that starts at a line of its strip.
fn load(e: &mut Emitter, strips: &Strips, thread: &Thread, side: usize, line: Value) -> Value {
    let zero = e.index(0);
    let is_along_depth = strips.is_along_depth[side];
    let corner = if is_along_depth { [line, zero] } else { [zero, line] };
    let ty = matrix_type(e.element_of(thread.tiles[side]), ["AOp", "BOp"][side]);
    let builder = gpu::SubgroupMmaLoadMatrixOperation::builder(e.location).src_memref(thread.tiles[side]);
    let builder = builder.indices(&corner).lead_dimension(strips.shapes()[side][1]);
    builder.transpose(is_along_depth == (side == 1)).res(ty).build(e).res(e)
}

fn finish(e: &mut Emitter, nest: &ThreadedNest, tile: &Tile, thread: &Thread) {
    e.for_loop([0, SIDE * SIDE / THREADS, 1].map(Mixed::Static), &[], |e, turn, _| {
        let slot = scale_and_add(e, turn, THREADS, thread.id);
        let (row, column) = divide(e, slot, SIDE);
        let place = tile.place(&tile.line(e, 0, row), &tile.line(e, 1, column));
        when_all(e, &place.conditions, |e| {
            let terms = [nest.start(e, &place.counters)[0], e.load(thread.tiles[2], &[row, column])];
            let sum = e.apply::<arith::AddFOperation>(&terms);
            nest.finish(e, &place.counters, &[sum]);
        });
        Vec::new()
    });
}

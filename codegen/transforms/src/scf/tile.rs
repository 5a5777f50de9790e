//! Tiling `scf.parallel`.

use marlstone_affine::{Applied, MinOperation};
use marlstone_arith::{self as arith, IntegerPredicate};
use marlstone_ir::pass::{Transform, TypedOption};
use marlstone_ir::{AffineExpr, Arena, Operation, Result, Value, ensure};
use marlstone_lowering::Emitter;
use marlstone_scf::ParallelOperation;
use marlstone_support::Mixed;

use crate::affine_bounds::emit;
use crate::loop_like::{all_of, body_of, ranges_of};

/// `scf-parallel-loop-tiling`.
#[derive(Clone, Default)]
pub(super) struct TileParallel {
    sizes: Vec<i64>,
    checks_inside: bool,
}

/// One dimension of a tiled loop.
struct Axis {
    lower: Value,
    upper: Value,
    step: Value,
    /// The step of the loop over tiles.
    stride: Value,
    has_partial_tile: bool,
}

impl Axis {
    fn new(e: &mut Emitter, range: [Mixed; 3], size: Value) -> Self {
        let points = i128::from(size.constant_i64(e).expect("a tile size is a constant"));
        let has_partial_tile = match range.map(|bound| bound.constant(e).map(i128::from)) {
            [Some(lower), Some(upper), Some(step @ 1..)] => (upper - lower + step - 1) / step % points != 0,
            _ => true,
        };
        let [lower, upper, step] = range.map(|bound| e.value(bound));
        Self { lower, upper, step, stride: e.apply::<arith::MulIOperation>(&[step, size]), has_partial_tile }
    }

    /// The length of the tile that starts at `start`.
    fn length(&self, e: &mut Emitter, start: Value) -> Value {
        let [stride, upper, first] = [0, 1, 2].map(AffineExpr::dimension);
        let dimensions = vec![self.stride, self.upper, start];
        emit::<MinOperation>(e, &Applied { results: vec![stride, upper - first], dimensions, symbols: Vec::new() })
    }
}

impl TileParallel {
    fn tile(&self, r#loop: ParallelOperation, ir: &mut Arena) {
        let body = body_of(r#loop, ir);
        let e = &mut Emitter::before(ir, r#loop);
        let zero = e.index(0);
        let sizes = self.sizes.iter().copied().chain(std::iter::repeat(1)).take(r#loop.step(e).len());
        let sizes: Vec<Value> = sizes.map(|size| e.index(size)).collect();
        let ranges = ranges_of(*r#loop, e).into_iter().zip(sizes);
        let axes: Vec<Axis> = ranges.map(|(range, size)| Axis::new(e, range, size)).collect();
        let tiles: Vec<_> = axes.iter().map(|it| [it.lower, it.upper, it.stride].map(Mixed::Dynamic)).collect();
        e.parallel_loop(&tiles, |e, starts| {
            let mut points = Vec::new();
            for (axis, &start) in axes.iter().zip(starts) {
                let is_cut = axis.has_partial_tile && !self.checks_inside;
                let length = if is_cut { axis.length(e, start) } else { axis.stride };
                points.push([zero, length, axis.step].map(Mixed::Dynamic));
            }
            e.parallel_loop(&points, |e, offsets| {
                let sums = offsets.iter().zip(starts).map(|(&offset, &start)| [offset, start]);
                let counters: Vec<Value> = sums.map(|sum| e.apply::<arith::AddIOperation>(&sum)).collect();
                if !self.checks_inside || !axes.iter().any(|axis| axis.has_partial_tile) {
                    e.inline_copy(body, &counters);
                    return;
                }
                let mut is_inside = e.truth(true);
                for (axis, &counter) in axes.iter().zip(&counters) {
                    let is_below = e.compare(IntegerPredicate::SignedLess, counter, axis.upper);
                    is_inside = e.apply::<arith::AndIOperation>(&[is_inside, is_below]);
                }
                e.when(is_inside, |e| _ = e.inline_copy(body, &counters));
            });
        });
        r#loop.erase(ir);
    }
}

impl Transform for TileParallel {
    const NAME: &str = "scf-parallel-loop-tiling";
    const SUMMARY: &str = "Tile the innermost scf.parallel loops that have no reductions";
    const IS_LOCAL: bool = true;
    const OPTIONS: &[TypedOption<Self>] = &[
        TypedOption::new("parallel-loop-tile-sizes", "A size for each dimension; others get 1", |it| &mut it.sizes),
        TypedOption::new("no-min-max-bounds", "Keep all tiles whole, and test each point", |it| &mut it.checks_inside),
    ];

    fn run(&self, root: Operation, ir: &mut Arena) -> Result<()> {
        ensure!(self.sizes.iter().all(|&size| size > 0), "parallel-loop-tile-sizes must be positive");
        let mut loops = all_of::<ParallelOperation>(root, ir);
        loops.retain(|it| it.results(ir).is_empty() && all_of::<ParallelOperation>(**it, ir).len() == 1);
        loops.into_iter().for_each(|r#loop| self.tile(r#loop, ir));
        Ok(())
    }
}

//! How wide and how high a register tile is: whatever takes the fewest cycles, by a simple model of a core.
//!
//! In a cycle the core does two multiply-adds and two loads, and gets 32 bytes from the second-level cache. A multiply-add
//! takes four or five cycles. Tiles that the edge cuts short cost as much as whole ones, and so does a thread that has to wait.

use marlstone_ir::Arena;

use super::Reduction;
use crate::{Target, loops::Rows};

/// The length that a loop of dynamic size is taken to have.
pub(super) const USUAL_LENGTH: i64 = 128;
const MOST_VECTORS: i64 = 4;
const MOST_ROWS: i64 = 14;
/// Rows that do not lie at fixed distances take a general register each. And more than these, if they lie whole pages
/// apart, would not fit in one set of the cache.
const MOST_SEPARATE_ROWS: i64 = 8;
const PAGE_BYTES: i64 = 4096;

/// About half of the second-level cache.
pub(super) fn resident_bytes(target: &Target) -> i64 {
    16 * i64::from(target.cache_bytes)
}

/// The tiles that a reduction could have, with its lanes along one loop.
pub(super) struct Shapes<'a> {
    reduction: &'a Reduction,
    target: &'a Target,
    columns: usize,
    /// The step's inputs that have the columns.
    vector_inputs: Vec<usize>,
    /// The lanes of a register.
    lanes: i64,
    /// What one step reads of those inputs for one column.
    column_bytes: i64,
    depth_steps: i64,
}

impl<'a> Shapes<'a> {
    /// A step takes `group` iterations of the depth.
    pub(super) fn new(reduction: &'a Reduction, columns: usize, group: i64, target: &'a Target, ir: &Arena) -> Self {
        let bits_of = |ty: marlstone_ir::Type| i64::from(ty.bit_width().unwrap_or(64));
        let elements = reduction.operation.body(ir).arguments(ir);
        let vector_inputs: Vec<usize> =
            reduction.step.operands.iter().copied().filter(|&input| reduction.uses(input, columns)).collect();
        let column_bits: i64 = vector_inputs.iter().map(|&input| bits_of(elements[input].ty(ir))).sum();
        Self {
            reduction,
            target,
            columns,
            vector_inputs,
            lanes: (i64::from(target.vector_bits) / bits_of(reduction.partial.ty(ir)).max(32)).max(1),
            column_bytes: (column_bits * group / 8).max(1),
            depth_steps: iterations(reduction, &reduction.depth) / group,
        }
    }

    /// The widths that fill whole registers, or half or a quarter of one.
    pub(super) fn widths(&self) -> impl Iterator<Item = i64> + use<> {
        let lanes = self.lanes;
        let partial = [lanes / 4, lanes / 2].into_iter().filter(|&width| width >= 4);
        partial.chain((1..=MOST_VECTORS).map(move |vectors| vectors * lanes))
    }

    /// The lanes of the vectors in a tile of some width.
    pub(super) fn lanes_for(&self, width: i64) -> i64 {
        self.lanes.min(1 << width.trailing_zeros())
    }

    /// The best of some widths, and the cycles that the whole reduction then takes.
    pub(super) fn best_width(&self, widths: impl Iterator<Item = i64>) -> Option<(i64, f64)> {
        widths.map(|width| (width, self.best_rows(width).1)).min_by(|one, other| one.1.total_cmp(&other.1))
    }

    /// The best rows for a width, and the cycles likewise.
    pub(super) fn best_rows(&self, width: i64) -> (Option<Rows>, f64) {
        let mut best = (None, self.cycles(width, None).unwrap_or(f64::MAX));
        // Of equals the innermost wins, whose rows are nearest in memory.
        for axis in self.reduction.parallel_axes().into_iter().rev().filter(|&axis| axis != self.columns) {
            for count in 2..=self.reduction.sizes[axis].unwrap_or(MOST_ROWS).min(MOST_ROWS) {
                let rows = Some(Rows { axis, count });
                if let Some(cycles) = self.cycles(width, rows).filter(|&cycles| cycles < best.1) {
                    best = (rows, cycles);
                }
            }
        }
        best
    }

    /// `None` if the tile does not fit in the registers.
    fn cycles(&self, width: i64, rows: Option<Rows>) -> Option<f64> {
        let reduction = self.reduction;
        let vectors = width / self.lanes_for(width);
        let height = rows.map_or(1, |rows| rows.count);
        let has_rows = |input: usize| rows.is_some_and(|rows| reduction.uses(input, rows.axis));
        let (mut loads, mut held) = (0, 0);
        for &input in &reduction.step.operands {
            let count = match (self.vector_inputs.contains(&input), has_rows(input)) {
                (true, true) => height * vectors,
                (true, false) => vectors,
                (false, true) => height,
                (false, false) => 1,
            };
            loads += count;
            // With 128 bits the code generator does all loads of a step before its arithmetic.
            held += if has_rows(input) && self.target.vector_bits > 128 { 1 } else { count };
        }
        // A product that is not fused needs a register on its way to the sum.
        let is_fused = self.target.has_fma && (self.target.vector_registers > 16 || self.column_bytes >= 4);
        let is_uneven = rows.is_some_and(|rows| reduction.sizes[rows.axis].is_none_or(|size| size % rows.count != 0));
        let are_pages_apart = (self.depth_steps * 4) % PAGE_BYTES == 0;
        if height * vectors + held + i64::from(!is_fused) > i64::from(self.target.vector_registers)
            || height > MOST_SEPARATE_ROWS && (is_uneven || are_pages_apart)
        {
            return None;
        }

        let step_bytes = width * self.column_bytes;
        let is_resident = step_bytes.saturating_mul(self.depth_steps) <= resident_bytes(self.target);
        let streaming = step_bytes as f64 / if is_resident { 32.0 } else { 20.0 };
        let busiest = ((height * vectors).max(loads) as f64 / 2.0).max(streaming).max(4.5);
        let step = busiest + 0.04 * loads as f64 + 0.3;

        let mut tiles = 1.0;
        for axis in reduction.parallel_axes() {
            let extent =
                if axis == self.columns { width } else { rows.filter(|it| it.axis == axis).map_or(1, |it| it.count) };
            tiles *= match reduction.sizes[axis] {
                Some(size) => (size as f64 / extent as f64).ceil(),
                None => (USUAL_LENGTH as f64 + (extent - 1) as f64 / 2.0) / extent as f64,
            };
        }
        let threads = f64::from(self.target.threads.max(1));
        Some((tiles / threads).ceil() * threads * step * self.depth_steps as f64)
    }
}

/// How many iterations some loops have together.
pub(super) fn iterations(reduction: &Reduction, axes: &[usize]) -> i64 {
    axes.iter().map(|&axis| reduction.sizes[axis].unwrap_or(USUAL_LENGTH)).fold(1, i64::saturating_mul)
}

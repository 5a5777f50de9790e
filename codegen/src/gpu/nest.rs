//! How the loops of a `linalg.generic` are spread over workgroups.

use marlstone_ir::{AffineMap, Arena, MemRefType, Operation, Value};
use marlstone_linalg::{IteratorType, Structured};

use super::{number::Number, operator::Operator};

/// The invocations in a workgroup: the most that every adapter allows.
pub(super) const THREADS: i64 = 256;
/// A workgroup computes a square of a contraction's result with this side.
pub(super) const TILE: i64 = 64;
/// A workgroup transposes a square with this side.
pub(super) const TURNED_TILE: i64 = 32;
/// With fewer results than this, one invocation for each leaves a device idle.
const FEW_RESULTS: i64 = 4096;
/// The part of a reduction that one workgroup takes, once it is worth a second dispatch.
const SPLIT_LENGTH: i64 = 32 * THREADS;

pub(super) struct Nest {
    pub(super) operation: Structured,
    pub(super) operands: Vec<Value>,
    pub(super) input_count: usize,
    pub(super) maps: Vec<AffineMap>,
    /// Negative where dynamic.
    pub(super) sizes: Vec<i64>,
    /// The loops whose iterations write elements of their own, in the order of the first output's dimensions.
    pub(super) independent: Vec<usize>,
    pub(super) sequential: Vec<usize>,
}

pub(super) enum Schedule {
    /// One invocation for each result.
    Threads,
    /// One invocation for each of so many runs of four results.
    Quads(i64),
    /// One invocation for a few results, with an input that is transposed in workgroup memory. `axes` are the
    /// innermost loops of the first output and of that input.
    Transposed { input: usize, axes: [usize; 2], batch: Vec<usize> },
    /// `splits` workgroups for each result. If there are several, a second dispatch combines them.
    Reduction { combiners: Vec<Combiner>, splits: i64 },
    /// A matrix product, of which a convolution is one, in tiles of workgroup memory.
    Tiles { batch: Vec<usize>, rows: Vec<usize>, columns: Vec<usize> },
}

/// The one associative operation that folds values into an output. Float sums and products count as such.
pub(super) struct Combiner {
    pub(super) operation: Operation,
    /// What a partial result starts from; `None` if the output's old value may be folded in any number of times.
    pub(super) neutral: Option<&'static str>,
}

impl Nest {
    pub(super) fn new(operation: Structured, ir: &Arena) -> Self {
        let (maps, input_count) = (operation.indexing_maps(ir), operation.inputs(ir).len());
        let (iterators, outputs) = (operation.iterator_types(ir), &maps[input_count..]);
        let place = |map: &AffineMap, axis| map.results().iter().position(|it| it.as_dimension() == Some(axis));
        let (mut independent, sequential): (Vec<usize>, _) = (0..iterators.len()).partition(|&axis| {
            iterators[axis] == IteratorType::Parallel && outputs.iter().all(|map| place(map, axis).is_some())
        });
        independent.sort_by_key(|&axis| outputs.first().and_then(|map| place(map, axis)));
        let (operands, sizes) = (operation.operands(ir).to_vec(), operation.static_loop_ranges(ir));
        Self { operation, operands, input_count, maps, sizes, independent, sequential }
    }

    pub(super) fn outputs(&self) -> std::ops::Range<usize> {
        self.input_count..self.operands.len()
    }

    /// Whether the sequential loops all meet the same element of an operand.
    pub(super) fn stays(&self, operand: usize) -> bool {
        !self.sequential.iter().any(|&axis| self.uses(operand, axis))
    }

    /// Whether a sequential loop walks along an operand's innermost dimension.
    pub(super) fn reduces_innermost(&self, operand: usize) -> bool {
        self.maps[operand]
            .results()
            .last()
            .is_some_and(|it| self.sequential.iter().any(|&axis| it.uses_dimension(axis)))
    }

    fn uses(&self, operand: usize, axis: usize) -> bool {
        self.maps[operand].results().iter().any(|it| it.uses_dimension(axis))
    }

    /// The iterations of some loops together, if that is fixed.
    pub(super) fn count(&self, axes: &[usize]) -> Option<i64> {
        axes.iter()
            .try_fold(1_i64, |count, &axis| (self.sizes[axis] >= 0).then(|| count.saturating_mul(self.sizes[axis])))
    }

    fn has_at_least(&self, axes: &[usize], least: i64) -> bool {
        self.count(axes).is_none_or(|count| count >= least)
    }

    pub(super) fn schedule(&self, ir: &Arena) -> Schedule {
        if self.sequential.is_empty() {
            return self.quads(ir).or_else(|| self.transposed(ir)).unwrap_or(Schedule::Threads);
        }
        let accumulates = self.outputs().all(|output| self.stays(output));
        accumulates.then(|| self.tiles(ir).or_else(|| self.reduction(ir))).flatten().unwrap_or(Schedule::Threads)
    }

    fn quads(&self, ir: &Arena) -> Option<Schedule> {
        // The body is repeated for each lane.
        const MOST_OPERATIONS: usize = 64;
        let is_plain = |(operand, map): (&Value, &AffineMap)| match operand.ty(ir).cast::<MemRefType>() {
            Some(ty) => {
                ty.has_identity_layout()
                    && map.is_identity()
                    && Number::of(ty.element_type()).is_ok_and(|it| it.bytes() == 4)
            }
            None => !operand.ty(ir).is_shaped(),
        };
        let is_arithmetic =
            |it: Operation| matches!(it.name(ir).split_once('.'), Some(("arith" | "math", _) | ("linalg", "yield")));
        let mut body = self.operation.body(ir).operations(ir);
        let fits = self.operands.iter().zip(&self.maps).all(is_plain)
            && body.clone().count() <= MOST_OPERATIONS
            && body.all(is_arithmetic);
        let count = self.count(&self.independent).filter(|&count| fits && count >= THREADS && count % 4 == 0)?;
        Some(Schedule::Quads(count / 4))
    }

    fn transposed(&self, ir: &Arena) -> Option<Schedule> {
        let written = *self.independent.last()?;
        (0..self.input_count).find_map(|input| {
            let axes = [written, self.maps[input].results().last()?.as_dimension()?];
            let fits = Number::of(self.operands[input].ty(ir).element_type_or_self()).is_ok_and(|it| it.bytes() <= 8);
            let is_across = axes[1] != written && self.uses(input, written);
            let batch = self.independent.iter().copied().filter(|axis| !axes.contains(axis)).collect();
            (fits && is_across && axes.iter().all(|&axis| self.has_at_least(&[axis], TURNED_TILE)))
                .then_some(Schedule::Transposed { input, axes, batch })
        })
    }

    fn tiles(&self, ir: &Arena) -> Option<Schedule> {
        // The body is repeated for each register, and runs on the rows that pad a tile too.
        const MOST_OPERATIONS: usize = 12;
        let body: Vec<Operation> = self.operation.body(ir).operations(ir).collect();
        let is_arithmetic = |it: &Operation| it.name(ir).starts_with("arith.") || it.name(ir) == "linalg.yield";
        let is_tiled = |value: &Value| {
            value.ty(ir).is_shaped() && Number::of(value.ty(ir).element_type_or_self()).is_ok_and(|it| it.bytes() <= 8)
        };
        let is_product = (self.input_count, self.operands.len()) == (2, 3) && self.operands.iter().all(is_tiled);
        if !is_product || body.len() > MOST_OPERATIONS || !body.iter().all(is_arithmetic) {
            return None;
        }
        let (batch, rest): (Vec<usize>, Vec<usize>) =
            self.independent.iter().partition(|&&axis| self.uses(0, axis) == self.uses(1, axis));
        let (rows, columns): (Vec<usize>, Vec<usize>) = rest.iter().partition(|&&axis| self.uses(0, axis));
        [&rows, &columns, &self.sequential].iter().all(|axes| self.has_at_least(axes, 16)).then_some(Schedule::Tiles {
            batch,
            rows,
            columns,
        })
    }

    fn reduction(&self, ir: &Arena) -> Option<Schedule> {
        let is_along_memory = (0..self.input_count).any(|input| self.reduces_innermost(input));
        let is_worthwhile = self.has_at_least(&self.sequential, THREADS / 2)
            && (is_along_memory || !self.has_at_least(&self.independent, FEW_RESULTS));
        let is_pure =
            self.operation.body(ir).operations(ir).all(|it| it.is_effect_free(ir) || it.name(ir) == "memref.load");
        if !is_worthwhile || !is_pure || self.outputs().len() > 4 {
            return None;
        }
        let combiners = self.outputs().map(|output| self.combiner(output, ir)).collect::<Option<_>>()?;
        let splits = match (self.count(&self.independent), self.count(&self.sequential)) {
            (Some(results), Some(length)) => {
                (length / SPLIT_LENGTH).min(FEW_RESULTS / results.max(1)).clamp(1, THREADS)
            }
            _ => 1,
        };
        Some(Schedule::Reduction { combiners, splits })
    }

    fn combiner(&self, output: usize, ir: &Arena) -> Option<Combiner> {
        let body = self.operation.body(ir);
        let (old, new) = (body.arguments(ir)[output], self.operation.yielded_values(ir)[output - self.input_count]);
        let operation = old.single_use(ir)?.operation;
        new.single_use(ir).filter(|_| operation.results(ir) == [new] && operation.parent_block(ir) == Some(body))?;
        let neutral = match (operation.name(ir), Operator::of(operation, ir)) {
            ("arith.addf", _) => Some("-0.0"),
            ("arith.mulf", _) => Some("1.0"),
            (_, Some(Operator::Add | Operator::Xor)) => Some("0"),
            (_, Some(Operator::Multiply)) => Some("1"),
            ("arith.minimumf" | "arith.maximumf" | "arith.minnumf" | "arith.maxnumf", _)
            | ("arith.minsi" | "arith.maxsi" | "arith.minui" | "arith.maxui" | "arith.andi" | "arith.ori", _) => None,
            _ => return None,
        };
        Some(Combiner { operation, neutral })
    }
}

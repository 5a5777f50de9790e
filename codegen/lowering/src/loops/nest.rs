//! What the transforms ask of a structured operation on memrefs: how it moves through memory, and what its loops allow.

use marlstone_arith::{ArithDialectOperation as Arith, MinSIOperation};
use marlstone_ir::{
    AffineExpr, AffineMap, Arena, DYNAMIC, MemRefType, Operation, Result, Value, ensure, interfaces::EffectKind,
};
use marlstone_memref::{AllocOperation, AllocaOperation, SubViewOperation};
use marlstone_support::{
    Mixed, MixedList, Slice, Structured, Tileable, TileableLoop, constant_integer, indexed_shape, step_along,
};

use crate::Emitter;

/// The iterations that a loop of unknown length is taken to have, which is enough for any decision to see it as long.
pub(super) const LONG: i64 = 1 << 16;

/// An index that is a sum of multiples of the loop counters.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct LinearIndex {
    /// What it gains for each step of each loop.
    pub(super) steps: Vec<i64>,
    /// Its value in the first iteration.
    pub(super) start: i64,
}

impl LinearIndex {
    /// Small enough that a sum of such multiples of moderate numbers cannot overflow.
    const LIMIT: u64 = 1 << 40;

    fn of(index: &AffineExpr, loop_count: usize) -> Option<Self> {
        let steps: Vec<i64> = (0..loop_count).map(|axis| step_along(index, axis)).collect::<Option<_>>()?;
        let start = index.evaluate(&vec![0; loop_count], &[])?;
        let is_small = steps.iter().chain([&start]).all(|number| number.unsigned_abs() < Self::LIMIT);
        is_small.then_some(Self { steps, start })
    }
}

/// How an operand's element changes as one loop advances.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Motion {
    Still,
    /// To its neighbour in memory.
    Adjacent,
    Scattered,
}

pub(super) struct Operand {
    pub(super) value: Value,
    pub(super) map: AffineMap,
    /// For each dimension, the index if it is linear.
    pub(super) indices: Vec<Option<LinearIndex>>,
    pub(super) is_memref: bool,
    pub(super) is_read: bool,
    pub(super) has_unit_stride: bool,
}

impl Operand {
    pub(super) fn motion(&self, axis: usize) -> Motion {
        let Some(dimension) = self.map.results().iter().position(|index| index.uses_dimension(axis)) else {
            return Motion::Still;
        };
        let is_last = dimension + 1 == self.indices.len();
        let steps_by_one = self.indices[dimension].as_ref().is_some_and(|index| index.steps[axis] == 1);
        if is_last && steps_by_one && self.has_unit_stride { Motion::Adjacent } else { Motion::Scattered }
    }
}

pub(super) struct Loop {
    pub(super) tiling: TileableLoop,
    /// Its length, if a type tells it.
    pub(super) size: Option<i64>,
    /// No less than its length, if anything is known of that.
    pub(super) size_bound: Option<i64>,
    /// All of its iterations update the same elements.
    pub(super) is_reduced: bool,
}

pub(super) struct Nest {
    pub(super) operation: Structured,
    pub(super) operands: Vec<Operand>,
    pub(super) input_count: usize,
    pub(super) loops: Vec<Loop>,
}

impl Nest {
    pub(super) fn new(operation: Structured, ir: &Arena) -> Result<Self> {
        ensure!(!operation.operand_types(ir).any(|ty| ty.is_tensor()), "it works on tensors, not on memrefs");
        let mut operands = Vec::new();
        for (position, (&value, map)) in operation.operands(ir).iter().zip(operation.indexing_maps(ir)).enumerate() {
            let memref = value.ty(ir).cast::<MemRefType>();
            let layout = memref.and_then(|ty| ty.strides_and_offset());
            operands.push(Operand {
                value,
                indices: map.results().iter().map(|index| LinearIndex::of(index, map.dimension_count())).collect(),
                map,
                is_memref: memref.is_some(),
                is_read: operation.reads_operand(ir, position),
                has_unit_stride: layout.is_some_and(|(strides, _)| strides.last() == Some(&1)),
            });
        }
        let input_count = operation.inputs(ir).len();
        let tileable = Tileable::of(*operation, ir).expect("a structured operation is tileable");
        let describe = |(axis, tiling): (usize, TileableLoop)| {
            let size = Some(indexed_shape(tiling.operand.ty(ir))[tiling.dimension]).filter(|&size| size != DYNAMIC);
            Loop {
                tiling,
                size,
                size_bound: size.or_else(|| tile_bound(tiling.operand, tiling.dimension, ir)),
                is_reduced: operands[input_count..].iter().all(|output| output.motion(axis) == Motion::Still),
            }
        };
        let loops = (tileable.loops)(*operation, ir).into_iter().enumerate().map(describe).collect();
        Ok(Self { operation, operands, input_count, loops })
    }

    pub(super) fn inputs(&self) -> &[Operand] {
        &self.operands[..self.input_count]
    }

    pub(super) fn outputs(&self) -> &[Operand] {
        &self.operands[self.input_count..]
    }

    pub(super) fn axes(&self) -> std::ops::Range<usize> {
        0..self.loops.len()
    }

    pub(super) fn is_independent(&self, axis: usize) -> bool {
        self.loops[axis].tiling.is_independent
    }

    pub(super) fn reduced_axes(&self) -> impl Iterator<Item = usize> + Clone {
        self.axes().filter(|&axis| self.loops[axis].is_reduced)
    }

    /// The most iterations that some loops have together.
    pub(super) fn iterations(&self, axes: impl IntoIterator<Item = usize>) -> i64 {
        axes.into_iter().map(|axis| self.loops[axis].size_bound.unwrap_or(LONG)).fold(1, i64::saturating_mul)
    }

    /// About how many simple operations one iteration takes. Arithmetic on indices does not count, since tiling adds some.
    pub(super) fn iteration_cost(&self, ir: &Arena) -> i64 {
        let body = self.operation.regions(ir)[0].walk(ir);
        let body = body.filter(|operation| !operation.result_types(ir).any(|ty| ty.is_index()));
        body.map(|operation| operation_cost(operation, ir)).sum::<i64>() + self.operands.len() as i64
    }

    /// Succeeds if only the order of the reduced loops shows in the result. Otherwise the nest must run as written.
    pub(super) fn require_regular(&self, ir: &Arena) -> Result<()> {
        ensure!(!self.outputs().is_empty(), "it has no output");
        for axis in self.axes() {
            ensure!(
                self.is_independent(axis) || self.loops[axis].is_reduced,
                "one of its loops is neither parallel nor a reduction in every output"
            );
        }
        for operation in self.operation.body(ir).operations(ir) {
            let only_reads = operation.all_effects(ir, |_, (kind, _)| kind == EffectKind::Read);
            let only_checks = operation.is::<marlstone_cf::AssertOperation>(ir);
            ensure!(
                only_reads || only_checks,
                "its body has '{}', whose effects must happen in order",
                operation.name(ir)
            );
        }
        Ok(())
    }

    /// Emits the length of each loop.
    pub(super) fn sizes(&self, emitter: &mut Emitter) -> Vec<Mixed> {
        self.loops.iter().map(|it| size_of(emitter, it.tiling.operand, it.tiling.dimension)).collect()
    }
}

/// About how many simple operations an operation takes on one element, leaving out those nested in it.
pub fn operation_cost(operation: Operation, ir: &Arena) -> i64 {
    let is_function = operation.definition(ir).dialect_name() == marlstone_math::DIALECT.name
        && !operation.is::<marlstone_math::FmaOperation>(ir);
    if is_function { 16 } else { 1 }
}

/// Whether an operation only computes, whatever its operands are.
pub(crate) fn cannot_fail(operation: Operation, ir: &Arena) -> bool {
    use Arith::*;
    let may_divide_by_zero = match Arith::of(operation, ir) {
        Some(DivSI(_) | DivUI(_) | CeilDivSI(_) | CeilDivUI(_) | FloorDivSI(_) | RemSI(_) | RemUI(_)) => {
            constant_integer(operation.operands(ir)[1], ir).is_none_or(|divisor| divisor == 0)
        }
        // By a zero to a negative power.
        _ => operation.is::<marlstone_math::IPowIOperation>(ir),
    };
    !may_divide_by_zero && operation.is_speculatable(ir) && operation.is_effect_free(ir)
}

/// The size of a dimension, taken from the operation that made the memref if that tells it.
pub(super) fn size_of(emitter: &mut Emitter, shaped: Value, dimension: usize) -> Mixed {
    slice_size(shaped, dimension, emitter).unwrap_or_else(|| emitter.size(shaped, dimension))
}

fn slice_size(shaped: Value, dimension: usize, ir: &Arena) -> Option<Mixed> {
    let maker = shaped.defining_operation(ir)?;
    if maker.is::<AllocOperation>(ir) || maker.is::<AllocaOperation>(ir) {
        return MixedList::new(indexed_shape(shaped.ty(ir)), maker.operand_field(ir, 0)).iter().nth(dimension);
    }
    let subview = maker.cast::<SubViewOperation>(ir)?;
    let sizes = Slice::of(*subview, ir).sizes;
    if sizes.statics.len() != indexed_shape(shaped.ty(ir)).len() {
        return None;
    }
    sizes.iter().nth(dimension)
}

/// The last tile of a loop may be short, so all have a dynamic size: the lesser of a constant and what remains.
fn tile_bound(shaped: Value, dimension: usize, ir: &Arena) -> Option<i64> {
    let Mixed::Dynamic(size) = slice_size(shaped, dimension, ir)? else { return None };
    size.defined_by::<MinSIOperation>(ir)?.operands(ir).iter().find_map(|&operand| constant_integer(operand, ir))
}

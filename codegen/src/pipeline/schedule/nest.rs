//! A structured operation as the scheduler sees it.

use marlstone_arith::{self as arith, IntegerPredicate};
use marlstone_ir::{AffineExpr, AffineMap, AffineOperator, Arena, Block, MemRefType, Value};
use marlstone_linalg::{IteratorType, Structured};
use marlstone_lowering::Emitter;
use marlstone_support::Mixed;

/// An index that is a sum of multiples of the loop counters.
#[derive(Clone, Debug)]
pub(crate) struct Linear {
    pub(crate) coefficients: Vec<i64>,
    pub(crate) constant: i64,
}

impl Linear {
    /// Small enough that no index into memory overflows.
    const LIMIT: u64 = 1 << 24;

    fn of(expression: &AffineExpr, loop_count: usize) -> Option<Self> {
        expression.try_fold(|node, operands: Option<(Self, Self)>| {
            let mut linear = Self { coefficients: vec![0; loop_count], constant: 0 };
            match (node, operands) {
                (AffineExpr::Constant(constant), _) => linear.constant = *constant,
                (AffineExpr::Dimension(position), _) => linear.coefficients[*position] = 1,
                (AffineExpr::Binary(binary), Some((left, right))) => {
                    let (own, other) = match binary.operator() {
                        AffineOperator::Add => (1, 1),
                        AffineOperator::Multiply => (binary.rhs().as_constant()?, 0),
                        _ => return None,
                    };
                    linear.constant = left.constant * own + right.constant * other;
                    linear.coefficients =
                        left.coefficients.iter().zip(&right.coefficients).map(|(l, r)| l * own + r * other).collect();
                }
                _ => return None,
            }
            let is_small =
                linear.coefficients.iter().chain([&linear.constant]).all(|it| it.unsigned_abs() < Self::LIMIT);
            is_small.then_some(linear)
        })
    }
}

/// How an operand's element changes as one loop advances.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Motion {
    Still,
    /// To its neighbour in memory.
    Adjacent,
    Scattered,
}

pub(super) struct Operand {
    pub(super) value: Value,
    pub(super) map: AffineMap,
    /// Present if every index is linear. They are then known to be in range.
    pub(super) indices: Option<Vec<Linear>>,
    pub(super) is_memref: bool,
    pub(super) is_read: bool,
    has_unit_stride: bool,
}

impl Operand {
    pub(super) fn motion(&self, axis: usize) -> Motion {
        let uses = |expression: &AffineExpr| expression.uses_dimension(axis);
        let is_adjacent = |indices: &Vec<Linear>| indices.last().is_some_and(|last| last.coefficients[axis] == 1);
        match self.map.results().iter().position(uses) {
            None => Motion::Still,
            Some(first)
                if first + 1 == self.map.result_count()
                    && self.has_unit_stride
                    && self.indices.as_ref().is_some_and(is_adjacent) =>
            {
                Motion::Adjacent
            }
            Some(_) => Motion::Scattered,
        }
    }
}

pub(super) struct Nest {
    pub(super) operation: Structured,
    pub(super) operands: Vec<Operand>,
    pub(super) input_count: usize,
    pub(super) sizes: Vec<Mixed>,
    pub(super) iterators: Vec<IteratorType>,
    pub(super) body: Block,
}

impl Nest {
    /// Emits the loops' sizes, and the checks that the operands are large enough for them.
    pub(super) fn new(emitter: &mut Emitter, operation: Structured) -> Self {
        let sizes =
            operation.loop_ranges(emitter).into_iter().map(|(operand, axis)| emitter.size(operand, axis)).collect();
        let (operands, iterators) = (operands_of(operation, emitter), operation.iterator_types(emitter));
        let nest = Self {
            operation,
            operands,
            input_count: operation.inputs(emitter).len(),
            sizes,
            iterators,
            body: operation.body(emitter),
        };
        for operand in nest.operands.iter().filter(|operand| operand.is_memref) {
            operand
                .indices
                .iter()
                .flatten()
                .enumerate()
                .for_each(|(axis, index)| nest.check(emitter, operand, axis, index));
        }
        nest
    }

    pub(super) fn outputs(&self) -> &[Operand] {
        &self.operands[self.input_count..]
    }

    pub(super) fn static_size(&self, axis: usize) -> Option<i64> {
        if let Mixed::Static(size) = self.sizes[axis] { Some(size) } else { None }
    }

    fn check(&self, e: &mut Emitter, operand: &Operand, axis: usize, index: &Linear) {
        let bound = e.size(operand.value, axis);
        if let Some(loop_size) = operand.map.results()[axis].as_dimension().map(|position| self.sizes[position]) {
            if loop_size != bound {
                let [loop_size, bound] = [loop_size, bound].map(|size| e.value(size));
                let agree = e.compare(IntegerPredicate::Equal, loop_size, bound);
                e.assert(agree, "the sizes of the operands do not agree");
            }
            return;
        }
        let (mut least, mut most) = (Mixed::Static(index.constant), Mixed::Static(index.constant));
        for (&coefficient, &size) in index.coefficients.iter().zip(&self.sizes).filter(|it| *it.0 != 0) {
            let last = e.add(size, Mixed::Static(-1));
            let reach = e.multiply(last, Mixed::Static(coefficient));
            let end = if coefficient < 0 { &mut least } else { &mut most };
            *end = e.add(*end, reach);
        }
        if matches!((least, most, bound), (Mixed::Static(0..), Mixed::Static(most), Mixed::Static(bound)) if most < bound)
        {
            return;
        }
        let ([least, most, bound], zero) = ([least, most, bound].map(|it| e.value(it)), e.index(0));
        let inside = [
            e.compare(IntegerPredicate::SignedGreaterOrEqual, least, zero),
            e.compare(IntegerPredicate::SignedLess, most, bound),
        ];
        let mut is_safe = e.apply::<arith::AndIOperation>(&inside);
        for size in e.values(&self.sizes) {
            let is_empty = e.compare(IntegerPredicate::Equal, size, zero);
            is_safe = e.apply::<arith::OrIOperation>(&[is_safe, is_empty]);
        }
        e.assert(is_safe, "an operand is too small for its indexing map");
    }
}

fn operands_of(operation: Structured, ir: &Arena) -> Vec<Operand> {
    let operand = |(position, (&value, map)): (usize, (&Value, AffineMap))| {
        let memref = value.ty(ir).cast::<MemRefType>();
        let is_read = operation.reads_operand(ir, position);
        let indices = map.results().iter().map(|index| Linear::of(index, map.dimension_count())).collect();
        let has_unit_stride =
            memref.and_then(|ty| ty.strides_and_offset()).is_some_and(|(strides, _)| strides.last() == Some(&1));
        Operand { value, map, indices, is_memref: memref.is_some(), is_read, has_unit_stride }
    };
    operation.operands(ir).iter().zip(operation.indexing_maps(ir)).enumerate().map(operand).collect()
}

//! Reductions and products.

use marlstone_ir::{
    Arena, Operation, Result, Value, bail_unsupported,
    definition::AttributeKind,
    ensure_supported,
    kinds::{ArrayOf, Map},
};
use marlstone_vector::{CombiningKind, ScanOperation};

use super::{Masking, indices, integers, position, shape_of};
use crate::translate::{
    Translator,
    code::Reg,
    primitives::{Float, Integer, Primitive},
    representation::{Numbers, Parts, Scalar},
};

/// A contraction is unrolled into this many products at most.
const MOST_PRODUCTS: i64 = 1 << 18;

/// What combines an operation's lanes, and their type.
#[derive(Clone, Copy)]
struct Combiner(Primitive, Scalar);

impl Combiner {
    fn of(operation: Operation, ir: &Arena) -> Result<Self> {
        let scalar = Numbers::of(operation.results(ir)[0].ty(ir))?.scalar;
        let kind = operation.attribute(ir, "kind").and_then(CombiningKind::decode).unwrap_or(CombiningKind::Add);
        Ok(Self::new(kind, scalar))
    }

    fn new(kind: CombiningKind, scalar: Scalar) -> Self {
        use {
            CombiningKind as Kind,
            Primitive::{Float as F, Integer as I},
        };
        let is_integer = matches!(scalar, Scalar::Integer(_));
        let primitive = match kind {
            Kind::Add => {
                if is_integer {
                    I(Integer::Add)
                } else {
                    F(Float::Add)
                }
            }
            Kind::Mul => {
                if is_integer {
                    I(Integer::Multiply)
                } else {
                    F(Float::Multiply)
                }
            }
            Kind::MinUI | Kind::MinSI => I(Integer::Minimum(kind == Kind::MinSI)),
            Kind::MaxUI | Kind::MaxSI => I(Integer::Maximum(kind == Kind::MaxSI)),
            Kind::MinNumF => F(Float::MinimumNumber),
            Kind::MaxNumF => F(Float::MaximumNumber),
            Kind::MinimumF => F(Float::Minimum),
            Kind::MaximumF => F(Float::Maximum),
            Kind::And => I(Integer::And),
            Kind::Or => I(Integer::Or),
            Kind::Xor => I(Integer::Xor),
            _ => unreachable!("`{kind}` has no primitive"),
        };
        Self(primitive, scalar)
    }
}

impl Translator<'_, '_, '_> {
    fn combine(&mut self, Combiner(primitive, scalar): Combiner, x: Reg, y: Reg) -> Reg {
        self.apply(primitive, scalar, scalar, &[x, y])
    }

    /// Combines `x` into `total` if the lane is enabled.
    fn accumulate(&mut self, combiner: Combiner, total: &mut Reg, x: Reg, is_enabled: Reg) {
        *total = self.code.select(is_enabled, self.combine(combiner, *total, x), *total);
    }

    /// `vector.reduction` and `vector.multi_reduction`, in the order of the lanes.
    pub(super) fn reduction(&mut self, operation: Operation, masking: Option<Masking>) -> Result<Parts> {
        let (ir, combiner) = (self.ir, Combiner::of(operation, self.ir)?);
        let operands = operation.operands(ir);
        let (source, shape) = (self.lanes(operands[0])?, shape_of(operands[0], ir));
        let mask = self.mask_lanes(masking.map(|it| it.mask), source.len())?;
        let (kept_shape, dropped) = (shape_of(operation.results(ir)[0], ir), integers(operation, ir, "reduction_dims"));
        let mut totals = match operands.get(1) {
            Some(&initial) => self.lanes(initial)?,
            None => Parts::from_elem(self.neutral(combiner), 1),
        };
        for ((index, lane), is_enabled) in indices(shape).zip(source).zip(mask) {
            let kept = index.into_iter().zip(0..).filter(|(_, axis)| !dropped.contains(axis)).map(|it| it.0);
            self.accumulate(combiner, &mut totals[position(kept_shape, kept)], lane, is_enabled);
        }
        Ok(totals)
    }

    /// What a reduction of no lanes gives.
    fn neutral(&self, Combiner(primitive, scalar): Combiner) -> Reg {
        let (code, ones) = (self.code, u64::MAX >> (64 - scalar.width()));
        let zero = code.bits(scalar.register(), 0);
        match primitive {
            Primitive::Float(Float::Multiply) => code.float(zero, 1.0),
            Primitive::Float(Float::Minimum) => code.float(zero, f64::INFINITY),
            Primitive::Float(Float::Maximum) => code.float(zero, f64::NEG_INFINITY),
            Primitive::Float(Float::MinimumNumber | Float::MaximumNumber) => code.float(zero, f64::NAN),
            Primitive::Integer(Integer::Multiply) => code.integer(zero, 1),
            Primitive::Integer(Integer::And | Integer::Minimum(false)) => code.integer(zero, ones as i64),
            Primitive::Integer(Integer::Minimum(true)) => code.integer(zero, (ones >> 1) as i64),
            Primitive::Integer(Integer::Maximum(true)) => code.integer(zero, ((ones >> 1) + 1) as i64),
            _ => zero,
        }
    }

    pub(super) fn scan(&mut self, scan: ScanOperation) -> Result<()> {
        let (ir, combiner) = (self.ir, Combiner::of(*scan, self.ir)?);
        let (source, initial) = (scan.operands(ir)[0], scan.operands(ir)[1]);
        let (axis, is_inclusive, mut totals) =
            (scan.reduction_dim(ir) as usize, scan.inclusive(ir), self.lanes(initial)?);
        let (mut partial, mut lasts) = (Parts::new(), totals.clone());
        for (mut index, lane) in indices(shape_of(source, ir)).zip(self.lanes(source)?) {
            let is_first = index.remove(axis) == 0;
            let row = position(shape_of(initial, ir), index);
            let next = if is_inclusive && is_first { lane } else { self.combine(combiner, totals[row], lane) };
            lasts[row] = if is_inclusive { next } else { totals[row] };
            partial.push(lasts[row]);
            totals[row] = next;
        }
        self.bind_lanes(scan.results(ir)[0], &partial)?;
        self.bind_lanes(scan.results(ir)[1], &lasts)
    }

    /// The lanes of a factor, extended to the type of the result.
    fn factor(&mut self, value: Value, to: Scalar) -> Result<Parts> {
        let from = Numbers::of(value.ty(self.ir))?.scalar;
        Ok(self
            .lanes(value)?
            .into_iter()
            .map(|lane| if from == to { lane } else { self.code.convert(from, to, lane, true) })
            .collect())
    }

    pub(super) fn outer_product(&mut self, operation: Operation, masking: Option<Masking>) -> Result<Parts> {
        let (operands, combiner) = (operation.operands(self.ir), Combiner::of(operation, self.ir)?);
        let (left, right, times) =
            (self.lanes(operands[0])?, self.lanes(operands[1])?, Combiner::new(CombiningKind::Mul, combiner.1));
        let pairs = left.iter().flat_map(|&x| right.iter().map(move |&y| (x, y)));
        let products: Parts = pairs.map(|(x, y)| self.combine(times, x, y)).collect();
        let Some(&initial) = operands.get(2) else { return Ok(products) };
        let (mut totals, mask) = (self.lanes(initial)?, self.mask_lanes(masking.map(|it| it.mask), products.len())?);
        totals
            .iter_mut()
            .zip(products)
            .zip(mask)
            .for_each(|((total, product), is_enabled)| self.accumulate(combiner, total, product, is_enabled));
        Ok(totals)
    }

    pub(super) fn vector_contraction(&mut self, operation: Operation, masking: Option<Masking>) -> Result<Parts> {
        let (ir, combiner) = (self.ir, Combiner::of(operation, self.ir)?);
        let maps = operation.attribute(ir, "indexing_maps").and_then(ArrayOf::<Map>::decode).unwrap_or_default();
        let Some(axes) = maps.iter().map(|map| map.map().dimension_positions()).collect::<Option<Vec<_>>>() else {
            bail_unsupported!("needs maps that only select loops");
        };
        let (operands, mut space) = (operation.operands(ir), vec![1; maps[0].map().dimension_count()]);
        let shapes: Vec<&[i64]> = operands.iter().map(|&operand| shape_of(operand, ir)).collect();
        axes.iter()
            .zip(&shapes)
            .flat_map(|(axes, &shape)| axes.iter().zip(shape))
            .for_each(|(&axis, &size)| space[axis] = size);
        let count = space.iter().product::<i64>();
        ensure_supported!(
            count <= MOST_PRODUCTS,
            "has {count} products, but at most {MOST_PRODUCTS} can be unrolled; use linalg for large ones"
        );
        let (left, right, mut totals) =
            (self.factor(operands[0], combiner.1)?, self.factor(operands[1], combiner.1)?, self.lanes(operands[2])?);
        for (index, is_enabled) in indices(&space).zip(self.mask_lanes(masking.map(|it| it.mask), count as usize)?) {
            let [x, y, total] =
                [0, 1, 2].map(|operand| position(shapes[operand], axes[operand].iter().map(|&axis| index[axis])));
            let product = self.combine(Combiner::new(CombiningKind::Mul, combiner.1), left[x], right[y]);
            self.accumulate(combiner, &mut totals[total], product, is_enabled);
        }
        Ok(totals)
    }
}

//! Reductions and products.

use marlstone_ir::{
    FloatAttribute, OperationView, Type, Value,
    definition::AttributeKind,
    kinds::{ArrayOf, Map},
    rewrite::require,
};
use marlstone_llvm::{self as llvm, FastmathFlags};
use marlstone_vector::{self as vector, CombiningKind};

use super::lanes::Lane;
use super::{Contraction, matrices};
use crate::{
    convert::llvm::{Llvm, Lowered, Rules},
    lanes::{indices, position, shape_of},
};

/// A contraction of more products is left as it is.
const MOST_PRODUCTS: i64 = 1 << 22;

pub(super) fn add(rules: &mut Rules) {
    rules.add_floats(|e, _: vector::FmaOperation, it| {
        Some(vec![e.yielding::<llvm::FMulAddOperation>(it, e.row_type())])
    });
    rules.add(|e, it: vector::ReductionOperation, operands| {
        is_computable(e)?;
        Some(vec![reduce(e, it.kind(e), operands[0], operands.get(1).copied())])
    });
    rules.add(outer_product);
    rules.add(contract);
}

/// The small floats become integers that only hold their bits.
fn is_computable(e: &Llvm) -> Option<()> {
    let mut elements = e.source.operand_types(e).map(Type::element_type_or_self);
    elements.all(|ty| !ty.is_float() || llvm::is_compatible(ty)).then_some(())
}

fn is_float(e: &Llvm, value: Value) -> bool {
    value.ty(e).element_type_or_self().is_float()
}

fn combine(e: &mut Llvm, kind: CombiningKind, left: Value, right: Value) -> Value {
    use CombiningKind::*;
    let apply = match (kind, is_float(e, left)) {
        (Add, true) => binary::<llvm::FAddOperation>,
        (Add, false) => binary::<llvm::AddOperation>,
        (Mul, true) => binary::<llvm::FMulOperation>,
        (Mul, false) => binary::<llvm::MulOperation>,
        (MinUI, _) => binary::<llvm::UMinOperation>,
        (MinSI, _) => binary::<llvm::SMinOperation>,
        (MaxUI, _) => binary::<llvm::UMaxOperation>,
        (MaxSI, _) => binary::<llvm::SMaxOperation>,
        (And, _) => binary::<llvm::AndOperation>,
        (Or, _) => binary::<llvm::OrOperation>,
        (Xor, _) => binary::<llvm::XOrOperation>,
        (MinNumF, _) => binary::<llvm::MinNumOperation>,
        (MaxNumF, _) => binary::<llvm::MaxNumOperation>,
        (MinimumF, _) => binary::<llvm::MinimumOperation>,
        _ => binary::<llvm::MaximumOperation>,
    };
    apply(e, left, right)
}

fn binary<V: OperationView>(e: &mut Llvm, left: Value, right: Value) -> Value {
    e.yielding::<V>(&[left, right], left.ty(e))
}

fn reduce(e: &mut Llvm, kind: CombiningKind, row: Value, start: Option<Value>) -> Value {
    use CombiningKind::*;
    let apply = match (kind, is_float(e, row)) {
        (Add, true) => return in_order::<llvm::VectorReduceFaddOperation>(e, row, start, -0.0),
        (Mul, true) => return in_order::<llvm::VectorReduceFmulOperation>(e, row, start, 1.0),
        (Add, false) => across::<llvm::VectorReduceAddOperation>,
        (Mul, false) => across::<llvm::VectorReduceMulOperation>,
        (MinUI, _) => across::<llvm::VectorReduceUminOperation>,
        (MinSI, _) => across::<llvm::VectorReduceSminOperation>,
        (MaxUI, _) => across::<llvm::VectorReduceUmaxOperation>,
        (MaxSI, _) => across::<llvm::VectorReduceSmaxOperation>,
        (And, _) => across::<llvm::VectorReduceAndOperation>,
        (Or, _) => across::<llvm::VectorReduceOrOperation>,
        (Xor, _) => across::<llvm::VectorReduceXorOperation>,
        (MinNumF, _) => across::<llvm::VectorReduceFminOperation>,
        (MaxNumF, _) => across::<llvm::VectorReduceFmaxOperation>,
        (MinimumF, _) => across::<llvm::VectorReduceFminimumOperation>,
        _ => across::<llvm::VectorReduceFmaximumOperation>,
    };
    let total = apply(e, row);
    start.map_or(total, |start| combine(e, kind, start, total))
}

fn across<V: OperationView>(e: &mut Llvm, row: Value) -> Value {
    e.like_source::<V>(&[row], row.ty(e).element_type_or_self())
}

fn in_order<V: OperationView>(e: &mut Llvm, row: Value, start: Option<Value>, neutral: f64) -> Value {
    let ty = row.ty(e).element_type_or_self();
    let start = start.unwrap_or_else(|| e.literal(ty, FloatAttribute::new(ty, neutral)));
    let total = e.like_source::<V>(&[start, row], ty);
    if let Some(reduction) = total.defining_operation(e).filter(|_| e.options.reassociates) {
        let flags = reduction.attribute(e, "fastmathFlags").and_then(FastmathFlags::decode);
        let flags = FastmathFlags::encode(e.context(), flags.unwrap_or(FastmathFlags::NONE) | FastmathFlags::REASSOC);
        reduction.set_attribute(e, "fastmathFlags", flags);
    }
    total
}

fn accumulate(e: &mut Llvm, kind: CombiningKind, [left, right]: [Value; 2], total: Value) -> Value {
    if kind == CombiningKind::Add && is_float(e, total) {
        return e.yielding::<llvm::FMulAddOperation>(&[left, right, total], total.ty(e));
    }
    let product = combine(e, CombiningKind::Mul, left, right);
    combine(e, kind, total, product)
}

fn outer_product(e: &mut Llvm, old: vector::OuterProductOperation, operands: &[Value]) -> Lowered {
    is_computable(e)?;
    // With a scalar on the right, it scales the vector on the left.
    let (scales, row) = match operands[1].ty(e).is_vector() {
        true => (e.lanes_of(operands[0]), operands[1]),
        false => (vec![Lane::Alone(operands[1])], operands[0]),
    };
    let totals = operands.get(2).map(|&totals| e.rows_of(totals));
    let product_row = |(index, scale): (usize, Lane)| {
        let scale = e.scalar(scale);
        let scales = e.splat(scale, row.ty(e));
        match &totals {
            Some(totals) => accumulate(e, old.kind(e), [scales, row], totals[index]),
            None => combine(e, CombiningKind::Mul, scales, row),
        }
    };
    let rows: Vec<Value> = scales.into_iter().enumerate().map(product_row).collect();
    Some(vec![e.with_rows(old.results(e)[0], &rows)])
}

/// The two factors of a contraction, and the loops over them.
struct Factors<'c> {
    lanes: [Vec<Lane>; 2],
    shapes: [&'c [i64]; 2],
    /// The loop of each dimension of the factors, and of the result.
    axes: Vec<Vec<usize>>,
    summed_axes: Vec<usize>,
    loop_count: usize,
    element: Type<'c>,
}

impl<'c> Factors<'c> {
    /// A row of each factor, with a lane for each pair of a place in the result and a term.
    fn rows(&self, e: &mut Llvm<'_, 'c>, pairs: &[(&[i64], &[i64])]) -> [Value; 2] {
        [0, 1].map(|side| self.row(e, side, pairs))
    }

    fn row(&self, e: &mut Llvm<'_, 'c>, side: usize, pairs: &[(&[i64], &[i64])]) -> Value {
        let lane = |&(place, term): &(&[i64], &[i64])| {
            let mut counters = vec![0; self.loop_count];
            for (&axis, &index) in self.axes[2].iter().zip(place).chain(self.summed_axes.iter().zip(term)) {
                counters[axis] = index;
            }
            self.lanes[side][position(self.shapes[side], self.axes[side].iter().map(|&axis| counters[axis]))]
        };
        let row = e.row(&pairs.iter().map(lane).collect::<Vec<_>>());
        match row.ty(e).with_element_type(self.element) {
            wide if wide == row.ty(e) => row,
            wide if self.element.is_float() => e.yielding::<llvm::FPExtOperation>(&[row], wide),
            wide => e.resize(row, wide, true),
        }
    }

    /// Whether the first factor is the same along a row of the result, and the second along a column.
    fn is_matrix_product(&self) -> bool {
        matches!(self.axes[2][..], [row, column] if !self.axes[0].contains(&column) && !self.axes[1].contains(&row))
    }

    /// The lanes of the matrix product. `places` are those of the result, whose rows have `columns` lanes.
    fn multiply(&self, e: &mut Llvm<'_, 'c>, places: &[Vec<i64>], terms: &[Vec<i64>], columns: usize) -> Vec<Lane> {
        let mut left = Vec::new();
        for place in places.iter().step_by(columns) {
            left.extend(terms.iter().map(|term| (&place[..], &term[..])));
        }
        let mut right = Vec::new();
        for term in terms {
            right.extend(places[..columns].iter().map(|place| (&place[..], &term[..])));
        }
        let flat = [self.row(e, 0, &left), self.row(e, 1, &right)];
        let product = matrices::multiply(e, flat, (places.len() / columns) as i64, terms.len() as i64, columns as i64);
        e.lanes_of(product)
    }
}

fn contract(e: &mut Llvm, old: vector::ContractOperation, operands: &[Value]) -> Lowered {
    e.has_few_lanes().and(is_computable(e))?;
    let maps = old.attribute(e, "indexing_maps").and_then(ArrayOf::<Map>::decode)?;
    let axes: Vec<Vec<usize>> = maps.iter().map(|map| map.map().dimension_positions()).collect::<Option<_>>()?;
    let shapes = [0, 1, 2].map(|operand| shape_of(old.operands(e)[operand], e));
    let mut sizes = vec![1; maps[0].map().dimension_count()];
    for (&axis, &size) in axes.iter().zip(shapes).flat_map(|(axes, shape)| axes.iter().zip(shape)) {
        sizes[axis] = size;
    }
    sizes.iter().try_fold(1_i64, |count, &size| count.checked_mul(size)).filter(|&count| count <= MOST_PRODUCTS)?;
    let result = old.results(e)[0];
    let element = e.row_type().element_type_or_self();
    require(old.operand_types(e).all(|ty| ty.element_type_or_self().is_float() == element.is_float()))?;

    let summed_axes: Vec<usize> = (0..sizes.len()).filter(|axis| !axes[2].contains(axis)).collect();
    let terms: Vec<Vec<i64>> = indices(&summed_axes.iter().map(|&axis| sizes[axis]).collect::<Vec<_>>()).collect();
    let places: Vec<Vec<i64>> = indices(shapes[2]).collect();
    let lanes = [0, 1].map(|side| e.lanes_of(operands[side]));
    let factors =
        Factors { lanes, shapes: [shapes[0], shapes[1]], axes, summed_axes, loop_count: sizes.len(), element };
    let kind = old.kind(e);

    let style = e.options.contraction;
    if style == Contraction::Intrinsic && kind == CombiningKind::Add && factors.is_matrix_product() {
        let columns = shapes[2][1] as usize;
        let (product, starts) = (factors.multiply(e, &places, &terms, columns), e.rows_of(operands[2]));
        let add_row = |(lanes, start): (&[Lane], Value)| {
            let row = e.row(lanes);
            combine(e, kind, start, row)
        };
        let rows: Vec<Value> = product.chunks(columns).zip(starts).map(add_row).collect();
        return Some(vec![e.with_rows(result, &rows)]);
    }
    let goes_by_rows = style == Contraction::ByRows || style == Contraction::Elementwise && terms.len() == 1;
    if let Some(&length) = shapes[2].last().filter(|_| goes_by_rows) {
        let totals = e.rows_of(operands[2]);
        let sum_row = |(places, start): (&[Vec<i64>], Value)| {
            terms.iter().fold(start, |total, term| {
                let rows = factors.rows(e, &places.iter().map(|place| (&place[..], &term[..])).collect::<Vec<_>>());
                accumulate(e, kind, rows, total)
            })
        };
        let rows: Vec<Value> = places.chunks(length as usize).zip(totals).map(sum_row).collect();
        return Some(vec![e.with_rows(result, &rows)]);
    }
    let starts = e.lanes_of(operands[2]);
    let dot = |(place, start): (&Vec<i64>, Lane)| {
        let [left, right] = factors.rows(e, &terms.iter().map(|term| (&place[..], &term[..])).collect::<Vec<_>>());
        let (products, start) = (combine(e, CombiningKind::Mul, left, right), e.scalar(start));
        Lane::Alone(reduce(e, kind, products, Some(start)))
    };
    let dots: Vec<Lane> = places.iter().zip(starts).map(dot).collect();
    Some(vec![e.with_lanes(result, &dots)])
}

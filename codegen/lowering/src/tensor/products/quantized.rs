//! Finds the product of bytes inside a product of wider integers.
//!
//! A quantized layer computes the sum of `(a - p) * (b - q)`, where `a` and `b` are bytes and `p` and `q` their zero
//! points. Exporters widen the bytes first, in the product or before it, and sum in i32 or i64. The ranges show that i32
//! does, and what is left is done in one of two ways, both exact:
//!
//! - With an instruction for unsigned times signed bytes, as `sum(a * b) - p * sum(b - q) - q * sum(a)`. A byte of the other
//!   signedness is shifted by 128, along with its zero point.
//! - Otherwise the differences are stored as i16.

use hashbrown::HashMap;
use marlstone_arith::{self as arith, ArithDialectOperation as Arith};
use marlstone_ir::{AffineExpr, AffineMap, Arena, Block, Mapping, Type, Value};
use marlstone_linalg::IteratorType;
use marlstone_support::{Structured, constant_integer};

use super::floats::convert;
use crate::{
    Emitter, Target,
    loops::{BodySlice, Packing, Reduction},
    tensor::{
        fuse::require_elementwise,
        nest::{Access, accesses, emit_generic, filler_of, rewritable, traced_sizes},
    },
};

/// So many products of differences of bytes cannot overflow i32.
const MOST_DEPTH: i64 = (1 << 31) / (510 * 510);

/// How a factor is stored.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Storage {
    UnsignedBytes,
    SignedBytes,
    /// Less their zero point.
    Words,
}

/// The tensors that earlier products have made, by the block, the byte that they hold, and its zero point.
pub(super) type Converted = HashMap<(Option<Block>, Value, Option<Value>, Storage), Value>;

/// A factor that is a byte less a zero point.
struct ByteFactor {
    /// The product's input.
    input: usize,
    /// The operation in whose body the byte and the zero point are: the product, or the producer of that input.
    owner: Structured,
    byte: Value,
    is_signed: bool,
    zero: Option<Value>,
}

/// Emits the product on narrow integers, and gives what stands for its result.
pub(super) fn multiply_bytes(
    reduction: &Reduction,
    packing: &Packing,
    target: &Target,
    converted: &mut Converted,
    ir: &mut Arena,
) -> Option<Value> {
    let nest = reduction.operation;
    let sum = reduction.step.result.defined_by::<arith::AddIOperation>(ir)?;
    let term = match *sum.operands(ir) {
        [addend, term] | [term, addend] if addend == reduction.partial => term,
        _ => return None,
    };
    let term = term.defined_by::<arith::MulIOperation>(ir)?;
    let sum_type = reduction.partial.ty(ir);
    let depth = reduction.depth.iter().try_fold(1_i64, |depth, &axis| depth.checked_mul(reduction.sizes[axis]?));
    let is_modular = sum_type.bit_width() == Some(32);
    if !is_modular && (sum_type.bit_width() != Some(64) || depth? > MOST_DEPTH) {
        return None;
    }
    let mut factors = [ByteFactor::of(nest, term.lhs(ir), ir)?, ByteFactor::of(nest, term.rhs(ir), ir)?];
    factors.sort_by_key(|factor| packing.inputs.contains(&factor.input));
    let [shared, packed] = factors;
    if packing.inputs != [packed.input] || shared.input == packed.input {
        return None;
    }

    let last_axis = reduction.maps[shared.input].results().last().and_then(AffineExpr::as_dimension);
    let has_groups = last_axis
        .is_some_and(|axis| reduction.depth.contains(&axis) && reduction.sizes[axis].is_some_and(|it| it % 4 == 0));
    let takes_bytes = target.dot_product_bits == 8 && has_groups;
    let storages = if takes_bytes { [Storage::UnsignedBytes, Storage::SignedBytes] } else { [Storage::Words; 2] };
    let e = &mut Emitter::before(ir, nest);
    let [left, right] = [(&shared, storages[0]), (&packed, storages[1])].map(|(factor, storage)| Access {
        operand: factor.store(e, nest, storage, converted),
        map: reduction.maps[factor.input].clone(),
    });

    let sums = Sums { reduction, result: accesses(nest, e).pop()? };
    let i32 = Type::i32(e.context());
    let widen = |e: &mut Emitter, x: Value, storage: Storage| extend(e, x, storage != Storage::UnsignedBytes);
    let mut terms = vec![sums.emit(e, [&left, &right], true, |e, [x, y]| {
        let factors = [widen(e, x, storages[0]), widen(e, y, storages[1])];
        e.apply::<arith::MulIOperation>(&factors)
    })];
    let mut weights = Vec::new();
    if takes_bytes {
        let [left_zero, right_zero] = [shared.zero_point(e, storages[0]), packed.zero_point(e, storages[1])];
        if !left_zero.is_zero(e) {
            weights.push(left_zero);
            terms.push(sums.emit(e, [&right, &left], false, |e, [y, _]| {
                let operands = [widen(e, y, storages[1]), right_zero];
                e.apply::<arith::SubIOperation>(&operands)
            }));
        }
        if !right_zero.is_zero(e) {
            weights.push(right_zero);
            terms.push(sums.emit(e, [&left, &right], false, |e, [x, _]| widen(e, x, storages[0])));
        }
    }

    let start = sums.result.operand;
    let starts_from_zero = filler_of(start, e).is_some_and(|filler| filler.is_zero(e));
    let is_parallel: Vec<bool> = (0..reduction.sizes.len()).map(|axis| !reduction.depth.contains(&axis)).collect();
    let without_depth =
        |access: &Access| Access { operand: access.operand, map: access.map.retain_dimensions(&is_parallel) };
    let output = without_depth(&sums.result);
    let inputs: Vec<Access> =
        terms.iter().map(without_depth).chain((!starts_from_zero).then(|| output.clone())).collect();
    let sizes = traced_sizes(e, start);
    let output = Access { operand: e.empty(&sizes, sum_type), ..output };
    let iterators = vec![IteratorType::Parallel; output.map.dimension_count()];
    let results = emit_generic(e, &inputs, &[output], iterators, |e, elements| {
        let mut total = elements[0];
        for (&weight, &sum) in weights.iter().zip(&elements[1..]) {
            let correction = e.apply::<arith::MulIOperation>(&[weight, sum]);
            total = e.apply::<arith::SubIOperation>(&[total, correction]);
        }
        if sum_type != i32 {
            total = e.yielding::<arith::ExtSIOperation>(&[total], sum_type);
        }
        vec![if starts_from_zero { total } else { e.apply::<arith::AddIOperation>(&[elements[terms.len()], total]) }]
    });
    Some(results[0])
}

/// As i32.
fn extend(e: &mut Emitter, x: Value, is_signed: bool) -> Value {
    let i32 = Type::i32(e.context());
    match x.ty(e).bit_width() {
        Some(32) => x,
        Some(33..) => e.yielding::<arith::TruncIOperation>(&[x], i32),
        _ if is_signed => e.yielding::<arith::ExtSIOperation>(&[x], i32),
        _ => e.yielding::<arith::ExtUIOperation>(&[x], i32),
    }
}

/// Emits sums in i32 over a product's depth.
struct Sums<'a> {
    reduction: &'a Reduction,
    result: Access,
}

impl Sums<'_> {
    /// Unless it is a product, the sum is over the first factor alone, and has only that one's parallel loops. The other
    /// then just tells the sizes of windows. The result's map is from the product's loops.
    fn emit(
        &self,
        e: &mut Emitter,
        factors: [&Access; 2],
        is_product: bool,
        term: impl FnOnce(&mut Emitter, [Value; 2]) -> Value,
    ) -> Access {
        let depth = &self.reduction.depth;
        let own = factors[0].map.used_dimensions();
        let is_kept: Vec<bool> = (0..own.len()).map(|axis| is_product || own[axis] || depth.contains(&axis)).collect();
        let counters: Vec<AffineExpr> =
            (0..own.len()).map(|axis| if is_kept[axis] { AffineExpr::dimension(axis) } else { 0.into() }).collect();
        let restricted = |access: &Access| {
            let map =
                access.map.with_results(access.map.results().iter().map(|it| it.replace_variables(&counters, &[])));
            Access { operand: access.operand, map: map.retain_dimensions(&is_kept) }
        };
        let is_sized = |&axis: &usize| factors[0].map.results().iter().any(|index| index.as_dimension() == Some(axis));
        let needs_both = is_product || !depth.iter().all(is_sized);
        let inputs: Vec<Access> = factors[..1 + usize::from(needs_both)].iter().copied().map(restricted).collect();

        let dimensions = self.result.map.results().iter().zip(traced_sizes(e, self.result.operand));
        let (indices, sizes): (Vec<&AffineExpr>, Vec<_>) =
            dimensions.filter(|(it, _)| it.as_dimension().is_none_or(|axis| is_kept[axis])).unzip();
        let zero = e.integer(Type::i32(e.context()), 0);
        let map: AffineMap = self.result.map.with_results(indices.into_iter().cloned());
        let output = restricted(&Access { operand: e.filled(&sizes, zero), map: map.clone() });
        let iterators = self.reduction.operation.iterator_types(e).into_iter().zip(&is_kept);
        let iterators = iterators.filter(|&(_, &is_kept)| is_kept).map(|(iterator, _)| iterator).collect();
        let results = emit_generic(e, &inputs, &[output], iterators, |e, elements| {
            let operands = [elements[inputs.len()], term(e, [elements[0], elements[1]])];
            vec![e.apply::<arith::AddIOperation>(&operands)]
        });
        Access { operand: results[0], map }
    }
}

/// What a value is the extension of, by value, as long as that is wider than a byte.
fn before_extensions(mut value: Value, ir: &Arena) -> Value {
    while let Some(extension) = value.defined_by::<arith::ExtSIOperation>(ir)
        && extension.operands(ir)[0].ty(ir).bit_width() >= Some(16)
    {
        value = extension.operands(ir)[0];
    }
    value
}

/// The byte that a value is the extension of, and whether it is signed.
fn extended_byte(value: Value, ir: &Arena) -> Option<(Value, bool)> {
    let extension = before_extensions(value, ir).defining_operation(ir)?;
    let is_signed = match Arith::of(extension, ir)? {
        Arith::ExtSI(_) => true,
        Arith::ExtUI(_) => false,
        _ => return None,
    };
    let byte = extension.operands(ir)[0];
    (byte.ty(ir).bit_width() == Some(8)).then_some((byte, is_signed))
}

impl ByteFactor {
    fn of(product: Structured, factor: Value, ir: &Arena) -> Option<Self> {
        let input_of = |element: Value| product.body(ir).arguments(ir).iter().position(|&argument| argument == element);
        let factor = before_extensions(factor, ir);
        let (owner, factor, input) = match input_of(factor) {
            None => (product, factor, None),
            Some(input) => {
                let producer = rewritable(product.operands(ir)[input].defining_operation(ir)?, ir)?;
                require_elementwise(producer, ir)
                    .ok()
                    .filter(|()| !producer.reads_operand(ir, producer.inputs(ir).len()))?;
                (producer, before_extensions(producer.yielded_values(ir)[0], ir), Some(input))
            }
        };
        let (extended, zero) = match factor.defined_by::<arith::SubIOperation>(ir) {
            Some(difference) if factor.ty(ir).bit_width() >= Some(16) => (difference.lhs(ir), Some(difference.rhs(ir))),
            _ => (factor, None),
        };
        let (byte, is_signed) = extended_byte(extended, ir)?;
        let is_zero_point = |zero: Value| {
            let slice = BodySlice::new(owner, zero, &[], ir);
            let is_one_number = slice.counters.is_empty()
                && slice.operands.iter().all(|&it| owner.indexing_maps(ir)[it].result_count() == 0);
            let is_small = extended_byte(zero, ir).is_some()
                || constant_integer(zero, ir).is_some_and(|it| (-255..=255).contains(&it));
            is_one_number && is_small && slice.operations.iter().all(|&it| crate::loops::cannot_fail(it, ir))
        };
        let input = input.or_else(|| input_of(byte))?;
        (zero.is_none_or(is_zero_point) && product.operands(ir)[input].ty(ir).is_tensor()).then_some(Self {
            input,
            owner,
            byte,
            is_signed,
            zero,
        })
    }

    fn is_shifted(&self, storage: Storage) -> bool {
        storage != Storage::Words && self.is_signed != (storage == Storage::SignedBytes)
    }

    /// Emits the zero point of the stored bytes, as an i32.
    fn zero_point(&self, e: &mut Emitter, storage: Storage) -> Value {
        let i32 = Type::i32(e.context());
        let shift = if !self.is_shifted(storage) {
            0
        } else if self.is_signed {
            128
        } else {
            -128
        };
        let Some(zero) = self.zero else { return e.integer(i32, shift) };
        if let Some(zero) = constant_integer(zero, e) {
            return e.integer(i32, zero + shift);
        }
        let slice = BodySlice::new(self.owner, zero, &[], e);
        let mut mapping = Mapping::new();
        for &position in &slice.operands {
            let operand = self.owner.operands(e)[position];
            let number = if operand.ty(e).is_tensor() { e.load(operand, &[]) } else { operand };
            mapping.insert(self.owner.body(e).arguments(e)[position], number);
        }
        let zero = slice.emit(e, &mut mapping, None);
        let operands = [extend(e, zero, true), e.integer(i32, shift)];
        e.apply::<arith::AddIOperation>(&operands)
    }

    /// Emits the tensor that stands for the product's input.
    fn store(&self, e: &mut Emitter, product: Structured, storage: Storage, converted: &mut Converted) -> Value {
        let key = (product.parent_block(e), self.byte, self.zero, storage);
        if let Some(&tensor) = converted.get(&key) {
            return tensor;
        }
        let zero = (storage == Storage::Words).then(|| self.zero_point(e, storage));
        let element = Type::integer(e.context(), if storage == Storage::Words { 16 } else { 8 });
        let conversion = |e: &mut Emitter<'_, '_>, byte: Value| match zero {
            Some(zero) => {
                let operands = [extend(e, byte, self.is_signed), zero];
                let difference = e.apply::<arith::SubIOperation>(&operands);
                e.yielding::<arith::TruncIOperation>(&[difference], Type::integer(e.context(), 16))
            }
            None if self.is_shifted(storage) => {
                let operands = [byte, e.integer(byte.ty(e), -128)];
                e.apply::<arith::XOrIOperation>(&operands)
            }
            None => byte,
        };

        let operand = product.operands(e)[self.input];
        let tensor = if *self.owner != *product {
            self.recompute(e, operand, element, conversion)
        } else if zero.is_some() || self.is_shifted(storage) {
            convert(e, operand, element, conversion)
        } else {
            operand
        };
        converted.insert(key, tensor);
        tensor
    }

    /// Emits the producer of a tensor anew, up to the byte.
    fn recompute<'a, 'c>(
        &self,
        e: &mut Emitter<'a, 'c>,
        wide: Value,
        element: Type<'c>,
        conversion: impl FnOnce(&mut Emitter<'a, 'c>, Value) -> Value,
    ) -> Value {
        let mut inputs = accesses(self.owner, e);
        let output = inputs.pop().expect("a producer has an output");
        let sizes = traced_sizes(e, wide);
        let output = Access { operand: e.empty(&sizes, element), ..output };
        let slice = BodySlice::new(self.owner, self.byte, &[], e);
        let iterators = self.owner.iterator_types(e);
        emit_generic(e, &inputs, &[output], iterators, |e, elements| {
            let mut mapping = Mapping::new();
            mapping.insert_all(&self.owner.body(e).arguments(e)[..inputs.len()], &elements[..inputs.len()]);
            slice.counters.iter().for_each(|&counter| _ = e.insert_clone(*counter, &mut mapping));
            let byte = slice.emit(e, &mut mapping, None);
            vec![conversion(e, byte)]
        })[0]
    }
}

//! Packing and unpacking integers narrower than a byte with shifts of whole bytes or words.
//!
//! As for `vector.bitcast`, the first element lies in the lowest bits.

use marlstone_arith::{
    AndIOperation, ExtSIOperation, ExtUIOperation, OrIOperation, SIToFPOperation, ShLIOperation, ShRSIOperation,
    ShRUIOperation, TruncIOperation, UIToFPOperation,
};
use marlstone_ir::rewrite::{Matched, PatternSet, Rewriter, require};
use marlstone_ir::{Arena, Operation, OperationView, Type, Value};
use marlstone_lowering::Emitter;
use marlstone_vector::{BitCastOperation, DeinterleaveOperation, InterleaveOperation, TransposeOperation};

use super::shapes::{dimensions, with_dimensions};
use super::{constant, fixed, retyped, shuffle, transpose};
use crate::build;

/// Rewrites the extensions, truncations and transpositions of vectors of narrow integers.
pub fn add_narrow_type_patterns(patterns: &mut PatternSet) {
    for (root, is_signed) in [
        (ExtSIOperation::definition(), true),
        (SIToFPOperation::definition(), true),
        (ExtUIOperation::definition(), false),
        (UIToFPOperation::definition(), false),
    ] {
        patterns.add_for(root, move |extension, rewriter| {
            unpack_bytes(extension, is_signed, rewriter).or_else(|| extend_bit_cast(extension, is_signed, rewriter))
        });
    }
    patterns.add(pack_bytes).add(bit_cast_truncation).add(transpose_bytes);
}

/// The width of the integers in a vector.
fn lane_width(value: Value, ir: &Arena) -> Option<i64> {
    let element = build::element(value, ir);
    require(value.ty(ir).is_vector() && element.is_integer())?;
    element.bit_width().map(i64::from)
}

fn with_width(ty: Type<'_>, width: i64) -> Type<'_> {
    with_dimensions(Type::integer(ty.context(), width as u32), &dimensions(ty))
}

/// The type of the bytes that hold a vector, if each of its rows fills whole ones.
fn packed_type(ty: Type<'_>, width: i64) -> Option<Type<'_>> {
    let mut all = dimensions(ty);
    let last = all.last_mut().filter(|last| last.size % (8 / width) == 0)?;
    last.size /= 8 / width;
    Some(with_dimensions(Type::integer(ty.context(), 8), &all))
}

/// An operation on a vector and a constant, which has one number for all lanes or one for each.
fn with_constant<V: OperationView>(e: &mut Emitter, value: Value, numbers: &[i64]) -> Value {
    let ty = value.ty(e);
    let numbers = constant(e, ty, numbers);
    e.apply::<V>(&[value, numbers])
}

/// Some bits of each lane, extended to the whole lane.
fn field(e: &mut Emitter, mut value: Value, [start, width]: [i64; 2], is_signed: bool) -> Value {
    let lane = lane_width(value, e).expect("the caller has checked the type");
    let above = lane - start - width;
    if is_signed {
        if above > 0 {
            value = with_constant::<ShLIOperation>(e, value, &[above]);
        }
        return with_constant::<ShRSIOperation>(e, value, &[lane - width]);
    }
    if start > 0 {
        value = with_constant::<ShRUIOperation>(e, value, &[start]);
    }
    if above > 0 { with_constant::<AndIOperation>(e, value, &[(1 << width) - 1]) } else { value }
}

fn interleave(e: &mut Emitter, lhs: Value, rhs: Value) -> Value {
    InterleaveOperation::builder(e.location).lhs(lhs).rhs(rhs).build(e).result(e)
}

fn unpack_bytes(extension: Operation, is_signed: bool, rewriter: &mut Rewriter) -> Matched {
    let (source, ty) = (extension.operands(rewriter)[0], build::result(extension, rewriter).ty(rewriter));
    let width = lane_width(source, rewriter).filter(|width| matches!(width, 2 | 4))?;
    let packed =
        packed_type(ty, width).filter(|_| ty.element_type_or_self().bit_width().is_some_and(|it| it % 8 == 0))?;
    let e = &mut Emitter::before(rewriter, extension);
    let bytes = e.yielding::<BitCastOperation>(&[source], packed);
    let mut fields: Vec<Value> = (0..8 / width).map(|at| field(e, bytes, [at * width, width], is_signed)).collect();
    while fields.len() > 1 {
        let (low, high) = fields.split_at(fields.len() / 2);
        fields = low.iter().zip(high).map(|(&low, &high)| interleave(e, low, high)).collect();
    }
    let value = if fields[0].ty(e) == ty { fields[0] } else { build::result(retyped(e, extension, &fields, &[ty]), e) };
    rewriter.replace(extension, &[value])
}

fn pack_bytes(truncation: TruncIOperation, rewriter: &mut Rewriter) -> Matched {
    let (source, result) = (truncation.operands(rewriter)[0], build::result(*truncation, rewriter));
    require(lane_width(result, rewriter)? == 4 && lane_width(source, rewriter)? % 8 == 0)?;
    let ty = result.ty(rewriter);
    packed_type(ty, 4)?;
    let e = &mut Emitter::before(rewriter, truncation);
    let bytes = resize(e, source, 8, false);
    let halves = DeinterleaveOperation::builder(e.location).source(bytes).build(e);
    let (even, odd) = (halves.res1(e), halves.res2(e));
    let low = with_constant::<AndIOperation>(e, even, &[0xF]);
    let high = with_constant::<ShLIOperation>(e, odd, &[4]);
    let packed = e.apply::<OrIOperation>(&[low, high]);
    let value = e.yielding::<BitCastOperation>(&[packed], ty);
    rewriter.replace(truncation, &[value])
}

fn resize(e: &mut Emitter, value: Value, width: i64, is_signed: bool) -> Value {
    let ty = with_width(value.ty(e), width);
    match lane_width(value, e).cmp(&Some(width)) {
        std::cmp::Ordering::Equal => value,
        std::cmp::Ordering::Greater => e.yielding::<TruncIOperation>(&[value], ty),
        std::cmp::Ordering::Less if is_signed => e.yielding::<ExtSIOperation>(&[value], ty),
        std::cmp::Ordering::Less => e.yielding::<ExtUIOperation>(&[value], ty),
    }
}

fn transpose_bytes(transposition: TransposeOperation, rewriter: &mut Rewriter) -> Matched {
    let (source, order) = (transposition.vector(rewriter), transposition.permutation(rewriter));
    let width = lane_width(source, rewriter).filter(|&width| width < 8)?;
    let e = &mut Emitter::before(rewriter, transposition);
    let bytes = resize(e, source, 8, true);
    let transposed = transpose(e, bytes, order);
    let value = resize(e, transposed, width, true);
    rewriter.replace(transposition, &[value])
}

/// A bit cast of one dimension, from fields of one width to fields of another.
#[derive(Clone, Copy)]
struct Regrouping {
    from_width: i64,
    to_width: i64,
    /// The number of fields afterwards.
    count: i64,
}

impl Regrouping {
    fn of(cast: BitCastOperation, ir: &Arena) -> Option<Self> {
        let &[count] = fixed(cast.result(ir), ir)?.shape() else { return None };
        let (from_width, to_width) = (lane_width(cast.source(ir), ir)?, lane_width(cast.result(ir), ir)?);
        (from_width < 64 && to_width < 64).then_some(Self { from_width, to_width, count })
    }

    /// Takes lanes that each hold one old field in their low bits, and gives lanes that each hold one new field. Each
    /// round adds to every new field its next piece.
    fn emit(self, e: &mut Emitter, mut lanes: Value) -> Value {
        if lane_width(lanes, e) <= Some(self.to_width) {
            lanes = resize(e, lanes, (self.to_width as u64 + 1).next_power_of_two() as i64, false);
        }
        let mut filled = vec![0; self.count as usize];
        let mut result = None;
        while filled.iter().any(|&bits| bits < self.to_width) {
            let (mut sources, mut masks, mut starts) = (Vec::new(), Vec::new(), Vec::new());
            let places = filled.clone();
            for (position, bits) in (0..).zip(&mut filled) {
                let bit = if *bits < self.to_width { position * self.to_width + *bits } else { 0 };
                let start = bit % self.from_width;
                let length = (self.from_width - start).min(self.to_width - *bits);
                sources.push(bit / self.from_width);
                masks.push(i64::MAX >> (63 - length) << start);
                starts.push(start);
                *bits += length;
            }
            let pieces = shuffle(e, [lanes, lanes], &sources);
            let pieces = with_constant::<AndIOperation>(e, pieces, &masks);
            let pieces = with_constant::<ShRUIOperation>(e, pieces, &starts);
            let pieces = with_constant::<ShLIOperation>(e, pieces, &places);
            result = Some(result.map_or(pieces, |result| e.apply::<OrIOperation>(&[result, pieces])));
        }
        result.expect("a vector has at least one lane")
    }
}

fn bit_cast_truncation(cast: BitCastOperation, rewriter: &mut Rewriter) -> Matched {
    let wide = cast.source(rewriter).defined_by::<TruncIOperation>(rewriter)?.operands(rewriter)[0];
    let regrouping = Regrouping::of(cast, rewriter).filter(|it| it.to_width % 8 == 0)?;
    let e = &mut Emitter::before(rewriter, cast);
    let lanes = regrouping.emit(e, wide);
    let value = resize(e, lanes, regrouping.to_width, false);
    rewriter.replace(cast, &[value])
}

fn extend_bit_cast(extension: Operation, is_signed: bool, rewriter: &mut Rewriter) -> Matched {
    let cast = extension.operands(rewriter)[0].defined_by::<BitCastOperation>(rewriter)?;
    let width = lane_width(build::result(extension, rewriter), rewriter).filter(|width| width % 8 == 0)?;
    let (regrouping, source) = (Regrouping::of(cast, rewriter)?, cast.source(rewriter));
    let e = &mut Emitter::before(rewriter, extension);
    let mut lanes = regrouping.emit(e, source);
    if is_signed {
        lanes = field(e, lanes, [0, regrouping.to_width], true);
    }
    let value = resize(e, lanes, width, is_signed);
    rewriter.replace(extension, &[value])
}

//! Whether a loop means the same on vectors, and how long those are to be.
//!
//! On vectors, an access is made for all lanes before the next one is. That changes the order of two accesses only if the
//! later in the text lies a little further on in memory than the earlier. So that is what the guard rules out.

use hashbrown::HashSet;
use marlstone_arith::ArithDialectOperation as Arith;
use marlstone_ir::{
    Arena, Diagnostic, FloatFormat, MemRefType, Operation, Result, Traits, Type, Use, Value, bail, ensure,
};
use marlstone_math::MathDialectOperation as Math;
use marlstone_scf::IfOperation;

use super::{
    Loop,
    memory::{Role, Site},
    reductions::combiner_of,
};
use crate::{
    Target,
    loops::Combiner,
    scalar::{aliases::Access, only_computes, word_bits},
};

/// A body of so many operations on single registers is taken four times at once, or else twice.
const LIGHT_BODY: usize = 10;
const MODERATE_BODY: usize = 32;
/// A load that skips elements reads them all, and picks its own.
const MOST_STRIDE: i64 = 4;

/// Positions among the sites.
type Pairs = Vec<[usize; 2]>;

pub(super) struct Lanes {
    /// The lanes of the main loop.
    pub(super) long: i64,
    /// Those of the loop that takes what that leaves over.
    pub(super) short: i64,
    /// The second loop takes its last iterations under a mask, so nothing is left for the original.
    pub(super) masks_rest: bool,
    /// For each carried value that is no induction, and then for each accumulator.
    pub(super) combiners: Vec<Combiner>,
    /// The pairs of sites that must not meet at all.
    pub(super) disjoint: Pairs,
    /// Those whose second must not lie just beyond the first.
    pub(super) ordered: Pairs,
}

impl Lanes {
    pub(super) fn of(source: &Loop, target: &Target, ir: &Arena) -> Result<Self> {
        let memory = &source.memory;
        ensure!(target.vector_bits >= 128, "the target has no vectors");
        ensure!(memory.irregular.is_empty(), "an address does not change by a constant");
        for &operation in &source.operations {
            let is_handled = operation.has(ir, Traits::Terminator)
                || operation.is::<IfOperation>(ir)
                || Access::of(operation, ir).is_some()
                || source.assertions.iter().any(|&(assertion, _)| assertion == operation);
            ensure!(is_handled || only_computes(operation, ir), "its '{}' may fail", operation.name(ir));
        }
        let repeated: Vec<&Site> = memory.sites.iter().filter(|site| site.role == Role::Repeated).collect();
        let mut masks_rest = target.masked_bits > 0;
        for site in &repeated {
            let bits = stored_bits(site.access.value.ty(ir));
            let bits = bits.ok_or_else(|| {
                Diagnostic::error(format_args!("there are no vectors of {}", site.access.value.ty(ir)))
            })?;
            let stride = stride_of(site, source, ir);
            let is_near = stride.is_some_and(|it| it == -1 || !site.access.is_store && (2..=MOST_STRIDE).contains(&it));
            ensure!(
                stride == Some(1) || is_near && bits >= 32 && target.vector_bits > 128,
                "an access does not go from each element to the next"
            );
            let has_mask = target.masked_bits > 0 && bits >= target.masked_bits && stride == Some(1);
            let needs_mask = site.is_conditional && (site.access.is_store || site.access.memref.is_none());
            ensure!(has_mask || !needs_mask, "the target has no mask for an access under a condition");
            masks_rest &= has_mask;
        }

        let mut folds: Vec<(Value, Use)> = Vec::new();
        for position in source.irregular(ir) {
            folds.push((source.body.arguments(ir)[1 + position], Use { operation: source.end(ir), index: position }));
        }
        for accumulator in &memory.accumulators {
            let end = Use { operation: memory.sites[accumulator.store].access.operation, index: 0 };
            folds.push((memory.sites[accumulator.load].access.value, end));
        }
        let combiners: Option<Vec<Combiner>> =
            folds.iter().map(|&(first, end)| combiner_of(first, end, &source.operations, ir)).collect();
        let Some(combiners) = combiners else {
            bail!("it carries a value that is no reduction, or one of floats without the flag `reassoc`")
        };

        let stored = repeated.iter().filter(|site| site.access.is_store).map(|site| site.access.value);
        let mut roots: Vec<Value> =
            stored.chain(folds.iter().map(|(_, end)| end.operation.operands(ir)[end.index])).collect();
        ensure!(!roots.is_empty(), "it computes nothing");
        roots.extend(source.operations.iter().filter_map(|it| Some(it.cast::<IfOperation>(ir)?.condition(ir))));
        let work = Work::of(roots, source, target, ir)?;

        // The emitter for wide vectors gives a narrower element a lane of 32 bits.
        let lane_bits = if target.vector_bits > 128 { work.narrowest.max(32) } else { work.narrowest };
        let mut short = i64::from(target.vector_bits / lane_bits);
        let size = (work.operations + repeated.len()) * (work.widest.max(lane_bits) / lane_bits) as usize;
        let mut long = short
            * if size <= LIGHT_BODY {
                4
            } else if size <= MODERATE_BODY {
                2
            } else {
                1
            };
        let (disjoint, ordered, most_lanes) = dependences(source, ir)?;
        let most_lanes = most_lanes.min(source.constant_count(ir).unwrap_or(i64::MAX));
        while long > most_lanes {
            long /= 2;
        }
        short = short.min(long);
        ensure!(short * i64::from(lane_bits) >= 128, "at most {most_lanes} iterations can run at once");
        Ok(Self { long, short, masks_rest, combiners, disjoint, ordered })
    }
}

/// The bits of a number that fills its memory.
fn stored_bits(ty: Type) -> Option<u32> {
    let is_number = ty.is_signless_integer() || ty.is_float() && ty.bit_width() >= Some(16);
    if ty.is_index() { Some(64) } else { ty.bit_width().filter(|bits| is_number && matches!(bits, 8 | 16 | 32 | 64)) }
}

/// By how many elements an access moves on in each iteration, if it stays in one row.
pub(super) fn stride_of(site: &Site, source: &Loop, ir: &Arena) -> Option<i64> {
    let (&last, outer) = source.memory.clusters[site.cluster].steps.split_last()?;
    let Some(memref) = site.access.memref else {
        let bytes = i64::from(stored_bits(site.access.value.ty(ir))? / 8);
        return (last % bytes == 0).then_some(last / bytes);
    };
    let (strides, _) = memref.ty(ir).cast::<MemRefType>()?.strides_and_offset()?;
    (outer.iter().all(|&step| step == 0) && strides.last() == Some(&1)).then_some(last)
}

/// The pairs for [`Lanes::disjoint`] and [`Lanes::ordered`], and the most lanes that the known distances allow.
fn dependences(source: &Loop, ir: &Arena) -> Result<(Pairs, Pairs, i64)> {
    let memory = &source.memory;
    let conflict =
        |one: &Site, other: &Site| (one.access.is_store || other.access.is_store) && std::ptr::from_ref(one) < other;
    let too_many = || Diagnostic::error("too many of its accesses may overlap");
    let mut disjoint = Vec::new();
    let mut ordered = Vec::new();
    let mut most_lanes = i64::MAX;
    for pair in memory.pairs(conflict).ok_or_else(too_many)? {
        let [first, second] = pair.map(|position| &memory.sites[position]);
        let bits = [first, second].map(|site| stored_bits(site.access.value.ty(ir)));
        if first.role != Role::Repeated || second.role != Role::Repeated || bits[0] != bits[1] {
            ensure!(first.cluster != second.cluster, "it reads an element that it also accumulates in");
            disjoint.push(pair);
        } else if let Some(iterations) = iterations_between(first, second, source) {
            most_lanes = most_lanes.min(if iterations > 0 { iterations } else { i64::MAX });
        } else if [first, second].iter().all(|site| stride_of(site, source, ir) == Some(1)) {
            ordered.push(pair);
        } else {
            disjoint.push(pair);
        }
    }
    Ok((disjoint, ordered, most_lanes))
}

/// How many iterations the first site takes to reach where the second is, if that is a known whole number.
fn iterations_between(first: &Site, second: &Site, source: &Loop) -> Option<i64> {
    let ((own, own_outer), (theirs, their_outer)) =
        first.displacement.split_last().zip(second.displacement.split_last())?;
    let step = *source.memory.clusters[first.cluster].steps.last()?;
    (first.cluster == second.cluster && own_outer == their_outer && (theirs - own) % step == 0)
        .then(|| (theirs - own) / step)
}

/// What is computed on vectors.
struct Work {
    operations: usize,
    narrowest: u32,
    widest: u32,
}

impl Work {
    fn of(mut pending: Vec<Value>, source: &Loop, target: &Target, ir: &Arena) -> Result<Self> {
        let mut work = Self { operations: 0, narrowest: 64, widest: 8 };
        let mut seen = HashSet::new();
        while let Some(value) = pending.pop() {
            let ty = value.ty(ir);
            if !seen.insert(value) {
                continue;
            }
            if !ty.is_bool() {
                let bits =
                    stored_bits(ty).ok_or_else(|| Diagnostic::error(format_args!("there are no vectors of {ty}")))?;
                work.narrowest = work.narrowest.min(if ty.is_float() { bits.max(32) } else { bits });
                work.widest = work.widest.max(bits);
            }
            let Some(operation) = value.defining_operation(ir).filter(|_| !is_spread(value, source, ir)) else {
                continue;
            };
            if operation.is::<IfOperation>(ir) {
                let ends = operation.regions(ir).iter().filter_map(|arm| arm.entry_block(ir)?.last_operation(ir));
                pending.extend(ends.map(|end| end.operands(ir)[value.index(ir)]));
            } else if Access::of(operation, ir).is_none() {
                ensure!(
                    has_instruction(operation, target, ir),
                    "the target has no '{}' on vectors of {ty}",
                    operation.name(ir)
                );
                pending.extend(operation.operands(ir));
                work.operations += 1;
            }
        }
        Ok(work)
    }
}

/// Whether the lanes of a value follow from the first: they are all the same, or rise by a constant.
pub(super) fn is_spread(value: Value, source: &Loop, ir: &Arena) -> bool {
    let is_exact = |is_conditional: bool| !is_conditional && word_bits(value.ty(ir)) > Some(1);
    source.evolution.of(value).is_some_and(|steady| steady.step == 0 || is_exact(steady.is_conditional))
}

fn has_instruction(operation: Operation, target: &Target, ir: &Arena) -> bool {
    use Arith::*;
    let has_long = operation.operand_types(ir).chain(operation.result_types(ir)).any(|ty| word_bits(ty) == Some(64));
    let has_double = operation
        .operand_types(ir)
        .chain(operation.result_types(ir))
        .any(|ty| ty.float_format() == Some(FloatFormat::F64));
    // Only the instruction sets with the longest vectors have everything for lanes of 64 bits.
    let is_complete = target.vector_bits >= 512;
    match (Arith::of(operation, ir), Math::of(operation, ir)) {
        (
            Some(DivSI(_) | DivUI(_) | RemSI(_) | RemUI(_) | CeilDivSI(_) | CeilDivUI(_) | FloorDivSI(_) | RemF(_)),
            _,
        ) => false,
        (Some(MulI(_) | MinSI(_) | MaxSI(_) | MinUI(_) | MaxUI(_) | ShRSI(_)), _) | (_, Some(Math::AbsI(_))) => {
            is_complete || !has_long
        }
        (Some(SIToFP(_) | UIToFP(_) | FPToSI(_) | FPToUI(_)), _) => is_complete || !has_long && !has_double,
        (Some(_), _) => operation.has(ir, Traits::Elementwise) && operation.results(ir).len() == 1,
        (_, Some(Math::Exp(_) | Math::Log(_) | Math::Tanh(_) | Math::Erf(_) | Math::Erfc(_))) => !has_double,
        (_, Some(Math::Fma(_))) => target.has_fma,
        (_, Some(Math::AbsF(_) | Math::CopySign(_) | Math::Sqrt(_) | Math::Rsqrt(_))) => true,
        (_, math) => matches!(math, Some(Math::Floor(_) | Math::Ceil(_) | Math::Trunc(_) | Math::RoundEven(_))),
    }
}

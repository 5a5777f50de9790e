//! The products that a back end's matrix kernels compute.
//!
//! Such a product stays a structured operation, which the other passes leave alone. A kernel can overwrite its output, so
//! a zero fill before it is folded into its body, which then reads
//!
//! ```mlir
//! %depth = linalg.index 2 : index
//! %is_first = arith.cmpi eq, %depth, %c0 : index
//! %sum = arith.select %is_first, %zero, %out : f32
//! ```
//!
//! That means the same to any tool, and [`MatrixKernel::of`] recognises it by that meaning.

use marlstone_arith::{self as arith, IntegerPredicate};
use marlstone_ir::{
    Arena, FloatAttribute, FloatFormat, InsertionPoint, Operation, Traits, Value, interfaces::EffectKind,
};
use marlstone_linalg::IndexOperation;
use marlstone_math::FmaOperation;
use marlstone_memref::AllocOperation;
use marlstone_support::{Structured, constant_integer};

use super::{Extension, LinearIndex, Product, ProductLoop, interchange::replace_by_generic, nest::Nest};
use crate::Emitter;

/// Below these sizes of the matrix product, or this many products in all, the kernels' overhead outweighs them.
const LEAST_SIDE: i64 = 4;
const LEAST_PRODUCTS: i64 = 2048;
/// How many operations are looked at in search of a fill, so that the search takes constant time.
const FILL_SEARCH_LIMIT: usize = 32;

/// A large [`Product`] of f32 or f64 memrefs, with linear indices. Nothing is known of whether those are in range.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MatrixKernel {
    /// The left factor, the right factor and the output.
    pub operands: [KernelOperand; 3],
    /// For each loop, the memref and dimension that give its length.
    pub loops: Vec<(Value, usize)>,
    /// The output gains the negated products.
    pub is_negated: bool,
    /// The output's old elements count as zero. No reduced loop is empty then.
    pub overwrites: bool,
}

/// A memref of a [`MatrixKernel`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct KernelOperand {
    /// The operand.
    pub memref: Value,
    /// For each of its dimensions.
    pub indices: Vec<LinearIndex>,
}

impl MatrixKernel {
    /// The kernel for an operation, if it is worth one.
    pub fn of(operation: Structured, ir: &Arena) -> Option<Self> {
        let (product, addend) = Product::with_addend(operation, ir)?;
        let is_float = matches!(addend.ty(ir).float_format(), Some(FloatFormat::F32 | FloatFormat::F64));
        if !is_float || product.left.extension != Extension::None || product.right.extension != Extension::None {
            return None;
        }
        let nest = Nest::new(operation, ir).ok()?;
        let overwrites = addend != operation.body(ir).arguments(ir)[nest.input_count];
        if overwrites && !(has_static_depth(&nest) && starts_from_zero(&nest, addend, ir)) {
            return None;
        }

        let roles = product.loops(operation, ir);
        let side = |role| nest.iterations(nest.axes().filter(|&axis| roles[axis] == role));
        let is_large =
            [ProductLoop::Row, ProductLoop::Column, ProductLoop::Depth].map(side).iter().all(|&it| it >= LEAST_SIDE)
                && nest.iterations(nest.axes()) >= LEAST_PRODUCTS;
        if !is_large || !nest.outputs()[0].map.is_projected_permutation() {
            return None;
        }
        let operand = |position: usize| {
            let operand = &nest.operands[position];
            Some(KernelOperand {
                memref: operand.value,
                indices: operand.indices.iter().cloned().collect::<Option<_>>()?,
            })
        };
        Some(Self {
            operands: [operand(product.left.operand)?, operand(product.right.operand)?, operand(nest.input_count)?],
            loops: nest.loops.iter().map(|it| (it.tiling.operand, it.tiling.dimension)).collect(),
            is_negated: product.is_negated,
            overwrites,
        })
    }
}

fn has_static_depth(nest: &Nest) -> bool {
    nest.reduced_axes().all(|axis| nest.loops[axis].size.is_some_and(|size| size > 0))
}

/// Whether a value is zero while all reduced loops are in their first iteration, and the output's element otherwise.
fn starts_from_zero(nest: &Nest, addend: Value, ir: &Arena) -> bool {
    let old = nest.operation.body(ir).arguments(ir)[nest.input_count];
    let Some(choice) = addend.defined_by::<arith::SelectOperation>(ir) else { return false };
    let Some(test) = choice.condition(ir).defined_by::<arith::CmpIOperation>(ir) else { return false };
    if !is_zero(choice.true_value(ir), ir)
        || choice.false_value(ir) != old
        || test.predicate(ir) != IntegerPredicate::Equal
        || constant_integer(test.rhs(ir), ir) != Some(0)
    {
        return false;
    }
    let axis_of = |value: Value| {
        let counter = value.defined_by::<IndexOperation>(ir)?;
        (counter.parent_operation(ir) == Some(*nest.operation)).then(|| counter.dim(ir) as usize)
    };
    let mut axes = Vec::new();
    let mut rest = test.lhs(ir);
    while let Some(union) = rest.defined_by::<arith::OrIOperation>(ir) {
        axes.push(axis_of(union.rhs(ir)));
        rest = union.lhs(ir);
    }
    axes.push(axis_of(rest));
    axes.sort_unstable();
    axes.into_iter().eq(nest.reduced_axes().map(Some))
}

fn is_zero(value: Value, ir: &Arena) -> bool {
    let constant = value.defined_by::<arith::ConstantOperation>(ir).and_then(|it| it.attribute(ir, "value"));
    constant.and_then(|it| it.cast::<FloatAttribute>()).is_some_and(|it| it.value().is_zero())
}

/// Folds the zero fill of a kernel's output into its body, if there is one.
pub(super) fn absorb_zero_fill(operation: Structured, ir: &mut Arena) {
    let Ok(nest) = Nest::new(operation, ir) else { return };
    let output = nest.outputs()[0].value;
    let is_read_as_input = nest.inputs().iter().any(|input| input.value == output);
    if Product::of(operation, ir).is_none() || !has_static_depth(&nest) || is_read_as_input {
        return;
    }
    let last_writer = last_access_nearby(*operation, ir)
        .filter(|&access| is_zero_fill(access, output, ir))
        .or_else(|| last_user_of_allocation(output, *operation, ir).filter(|&user| is_zero_fill(user, output, ir)));
    let Some(fill) = last_writer else { return };
    fill.erase(ir);

    // A named operation has a fixed body.
    let operation = replace_by_generic(operation, operation.indexing_maps(ir), operation.iterator_types(ir), ir);
    let body = operation.body(ir);
    let old = body.arguments(ir)[nest.input_count];
    let location = operation.location(ir);
    let emitter = &mut Emitter::new(ir, InsertionPoint::Start(body), location);
    let counters: Vec<Value> = nest.reduced_axes().map(|axis| emitter.loop_index(axis)).collect();
    let union = counters.into_iter().reduce(|union, counter| emitter.apply::<arith::OrIOperation>(&[union, counter]));
    let first = emitter.index(0);
    let is_first = emitter.compare(IntegerPredicate::Equal, union.expect("a kernel has a depth"), first);
    let zero = emitter.float(old.ty(emitter), 0.0);
    let addend = emitter.apply::<arith::SelectOperation>(&[is_first, zero, old]);
    let choice = addend.defining_operation(ir);
    old.replace_uses_if(ir, addend, |user, _| Some(user.operation) != choice);
}

/// The nearest operation before `user` that does more than compute values and allocate.
fn last_access_nearby(user: Operation, ir: &Arena) -> Option<Operation> {
    let earlier = std::iter::successors(user.previous(ir), |operation| operation.previous(ir));
    earlier.take(FILL_SEARCH_LIMIT).find(|it| !it.all_effects(ir, |_, (kind, _)| kind == EffectKind::Allocate))
}

/// The last operation before `user` that uses an allocation, if nothing can have reached that by another name.
fn last_user_of_allocation(memref: Value, user: Operation, ir: &Arena) -> Option<Operation> {
    let block = memref.defined_by::<AllocOperation>(ir)?.parent_block(ir);
    if block != user.parent_block(ir) || memref.users(ir).nth(FILL_SEARCH_LIMIT).is_some() {
        return None;
    }
    let mut last: Option<Operation> = None;
    for other in memref.users(ir) {
        let position = other.ancestors(ir).find(|ancestor| ancestor.parent_block(ir) == block);
        let Some(position) = position.filter(|position| position.is_before(ir, user)) else { continue };
        if other.is::<marlstone_memref::DimOperation>(ir) {
            continue;
        }
        if other.has(ir, Traits::Terminator) || other.result_types(ir).any(|ty| ty.is_shaped()) {
            return None;
        }
        if last.is_none_or(|last| last.is_before(ir, position)) {
            last = Some(position);
        }
    }
    last
}

fn is_zero_fill(operation: Operation, output: Value, ir: &Arena) -> bool {
    let Some(fill) = Structured::of(operation, ir).filter(|fill| fill.outputs(ir) == [output]) else { return false };
    let element = fill.yielded_values(ir)[0];
    let position = fill.body(ir).arguments(ir).iter().position(|&argument| argument == element);
    is_zero(position.map_or(element, |position| fill.operands(ir)[position]), ir)
        && fill.body(ir).operations(ir).all(|nested| nested.is_effect_free(ir))
        && fill.indexing_maps(ir).last().is_some_and(|map| map.is_permutation())
}

/// Spells a product's `math.fma` as a multiplication and an addition, for a target on which rounding once is slow. The
/// rounding of a reduction is open anyway.
pub(super) fn split_multiply_add(operation: Structured, ir: &mut Arena) {
    let Some(product) = Product::of(operation, ir) else { return };
    let Some(fused) = operation.yielded_values(ir)[0].defined_by::<FmaOperation>(ir) else { return };
    if product.loops(operation, ir).contains(&ProductLoop::Depth) {
        let operands = fused.operands(ir).to_vec();
        let emitter = &mut Emitter::before(ir, fused);
        let term = emitter.apply::<arith::MulFOperation>(&operands[..2]);
        let sum = emitter.apply::<arith::AddFOperation>(&[operands[2], term]);
        fused.replace_with(ir, &[sum]);
    }
}

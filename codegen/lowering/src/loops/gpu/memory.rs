//! Rewrites operations on memory as the few that a GPU's host and its shaders have.

use marlstone_arith::{self as arith, IntegerPredicate};
use marlstone_func::FuncOperation;
use marlstone_gpu::{MemcpyOperation, MemsetOperation, WaitOperation};
use marlstone_ir::{Arena, ComplexType, InsertionPoint, MemRefType, Operation, Type, Value};
use marlstone_memref::{CopyOperation, GetGlobalOperation, ReinterpretCastOperation, ReshapeOperation};
use marlstone_support::Mixed;

use super::{is_kernel_code, launch::bounded_product};
use crate::{Emitter, SliceSpec, build::collect};

/// Leaves as a `memref.copy` only what the host can move as whole words, and makes a `linalg.generic` of every other
/// copy or fill. A `memref.reshape` becomes a checked `reinterpret_cast`, and globals are found outside all loops.
pub fn expand_memory_operations(root: Operation, ir: &mut Arena) {
    for operation in collect(root, ir, Some) {
        if let Some(copy) = operation.cast::<CopyOperation>(ir) {
            transfer(operation, copy.source(ir), copy.target(ir), ir);
        } else if let Some(copy) = operation.cast::<MemcpyOperation>(ir) {
            transfer(operation, copy.src(ir), copy.dst(ir), ir);
        } else if let Some(fill) = operation.cast::<MemsetOperation>(ir) {
            transfer(operation, fill.value(ir), fill.dst(ir), ir);
        } else if let Some(reshape) = operation.cast(ir) {
            expand_reshape(reshape, ir);
        } else if operation.is::<GetGlobalOperation>(ir) {
            hoist(operation, ir);
        }
    }
}

fn is_row_major_words(ty: Type) -> bool {
    let Some(memref) = ty.cast::<MemRefType>().filter(|it| it.has_identity_layout()) else { return false };
    let element = memref.element_type();
    element.is_index() || element.is::<ComplexType>() || element.bit_width().is_some_and(|bits| bits > 16)
}

fn transfer(operation: Operation, source: Value, target: Value, ir: &mut Arena) {
    let is_unranked = |value: Value| value.ty(ir).is_shaped() && value.ty(ir).shape().is_none();
    if is_unranked(source) || is_unranked(target) {
        return;
    }
    let is_plain = is_row_major_words(source.ty(ir)) && is_row_major_words(target.ty(ir));
    let is_for_host = is_plain && !is_kernel_code(operation, ir);
    let token_types: Vec<Type> = operation.result_types(ir).collect();
    let e = &mut Emitter::before(ir, operation);
    if is_for_host {
        e.copy(source, target);
    } else {
        e.pointwise(&[source], target, |_, elements| elements[0]);
    }
    let mut tokens = Vec::new();
    if !token_types.is_empty() {
        tokens = e.plain(WaitOperation::definition(), &[], &token_types).results(e).to_vec();
    }
    operation.replace_with(ir, &tokens);
}

fn expand_reshape(reshape: ReshapeOperation, ir: &mut Arena) {
    let source = reshape.source(ir);
    let shape = reshape.shape(ir);
    let ty = reshape.result(ir).ty(ir);
    let Some(fixed_sizes) = ty.shape().filter(|_| source.ty(ir).shape().is_some()) else { return };
    let e = &mut Emitter::before(ir, reshape);
    let mut given = Vec::new();
    for axis in 0..fixed_sizes.len() {
        let position = e.index(axis as i64);
        let mut size = e.load(shape, &[position]);
        if !size.ty(e).is_index() {
            size = e.yielding::<arith::IndexCastOperation>(&[size], position.ty(e));
        }
        given.push(Mixed::Dynamic(size));
    }
    let sizes = e.sizes_for(ty, &given);
    for (&size, &given) in sizes.iter().zip(&given) {
        assert_equal(e, size, given, "the shape is not that of the result's type");
    }
    // No buffer of a GPU has as many elements as the bound.
    let source_sizes = e.sizes(source);
    let old_count = bounded_product(e, &source_sizes);
    let new_count = bounded_product(e, &sizes);
    assert_equal(e, old_count, new_count, "the reshape changes the number of elements");

    let mut strides = vec![Mixed::Static(1); sizes.len()];
    for axis in (1..sizes.len()).rev() {
        strides[axis - 1] = e.multiply(strides[axis], sizes[axis]);
    }
    let layout = SliceSpec([vec![Mixed::Static(0)], sizes, strides]);
    let view = e.sliced(ReinterpretCastOperation::definition(), &[source], &layout, ty);
    reshape.replace_with(ir, &[view]);
}

fn assert_equal(e: &mut Emitter, left: Mixed, right: Mixed, message: &str) {
    if left != right {
        let [left, right] = [left, right].map(|it| e.value(it));
        let are_equal = e.compare(IntegerPredicate::Equal, left, right);
        e.assert(are_equal, message);
    }
}

/// Only the host can find a global, so it does so before any loop that may become a shader.
fn hoist(get: Operation, ir: &mut Arena) {
    let Some(function) = get.enclosing::<FuncOperation>(ir) else { return };
    let outermost = get.ancestors(ir).find(|it| it.parent_operation(ir) == Some(*function));
    if let Some(outermost) = outermost.filter(|&it| it != get) {
        get.move_to(ir, InsertionPoint::Before(outermost));
    }
}

//! Brings products, convolutions and pools into the form that their [kernels](crate::loops::emit_kernel) take.

mod ends;
mod floats;
mod quantized;
mod windows;

pub(crate) use ends::fuse_reduction_ends;
use hashbrown::HashMap;
use marlstone_ir::{Arena, Operation};
use marlstone_support::Structured;

use super::{
    constants::Constants,
    fuse::{fuse_producers, fuse_widenings, reshapes::split_products},
    nest::{isolated_operations, rewritable},
    sizes::in_dominance_order,
};
use crate::{
    Target,
    build::collect,
    loops::{Packing, Panels, Product, Reduction},
};

/// Calls `apply` for each product that is worth packing, in order.
fn for_each_product(
    root: Operation,
    ir: &mut Arena,
    target: &Target,
    mut apply: impl FnMut(Reduction, Packing, &mut Arena),
) {
    for function in isolated_operations(root, ir) {
        let constants = Constants::of(function, target, ir);
        let is_product = |operation: &Operation| {
            let reduction = rewritable(*operation, ir).and_then(|nest| Reduction::of(nest, ir));
            reduction.is_some_and(|reduction| reduction.start.is_none() && reduction.finish.is_none())
        };
        // Which operands are constant is asked first, since a change may give the handle of one to another value.
        let products: Vec<(Operation, Vec<bool>)> = (in_dominance_order(function, ir).into_iter().filter(is_product))
            .map(|product| (product, product.operands(ir).iter().map(|&operand| constants.contains(operand)).collect()))
            .collect();
        for (product, is_constant) in products {
            let nest = Some(product).filter(|it| it.is_alive(ir)).and_then(|it| rewritable(it, ir));
            let Some(reduction) = nest.and_then(|nest| Reduction::of(nest, ir)) else { continue };
            let is_constant = |value| product.operands(ir).iter().zip(&is_constant).any(|pair| pair == (&value, &true));
            if let Some(packing) = Packing::choose(&reduction, &is_constant, target, ir) {
                apply(reduction, packing, ir);
            }
        }
    }
}

/// `linalg-choose-product-types`: sums of 16-bit floats are kept in f32, and products of bytes in i32.
pub(crate) fn choose_product_types(root: Operation, ir: &mut Arena, target: &Target) {
    let mut converted = HashMap::new();
    let mut replaced = Vec::new();
    for_each_product(root, ir, target, |reduction, packing, ir| {
        let result = floats::widen_sums(&reduction, ir)
            .or_else(|| quantized::multiply_bytes(&reduction, &packing, target, &mut converted, ir));
        replaced.extend(result.map(|result| (reduction.operation, result)));
    });
    for (product, result) in replaced {
        product.replace_with(ir, &[result]);
    }
}

/// `gpu-prepare-products`: what the passes for a CPU's kernels do, but for the packing. Sums of 16-bit floats are kept in f32,
/// narrow factors are widened only as they are read, and reshapes of the results move out of the way of what follows.
pub(crate) fn prepare_unpacked_products(root: Operation, ir: &mut Arena) {
    let products = |ir: &Arena| collect(root, ir, |it| rewritable(it, ir).filter(|&it| Product::of(it, ir).is_some()));
    for product in products(ir) {
        if let Some(result) = Reduction::of(product, ir).and_then(|reduction| floats::widen_sums(&reduction, ir)) {
            product.replace_with(ir, &[result]);
        }
    }
    super::fuse::fuse_elementwise(root, ir);
    let weights = |product: Structured, ir: &Arena| {
        let factor = Product::of(product, ir)?.right.operand;
        Some(product.indexing_maps(ir).swap_remove(factor))
    };
    split_products(root, ir, weights);
    for product in products(ir) {
        fuse_widenings(product, ir);
    }
}

/// `linalg-pack-products`
pub(crate) fn pack_products(root: Operation, ir: &mut Arena, target: &Target) {
    let mut copies = Vec::new();
    for_each_product(root, ir, target, |reduction, packing, ir| {
        let reduction = floats::place_extensions(reduction, &packing, &mut copies, ir);
        copies.extend(packing.apply(&reduction, ir).1);
    });
    for copy in copies {
        fuse_producers(copy, ir);
    }
    windows::arrange_filters(root, ir);
    split_products(root, ir, |nest, ir| nest.indexing_maps(ir).into_iter().find(|map| Panels::of(map).is_some()));
}

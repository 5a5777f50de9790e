//! Products and reductions.

use marlstone_ir::definition::Enumeration;
use marlstone_ir::{Arena, Result, Value, bail, ensure};
use marlstone_support::shape_of;

use super::has_type;
use crate::shapes::{dimensions_of, vector_or_scalar};
use crate::{
    CombiningKind, ContractOperation, IteratorType, MultiReductionOperation, OuterProductOperation, ReductionOperation,
    ScanOperation,
};

fn combines(kind: CombiningKind, value: Value, ir: &Arena) -> Result<()> {
    let element = value.ty(ir).element_type_or_self();
    let name = || CombiningKind::CASES.name(kind.to_bits()).unwrap_or_default();
    ensure!(kind.applies_to(element), "cannot combine {element} with `{}`", name());
    Ok(())
}

pub(crate) fn contract(contract: ContractOperation, ir: &Arena) -> Result<()> {
    let element = contract.lhs(ir).ty(ir).element_type_or_self();
    ensure!(!element.is_integer() || element.is_signless_integer(), "needs signless integers, not {element}");
    let (maps, iterator_types) = (contract.indexing_maps(ir), contract.iterator_types(ir));
    ensure!(maps.len() == 3, "needs 3 indexing maps, but has {}", maps.len());
    let mut loops = Vec::new();
    for (map, &operand) in maps.iter().map(|map| map.map()).zip(contract.operands(ir)) {
        ensure!(map.dimension_count() == iterator_types.len(), "has {} loops, unlike {map}", iterator_types.len());
        ensure!(
            map.symbol_count() == 0 && map.is_projected_permutation(),
            "needs distinct loops as the results of {map}"
        );
        ensure!(map.result_count() == dimensions_of(operand, ir).len(), "cannot index {} with {map}", operand.ty(ir));
        loops.push(map.dimension_positions().unwrap_or_default());
    }

    let (lhs, rhs) = (shape_of(contract.lhs(ir), ir), shape_of(contract.rhs(ir), ir));
    let mut summed = 0;
    for (&position, &size) in loops[0].iter().zip(lhs) {
        if let Some(other) = loops[1].iter().position(|&it| it == position) {
            ensure!(rhs[other] == size, "has inputs of sizes {size} and {} in loop {position}", rhs[other]);
            summed += usize::from(iterator_types[position] == IteratorType::Reduction);
        }
    }
    ensure!(summed > 0, "needs a reduction that both inputs share");

    let (acc, result) = (contract.acc(ir), contract.result(ir));
    if summed == lhs.len() && summed == rhs.len() {
        ensure!(!acc.ty(ir).is_vector() && !result.ty(ir).is_vector(), "keeps no dimension, so it gives a scalar");
    } else {
        let Some(ranges) = contract.loop_dimensions(ir).into_iter().collect::<Option<Vec<_>>>() else {
            bail!("needs an input to use each loop");
        };
        let kept = loops[2].iter().map(|&position| ranges[position].0);
        ensure!(
            result.ty(ir).is_vector() && kept.clone().eq(shape_of(result, ir).iter().copied()),
            "needs its result to be a vector of shape {:?}",
            kept.collect::<Vec<_>>()
        );
        has_type("accumulator", acc.ty(ir), result.ty(ir))?;
    }
    combines(contract.kind(ir), result, ir)
}

pub(crate) fn multi_reduction(reduction: MultiReductionOperation, ir: &Arena) -> Result<()> {
    let (source, reduced) = (reduction.source(ir), reduction.reduction_dims(ir));
    let kept = (0..).zip(dimensions_of(source, ir)).filter(|(index, _)| !reduced.contains(index));
    let kept: Vec<_> = kept.map(|(_, dimension)| dimension).collect();
    has_type("result", reduction.dest(ir).ty(ir), vector_or_scalar(&kept, source.ty(ir).element_type_or_self()))
}

pub(crate) fn outer_product(product: OuterProductOperation, ir: &Arena) -> Result<()> {
    let (lhs, rhs) = (dimensions_of(product.lhs(ir), ir), dimensions_of(product.rhs(ir), ir));
    ensure!(
        lhs.len() == 1 && rhs.len() == usize::from(product.rhs(ir).ty(ir).is_vector()),
        "needs a vector of rank 1, and another or a scalar"
    );
    let sizes = lhs.iter().chain(&rhs).map(|(size, _)| size);
    ensure!(sizes.eq(shape_of(product.result(ir), ir)), "needs its result to have the sizes of its operands");
    ensure!(!matches!((lhs[0], &rhs[..]), ((_, true), [(_, false)])), "needs `rhs` to be scalable if `lhs` is");
    combines(product.kind(ir), product.result(ir), ir)
}

pub(crate) fn reduction(reduction: ReductionOperation, ir: &Arena) -> Result<()> {
    ensure!(shape_of(reduction.vector(ir), ir).len() <= 1, "needs a vector of rank 0 or 1");
    combines(reduction.kind(ir), reduction.dest(ir), ir)
}

pub(crate) fn scan(scan: ScanOperation, ir: &Arena) -> Result<()> {
    let (mut shape, dimension) = (shape_of(scan.source(ir), ir).to_vec(), scan.reduction_dim(ir));
    ensure!((0..shape.len() as i64).contains(&dimension), "scans dimension {dimension}, which its source lacks");
    shape.remove(dimension as usize);
    ensure!(shape_of(scan.initial_value(ir), ir) == shape, "needs an initial value of shape {shape:?}");
    combines(scan.kind(ir), scan.dest(ir), ir)
}

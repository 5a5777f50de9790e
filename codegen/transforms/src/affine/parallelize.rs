//! Rewriting an `affine.for` whose iterations are independent as an `affine.parallel`.

use marlstone_affine::{self as affine, Applied, ForOperation, ParallelOperation};
use marlstone_ir::interfaces::EffectKind;
use marlstone_ir::pass::{Transform, TypedOption};
use marlstone_ir::{
    AffineMapAttribute, Arena, DenseElementsAttribute, InsertionPoint, Operation, RankedTensorType, Result, Type, Value,
};
use marlstone_lowering::Emitter;

use super::reductions::reductions_of;
use crate::analysis::dependence::{Dependence, is_affine_transfer};
use crate::loop_like::{move_statements, terminator_of};

/// Whether no iteration of a loop touches memory that another writes. What the loop carries does not count.
pub fn has_independent_iterations(r#loop: ForOperation, ir: &Arena) -> bool {
    let is_understood = |operation: Operation| {
        let only_allocates = |effects: Vec<_>| effects.iter().all(|&(kind, _)| kind == EffectKind::Allocate);
        is_affine_transfer(operation, ir) || operation.own_effects(ir).is_some_and(only_allocates)
    };
    let counter = r#loop.induction_variable(ir);
    r#loop.walk(ir).all(is_understood)
        && !Dependence::within(*r#loop, ir).any(|(_, mut dependence)| dependence.may_go_forward([counter; 2]))
}

/// Replaces a loop by an `affine.parallel`. Its iterations must be independent, and it may carry only reductions.
pub fn parallelize(r#loop: ForOperation, ir: &mut Arena) -> Result<ParallelOperation> {
    let reductions =
        reductions_of(r#loop, ir).ok_or_else(|| r#loop.unsupported(ir, "carries a value that is no reduction"))?;
    if !reductions.iter().all(|reduction| affine::can_reduce(reduction.kind, reduction.term.ty(ir))) {
        return Err(r#loop.unsupported(ir, "has a reduction that an affine.parallel cannot have"));
    }
    if !has_independent_iterations(r#loop, ir) {
        return Err(r#loop.unsupported(ir, "has iterations that may depend on each other"));
    }
    let context = ir.context();
    let bounds = [r#loop.lower_bound(ir), r#loop.upper_bound(ir)].map(Applied::from);
    let maps = bounds.each_ref().map(|bound| AffineMapAttribute::new(context, bound.map()));
    let groups = bounds.each_ref().map(|bound| {
        let ty = RankedTensorType::new(&[1], Type::integer(context, 32), None);
        DenseElementsAttribute::from_i64s(ty, &[bound.results.len() as i64])
    });
    let types: Vec<Type> = r#loop.result_types(ir).collect();
    let e = &mut Emitter::before(ir, r#loop);
    let parallel = ParallelOperation::builder(e.location)
        .map_operands(&[bounds[0].operands(), bounds[1].operands()].concat())
        .reductions(reductions.iter().map(|reduction| reduction.kind).collect())
        .lower_bounds_map(maps[0])
        .lower_bounds_groups(groups[0])
        .upper_bounds_map(maps[1])
        .upper_bounds_groups(groups[1])
        .steps(vec![r#loop.step(e)])
        .results(&types)
        .build(e);
    let terms: Vec<Value> = reductions.iter().map(|reduction| reduction.term).collect();
    e.fill_region::<affine::YieldOperation>(parallel.region(e), &[Type::index(context)], |_, _| terms);
    let counter = parallel.region(ir).arguments(ir)[0];
    r#loop.induction_variable(ir).replace_all_uses_with(ir, counter);
    move_statements(r#loop, parallel, ir);

    // Each combiner leaves the loop, and joins the initial value to the reduction of the terms.
    let totals = terminator_of(r#loop, ir).operands(ir).to_vec();
    for (position, reduction) in reductions.iter().enumerate() {
        let operands = [r#loop.inits(ir)[position], parallel.results(ir)[position]];
        reduction.combiner.move_to(ir, InsertionPoint::Before(*r#loop));
        reduction.combiner.set_operands(ir, &operands);
    }
    r#loop.replace_with(ir, &totals);
    Ok(parallel)
}

/// `affine-parallelize`.
#[derive(Clone)]
pub(super) struct Parallelize {
    max_nested: u32,
    includes_reductions: bool,
}

impl Default for Parallelize {
    fn default() -> Self {
        Self { max_nested: u32::MAX, includes_reductions: false }
    }
}

impl Transform for Parallelize {
    const NAME: &str = "affine-parallelize";
    const SUMMARY: &str = "Rewrite each affine.for with independent iterations as affine.parallel";
    const ANCHOR: Option<&str> = Some("func.func");
    const IS_LOCAL: bool = true;
    const OPTIONS: &[TypedOption<Self>] = &[
        TypedOption::new("max-nested", "The most parallel loops in one nest", |it| &mut it.max_nested),
        TypedOption::new("parallel-reductions", "Include loops with reductions", |it| &mut it.includes_reductions),
    ];

    fn run(&self, root: Operation, ir: &mut Arena) -> Result<()> {
        let loops: Vec<ForOperation> = root.walk(ir).filter_map(|operation| operation.cast(ir)).collect();
        for r#loop in loops {
            let depth = r#loop.ancestors(ir).filter(|outer| outer.is::<ParallelOperation>(ir)).count();
            if depth < self.max_nested as usize
                && (self.includes_reductions || r#loop.inits(ir).is_empty())
                && let Err(refusal) = parallelize(r#loop, ir)
            {
                r#loop.remark(ir, refusal.message());
            }
        }
        Ok(())
    }
}

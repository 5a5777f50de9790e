//! The folds and canonicalization patterns.

use marlstone_ir::DYNAMIC;
use marlstone_ir::rewrite::prelude::*;
use marlstone_support::editing::folded_index;
use marlstone_support::{Mixed, constant_integer};

use crate::SparseTensorEncodingAttribute;
use crate::operations::*;

pub(crate) static FOLDS: &[Attachment] = folds! {
    ConvertOperation | ReorderCOOOperation => same_type,
    ReinterpretMapOperation => reinterpret,
    GetStorageSpecifierOperation => stored_field,
    LvlOperation => level_size,
    CrdTranslateOperation => translate,
};

pub(crate) static PATTERNS: &[Attachment] = patterns! { IterateOperation => [drop_unused_coordinates] };

/// The coordinates that a loop asks for follow the values that it carries, among its body's arguments.
fn drop_unused_coordinates(iterate: IterateOperation, rewriter: &mut Rewriter) -> Matched {
    let (body, old) = (iterate.region(rewriter).single_block(rewriter)?, iterate.crd_used_lvls(rewriter));
    let (mut new, mut index) = (old, iterate.init_args(rewriter).len());
    for level in (0..64).map(|level| 1_i64 << level).filter(|level| old & level != 0) {
        if body.arguments(rewriter)[index].is_used(rewriter) {
            index += 1;
        } else {
            body.erase_argument(rewriter, index);
            new &= !level;
        }
    }
    (new != old).then(|| iterate.set_crd_used_lvls(rewriter, new))
}

fn same_type<'c>(operation: Operation, ir: &Arena<'c>) -> Option<Folded<'c>> {
    let source = operation.operands(ir)[0];
    (source.ty(ir) == operation.results(ir)[0].ty(ir)).then(|| source.into())
}

fn reinterpret<'c>(outer: ReinterpretMapOperation, ir: &Arena<'c>) -> Option<Folded<'c>> {
    same_type(*outer, ir).or_else(|| {
        let origin = outer.source(ir).defined_by::<ReinterpretMapOperation>(ir)?.source(ir);
        (origin.ty(ir) == outer.dest(ir).ty(ir)).then(|| origin.into())
    })
}

fn stored_field<'c>(get: GetStorageSpecifierOperation, ir: &Arena<'c>) -> Option<Folded<'c>> {
    let setter = |specifier: Value| specifier.defined_by::<SetStorageSpecifierOperation>(ir);
    // In a graph region the chain can be a cycle.
    let mut chain = std::iter::successors(setter(get.specifier(ir)), |set| setter(set.specifier(ir))).take(1 << 16);
    let set = chain.find(|set| set.specifier_kind(ir) == get.specifier_kind(ir) && set.level(ir) == get.level(ir))?;
    Some(set.value(ir).into())
}

fn level_size<'c>(query: LvlOperation, ir: &Arena<'c>) -> Option<Folded<'c>> {
    let (ty, level) = (query.source(ir).ty(ir), usize::try_from(constant_integer(query.index(ir), ir)?).ok()?);
    let size = *SparseTensorEncodingAttribute::of(ty)?.level_shape(ty.shape()?).get(level)?;
    (size != DYNAMIC).then(|| folded_index(ir, Mixed::Static(size)))
}

fn translate<'c>(outer: CrdTranslateOperation, ir: &Arena<'c>) -> Option<Folded<'c>> {
    let (inputs, map) = (outer.in_crds(ir), outer.encoder(ir).dimensions_to_levels());
    if map.is_permutation() {
        let map = if outer.direction(ir) == crate::Direction::ToLevels { map } else { map.inverse_permutation()? };
        let values = map.dimension_positions()?.into_iter().map(|at| inputs.get(at).copied().map(Folded::from));
        return values.collect::<Option<_>>().map(Folded::Each);
    }
    let inner = inputs.first()?.defined_by::<CrdTranslateOperation>(ir)?;
    let undoes = inner.direction(ir) != outer.direction(ir) && inner.encoder(ir).dimensions_to_levels() == map;
    (undoes && inner.out_crds(ir) == inputs).then(|| Folded::values(inner.in_crds(ir)))
}

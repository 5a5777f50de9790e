//! Patterns about single elements.

use marlstone_arith::IndexCastOperation;
use marlstone_ir::rewrite::prelude::*;

use crate::operations::*;

pub(super) fn merge_bitcasts(cast: BitcastOperation, rewriter: &mut Rewriter) -> Matched {
    let source =
        cast.source(rewriter).defined_by::<BitcastOperation>(rewriter).filter(|&it| it != cast)?.source(rewriter);
    cast.set_source(rewriter, source);
    Some(())
}

pub(super) fn extract_before_cast(extract: ExtractOperation, rewriter: &mut Rewriter) -> Matched {
    let source = extract.tensor(rewriter).defined_by::<CastOperation>(rewriter)?.source(rewriter);
    source.ty(rewriter).shape().filter(|_| source != extract.tensor(rewriter))?;
    extract.set_tensor(rewriter, source);
    Some(())
}

/// One element of a generated tensor is one run of the generator.
pub(super) fn extract_generated(extract: ExtractOperation, rewriter: &mut Rewriter) -> Matched {
    let generate = extract.tensor(rewriter).defined_by::<GenerateOperation>(rewriter)?;
    require(generate.is_effect_free(rewriter) && !generate.contains(rewriter, *extract))?;
    let body = generate.body(rewriter).single_block(rewriter)?;
    let (terminator, mut mapping) = (body.terminator(rewriter)?, Mapping::new());
    mapping.insert_all(body.arguments(rewriter), extract.indices(rewriter));
    for operation in body.operations(rewriter).filter(|&it| it != terminator).collect::<Vec<_>>() {
        rewriter.insert_clone(operation, &mut mapping);
    }
    let value = mapping.value(terminator.operands(rewriter)[0]);
    rewriter.replace(extract, &[value])
}

pub(super) fn extract_before_index_cast(extract: ExtractOperation, rewriter: &mut Rewriter) -> Matched {
    let cast = extract.tensor(rewriter).defined_by::<IndexCastOperation>(rewriter)?;
    let (source, ty) = (cast.operands(rewriter)[0], extract.result(rewriter).ty(rewriter));
    let element =
        ExtractOperation::builder(extract.location(rewriter)).tensor(source).indices(extract.indices(rewriter));
    let element = element.build(rewriter).result(rewriter);
    let cast = rewriter.recreate(cast, &[element], &[ty]);
    rewriter.replace_with(extract, cast)
}

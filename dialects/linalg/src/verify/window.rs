//! Convolutions and pooling.

use marlstone_ir::{AffineExpr, AffineOperator, Arena, Operation, Result, bail, ensure};

use crate::{IteratorType, Structured};

/// How the input's indices use a loop.
#[derive(Clone, Copy, PartialEq)]
enum Use {
    Not,
    Alone,
    InWindow,
}

/// The maps slide a window over the input. A zero stride or dilation breaks that, and so may cached maps.
pub(crate) fn window(operation: Operation, ir: &Arena) -> Result<()> {
    let structured = Structured(operation);
    ensure!(structured.outputs(ir).len() == 1, "needs one output");
    let (maps, iterator_types) = (structured.indexing_maps(ir), structured.iterator_types(ir));
    let [input, filter, .., output] = &maps[..] else { bail!("needs maps for an input, a filter and an output") };
    let mut uses = vec![Use::Not; iterator_types.len()];
    for index in input.results() {
        let (terms, role) = match index.operands_of(AffineOperator::Add) {
            Some((position, offset)) => (vec![scaled_loop(position), scaled_loop(offset)], Use::InWindow),
            None => (vec![index.as_dimension()], Use::Alone),
        };
        for term in terms {
            match term.and_then(|position| uses.get_mut(position)) {
                Some(slot @ Use::Not) => *slot = role,
                _ => bail!("cannot slide a window with the index {index}"),
            }
        }
    }
    ensure!(
        filter.is_projected_permutation() && output.is_projected_permutation(),
        "needs each index of its filter and output to be a loop of its own"
    );
    for (position, (role, iterator_type)) in uses.into_iter().zip(iterator_types).enumerate() {
        let [in_filter, in_output] =
            [filter, output].map(|map| map.results().contains(&AffineExpr::dimension(position)));
        let has_purpose = match role {
            Use::Not => in_filter && in_output,
            Use::Alone => in_filter || in_output,
            Use::InWindow => in_filter != in_output,
        };
        ensure!(
            has_purpose && in_output == (iterator_type == IteratorType::Parallel),
            "uses loop {position} as neither a batch, a channel nor a position"
        );
    }
    Ok(())
}

fn scaled_loop(term: &AffineExpr) -> Option<usize> {
    term.with_constant(AffineOperator::Multiply).map_or(term, |(counter, _)| counter).as_dimension()
}

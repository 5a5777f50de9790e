//! `linalg-fold-into-elementwise`: a `linalg.elementwise` reads the source of a transposition through its own map.

use marlstone_ir::rewrite::prelude::*;
use marlstone_linalg::{ElementwiseOperation, Structured, TransposeOperation};

use crate::build::map_list;

pub(super) fn absorb_transposes(elementwise: ElementwiseOperation, rewriter: &mut Rewriter) -> Matched {
    let structured = Structured(*elementwise);
    let mut maps = structured.indexing_maps(rewriter);
    let mut matched = None;
    for (position, input) in structured.inputs(rewriter).to_vec().into_iter().enumerate() {
        let Some(transpose) = input.defined_by::<TransposeOperation>(rewriter) else { continue };
        let own = Structured(*transpose).indexing_maps(rewriter);
        let Some(loops_of_result) = own[1].inverse_permutation().filter(|_| maps[position].is_identity()) else {
            continue;
        };
        maps[position] = own[0].compose(&loops_of_result);
        let source = transpose.operands(rewriter)[0];
        elementwise.set_operand(rewriter, position, source);
        matched = Some(());
    }
    matched?;
    let maps = map_list(rewriter, maps);
    elementwise.set_attribute(rewriter, "indexing_maps", maps);
    Some(())
}

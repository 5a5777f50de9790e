//! Replacing one call with a copy of its callee's body.

use marlstone_ir::{
    Arena, Block, Builder, InsertionPoint, Location, Mapping, Operation, Region, Traits,
    interfaces::{AcceptsInlining, Call, Callable, Inlinable, InlinableIf, InliningSteps},
};
use marlstone_parser::MAX_NESTING;

/// How deeply regions nest in a region.
fn depth_of(region: Region, ir: &Arena) -> usize {
    let inner = |level: &Vec<Region>| {
        let regions: Vec<Region> =
            level.iter().flat_map(|it| it.operations(ir)).flat_map(|it| it.regions(ir)).copied().collect();
        Some(regions).filter(|regions| !regions.is_empty())
    };
    std::iter::successors(Some(vec![region]), inner).count()
}

fn is_legal(call: Operation, callee: Operation, ir: &Arena) -> Option<bool> {
    let (body, place, holder) = (callee.regions(ir)[0], call.parent_region(ir)?, call.parent_operation(ir)?);
    let arguments = call.values_of(ir, call.interface::<Call>(ir)?.arguments);
    let fits = arguments.iter().map(|it| it.ty(ir)).eq(body.entry_block(ir)?.argument_types(ir))
        && call.result_types(ir).eq((callee.interface::<Callable>(ir)?.result_types)(callee, ir));
    let is_straight =
        body.single_block(ir).and_then(|it| it.terminator(ir)).is_some_and(|it| it.has(ir, Traits::ReturnLike));
    let takes_branches = !holder.has(ir, Traits::SingleBlock)
        && holder.definition(ir).regions.iter().all(|field| field.constraint.admits_several_blocks());
    let may_move = |it: Operation| {
        it.is_registered(ir) && it.interface::<InlinableIf>(ir).is_none_or(|test| test.0(it, ir, place))
    };
    Some(
        fits && (is_straight || takes_branches)
            && [call, callee].iter().all(|it| it.attribute(ir, "no_inline").is_none())
            && call.interface::<InliningSteps>(ir).is_none_or(|steps| (steps.allows)(call, callee, ir))
            && !call.has(ir, Traits::Terminator)
            && !callee.contains(ir, call)
            && call.nearest_symbol_table(ir) == callee.nearest_symbol_table(ir)
            && !place.is_graph(ir)
            && holder.is_registered(ir)
            && holder.interface::<AcceptsInlining>(ir).is_none_or(|test| test.0(holder, ir, body))
            && body.walk(ir).all(may_move)
            && call.ancestors(ir).count() + depth_of(body, ir) < MAX_NESTING - 64,
    )
}

/// Replaces a call by a copy of its callee's body. Gives the operations that now stand for it, or `None` if it may not
/// be inlined.
pub fn inline_call(call: Operation, callee: Operation, ir: &mut Arena) -> Option<Vec<Operation>> {
    let branch = callee.interface::<Inlinable>(ir).filter(|_| is_legal(call, callee, ir) == Some(true))?.branch;
    let (body, site, block) = (callee.regions(ir)[0], call.location(ir), call.parent_block(ir)?);
    let mut mapping = Mapping::new();
    let steps = call.interface::<InliningSteps>(ir);
    let arguments = match steps {
        Some(steps) => (steps.pass_arguments)(call, callee, ir),
        None => call.values_of(ir, call.interface::<Call>(ir)?.arguments).to_vec(),
    };
    mapping.insert_all(body.arguments(ir), &arguments);
    let copy = ir.create_region();
    body.clone_blocks_to(ir, copy, &mut mapping);
    for operation in copy.walk(ir).collect::<Vec<_>>() {
        // Past this depth a location could not be read back, so it keeps only the innermost calls.
        if operation.location(ir).depth().max(site.depth()) < MAX_NESTING / 2 {
            operation.set_location(ir, Location::call_site(operation.location(ir), site));
        }
    }
    if let Some(steps) = steps {
        (steps.adapt_body)(call, callee, copy, &arguments, ir);
    }
    let is_return = |operation: &Operation| operation.has(ir, Traits::ReturnLike);
    let (returns, inlined): (Vec<_>, Vec<_>) = copy.operations(ir).partition(is_return);
    let blocks: Vec<Block> = copy.blocks(ir).collect();

    let (results, point) = if let ([_], &[exit]) = (blocks.as_slice(), returns.as_slice()) {
        let results = exit.operands(ir).to_vec();
        exit.erase(ir);
        (results, InsertionPoint::Before(call))
    } else {
        let (block, rest) = block.split_at(ir, call);
        call.result_types(ir).collect::<Vec<_>>().into_iter().for_each(|ty| _ = rest.add_argument(ir, ty, site));
        for exit in returns {
            let (values, location) = (exit.operands(ir).to_vec(), exit.location(ir));
            branch(&mut Builder::before(ir, exit), rest, &values, location);
            exit.erase(ir);
        }
        let place = block.parent_region(ir)?;
        blocks[1..].iter().for_each(|&inner| place.insert_block(ir, inner, Some(rest)));
        (rest.arguments(ir).to_vec(), InsertionPoint::End(block))
    };
    blocks[0].move_operations_to(ir, point);
    copy.erase(ir);
    call.replace_with(ir, &results);
    Some(inlined)
}

//! The arena's invariants under edits, and what is built on them.

use marlstone_ir::{
    Arena, Block, Context, Dominance, InsertionPoint, Location, Mapping, Operation, OperationState, Type, Value,
    builtin::ModuleOperation,
};

fn create<'c>(ir: &mut Arena<'c>, operands: &[Value], successors: &[Block]) -> Operation {
    let mut state = OperationState::named("test.any", Location::unknown(ir.context()));
    state.add_operands(operands);
    state.add_results(&[Type::i32(ir.context())]);
    successors.iter().for_each(|&block| state.add_successor(block));
    ir.create_operation(&state)
}

/// A xorshift generator of numbers below a bound.
fn numbers(mut state: u64) -> impl FnMut(usize) -> usize {
    move |bound| {
        state ^= state << 13;
        state ^= state >> 7;
        state ^= state << 17;
        (state >> 16) as usize % bound
    }
}

#[test]
fn random_edits_keep_order_and_use_lists() {
    let context = Context::new();
    let (mut ir, mut below) = (Arena::new(&context), numbers(1));
    let block = ir.create_block();
    let mut model = vec![create(&mut ir, &[], &[])];
    block.append(&mut ir, model[0]);
    for step in 0..4000 {
        let (here, there) = (below(model.len()), below(model.len()));
        let value = model[there].results(&ir)[0];
        match below(6) {
            // Always inserting at one place wears out the gaps between the order labels.
            0..3 => {
                let (place, operation) =
                    (if step % 2 == 0 { 0 } else { here }, create(&mut ir, &vec![value; below(12)], &[]));
                operation.move_to(&mut ir, InsertionPoint::After(model[place]));
                model.insert(place + 1, operation);
            }
            3 => model[here].set_operands(&mut ir, &vec![value; below(4)]),
            4 if here != there => model.remove(here).replace_with(&mut ir, &[value]),
            _ => {
                let operation = model.remove(here);
                operation.move_to(&mut ir, InsertionPoint::Start(block));
                model.insert(0, operation);
            }
        }
    }
    assert!(block.operations(&ir).eq(model.iter().copied()));
    assert!(model.windows(2).all(|pair| pair[0].is_before(&ir, pair[1]) && !pair[1].is_before(&ir, pair[0])));
    let values = model.iter().map(|operation| operation.results(&ir)[0]);
    let uses: Vec<_> = values.flat_map(|value| value.uses(&ir).map(move |it| (value, it))).collect();
    assert!(uses.iter().all(|(value, it)| it.operation.operands(&ir)[it.index] == *value));
    assert_eq!(uses.len(), model.iter().map(|operation| operation.operands(&ir).len()).sum::<usize>());
}

#[test]
#[should_panic(expected = "was erased")]
fn a_stale_handle_never_reaches_the_next_tenant() {
    let context = Context::new();
    let mut ir = Arena::new(&context);
    let old = create(&mut ir, &[], &[]);
    old.erase(&mut ir);
    assert_eq!(create(&mut ir, &[], &[]).slot(), old.slot());
    old.name(&ir);
}

#[test]
fn a_handle_belongs_to_one_arena() {
    let context = Context::new();
    let (mut one, mut other) = (Arena::new(&context), Arena::new(&context));
    let operations = [create(&mut one, &[], &[]), create(&mut other, &[], &[])];
    assert!(operations[0].is_alive(&one) && !operations[0].is_alive(&other));
}

#[test]
fn a_copy_is_equivalent_until_it_changes() {
    let context = Context::new();
    let (mut ir, mut other) = (Arena::new(&context), Arena::new(&context));
    let module = ModuleOperation::empty(&mut ir, Location::unknown(&context));
    let [first, second] = [(); 2].map(|()| create(&mut ir, &[], &[]));
    let (body, values) = (module.body(&ir), [first, second].map(|it| it.results(&ir)[0]));
    // The user comes first, as a graph region allows.
    let user = create(&mut ir, &values, &[]);
    [user, first, second].into_iter().for_each(|operation| body.append(&mut ir, operation));

    let copy = Operation::clone_into(*module, &ir, &mut other, &mut Mapping::new());
    assert!(module.is_equivalent(&ir, copy, &other));
    assert!(module.walk_post_order(&ir).eq([user, first, second, *module]));
    user.set_operand(&mut ir, 0, values[1]);
    assert!(!module.is_equivalent(&ir, copy, &other));
}

#[test]
fn dominance_agrees_with_its_definition_on_random_graphs() {
    let (context, mut below) = (Context::new(), numbers(2));
    for _ in 0..200 {
        let mut ir = Arena::new(&context);
        let region = ir.create_region();
        let blocks: Vec<Block> = (0..8).map(|_| region.add_block(&mut ir, &[], Location::unknown(&context))).collect();
        for &block in &blocks {
            let targets: Vec<Block> = (0..below(4)).map(|_| blocks[1 + below(7)]).collect();
            let branch = create(&mut ir, &[], &targets);
            block.append(&mut ir, branch);
        }
        let mut dominance = Dominance::new();
        for &gate in &blocks {
            let mut reached: Vec<Block> = blocks[..1].iter().copied().filter(|&entry| entry != gate).collect();
            while let Some(&next) =
                reached.iter().flat_map(|it| it.successors(&ir)).find(|it| **it != gate && !reached.contains(it))
            {
                reached.push(next);
            }
            assert!(
                blocks
                    .iter()
                    .all(|block| dominance.tree(&ir, region).dominates(gate, *block) != reached.contains(block))
            );
        }
    }
}

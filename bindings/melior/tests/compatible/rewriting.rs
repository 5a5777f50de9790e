use std::{cell::RefCell, rc::Rc};

use melior::{
    Context, Error, FrozenRewritePatternSet, GreedyRewriteDriverConfig, GreedyRewriteStrictness,
    GreedySimplifyRegionLevel, IrRewriter, PatternRewriter, RewritePattern, RewritePatternSet, RewriterBase,
    apply_patterns_and_fold_greedily, apply_patterns_and_fold_greedily_with_op, create_op_rewrite_pattern,
    ir::{
        BlockLike, Location, Module, OperationRef, RegionLike, Type, Value,
        operation::{OperationBuilder, OperationLike},
    },
    walk_and_apply_patterns,
};

use crate::{context, find, flat, named};

const NESTED: &str = r#"
    %a = "x.a"() : () -> i1
    %b = "x.b"() : () -> i1
    "x.outer"(%a) ({
      "x.inner"(%a) : (i1) -> ()
    }) : (i1) -> ()
    "x.other"() ({
    ^bb0(%c: i1):
      "x.user"(%c) : (i1) -> ()
    }) : () -> ()"#;

/// The text without types and punctuation.
fn outline(module: &Module) -> String {
    let text = flat(module.as_operation()).replace("x.", "").replace(['"', '(', ')', ':', ','], " ");
    let words = text.split_whitespace().filter(|word| !["i1", "->", "=", "module"].contains(word));
    words.collect::<Vec<_>>().join(" ")
}

fn rewritten(edit: impl for<'c, 'a> FnOnce(RewriterBase<'c, 'a>, &dyn Fn(&str) -> OperationRef<'c, 'a>)) -> String {
    let context = context();
    let (module, rewriter) = (Module::parse(&context, NESTED).unwrap(), IrRewriter::new(&context));
    edit(rewriter.as_rewriter_base(), &|name| find(&module, &format!("x.{name}")));
    outline(&module)
}

fn value<'c, 'a>(operation: OperationRef<'c, 'a>) -> Value<'c, 'a> {
    operation.result(0).unwrap().into()
}

#[test]
fn insertion_points() {
    let context = context();
    let module = Module::parse(&context, NESTED).unwrap();
    let (a, b) = (find(&module, "x.a"), find(&module, "x.b"));
    let owner = IrRewriter::from_op(b);
    let rewriter = owner.as_rewriter_base();
    let insert = |name| _ = rewriter.insert(named(&context, name));
    assert_eq!((rewriter.operation_after_insertion(), rewriter.insertion_block()), (Some(b), module.body()));
    assert_eq!(rewriter.context(), context);
    rewriter.set_insertion_point_after(a);
    insert("x.1");
    insert("x.2");
    rewriter.set_insertion_point_to_start(module.body());
    insert("x.0");
    rewriter.set_insertion_point_after_value(value(b));
    insert("x.3");
    rewriter.set_insertion_point_before(find(&module, "x.inner"));
    assert_eq!(Some(rewriter.block()), find(&module, "x.inner").block());
    rewriter.clone_op(a);
    rewriter.set_insertion_point_to_end(module.body());
    assert_eq!(rewriter.operation_after_insertion(), None);
    rewriter.clone_op_without_regions(find(&module, "x.outer"));
    rewriter.clear_insertion_point();
    assert_eq!(rewriter.clone_op(b).block(), None);
    assert_eq!(
        outline(&module),
        "{ 0 %0 a 1 2 %1 b 3 outer %0 { %2 a inner %0 } other { ^bb0 %arg0 user %arg0 } outer %0 { } }"
    );
}

#[test]
fn uses_are_replaced() {
    let uses =
        |outer, inner| format!("{{ %0 a %1 b outer %{outer} {{ inner %{inner} }} other {{ ^bb0 %arg0 user %arg0 }} }}");
    assert_eq!(rewritten(|it, op| it.replace_all_uses_with(value(op("a")), value(op("b")))), uses(1, 1));
    assert_eq!(rewritten(|it, op| it.replace_all_uses_except(value(op("a")), value(op("b")), op("inner"))), uses(1, 0));
    assert_eq!(rewritten(|it, op| it.replace_all_op_uses_with_values(op("a"), &[value(op("b"))])), uses(1, 1));
    assert_eq!(rewritten(|it, op| it.replace_all_op_uses_with_operation(op("a"), op("b"))), uses(1, 1));
    let within =
        rewritten(|it, op| it.replace_op_uses_within_block(op("a"), &[value(op("b"))], op("inner").block().unwrap()));
    assert_eq!(within, uses(0, 1));
    let ranges = rewritten(|it, op| {
        let (a, b) = (value(op("a")), value(op("b")));
        assert_eq!(it.replace_all_value_range_uses_with(&[a], &[]), Err(Error::ValueCountMismatch { from: 1, to: 0 }));
        it.replace_all_value_range_uses_with(&[a], &[b]).unwrap();
    });
    assert_eq!(ranges, uses(1, 1));

    let replaced = "{ %0 b outer %0 { inner %0 } other { ^bb0 %arg0 user %arg0 } }";
    assert_eq!(rewritten(|it, op| it.replace_op_with_operation(op("a"), op("b"))), replaced);
    assert_eq!(rewritten(|it, op| it.replace_op_with_values(op("a"), &[value(op("b"))])), replaced);
}

#[test]
fn operations_and_blocks_move() {
    let moved = rewritten(|it, op| {
        it.move_op_before(op("b"), op("a"));
        it.move_op_after(op("inner"), op("user"));
        it.erase_op(op("outer"));
    });
    assert_eq!(moved, "{ %0 b %1 a other { ^bb0 %arg0 user %arg0 inner %1 } }");

    let start = "{ %0 a %1 b outer %0 {";
    let inlined =
        rewritten(|it, op| it.inline_block_before(op("user").block().unwrap(), op("inner"), &[value(op("b"))]));
    assert_eq!(inlined, format!("{start} user %1 inner %0 }} other {{ }} }}"));
    let merged = rewritten(|it, op| {
        it.merge_blocks(op("user").block().unwrap(), op("inner").block().unwrap(), &[value(op("b"))])
    });
    assert_eq!(merged, format!("{start} inner %0 user %1 }} other {{ }} }}"));
    assert_eq!(
        rewritten(|it, op| it.erase_block(op("user").block().unwrap())),
        format!("{start} inner %0 }} other {{ }} }}")
    );

    let joined = format!("{start} ^bb0 %arg0 user %arg0 ^bb1 // no predecessors inner %0 }} other {{");
    let by_block = rewritten(|it, op| it.move_block_before(op("user").block().unwrap(), op("inner").block().unwrap()));
    let by_region =
        rewritten(|it, op| it.inline_region_before(op("other").region(0).unwrap(), op("inner").block().unwrap()));
    let copied =
        rewritten(|it, op| it.clone_region_before(op("other").region(0).unwrap(), op("inner").block().unwrap()));
    assert_eq!([by_block, by_region], [format!("{joined} }} }}"), format!("{joined} }} }}")]);
    assert_eq!(copied, format!("{joined} ^bb0 %arg0 user %arg0 }} }}"));
}

#[test]
fn a_new_block_becomes_the_insertion_point() {
    let context = context();
    let (module, owner) = (Module::parse(&context, NESTED).unwrap(), IrRewriter::new(&context));
    let (rewriter, region) = (owner.as_rewriter_base(), find(&module, "x.outer").region(0).unwrap());
    let block = rewriter
        .create_block_before(region.first_block().unwrap(), &[(Type::index(&context), Location::unknown(&context))]);
    assert_eq!((region.first_block(), rewriter.block(), block.argument_count()), (Some(block), block, 1));
}

fn pattern(
    context: &Context,
    root: &str,
    benefit: u32,
    mut body: impl FnMut(OperationRef, RewriterBase) -> bool + 'static,
) -> RewritePattern {
    let callback = move |_, operation, rewriter| unsafe {
        body(OperationRef::from_raw(operation), PatternRewriter::from_raw(rewriter).as_rewriter_base())
    };
    create_op_rewrite_pattern(root, benefit, context, callback, &[])
}

/// `arith.muli` becomes `arith.addi`, which becomes `arith.ori`. A pattern of less benefit would make `arith.subi`.
fn renamings(context: &Context) -> FrozenRewritePatternSet {
    let set = RewritePatternSet::new(context);
    for (from, to, benefit) in
        [("arith.muli", "arith.subi", 1), ("arith.muli", "arith.addi", 2), ("arith.addi", "arith.ori", 1)]
    {
        set.add(pattern(context, from, benefit, move |old, rewriter| {
            let builder = OperationBuilder::new(to, old.location()).add_operands(&old.operands().collect::<Vec<_>>());
            let new = builder.enable_result_type_inference().build().unwrap();
            let new = unsafe { melior::ir::Operation::from_raw(new.into_raw()) };
            rewriter.replace_op_with_operation(old, rewriter.insert(new));
            true
        }));
    }
    set.freeze()
}

#[test]
fn drivers_apply_patterns() {
    let context = context();
    let run = |drive: &dyn Fn(&Module, FrozenRewritePatternSet)| {
        let source = "func.func @f(%x: i8, %y: i8) -> i8 {
            %dead = arith.xori %x, %y : i8  %0 = arith.muli %x, %y : i8  %1 = arith.andi %0, %0 : i8  return %1 : i8 }";
        let module = Module::parse(&context, source).unwrap();
        drive(&module, renamings(&context));
        flat(module.as_operation())
            .split(' ')
            .filter_map(|word| word.strip_prefix("arith."))
            .collect::<Vec<_>>()
            .join(" ")
    };
    let config = GreedyRewriteDriverConfig::new();
    let greedy = |module: &Module, patterns| apply_patterns_and_fold_greedily(module, patterns, &config).unwrap();
    assert_eq!(run(&|module, patterns| walk_and_apply_patterns(module.as_operation(), patterns)), "xori addi andi");
    assert_eq!(run(&greedy), "ori");
    config.enable_folding(false);
    config.set_strictness(GreedyRewriteStrictness::ExistingAndNewOps);
    assert_eq!(run(&greedy), "ori andi");
    config.set_strictness(GreedyRewriteStrictness::ExistingOps);
    assert_eq!(run(&greedy), "addi andi");
}

#[test]
fn the_greedy_driver_gives_up_on_a_pattern_that_never_rests() {
    let context = context();
    let (module, calls) =
        (Module::parse(&context, "module { \"x.a\"() : () -> () }").unwrap(), Rc::new(RefCell::new(0)));
    let (set, counter) = (RewritePatternSet::new(&context), calls.clone());
    set.add(pattern(&context, "x.a", 1, move |operation, rewriter| {
        *counter.borrow_mut() += 1;
        rewriter.start_op_modification(operation);
        rewriter.cancel_op_modification(operation);
        rewriter.start_op_modification(operation);
        rewriter.finalize_op_modification(operation);
        true
    }));
    let config = GreedyRewriteDriverConfig::default();
    config.set_max_iterations(3);
    config.set_max_num_rewrites(2);
    let outcome = apply_patterns_and_fold_greedily_with_op(module.as_operation(), set.freeze(), &config);
    assert_eq!((outcome, *calls.borrow()), (Err(Error::ApplyPatterns), 6));
}

#[test]
fn settings_read_back() {
    let config = GreedyRewriteDriverConfig::new();
    let flags = || [config.use_top_down_traversal(), config.is_folding_enabled(), config.is_constant_cse_enabled()];
    assert_eq!((config.max_iterations(), config.max_num_rewrites(), flags()), (10, -1, [false, true, true]));
    assert_eq!(config.strictness(), GreedyRewriteStrictness::AnyOp);
    assert_eq!(config.region_simplification_level(), GreedySimplifyRegionLevel::Aggressive);
    config.set_use_top_down_traversal(true);
    config.enable_constant_cse(false);
    assert_eq!(flags(), [true, true, false]);
    for level in [GreedySimplifyRegionLevel::Disabled, GreedySimplifyRegionLevel::Normal] {
        config.set_region_simplification_level(level);
        assert_eq!(config.region_simplification_level(), level);
    }
}

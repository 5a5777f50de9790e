use std::{
    cell::RefCell,
    panic::{AssertUnwindSafe, catch_unwind},
    rc::Rc,
};

use melior::{
    Context, Error, GreedyRewriteDriverConfig, IrRewriter, RewritePatternSet, apply_patterns_and_fold_greedily,
    create_op_rewrite_pattern,
    dialect::{arith, cf},
    ir::{
        attribute::StringAttribute,
        operation::{OperationBuilder, OperationLike, OperationMutLike, WalkOrder, WalkResult},
        r#type::TypeId,
        *,
    },
    pass::{self, ExternalPass, PassManager, create_external},
};

use crate::context;

#[track_caller]
fn panics_with<T>(expected: &str, work: impl FnOnce() -> T) {
    let payload = catch_unwind(AssertUnwindSafe(work)).err().expect("a panic");
    let message = payload.downcast_ref::<String>().map(String::as_str).or(payload.downcast_ref::<&str>().copied());
    assert!(message.unwrap().contains(expected), "{message:?}");
}

fn constant(context: &Context) -> Operation<'_> {
    arith::constant(context, Attribute::parse(context, "1").unwrap(), Location::unknown(context))
}

#[test]
fn a_value_does_not_outlive_its_operation() {
    let context = context();
    let value: Value = constant(&context).result(0).unwrap().into();
    let _takes_the_slot = constant(&context);
    assert!(catch_unwind(|| value.r#type()).is_err());
    panics_with("value was erased", || value.r#type());
    panics_with("value was erased", || arith::addi(value, value, Location::unknown(&context)));
    assert!(constant(&context).verify());
}

#[test]
fn owners_may_be_dropped_before_their_users() {
    let context = context();
    let (at, source, target) = (Location::unknown(&context), constant(&context), Block::new(&[]));
    let (module, value) = (Module::new(at), source.result(0).unwrap().into());
    let sum = module.body().append_operation(arith::addi(value, value, at));
    let branch = cf::br(&target, &[], at);
    drop((source, target));

    panics_with("has been dropped", || sum.operand(0));
    panics_with("has been dropped", || branch.successor(0));
    assert!(!module.as_operation().verify());
    assert!(sum.to_string().contains("<<UNKNOWN SSA VALUE>>") && branch.to_string().contains("cf.br"));
    let mut module = Module::from_operation((*module.as_operation()).clone()).unwrap();
    let manager = PassManager::new(&context);
    manager.enable_verifier(false);
    manager.add_pass(pass::transform::create_canonicalizer());
    assert_eq!(manager.run(&mut module), Err(Error::RunPass));
}

#[test]
fn a_module_may_outlive_its_context_but_not_be_used() {
    let context = context();
    let module: Module<'static> = Module::parse(&context, "module @name {}").unwrap();
    let attribute = module.as_operation().attribute("sym_name").unwrap();
    let text: &'static str = StringAttribute::try_from(attribute).unwrap().value();
    let (name, mut manager) = (module.as_operation().name(), Some(PassManager::new(&context)));
    drop(context);
    let _may_take_its_memory = crate::context();

    assert_eq!((text, name.as_string_ref().as_str()), ("name", Ok("builtin.module")));
    panics_with("context has been dropped", || module.body());
    panics_with("context has been dropped", || attribute.to_string());
    manager.take();
}

#[test]
fn contexts_do_not_mix() {
    let (first, second) = (context(), context());
    let (at, index, source) = (Location::unknown(&first), Type::index(&second), constant(&second));
    let value = source.result(0).unwrap().into();
    let module = Module::new(at);
    panics_with("another", || Block::new(&[(index, at)]));
    panics_with("another", || arith::addi(value, value, at));
    panics_with("another", || OperationBuilder::new("x.a", at).add_results(&[index]));
    panics_with("another", || module.body().append_operation(constant(&second)));
    panics_with("another", || constant(&first).set_attribute("a", Attribute::unit(&second)));
    panics_with("another", || PassManager::new(&second).run(&mut Module::new(at)));
    panics_with("another", || second.with_native(|ir| _ = at.to_native(ir)));

    let region = Region::new();
    let (one, other) = (region.append_block(Block::new(&[])), region.append_block(Block::new(&[])));
    one.append_operation(constant(&first));
    panics_with("another", || other.append_operation(constant(&second)));
    assert_ne!(Type::index(&first), index);
}

#[test]
fn handles_to_blocks_without_a_context_are_checked_too() {
    let context = context();
    let dropped: BlockRef = Region::new().append_block(Block::new(&[]));
    panics_with("block was erased", || dropped.append_operation(constant(&context)));

    // Enough come and go that the forwarding table is swept.
    let region = Region::new();
    let kept = region.append_block(Block::new(&[]));
    kept.append_operation(constant(&context));
    let gone = (0..1000)
        .map(|_| Region::new().append_block(Block::new(&[(Type::index(&context), Location::unknown(&context))])));
    let first_gone = gone.collect::<Vec<BlockRef>>()[0];
    assert!(kept.first_operation().is_some());
    panics_with("block was erased", || first_gone.argument_count());
}

#[test]
fn a_walk_survives_whatever_its_callback_erases() {
    let context = context();
    let source = r#""x.a"() ({ "x.b"() : () -> () }) : () -> ()  "x.c"() : () -> ()  "x.d"() : () -> ()"#;
    let (module, rewriter) = (Module::parse(&context, source).unwrap(), IrRewriter::new(&context));
    let mut seen = Vec::new();
    module.as_operation().walk(WalkOrder::PreOrder, |operation| {
        seen.push(operation.name().as_string_ref().as_str().unwrap().to_owned());
        if seen.len() == 2 {
            operation.walk(WalkOrder::PostOrder, |_| WalkResult::Advance);
            rewriter.as_rewriter_base().erase_op(operation.next_in_block().unwrap());
            rewriter.as_rewriter_base().erase_op(operation);
        }
        WalkResult::Advance
    });
    assert_eq!(seen, ["builtin.module", "x.a", "x.d"]);

    let mut owner = Some(crate::context());
    let module: Module<'static> = Module::parse(owner.as_ref().unwrap(), source).unwrap();
    panics_with("context has been dropped", || {
        module.as_operation().walk(WalkOrder::PreOrder, |_| {
            owner.take();
            WalkResult::Advance
        });
    });
}

#[test]
fn nothing_ends_up_inside_itself_or_owned_twice() {
    let context = context();
    let (region, at) = (Region::new(), Location::unknown(&context));
    let inside: BlockRef = region.append_block(Block::new(&[]));
    let owner = OperationBuilder::new("x.a", at).add_regions([region]).build().unwrap();
    panics_with("into itself", || inside.append_operation(owner));

    let module = Module::new(at);
    let anchor = module.body().append_operation(constant(&context));
    constant(&context).move_after(anchor);
    assert!(anchor.next_in_block().is_some());
    let mut borrowed = module.body().first_operation_mut().unwrap();
    drop(std::mem::replace(&mut *borrowed, constant(&context)));
    assert!(module.as_operation().verify() && anchor.result_count() == 1);
}

#[test]
fn callbacks_may_re_enter() {
    let context = Rc::new(context());
    let (count, weak) = (Rc::new(RefCell::new(0)), Rc::downgrade(&context));
    let counter = count.clone();
    context.attach_diagnostic_handler(move |_| {
        *counter.borrow_mut() += 1;
        Type::parse(&weak.upgrade().unwrap(), "?").is_none()
    });
    assert!(Module::parse(&context, "?").is_none());
    assert_eq!(*count.borrow(), 1);

    // A pass and a pattern that each drop the IR that they are run on.
    let erase = |operation: OperationRef| {
        let rewriter = IrRewriter::from_op(operation);
        rewriter.as_rewriter_base().erase_op(operation.parent_operation().unwrap());
    };
    let source = "module { module { func.func private @a()  func.func private @b() } }";
    let manager = PassManager::new(&context);
    let pass = create_external(
        move |it: OperationRef, _: ExternalPass| erase(it),
        TypeId::create(&0_u64),
        "",
        "",
        "",
        "",
        &[],
    );
    manager.nested_under("builtin.module").nested_under("func.func").add_pass(pass);
    panics_with("operation was erased", || manager.run(&mut Module::parse(&context, source).unwrap()));

    let (module, set) = (Module::parse(&context, source).unwrap(), RewritePatternSet::new(&context));
    let callback = move |_, operation, _| {
        erase(unsafe { OperationRef::from_raw(operation) });
        true
    };
    set.add(create_op_rewrite_pattern("func.func", 1, &context, callback, &[]));
    assert_eq!(apply_patterns_and_fold_greedily(&module, set.freeze(), &GreedyRewriteDriverConfig::new()), Ok(()));
    assert_eq!(module.body().first_operation(), None);
}

#[test]
fn the_arena_is_lent_to_one_api_at_a_time() {
    let context = context();
    let operation = constant(&context);
    panics_with("inside `with_native`", || context.with_native(|_| operation.verify()));
    context.with_native(|_| drop(operation));
    assert!(constant(&context).verify());
}

#[test]
fn memory_is_reused() {
    let context = context();
    for _ in 0..100 {
        Module::new(Location::unknown(&context)).body().append_operation(constant(&context));
    }
    assert_eq!(context.with_native(|ir| melior::native::ir::Operation::slot_count(ir)), 2);
}

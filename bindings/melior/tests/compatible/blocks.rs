use melior::{
    Error,
    dialect::cf,
    ir::{
        Block, BlockLike, Location, Module, Region, RegionLike, Type, Value, ValueLike,
        block::BlockArgument,
        operation::{OperationBuilder, OperationResult},
    },
};

use crate::{block, context, find, flat, named, ty};

#[test]
fn arguments_are_added_changed_and_erased() {
    let context = context();
    let (block, here, index) = (Block::new(&[]), Location::new(&context, "a", 1, 1), Type::index(&context));
    let last = block.add_argument(index, here);
    let first = block.insert_argument(0, Type::float32(&context), here);
    let argument = BlockArgument::try_from(last).unwrap();
    assert_eq!((block.argument_count(), argument.argument_number()), (2, 1));
    assert_eq!((&*argument.owner(), last.location(), last.r#type()), (&block, here, index));
    assert!(first.is_block_argument() && !first.is_operation_result() && first.context() == context);

    argument.set_type(ty(&context, "i8"));
    first.set_type(index);
    assert_eq!(first.to_string(), "<block argument> of type 'index' at index: 0");
    unsafe { block.erase_argument(0) };
    assert_eq!(format!("{last:?}"), "Value(\n<block argument> of type 'i8' at index: 0)");
    let error = block.argument(1).unwrap_err();
    assert_eq!(error.to_string(), "block argument position 1 out of bounds: <<UNLINKED BLOCK>>\n");
    assert_eq!(OperationResult::try_from(last).unwrap_err(), Error::OperationResultExpected(last.to_string()));
}

#[test]
fn operations_go_where_they_are_put() {
    let context = context();
    let module = Module::new(Location::unknown(&context));
    let body = module.body();
    let c = body.append_operation(named(&context, "x.c"));
    let a = body.insert_operation(0, named(&context, "x.a"));
    body.insert_operation_before(c, named(&context, "x.b"));
    body.insert_operation_after(c, named(&context, "x.d"));
    body.insert_operation(4, named(&context, "x.e"));
    let expected: String = "abcde".chars().map(|name| format!("  \"x.{name}\"() : () -> ()\n")).collect();
    assert_eq!(format!("{body:?}"), format!("Block(\n^bb0:\n{expected})"));
    assert_eq!((body.first_operation(), &*body.first_operation_mut().unwrap()), (Some(a), &*a));
    assert_eq!((body.parent_operation(), body.terminator()), (Some(module.as_operation()), None));
    assert_eq!(module.context(), context);
}

#[test]
fn blocks_without_a_context_keep_their_identity_when_they_find_one() {
    let context = context();
    let (region, at) = (Region::new(), Location::unknown(&context));
    let third = region.append_block(Block::new(&[]));
    let first = region.insert_block_before(third, Block::new(&[]));
    assert_eq!((region.first_block(), first.next_in_region()), (Some(first), Some(third)));

    let second = region.insert_block_after(first, block(&context, &["i1"]));
    let branch = first.append_operation(cf::br(&third, &[], at));
    second.append_operation(cf::br(&third, &[], at));
    third.append_operation(named(&context, "x.end"));
    assert_eq!((first.next_in_region(), &*third.parent_region().unwrap()), (Some(second), &region));
    assert_eq!((first.terminator(), &*first.terminator_mut().unwrap()), (Some(branch), &*branch));
    assert_eq!((first.successor_count(), first.successor(0), third.predecessor_count()), (1, Ok(third), 2));
    assert_eq!([third.predecessor(0), third.predecessor(1)], [Ok(second), Ok(first)]);
    assert!(first.successor(1).is_err() && third.predecessor(2).is_err());

    let owner = OperationBuilder::new("x.owner", at).add_regions([region]).build().unwrap();
    assert_eq!(flat(second), "^bb1(%0: i1): // no predecessors cf.br ^bb2");
    assert_eq!(&*third.parent_operation().unwrap(), &owner);
}

#[test]
fn a_detached_block_is_owned() {
    let region = Region::default();
    let block = unsafe { region.append_block(Block::new(&[])).detach() }.unwrap();
    assert!(region.first_block().is_none() && unsafe { block.detach() }.is_none());
}

#[test]
fn a_result_prints_as_its_operation() {
    let context = context();
    let module = Module::parse(&context, "%a, %b = \"x.pair\"() : () -> (i1, i2)").unwrap();
    let result = find(&module, "x.pair").result(1).unwrap();
    assert_eq!((result.result_number(), result.owner()), (1, find(&module, "x.pair")));
    assert_eq!(result.to_string(), "%0:2 = \"x.pair\"() : () -> (i1, i2)");
    assert_eq!(
        BlockArgument::try_from(Value::from(result)).unwrap_err(),
        Error::BlockArgumentExpected(result.to_string())
    );
}

#[test]
fn only_a_module_becomes_a_module() {
    let context = context();
    let module = Module::parse(&context, "module @m {}").unwrap();
    let copy = Module::from_operation((*module.as_operation()).clone()).unwrap();
    assert_eq!(copy.as_operation().to_string(), "module @m {\n}\n");
    assert!(Module::from_operation(named(&context, "x.a")).is_none());
    assert!(Module::parse(&context, "func.func @f() -> i1 { return }").is_none());
}

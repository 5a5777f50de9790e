use melior::{
    Error,
    dialect::arith,
    ir::{
        Attribute, BlockLike, Identifier, Location, Module, OperationRef, Region, RegionLike, Type, Value,
        operation::{OperationBuilder, OperationLike, OperationMutLike, OperationPrintingFlags, WalkOrder, WalkResult},
    },
};

use crate::{arguments, attribute, block, context, find, flat, named};

const BRANCHES: &str = r#"
    func.func @f(%flag: i1, %x: i32) {
      %sum = arith.addi %x, %x {z.note = 1, a.note} : i32
      cf.cond_br %flag, ^left(%sum : i32), ^right
    ^left(%y: i32):
      return
    ^right:
      return
    }"#;

fn name(operation: OperationRef) -> String {
    operation.name().as_string_ref().as_str().unwrap().to_owned()
}

#[test]
fn a_builder_takes_every_part() {
    let context = context();
    let (source, at) = (block(&context, &["i8"]), Location::new(&context, "a", 1, 2));
    let [input] = arguments(&source);
    let operation = OperationBuilder::new("x.all", at)
        .add_operands(&[input])
        .add_results(&[Type::index(&context)])
        .add_regions([Region::new()])
        .add_regions_vec(vec![Region::new()])
        .add_attributes(&[(Identifier::new(&context, "k"), Attribute::unit(&context))])
        .build()
        .unwrap();
    let text = "%0 = \"x.all\"(<<UNKNOWN SSA VALUE>>) ({\n}, {\n}) {k} : (i8) -> index\n";
    assert_eq!(format!("{operation:?}"), format!("Operation(\n{text})"));
    assert_eq!((operation.location(), operation.type_id(), operation.block()), (at, None, None));
    assert_eq!((operation.region_count(), operation.regions().next()), (2, operation.first_region()));
    assert!(operation.context() == context && operation.region(2).is_err());

    let copy = operation.clone();
    assert!(copy != operation && copy.to_string() == text);
    let jump = OperationBuilder::new("x.jump", at).add_successors(&[&source]).build().unwrap();
    assert_eq!(&*jump.successor(0).unwrap(), &source);
}

#[test]
fn result_types_are_inferred_where_they_can_be() {
    let context = context();
    let (source, at) = (block(&context, &["i8"]), Location::unknown(&context));
    let [input] = arguments(&source);
    let infer =
        |name| OperationBuilder::new(name, at).add_operands(&[input, input]).enable_result_type_inference().build();
    assert!(infer("arith.muli").unwrap().to_string().ends_with(": i8\n"));
    assert_eq!(infer("x.unknown"), Err(Error::OperationBuild));
}

#[test]
fn parts_are_read() {
    let context = context();
    let module = Module::parse(&context, BRANCHES).unwrap();
    let (function, add, branch) =
        (find(&module, "func.func"), find(&module, "arith.addi"), find(&module, "cf.cond_br"));
    let entry = function.region(0).unwrap().first_block().unwrap();
    let [flag, _] = arguments(&entry);
    let sum: Value = add.results().next().unwrap().into();
    assert_eq!((branch.operand_count(), branch.operands().collect()), (2, vec![flag, sum]));
    assert_eq!(
        (add.result_count(), branch.operand(1), OperationLike::result(&add, 0).unwrap().into()),
        (1, Ok(sum), sum)
    );
    assert_eq!((branch.successor_count(), branch.successors().next()), (2, entry.next_in_region()));
    assert_eq!(add.operand(2).unwrap_err().to_string(), format!("operation operand position 2 out of bounds: {add}"));
    assert_eq!((add.next_in_block(), &*add.next_in_block_mut().unwrap()), (Some(branch), &*branch));
    assert_eq!((add.block(), add.parent_operation()), (Some(entry), Some(function)));
    assert!(add.is_before_in_block(branch) && !branch.is_before_in_block(add));
    assert!(add.type_id().is_some() && add.type_id() != branch.type_id());
    assert!(add.hash_value() == find(&module, "arith.addi").hash_value() && add.hash_value() != branch.hash_value());
}

#[test]
fn attributes_are_inherent_or_discardable() {
    let context = context();
    let module = Module::parse(&context, BRANCHES).unwrap();
    let (add, branch) = (find(&module, "arith.addi"), find(&module, "cf.cond_br"));
    let entry = |(name, value): (Identifier, Attribute)| format!("{}={value}", name.as_string_ref().as_str().unwrap());
    let all: Vec<String> = add.attributes().map(entry).collect();
    assert_eq!(all, ["a.note=unit", "overflowFlags=#arith.overflow<none>", "z.note=1 : i64"]);
    assert_eq!((add.attribute_count(), add.discardable_attribute_count()), (3, 2));
    assert_eq!(add.attribute_at(2), add.discardable_attribute_at(1));
    assert_eq!(add.attribute("z.note"), add.discardable_attribute("z.note"));
    assert_eq!(add.inherent_attribute("z.note"), Err(Error::AttributeNotFound("z.note".into())));
    assert!(add.has_attribute("a.note") && !add.has_inherent_attribute("a.note"));
    assert!(branch.has_inherent_attribute("branch_weights") && !branch.has_attribute("branch_weights"));
    assert_eq!(branch.attributes().map(entry).collect::<Vec<_>>(), ["operandSegmentSizes=array<i32: 1, 1, 0>"]);
}

#[test]
fn parts_are_changed() {
    let context = context();
    let mut module = Module::parse(&context, BRANCHES).unwrap();
    let unit = Attribute::unit(&context);
    module.as_operation_mut().set_attribute("x.marked", unit);
    let entry = find(&module, "arith.addi").block().unwrap();
    let (mut add, mut branch) = (entry.first_operation_mut().unwrap(), entry.terminator_mut().unwrap());
    let ([flag, x], here) = (arguments(&entry), Location::new(&context, "b", 3, 4));
    let one = entry.insert_operation(0, arith::constant(&context, attribute(&context, "1 : i32"), here));

    add.set_operand(1, one.result(0).unwrap().into());
    add.set_inherent_attribute("overflowFlags", attribute(&context, "#arith.overflow<nsw>"));
    add.set_discardable_attribute("b.note", unit);
    add.set_location(here);
    assert_eq!((add.remove_attribute("z.note"), add.remove_discardable_attribute("a.note")), (Ok(()), Ok(())));
    assert!(add.remove_attribute("z.note").is_err() && add.remove_discardable_attribute("a.note").is_err());
    assert_eq!(
        (flat(add), add.location()),
        ("%0 = arith.addi %arg1, %c1_i32 overflow<nsw> {b.note} : i32".into(), here)
    );
    assert_eq!(&*add.parent_operation_mut().unwrap(), &*find(&module, "func.func"));

    branch.replace_uses_of_with(add.result(0).unwrap().into(), x);
    branch.set_operands(&[flag, x, x]);
    branch.set_successor(1, &entry.next_in_region().unwrap());
    branch.set_attribute("operandSegmentSizes", attribute(&context, "array<i32: 1, 1, 1>"));
    assert_eq!(flat(branch), "cf.cond_br %arg0, ^bb1(%arg1 : i32), ^bb1(%arg1 : i32)");
    assert!(module.as_operation().verify() && flat(module.as_operation()).starts_with("module attributes {x.marked}"));

    add.move_before(one);
    assert!(!module.as_operation().verify());
    add.move_after(one);
    assert!(module.as_operation().verify());
    add.remove_from_parent();
    assert_eq!((add.block(), one.next_in_block()), (None, entry.terminator()));
    drop(unsafe { melior::ir::Operation::from_raw(add.to_raw()) });
}

#[test]
fn walks_follow_their_order_and_their_callback() {
    let context = context();
    let source = r#""x.a"() ({ "x.b"() : () -> () }) : () -> ()  "x.c"() ({ "x.d"() : () -> () }) : () -> ()"#;
    let mut module = Module::parse(&context, source).unwrap();
    let visit = |order, at: &str, outcome| {
        let mut names = Vec::new();
        module.as_operation().walk(order, |operation| {
            names.push(name(operation));
            if name(operation) == at { outcome } else { WalkResult::Advance }
        });
        names.join(" ")
    };
    assert_eq!(visit(WalkOrder::PreOrder, "x.a", WalkResult::Skip), "builtin.module x.a x.c x.d");
    assert_eq!(visit(WalkOrder::PostOrder, "x.b", WalkResult::Skip), "x.b x.a x.d x.c builtin.module");
    assert_eq!(visit(WalkOrder::PostOrder, "x.d", WalkResult::Interrupt), "x.b x.a x.d");

    module.as_operation_mut().walk_mut(WalkOrder::PreOrder, |mut operation| {
        let own = operation.context();
        operation.set_attribute("x.seen", Attribute::unit(unsafe { own.to_ref() }));
        WalkResult::Advance
    });
    assert_eq!(module.as_operation().to_string().matches("x.seen").count(), 5);
}

#[test]
fn flags_change_the_text() {
    let context = context();
    let module = Module::parse(&context, "%c = arith.constant dense<[1, 2]> : tensor<2xi8>").unwrap();
    let text = |flags| flat(find(&module, "arith.constant").to_string_with_flags(flags).unwrap());
    let flags = OperationPrintingFlags::new;
    assert_eq!(
        text(flags().print_generic_operation_form()),
        r#"%0 = "arith.constant"() <{value = dense<[1, 2]> : tensor<2xi8>}> : () -> tensor<2xi8>"#
    );
    assert_eq!(
        text(flags().elide_large_elements_attributes(1)),
        "%cst = arith.constant dense_resource<__elided__> : tensor<2xi8>"
    );
    assert!(text(flags().enable_debug_info(true, false).use_local_scope()).ends_with(r#"loc("-":1:6)"#));
    assert_eq!(
        named(&context, "x.a").to_string_with_flags(flags().use_local_scope()).unwrap(),
        r#""x.a"() : () -> ()"#
    );
}

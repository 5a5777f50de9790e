use melior::{
    Error,
    dialect::ods::{
        __private::{Set, Unset},
        arith::{self, AddIOperation, ArithDialectOperation},
        cf, func, llvm, math, scf, tensor, tosa,
    },
    ir::{
        Block, BlockLike, Location, Operation, Region, Value,
        attribute::{StringAttribute, TypeAttribute},
    },
};

use crate::{arguments, attribute, block, body, context, flat, named, region, ty};

#[test]
fn constructors_take_the_required_fields() {
    let context = &context();
    let (block, at) = (block(context, &["f32", "index"]), Location::unknown(context));
    let [x, n] = arguments(&block);
    let operations: [Operation; 6] = [
        arith::constant(context, ty(context, "i8"), attribute(context, "3 : i8"), at).into(),
        arith::addi(context, n, n, at).into(),
        math::atan_2(context, x, x, at).into(),
        llvm::mlir_zero(context, ty(context, "!llvm.ptr"), at).into(),
        tensor::empty(context, ty(context, "tensor<?xf32>"), &[n], at).into(),
        tosa::r#const(context, attribute(context, "dense<1> : tensor<i8>"), at).into(),
    ];
    operations.into_iter().for_each(|operation| _ = block.append_operation(operation));
    assert_eq!(
        body(context, [block]),
        [
            "%c3_i8 = arith.constant 3 : i8",
            "%0 = arith.addi %arg1, %arg1 : index",
            "%1 = math.atan2 %arg0, %arg0 : f32",
            "%2 = llvm.mlir.zero : !llvm.ptr",
            "%3 = tensor.empty(%arg1) : tensor<?xf32>",
            r#"%4 = "tosa.const"() <{values = dense<1> : tensor<i8>}> : () -> tensor<i8>"#,
        ]
    );
}

#[test]
fn a_builder_tracks_its_fields_and_a_wrapper_reads_them() {
    let context = &context();
    let (block, at) = (block(context, &["i8", "i8"]), Location::unknown(context));
    let [a, b] = arguments(&block);
    let half: arith::AddIOperationBuilder<Set, Unset> = AddIOperation::builder(context, at).lhs(a);
    let add = half.overflow_flags(attribute(context, "#arith.overflow<nuw>")).rhs(b).build();
    assert_eq!((add.lhs(), add.rhs(), add.result().unwrap().result_number()), (Ok(a), Ok(b), 0));
    assert_eq!(add.overflow_flags().unwrap().to_string(), "#arith.overflow<nuw>");
    assert!(format!("{add:?}").starts_with("AddIOperation { operation: Operation(\n"));

    let any = ArithDialectOperation::try_new(add.clone().into()).unwrap();
    assert!(matches!(any, ArithDialectOperation::AddI(_)) && any.to_string() == add.as_operation().to_string());
    assert!(ArithDialectOperation::try_new(named(context, "x.a")).is_err());
    let error = AddIOperation::try_from(named(context, "x.a")).unwrap_err();
    assert_eq!(error, Error::OperationExpected { expected: AddIOperation::name(), actual: "x.a".into() });
}

#[test]
fn optional_and_variadic_fields() {
    let context = &context();
    let (source, target, at) = (block(context, &["i1"]), Block::new(&[]), Location::unknown(context));
    let [flag] = arguments(&source);
    let signature = TypeAttribute::new(ty(context, "() -> ()"));
    let mut function = func::func(context, Region::new(), StringAttribute::new(context, "f"), signature, at);
    function.set_sym_visibility(StringAttribute::new(context, "private"));
    assert_eq!(
        (flat(function.as_operation()), function.sym_name().unwrap().value()),
        ("func.func private @f()".into(), "f")
    );
    assert_eq!(function.remove_sym_visibility(), Ok(()));
    assert_eq!(function.sym_visibility().unwrap_err(), Error::AttributeNotFound("sym_visibility".into()));

    assert_eq!(llvm::r#return(context, at).arg().unwrap_err(), Error::OperandNotFound("arg"));
    let branch = cf::br(context, &[flag, flag], &target, at);
    assert_eq!((branch.dest_operands().collect::<Vec<Value>>(), &*branch.dest().unwrap()), (vec![flag; 2], &target));
    let choice = scf::r#if(context, &[], flag, region([Block::new(&[])]), Region::new(), at);
    assert_eq!((choice.results().count(), choice.else_region().is_ok()), (0, true));
}

#[test]
fn the_smaller_dialects_have_constructors_too() {
    use melior::dialect::ods::{arm_neon, arm_sme, r#async, irdl, pdl, shape, transform, x_86_vector};

    let context = &context();
    let (block, at) = (block(context, &["!async.token", "tensor<?xf32>"]), Location::unknown(context));
    let [token, tensor] = arguments(&block);
    block.append_operation(r#async::runtime_await(context, token, at).into());
    block.append_operation(shape::shape_of(context, tensor, at).into());
    assert_eq!(
        body(context, [block]),
        ["async.runtime.await %arg0 : !async.token", "%0 = shape.shape_of %arg1 : tensor<?xf32> -> tensor<1xindex>"]
    );
    let names = [
        arm_neon::SMullOperation::name(),
        arm_sme::aarch64_sme_zeroOperation::name(),
        irdl::AnyOfOperation::name(),
        pdl::RewriteOperation::name(),
        transform::GetParentOperation::name(),
        x_86_vector::DotBF16Operation::name(),
    ];
    let expected =
        "arm_neon.intr.smull arm_sme.intr.zero irdl.any_of pdl.rewrite transform.get_parent_op x86vector.avx512.dot";
    assert_eq!(names.join(" "), expected);
}

#[test]
fn irdl_dialects_are_loaded_and_verified() {
    use melior::{ir::Module, utility::load_irdl_dialects};

    let context = &context();
    let definition = "irdl.dialect @clock { irdl.operation @now { %0 = irdl.is i64 irdl.results(ticks: %0) } }";
    assert!(load_irdl_dialects(&Module::parse(context, definition).unwrap()));
    assert!(context.is_registered_operation("clock.now"));
    assert!(Module::parse(context, r#"%0 = "clock.now"() : () -> i64"#).is_some());
    assert!(Module::parse(context, r#"%0 = "clock.now"() : () -> f32"#).is_none());
}

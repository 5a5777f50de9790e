use melior::{
    dialect::llvm::{
        self, AllocaOptions, LoadStoreOptions,
        attributes::{Linkage, linkage},
        r#type,
    },
    ir::{
        Block, BlockLike, Identifier, Location, Value,
        attribute::{
            ArrayAttribute, DenseI32ArrayAttribute, DenseI64ArrayAttribute, IntegerAttribute, StringAttribute,
            TypeAttribute,
        },
        operation::OperationLike,
    },
};

use crate::{arguments, block, body, context, dialects::named_as_their_functions, flat, region, ty};

#[test]
#[allow(deprecated)]
fn types_and_constants() {
    let context = &context();
    let (i8, at, pointer) = (ty(context, "i8"), Location::unknown(context), r#type::opaque_pointer(context));
    let record = r#type::r#struct(context, &[r#type::array(i8, 3), r#type::pointer(context, 1)], true);
    let function = r#type::function(r#type::void(context), &[record, pointer], true);
    assert_eq!(function.to_string(), "!llvm.func<void (struct<packed (array<3 x i8>, ptr<1>)>, ptr, ...)>");
    let constants = [llvm::undef(i8, at), llvm::poison(i8, at), llvm::zero(i8, at), llvm::nullptr(pointer, at)];
    assert_eq!(
        constants.map(|constant| flat(constant).replace("%0 = llvm.mlir.", "")),
        ["undef : i8", "poison : i8", "zero : i8", "zero : !llvm.ptr"]
    );
}

#[test]
fn arithmetic_and_intrinsics() {
    let context = &context();
    let ([i16, f16, i64], at) = (["i16", "f16", "i64"].map(|text| ty(context, text)), Location::unknown(context));
    named_as_their_functions!(context, &["i16", "i16"], |[a, b]| llvm::{add sub mul and or xor}(a, b, at) => "%arg1 : i16");
    named_as_their_functions!(context, &["i16"], |[a]| llvm::{bitcast}(a, f16, at) => "i16 to f16");
    named_as_their_functions!(context, &["i16"], |[a]| llvm::{zext}(a, i64, at) => "i16 to i64");
    named_as_their_functions!(context, &["i16"], |[a]| llvm::{intr_bitreverse intr_bswap intr_ctpop}(a, i16, at) => "-> i16");

    let block = block(context, &["i16"]);
    let [a] = arguments(&block);
    block.append_operation(llvm::intr_abs(context, a, true, i16, at));
    block.append_operation(llvm::intr_ctlz(context, a, false, i16, at));
    block.append_operation(llvm::intr_cttz(context, a, true, i16, at));
    let call = llvm::call_intrinsic(context, StringAttribute::new(context, "llvm.ctpop"), &[a], &[i16], at);
    assert_eq!((call.operand(0), call.attribute("intrin").unwrap().to_string()), (Ok(a), "\"llvm.ctpop\"".into()));
    drop(call);
    assert_eq!(
        body(context, [block]),
        [
            r#"%0 = "llvm.intr.abs"(%arg0) <{is_int_min_poison = true}> : (i16) -> i16"#,
            r#"%1 = "llvm.intr.ctlz"(%arg0) <{is_zero_poison = false}> : (i16) -> i16"#,
            r#"%2 = "llvm.intr.cttz"(%arg0) <{is_zero_poison = true}> : (i16) -> i16"#,
        ]
    );
}

#[test]
fn memory_and_aggregates() {
    let context = &context();
    let (block, at) = (block(context, &["i64"]), Location::unknown(context));
    let ([n], [i64, pair, pointer]) =
        (arguments(&block), ["i64", "!llvm.array<2 x i64>", "!llvm.ptr"].map(|it| ty(context, it)));
    let result = |operation| -> Value { block.append_operation(operation).result(0).unwrap().into() };
    let (eight, none) = (Some(IntegerAttribute::new(i64, 8)), ArrayAttribute::new(context, &[]));
    let options = AllocaOptions::new().align(eight).elem_type(Some(TypeAttribute::new(pair))).inalloca(true);
    let slot = result(llvm::alloca(context, n, pointer, at, options));
    let whole = result(llvm::load(
        context,
        slot,
        pair,
        at,
        LoadStoreOptions::new().align(eight).volatile(true).nontemporal(true),
    ));
    let second = DenseI64ArrayAttribute::new(context, &[1]);
    let part = result(llvm::extract_value(
        context,
        result(llvm::insert_value(context, whole, second, n, at)),
        second,
        i64,
        at,
    ));
    let fixed =
        result(llvm::get_element_ptr(context, slot, DenseI32ArrayAttribute::new(context, &[0, 1]), pair, pointer, at));
    let moving = result(llvm::get_element_ptr_dynamic(context, fixed, &[n], i64, pointer, at));
    let options = LoadStoreOptions::new().access_groups(Some(none)).alias_scopes(Some(none)).noalias_scopes(Some(none));
    block.append_operation(llvm::store(context, part, moving, at, options.tbaa(none)));
    assert_eq!(
        body(context, [block]),
        [
            "%0 = llvm.alloca inalloca %arg0 x !llvm.array<2 x i64> {alignment = 8 : i64} : (i64) -> !llvm.ptr",
            "%1 = llvm.load volatile %0 {alignment = 8 : i64, nontemporal} : !llvm.ptr -> !llvm.array<2 x i64>",
            "%2 = llvm.insertvalue %arg0, %1[1] : !llvm.array<2 x i64>",
            "%3 = llvm.extractvalue %2[1] : !llvm.array<2 x i64>",
            "%4 = llvm.getelementptr %0[0, 1] : (!llvm.ptr) -> !llvm.ptr, !llvm.array<2 x i64>",
            "%5 = llvm.getelementptr %4[%arg0] : (!llvm.ptr, i64) -> !llvm.ptr, i64",
            "llvm.store %3, %5 {access_groups = [], alias_scopes = [], noalias_scopes = [], tbaa = []} : i64, !llvm.ptr",
        ]
    );
}

#[test]
fn functions_and_their_linkage() {
    use Linkage::*;
    let context = &context();
    let (blocks, at) = ([Block::new(&[]), Block::new(&[])], Location::unknown(context));
    blocks[0].append_operation(llvm::r#return(None, at));
    blocks[1].append_operation(llvm::unreachable(at));
    let signature = TypeAttribute::new(r#type::function(r#type::void(context), &[], false));
    let attributes = [(Identifier::new(context, "linkage"), linkage(context, Internal))];
    let function = llvm::func(context, StringAttribute::new(context, "f"), signature, region(blocks), &attributes, at);
    assert_eq!(flat(function), "llvm.func internal @f() { llvm.return ^bb1: // no predecessors llvm.unreachable }");

    let all = [Private, AvailableExternally, Weak, Common, Appending, External];
    assert_eq!(
        all.map(|kind| linkage(context, kind).to_string().replace("#llvm.linkage", "")).concat(),
        "<private><available_externally><weak><common><appending><external>"
    );
}

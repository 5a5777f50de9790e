use melior::{
    dialect::{arith, cf, func, index, memref, scf},
    ir::{
        Block, BlockLike, Identifier, Location, Module, Region, Type, Value,
        attribute::{DenseI64ArrayAttribute, FlatSymbolRefAttribute, IntegerAttribute, StringAttribute, TypeAttribute},
        operation::OperationLike,
        r#type::{FunctionType, MemRefType},
    },
};

use crate::{arguments, attribute, block, body, context, flat, region, ty};

/// Appends an operation from each function, and checks that it verifies, has the function's name and ends as given.
macro_rules! named_as_their_functions {
    ($context:expr, $inputs:expr, |$values:pat_param| $dialect:ident::{$($name:ident)*} $arguments:tt => $ending:literal) => {
        let block = crate::block($context, $inputs);
        let $values = crate::arguments(&block);
        $(block.append_operation($dialect::$name $arguments);)*
        let lines = crate::body($context, [block]);
        let names = [$(stringify!($name)),*];
        assert_eq!(lines.len(), names.len());
        for (line, name) in lines.iter().zip(names) {
            let name = format!("= {}.{} ", stringify!($dialect), name.replace("intr_", "intr."));
            assert!(line.replace('(', " (").contains(&name) && line.ends_with($ending), "{line}");
        }
    };
}

pub(crate) use named_as_their_functions;

#[test]
fn arithmetic() {
    let context = &context();
    let at = Location::unknown(context);
    let [i16, i64, f16, f64, index] = ["i16", "i64", "f16", "f64", "index"].map(|text| ty(context, text));
    named_as_their_functions!(context, &["i32", "i32"], |[a, b]| arith::{
        addi andi ceildivsi ceildivui divsi divui floordivsi maxsi maxui minsi minui muli mulsi_extended mului_extended
        ori remsi remui shli shrsi shrui subi xori
    }(a, b, at) => "%arg0, %arg1 : i32");
    named_as_their_functions!(context, &["f32", "f32"], |[a, b]| arith::{
        addf divf maxnumf minimumf mulf remf subf
    }(a, b, at) => "%arg0, %arg1 : f32");
    named_as_their_functions!(context, &["f32"], |[a]| arith::{negf}(a, at) => ": f32");
    named_as_their_functions!(context, &["i32"], |[a]| arith::{extsi extui}(a, i64, at) => "i32 to i64");
    named_as_their_functions!(context, &["i32"], |[a]| arith::{trunci}(a, i16, at) => "i32 to i16");
    named_as_their_functions!(context, &["i32"], |[a]| arith::{index_cast index_castui}(a, index, at) => "to index");
    named_as_their_functions!(context, &["i64"], |[a]| arith::{bitcast sitofp uitofp}(a, f64, at) => "i64 to f64");
    named_as_their_functions!(context, &["f32"], |[a]| arith::{fptosi fptoui}(a, i16, at) => "f32 to i16");
    named_as_their_functions!(context, &["f32"], |[a]| arith::{extf}(a, f64, at) => "f32 to f64");
    named_as_their_functions!(context, &["f32"], |[a]| arith::{truncf}(a, f16, at) => "f32 to f16");
    named_as_their_functions!(context, &["i1", "f32"], |[c, a]| arith::{select}(c, a, a, at) => "%arg1 : f32");
    named_as_their_functions!(context, &["index", "index"], |[a, b]| index::{
        add and ceildivs ceildivu divs divu floordivs maxs maxu mins minu mul or rems remu shl shrs shru sub xor
    }(a, b, at) => "%arg0, %arg1");
    named_as_their_functions!(context, &["index"], |[a]| index::{casts castu}(a, i16, at) => "index to i16");
    assert_eq!(flat(index::constant(context, IntegerAttribute::new(index, 4), at)), "%idx4 = index.constant 4");
    assert_eq!(flat(arith::constant(context, attribute(context, "true"), at)), "%true = arith.constant true");
}

#[test]
fn comparisons() {
    use arith::{CmpfPredicate as F, CmpiPredicate as I};
    let context = &context();
    let (block, at) = (block(context, &["index", "f32"]), Location::unknown(context));
    let [integer, float] = arguments(&block);
    let mut expected = Vec::new();
    for test in [I::Eq, I::Ne, I::Slt, I::Sle, I::Sgt, I::Sge, I::Ult, I::Ule, I::Ugt, I::Uge] {
        block.append_operation(arith::cmpi(context, test, integer, integer, at));
        block.append_operation(index::cmp(context, test, integer, integer, at));
        expected.extend([format!("arith.cmpi {test:?},"), format!("index.cmp {test:?}(")]);
    }
    let ordered = [F::False, F::Oeq, F::Ogt, F::Oge, F::Olt, F::Ole, F::One, F::Ord];
    for test in ordered.into_iter().chain([F::Ueq, F::Ugt, F::Uge, F::Ult, F::Ule, F::Une, F::Uno, F::True]) {
        block.append_operation(arith::cmpf(context, test, float, float, at));
        expected.push(format!("arith.cmpf {test:?},"));
    }
    let lines = body(context, [block]);
    assert_eq!(lines.len(), expected.len());
    for (line, expected) in lines.iter().zip(expected) {
        assert!(line.contains(&expected.to_lowercase()), "{line}");
    }
}

#[test]
fn branches() {
    let context = &context();
    let at = Location::unknown(context);
    let blocks = [block(context, &["i1", "i32"]), block(context, &["i32"]), Block::new(&[]), Block::new(&[])];
    let ([entry, left, right, exit], [flag, x]) = (&blocks, arguments(&blocks[0]));
    entry.append_operation(cf::assert(context, flag, "no", at));
    entry.append_operation(cf::cond_br(context, flag, left, right, &[x], &[], at));
    left.append_operation(cf::br(exit, &[], at));
    let switch = cf::switch(context, &[4, 5], x, ty(context, "i32"), (exit, &[]), &[(left, &[x]), (right, &[])], at);
    right.append_operation(switch.unwrap());
    exit.append_operation(func::r#return(&[], at));
    assert_eq!(
        body(context, blocks).join(" "),
        "cf.assert %arg0, \"no\" cf.cond_br %arg0, ^bb1(%arg1 : i32), ^bb2 ^bb1(%0: i32):  // 2 preds: ^bb0, ^bb2 \
         cf.br ^bb3 ^bb2:  // 2 preds: ^bb0, ^bb2 cf.switch %arg1 : i32, [ default: ^bb3, 4: ^bb1(%arg1 : i32), \
         5: ^bb2 ] ^bb3:  // 2 preds: ^bb1, ^bb2"
    );
}

#[test]
fn functions() {
    let context = &context();
    let (at, index) = (Location::unknown(context), Type::index(context));
    let (signature, symbol) =
        (FunctionType::new(context, &[index], &[index]), FlatSymbolRefAttribute::new(context, "f"));
    let block = block(context, &["index"]);
    let result = |operation| -> Value { block.append_operation(operation).result(0).unwrap().into() };
    let direct = result(func::call(context, symbol, &arguments::<1>(&block), &[index], at));
    let indirect =
        result(func::call_indirect(result(func::constant(context, symbol, signature, at)), &[direct], &[index], at));
    block.append_operation(func::r#return(&[indirect], at));
    let private = [(Identifier::new(context, "sym_visibility"), attribute(context, "\"private\""))];
    let (module, name) = (Module::new(at), StringAttribute::new(context, "f"));
    module.body().append_operation(func::func(
        context,
        name,
        TypeAttribute::new(signature.into()),
        region([block]),
        &private,
        at,
    ));
    assert_eq!(
        flat(module.as_operation()),
        "module { func.func private @f(%arg0: index) -> index { %0 = call @f(%arg0) : (index) -> index \
         %f = constant @f : (index) -> index %1 = call_indirect %f(%0) : (index) -> index return %1 : index } }"
    );
}

#[test]
fn structured_control_flow() {
    let context = &context();
    let (outer, at, index) = (block(context, &["i1", "index"]), Location::unknown(context), Type::index(context));
    let [flag, n] = arguments(&outer);
    let ending = |types: &[&str], last| {
        let block = block(context, types);
        block.append_operation(last);
        region([block])
    };
    let yielding = || ending(&[], scf::r#yield(&[n], at));
    outer.append_operation(scf::execute_region(&[index], yielding(), at));
    outer.append_operation(scf::r#for(n, n, n, ending(&["index"], scf::r#yield(&[], at)), at));
    outer.append_operation(scf::r#if(flag, &[], ending(&[], scf::r#yield(&[], at)), Region::new(), at));
    let cases = DenseI64ArrayAttribute::new(context, &[7]);
    outer.append_operation(scf::index_switch(context, n, &[index], cases, vec![yielding(), yielding()], at));
    outer.append_operation(scf::r#while(&[n], &[], ending(&["index"], scf::condition(flag, &[], at)), yielding(), at));
    assert_eq!(
        body(context, [outer]).join(" "),
        "%0 = scf.execute_region -> index { scf.yield %arg1 : index } scf.for %arg2 = %arg1 to %arg1 step %arg1 { } \
         scf.if %arg0 { } %1 = scf.index_switch %arg1 -> index case 7 { scf.yield %arg1 : index } \
         default { scf.yield %arg1 : index } scf.while (%arg2 = %arg1) : (index) -> () { scf.condition(%arg0) } \
         do { scf.yield %arg1 : index }"
    );
}

#[test]
fn memrefs() {
    let context = &context();
    let (block, at) = (block(context, &["index", "memref<8xi8>"]), Location::unknown(context));
    let [n, bytes] = arguments(&block);
    let memref = |text| MemRefType::try_from(ty(context, text)).unwrap();
    let (sized, alignment) = (memref("memref<?xi8>"), Some(IntegerAttribute::new(ty(context, "i64"), 16)));
    let result = |operation| -> Value { block.append_operation(operation).result(0).unwrap().into() };
    let heap = result(memref::alloc(context, sized, &[n], &[], alignment, at));
    result(memref::alloca(context, sized, &[n], &[], None, at));
    block.append_operation(memref::store(result(memref::load(bytes, &[n], at)), heap, &[n], at));
    result(memref::dim(result(memref::cast(bytes, sized, at)), result(memref::rank(bytes, at)), at));
    result(memref::view(context, bytes, n, &[n], sized, at));
    let part = memref("memref<2xi8, strided<[1], offset: ?>>");
    result(memref::subview(context, bytes, &[n], &[], &[], &[i64::MIN], &[2], &[1], part, at));
    block.append_operation(memref::dealloc(result(memref::realloc(context, heap, Some(n), sized, None, at)), at));
    assert_eq!(
        body(context, [block]),
        [
            "%alloc = memref.alloc(%arg0) {alignment = 16 : i64} : memref<?xi8>",
            "%alloca = memref.alloca(%arg0) : memref<?xi8>",
            "%0 = memref.load %arg1[%arg0] : memref<8xi8>",
            "memref.store %0, %alloc[%arg0] : memref<?xi8>",
            "%cast = memref.cast %arg1 : memref<8xi8> to memref<?xi8>",
            "%1 = memref.rank %arg1 : memref<8xi8>",
            "%dim = memref.dim %cast, %1 : memref<?xi8>",
            "%view = memref.view %arg1[%arg0][%arg0] {operand_segment_sizes = array<i32: 1, 1, 1>} : memref<8xi8> to memref<?xi8>",
            "%subview = memref.subview %arg1[%arg0] [2] [1] : memref<8xi8> to memref<2xi8, strided<[1], offset: ?>>",
            "%2 = memref.realloc %alloc(%arg0) : memref<?xi8> to memref<?xi8>",
            "memref.dealloc %2 : memref<?xi8>",
        ]
    );

    let (module, one) = (Module::new(at), memref("memref<i8>"));
    let value = Some(attribute(context, "dense<1> : tensor<i8>"));
    module.body().append_operation(memref::global(context, "a", Some("private"), one, value, true, alignment, at));
    module.body().append_operation(memref::global(context, "b", None, one, None, false, None, at));
    module.body().append_operation(memref::get_global(context, "b", one, at));
    assert!(module.as_operation().verify());
    assert_eq!(
        flat(module.as_operation()),
        "module { memref.global \"private\" constant @a : memref<i8> = dense<1> {alignment = 16 : i64} \
         memref.global @b : memref<i8> = uninitialized %0 = memref.get_global @b : memref<i8> }"
    );
}

use melior::{
    Error,
    dialect::{arith::CmpiPredicate, llvm},
    helpers::{ArithBlockExt, BuiltinBlockExt, GepIndex, LlvmBlockExt},
    ir::Location,
};

use crate::{block, body, context, ty};

#[test]
fn arithmetic_chains() -> Result<(), Error> {
    let context = &context();
    let (block, at) = (block(context, &["i8"]), Location::unknown(context));
    let (mut value, two) = (block.arg(0)?, block.const_int(context, at, 2, 8)?);
    let mut expected = vec!["%c2_i8 = arith.constant 2 : i8".to_owned()];
    macro_rules! apply {
        ($($name:ident)*) => {$(
            value = block.$name(value, two, at)?;
            expected.push(format!("arith.{} ", stringify!($name)));
        )*};
    }
    apply!(addi andi divsi divui muli ori shli shrsi shrui subi xori);
    let wide = block.extui(block.extsi(value, ty(context, "i16"), at)?, ty(context, "i128"), at)?;
    let huge = block.const_int_from_type(context, at, 1_u128 << 100, ty(context, "i128"))?;
    block.cmpi(context, CmpiPredicate::Ult, wide, huge, at)?;
    block.trunci(wide, ty(context, "i4"), at)?;
    expected.extend(
        ["extsi %10", "extui %11", "1267650600228229401496703205376 : i128", "cmpi ult", "i128 to i4"]
            .map(String::from),
    );
    assert_eq!(block.const_int(context, at, "?", 8), Err(Error::AttributeParse("? : i8".into())));

    let lines = body(context, [block]);
    assert_eq!(lines.len(), expected.len());
    lines.iter().zip(expected).for_each(|(line, part)| assert!(line.contains(&part), "{line}"));
    Ok(())
}

#[test]
fn memory_and_aggregates() -> Result<(), Error> {
    let context = &context();
    let (block, at) = (block(context, &["i64"]), Location::unknown(context));
    let (n, i64, pair) = (block.arg(0)?, ty(context, "i64"), ty(context, "!llvm.struct<(i64, i64)>"));
    let whole = block.insert_values(context, at, block.append_op_result(llvm::undef(pair, at))?, &[n])?;
    let part = block.extract_value(context, at, block.insert_value(context, at, whole, n, 1)?, i64, 0)?;
    let (many, one) = (block.alloca(context, at, pair, n, 16)?, block.alloca1(context, at, i64, 8)?);
    block.store(context, at, block.gep(context, at, many, &[GepIndex::Value(n), GepIndex::Const(1)], pair)?, part)?;
    block.memcpy(context, at, many, one, block.load(context, at, block.alloca_int(context, at, 64, 8)?, i64)?);
    assert_eq!(
        body(context, [block]),
        [
            "%0 = llvm.mlir.undef : !llvm.struct<(i64, i64)>",
            "%1 = llvm.insertvalue %arg0, %0[0] : !llvm.struct<(i64, i64)>",
            "%2 = llvm.insertvalue %arg0, %1[1] : !llvm.struct<(i64, i64)>",
            "%3 = llvm.extractvalue %2[0] : !llvm.struct<(i64, i64)>",
            "%4 = llvm.alloca %arg0 x !llvm.struct<(i64, i64)> {alignment = 16 : i64} : (i64) -> !llvm.ptr",
            "%c1_i64 = arith.constant 1 : i64",
            "%5 = llvm.alloca %c1_i64 x i64 {alignment = 8 : i64} : (i64) -> !llvm.ptr",
            "%6 = llvm.getelementptr %4[%arg0, 1] : (!llvm.ptr, i64) -> !llvm.ptr, !llvm.struct<(i64, i64)>",
            "llvm.store %3, %6 : i64, !llvm.ptr",
            "%c1_i64_0 = arith.constant 1 : i64",
            "%7 = llvm.alloca %c1_i64_0 x i64 {alignment = 8 : i64} : (i64) -> !llvm.ptr",
            "%8 = llvm.load %7 : !llvm.ptr -> i64",
            r#""llvm.intr.memcpy"(%5, %4, %8) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()"#,
        ]
    );
    Ok(())
}

#file = #llvm.di_file<"a.c" in "/src">
#unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C, file = #file, isOptimized = true, emissionKind = Full>
#scope = #llvm.di_subprogram<id = distinct[1]<>, compileUnit = #unit, scope = #file, name = "sum", file = #file, line = 3, subprogramFlags = "Definition|Optimized">
module @stored attributes {
  my.numbers = [7 : i3, -5 : i48, 18446744073709551617 : i100, 1.5 : f80, 0.5 : f8E5M2, array<i16: 1, -2>, unit],
  my.names = {typed = "text" : i8, symbol = @outer::@inner, strings = dense<["a", "b"]> : tensor<2x!my.string>},
  my.constants = [dense<[true, false, true]> : tensor<3xi1>, dense<true> : tensor<20xi1>, sparse<[[1]], [2.0]> : tensor<4xf32>],
  my.types = [vector<[4]x2xf16>, memref<*xsi8, 3>, tensor<?x2xcomplex<f64>, "kept">, tuple<none, index>, memref<4xui8, strided<[2]>>],
  my.quantized = [!quant.uniform<i8:f32, 0.5:-3>, !quant.uniform<u8:f32:1, {0.5, 0.25:4}>, !quant.uniform<i4:f32:{0:2}, {1.0:1, 2.0}>, !quant.any<i8>, !quant.calibrated<f32<-1.0:1.0>>]
} {
  func.func @loop(%size: index loc("size"), %again: i1 loc(unknown)) -> tensor<2xi32> {
    %weights = arith.constant dense_resource<weights> : tensor<2xi32> loc("a.py":1:2 to 3:4)
    cf.br ^later loc(callsite("f"("a.py":5:1) at "a.py":9:1))
  ^earlier:
    %buffer = memref.alloc(%index) {alignment = 64} : memref<?xf32> loc("a.py":6:1)
    cf.cond_br %again, ^later, ^end loc(fused["a.py":7:1, "b.py":8:1])
  ^later:
    %index = affine.linearize_index disjoint [%size, %size] by (4) : index loc("a.py":10:1)
    "my.unknown"(%index) ({
      "my.inner"(%size) {kept = #my.thing<1>} : (index) -> () loc("a.py":11:1)
    }) : (index) -> () loc("a.py":12:1)
    cf.br ^earlier loc("a.py":13:1)
  ^end:
    return %weights : tensor<2xi32> loc("a.py":14:1)
  } loc("a.py":1:1)
  llvm.func @sum(%x: i32 loc("a.c":3:9)) -> i32 {
    %sum = llvm.add %x, %x overflow<nsw> : i32 loc("a.c":4:1)
    llvm.return %sum : i32 loc("a.c":5:1)
  } loc(fused<#scope>["a.c":3:1])
} loc(unknown)

{-#
  dialect_resources: {builtin: {weights: "0x100000000100000002000000"}},
  external_resources: {tool: {flag: true, note: "kept", blob: "0x0200000001020304"}}
#-}

// RUN: compile --emit llvm
llvm.mlir.global private constant @"a \22name\22"("text\0A\00")
llvm.mlir.global external thread_local @elsewhere() : i32
llvm.mlir.global internal @table(dense<[0.1, 0x7FA00001]> : tensor<2xf32>) {alignment = 16} : !llvm.array<2 x f32>
llvm.mlir.global internal @node() : !llvm.struct<"node", (ptr, i1)> {
  %none = llvm.mlir.zero : !llvm.struct<"node", (ptr, i1)>
  %table = llvm.mlir.addressof @table : !llvm.ptr
  %second = llvm.getelementptr inbounds %table[1] : (!llvm.ptr) -> !llvm.ptr, f32
  %node = llvm.insertvalue %second, %none[0] : !llvm.struct<"node", (ptr, i1)>
  llvm.return %node : !llvm.struct<"node", (ptr, i1)>
}
llvm.func @printf(!llvm.ptr, ...) -> i32
llvm.func @choose(%flag: i1, %x: i8 {llvm.signext}, %y: f64) -> i8 attributes {passthrough = ["cold", ["key", "value"]]} {
  %least = llvm.mlir.constant(-128 : i8) : i8
  llvm.cond_br %flag, ^join(%x : i8), ^join(%least : i8)
^join(%z: i8):
  %text = llvm.mlir.addressof @"a \22name\22" : !llvm.ptr
  %root = llvm.intr.sqrt(%y) {fastmathFlags = #llvm.fastmath<nnan, reassoc>} : (f64) -> f64
  %count = llvm.call @printf(%text, %root) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, f64) -> i32
  %size = "llvm.intr.abs"(%z) <{is_int_min_poison = false}> : (i8) -> i8
  llvm.store %size, %text atomic release {alignment = 1} : i8, !llvm.ptr
  llvm.return %size : i8
}
func.func @converted(%x: index) -> index {
  %y = arith.muli %x, %x overflow<nsw> : index
  return %y : index
}

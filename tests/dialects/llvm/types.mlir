// RUN: opt --allow-unregistered-dialect

module {
  %0:6 = "test.types"() : () -> (!llvm.struct<"a", (ptr<3>, struct<"b", opaque>, array<2 x struct<packed (i8, vector<2xf32>)>>, !llvm.ppc_fp128, x86_amx, target<"a", i32, !llvm.ptr, 1, 2>, vector<2x!llvm.ptr>)>, !llvm.func<void (...)>, !llvm.func<token (label, metadata, ...)>, !llvm.struct<"c", packed (struct<"c">)>, !llvm.array<1 x !llvm.struct<(index)>>, !llvm.x86_amx)
}

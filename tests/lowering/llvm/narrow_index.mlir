// RUN: opt --finalize-memref-to-llvm=index-bitwidth=32 --convert-index-to-llvm=index-bitwidth=32 --convert-arith-to-llvm=index-bitwidth=32 --convert-func-to-llvm=index-bitwidth=32 --reconcile-unrealized-casts
// DIFFERS: unranked descriptors and alignment become other instructions

func.func private @erased(%memory: memref<?x5xi64>) -> memref<*xi64> {
  %unranked = memref.cast %memory : memref<?x5xi64> to memref<*xi64>
  return %unranked : memref<*xi64>
}

// Gives 32 + 5.
func.func @main() -> i64 {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %memory = memref.alloc(%c3) {alignment = 64} : memref<?x5xi64>
  %unranked = call @erased(%memory) : (memref<?x5xi64>) -> memref<*xi64>
  %columns = memref.dim %unranked, %c1 : memref<*xi64>
  %width = index.sizeof
  %sum = arith.addi %columns, %width : index
  %wide = arith.index_cast %sum : index to i64
  memref.store %wide, %memory[%c1, %c3] : memref<?x5xi64>
  %result = memref.load %memory[%c1, %c3] : memref<?x5xi64>
  memref.dealloc %memory : memref<?x5xi64>
  return %result : i64
}

// RUN: opt --convert-to-llvm
// DIFFERS: these are other instructions with the same results, but for `ceildivs` of the least index, which mlir-opt gets wrong.
func.func @divisions(%a: index, %b: index) -> index {
  %0 = index.ceildivs %a, %b
  %1 = index.floordivs %0, %b
  return %1 : index
}

func.func @unranked(%m: memref<*xf32>) -> memref<*xf32> {
  %0 = call @unranked(%m) : (memref<*xf32>) -> memref<*xf32>
  return %0 : memref<*xf32>
}

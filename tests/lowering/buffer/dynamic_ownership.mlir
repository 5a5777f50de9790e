// RUN: opt --buffer-deallocation-pipeline=private-function-dynamic-ownership
// DIFFERS: it frees by other operations

func.func private @either(%keeps: i1, %old: memref<2xf32>) -> (memref<2xf32>, i1, memref<2xf32>) {
  %chosen = scf.if %keeps -> memref<2xf32> {
    scf.yield %old : memref<2xf32>
  } else {
    %new = memref.alloc() : memref<2xf32>
    scf.yield %new : memref<2xf32>
  }
  return %old, %keeps, %chosen : memref<2xf32>, i1, memref<2xf32>
}

func.func @caller(%keeps: i1) {
  %own = memref.alloc() : memref<2xf32>
  %results:3 = call @either(%keeps, %own) : (i1, memref<2xf32>) -> (memref<2xf32>, i1, memref<2xf32>)
  memref.copy %results#0, %results#2 : memref<2xf32> to memref<2xf32>
  return
}

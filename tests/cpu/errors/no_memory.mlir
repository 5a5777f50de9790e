// RUN: not run --input index=1000000000000000
func.func @main(%count: index) -> memref<?xf64> {
  %all = memref.alloc(%count) : memref<?xf64>
  return %all : memref<?xf64>
}

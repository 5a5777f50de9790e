// RUN: not run 
func.func @main() {
  %buffer = memref.alloc() : memref<4xi8>
  memref.dealloc %buffer : memref<4xi8>
  memref.dealloc %buffer : memref<4xi8>
  return
}

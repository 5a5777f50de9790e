// RUN: not run --input 6xf32=0 --input index=3
func.func @main(%values: memref<6xf32>, %start: index) -> vector<4xf32> {
  %loaded = vector.load %values[%start] : memref<6xf32>, vector<4xf32>
  return %loaded : vector<4xf32>
}

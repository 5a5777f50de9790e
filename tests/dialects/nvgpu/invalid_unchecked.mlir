// RUN: opt --split-input-file --verify-diagnostics
// DIFFERS: mlir-opt does not check these.

func.func @f(%m: memref<8xindex, 3>, %i: index) {
  // expected-error @+1 {{needs integers or floats}}
  %0 = nvgpu.ldmatrix %m[%i] {numTiles = 1 : i32, transpose = false} : memref<8xindex, 3> -> vector<1x1xindex>
  return
}

// -----

func.func @f(%a: vector<2x2xf16>) {
  // expected-error @+1 {{three sizes}}
  %0 = nvgpu.mma.sync(%a, %a, %a) {mmaShape = [16, 8]} : (vector<2x2xf16>, vector<2x2xf16>, vector<2x2xf16>) -> vector<2x2xf16>
  return
}

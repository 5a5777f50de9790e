// RUN: opt --split-input-file --canonicalize

// Maps compose, and a counter's range and step decide divisions.
func.func @compose(%buffer: memref<64x64xf32>, %x: f32, %n: index) {
  affine.for %i = 0 to 32 step 8 {
    affine.for %j = 0 to 8 {
      %sum = affine.apply affine_map<(a, b) -> (a + b)>(%i, %j)
      %shifted = affine.apply affine_map<(a)[s] -> (a * 2 + s)>(%sum)[%n]
      affine.store %x, %buffer[%shifted, %sum mod 8] : memref<64x64xf32>
    }
  }
  return
}

// -----

func.func @extrema(%a: index, %b: index) -> (index, index) {
  %inner = affine.min affine_map<()[s, t] -> (s + 3, t, s + 3)>()[%a, %b]
  %outer = affine.min affine_map<()[s] -> (s, 12)>()[%inner]
  %single = affine.max affine_map<()[s] -> (s * 5)>()[%a]
  return %outer, %single : index, index
}

// -----

func.func @trivial_control(%x: f32, %y: f32) -> (f32, f32) {
  %never = affine.for %i = 7 to 7 iter_args(%carried = %x) -> f32 {
    %doubled = arith.addf %carried, %carried : f32
    affine.yield %doubled : f32
  }
  %chosen = affine.if affine_set<() : (1 == 0)>() -> f32 {
    affine.yield %x : f32
  } else {
    affine.yield %y : f32
  }
  return %never, %chosen : f32, f32
}

// -----

func.func @bases(%a: index, %b: index, %c: index) -> (index, index, index, index, index, index) {
  %joined = affine.linearize_index disjoint [%a, %b] by (5, 12) : index
  %parts:3 = affine.delinearize_index %joined into (5, 3, 4) : index, index, index
  %split:3 = affine.delinearize_index %c into (2, 1, 9) : index, index, index
  %again = affine.linearize_index [%split#0, %split#2] by (2, 9) : index
  %sum = affine.apply affine_map<()[s, t] -> (s * 9 + t + 1)>()[%split#0, %split#2]
  return %parts#0, %parts#1, %parts#2, %split#1, %again, %sum : index, index, index, index, index, index
}

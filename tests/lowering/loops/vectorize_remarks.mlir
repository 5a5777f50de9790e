// RUN: opt --linalg-vectorize --remarks --verify-diagnostics
// DIFFERS: mlir-opt has no such pass.

// Two steps of one kind are a fold.
func.func @chain(%a: memref<64xf32>, %b: memref<f32>) {
  // expected-remark @+1 {{is vectorised, with 16 lanes along its reduction}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]}
      ins(%a : memref<64xf32>) outs(%b : memref<f32>) {
  ^bb0(%x: f32, %old: f32):
    %less = arith.subf %old, %x : f32
    %new = arith.addf %x, %less : f32
    linalg.yield %new : f32
  }
  return
}

// So is a choice of the greater integer.
func.func @choice(%a: memref<64xi32>, %b: memref<i32>) {
  // expected-remark @+1 {{is vectorised, with 16 lanes along its reduction}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]}
      ins(%a : memref<64xi32>) outs(%b : memref<i32>) {
  ^bb0(%x: i32, %old: i32):
    %is_more = arith.cmpi sgt, %x, %old : i32
    %new = arith.select %is_more, %x, %old : i32
    linalg.yield %new : i32
  }
  return
}

// With NaN, that of the greater float depends on the order.
func.func @float_choice(%a: memref<64xf32>, %b: memref<f32>) {
  // expected-remark @+1 {{is not vectorised: its body does not fold}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]}
      ins(%a : memref<64xf32>) outs(%b : memref<f32>) {
  ^bb0(%x: f32, %old: f32):
    %is_more = arith.cmpf ogt, %x, %old : f32
    %new = arith.select %is_more, %x, %old : f32
    linalg.yield %new : f32
  }
  return
}

// Steps of two kinds are none.
func.func @decay(%a: memref<64xf32>, %b: memref<f32>) {
  // expected-remark @+1 {{is not vectorised: its body does not fold}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]}
      ins(%a : memref<64xf32>) outs(%b : memref<f32>) {
  ^bb0(%x: f32, %old: f32):
    %half = arith.constant 0.5 : f32
    %kept = arith.mulf %old, %half : f32
    %new = arith.addf %kept, %x : f32
    linalg.yield %new : f32
  }
  return
}

// Nor is a step that turns the sign of the sum.
func.func @alternating(%a: memref<64xf32>, %b: memref<f32>) {
  // expected-remark @+1 {{is not vectorised: its body does not fold}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]}
      ins(%a : memref<64xf32>) outs(%b : memref<f32>) {
  ^bb0(%x: f32, %old: f32):
    %new = arith.subf %x, %old : f32
    linalg.yield %new : f32
  }
  return
}

// A gather.
func.func @gather(%a: memref<64xindex>, %b: memref<64xindex>) {
  // expected-remark @+1 {{is not vectorised: its body has 'memref.load', which has no vector form}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : memref<64xindex>) outs(%b : memref<64xindex>) {
  ^bb0(%x: index, %old: index):
    %y = memref.load %a[%x] : memref<64xindex>
    linalg.yield %y : index
  }
  return
}

// A side effect.
func.func @prints(%a: memref<64xf32>, %b: memref<64xf32>) {
  // expected-remark @+1 {{is not vectorised: its body has 'vector.print', whose effects must happen in order}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : memref<64xf32>) outs(%b : memref<64xf32>) {
  ^bb0(%x: f32, %old: f32):
    vector.print %x : f32
    linalg.yield %x : f32
  }
  return
}

// A strided output.
func.func @strided(%a: memref<64xf32>, %b: memref<64xf32, strided<[2]>>) {
  // expected-remark @+1 {{is not vectorised: its outputs are not adjacent}}
  linalg.copy ins(%a : memref<64xf32>) outs(%b : memref<64xf32, strided<[2]>>)
  return
}

// Less than a register.
func.func @short(%a: memref<3xf32>, %b: memref<3xf32>) {
  // expected-remark @+1 {{is not vectorised: its loops are too short}}
  linalg.copy ins(%a : memref<3xf32>) outs(%b : memref<3xf32>)
  return
}

// An element that is no number to the vector dialect.
func.func @complex(%a: memref<64xcomplex<f32>>, %b: memref<64xcomplex<f32>>) {
  // expected-remark @+1 {{is not vectorised: there are no vectors of complex<f32>}}
  linalg.copy ins(%a : memref<64xcomplex<f32>>) outs(%b : memref<64xcomplex<f32>>)
  return
}

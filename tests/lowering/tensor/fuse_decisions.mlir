// RUN: opt --convert-elementwise-to-linalg --trace-tensor-sizes --simplify-tensor-operations --linalg-fuse-producers --remarks --verify-diagnostics --split-input-file
// DIFFERS: the remarks are Marlstone's.
func.func @dynamic_chain(%x: tensor<?xf32>, %y: tensor<?xf32>) -> tensor<?xf32> {
  // expected-remark @+1 {{is fused into its consumer}}
  %a = arith.addf %x, %y : tensor<?xf32>
  // expected-remark @+1 {{is fused into its consumer}}
  %b = arith.mulf %a, %a : tensor<?xf32>
  %c = arith.subf %b, %a : tensor<?xf32>
  return %c : tensor<?xf32>
}

// -----

func.func @other_user(%x: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
  // expected-remark @+1 {{because its result has other uses}}
  %a = math.exp %x : tensor<4xf32>
  %b = arith.negf %a : tensor<4xf32>
  return %a, %b : tensor<4xf32>, tensor<4xf32>
}

// -----

func.func @unused_other_user(%x: tensor<4xf32>) -> tensor<4xf32> {
  // expected-remark @+1 {{is fused into its consumer}}
  %a = math.exp %x : tensor<4xf32>
  %unused = arith.addf %a, %x : tensor<4xf32>
  %b = arith.negf %a : tensor<4xf32>
  return %b : tensor<4xf32>
}

// -----

func.func @into_a_loop(%x: tensor<4xf32>, %n: index) -> tensor<4xf32> {
  %c1 = arith.constant 1 : index
  // expected-remark @+1 {{because the two are in different blocks}}
  %a = math.exp %x : tensor<4xf32>
  %r = scf.for %i = %c1 to %n step %c1 iter_args(%t = %x) -> tensor<4xf32> {
    %b = arith.addf %t, %a : tensor<4xf32>
    scf.yield %b : tensor<4xf32>
  }
  return %r : tensor<4xf32>
}

// -----

func.func @broadcast(%x: tensor<4xf32>, %o: tensor<8x4xf32>) -> tensor<8x4xf32> {
  // expected-remark @+1 {{because each element would be computed more than once}}
  %a = math.exp %x : tensor<4xf32>
  %b = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%a : tensor<4xf32>) outs(%o : tensor<8x4xf32>) {
  ^bb0(%v: f32, %old: f32):
    linalg.yield %v : f32
  } -> tensor<8x4xf32>
  return %b : tensor<8x4xf32>
}

// -----

#same = affine_map<(i) -> (i)>
func.func @reads_memory(%m: memref<f32>, %x: tensor<4xf32>, %new: f32) -> tensor<4xf32> {
  // expected-remark @+1 {{because its body has effects}}
  %a = linalg.generic {indexing_maps = [#same], iterator_types = ["parallel"]} outs(%x : tensor<4xf32>) {
  ^bb0(%old: f32):
    %v = memref.load %m[] : memref<f32>
    linalg.yield %v : f32
  } -> tensor<4xf32>
  memref.store %new, %m[] : memref<f32>
  %b = arith.negf %a : tensor<4xf32>
  return %b : tensor<4xf32>
}

// -----

func.func @reduction(%x: tensor<4x8xf32>, %o: tensor<4xf32>) -> tensor<4xf32> {
  // expected-remark @+1 {{because it is not elementwise with one result}}
  %a = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<4x8xf32>) outs(%o : tensor<4xf32>) {
  ^bb0(%v: f32, %sum: f32):
    %next = arith.addf %v, %sum : f32
    linalg.yield %next : f32
  } -> tensor<4xf32>
  %b = arith.negf %a : tensor<4xf32>
  return %b : tensor<4xf32>
}

// -----

// The program fails when it runs. Fused, it would not even verify.
#same = affine_map<(i) -> (i)>
func.func @contradictory_sizes(%x: tensor<4xf32>, %d: tensor<?xf32>, %o: tensor<5xf32>) -> tensor<5xf32> {
  // expected-remark @+1 {{because the loops take their sizes from its result}}
  %a = linalg.generic {indexing_maps = [#same, #same], iterator_types = ["parallel"]} ins(%x : tensor<4xf32>) outs(%d : tensor<?xf32>) {
  ^bb0(%v: f32, %old: f32):
    linalg.yield %v : f32
  } -> tensor<?xf32>
  %b = linalg.generic {indexing_maps = [#same, #same], iterator_types = ["parallel"]} ins(%a : tensor<?xf32>) outs(%o : tensor<5xf32>) {
  ^bb0(%v: f32, %old: f32):
    linalg.yield %v : f32
  } -> tensor<5xf32>
  return %b : tensor<5xf32>
}

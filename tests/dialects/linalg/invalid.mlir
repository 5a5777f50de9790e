// RUN: opt --split-input-file --verify-diagnostics --allow-unregistered-dialect

func.func @tensors_and_memrefs(%t4: tensor<4xf32>, %m4: memref<4xf32>) {
  // expected-error @+1 {{needs to work either on tensors or on memrefs}}
  linalg.copy ins(%t4 : tensor<4xf32>) outs(%m4 : memref<4xf32>)
  return
}

// -----

func.func @missing_result(%t4: tensor<4xf32>) {
  // expected-error @+1 {{has 0 results, but its list of destinations calls for 1}}
  linalg.copy ins(%t4 : tensor<4xf32>) outs(%t4 : tensor<4xf32>)
  return
}

// -----

func.func @unranked(%mu: memref<*xf32>, %m4: memref<4xf32>) {
  // expected-error @+1 {{needs ranked operands, not memref<*xf32>}}
  linalg.generic {indexing_maps = [affine_map<(i) -> ()>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%mu : memref<*xf32>) outs(%m4 : memref<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}

// -----

func.func @map_count(%m4: memref<4xf32>) {
  // expected-error @+1 {{has 1 indexing maps for 2 operands}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%m4 : memref<4xf32>) outs(%m4 : memref<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}

// -----

func.func @map_symbols(%m4: memref<4xf32>) {
  // expected-error @+1 {{cannot have symbols in indexing map 0}}
  linalg.generic {indexing_maps = [affine_map<(i)[s] -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%m4 : memref<4xf32>) outs(%m4 : memref<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}

// -----

func.func @map_loops(%m4: memref<4xf32>) {
  // expected-error @+1 {{has 1 loops, unlike indexing map 0, (d0, d1) -> (d0)}}
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%m4 : memref<4xf32>) outs(%m4 : memref<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}

// -----

func.func @map_rank(%m4: memref<4xf32>) {
  // expected-error @+1 {{cannot index memref<4xf32> with (d0) -> (d0, d0)}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i, i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%m4 : memref<4xf32>) outs(%m4 : memref<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}

// -----

func.func @loop_without_range(%m4: memref<4xf32>) {
  // expected-error @+1 {{has no range for loop 0, which must index some dimension on its own}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i + 1)>, affine_map<(i) -> (0)>], iterator_types = ["parallel"]} ins(%m4 : memref<4xf32>) outs(%m4 : memref<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}

// -----

func.func @negative_index(%m4: memref<4xf32>) {
  // expected-error @+1 {{has a negative index in dimension 0 of operand 0}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i - 1)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%m4 : memref<4xf32>) outs(%m4 : memref<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}

// -----

func.func @index_overflow(%m4: memref<4xf32>) {
  // expected-error @+1 {{cannot compute the index d0 floordiv 0 of operand 0}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i floordiv 0)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%m4 : memref<4xf32>) outs(%m4 : memref<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}

// -----

func.func @past_the_end(%m4: memref<4xf32>) {
  // expected-error @+1 {{runs over 5 elements in dimension 0 of operand 0, which has 4}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i + 1)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%m4 : memref<4xf32>) outs(%m4 : memref<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}

// -----

func.func @sizes_differ(%m4: memref<4xf32>, %m5: memref<5xf32>) {
  // expected-error @+1 {{runs over 4 elements in dimension 0 of operand 1, which has 5}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%m4 : memref<4xf32>) outs(%m5 : memref<5xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}

// -----

func.func @no_body(%m4: memref<4xf32>) {
  // expected-error @+1 {{needs a body}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%m4 : memref<4xf32>) outs(%m4 : memref<4xf32>) {
  }
  return
}

// -----

func.func @block_arguments(%m4_i32: memref<4xi32>, %m4: memref<4xf32>) {
  // expected-error @+1 {{has f32 as block argument 0, but its list of operands calls for i32}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%m4_i32 : memref<4xi32>) outs(%m4 : memref<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}

// -----

func.func @yield_type(%m4: memref<4xf32>, %m4_i32: memref<4xi32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%m4 : memref<4xf32>) outs(%m4_i32 : memref<4xi32>) {
  ^bb0(%x: f32, %y: f32):
    // expected-error @+1 {{has f32 as operand 0, but the list of outputs calls for i32}}
    linalg.yield %x : f32
  }
  return
}

// -----

func.func @yield_outside() {
  "test.holder"() ({
    // expected-error @+1 {{must stand directly in a structured linalg operation}}
    linalg.yield
  }) : () -> ()
  return
}

// -----

func.func @index_outside() {
  // expected-error @+1 {{must stand directly in a structured linalg operation}}
  %0 = linalg.index 0 : index
  return
}

// -----

func.func @index_loop(%m4: memref<4xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%m4 : memref<4xf32>) outs(%m4 : memref<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    // expected-error @+1 {{names loop 1, but there are only 1}}
    %at = linalg.index 1 : index
    linalg.yield %x : f32
  }
  return
}

// -----

func.func @iterator_name(%m4: memref<4xf32>) {
  // expected-error @+1 {{expected "parallel" or "reduction", not "window"}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["window"]} ins(%m4 : memref<4xf32>) outs(%m4 : memref<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}

// -----

func.func @no_iterators() {
  // expected-error @+1 {{expected a list of `iterator_types`}}
  linalg.generic {indexing_maps = []} {
  }
  return
}

// -----

func.func @unknown_attribute() {
  // expected-error @+1 {{cannot have the attribute `linalg.colour`}}
  %0 = tensor.empty() {linalg.colour} : tensor<4xf32>
  return
}

// -----

func.func @operand_count(%m4: memref<4xf32>) {
  linalg.add ins(%m4 : memref<4xf32>) outs(%m4 : memref<4xf32>)
  // expected-error @+1 {{expected 3 operands for 'linalg.add', not 2}}
  return
}

// -----

func.func @exp_of_integers(%m4_i32: memref<4xi32>) {
  // expected-error @+1 {{cannot apply `exp` to i32}}
  linalg.exp ins(%m4_i32 : memref<4xi32>) outs(%m4_i32 : memref<4xi32>)
  return
}

// -----

func.func @add_of_two_types(%m4: memref<4xf32>, %m4_i32: memref<4xi32>) {
  // expected-error @+1 {{cannot apply `add` to f32 and i32}}
  linalg.add ins(%m4, %m4_i32 : memref<4xf32>, memref<4xi32>) outs(%m4 : memref<4xf32>)
  return
}

// -----

func.func @elementwise_kind(%m4: memref<4xf32>) {
  // expected-error @+1 {{needs a `#linalg.elementwise_kind` as its `kind`}}
  linalg.elementwise kind=1 ins(%m4 : memref<4xf32>) outs(%m4 : memref<4xf32>)
  return
}

// -----

func.func @fill_inputs(%m4: memref<4xf32>) {
  // expected-error @+1 {{needs one input and one output}}
  linalg.fill outs(%m4, %m4 : memref<4xf32>, memref<4xf32>)
  return
}

// -----

func.func @fill_with_buffer(%m: memref<f32>, %m4: memref<4xf32>) {
  // expected-error @+1 {{needs a scalar to fill with, not memref<f32>}}
  linalg.fill ins(%m : memref<f32>) outs(%m4 : memref<4xf32>)
  return
}

// -----

func.func @fill_type(%k: i32, %m4: memref<4xf32>) {
  // expected-error @+1 {{cannot fill memref<4xf32> with i32}}
  linalg.fill ins(%k : i32) outs(%m4 : memref<4xf32>)
  return
}

// -----

func.func @matmul_not_maps(%mNxN: memref<?x?xf32>) {
  // expected-error @+1 {{expected only affine maps in `indexing_maps`}}
  linalg.matmul indexing_maps = [1] ins(%mNxN, %mNxN : memref<?x?xf32>, memref<?x?xf32>) outs(%mNxN : memref<?x?xf32>)
  return
}

// -----

func.func @matmul_map_count(%mNxN: memref<?x?xf32>) {
  // expected-error @+1 {{needs 3 indexing maps, but has 2}}
  linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>] ins(%mNxN, %mNxN : memref<?x?xf32>, memref<?x?xf32>) outs(%mNxN : memref<?x?xf32>)
  return
}

// -----

func.func @matmul_foreign_loop(%mNxN: memref<?x?xf32>) {
  // expected-error @+1 {{can index input 0 only with the results of (d0, d1, d2) -> (d0, d2)}}
  linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (n, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>] ins(%mNxN, %mNxN : memref<?x?xf32>, memref<?x?xf32>) outs(%mNxN : memref<?x?xf32>)
  return
}

// -----

func.func @matmul_broadcast(%mN: memref<?xf32>, %mNxN: memref<?x?xf32>) {
  // expected-error @+1 {{cannot transpose or broadcast input 0 as (d0, d1, d2) -> (d0)}}
  linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (m)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>] ins(%mN, %mNxN : memref<?xf32>, memref<?x?xf32>) outs(%mNxN : memref<?x?xf32>)
  return
}

// -----

func.func @batch_matmul_batch(%mNxNxN: memref<?x?x?xf32>) {
  // expected-error @+1 {{cannot transpose or broadcast input 0 as (d0, d1, d2, d3) -> (d1, d0, d3)}}
  linalg.batch_matmul indexing_maps = [affine_map<(b, m, n, k) -> (m, b, k)>, affine_map<(b, m, n, k) -> (b, k, n)>, affine_map<(b, m, n, k) -> (b, m, n)>] ins(%mNxNxN, %mNxNxN : memref<?x?x?xf32>, memref<?x?x?xf32>) outs(%mNxNxN : memref<?x?x?xf32>)
  return
}

// -----

func.func @batch_matmul_output(%mNxNxN: memref<?x?x?xf32>) {
  // expected-error @+1 {{needs (d0, d1, d2, d3) -> (d0, d1, d2) for its output}}
  linalg.batch_matmul indexing_maps = [affine_map<(b, m, n, k) -> (b, m, k)>, affine_map<(b, m, n, k) -> (b, k, n)>, affine_map<(b, m, n, k) -> (b, n, m)>] ins(%mNxNxN, %mNxNxN : memref<?x?x?xf32>, memref<?x?x?xf32>) outs(%mNxNxN : memref<?x?x?xf32>)
  return
}

// -----

func.func @contract_without_maps(%m4: memref<4xf32>, %m: memref<f32>) {
  // expected-error @+1 {{needs `indexing_maps`}}
  linalg.contract ins(%m4, %m4 : memref<4xf32>, memref<4xf32>) outs(%m : memref<f32>)
  return
}

// -----

func.func @contract_map_count(%m4: memref<4xf32>) {
  // expected-error @+1 {{needs 3 indexing maps, but has 2}}
  linalg.contract indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>] ins(%m4, %m4 : memref<4xf32>, memref<4xf32>) outs(%m4 : memref<4xf32>)
  return
}

// -----

func.func @contract_one_sided_sum(%mNxN: memref<?x?xf32>, %mN: memref<?xf32>, %m: memref<f32>) {
  // expected-error @+1 {{uses loop 0 in only one input, so its output needs it too}}
  linalg.contract indexing_maps = [affine_map<(m, k) -> (m, k)>, affine_map<(m, k) -> (k)>, affine_map<(m, k) -> ()>] ins(%mNxN, %mN : memref<?x?xf32>, memref<?xf32>) outs(%m : memref<f32>)
  return
}

// -----

func.func @contract_without_sum(%m4: memref<4xf32>) {
  // expected-error @+1 {{needs a loop to sum over}}
  linalg.contract indexing_maps = [affine_map<(m) -> (m)>, affine_map<(m) -> (m)>, affine_map<(m) -> (m)>] ins(%m4, %m4 : memref<4xf32>, memref<4xf32>) outs(%m4 : memref<4xf32>)
  return
}

// -----

func.func @contract_expression(%m4x4: memref<4x4xf32>, %m4: memref<4xf32>, %m: memref<f32>) {
  // expected-error @+1 {{needs each index to be a loop of its own}}
  linalg.contract indexing_maps = [affine_map<(k) -> (k, k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>] ins(%m4x4, %m4 : memref<4x4xf32>, memref<4xf32>) outs(%m : memref<f32>)
  return
}

// -----

func.func @dot_outputs(%m4: memref<4xf32>, %m: memref<f32>) {
  // expected-error @+1 {{needs two inputs and one output}}
  "linalg.dot"(%m4, %m4, %m) <{operandSegmentSizes = array<i32: 1, 2>}> ({
  ^bb0(%x: f32, %y: f32, %sum: f32):
    linalg.yield %x, %y : f32, f32
  }) : (memref<4xf32>, memref<4xf32>, memref<f32>) -> ()
  return
}

// -----

func.func @dot_body(%m4: memref<4xf32>, %m: memref<f32>) {
  // expected-error @+1 {{needs a body that adds the inputs' product to the output}}
  "linalg.dot"(%m4, %m4, %m) <{operandSegmentSizes = array<i32: 2, 1>}> ({
  ^bb0(%x: f32, %y: f32, %sum: f32):
    linalg.yield %x : f32
  }) : (memref<4xf32>, memref<4xf32>, memref<f32>) -> ()
  return
}

// -----

func.func @window_outputs(%mN: memref<?xf32>) {
  // expected-error @+1 {{needs one output}}
  linalg.conv_1d ins(%mN : memref<?xf32>) outs(%mN, %mN : memref<?xf32>, memref<?xf32>)
  return
}

// -----

func.func @window_zero_stride(%mNxNxN: memref<?x?x?xf32>, %mN: memref<?xf32>) {
  // expected-error @+1 {{uses loop 1 as neither a batch, a channel nor a position}}
  linalg.pooling_nwc_sum {strides = dense<0> : tensor<1xi64>} ins(%mNxNxN, %mN : memref<?x?x?xf32>, memref<?xf32>) outs(%mNxNxN : memref<?x?x?xf32>)
  return
}

// -----

func.func @window_stride_count(%mNxNxN: memref<?x?x?xf32>, %mN: memref<?xf32>) {
  // expected-error @+1 {{needs `strides` to be a `dense<..>` of one `i64`, not dense<1> : tensor<2xi64>}}
  linalg.pooling_nwc_sum {strides = dense<1> : tensor<2xi64>} ins(%mNxNxN, %mN : memref<?x?x?xf32>, memref<?xf32>) outs(%mNxNxN : memref<?x?x?xf32>)
  return
}

// -----

func.func @window_cached_input(%mN: memref<?xf32>) {
  // expected-error @+1 {{cannot slide a window with the index d0 + 1}}
  "linalg.conv_1d"(%mN, %mN, %mN) <{operandSegmentSizes = array<i32: 2, 1>}> ({
  ^bb0(%x: f32, %y: f32, %sum: f32):
    %product = arith.mulf %x, %y : f32
    %next = arith.addf %sum, %product : f32
    linalg.yield %next : f32
  }) {linalg.memoized_indexing_maps = [affine_map<(w, x) -> (w + 1)>, affine_map<(w, x) -> (x)>, affine_map<(w, x) -> (w)>]} : (memref<?xf32>, memref<?xf32>, memref<?xf32>) -> ()
  return
}

// -----

func.func @window_cached_filter(%mN: memref<?xf32>) {
  // expected-error @+1 {{needs each index of its filter and output to be a loop of its own}}
  "linalg.conv_1d"(%mN, %mN, %mN) <{operandSegmentSizes = array<i32: 2, 1>}> ({
  ^bb0(%x: f32, %y: f32, %sum: f32):
    %product = arith.mulf %x, %y : f32
    %next = arith.addf %sum, %product : f32
    linalg.yield %next : f32
  }) {linalg.memoized_indexing_maps = [affine_map<(w, x) -> (w + x)>, affine_map<(w, x) -> (x + 1)>, affine_map<(w, x) -> (w)>]} : (memref<?xf32>, memref<?xf32>, memref<?xf32>) -> ()
  return
}

// -----

func.func @map_shape(%m4: memref<4xf32>, %mN: memref<?xf32>) {
  // expected-error @+1 {{needs its inputs to have the shape of its output, unlike memref<4xf32>}}
  linalg.map { math.exp } ins(%m4 : memref<4xf32>) outs(%mN : memref<?xf32>)
  return
}

// -----

func.func @map_arguments(%m4: memref<4xf32>) {
  // expected-error @+1 {{has 2 block arguments, but its list of operands calls for 3}}
  linalg.map ins(%m4, %m4 : memref<4xf32>, memref<4xf32>) outs(%m4 : memref<4xf32>) (%x: f32, %y: f32) {
    linalg.yield %x : f32
  }
  return
}

// -----

func.func @map_without_operands() {
  // expected-error @+1 {{needs an output}}
  linalg.map { math.exp }
  return
}

// -----

func.func @reduce_inputs(%m4: memref<4xf32>, %m5: memref<5xf32>, %m: memref<f32>) {
  // expected-error @+1 {{needs its inputs to have one shape, unlike memref<5xf32>}}
  linalg.reduce ins(%m4, %m5 : memref<4xf32>, memref<5xf32>) outs(%m, %m : memref<f32>, memref<f32>) dimensions = [0] (%x: f32, %y: f32, %p: f32, %q: f32) {
    linalg.yield %x, %y : f32, f32
  }
  return
}

// -----

func.func @reduce_order(%m2x4: memref<2x4xf32>, %m: memref<f32>) {
  // expected-error @+1 {{needs `dimensions` to be an `array<i64>` in rising order, not array<i64: 1, 0>}}
  linalg.reduce { arith.addf } ins(%m2x4 : memref<2x4xf32>) outs(%m : memref<f32>) dimensions = [1, 0]
  return
}

// -----

func.func @reduce_dimension(%m4: memref<4xf32>, %m: memref<f32>) {
  // expected-error @+1 {{needs distinct dimensions below 1, not [1]}}
  linalg.reduce { arith.addf } ins(%m4 : memref<4xf32>) outs(%m : memref<f32>) dimensions = [1]
  return
}

// -----

func.func @reduce_output(%m2x4: memref<2x4xf32>, %m4: memref<4xf32>) {
  // expected-error @+1 {{needs its outputs to have the dimensions that are not reduced, unlike memref<4xf32>}}
  linalg.reduce { arith.addf } ins(%m2x4 : memref<2x4xf32>) outs(%m4 : memref<4xf32>) dimensions = [1]
  return
}

// -----

func.func @broadcast_shape(%m4: memref<4xf32>, %m2x4: memref<2x4xf32>) {
  // expected-error @+1 {{needs its input to have the dimensions that are not added, unlike memref<4xf32>}}
  linalg.broadcast ins(%m4 : memref<4xf32>) outs(%m2x4 : memref<2x4xf32>) dimensions = [1]
  return
}

// -----

func.func @transpose_permutation(%m4x4: memref<4x4xf32>) {
  // expected-error @+1 {{needs a permutation of 2 dimensions, not [0, 0]}}
  linalg.transpose ins(%m4x4 : memref<4x4xf32>) outs(%m4x4 : memref<4x4xf32>) permutation = [0, 0]
  return
}

// -----

func.func @transpose_shape(%m2x4: memref<2x4xf32>) {
  // expected-error @+1 {{needs its output to have the permuted shape of its input, unlike memref<2x4xf32>}}
  linalg.transpose ins(%m2x4 : memref<2x4xf32>) outs(%m2x4 : memref<2x4xf32>) permutation = [1, 0]
  return
}

// -----

func.func @softmax_shape(%m4: memref<4xf32>, %m5: memref<5xf32>) {
  // expected-error @+1 {{needs an output in the shape of its input}}
  linalg.softmax dimension(0) ins(%m4 : memref<4xf32>) outs(%m5 : memref<5xf32>)
  return
}

// -----

func.func @softmax_dimension(%m4: memref<4xf32>) {
  // expected-error @+1 {{names dimension 1, which its input lacks}}
  linalg.softmax dimension(1) ins(%m4 : memref<4xf32>) outs(%m4 : memref<4xf32>)
  return
}

// -----

func.func @pack_tile_count(%t8: tensor<8xf32>, %t2x4: tensor<2x4xf32>) {
  // expected-error @+1 {{needs 1 tile sizes, but has 2}}
  %0 = linalg.pack %t8 inner_dims_pos = [0] inner_tiles = [4, 1] into %t2x4 : tensor<8xf32> -> tensor<2x4xf32>
  return
}

// -----

func.func @pack_zero_tile(%t8: tensor<8xf32>, %t2x4: tensor<2x4xf32>) {
  // expected-error @+1 {{cannot have tiles of size 0}}
  %0 = linalg.pack %t8 inner_dims_pos = [0] inner_tiles = [0] into %t2x4 : tensor<8xf32> -> tensor<2x4xf32>
  return
}

// -----

func.func @pack_dimension(%t8: tensor<8xf32>, %t2x4: tensor<2x4xf32>) {
  // expected-error @+1 {{needs distinct dimensions below 1 in `inner_dims_pos`}}
  %0 = linalg.pack %t8 inner_dims_pos = [1] inner_tiles = [4] into %t2x4 : tensor<8xf32> -> tensor<2x4xf32>
  return
}

// -----

func.func @pack_order(%t8: tensor<8xf32>, %t2x4: tensor<2x4xf32>) {
  // expected-error @+1 {{needs a permutation of 1 dimensions in `outer_dims_perm`}}
  %0 = linalg.pack %t8 outer_dims_perm = [1] inner_dims_pos = [0] inner_tiles = [4] into %t2x4 : tensor<8xf32> -> tensor<2x4xf32>
  return
}

// -----

func.func @pack_rank(%t8: tensor<8xf32>, %t1x2x4: tensor<1x2x4xf32>) {
  // expected-error @+1 {{needs the packed tensor to have rank 2}}
  %0 = linalg.pack %t8 inner_dims_pos = [0] inner_tiles = [4] into %t1x2x4 : tensor<8xf32> -> tensor<1x2x4xf32>
  return
}

// -----

func.func @pack_tile(%t8: tensor<8xf32>, %n: index, %t2x4: tensor<2x4xf32>) {
  // expected-error @+1 {{needs the packed tensor to end in the dimensions of a tile}}
  %0 = linalg.pack %t8 inner_dims_pos = [0] inner_tiles = [%n] into %t2x4 : tensor<8xf32> -> tensor<2x4xf32>
  return
}

// -----

func.func @pack_padding_type(%t8: tensor<8xf32>, %k: i32, %t2x4: tensor<2x4xf32>) {
  // expected-error @+1 {{needs to pad with f32, not i32}}
  %0 = linalg.pack %t8 padding_value(%k : i32) inner_dims_pos = [0] inner_tiles = [4] into %t2x4 : tensor<8xf32> -> tensor<2x4xf32>
  return
}

// -----

func.func @pack_partial_tile(%t7: tensor<7xf32>, %t2x4: tensor<2x4xf32>) {
  // expected-error @+1 {{needs a `padding_value`, as its tiles do not divide dimension 0}}
  %0 = linalg.pack %t7 inner_dims_pos = [0] inner_tiles = [4] into %t2x4 : tensor<7xf32> -> tensor<2x4xf32>
  return
}

// -----

func.func @unpack_count(%t3x4: tensor<3x4xf32>, %t8: tensor<8xf32>) {
  // expected-error @+1 {{needs size 2 in packed dimension 0}}
  %0 = linalg.unpack %t3x4 inner_dims_pos = [0] inner_tiles = [4] into %t8 : tensor<3x4xf32> -> tensor<8xf32>
  return
}

// -----

func.func @winograd_filter(%t2x1x1x5: tensor<2x1x1x5xf32>, %t1x1x5x2: tensor<1x1x5x2xf32>) {
  // expected-error @+1 {{needs a filter of 3x3, 3x1 or 1x3}}
  %0 = linalg.winograd_filter_transform fmr(F_4_3) ins(%t2x1x1x5 : tensor<2x1x1x5xf32>) outs(%t1x1x5x2 : tensor<1x1x5x2xf32>) -> tensor<1x1x5x2xf32>
  return
}

// -----

func.func @winograd_input(%t1x6x8x5: tensor<1x6x8x5xf32>, %t4x4x3x3x1x5: tensor<4x4x3x3x1x5xf32>) {
  // expected-error @+1 {{needs size 2 in dimension 2 of its output}}
  %0 = linalg.winograd_input_transform fmr(F_2_3) ins(%t1x6x8x5 : tensor<1x6x8x5xf32>) outs(%t4x4x3x3x1x5 : tensor<4x4x3x3x1x5xf32>) -> tensor<4x4x3x3x1x5xf32>
  return
}

// -----

func.func @winograd_output(%t5x1x2x3x1x5: tensor<5x1x2x3x1x5xf32>, %t1x4x3x5: tensor<1x4x3x5xf32>) {
  // expected-error @+1 {{needs tiles of size 1 or 6, not 5}}
  %0 = linalg.winograd_output_transform fmr(F_2_5) ins(%t5x1x2x3x1x5 : tensor<5x1x2x3x1x5xf32>) outs(%t1x4x3x5 : tensor<1x4x3x5xf32>) -> tensor<1x4x3x5xf32>
  return
}

// RUN: opt --split-input-file --verify-diagnostics --allow-unregistered-dialect

func.func @load_dimension(%f: f32, %m4: memref<4xf32>) {
  affine.for %row = 0 to 4 {
    %any = "test.index"() : () -> index
    // expected-error @+1 {{needs dimension 0 to be a symbol, an affine loop's counter or an affine function of}}
    affine.store %f, %m4[%any] : memref<4xf32>
  }
  return
}

// -----

func.func @load_symbol(%f: f32, %m4: memref<4xf32>) {
  affine.for %row = 0 to 4 {
    %any = "test.index"() : () -> index
    // expected-error @+1 {{needs symbol 0 to be an index fixed in its scope}}
    affine.store %f, %m4[symbol(%row)] : memref<4xf32>
  }
  return
}

// -----

func.func @size_that_varies(%f: f32, %m4: memref<4xf32>) {
  affine.for %row = 0 to 4 {
    %any = "test.index"() : () -> index
    %buffer = memref.alloc(%any) : memref<?xf32>
    %zero = arith.constant 0 : index
    %size = memref.dim %buffer, %zero : memref<?xf32>
    // expected-error @+1 {{needs symbol 0 to be an index fixed in its scope}}
    affine.store %f, %m4[symbol(%size)] : memref<4xf32>
  }
  return
}

// -----

func.func @load_indices(%m4: memref<4xf32>) {
  // expected-error @+1 {{has 2 indices for memref<4xf32>}}
  %0 = affine.load %m4[0, 0] : memref<4xf32>
  return
}

// -----

func.func @load_inputs(%m4: memref<4xf32>) {
  // expected-error @+1 {{has 0 operands for the map (d0) -> (d0)}}
  %0 = "affine.load"(%m4) <{map = affine_map<(d0) -> (d0)>}> : (memref<4xf32>) -> f32
  return
}

// -----

func.func @vector_element(%m4: memref<4xf32>) {
  // expected-error @+1 {{needs `result` and `memref` to have the same element type, but they are vector<4xi32>}}
  %0 = affine.vector_load %m4[0] : memref<4xf32>, vector<4xi32>
  return
}

// -----

func.func @apply_inputs(%n: index) {
  // expected-error @+1 {{needs 1 dimensions and 0 symbols, but is given 0 and 1}}
  %0 = affine.apply affine_map<(d0) -> (d0)>()[%n]
  return
}

// -----

func.func @apply_results(%i: index) {
  // expected-error @+1 {{needs a map with one result}}
  %0 = "affine.apply"(%i) <{map = affine_map<(d0) -> (d0, d0)>}> : (index) -> index
  return
}

// -----

func.func @apply_symbol() {
  affine.for %row = 0 to 4 {
    %any = "test.index"() : () -> index
    // expected-error @+1 {{has a dimension as symbol 0}}
    %x = affine.apply affine_map<()[s0] -> (s0)>()[%row]
  }
  return
}

// -----

func.func @min_of_nothing() {
  // expected-error @+1 {{needs a map with a result}}
  %0 = affine.min affine_map<() -> ()>()
  return
}

// -----

func.func @max_inputs() {
  // expected-error @+1 {{has 0 operands for the map (d0) -> (d0)}}
  %0 = affine.max affine_map<(d0) -> (d0)>()
  return
}

// -----

func.func @delinearize_zero(%i: index) {
  // expected-error @+1 {{needs sizes above zero}}
  %0:2 = affine.delinearize_index %i into (4, 0) : index, index
  return
}

// -----

func.func @delinearize_count(%i: index) {
  // expected-error @+1 {{has 1 indices for 2 sizes}}
  %0 = affine.delinearize_index %i into (4, 4) : index
  return
}

// -----

func.func @linearize_count(%i: index, %j: index) {
  // expected-error @+1 {{has 2 indices for 0 sizes}}
  %0 = affine.linearize_index [%i, %j] by () : index
  return
}

// -----

func.func @prefetch_indices(%m4: memref<4xf32>) {
  // expected-error @+1 {{has 2 indices for memref<4xf32>}}
  affine.prefetch %m4[0, 0], read, locality<0>, data : memref<4xf32>
  return
}

// -----

func.func @prefetch_dimension(%m4: memref<4xf32>) {
  affine.for %row = 0 to 4 {
    %any = "test.index"() : () -> index
    // expected-error @+1 {{needs dimension 0 to be a symbol, an affine loop's counter or an affine function of}}
    affine.prefetch %m4[%any], read, locality<0>, data : memref<4xf32>
  }
  return
}

// -----

func.func @prefetch_keyword(%m4: memref<4xf32>) {
  // expected-error @+1 {{needs `write` or `read`, not `peek`}}
  affine.prefetch %m4[0], peek, locality<0>, data : memref<4xf32>
  return
}

// -----

func.func @dma_stride(%m4: memref<4xf32>, %far: memref<4xf32, 1>, %m1_i32: memref<1xi32>, %n: index) {
  // expected-error @+1 {{needs a number of elements, alone or with both operands of a stride}}
  affine.dma_start %m4[0], %far[0], %m1_i32[0], %n, %n : memref<4xf32>, memref<4xf32, 1>, memref<1xi32>
  return
}

// -----

func.func @dma_types(%m4: memref<4xf32>, %far: memref<4xf32, 1>, %m1_i32: memref<1xi32>, %n: index) {
  // expected-error @+1 {{needs 3 types, but has 2}}
  affine.dma_start %m4[0], %far[0], %m1_i32[0], %n : memref<4xf32>, memref<4xf32, 1>
  return
}

// -----

func.func @dma_tag(%t4: tensor<4xf32>, %n: index) {
  // expected-error @+1 {{needs a ranked memref, not tensor<4xf32>}}
  affine.dma_wait %t4[0], %n : tensor<4xf32>
  return
}

// -----

func.func @dma_dimension(%m1_i32: memref<1xi32>, %n: index) {
  affine.for %row = 0 to 4 {
    %any = "test.index"() : () -> index
    // expected-error @+1 {{needs dimension 0 to be a symbol, an affine loop's counter or an affine function of}}
    affine.dma_wait %m1_i32[%any], %n : memref<1xi32>
  }
  return
}

// -----

func.func @for_negative_step() {
  // expected-error @+1 {{expected a positive step}}
  affine.for %row = 0 to 4 step -1 {
  }
  return
}

// -----

func.func @for_without_max() {
  // expected-error @+1 {{expected `max` before a bound with several results}}
  affine.for %row = affine_map<() -> (0, 1)>() to 4 {
  }
  return
}

// -----

func.func @for_bound_kind() {
  // expected-error @+1 {{needs an integer, a value or a map as a bound, not "zero" : index}}
  affine.for %row = "zero" to 4 {
  }
  return
}

// -----

func.func @for_bound_symbol() {
  affine.for %row = 0 to 4 {
    %any = "test.index"() : () -> index
    // expected-error @+1 {{needs symbol 0 to be an index fixed in its scope}}
    affine.for %column = 0 to %row {
    }
  }
  return
}

// -----

func.func @for_carried_count(%f: f32) {
  // expected-error @+1 {{carries 2 values, but has 1 results}}
  %0 = affine.for %row = 0 to 4 iter_args(%x = %f, %y = %f) -> f32 {
  }
  return
}

// -----

func.func @for_counter() {
  // expected-error @+1 {{needs an index as its body's first argument}}
  "affine.for"() <{lowerBoundMap = affine_map<() -> (0)>, upperBoundMap = affine_map<() -> (4)>, step = 1 : index, operandSegmentSizes = array<i32: 0, 0, 0>}> ({
  ^bb0(%x: i32):
    affine.yield
  }) : () -> ()
  return
}

// -----

func.func @for_empty_bound() {
  // expected-error @+1 {{needs each bound to have a result}}
  "affine.for"() <{lowerBoundMap = affine_map<() -> ()>, upperBoundMap = affine_map<() -> (4)>, step = 1 : index, operandSegmentSizes = array<i32: 0, 0, 0>}> ({
  ^bb0(%x: index):
    affine.yield
  }) : () -> ()
  return
}

// -----

func.func @for_initial_values(%f: f32) {
  // expected-error @+1 {{has 1 initial values, but its list of results calls for 0}}
  "affine.for"(%f) <{lowerBoundMap = affine_map<() -> (0)>, upperBoundMap = affine_map<() -> (4)>, step = 1 : index, operandSegmentSizes = array<i32: 0, 0, 1>}> ({
  ^bb0(%x: index):
    affine.yield
  }) : (f32) -> ()
  return
}

// -----

func.func @for_carried_values() {
  // expected-error @+1 {{has 1 carried values, but its list of results calls for 0}}
  "affine.for"() <{lowerBoundMap = affine_map<() -> (0)>, upperBoundMap = affine_map<() -> (4)>, step = 1 : index, operandSegmentSizes = array<i32: 0, 0, 0>}> ({
  ^bb0(%x: index, %y: f32):
    affine.yield
  }) : () -> ()
  return
}

// -----

func.func @yield_type(%f: f32, %k: i32) {
  %0 = affine.for %row = 0 to 4 iter_args(%x = %f) -> f32 {
    // expected-error @+1 {{has i32 as operand 0, but the operation around it calls for f32}}
    affine.yield %k : i32
  }
  return
}

// -----

func.func @if_inputs() {
  // expected-error @+1 {{has 0 operands for the set (d0) : (d0 >= 0)}}
  "affine.if"() <{condition = affine_set<(d0) : (d0 >= 0)>}> ({
    affine.yield
  }, {
  }) : () -> ()
  return
}

// -----

func.func @if_dimension() {
  affine.for %row = 0 to 4 {
    %any = "test.index"() : () -> index
    // expected-error @+1 {{needs dimension 0 to be a symbol, an affine loop's counter or an affine function of}}
    affine.if affine_set<(d0) : (d0 >= 0)>(%any) {
    }
  }
  return
}

// -----

func.func @if_without_else(%i: index, %f: f32) {
  // expected-error @+1 {{has results, so it needs an `else`}}
  %0 = affine.if affine_set<(d0) : (d0 >= 0)>(%i) -> f32 {
    affine.yield %f : f32
  }
  return
}

// -----

func.func @parallel_steps() {
  // expected-error @+1 {{needs a step for each of its 1 counters}}
  affine.parallel (%row) = (0) to (4) step (1, 1) {
  }
  return
}

// -----

func.func @parallel_variable_step(%n: index) {
  // expected-error @+1 {{needs constant steps}}
  affine.parallel (%row) = (0) to (4) step (%n) {
  }
  return
}

// -----

func.func @parallel_bounds() {
  // expected-error @+1 {{needs both bounds for each of its 1 counters}}
  affine.parallel (%row) = (0, 0) to (4) {
  }
  return
}

// -----

func.func @parallel_empty_bound() {
  // expected-error @+1 {{needs each bound to have a result}}
  affine.parallel (%row) = (max()) to (4) {
  }
  return
}

// -----

func.func @parallel_groups() {
  // expected-error @+1 {{needs its groups to cover () -> (0)}}
  "affine.parallel"() <{lowerBoundsGroups = dense<2> : tensor<1xi32>, lowerBoundsMap = affine_map<() -> (0)>, upperBoundsGroups = dense<1> : tensor<1xi32>, upperBoundsMap = affine_map<() -> (4)>, reductions = [], steps = [1]}> ({
  ^bb0(%x: index):
    affine.yield
  }) : () -> ()
  return
}

// -----

func.func @parallel_reductions() {
  // expected-error @+1 {{needs one reduction for each result}}
  affine.parallel (%row) = (0) to (4) reduce ("addf") {
  }
  return
}

// -----

func.func @parallel_unknown_reduction() {
  // expected-error @+1 {{expected a reduction, such as "addf"}}
  affine.parallel (%row) = (0) to (4) reduce ("sum") {
  }
  return
}

// -----

func.func @parallel_reduction_type(%f: f32) {
  // expected-error @+1 {{cannot apply reduction 0 to f32}}
  %0 = affine.parallel (%row) = (0) to (4) reduce ("addi") -> f32 {
    affine.yield %f : f32
  }
  return
}

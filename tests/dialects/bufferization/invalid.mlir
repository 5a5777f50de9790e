// RUN: opt --split-input-file --verify-diagnostics --allow-unregistered-dialect

func.func @alloc_sizes() {
  // expected-error @+1 {{needs 1 dynamic sizes for tensor<?xf32>, but has 0}}
  %0 = bufferization.alloc_tensor() : tensor<?xf32>
  return
}

// -----

func.func @alloc_sizes_and_copy(%n: index, %tN: tensor<?xf32>) {
  // expected-error @+1 {{takes its sizes from `copy`, and cannot be given others}}
  %0 = bufferization.alloc_tensor(%n) copy(%tN) : tensor<?xf32>
  return
}

// -----

func.func @alloc_copy_type(%t4: tensor<4xf32>) {
  // expected-error @+1 {{needs `copy` to be tensor<5xf32>, not tensor<4xf32>}}
  %0 = "bufferization.alloc_tensor"(%t4) <{operandSegmentSizes = array<i32: 0, 1, 0>}> : (tensor<4xf32>) -> tensor<5xf32>
  return
}

// -----

func.func @dealloc_conditions(%m4: memref<4xf32>, %b: i1) {
  // expected-error @+1 {{needs one condition for each memref}}
  bufferization.dealloc (%m4 : memref<4xf32>) if (%b, %b)
  return
}

// -----

func.func @dealloc_results() {
  // expected-error @+1 {{needs one result for each retained memref}}
  %0 = "bufferization.dealloc"() <{operandSegmentSizes = array<i32: 0, 0, 0>}> : () -> i1
  return
}

// -----

func.func @into_vector(%t4: tensor<4xf32>, %v4: vector<4xf32>) {
  // expected-error @+1 {{can write to a tensor or memref, not to vector<4xf32>}}
  bufferization.materialize_in_destination %t4 in %v4 : (tensor<4xf32>, vector<4xf32>) -> ()
  return
}

// -----

func.func @without_result(%t4: tensor<4xf32>) {
  // expected-error @+1 {{has 0 results, but its list of destinations calls for 1}}
  bufferization.materialize_in_destination %t4 in %t4 : (tensor<4xf32>, tensor<4xf32>) -> ()
  return
}

// -----

func.func @restricted_tensor(%t4: tensor<4xf32>) {
  // expected-error @+1 {{can be `restrict` only with a memref destination}}
  %0 = bufferization.materialize_in_destination %t4 in restrict %t4 : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @not_writable(%t4: tensor<4xf32>, %m4: memref<4xf32>) {
  // expected-error @+1 {{must be `writable` exactly if its destination is a memref}}
  bufferization.materialize_in_destination %t4 in %m4 : (tensor<4xf32>, memref<4xf32>) -> ()
  return
}

// -----

func.func @other_shape(%t4: tensor<4xf32>, %m5: memref<5xf32>) {
  // expected-error @+1 {{cannot put tensor<4xf32> in memref<5xf32>}}
  bufferization.materialize_in_destination %t4 in writable %m5 : (tensor<4xf32>, memref<5xf32>) -> ()
  return
}

// -----

func.func @to_buffer_shape(%t4: tensor<4xf32>) {
  // expected-error @+1 {{needs tensor<4xf32> and memref<?xf32> to have exactly the same shape}}
  %0 = bufferization.to_buffer %t4 : tensor<4xf32> to memref<?xf32>
  return
}

// -----

func.func @to_tensor_shape(%m4: memref<4xf32>) {
  // expected-error @+1 {{needs memref<4xf32> and tensor<*xf32> to have exactly the same shape}}
  %0 = bufferization.to_tensor %m4 : memref<4xf32> to tensor<*xf32>
  return
}

// -----

func.func @unknown_attribute() {
  // expected-error @+1 {{cannot have the attribute `bufferization.colour`}}
  %0 = tensor.empty() {bufferization.colour} : tensor<4xf32>
  return
}

// -----

func.func @nothing_to_free() {
  // expected-error @+1 {{neither allocates nor frees, so it cannot have `bufferization.manual_deallocation`}}
  %0 = tensor.empty() {bufferization.manual_deallocation} : tensor<4xf32>
  return
}

// -----

// expected-error @+1 {{needs `bufferization.writable` to be `true` or `false`}}
func.func @writable_type(%t: tensor<4xf32> {bufferization.writable = 2}) { return }

// -----

// expected-error @+1 {{has no body, so its arguments cannot have `bufferization.writable`}}
func.func private @writable_declaration(tensor<4xf32> {bufferization.writable = true})

// -----

// expected-error @+1 {{needs `bufferization.access` to be "none", "read", "write" or "read-write"}}
func.func private @access(tensor<4xf32> {bufferization.access = "append"})

// -----

// expected-error @+1 {{needs `bufferization.buffer_layout` to be a memref's layout}}
func.func private @layout(tensor<4xf32> {bufferization.buffer_layout = 1})

// -----

// expected-error @+1 {{cannot have `bufferization.colour` on an argument}}
func.func private @unknown(tensor<4xf32> {bufferization.colour})

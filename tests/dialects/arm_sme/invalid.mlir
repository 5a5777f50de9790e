// RUN: opt --split-input-file --verify-diagnostics

func.func @f(%v0: memref<?x?xf32>, %v1: f32) {
  // expected-error @+1 {{takes both a padding and a mask, or neither}}
  %r = "arm_sme.tile_load"(%v0, %v1) {operandSegmentSizes = array<i32: 1, 0, 1, 0>} : (memref<?x?xf32>, f32) -> (vector<[4]x[4]xf32>)
  return
}

// -----

func.func @f(%v0: vector<[4]xf32>, %v1: vector<[4]xf32>, %v2: vector<[4]xi1>) {
  // expected-error @+1 {{takes a mask for both factors, or for neither}}
  %r = "arm_sme.outerproduct"(%v0, %v1, %v2) {operandSegmentSizes = array<i32: 1, 1, 1, 0, 0>} : (vector<[4]xf32>, vector<[4]xf32>, vector<[4]xi1>) -> (vector<[4]x[4]xf32>)
  return
}

// -----

func.func @f(%v0: vector<[16]xi8>, %v1: vector<[16]xi8>) {
  // expected-error @+1 {{needs a tile whose elements are four times as wide as the factors'}}
  %r = "arm_sme.smopa_4way"(%v0, %v1) {operandSegmentSizes = array<i32: 1, 1, 0, 0, 0>} : (vector<[16]xi8>, vector<[16]xi8>) -> (vector<[2]x[2]xi64>)
  return
}

// -----

func.func @f(%arg0: !llvm.ptr) {
  // expected-error @+1 {{needs operand `tile` to be a scalable square whose rows are 128 bits}}
  %0 = arm_sme.copy_tile %arg0 : !llvm.ptr
  return
}

// -----

func.func @f(%arg0: i32) {
  // expected-error @+1 {{needs operand `lhs` to be a scalable 1-D vector of length 16}}
  %0 = arm_sme.smops_4way %arg0, %arg0 : i32, i32 into vector<[4]x[4]xi32>
  return
}

// -----

func.func @f(%arg0: i32, %arg1: index, %arg2: index) {
  // expected-error @+1 {{needs operand `base` to be a ranked memref, of rank 2}}
  %0 = arm_sme.tile_load %arg0[%arg1, %arg2] : i32, vector<[4]x[4]xf32>
  return
}

// -----

func.func @f(%arg0: i32, %arg1: !llvm.ptr, %arg2: i32) {
  // expected-error @+1 {{needs operand `predicate` to be a scalable 1-D vector of length 1, 2, 4, 8 or 16}}
  "arm_sme.intr.st1q.horiz"(%arg0, %arg1, %arg2) <{tile_id = 0 : i32}> : (i32, !llvm.ptr, i32) -> ()
  return
}

// -----

func.func @f(%arg0: vector<[4]xi1>, %arg1: i32, %arg2: i32) {
  // expected-error @+1 {{needs operand `store_address` to be an !llvm.ptr}}
  "arm_sme.intr.st1d.horiz"(%arg0, %arg1, %arg2) <{tile_id = 0 : i32}> : (vector<[4]xi1>, i32, i32) -> ()
  return
}

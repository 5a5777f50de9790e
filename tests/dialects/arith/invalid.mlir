// RUN: opt --split-input-file --verify-diagnostics

func.func @f(%c: i1, %a: i8) {
  // expected-error @+1 {{expected a condition and two values}}
  %0 = arith.select %c, %a : i8
  return
}

// -----

func.func @f(%c: vector<[4]xi1>, %a: vector<4xi8>) {
  // expected-error @+1 {{needs its vectors or tensors to be of one sort and shape}}
  %0 = arith.select %c, %a, %a : vector<[4]xi1>, vector<4xi8>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{needs a signless integer type, not si8}}
  %0 = arith.constant 1 : si8
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{needs an integer, a float or elements as its value}}
  %0 = arith.constant "text" : i8
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{needs one value for all the elements of a scalable vector}}
  %0 = arith.constant dense<[1, 2]> : vector<[2]xi8>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{needs `value` and `result` to have the same type, but they are i8 and i16}}
  %0 = "arith.constant"() <{value = 1 : i8}> : () -> i16
  return
}

// -----

func.func @f(%a: f32) {
  // expected-error @+1 {{needs a result wider than f32, not f16}}
  %0 = arith.extf %a : f32 to f16
  return
}

// -----

func.func @f(%a: f16) {
  // expected-error @+1 {{needs a result wider than f16, not bf16}}
  %0 = arith.extf %a : f16 to bf16
  return
}

// -----

func.func @f(%a: f32) {
  // expected-error @+1 {{needs a result narrower than f32, not f64}}
  %0 = arith.truncf %a : f32 to f64
  return
}

// -----

func.func @f(%a: i32) {
  // expected-error @+1 {{needs a result wider than i32, not i32}}
  %0 = arith.extsi %a : i32 to i32
  return
}

// -----

func.func @f(%a: i32) {
  // expected-error @+1 {{needs a result wider than i32, not i8}}
  %0 = arith.extui %a : i32 to i8
  return
}

// -----

func.func @f(%a: i32) {
  // expected-error @+1 {{needs a result narrower than i32, not i64}}
  %0 = arith.trunci %a : i32 to i64
  return
}

// -----

func.func @f(%a: i32) {
  // expected-error @+1 {{needs a result as wide as i32, not f64}}
  %0 = arith.bitcast %a : i32 to f64
  return
}

// -----

func.func @f(%a: i32) {
  // expected-error @+1 {{needs index on exactly one side, but casts i32 to i64}}
  %0 = arith.index_cast %a : i32 to i64
  return
}

// -----

func.func @f(%a: index) {
  // expected-error @+1 {{needs index on exactly one side, but casts index to index}}
  %0 = arith.index_castui %a : index to index
  return
}

// -----

func.func @f(%a: tensor<?xi8>) {
  // expected-error @+1 {{cannot change the shape from tensor<?xi8> to tensor<4xf32>}}
  %0 = arith.sitofp %a : tensor<?xi8> to tensor<4xf32>
  return
}

// -----

func.func @f(%a: tensor<*xi8>) {
  // expected-error @+1 {{needs its vectors or tensors to be of one sort and shape}}
  %0 = arith.sitofp %a : tensor<*xi8> to tensor<4xf32>
  return
}

// -----

func.func @f(%a: memref<4xi8>) {
  // expected-error @+1 {{gives a vector or tensor, so it needs one as an operand}}
  %0 = arith.index_cast %a : memref<4xi8> to tensor<4xindex>
  return
}

// -----

func.func @f(%a: memref<4xi8>) {
  // expected-error @+1 {{needs its operands and results to have the same shape, but they are memref<4xi8>, index}}
  %0 = arith.index_cast %a : memref<4xi8> to index
  return
}

// -----

func.func @f(%a: memref<4xindex>) {
  // expected-error @+1 {{needs operand `in` to be a signless integer or a float, alone or in a vector or tensor or}}
  %0 = arith.bitcast %a : memref<4xindex> to memref<4xi64>
  return
}

// -----

func.func @f(%a: index) {
  // expected-error @+1 {{needs operand `in` to be a signless integer or a float, alone or in a vector or tensor or}}
  %0 = arith.bitcast %a : index to i64
  return
}

// -----

func.func @f(%a: memref<*xi32>) {
  // expected-error @+1 {{needs operand `in` to be a signless integer or a float, alone or in a vector or tensor or}}
  %0 = arith.bitcast %a : memref<*xi32> to memref<*xf32>
  return
}

// -----

func.func @f(%a: memref<*xi32>) {
  // expected-error @+1 {{needs operand `in` to be a signless integer or index, alone or in a vector or tensor or a}}
  %0 = arith.index_cast %a : memref<*xi32> to memref<*xindex>
  return
}

// -----

func.func @f(%a: f32, %s: f8E8M0FNU) {
  // expected-error @+1 {{needs a result wider than f32, not f16}}
  %0 = arith.scaling_extf %a, %s : f32, f8E8M0FNU to f16
  return
}

// -----

func.func @f(%a: f16, %s: f8E8M0FNU) {
  // expected-error @+1 {{needs a result narrower than f16, not f32}}
  %0 = arith.scaling_truncf %a, %s : f16, f8E8M0FNU to f32
  return
}

// -----

func.func @f(%c: tensor<?xi1>, %a: tensor<4xi8>) {
  // expected-error @+1 {{needs i1 or a mask in the shape of tensor<4xi8>, not tensor<?xi1>}}
  %0 = arith.select %c, %a, %a : tensor<?xi1>, tensor<4xi8>
  return
}

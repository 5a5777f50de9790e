// RUN: opt --split-input-file --verify-diagnostics

  "func.func"() <{function_type = (vector<2xi32>) -> (), sym_name = "f"}> ({
  ^bb0(%arg0: vector<2xi32>):
    // expected-error @+1 {{gives a structure of two}}
    %0 = "spirv.IAddCarry"(%arg0, %arg0) : (vector<2xi32>, vector<2xi32>) -> !spirv.struct<(si32, vector<2xi32>)>
    "func.return"() : () -> ()
  }) : () -> ()

// -----

  "func.func"() <{function_type = (vector<2xi32>) -> (), sym_name = "f"}> ({
  ^bb0(%arg0: vector<2xi32>):
    // expected-error @+1 {{gives a structure of two}}
    %0 = "spirv.UMulExtended"(%arg0, %arg0) : (vector<2xi32>, vector<2xi32>) -> !spirv.struct<(f64, vector<2xi32>)>
    "func.return"() : () -> ()
  }) : () -> ()

// -----

func.func @f(%a: i32, %b: i64) {
  // expected-error @+1 {{needs operands of one type}}
  %0 = "spirv.IAddCarry"(%a, %b) : (i32, i64) -> !spirv.struct<(i32, i32)>
  return
}

// -----

func.func @f(%i: i32, %bytes: i8) {
  // expected-error @+1 {{has a packed format exactly when its factors are scalars}}
  %0 = spirv.SDotAccSat %bytes, %bytes, %i : i8 -> i32
  return
}

// -----

  "func.func"() <{function_type = (i32) -> (), sym_name = "f"}> ({
  ^bb0(%arg0: i32):
    // expected-error @+1 {{has a packed format exactly when its factors are scalars}}
    %0 = "spirv.SDot"(%arg0, %arg0) <{}> : (i32, i32) -> i32
    "func.return"() : () -> ()
  }) : () -> ()

// -----

func.func @f(%i: i8) {
  // expected-error @+1 {{packs four bytes in 32 bits, not in}}
  %0 = spirv.SDot %i, %i, <PackedVectorFormat4x8Bit> : i8 -> i8
  return
}

// -----

func.func @f(%i: i64) {
  // expected-error @+1 {{packs four bytes in 32 bits, not in}}
  %0 = spirv.UDot %i, %i, <PackedVectorFormat4x8Bit> : i64 -> i64
  return
}

// -----

func.func @f(%i: i32, %bytes: vector<4xi32>) {
  // expected-error @+1 {{needs a result with as many bits as}}
  %0 = spirv.SDotAccSat %bytes, %bytes, %i : vector<4xi32> -> i32
  return
}

// -----

func.func @f(%i: i32, %bytes: vector<3xi32>) {
  // expected-error @+1 {{needs a result with as many bits as}}
  %0 = spirv.UDotAccSat %bytes, %bytes, %i : vector<3xi32> -> i32
  return
}

// -----

func.func @f(%b3: vector<3xi1>, %f3: f64) {
  // expected-error @+1 {{cannot select}}
  %0 = spirv.Select %b3, %f3, %f3 : vector<3xi1>, f64
  return
}

// -----

func.func @f(%f3: vector<3xf32>) {
  // expected-error @+1 {{and as many 32-bit integers, not}}
  %0 = spirv.GL.FrexpStruct %f3 : vector<3xf32> -> !spirv.struct<(i1, vector<3xi32>)>
  return
}

// -----

func.func @f(%i3: vector<3xi32>, %f3: f16) {
  // expected-error @+1 {{needs one exponent for each component of}}
  %0 = spirv.GL.Ldexp %f3 : f16, %i3 : vector<3xi32> -> f16
  return
}

// -----

func.func @f(%pi: !spirv.ptr<f32, Workgroup>) {
  // expected-error @+1 {{must change the type}}
  %0 = spirv.Bitcast %pi : !spirv.ptr<f32, Workgroup> to !spirv.ptr<f32, Workgroup>
  return
}

// -----

func.func @f(%p: !spirv.ptr<f32, Function>) {
  // expected-error @+1 {{casts pointers only to and from pointers}}
  %0 = spirv.Bitcast %p : !spirv.ptr<f32, Function> to i64
  return
}

// -----

func.func @f(%f2: i1) {
  // expected-error @+1 {{to have as many bits}}
  %0 = spirv.Bitcast %f2 : i1 to i64
  return
}

// -----

func.func @f(%i3: vector<3xi32>) {
  // expected-error @+1 {{must change the width}}
  %0 = spirv.UConvert %i3 : vector<3xi32> to vector<3xi32>
  return
}

// -----

  "func.func"() <{function_type = (f64) -> (), sym_name = "f"}> ({
  ^bb0(%arg0: f64):
    // expected-error @+1 {{must change the width}}
    %0 = "spirv.FConvert"(%arg0) : (f64) -> f64
    "func.return"() : () -> ()
  }) : () -> ()

// -----

func.func @f(%m23: !spirv.matrix<2 x vector<3xf32>>, %m42: !spirv.matrix<4 x vector<4xf32>>) {
  // expected-error @+1 {{cannot multiply}}
  %0 = spirv.MatrixTimesMatrix %m23, %m42 : !spirv.matrix<2 x vector<3xf32>>, !spirv.matrix<4 x vector<4xf32>> -> !spirv.matrix<4 x vector<3xf32>>
  return
}

// -----

func.func @f(%l: i64, %pi: !spirv.ptr<i32, Workgroup>) {
  // expected-error @+1 {{gives}}
  %0 = spirv.PtrAccessChain %pi[%l] : !spirv.ptr<i32, Workgroup>, i64 -> !spirv.ptr<i1, Workgroup>
  return
}

// -----

func.func @f(%f2: vector<2xf32>, %m23: !spirv.matrix<2 x vector<3xf16>>) {
  // expected-error @+1 {{needs a vector of}}
  %0 = spirv.MatrixTimesVector %m23, %f2 : !spirv.matrix<2 x vector<3xf16>>, vector<2xf32> -> vector<3xf32>
  return
}

// -----

func.func @f(%f3: vector<3xf32>, %m23: !spirv.matrix<2 x vector<3xf16>>) {
  // expected-error @+1 {{needs a vector of}}
  %0 = spirv.VectorTimesMatrix %f3, %m23 : vector<3xf32>, !spirv.matrix<2 x vector<3xf16>> -> vector<2xf32>
  return
}

// -----

func.func @f(%m23: !spirv.matrix<2 x vector<2xf32>>) {
  // expected-error @+1 {{cannot transpose}}
  %0 = spirv.Transpose %m23 : !spirv.matrix<2 x vector<2xf32>> -> !spirv.matrix<3 x vector<2xf32>>
  return
}

// -----

  "func.func"() <{function_type = (!spirv.coopmatrix<8x16xi8, Subgroup, MatrixA>, !spirv.coopmatrix<16x4xi8, Subgroup, MatrixB>, !spirv.coopmatrix<8x4xi32, Subgroup, MatrixB>) -> (), sym_name = "f"}> ({
  ^bb0(%arg0: !spirv.coopmatrix<8x16xi8, Subgroup, MatrixA>, %arg1: !spirv.coopmatrix<16x4xi8, Subgroup, MatrixB>, %arg2: !spirv.coopmatrix<8x4xi32, Subgroup, MatrixB>):
    // expected-error @+1 {{takes a MatrixA, a MatrixB and a MatrixAcc}}
    %0 = "spirv.KHR.CooperativeMatrixMulAdd"(%arg0, %arg1, %arg2) <{matrix_operands = #spirv.cooperative_matrix_operands_khr<ASigned|AccSat>}> : (!spirv.coopmatrix<8x16xi8, Subgroup, MatrixA>, !spirv.coopmatrix<16x4xi8, Subgroup, MatrixB>, !spirv.coopmatrix<8x4xi32, Subgroup, MatrixB>) -> !spirv.coopmatrix<8x4xi32, Subgroup, MatrixB>
    "func.return"() : () -> ()
  }) : () -> ()

// -----

func.func @f(%a: !spirv.coopmatrix<2x2xf32, Workgroup, MatrixA>, %b: !spirv.coopmatrix<2x2xf32, Subgroup, MatrixB>, %c: !spirv.coopmatrix<2x2xf32, Subgroup, MatrixAcc>) {
  // expected-error @+1 {{needs matrices of one scope}}
  %0 = spirv.KHR.CooperativeMatrixMulAdd %a, %b, %c : !spirv.coopmatrix<2x2xf32, Workgroup, MatrixA>, !spirv.coopmatrix<2x2xf32, Subgroup, MatrixB> -> !spirv.coopmatrix<2x2xf32, Subgroup, MatrixAcc>
  return
}

// -----

func.func @f(%ma: !spirv.coopmatrix<8x3xi8, Subgroup, MatrixA>, %mb: !spirv.coopmatrix<16x4xi8, Subgroup, MatrixB>, %mc: !spirv.coopmatrix<8x4xi32, Subgroup, MatrixAcc>) {
  // expected-error @+1 {{needs matrices of the sizes MxK, KxN and MxN}}
  %0 = spirv.KHR.CooperativeMatrixMulAdd %ma, %mb, %mc, <ASigned|AccSat> : !spirv.coopmatrix<8x3xi8, Subgroup, MatrixA>, !spirv.coopmatrix<16x4xi8, Subgroup, MatrixB> -> !spirv.coopmatrix<8x4xi32, Subgroup, MatrixAcc>
  return
}

// -----

func.func @f(%ma: !spirv.coopmatrix<8x16xbf16, Subgroup, MatrixA>, %mb: !spirv.coopmatrix<16x4xbf16, Subgroup, MatrixB>, %mc: !spirv.coopmatrix<8x4xi32, Subgroup, MatrixAcc>) {
  // expected-error @+1 {{takes matrix operands only for integers}}
  %0 = spirv.KHR.CooperativeMatrixMulAdd %ma, %mb, %mc, <ASigned|AccSat> : !spirv.coopmatrix<8x16xbf16, Subgroup, MatrixA>, !spirv.coopmatrix<16x4xbf16, Subgroup, MatrixB> -> !spirv.coopmatrix<8x4xi32, Subgroup, MatrixAcc>
  return
}

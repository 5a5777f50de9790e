// RUN: opt --split-input-file --verify-diagnostics

func.func @f(%a: i32) {
  // expected-error @+1 {{gives a structure of two members}}
  %0 = spirv.IAddCarry %a, %a : !spirv.struct<()>
  return
}

// -----

// expected-error @+1 {{cannot give}}
%0 = spirv.Constant [1 : i32, 2.0 : f32] : !spirv.struct<(i32, f32)>

// -----

  // expected-error @+1 {{cannot give}}
  "func.func"() <{arg_attrs = [{spirv.interface_var_abi = #spirv.interface_var_abi<(0, 1), Uniform>}], function_type = (vector<2xf32>) -> (), sym_name = "kernel"}> ({
  ^bb0(%arg0: vector<2xf32>):
    "func.return"() : () -> ()
  }) {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [8, 1, 1], subgroup_size = 32, target_width = 16>} : () -> ()

// -----

func.func @f(%a: vector<2xf32>) {
  // expected-error @+1 {{needs at least one index}}
  %0 = spirv.CompositeExtract %a[] : vector<2xf32>
  return
}

// -----

func.func @f(%st: !spirv.struct<(f32, !spirv.array<4 x i32>)>) {
  // expected-error @+1 {{finds no part}}
  %0 = spirv.CompositeExtract %st[2 : i32, 3 : i32] : !spirv.struct<(f32, !spirv.array<4 x i32>)>
  return
}

// -----

func.func @f(%f: f32, %m23: !spirv.matrix<2 x vector<3xf32>>) {
  // expected-error @+1 {{finds no part}}
  %0 = spirv.CompositeInsert %f, %m23[3 : i32, 2 : i32] : f32 into !spirv.matrix<2 x vector<3xf32>>
  return
}

// -----

func.func @f(%f: f32) {
  // expected-error @+1 {{for a part that is}}
  %0 = spirv.CompositeConstruct %f : (f32) -> !spirv.coopmatrix<8x4xf16, Subgroup, MatrixAcc>
  return
}

// -----

func.func @f(%f: f32, %m23: !spirv.matrix<2 x vector<3xf64>>) {
  // expected-error @+1 {{for a part that is}}
  %0 = spirv.CompositeInsert %f, %m23[1 : i32, 2 : i32] : f32 into !spirv.matrix<2 x vector<3xf64>>
  return
}

// -----

  "func.func"() <{function_type = (f32, !spirv.matrix<2 x vector<3xf32>>) -> (), sym_name = "f"}> ({
  ^bb0(%arg0: f32, %arg1: !spirv.matrix<2 x vector<3xf32>>):
    // expected-error @+1 {{must give its composite's type}}
    %0 = "spirv.CompositeInsert"(%arg0, %arg1) <{indices = [1 : i32, 2 : i32]}> : (f32, !spirv.matrix<2 x vector<3xf32>>) -> !spirv.matrix<3 x vector<3xf32>>
    "func.return"() : () -> ()
  }) : () -> ()

// -----

func.func @f(%f3: vector<3xf32>) {
  // expected-error @+1 {{cannot build}}
  %0 = spirv.CompositeConstruct %f3, %f3 : (vector<3xf32>, vector<3xf32>) -> !spirv.matrix<3 x vector<3xf32>>
  return
}

// -----

func.func @f(%f: f32, %f2: i1) {
  // expected-error @+1 {{needs scalars and vectors that add up to}}
  %0 = spirv.CompositeConstruct %f, %f2 : (f32, i1) -> vector<3xf32>
  return
}

// -----

func.func @f(%f2: vector<3xf32>, %f3: vector<3xf32>) {
  // expected-error @+1 {{indices, but has}}
  %0 = spirv.VectorShuffle [4 : i32, -1 : i32] %f2, %f3 : vector<3xf32>, vector<3xf32> -> vector<3xf32>
  return
}

// -----

func.func @f(%f2: vector<2xf32>, %f3: vector<2xf32>) {
  // expected-error @+1 {{picks from only}}
  %0 = spirv.VectorShuffle [4 : i32, -1 : i32] %f2, %f3 : vector<2xf32>, vector<2xf32> -> vector<2xf32>
  return
}

// -----

// expected-error @+1 {{fills a cooperative matrix with one value}}
%0 = spirv.Constant dense<[[1.0, 2.0], [3.0, 4.0]]> : !spirv.coopmatrix<2x2xf32, Subgroup, MatrixA>

// -----

func.func @f() {
  // expected-error @+1 {{cannot fill}}
  %0 = spirv.EXT.ConstantCompositeReplicate [1 : i32] : !spirv.array<3 x i8>
  return
}

// -----

// expected-error @+1 {{cannot have a negative id}}
spirv.SpecConstant @a spec_id(-1) = 1 : i32

// -----

// expected-error @+1 {{needs a SPIR-V scalar, not}}
spirv.SpecConstant @a = 1 : i4

// -----

spirv.SpecConstant @a = 1 : i32
// expected-error @+1 {{cannot build}}
spirv.SpecConstantComposite @b (@a) : vector<2xi32>

// -----

// expected-error @+1 {{needs a composite type, not}}
spirv.EXT.SpecConstantCompositeReplicate @r (@a) : f32

// -----

spirv.module Logical GLSL450 {
  spirv.SpecConstant @scale spec_id(3) = 1.5 : f32
  spirv.SpecConstant @flag = true
  spirv.SpecConstantComposite @pair (@scale, @flag) : !spirv.struct<(f32, i1)>
  // expected-error @+1 {{which is no specialization constant}}
  spirv.EXT.SpecConstantCompositeReplicate @all (@all) : vector<3xf32>
  spirv.GlobalVariable @start initializer(@scale) : !spirv.ptr<f32, Private>
  spirv.func @read() -> f32 "None" {
    %0 = spirv.mlir.referenceof @scale : f32
    spirv.ReturnValue %0 : f32
  }
}

// -----

spirv.module Logical GLSL450 {
  spirv.SpecConstant @scale spec_id(3) = 1.5 : f32
  spirv.SpecConstant @flag = true
  spirv.SpecConstantComposite @pair (@scale, @flag) : !spirv.struct<(f32, i1)>
  spirv.EXT.SpecConstantCompositeReplicate @all (@scale) : vector<3xf32>
  spirv.GlobalVariable @start initializer(@scale) : !spirv.ptr<f32, Private>
  spirv.func @read() -> f32 "None" {
    // expected-error @+1 {{to be a specialization constant of type}}
    %0 = spirv.mlir.referenceof @all : f32
    spirv.ReturnValue %0 : f32
  }
}

// -----

func.func @f() {
  %c = spirv.Constant 1 : i32
  // expected-error @+1 {{holds one operation and its yield}}
  %0 = "spirv.SpecConstantOperation"() ({
    spirv.mlir.yield %c : i32
  }) : () -> i32
  return
}

// -----

spirv.func @f() "None" {
  %c = spirv.Constant 1 : i32
  // expected-error @+1 {{cannot wrap '}}
  %0 = spirv.SpecConstantOperation wraps "spirv.BitCount"(%c) : (i32) -> i32
  spirv.Return
}

// -----

spirv.func @wrapped() "None" {
  %c = spirv.Constant 1 : i32
  // expected-error @+1 {{computes only with constants}}
  %0 = "spirv.SpecConstantOperation"() ({
    %1 = spirv.Not %1 : i32
    spirv.mlir.yield %1 : i32
  }) : () -> i32
  spirv.Return
}

// RUN: opt --split-input-file --verify-diagnostics

// expected-error @+1 {{must stand in a function}}
spirv.Return

// -----

spirv.func @f() "None" {
  // expected-error @+1 {{must stand in a graph}}
  %0 = spirv.ARM.GraphConstant {graph_constant_id = 4 : i32} : !spirv.arm.tensor<2xi8>
  spirv.Return
}

// -----

spirv.func @f() "None" {
  // expected-error @+1 {{must stand directly in a module}}
  spirv.ExecutionMode @f "LocalSize", 1, 1, 1
  spirv.Return
}

// -----

func.func @f(%i3: i8) {
  // expected-error @+1 {{to have one shape}}
  %0 = spirv.SConvert %i3 : i8 to vector<3xi16>
  return
}

// -----

func.func @f(%i3: i64) {
  // expected-error @+1 {{to have one shape}}
  %0 = spirv.UConvert %i3 : i64 to vector<3xi16>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{cannot run in the scope}}
  %0 = spirv.GroupNonUniformElect <CrossDevice> : i1
  return
}

// -----

func.func @f(%b: i1) {
  // expected-error @+1 {{cannot run in the scope}}
  %0 = spirv.GroupNonUniformAll <Device> %b : i1
  return
}

// -----

// expected-error @+1 {{`, which SPIR-V does not define for operations}}
func.func private @f() attributes {spirv.other}

// -----

// expected-error @+1 {{` to be}}
func.func private @f(i32 {spirv.decoration = 1})

// -----

func.func @f(%f3: f64) {
  // expected-error @+1 {{` to be}}
  %0 = spirv.GL.Length %f3 : f64 -> f32
  return
}

// -----

// expected-error @+1 {{` on a result that is not a graph's tensor}}
func.func private @f() -> (i32 {spirv.decoration = #spirv.decoration<Flat>})

// -----

// expected-error @+1 {{`, which SPIR-V does not define for arguments}}
func.func private @f(i32 {spirv.other})

// -----

// expected-error @+1 {{has at most one result}}
spirv.func @f() -> (i32, i32) "None"

// -----

// expected-error @+1 {{on its}}
spirv.func @f(!spirv.ptr<!spirv.ptr<i32, PhysicalStorageBuffer>, Function>) "None"

// -----

// expected-error @+1 {{needs at least one result}}
spirv.ARM.Graph @g() -> ()

// -----

// expected-error @+1 {{takes and gives only}}
spirv.ARM.Graph @g(i32) -> !spirv.arm.tensor<2xi8>

// -----

spirv.module Logical GLSL450 {
  // expected-error @+1 {{cannot stand in a 'spirv.module', which holds only SPIR-V}}
  func.func private @f()
}

// -----

spirv.module @shader Logical GLSL450 requires #spirv.vce<v1.3, [Shader], [SPV_KHR_multiview]> attributes {note} {
  spirv.GlobalVariable @id built_in("GlobalInvocationId") : !spirv.ptr<vector<3xi32>, Input>
  spirv.GlobalVariable @data bind(0, 1) {location = 2 : i32} : !spirv.ptr<f32, Uniform>
  spirv.func @main() "None" {
    %0 = spirv.mlir.addressof @data : !spirv.ptr<f32, Uniform>
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main, @id
  spirv.EntryPoint "Kernel" @main
  // expected-error @+1 {{repeats an earlier entry point}}
  spirv.EntryPoint "Kernel" @main
  spirv.ExecutionMode @main "LocalSize", 8, 4, 1
}

// -----

spirv.module Logical GLSL450 {
  // expected-error @+1 {{has no body, so it needs the linkage Import}}
  spirv.func @f() "None"
}

// -----

spirv.module @shader Logical GLSL450 requires #spirv.vce<v1.3, [Shader], [SPV_KHR_multiview]> attributes {note} {
  spirv.GlobalVariable @id built_in("GlobalInvocationId") : !spirv.ptr<vector<3xi32>, Input>
  spirv.GlobalVariable @data bind(0, 1) {location = 2 : i32} : !spirv.ptr<f32, Uniform>
  spirv.func @main() "None" {
    %0 = spirv.mlir.addressof @data : !spirv.ptr<f32, Uniform>
    spirv.Return
  }
  // expected-error @+1 {{which is no 'spirv.func'}}
  spirv.EntryPoint "GLCompute" @id, @id
  spirv.EntryPoint "Kernel" @main
  spirv.ExecutionMode @main "LocalSize", 8, 4, 1
}

// -----

spirv.module @shader Logical GLSL450 requires #spirv.vce<v1.3, [Shader], [SPV_KHR_multiview]> attributes {note} {
  spirv.GlobalVariable @data bind(0, 1) {location = 2 : i32} : !spirv.ptr<f32, Uniform>
  spirv.func @main() "None" {
    %0 = spirv.mlir.addressof @data : !spirv.ptr<f32, Uniform>
    spirv.Return
  }
  // expected-error @+1 {{which is no global}}
  spirv.EntryPoint "GLCompute" @main, @id
  spirv.EntryPoint "Kernel" @main
  spirv.ExecutionMode @main "LocalSize", 8, 4, 1
}

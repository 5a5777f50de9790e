// RUN: opt --split-input-file --verify-diagnostics

func.func @f() {
  // expected-error @+1 {{takes at most one ordering, not}}
  spirv.MemoryBarrier <Device>, <Acquire|Release>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{takes at most one ordering, not}}
  spirv.ControlBarrier <Workgroup>, <Device>, <Acquire|SequentiallyConsistent>
  return
}

// -----

func.func @f(%i: i32, %pb: !spirv.ptr<i32, StorageBuffer>) {
  // expected-error @+1 {{` exactly when it is Aligned}}
  %0 = spirv.KHR.CooperativeMatrixLoad %pb, %i, <RowMajor>, <None>, 16 : !spirv.ptr<i32, StorageBuffer>, i32 -> !spirv.coopmatrix<8x4xi32, Subgroup, MatrixAcc>
  return
}

// -----

  "func.func"() <{function_type = (!spirv.ptr<i32, Workgroup>) -> (), sym_name = "f"}> ({
  ^bb0(%arg0: !spirv.ptr<i32, Workgroup>):
    // expected-error @+1 {{` exactly when it is Aligned}}
    %0 = "spirv.Load"(%arg0) <{alignment = 4 : i32}> {note} : (!spirv.ptr<i32, Workgroup>) -> i32
    "func.return"() : () -> ()
  }) : () -> ()

// -----

func.func @f(%p: !spirv.ptr<f32, Function>, %q: !spirv.ptr<i32, Function>) {
  // expected-error @+1 {{cannot copy from}}
  "spirv.CopyMemory"(%p, %q) : (!spirv.ptr<f32, Function>, !spirv.ptr<i32, Function>) -> ()
  return
}

// -----

func.func @f(%p: !spirv.ptr<f32, Function>, %i: i32) {
  // expected-error @+1 {{cannot be}}
  %0 = spirv.KHR.CooperativeMatrixLoad %p, %i, <RowMajor>, <MakePointerAvailable> : !spirv.ptr<f32, Function>, i32 -> !spirv.coopmatrix<2x2xf32, Subgroup, MatrixA>
  return
}

// -----

func.func @f(%i: i32, %ps: !spirv.ptr<!spirv.struct<(f32, !spirv.array<4 x i32>)>, Function>) {
  %c = spirv.Constant 1 : i32
  // expected-error @+1 {{needs a constant to choose a member of}}
  %0 = spirv.AccessChain %ps[%i, %i] : !spirv.ptr<!spirv.struct<(f32, !spirv.array<4 x i32>)>, Function>, i32, i32 -> !spirv.ptr<i32, Function>
  return
}

// -----

func.func @f(%i: i32, %ps: !spirv.ptr<!spirv.struct<(f32, !spirv.array<4 x i32>)>, Function>) {
  %c = spirv.Constant 2 : i32
  // expected-error @+1 {{has an index for no part of}}
  %0 = spirv.AccessChain %ps[%c, %i] : !spirv.ptr<!spirv.struct<(f32, !spirv.array<4 x i32>)>, Function>, i32, i32 -> !spirv.ptr<i32, Function>
  return
}

// -----

func.func @f(%l: si32) {
  // expected-error @+1 {{needs a signless address, not}}
  %0 = spirv.ConvertUToPtr %l : si32 to !spirv.ptr<i32, Workgroup>
  return
}

// -----

spirv.module PhysicalStorageBuffer64 Vulkan {
  spirv.func @outside(i32) "None" attributes {linkage_attributes = #spirv.linkage_attributes<linkage_name = "f", linkage_type = <Import>>}
  spirv.func @address(%p: !spirv.ptr<i32, Image> {spirv.decoration = #spirv.decoration<Aliased>}) "None" {
    // expected-error @+1 {{needs a pointer that is physical in its module's addressing model}}
    %0 = spirv.ConvertPtrToU %p : !spirv.ptr<i32, Image> to i64
    spirv.Return
  }
}

// -----

func.func @f(%pg: !spirv.ptr<i32, Generic>) {
  // expected-error @+1 {{has no generic pointer for}}
  %0 = spirv.GenericCastToPtr %pg : !spirv.ptr<i32, Generic> to !spirv.ptr<i32, Input>
  return
}

// -----

func.func @f(%pi: !spirv.ptr<i32, StorageBuffer>) {
  // expected-error @+1 {{has no generic pointer for}}
  %0 = spirv.PtrCastToGeneric %pi : !spirv.ptr<i32, StorageBuffer> to !spirv.ptr<i32, Generic>
  return
}

// -----

func.func @f(%pg: !spirv.ptr<i32, Generic>) {
  // expected-error @+1 {{as its generic pointer, not}}
  %0 = spirv.GenericCastToPtr %pg : !spirv.ptr<i32, Generic> to !spirv.ptr<i64, Workgroup>
  return
}

// -----

func.func @f(%pi: !spirv.ptr<i16, Workgroup>) {
  // expected-error @+1 {{as its generic pointer, not}}
  %0 = spirv.PtrCastToGeneric %pi : !spirv.ptr<i16, Workgroup> to !spirv.ptr<i32, Generic>
  return
}

// -----

spirv.func @tasks(%i: i32, %p: !spirv.ptr<i32, Uniform>) "None" {
  // expected-error @+1 {{cannot have its payload in}}
  spirv.EXT.EmitMeshTasks %i, %i, %i, %p : i32, i32, i32, !spirv.ptr<i32, Uniform>
}

// -----

spirv.func @f(%i: i32) "None" {
  // expected-error @+1 {{starts as a constant or the address of a global}}
  %0 = spirv.Variable init(%i) : !spirv.ptr<i32, Function>
  spirv.Return
}

// -----

// expected-error @+1 {{`, which is for global variables}}
%0 = spirv.Variable bind(0, 1) : !spirv.ptr<i32, Function>

// -----

// expected-error @+1 {{holds a physical pointer, so it needs either `aliased_pointer` or `restrict_pointer`}}
%0 = spirv.Variable : !spirv.ptr<!spirv.ptr<i32, PhysicalStorageBuffer>, Function>

// -----

// expected-error @+1 {{needs a pointer type}}
"spirv.GlobalVariable"() <{sym_name = "a", type = f32}> : () -> ()

// -----

spirv.module @shader Logical GLSL450 requires #spirv.vce<v1.3, [Shader], [SPV_KHR_multiview]> attributes {note} {
  spirv.GlobalVariable @id built_in("GlobalInvocationId") : !spirv.ptr<vector<3xi32>, Input>
  // expected-error @+1 {{cannot be in}}
  spirv.GlobalVariable @data bind(0, 1) {location = 2 : i32} : !spirv.ptr<f32, Generic>
  spirv.func @main() "None" {
    %0 = spirv.mlir.addressof @data : !spirv.ptr<f32, Uniform>
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main, @id
  spirv.EntryPoint "Kernel" @main
  spirv.ExecutionMode @main "LocalSize", 8, 4, 1
}

// -----

spirv.module Logical GLSL450 {
  spirv.GlobalVariable @a : !spirv.ptr<f32, Private>
  // expected-error @+1 {{which is no specialization constant}}
  spirv.GlobalVariable @b initializer(@a) : !spirv.ptr<f32, Private>
}

// -----

spirv.module @shader Logical GLSL450 requires #spirv.vce<v1.3, [Shader], [SPV_KHR_multiview]> attributes {note} {
  spirv.GlobalVariable @id built_in("GlobalInvocationId") : !spirv.ptr<vector<3xi32>, Input>
  spirv.func @main() "None" {
    // expected-error @+1 {{to be a global variable of type}}
    %0 = spirv.mlir.addressof @data : !spirv.ptr<f32, Uniform>
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main, @id
  spirv.EntryPoint "Kernel" @main
  spirv.ExecutionMode @main "LocalSize", 8, 4, 1
}

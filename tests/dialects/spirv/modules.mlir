// RUN: opt --split-input-file

spirv.module @shader Logical GLSL450 requires #spirv.vce<v1.3, [Shader], [SPV_KHR_multiview]> attributes {note} {
  spirv.GlobalVariable @id built_in("GlobalInvocationId") : !spirv.ptr<vector<3xi32>, Input>
  spirv.GlobalVariable @data bind(0, 1) {location = 2 : i32} : !spirv.ptr<f32, Uniform>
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
  spirv.SpecConstant @scale spec_id(3) = 1.5 : f32
  spirv.SpecConstant @flag = true
  spirv.SpecConstantComposite @pair (@scale, @flag) : !spirv.struct<(f32, i1)>
  spirv.EXT.SpecConstantCompositeReplicate @all (@scale) : vector<3xf32>
  spirv.GlobalVariable @start initializer(@scale) : !spirv.ptr<f32, Private>
  spirv.func @read() -> f32 "None" {
    %0 = spirv.mlir.referenceof @scale : f32
    spirv.ReturnValue %0 : f32
  }
}

// -----

spirv.module PhysicalStorageBuffer64 Vulkan {
  spirv.func @outside(i32) "None" attributes {linkage_attributes = #spirv.linkage_attributes<linkage_name = "f", linkage_type = <Import>>}
  spirv.func @address(%p: !spirv.ptr<i32, PhysicalStorageBuffer> {spirv.decoration = #spirv.decoration<Aliased>}) "None" {
    %0 = spirv.ConvertPtrToU %p : !spirv.ptr<i32, PhysicalStorageBuffer> to i64
    spirv.Return
  }
}

// -----

spirv.ARM.Graph @graph(%t: !spirv.arm.tensor<2xi8>) -> (!spirv.arm.tensor<2xi8> {spirv.interface_var_abi = #spirv.interface_var_abi<(0, 1)>}) attributes {entry_point = true} {
  %0 = spirv.ARM.GraphConstant {graph_constant_id = 4 : i32} : !spirv.arm.tensor<2xi8>
  spirv.ARM.GraphOutputs %0 : !spirv.arm.tensor<2xi8>
}
spirv.ARM.GraphEntryPoint @graph, @input, @output

// -----

func.func @kernel(%f: f32 {spirv.interface_var_abi = #spirv.interface_var_abi<(0, 1), Uniform>})
    attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [8, 1, 1], subgroup_size = 32, target_width = 16>} {
  return
}

// -----

gpu.module @kernels [#spirv.target_env<#spirv.vce<v1.0, [], []>, #spirv.resource_limits<>>] {
}

// -----

spirv.func @wrapped() "None" {
  %c = spirv.Constant 1 : i32
  %0 = "spirv.SpecConstantOperation"() ({
    %1 = spirv.Not %c : i32
    spirv.mlir.yield %1 : i32
  }) : () -> i32
  spirv.Return
}

// -----

"spirv.NotYetKnown"() : () -> ()

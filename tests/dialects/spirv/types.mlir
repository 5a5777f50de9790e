// RUN: opt --split-input-file

func.func private @arrays(!spirv.array<4 x vector<2xf16>, stride=4>, !spirv.rtarray<i32, stride=4>, !spirv.rtarray<bf16>)

// -----

func.func private @structures(!spirv.struct<()>, !spirv.struct<(f32 [0, NonWritable, MatrixStride=16], i32 [4]), Block>)

// -----

func.func private @list(!spirv.struct<node, (i32 [NonWritable, Flat], !spirv.ptr<!spirv.struct<node>, Uniform>)>)

// -----

func.func private @shaped(!spirv.matrix<2 x vector<3xf32>>, !spirv.coopmatrix<8x16xi32, Workgroup, MatrixB>)

// -----

func.func private @tensors(!spirv.arm.tensor<2x3xi8>, !spirv.arm.tensor<?x?xf32>, !spirv.arm.tensor<*xi1>)

// -----

func.func private @images(!spirv.sampled_image<!spirv.image<f32, Cube, IsDepth, Arrayed, MultiSampled, NeedSampler, Rgba8>>)

// -----

module attributes {
  spirv.target_env = #spirv.target_env<#spirv.vce<v1.6, [Shader, Float16], [SPV_KHR_16bit_storage]>,
    api=Vulkan, AMD:DiscreteGPU:12,
    #spirv.resource_limits<subgroup_size = 64, max_compute_workgroup_size = [8, 8, 8], min_subgroup_size = 32,
      max_subgroup_size = 64, max_compute_shared_memory_size = 1024, max_compute_workgroup_invocations = 128,
      cooperative_matrix_properties_khr = [#spirv.coop_matrix_props_khr<m_size = 8, n_size = 8, k_size = 32,
        a_type = i8, b_type = i8, c_type = i32, result_type = i32, acc_sat = false, scope = <Subgroup>>],
      cooperative_matrix_properties_nv = [#spirv.coop_matrix_props_nv<m_size = 8, n_size = 8, k_size = 32,
        a_type = i8, b_type = i8, c_type = i32, result_type = i32, scope = <Subgroup>>]>>
} {}

// -----

module attributes {
  test.load = #spirv.cache_control_load_intel<cache_level = 0, load_cache_control = Cached>,
  test.store = #spirv.cache_control_store_intel<cache_level = 1, store_cache_control = WriteBack>
} {}

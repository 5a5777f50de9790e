// RUN: opt
module {
  func.func private @address_space() attributes {cases = [#amdgpu.address_space<fat_raw_buffer>, #amdgpu.address_space<buffer_rsrc>, #amdgpu.address_space<fat_structured_buffer>]}
  func.func private @dpp_perm() attributes {cases = [#amdgpu<dpp_perm quad_perm>, #amdgpu<dpp_perm row_shl>, #amdgpu<dpp_perm row_shr>, #amdgpu<dpp_perm row_ror>, #amdgpu<dpp_perm wave_shl>, #amdgpu<dpp_perm wave_shr>, #amdgpu<dpp_perm wave_ror>, #amdgpu<dpp_perm wave_rol>, #amdgpu<dpp_perm row_mirror>, #amdgpu<dpp_perm row_half_mirror>, #amdgpu<dpp_perm row_bcast_15>, #amdgpu<dpp_perm row_bcast_31>]}
  func.func private @mfma_perm_b() attributes {cases = [#amdgpu<mfma_perm_b none>, #amdgpu<mfma_perm_b bcast_first_32>, #amdgpu<mfma_perm_b bcast_second_32>, #amdgpu<mfma_perm_b rotate_16_right>, #amdgpu<mfma_perm_b bcast_first_16>, #amdgpu<mfma_perm_b bcast_second_16>, #amdgpu<mfma_perm_b bcast_third_16>, #amdgpu<mfma_perm_b bcast_fourth_16>]}
  func.func private @sched_barrier_opt() attributes {cases = [#amdgpu.sched_barrier_opt<valu|ds_read>, #amdgpu.sched_barrier_opt<none>, #amdgpu.sched_barrier_opt<all_vmem|vmem_read>]}
}


// RUN: opt
module {
  func.func private @rcp_rounding_mode() attributes {cases = [#nvgpu<rcp_rounding_mode approx>, #nvgpu<rcp_rounding_mode rn>, #nvgpu<rcp_rounding_mode rz>, #nvgpu<rcp_rounding_mode rm>, #nvgpu<rcp_rounding_mode rp>]}
  func.func private @interleave() attributes {cases = [#nvgpu<interleave none>, #nvgpu<interleave interleave_16b>, #nvgpu<interleave interleave_32b>]}
  func.func private @l2promo() attributes {cases = [#nvgpu<l2promo none>, #nvgpu<l2promo l2promo_64b>, #nvgpu<l2promo l2promo_128b>, #nvgpu<l2promo l2promo_256b>]}
  func.func private @oob() attributes {cases = [#nvgpu<oob zero>, #nvgpu<oob nan>]}
  func.func private @swizzle() attributes {cases = [#nvgpu<swizzle none>, #nvgpu<swizzle swizzle_32b>, #nvgpu<swizzle swizzle_64b>, #nvgpu<swizzle swizzle_128b>]}
}


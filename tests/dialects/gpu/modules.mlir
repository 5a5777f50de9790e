// RUN: opt --allow-unregistered-dialect

module {
  gpu.module @m<#gpu.select_object<1 : i64>> [#nvvm.target<chip = "sm_80">] attributes {note} {
    gpu.func @k(%arg0: f32 {x.y}) workgroup(%arg1 : memref<4xf32, 3> {x.z}) private(%arg2 : memref<1xf32, 5>, %arg3 : memref<1xf32>) kernel attributes {known_block_size = array<i32: 1, 2, 3>} {
      gpu.return
    }
    gpu.func @id(%arg0: f32) -> f32 {
      gpu.return %arg0 : f32
    }
  }
  gpu.module @empty {
  }
  gpu.binary @b  [#gpu.object<#nvvm.target, "x">]
  gpu.binary @c <#gpu.select_object<#nvvm.target>> {note} [#gpu.object<#nvvm.target, properties = {O = 3 : i64}, kernels = <[#gpu.kernel_metadata<"a", () -> (), arg_attrs = [{}]>, #gpu.kernel_metadata<"z", (i32) -> (), metadata = {a}>]>, offload = "x">, #gpu.object<#rocdl.target, "x">]
  "test.attributes"() {a = [#gpu.loop_dim_map<processor = block_x, map = (d0) -> (d0), bound = (d0) -> (d0 + 1)>, #gpu.mask<3>, #gpu.memory_space<private>, #gpu.block<linear_dim_0>, #gpu.thread<x>, #gpu.warp<y>, #gpu.warpgroup<z>, #gpu.lane<linear_dim_9>, #gpu.kernel_table<>, #gpu<dim x>]} : () -> ()
}

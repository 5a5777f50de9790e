// RUN: opt
// DIFFERS: mlir-opt does not have this dialect.
module {
  sdy.mesh @grid = <["x"=4, "y"=2]>
  sdy.mesh @one = <[], device_ids=[3]>
  func.func @f(%arg0: tensor<8x8xf32> {sdy.sharding = #sdy.sharding<mesh<["a"=2]>, [{"a"}, {}]>}) -> tensor<8x8xf32> attributes {all = #sdy.sharding_per_value<[<@grid, []>]>, rule = #sdy.op_sharding_rule<([ij, *], [])->([z_1k]) {i=2, j=3, k=4} reduction={j} permutation={i, k}, custom>} {
    %0 = sdy.sharding_constraint %arg0 <@grid, [{"x":(1)2, ?}p1, {?}], replicated={"y"}, unreduced={"x":(2)2}> : tensor<8x8xf32>
    %1 = sdy.reshard %0 <@grid, [{"x", "y"}, {}]> : tensor<8x8xf32>
    sdy.sharding_group %1 group_id=3 : tensor<8x8xf32>
    %2 = sdy.manual_computation(%1) in_shardings=[<@grid, [{"x"}, {}]>] out_shardings=[<@grid, [{"x"}, {}]>] manual_axes={"x"} (%arg1: tensor<2x8xf32>) {
      sdy.return %arg1 : tensor<2x8xf32>
    } : (tensor<8x8xf32>) -> tensor<8x8xf32>
    return %2 : tensor<8x8xf32>
  }
}


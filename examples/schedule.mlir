// A matrix product with a bias, and a script that tiles it:
//
//   marlstone opt examples/schedule.mlir --transform-interpreter --canonicalize
//   marlstone run examples/schedule.mlir --input 6x8xf32=1 --input 8x4xf32=2 --input f32=0.5
//
// The module's function is the payload. The script says how to compute it, and does not change what it computes.
module attributes {transform.with_named_sequence} {
  func.func @main(%a: tensor<6x8xf32>, %b: tensor<8x4xf32>, %bias: f32) -> tensor<6x4xf32> {
    %empty = tensor.empty() : tensor<6x4xf32>
    %start = linalg.fill ins(%bias : f32) outs(%empty : tensor<6x4xf32>) -> tensor<6x4xf32>
    %product = linalg.matmul ins(%a, %b : tensor<6x8xf32>, tensor<8x4xf32>)
                             outs(%start : tensor<6x4xf32>) -> tensor<6x4xf32>
    return %product : tensor<6x4xf32>
  }

  transform.named_sequence @__transform_main(%module: !transform.any_op {transform.readonly}) {
    %matmul = transform.structured.match ops{["linalg.matmul"]} in %module : (!transform.any_op) -> !transform.any_op

    // Compute 2x4 elements of the result at a time, and fill each tile just before it is used.
    %tile, %rows = transform.structured.fuse %matmul tile_sizes [2]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)

    // Within a tile, take the sum in two halves.
    %half, %halves = transform.structured.tile_using_for %tile tile_sizes [0, 0, 4]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

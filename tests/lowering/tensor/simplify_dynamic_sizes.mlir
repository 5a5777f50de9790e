// RUN: opt --decompose-tensor-operations --trace-tensor-sizes --simplify-dynamic-sizes --simplify-tensor-operations --mlir-print-local-scope
// DIFFERS: mlir-opt has no such pass.

// A view with an inferred size is an expansion. The division stays as a check.
func.func @heads(%x: tensor<?x384xf32>) -> tensor<?x12x32xf32> {
  %c0 = arith.constant 0 : index
  %c32 = arith.constant 32 : index
  %c384 = arith.constant 384 : index
  %rows = tensor.dim %x, %c0 : tensor<?x384xf32>
  %is_inferred = arith.cmpi slt, %rows, %c0 : index
  %given = arith.select %is_inferred, %c32, %rows : index
  %all = arith.muli %rows, %c384 : index
  %known = arith.muli %given, %c32 : index
  %heads = arith.divsi %all, %known : index
  %shape = tensor.from_elements %given, %heads, %c32 : tensor<3xindex>
  %y = tensor.reshape %x(%shape) : (tensor<?x384xf32>, tensor<3xindex>) -> tensor<?x12x32xf32>
  return %y : tensor<?x12x32xf32>
}

// Not with sizes that have nothing to do with the source's.
func.func @unrelated(%x: tensor<?xf32>, %rows: index, %columns: index) -> tensor<?x?xf32> {
  %shape = tensor.from_elements %rows, %columns : tensor<2xindex>
  %y = tensor.reshape %x(%shape) : (tensor<?xf32>, tensor<2xindex>) -> tensor<?x?xf32>
  return %y : tensor<?x?xf32>
}

// A broadcast to a size that is asserted to be its own is a plain input. One to another size is not.
func.func @broadcasts(%x: tensor<?xf32>, %y: tensor<?xf32>, %size: index) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = tensor.dim %x, %c0 : tensor<?xf32>
  %n = tensor.dim %y, %c0 : tensor<?xf32>
  %agree = arith.cmpi eq, %size, %m : index
  cf.assert %agree, "mismatched"
  %z = tensor.generate %size {
  ^bb0(%i: index):
    %x_stretches = arith.cmpi eq, %m, %c1 : index
    %j = arith.select %x_stretches, %c0, %i : index
    %y_stretches = arith.cmpi eq, %n, %c1 : index
    %k = arith.select %y_stretches, %c0, %i : index
    %a = tensor.extract %x[%j] : tensor<?xf32>
    %b = tensor.extract %y[%k] : tensor<?xf32>
    %sum = arith.addf %a, %b : f32
    tensor.yield %sum : f32
  } : tensor<?xf32>
  return %z : tensor<?xf32>
}

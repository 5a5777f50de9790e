// RUN: opt --scf-for-loop-canonicalization
func.func private @visit(index, index, index)

func.func @bounds(%initial: tensor<?xf32>, %part: tensor<3xf32>) -> tensor<?xf32> {
  %zero = arith.constant 0 : index
  %three = arith.constant 3 : index
  %twelve = arith.constant 12 : index
  %result = scf.for %i = %zero to %twelve step %three iter_args(%whole = %initial) -> tensor<?xf32> {
    %always = affine.min affine_map<(d0) -> (3, -d0 + 12)>(%i)
    %sometimes = affine.min affine_map<(d0) -> (3, -d0 + 11)>(%i)
    %size = tensor.dim %whole, %zero : tensor<?xf32>
    func.call @visit(%always, %sometimes, %size) : (index, index, index) -> ()
    %next = tensor.insert_slice %part into %whole[%i] [3] [1] : tensor<3xf32> into tensor<?xf32>
    scf.yield %next : tensor<?xf32>
  }
  return %result : tensor<?xf32>
}

// RUN: opt --simplify-tensor-operations
// DIFFERS: the pass is Marlstone's.
#all = affine_map<(i) -> (i)>
#one = affine_map<(i) -> ()>
!max = tensor<f32>
!place = tensor<index>
func.func @unused_arg_max(%x: tensor<8xf32>, %m: !max, %p: !place) -> !max {
  %r:2 = linalg.generic {indexing_maps = [#all, #one, #one], iterator_types = ["reduction"]} ins(%x : tensor<8xf32>) outs(%m, %p : !max, !place) {
  ^bb0(%v: f32, %best: f32, %at: index):
    %i = linalg.index 0 : index
    %greater = arith.cmpf ogt, %v, %best : f32
    %new = arith.maximumf %v, %best : f32
    %where = arith.select %greater, %i, %at : index
    linalg.yield %new, %where : f32, index
  } -> (!max, !place)
  return %r#0 : !max
}
// The maximum is unused too, but the position depends on it.
func.func @needed_maximum(%x: tensor<8xf32>, %m: !max, %p: !place) -> !place {
  %r:2 = linalg.generic {indexing_maps = [#all, #one, #one], iterator_types = ["reduction"]} ins(%x : tensor<8xf32>) outs(%m, %p : !max, !place) {
  ^bb0(%v: f32, %best: f32, %at: index):
    %i = linalg.index 0 : index
    %greater = arith.cmpf ogt, %v, %best : f32
    %new = arith.maximumf %v, %best : f32
    %where = arith.select %greater, %i, %at : index
    linalg.yield %new, %where : f32, index
  } -> (!max, !place)
  return %r#1 : !place
}
// Neither input is read, but one must stay to give the loop its size.
func.func @unread_inputs(%x: tensor<8xf32>, %y: tensor<8xf32>, %m: !max) -> !max {
  %r = linalg.generic {indexing_maps = [#all, #all, #one], iterator_types = ["reduction"]} ins(%x, %y : tensor<8xf32>, tensor<8xf32>) outs(%m : !max) {
  ^bb0(%a: f32, %b: f32, %old: f32):
    %twice = arith.addf %old, %old : f32
    linalg.yield %twice : f32
  } -> !max
  return %r : !max
}
// The first cast only forgets a size. The second checks one that nothing else would.
func.func @casts(%x: tensor<8xf32>, %y: tensor<?xf32>, %o: tensor<?xf32>) -> tensor<?xf32> {
  %loose = tensor.cast %x : tensor<8xf32> to tensor<?xf32>
  %tight = tensor.cast %y : tensor<?xf32> to tensor<8xf32>
  %r = linalg.generic {indexing_maps = [#all, #all, #all], iterator_types = ["parallel"]} ins(%loose, %tight : tensor<?xf32>, tensor<8xf32>) outs(%o : tensor<?xf32>) {
  ^bb0(%a: f32, %b: f32, %old: f32):
    %sum = arith.addf %a, %b : f32
    linalg.yield %sum : f32
  } -> tensor<?xf32>
  return %r : tensor<?xf32>
}
// The weights go round unchanged. The unused division stays, since it may fail.
func.func @invariant(%x: tensor<8xf32>, %weights: tensor<8xf32>, %n: index) -> tensor<8xf32> {
  %unused = arith.divui %n, %n : index
  %r:2 = scf.for %i = %n to %n step %n iter_args(%t = %x, %w = %weights) -> (tensor<8xf32>, tensor<8xf32>) {
    %next = arith.mulf %t, %w : tensor<8xf32>
    scf.yield %next, %w : tensor<8xf32>, tensor<8xf32>
  }
  return %r#0 : tensor<8xf32>
}

memref.global "private" @calls : memref<i32> = dense<40>

func.func @scale(%x: tensor<?x2xf32>, %factor: f32) -> (tensor<?x2xf32>, i32) {
  %y = linalg.map ins(%x : tensor<?x2xf32>) outs(%x : tensor<?x2xf32>) (%element: f32, %old: f32) {
    %cosine = math.cos %element : f32
    %scaled = arith.mulf %cosine, %factor : f32
    linalg.yield %scaled : f32
  }
  %counter = memref.get_global @calls : memref<i32>
  %one = arith.constant 1 : i32
  %calls = memref.atomic_rmw addi %one, %counter[] : (i32, memref<i32>) -> i32
  vector.print %calls : i32
  return %y, %calls : tensor<?x2xf32>, i32
}

func.func @pick(%m: memref<3xi64, strided<[2], offset: 1>>, %i: index) -> vector<2xi64> {
  %element = memref.load %m[%i] : memref<3xi64, strided<[2], offset: 1>>
  %both = vector.broadcast %element : i64 to vector<2xi64>
  return %both : vector<2xi64>
}

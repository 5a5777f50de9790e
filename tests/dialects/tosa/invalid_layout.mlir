// RUN: opt --split-input-file --verify-diagnostics

func.func @test() {
  // expected-error @+1 {{needs an input}}
  tosa.concat {axis = 0 : i32} : () -> tensor<2x4xf32>
  return
}

// -----

func.func @test(%x: tensor<2x4xf32>, %h: tensor<2x4xf16>) {
  // expected-error @+1 {{needs one element type, but has both f16 and f32}}
  tosa.concat %x, %h {axis = 0 : i32} : (tensor<2x4xf32>, tensor<2x4xf16>) -> tensor<4x4xf32>
  return
}

// -----

func.func @test(%x: tensor<2x4xf32>, %r: tensor<1x4xf32>) {
  // expected-error @+1 {{names axis 2, which tensor<2x4xf32> lacks}}
  tosa.concat %x, %r {axis = 2 : i32} : (tensor<2x4xf32>, tensor<1x4xf32>) -> tensor<2x4xf32>
  return
}

// -----

func.func @test(%x: tensor<2x4xf32>, %r: tensor<1x4xf32>) {
  // expected-error @+1 {{needs one size off its axis, but has both 2 and 1}}
  tosa.concat %x, %r {axis = 1 : i32} : (tensor<2x4xf32>, tensor<1x4xf32>) -> tensor<2x8xf32>
  return
}

// -----

func.func @test(%x: tensor<2x4xf32>, %r: tensor<1x4xf32>) {
  // expected-error @+1 {{needs one total size along its axis, but has both 3 and 2}}
  tosa.concat %x, %r {axis = 0 : i32} : (tensor<2x4xf32>, tensor<1x4xf32>) -> tensor<2x4xf32>
  return
}

// -----

func.func @test(%x: tensor<2x4xf32>, %r: tensor<1x4xf32>) {
  // expected-error @+1 {{needs one rank, but has both 2 and 3}}
  tosa.concat %x, %r {axis = 0 : i32} : (tensor<2x4xf32>, tensor<1x4xf32>) -> tensor<2x3x4xf32>
  return
}

// -----

func.func @test(%x: tensor<2x4xf32>, %u: tensor<*xf32>) {
  // expected-error @+1 {{needs one size off its axis, but has both 2 and 3}}
  tosa.concat %x, %u {axis = 1 : i32} : (tensor<2x4xf32>, tensor<*xf32>) -> tensor<3x?xf32>
  return
}

// -----

func.func @test(%x: tensor<2x4xf32>, %z: tensor<1xf32>) {
  %s00 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error @+1 {{needs !tosa.shape<4>, not !tosa.shape<2>}}
  tosa.pad %x, %s00, %z : (tensor<2x4xf32>, !tosa.shape<2>, tensor<1xf32>) -> tensor<2x4xf32>
  return
}

// -----

func.func @test(%x: tensor<2x4xf32>, %z: tensor<1xf32>) {
  %padneg = tosa.const_shape {values = dense<[-2, 0, 0, 0]> : tensor<4xindex>} : () -> !tosa.shape<4>
  // expected-error @+1 {{cannot pad axis 0 by a negative amount}}
  tosa.pad %x, %padneg, %z : (tensor<2x4xf32>, !tosa.shape<4>, tensor<1xf32>) -> tensor<2x4xf32>
  return
}

// -----

func.func @test(%x: tensor<2x4xf32>, %z: tensor<1xf32>) {
  %pads = tosa.const_shape {values = dense<[1, 1, 0, 0]> : tensor<4xindex>} : () -> !tosa.shape<4>
  // expected-error @+1 {{needs one padded size, but has both 4 and 2}}
  tosa.pad %x, %pads, %z : (tensor<2x4xf32>, !tosa.shape<4>, tensor<1xf32>) -> tensor<2x4xf32>
  return
}

// -----

func.func @test(%x: tensor<2x4xf32>, %zh: tensor<1xf16>) {
  %pads = tosa.const_shape {values = dense<[1, 1, 0, 0]> : tensor<4xindex>} : () -> !tosa.shape<4>
  // expected-error @+1 {{needs one element type, but has both f16 and f32}}
  tosa.pad %x, %pads, %zh : (tensor<2x4xf32>, !tosa.shape<4>, tensor<1xf16>) -> tensor<4x4xf32>
  return
}

// -----

func.func @test(%x: tensor<2x4xf32>) {
  %s8 = tosa.const_shape {values = dense<[8]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %s12 = tosa.const_shape {values = dense<[1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error @+1 {{needs !tosa.shape<2>, not !tosa.shape<1>}}
  tosa.slice %x, %s8, %s12 : (tensor<2x4xf32>, !tosa.shape<1>, !tosa.shape<2>) -> tensor<2x4xf32>
  return
}

// -----

func.func @test(%x: tensor<2x4xf32>, %sa: !tosa.shape<2>) {
  %s00 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error @+1 {{needs its shapes to be known at compile time}}
  tosa.slice %x, %s00, %sa : (tensor<2x4xf32>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<2x4xf32>
  return
}

// -----

func.func @test(%x: tensor<2x4xf32>) {
  %s00 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error @+1 {{needs each multiple to be positive, or -1 for unknown}}
  tosa.tile %x, %s00 : (tensor<2x4xf32>, !tosa.shape<2>) -> tensor<2x4xf32>
  return
}

// -----

func.func @test(%x: tensor<2x4xf32>) {
  %sopen = tosa.const_shape {values = dense<[-1, -1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error @+1 {{can work out only one size}}
  tosa.reshape %x, %sopen : (tensor<2x4xf32>, !tosa.shape<2>) -> tensor<2x4xf32>
  return
}

// -----

func.func @test(%x: tensor<2x4xf32>) {
  %s8 = tosa.const_shape {values = dense<[8]> : tensor<1xindex>} : () -> !tosa.shape<1>
  // expected-error @+1 {{needs !tosa.shape<2>, not !tosa.shape<1>}}
  tosa.reshape %x, %s8 : (tensor<2x4xf32>, !tosa.shape<1>) -> tensor<2x4xf32>
  return
}

// -----

func.func @test(%x: tensor<2x4xf32>) {
  %sneg = tosa.const_shape {values = dense<[-2, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error @+1 {{cannot have the size -2}}
  tosa.reshape %x, %sneg : (tensor<2x4xf32>, !tosa.shape<2>) -> tensor<?x1xf32>
  return
}

// -----

func.func @test(%x: tensor<2x4xf32>) {
  %s42 = tosa.const_shape {values = dense<[4, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error @+1 {{needs one new size, but has both 4 and 2}}
  tosa.reshape %x, %s42 : (tensor<2x4xf32>, !tosa.shape<2>) -> tensor<2x4xf32>
  return
}

// -----

func.func @test(%x: tensor<2x4xf32>) {
  %s33 = tosa.const_shape {values = dense<[3, 3]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error @+1 {{needs one number of elements, but has both 8 and 9}}
  tosa.reshape %x, %s33 : (tensor<2x4xf32>, !tosa.shape<2>) -> tensor<3x3xf32>
  return
}

// -----

func.func @test(%x: tensor<2x4xf32>) {
  %s33 = tosa.const_shape {values = dense<[3, 3]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error @+1 {{cannot arrange 8 elements as [3, 3]}}
  tosa.reshape %x, %s33 : (tensor<2x4xf32>, !tosa.shape<2>) -> tensor<?x?xf32>
  return
}

// -----

func.func @test(%x: tensor<2x4xf32>) {
  // expected-error @+1 {{names axis 2, which tensor<2x4xf32> lacks}}
  tosa.reverse %x {axis = 2 : i32} : (tensor<2x4xf32>) -> tensor<2x4xf32>
  return
}

// -----

func.func @test(%x: tensor<2x4xf32>) {
  // expected-error @+1 {{needs one rank, but has both 1 and 2}}
  tosa.transpose %x {perms = array<i32: 0>} : (tensor<2x4xf32>) -> tensor<2x4xf32>
  return
}

// -----

func.func @test(%x: tensor<2x4xf32>) {
  // expected-error @+1 {{needs `perms` to name each axis once}}
  tosa.transpose %x {perms = array<i32: 0, 0>} : (tensor<2x4xf32>) -> tensor<2x4xf32>
  return
}

// -----

func.func @test(%x: tensor<2x4xf32>) {
  // expected-error @+1 {{needs one size for a moved axis, but has both 4 and 2}}
  tosa.transpose %x {perms = array<i32: 1, 0>} : (tensor<2x4xf32>) -> tensor<2x4xf32>
  return
}

// -----

func.func @test(%m: tensor<2x4x4xf32>, %i: tensor<2x4xi32>) {
  // expected-error @+1 {{needs one number of indices, but has both 4 and 3}}
  tosa.gather %m, %i : (tensor<2x4x4xf32>, tensor<2x4xi32>) -> tensor<2x3x4xf32>
  return
}

// -----

func.func @test(%m: tensor<2x4x4xf32>, %i: tensor<2x4xi32>) {
  // expected-error @+1 {{needs one batch size, but has both 2 and 1}}
  tosa.gather %m, %i : (tensor<2x4x4xf32>, tensor<2x4xi32>) -> tensor<1x4x4xf32>
  return
}

// -----

func.func @test(%m: tensor<2x4x4xf32>, %i: tensor<2x4xi32>) {
  // expected-error @+1 {{needs one number of channels, but has both 4 and 1}}
  tosa.gather %m, %i : (tensor<2x4x4xf32>, tensor<2x4xi32>) -> tensor<2x4x1xf32>
  return
}

// -----

func.func @test(%m: tensor<2x4x4xf32>, %i: tensor<2x4xi32>) {
  // expected-error @+1 {{needs one number of rows, but has both 4 and 3}}
  tosa.scatter %m, %i, %m : (tensor<2x4x4xf32>, tensor<2x4xi32>, tensor<2x4x4xf32>) -> tensor<2x3x4xf32>
  return
}

// -----

func.func @test(%odd: tensor<2x3x4xf32>, %i: tensor<2x4xi32>, %m: tensor<2x4x4xf32>) {
  // expected-error @+1 {{cannot write 4 distinct rows among 3}}
  tosa.scatter %odd, %i, %m : (tensor<2x3x4xf32>, tensor<2x4xi32>, tensor<2x4x4xf32>) -> tensor<2x3x4xf32>
  return
}

// -----

func.func @test() {
  // expected-error @+1 {{needs a flat list of sizes}}
  tosa.const_shape {values = dense<1> : tensor<1x2xindex>} : () -> !tosa.shape<2>
  return
}

// -----

func.func @test() {
  // expected-error @+1 {{gives !tosa.shape<3>, not !tosa.shape<2>}}
  tosa.const_shape {values = dense<1> : tensor<3xindex>} : () -> !tosa.shape<2>
  return
}

// -----

func.func @test() {
  %s8 = tosa.const_shape {values = dense<[8]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %s00 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error @+1 {{needs `input1` and `input2` to have the same type, but they are !tosa.shape<1> and}}
  tosa.add_shape %s8, %s00 : (!tosa.shape<1>, !tosa.shape<2>) -> !tosa.shape<2>
  return
}

// -----

func.func @test(%x: tensor<2x4xf32>) {
  // expected-error @+1 {{gives !tosa.shape<1>, not !tosa.shape<2>}}
  tosa.dim %x {axis = 0 : i32} : (tensor<2x4xf32>) -> !tosa.shape<2>
  return
}

// -----

func.func @test(%x: tensor<2x4xf32>) {
  // expected-error @+1 {{names axis 2, which tensor<2x4xf32> lacks}}
  tosa.dim %x {axis = 2 : i32} : (tensor<2x4xf32>) -> !tosa.shape<1>
  return
}

// -----

func.func @test() {
  %s8 = tosa.const_shape {values = dense<[8]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %s00 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error @+1 {{gives !tosa.shape<3>, not !tosa.shape<2>}}
  tosa.concat_shape %s8, %s00 : (!tosa.shape<1>, !tosa.shape<2>) -> !tosa.shape<2>
  return
}

// -----

func.func @test() {
  %s00 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %negi = "tosa.const"() <{values = dense<-1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %twoi = "tosa.const"() <{values = dense<2> : tensor<1xi32>}> : () -> tensor<1xi32>
  // expected-error @+1 {{cannot start before the first size}}
  tosa.slice_shape %s00, %negi, %twoi : (!tosa.shape<2>, tensor<1xi32>, tensor<1xi32>) -> !tosa.shape<2>
  return
}

// -----

func.func @test() {
  %s00 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %onei = "tosa.const"() <{values = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %negi = "tosa.const"() <{values = dense<-1> : tensor<1xi32>}> : () -> tensor<1xi32>
  // expected-error @+1 {{must take at least one size}}
  tosa.slice_shape %s00, %onei, %negi : (!tosa.shape<2>, tensor<1xi32>, tensor<1xi32>) -> !tosa.shape<2>
  return
}

// -----

func.func @test() {
  %s00 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %onei = "tosa.const"() <{values = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %twoi = "tosa.const"() <{values = dense<2> : tensor<1xi32>}> : () -> tensor<1xi32>
  // expected-error @+1 {{reaches past the last size}}
  tosa.slice_shape %s00, %onei, %twoi : (!tosa.shape<2>, tensor<1xi32>, tensor<1xi32>) -> !tosa.shape<2>
  return
}

// The Mandelbrot set, with a GPU thread for each pixel. The
// inputs are the top left corner, and the size of a pixel.
// Try -0.7502, 0.1086 and 0.00001.

!image = tensor<400x640xf32>

func.func @main(%left: f32, %top: f32, %step: f32) -> !image {
  %zero = arith.constant 0.0 : f32
  %one = arith.constant 1.0 : f32
  %far = arith.constant 64.0 : f32
  %limit = arith.constant 300.0 : f32

  %image = tensor.generate {
  ^pixel(%row: index, %column: index):
    %i = arith.index_cast %column : index to i32
    %j = arith.index_cast %row : index to i32
    %u = arith.sitofp %i : i32 to f32
    %v = arith.sitofp %j : i32 to f32
    %du = arith.mulf %u, %step : f32
    %dv = arith.mulf %v, %step : f32
    %cx = arith.addf %left, %du : f32
    %cy = arith.subf %top, %dv : f32

    // z = z * z + c, until z is far away.
    %end:4 = scf.while (%x = %zero, %y = %zero, %n = %one)
        : (f32, f32, f32) -> (f32, f32, f32, f32) {
      %xx = arith.mulf %x, %x : f32
      %yy = arith.mulf %y, %y : f32
      %norm = arith.addf %xx, %yy : f32
      %near = arith.cmpf olt, %norm, %far : f32
      %early = arith.cmpf olt, %n, %limit : f32
      %again = arith.andi %near, %early : i1
      scf.condition(%again) %x, %y, %n, %norm
          : f32, f32, f32, f32
    } do {
    ^next(%x: f32, %y: f32, %n: f32, %norm: f32):
      %xx = arith.mulf %x, %x : f32
      %yy = arith.mulf %y, %y : f32
      %xy = arith.mulf %x, %y : f32
      %real = arith.subf %xx, %yy : f32
      %imaginary = arith.addf %xy, %xy : f32
      %x1 = arith.addf %real, %cx : f32
      %y1 = arith.addf %imaginary, %cy : f32
      %n1 = arith.addf %n, %one : f32
      scf.yield %x1, %y1, %n1 : f32, f32, f32
    }

    // How far it got smooths the bands between the counts.
    %escaped = arith.cmpf oge, %end#3, %far : f32
    %shade = scf.if %escaped -> f32 {
      %log = math.log2 %end#3 : f32
      %loglog = math.log2 %log : f32
      %count = arith.subf %end#2, %loglog : f32
      %smooth = arith.maximumf %count, %zero : f32
      %soft = math.log1p %smooth : f32
      scf.yield %soft : f32
    } else {
      scf.yield %zero : f32
    }
    tensor.yield %shade : f32
  } : !image
  return %image : !image
}

// RUN: opt --math-uplift-to-fma --math-sincos-fusion --math-extend-to-supported-types --convert-complex-to-libm

func.func @functions(%a: f16, %b: f32, %z: complex<f32>) -> (f16, f32, f32, complex<f32>, f32, f32, f16) {
  %0 = math.sin %a : f16
  %1 = arith.mulf %b, %b fastmath<contract,nnan> : f32
  %2 = arith.addf %b, %1 fastmath<contract> : f32
  %3 = complex.abs %z : complex<f32>
  %4 = complex.tanh %z : complex<f32>
  %5 = math.sin %b : f32
  %6 = math.cos %b : f32
  %7 = math.fma %a, %a, %a : f16
  return %0, %2, %3, %4, %5, %6, %7 : f16, f32, f32, complex<f32>, f32, f32, f16
}

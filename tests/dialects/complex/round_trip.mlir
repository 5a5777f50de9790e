// RUN: opt --allow-unregistered-dialect

func.func @unary(%z: complex<f32>) {
  %0 = complex.abs %z fastmath<nnan> : complex<f32>
  %1 = complex.angle %z fastmath<nnan> : complex<f32>
  %2 = complex.conj %z fastmath<nnan> : complex<f32>
  %3 = complex.cos %z fastmath<nnan> : complex<f32>
  %4 = complex.exp %z fastmath<nnan> : complex<f32>
  %5 = complex.expm1 %z fastmath<nnan> : complex<f32>
  %6 = complex.im %z fastmath<nnan> : complex<f32>
  %7 = complex.log %z fastmath<nnan> : complex<f32>
  %8 = complex.log1p %z fastmath<nnan> : complex<f32>
  %9 = complex.neg %z fastmath<nnan> : complex<f32>
  %10 = complex.re %z fastmath<nnan> : complex<f32>
  %11 = complex.rsqrt %z fastmath<nnan> : complex<f32>
  %12 = complex.sign %z fastmath<nnan> : complex<f32>
  %13 = complex.sin %z fastmath<nnan> : complex<f32>
  %14 = complex.sqrt %z fastmath<nnan> : complex<f32>
  %15 = complex.tan %z fastmath<nnan> : complex<f32>
  %16 = complex.tanh %z fastmath<nnan> : complex<f32>
  return
}

func.func @binary(%z: complex<f32>, %k: i32) {
  %0 = complex.add %z, %z fastmath<fast> : complex<f32>
  %1 = complex.atan2 %z, %z fastmath<fast> : complex<f32>
  %2 = complex.div %z, %z fastmath<fast> : complex<f32>
  %3 = complex.mul %z, %z fastmath<fast> : complex<f32>
  %4 = complex.pow %z, %z fastmath<fast> : complex<f32>
  %5 = complex.sub %z, %z fastmath<fast> : complex<f32>
  %6 = complex.add %z, %z : complex<f32>
  %7 = complex.powi %z, %k fastmath<ninf> : complex<f32>, i32
  %8 = complex.powi %z, %k : complex<f32>, i32
  %9 = complex.eq %z, %z : complex<f32>
  %10 = complex.neq %z, %z : complex<f32>
  return
}

func.func @make(%f: f32, %z: complex<f32>, %d: f64) {
  %0 = complex.constant [1.5 : f32, -2.0 : f32] : complex<f32>
  %1 = complex.constant [1 : i8, 2 : i8] : complex<i8>
  %2 = complex.create %f, %f {tag = #complex.number<:f16 0.1, -3.0>} : complex<f32>
  %3 = complex.bitcast %z : complex<f32> to i64
  %4 = complex.bitcast %d : f64 to complex<f32>
  return
}

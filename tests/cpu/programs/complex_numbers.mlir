// RUN: run --input 'complex<f64>=3,4' --input 'complex<f64>=0,2'
func.func @show(%z: complex<f64>) {
  %re = complex.re %z : complex<f64>
  %im = complex.im %z : complex<f64>
  %both = vector.from_elements %re, %im : vector<2xf64>
  vector.print %both : vector<2xf64>
  return
}
func.func @main(%z: complex<f64>, %w: complex<f64>) -> (f64, complex<f64>) {
  %0 = complex.div %z, %w : complex<f64>
  %1 = complex.sqrt %z : complex<f64>
  %2 = complex.pow %z, %w : complex<f64>
  %3 = complex.sin %z : complex<f64>
  %4 = complex.cos %z : complex<f64>
  %5 = complex.expm1 %z : complex<f64>
  %6 = complex.rsqrt %z : complex<f64>
  func.call @show(%0) : (complex<f64>) -> ()
  func.call @show(%1) : (complex<f64>) -> ()
  func.call @show(%2) : (complex<f64>) -> ()
  func.call @show(%3) : (complex<f64>) -> ()
  func.call @show(%4) : (complex<f64>) -> ()
  func.call @show(%5) : (complex<f64>) -> ()
  func.call @show(%6) : (complex<f64>) -> ()
  %length = complex.abs %z : complex<f64>
  %product = complex.mul %z, %w : complex<f64>
  return %length, %product : f64, complex<f64>
}

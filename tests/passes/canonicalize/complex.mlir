// RUN: opt --split-input-file --canonicalize

func.func @parts(%a: f32, %b: f32, %z: complex<f32>) -> (f32, f32, complex<f32>) {
  %number = complex.create %a, %b : complex<f32>
  %negated = complex.neg %number : complex<f32>
  %imaginary = complex.im %negated : complex<f32>
  %constant = complex.constant [1.5 : f32, 2.5 : f32] : complex<f32>
  %real = complex.re %constant : complex<f32>
  %once = complex.conj %z : complex<f32>
  %twice = complex.conj %once : complex<f32>
  return %imaginary, %real, %twice : f32, f32, complex<f32>
}

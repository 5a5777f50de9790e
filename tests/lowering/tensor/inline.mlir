// RUN: opt --inline-tensor-functions
// DIFFERS: the pass is Marlstone's.
!t = tensor<4xf32>
func.func private @inner(%x: !t) -> !t {
  %r = arith.negf %x : !t
  return %r : !t
}
func.func private @outer(%x: !t) -> !t {
  %r = func.call @inner(%x) : (!t) -> !t
  return %r : !t
}
// Each of these four stays a call.
func.func private @scalar(%x: f32) -> f32 {
  return %x : f32
}
func.func private @recursive(%x: !t) -> !t {
  %r = func.call @recursive(%x) : (!t) -> !t
  return %r : !t
}
func.func private @on_the_stack(%x: !t) -> !t {
  %scratch = memref.alloca() : memref<f32>
  return %x : !t
}
func.func private @marked(%x: !t) -> !t attributes {no_inline} {
  return %x : !t
}
func.func @main(%x: !t, %s: f32) -> (!t, f32) {
  %a = func.call @outer(%x) : (!t) -> !t
  %b = func.call @inner(%a) : (!t) -> !t
  %c = func.call @recursive(%b) : (!t) -> !t
  %d = func.call @on_the_stack(%c) : (!t) -> !t
  %e = func.call @marked(%d) : (!t) -> !t
  %f = func.call @scalar(%s) : (f32) -> f32
  return %e, %f : !t, f32
}

// RUN: opt --symbol-dce

memref.global "private" @used : memref<f32>
memref.global "private" @used_by_dead : memref<f32>

func.func private @dead() {
  %0 = memref.get_global @used_by_dead : memref<f32>
  call @dead() : () -> ()
  return
}

func.func private @named_in_attribute()

func.func @main() attributes {toy.hooks = [@named_in_attribute]} {
  %0 = memref.get_global @used : memref<f32>
  return
}

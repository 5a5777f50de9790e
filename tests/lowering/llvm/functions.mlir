// RUN: opt --convert-to-llvm
func.func private @outside(memref<?xf32>, i32) -> (i32, f32) attributes {llvm.emit_c_interface}

func.func @calls(%m: memref<?xf32>, %n: i32 {llvm.noundef}) -> memref<?xf32> attributes {llvm.emit_c_interface, note} {
  %0:2 = call @outside(%m, %n) : (memref<?xf32>, i32) -> (i32, f32)
  %f = constant @branches : (i32, index) -> index
  %c0 = arith.constant 0 : index
  %1 = call_indirect %f(%0#0, %c0) : (i32, index) -> index
  return %m : memref<?xf32>
}

func.func private @branches(%n: i32, %i: index) -> index attributes {llvm.linkage = #llvm.linkage<internal>} {
  cf.switch %n : i32, [default: ^check(%i : index), 4: ^done(%i : index)]
^check(%j: index):
  %fine = arith.cmpi ne, %i, %j : index
  cf.assert %fine, "differs"
  cf.cond_br %fine, ^check(%j : index), ^done(%i : index)
^done(%k: index):
  return %k : index
}

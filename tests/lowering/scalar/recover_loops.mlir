// RUN: opt --recover-loops
// DIFFERS: mlir-opt has no such pass.

// The test of `x > 0 && x < 9` becomes one, and the loop an scf.for.
func.func @count(%xs: memref<?xi32>, %n: index) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0 : i32
  %nine = arith.constant 9 : i32
  cf.br ^test(%c0, %zero : index, i32)
^test(%i: index, %sum: i32):
  %goes_on = arith.cmpi slt, %i, %n : index
  cf.cond_br %goes_on, ^body, ^done
^body:
  %x = memref.load %xs[%i] : memref<?xi32>
  %above = arith.cmpi sgt, %x, %zero : i32
  cf.cond_br %above, ^second, ^next(%sum : i32)
^second:
  %below = arith.cmpi slt, %x, %nine : i32
  cf.cond_br %below, ^add, ^next(%sum : i32)
^add:
  %more = arith.addi %sum, %x : i32
  cf.br ^next(%more : i32)
^next(%new: i32):
  %j = arith.addi %i, %c1 : index
  cf.br ^test(%j, %new : index, i32)
^done:
  return %sum : i32
}

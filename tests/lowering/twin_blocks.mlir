// RUN: opt --expand-strided-metadata
func.func @merged(%c: i1, %a: i32, %b: i32) -> i32 {
  cf.cond_br %c, ^left, ^right
^left:
  %0 = arith.muli %a, %a : i32
  return %0 : i32
^right:
  %1 = arith.muli %b, %b : i32
  return %1 : i32
}

func.func @uniform(%c: i1, %a: i32) -> i32 {
  cf.cond_br %c, ^end(%a : i32), ^end(%a : i32)
^end(%x: i32):
  return %x : i32
}

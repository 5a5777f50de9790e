// RUN: opt --canonicalize=region-simplify=aggressive

func.func private @use(i32)

func.func @differ_in_a_value(%c: i1, %a: i32, %b: i32) {
  cf.cond_br %c, ^first, ^second
^first:
  call @use(%a) : (i32) -> ()
  return
^second:
  call @use(%b) : (i32) -> ()
  return
}

func.func @differ_in_length(%c: i1, %a: i32) {
  cf.cond_br %c, ^first, ^second
^first:
  call @use(%a) : (i32) -> ()
  return
^second:
  return
}

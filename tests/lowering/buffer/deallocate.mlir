// RUN: opt --buffer-deallocation-pipeline --buffer-deallocation-pipeline --canonicalize
// DIFFERS: ownership is spelled out at once, and no signature changes. The second run must change nothing.
!m = memref<4xf32>
func.func private @use(!m)
// Its last use is the conditional, so each arm frees it or passes it on, and no flag is needed.
func.func @moves_into_a_choice(%c: i1) {
  %a = memref.alloc() : !m
  %r = scf.if %c -> !m {
    %b = memref.alloc() : !m
    memref.copy %a, %b : !m to !m
    scf.yield %b : !m
  } else {
    scf.yield %a : !m
  }
  func.call @use(%r) : (!m) -> ()
  return
}
func.func @borrowed(%c: i1, %outside: !m) -> !m {
  %a = memref.alloc() : !m
  %r = arith.select %c, %a, %outside : !m
  return %r : !m
}
// The result is new unless it is the argument.
func.func @caller(%c: i1, %outside: !m) {
  %r = func.call @borrowed(%c, %outside) : (i1, !m) -> !m
  func.call @use(%r) : (!m) -> ()
  return
}
func.func @loop(%outside: !m, %first: index, %n: index) {
  %r = scf.for %i = %first to %n step %n iter_args(%old = %outside) -> !m {
    %new = memref.alloc() : !m
    memref.copy %old, %new : !m to !m
    scf.yield %new : !m
  }
  func.call @use(%r) : (!m) -> ()
  return
}
func.func @one_way_out(%c: i1) {
  %a = memref.alloc() : !m
  func.call @use(%a) : (!m) -> ()
  cf.cond_br %c, ^again, ^end
^again:
  func.call @use(%a) : (!m) -> ()
  cf.br ^end
^end:
  return
}
// None of these is freed: the program does so itself, or keeps the memory out of sight.
func.func private @frees(%m: !m) {
  memref.dealloc %m : !m
  return
}
func.func @left_alone(%slot: memref<!m>) -> index {
  %given = memref.alloc() : !m
  func.call @frees(%given) : (!m) -> ()
  %stored = memref.alloc() : !m
  memref.store %stored, %slot[] : memref<!m>
  %addressed = memref.alloc() : !m
  %address = memref.extract_aligned_pointer_as_index %addressed : !m -> index
  return %address : index
}

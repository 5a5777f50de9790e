// RUN: opt --bufferize-module --remarks --verify-diagnostics --split-input-file
// DIFFERS: the remarks are Marlstone's.
!t = tensor<4xi32>
func.func @straight(%x: !t, %v: i32, %i: index) -> (!t, i32) {
  // expected-remark @+1 {{copies operand 1, because its memory is read-only}}
  %a = tensor.insert %v into %x[%i] : !t
  // expected-remark @+1 {{updates operand 1 in place}}
  %b = tensor.insert %v into %a[%i] : !t
  // expected-remark @+1 {{takes a new buffer for operand 1, because 'tensor.extract' at}}
  %c = linalg.fill ins(%v : i32) outs(%b : !t) -> !t
  %old = tensor.extract %b[%i] : !t
  return %c, %old : !t, i32
}

// -----

!m = tensor<2x2xi32>
func.func private @own_operands(%x: !m) -> !m {
  // expected-remark @+1 {{updates operand 2 in place}}
  %a = linalg.add ins(%x, %x : !m, !m) outs(%x : !m) -> !m
  // expected-remark @+1 {{because operand 0 may be in the same memory}}
  %b = linalg.transpose ins(%a : !m) outs(%a : !m) permutation = [1, 0]
  return %b : !m
}

// -----

// Only one arm runs, so the other's read does not matter.
!t = tensor<4xi32>
func.func private @arms(%x: !t, %v: i32, %i: index, %c: i1) -> !t {
  %r = scf.if %c -> !t {
    // expected-remark @+1 {{updates operand 1 in place}}
    %a = tensor.insert %v into %x[%i] : !t
    scf.yield %a : !t
  } else {
    scf.yield %x : !t
  }
  return %r : !t
}

// -----

!t = tensor<8xi32>
!tile = tensor<2xi32>
func.func private @tiles(%x: !t, %v: i32, %n: index) -> !t {
  // expected-remark @+1 {{updates operand 3 in place}}
  %r = scf.for %i = %n to %n step %n iter_args(%t = %x) -> !t {
    %tile = tensor.extract_slice %t[%i] [2] [1] : !t to !tile
    // expected-remark @+1 {{updates operand 1 in place}}
    %new = tensor.insert %v into %tile[%i] : !tile
    // expected-remark @+1 {{updates operand 1 in place}}
    %whole = tensor.insert_slice %new into %t[%i] [2] [1] : !tile into !t
    scf.yield %whole : !t
  }
  return %r : !t
}

// -----

// The next iteration reads `%x` again. Then two slots would share a buffer.
!t = tensor<4xi32>
func.func private @round_a_loop(%x: !t, %y: !t, %z: !t, %v: i32, %n: index) {
  // expected-remark @+1 {{updates operand 3 in place}}
  %r:2 = scf.for %i = %n to %n step %n iter_args(%a = %y, %b = %z) -> (!t, !t) {
    // expected-remark @+1 {{copies operand 1, because 'tensor.insert' at}}
    %new = tensor.insert %v into %x[%i] : !t
    // expected-remark @+1 {{updates operand 1 in place}}
    %next = tensor.insert %v into %a[%i] : !t
    // expected-remark @+1 {{copies operand 1, because operand 0 may be in the same memory}}
    scf.yield %next, %next : !t, !t
  }
  return
}

// -----

// Both results are in one buffer, and the caller knows.
!t = tensor<4xi32>
func.func private @twice(%x: !t) -> (!t, !t) {
  return %x, %x : !t, !t
}
func.func private @caller(%x: !t, %v: i32, %i: index) -> (!t, i32) {
  %a, %b = func.call @twice(%x) : (!t) -> (!t, !t)
  // expected-remark @+1 {{copies operand 1, because 'tensor.extract' at}}
  %c = tensor.insert %v into %a[%i] : !t
  %old = tensor.extract %b[%i] : !t
  return %c, %old : !t, i32
}

// -----

!row = tensor<4xi32>
!all = tensor<8x4xi32>
func.func private @parallel(%x: !all, %scratch: !row, %v: i32) -> !all {
  // expected-remark @+1 {{updates operand 0 in place}}
  %r = scf.forall (%i) in (8) shared_outs(%o = %x) -> !all {
    // expected-remark @+1 {{because other iterations use the same memory}}
    %row = linalg.fill ins(%v : i32) outs(%scratch : !row) -> !row
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %row into %o[%i, 0] [1, 4] [1, 1] : !row into !all
    }
  }
  return %r : !all
}

// -----

!t = tensor<4xi32>
func.func private @crossed(%x: !t, %y: !t) -> (!t, !t) {
  // expected-remark @+2 {{updates operand 0 in place}}
  // expected-remark @+1 {{updates operand 1 in place}}
  %r:2 = scf.forall (%i) in (4) shared_outs(%a = %x, %b = %y) -> (!t, !t) {
    %p = tensor.extract_slice %a[%i] [1] [1] : !t to tensor<1xi32>
    %q = tensor.extract_slice %b[%i] [1] [1] : !t to tensor<1xi32>
    scf.forall.in_parallel {
      // expected-remark @+1 {{copies operand 0}}
      tensor.parallel_insert_slice %p into %b[%i] [1] [1] : tensor<1xi32> into !t
      // expected-remark @+1 {{copies operand 0}}
      tensor.parallel_insert_slice %q into %a[%i] [1] [1] : tensor<1xi32> into !t
    }
  }
  return %r#0, %r#1 : !t, !t
}

// -----

// The read after the loop is of a later `%t`.
!t = tensor<4xi32>
func.func @blocks(%x: !t, %v: i32, %i: index, %c: i1) -> !t {
  // expected-remark @+1 {{copies operand 0, because its memory comes from outside the region}}
  cf.br ^head(%x : !t)
^head(%t: !t):
  cf.cond_br %c, ^end, ^body
^body:
  // expected-remark @+1 {{updates operand 1 in place}}
  %next = tensor.insert %v into %t[%i] : !t
  cf.br ^head(%next : !t)
^end:
  return %t : !t
}

// -----

!t = tensor<4xi32>
func.func @memory(%m: memref<4xi32>, %v: i32, %i: index) -> (i32, i32) {
  %local = memref.alloc() : memref<4xi32>
  %early = bufferization.to_tensor %m : memref<4xi32> to !t
  // expected-remark @+1 {{copies operand 0, because 'memref.store' at}}
  %late = bufferization.to_tensor %m : memref<4xi32> to !t
  memref.store %v, %local[%i] : memref<4xi32>
  %a = tensor.extract %early[%i] : !t
  memref.store %v, %m[%i] : memref<4xi32>
  %b = tensor.extract %late[%i] : !t
  return %a, %b : i32, i32
}

// -----

func.func @unknown(%x: tensor<4xf32>) {
  // expected-error @+1 {{cannot be bufferized}}
  %y = arith.negf %x : tensor<4xf32>
  return
}

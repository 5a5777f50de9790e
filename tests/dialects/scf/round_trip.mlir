// RUN: opt

func.func @loops(%n: index, %i: i32, %x: f32) {
  scf.for %a = %n to %n step %n {
  } {note}
  %0:2 = scf.for unsigned %a = %i to %i step %i iter_args(%p = %x, %q = %n) -> (f32, index) : i32 {
    scf.yield %p, %q : f32, index
  }
  %1 = scf.while (%a = %i, %b = %x) : (i32, f32) -> f32 {
    %more = arith.cmpi ne, %a, %i : i32
    scf.condition(%more) {note} %b : f32
  } do {
  ^body(%b: f32):
    scf.yield %i, %b : i32, f32
  } attributes {note}
  scf.while : () -> () {
    %stop = arith.constant false
    scf.condition(%stop)
  } do {
    scf.yield
  }
  return
}

func.func @choices(%c: i1, %n: index) {
  scf.if %c {
  }
  %0 = scf.if %c -> index {
    scf.yield %n : index
  } else {
    scf.yield %n : index
  } {note}
  %1 = scf.index_switch %n {note} -> i1
  case 2 {
    scf.yield %c : i1
  }
  case -5 {
    scf.yield %c : i1
  }
  default {
    scf.yield %c : i1
  }
  scf.index_switch %n
  default {
  }
  %2 = scf.execute_region -> index no_inline {
    cf.br ^next
  ^next:
    scf.yield %n : index
  } {note}
  return
}

func.func @parallel(%n: index, %x: f32, %t: tensor<?xf32>) {
  scf.parallel (%i, %j) = (%n, %n) to (%n, %n) step (%n, %n) {
  } {note}
  %0:2 = scf.parallel (%i) = (%n) to (%n) step (%n) init (%x, %n) -> (f32, index) {
    scf.reduce(%x, %i : f32, index) {
    ^sum(%a: f32, %b: f32):
      scf.reduce.return %a : f32
    }, {
    ^last(%a: index, %b: index):
      scf.reduce.return %b {note} : index
    }
  }
  scf.forall (%i, %j) in (%n, 4) {
  } {note}
  %1 = scf.forall (%i, %j) = (1, %n) to (%n, 8) step (%n, 2) shared_outs(%out = %t) -> (tensor<?xf32>) {
    scf.forall.in_parallel {
    } {note}
  }
  return
}

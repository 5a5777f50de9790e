// RUN: opt

module {
  func.func @all(%arg0: i32) {
    %0 = smt.solver(%arg0) : (i32) -> i32 {
    ^bb0(%arg1: i32):
      smt.set_logic "ALL"
      %true = smt.constant true
      %c-5 = smt.int.constant -5 {note}
      %c98765432109876543210987654321 = smt.int.constant 98765432109876543210987654321
      %c-56_bv8 = smt.bv.constant #smt.bv<-56> : !smt.bv<8>
      %f = smt.declare_fun "f" : !smt.func<(!smt.int, !smt.bool) !smt.sort<"s"[!smt.int]>>
      %1 = smt.declare_fun : !smt.sort<"u">
      %2 = smt.apply_func %f(%c-5, %true) : !smt.func<(!smt.int, !smt.bool) !smt.sort<"s"[!smt.int]>>
      %3 = smt.not %true
      %4 = smt.int.abs %c-5
      %5 = smt.and %true, %true
      %6 = smt.or %true, %true
      %7 = smt.xor %true, %true
      %8 = smt.implies %true, %true
      %9 = smt.int.add %c-5, %c-5
      %10 = smt.int.mul %c-5, %c-5
      %11 = smt.int.sub %c-5, %c-5
      %12 = smt.int.div %c-5, %c-5
      %13 = smt.int.mod %c-5, %c-5
      %14 = smt.int.cmp le %c-5, %c-5
      %15 = smt.bv.add %c-56_bv8, %c-56_bv8 : !smt.bv<8>
      %16 = smt.bv.mul %c-56_bv8, %c-56_bv8 : !smt.bv<8>
      %17 = smt.bv.udiv %c-56_bv8, %c-56_bv8 : !smt.bv<8>
      %18 = smt.bv.sdiv %c-56_bv8, %c-56_bv8 : !smt.bv<8>
      %19 = smt.bv.urem %c-56_bv8, %c-56_bv8 : !smt.bv<8>
      %20 = smt.bv.srem %c-56_bv8, %c-56_bv8 : !smt.bv<8>
      %21 = smt.bv.smod %c-56_bv8, %c-56_bv8 : !smt.bv<8>
      %22 = smt.bv.shl %c-56_bv8, %c-56_bv8 : !smt.bv<8>
      %23 = smt.bv.lshr %c-56_bv8, %c-56_bv8 : !smt.bv<8>
      %24 = smt.bv.ashr %c-56_bv8, %c-56_bv8 : !smt.bv<8>
      %25 = smt.bv.and %c-56_bv8, %c-56_bv8 : !smt.bv<8>
      %26 = smt.bv.or %c-56_bv8, %c-56_bv8 : !smt.bv<8>
      %27 = smt.bv.xor %c-56_bv8, %c-56_bv8 : !smt.bv<8>
      %28 = smt.bv.cmp ult %c-56_bv8, %c-56_bv8 : !smt.bv<8>
      %29 = smt.bv.neg %c-56_bv8 : !smt.bv<8>
      %30 = smt.bv.not %c-56_bv8 : !smt.bv<8>
      %31 = smt.bv.concat %c-56_bv8, %c-56_bv8 : !smt.bv<8>, !smt.bv<8>
      %32 = smt.bv.extract %c-56_bv8 from 2 : (!smt.bv<8>) -> !smt.bv<3>
      %33 = smt.bv.repeat 3 times %c-56_bv8 : !smt.bv<8>
      %34 = smt.bv2int %c-56_bv8 signed : !smt.bv<8>
      %35 = smt.int2bv %c-5 : !smt.bv<8>
      %36 = smt.eq %c-5, %c-5 : !smt.int
      %37 = smt.distinct %c-5, %c-5, %c-5 : !smt.int
      %38 = smt.ite %true, %c-5, %c-5 : !smt.int
      %39 = smt.array.broadcast %true : !smt.array<[!smt.int -> !smt.bool]>
      %40 = smt.array.select %39[%c-5] : !smt.array<[!smt.int -> !smt.bool]>
      %41 = smt.array.store %39[%c-5], %true : !smt.array<[!smt.int -> !smt.bool]>
      %42 = smt.forall ["n"] weight 2 {
      ^bb0(%arg2: !smt.int):
        smt.yield %true : !smt.bool
      } patterns {
      ^bb0(%arg2: !smt.int):
        smt.yield %arg2 : !smt.int
      }
      %43 = smt.exists no_pattern {
        smt.yield %true : !smt.bool
      }
      smt.push 1
      smt.assert %42
      smt.check sat {
      } unknown {
      } unsat {
      }
      smt.pop 1
      smt.reset
      smt.yield %arg1 : i32
    }
    return
  }
}

// RUN: opt --convert-to-llvm
func.func @integers(%a: i32, %b: i32, %i: index, %w: i64, %c: i1) -> (i32, i1, index) {
  %one = arith.constant 1 : index
  %0 = arith.addi %a, %b overflow<nsw> : i32
  %1 = arith.divsi %0, %b exact : i32
  %2 = arith.maxui %1, %a : i32
  %3 = arith.cmpi sle, %2, %a : i32
  %4 = arith.index_cast %2 : i32 to index
  %5 = arith.index_castui %i : index to i32
  %6 = arith.index_cast %w : i64 to index
  %7 = arith.select %3, %4, %6 : index
  %8 = arith.addi %7, %one : index
  %sum, %carry = arith.addui_extended %5, %b : i32, i1
  %low, %high = arith.mulsi_extended %sum, %b : i32
  %9 = arith.ceildivsi %high, %low : i32
  %11 = arith.ceildivui %9, %low : i32
  %12 = math.absi %11 : i32
  %13 = math.ctlz %12 : i32
  return %13, %carry, %8 : i32, i1, index
}

func.func @floats(%x: f32, %v: vector<4xf64>, %n: i32) -> (f32, vector<4xf64>, i1) {
  %0 = arith.mulf %x, %x fastmath<nnan> : f32
  %1 = arith.cmpf ult, %0, %x : f32
  %2 = math.expm1 %0 : f32
  %3 = math.log1p %2 : f32
  %4 = math.rsqrt %v : vector<4xf64>
  %5 = math.fpowi %3, %n : f32, i32
  %6 = math.isnan %5 : f32
  %7 = math.isfinite %5 : f32
  %8 = arith.xori %6, %7 : i1
  %9 = arith.andi %8, %1 : i1
  %s, %c = math.sincos %5 : f32
  %10 = arith.maxnumf %s, %c : f32
  %11 = arith.truncf %10 downward : f32 to f16
  %12 = arith.extf %11 : f16 to f32
  %p = ub.poison : f32
  %13 = math.fma %12, %x, %p : f32
  return %13, %4, %9 : f32, vector<4xf64>, i1
}

func.func @indices(%a: index, %b: index) -> (i1, i32) {
  %0 = index.constant 3
  %1 = index.sizeof
  %2 = index.mul %a, %0
  %4 = index.divu %2, %1
  %5 = index.mins %4, %a
  %6 = index.cmp ult(%5, %b)
  %7 = index.bool.constant true
  %8 = arith.cmpi eq, %6, %7 : i1
  %9 = index.casts %5 : index to i32
  return %8, %9 : i1, i32
}

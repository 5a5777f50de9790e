// RUN: opt --canonicalize

func.func @wrapping() -> (i8, i8, i8, i8, i128, vector<2xi8>) {
  %max = arith.constant 127 : i8
  %min = arith.constant -128 : i8
  %minus = arith.constant -1 : i8
  %nine = arith.constant 9 : i8
  %wide = arith.constant 18446744073709551617 : i128
  %pair = arith.constant dense<[100, -3]> : vector<2xi8>
  %0 = arith.subi %max, %minus : i8
  %1 = arith.divsi %min, %minus : i8
  %2 = arith.shli %max, %nine : i8
  %3 = arith.floordivsi %min, %nine : i8
  %4 = arith.muli %wide, %wide : i128
  %5 = arith.addi %pair, %pair : vector<2xi8>
  return %0, %1, %2, %3, %4, %5 : i8, i8, i8, i8, i128, vector<2xi8>
}

func.func @zeros_and_nans(%x: f32) -> (f32, f32, f32, f32, i1, f32) {
  %zero = arith.constant 0.0 : f32
  %negative = arith.constant -0.0 : f32
  %nan = arith.constant 0x7FC00000 : f32
  %0 = arith.addf %x, %zero : f32
  %1 = arith.addf %x, %negative : f32
  %2 = arith.mulf %x, %zero : f32
  %3 = arith.maxnumf %x, %nan : f32
  %4 = arith.cmpf ult, %x, %nan : f32
  %5 = arith.minimumf %zero, %negative : f32
  return %0, %1, %2, %3, %4, %5 : f32, f32, f32, f32, i1, f32
}

func.func @identities(%x: i32, %y: i32, %c: i1) -> (i32, i32, i32, i1, i32, i32, i1) {
  %two = arith.constant 2 : i32
  %five = arith.constant 5 : i32
  %true = arith.constant true
  %poison = ub.poison : i32
  %half = arith.constant 4.5 : f64
  %0 = arith.addi %two, %x : i32
  %1 = arith.subi %five, %0 : i32
  %2 = arith.xori %x, %y : i32
  %3 = arith.xori %2, %x : i32
  %4 = arith.cmpi slt, %two, %x : i32
  %5 = arith.xori %4, %true : i1
  %6 = arith.select %c, %poison, %y : i32
  %7 = arith.muli %x, %poison : i32
  %8 = arith.sitofp %x : i32 to f64
  %9 = arith.cmpf olt, %8, %half : f64
  return %1, %3, %6, %5, %7, %x, %9 : i32, i32, i32, i1, i32, i32, i1
}

func.func @math_and_index(%i: index) -> (f32, f32, i32, index, index, i1) {
  %four = arith.constant 4.0 : f32
  %minus = arith.constant -2.5 : f32
  %eight = arith.constant 8 : i32
  %big = index.constant 4294967296
  %two = index.constant 2
  %ten = index.constant 10
  %0 = math.sqrt %four : f32
  %1 = math.roundeven %minus : f32
  %2 = math.ctlz %eight : i32
  %3 = index.divu %big, %two
  %4 = index.mul %ten, %two
  %5 = index.minu %i, %two
  %6 = index.cmp ult(%5, %ten)
  return %0, %1, %2, %3, %4, %6 : f32, f32, i32, index, index, i1
}

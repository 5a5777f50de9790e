// RUN: opt --convert-vector-to-scf=lower-scalable
// DIFFERS: the loop stops at the vector's last row even if the mask is given more.

func.func @masked(%v: vector<2x[4]xf32>, %m: memref<?x?xf32>, %i: index, %rows: index, %columns: index) {
  %t = vector.transpose %v, [1, 0] : vector<2x[4]xf32> to vector<[4]x2xf32>
  %mask = vector.create_mask %rows, %columns : vector<[4]x2xi1>
  vector.transfer_write %t, %m[%i, %i], %mask {in_bounds = [true, true]} : vector<[4]x2xf32>, memref<?x?xf32>
  return
}

func.func @constant_mask(%v: vector<2x[4]xf32>, %m: memref<?x?xf32>, %i: index) {
  %t = vector.transpose %v, [1, 0] : vector<2x[4]xf32> to vector<[4]x2xf32>
  %mask = vector.constant_mask [4, 1] : vector<[4]x2xi1>
  vector.transfer_write %t, %m[%i, %i], %mask {in_bounds = [true, false]} : vector<[4]x2xf32>, memref<?x?xf32>
  return
}

func.func @rows_may_be_outside(%v: vector<2x[4]xf32>, %m: memref<?x?xf32>, %i: index) {
  %t = vector.transpose %v, [1, 0] : vector<2x[4]xf32> to vector<[4]x2xf32>
  vector.transfer_write %t, %m[%i, %i] : vector<[4]x2xf32>, memref<?x?xf32>
  return
}

// RUN: opt --split-input-file --canonicalize

func.func @through_insertions(%v: vector<2x3xf32>, %x: f32) -> (f32, f32) {
  %set = vector.insert %x, %v[1, 2] : f32 into vector<2x3xf32>
  %turned = vector.transpose %set, [1, 0] : vector<2x3xf32> to vector<3x2xf32>
  %same = vector.extract %turned[2, 1] : f32 from vector<3x2xf32>
  %other = vector.extract %turned[1, 0] : f32 from vector<3x2xf32>
  return %same, %other : f32, f32
}

// -----

func.func @constants() -> (vector<2x2xi8>, vector<2x3xi8>, vector<3xi8>) {
  %grid = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : vector<2x3xi8>
  %pair = arith.constant dense<[8, 9]> : vector<2xi8>
  %right = vector.extract_strided_slice %grid {offsets = [0, 1], sizes = [2, 2], strides = [1, 1]} : vector<2x3xi8> to vector<2x2xi8>
  %changed = vector.insert_strided_slice %pair, %grid {offsets = [1, 1], strides = [1]} : vector<2xi8> into vector<2x3xi8>
  %mixed = vector.shuffle %pair, %pair [3, -1, 1] : vector<2xi8>, vector<2xi8>
  return %right, %changed, %mixed : vector<2x2xi8>, vector<2x3xi8>, vector<3xi8>
}

// -----

func.func @masks(%buffer: memref<?xf32>, %at: index, %v: vector<4xf32>) -> (vector<4xf32>, vector<3x2xi1>) {
  %nine = arith.constant 9 : index
  %all = vector.create_mask %nine : vector<4xi1>
  %loaded = vector.maskedload %buffer[%at], %all, %v : memref<?xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  %some = vector.create_mask %at, %nine : vector<2x3xi1>
  %turned = vector.transpose %some, [1, 0] : vector<2x3xi1> to vector<3x2xi1>
  return %loaded, %turned : vector<4xf32>, vector<3x2xi1>
}

// -----

func.func @read_what_was_written(%t: tensor<8x8xf32>, %v: vector<2x4xf32>, %x: f32) -> vector<4x5x2xf32> {
  %one = arith.constant 1 : index
  %written = vector.transfer_write %v, %t[%one, %one] : vector<2x4xf32>, tensor<8x8xf32>
  %read = vector.transfer_read %written[%one, %one], %x {permutation_map = affine_map<(a, b) -> (b, 0, a)>} : tensor<8x8xf32>, vector<4x5x2xf32>
  return %read : vector<4x5x2xf32>
}

// -----

func.func @lists(%x: f32, %y: f32, %v: vector<2xf32>, %w: vector<2x2xf32>) -> (vector<2xf32>, vector<2xf32>) {
  %half = vector.insert %x, %v[1] : f32 into vector<2xf32>
  %full = vector.insert %y, %half[0] : f32 into vector<2xf32>
  %a = vector.extract %w[1, 0] : f32 from vector<2x2xf32>
  %b = vector.extract %w[1, 1] : f32 from vector<2x2xf32>
  %row = vector.from_elements %a, %b : vector<2xf32>
  return %full, %row : vector<2xf32>, vector<2xf32>
}

// -----

func.func @single_element(%v: vector<1xi32>, %start: i32) -> i32 {
  %most = vector.reduction <maxsi>, %v, %start : vector<1xi32> into i32
  return %most : i32
}

// -----

func.func @empty_mask(%mask: vector<2xi1>, %on: vector<2xi8>, %off: vector<2xi8>) -> vector<2xi8> {
  %chosen = vector.mask %mask, %off { vector.yield %on : vector<2xi8> } : vector<2xi1> -> vector<2xi8>
  return %chosen : vector<2xi8>
}

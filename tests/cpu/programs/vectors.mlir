// RUN: run 
memref.global "private" @grid : memref<2x3xf32> = dense<[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]>
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %pad = arith.constant -1.0 : f32
  %grid = memref.get_global @grid : memref<2x3xf32>
  %a = vector.transfer_read %grid[%c0, %c0], %pad : memref<2x3xf32>, vector<2x3xf32>
  %turned = vector.transfer_read %grid[%c0, %c1], %pad {permutation_map = affine_map<(i, j) -> (j, i)>} : memref<2x3xf32>, vector<3x2xf32>
  vector.print %turned : vector<3x2xf32>
  %zeros = arith.constant dense<0.0> : vector<2x2xf32>
  %product = vector.contract {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>], iterator_types = ["parallel", "parallel", "reduction"]} %a, %turned, %zeros : vector<2x3xf32>, vector<3x2xf32> into vector<2x2xf32>
  vector.print %product : vector<2x2xf32>
  %start = arith.constant dense<10.0> : vector<3xf32>
  %columns = vector.multi_reduction <add>, %a, %start [0] : vector<2x3xf32> to vector<3xf32>
  vector.print %columns : vector<3xf32>
  %mask = vector.create_mask %c2 : vector<3xi1>
  %most = vector.mask %mask { vector.reduction <maxnumf>, %columns : vector<3xf32> into f32 } : vector<3xi1> -> f32
  vector.print %most : f32
  %offsets = arith.constant dense<[2, 0, 1]> : vector<3xi32>
  %gathered = vector.gather %grid[%c1, %c0] [%offsets], %mask, %start : memref<2x3xf32>, vector<3xi32>, vector<3xi1>, vector<3xf32> into vector<3xf32>
  vector.print %gathered : vector<3xf32>
  %sums, %last = vector.scan <add>, %a, %start {inclusive = false, reduction_dim = 0} : vector<2x3xf32>, vector<3xf32>
  vector.print %sums : vector<2x3xf32>
  %flipped = vector.transpose %a, [1, 0] : vector<2x3xf32> to vector<3x2xf32>
  %mixed = vector.interleave %columns, %gathered : vector<3xf32> -> vector<6xf32>
  vector.print %flipped : vector<3x2xf32>
  vector.print %mixed : vector<6xf32>
  %bytes = arith.constant dense<[1, 2, 3, 4]> : vector<4xi8>
  %halves = vector.bitcast %bytes : vector<4xi8> to vector<2xi16>
  vector.print %halves : vector<2xi16>
  return
}

// RUN: opt --allow-unregistered-dialect

func.func @arithmetic(
    %vS2x4_i8: vector<[2]x4xi8>, %v4_i8: vector<4xi8>, %vS2_i32: vector<[2]xi32>,
    %v4: vector<4xf32>, %f: f32, %vS2x4: vector<[2]x4xf32>,
    %vS2: vector<[2]xf32>, %v2: vector<2xf32>, %vS4: vector<[4]xf32>,
    %v2xS4: vector<2x[4]xf32>, %v4_i32: vector<4xi32>, %v2x4: vector<2x4xf32>) {
  %0 = vector.contract {indexing_maps = [affine_map<(m, k) -> (m, k)>, affine_map<(m, k) -> (k)>, affine_map<(m, k) -> (m)>], iterator_types = ["parallel", "reduction"], kind = #vector.kind<maxsi>, tag} %vS2x4_i8, %v4_i8, %vS2_i32 : vector<[2]x4xi8>, vector<4xi8> into vector<[2]xi32>
  %1 = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"]} %v4, %v4, %f : vector<4xf32>, vector<4xf32> into f32
  %2 = vector.fma %v4, %v4, %v4 : vector<4xf32>
  %3 = vector.multi_reduction <mul>, %vS2x4, %vS2 [1] : vector<[2]x4xf32> to vector<[2]xf32>
  %4 = vector.outerproduct %v2, %vS4, %v2xS4 {kind = #vector.kind<minimumf>} : vector<2xf32>, vector<[4]xf32>
  %5 = vector.outerproduct %v4, %f : vector<4xf32>, f32
  %6 = vector.reduction <maxnumf>, %v4, %f fastmath<nnan> : vector<4xf32> into f32
  %7 = vector.reduction <xor>, %v4_i32 : vector<4xi32> into i32
  %8:2 = vector.scan <add>, %v2x4, %v2 {inclusive = true, reduction_dim = 1} : vector<2x4xf32>, vector<2xf32>
  %9 = vector.step : vector<[4]xindex>
  %10 = vector.vscale
  return
}

func.func @elements(
    %v2x4: vector<2x4xf32>, %v1: vector<1xf32>, %f: f32,
    %vS4: vector<[4]xf32>, %v: vector<f32>, %i: index,
    %v4: vector<4xf32>, %v2: vector<2xf32>, %v2xS4: vector<2x[4]xf32>) {
  %0 = vector.bitcast %v2x4 : vector<2x4xf32> to vector<2x16xi8>
  %1 = vector.broadcast %v1 : vector<1xf32> to vector<2x[4]xf32>
  %2 = vector.broadcast %f : f32 to vector<f32>
  %3:2 = vector.deinterleave %vS4 : vector<[4]xf32> -> vector<[2]xf32>
  %4 = vector.interleave %v, %v : vector<f32> -> vector<2xf32>
  %5 = vector.extract %v2x4[%i, -1] : f32 from vector<2x4xf32>
  %6 = vector.extract %v2x4[1] : vector<4xf32> from vector<2x4xf32>
  %7 = vector.insert %v4, %v2x4[%i] : vector<4xf32> into vector<2x4xf32>
  %8 = vector.extract_strided_slice %v2x4 {offsets = [1], sizes = [1], strides = [1]} : vector<2x4xf32> to vector<1x4xf32>
  %9 = vector.insert_strided_slice %v2, %v2x4 {offsets = [1, 2], strides = [1]} : vector<2xf32> into vector<2x4xf32>
  %10 = vector.from_elements %f, %f : vector<1x2xf32>
  %11:2 = vector.to_elements %v2 : vector<2xf32>
  %12 = vector.scalable.extract %vS4[2] : vector<2xf32> from vector<[4]xf32>
  %13 = vector.scalable.insert %v2, %vS4[4] : vector<2xf32> into vector<[4]xf32>
  %14 = vector.shape_cast %v2xS4 : vector<2x[4]xf32> to vector<[8]xf32>
  %15 = vector.shuffle %v2, %v4 [5, -1, 0] : vector<2xf32>, vector<4xf32>
  %16 = vector.transpose %v2x4, [1, 0] : vector<2x4xf32> to vector<4x2xf32>
  return
}

func.func @masks(
    %i: index, %j: index, %v4_i1: vector<4xi1>,
    %v4: vector<4xf32>, %mN: memref<?xf32>, %f: f32,
    %v2x4_i1: vector<2x4xi1>, %v2x4: vector<2x4xf32>, %v2: vector<2xf32>) {
  %0 = vector.constant_mask [1, 4] : vector<2x[4]xi1>
  %1 = vector.create_mask %i, %j : vector<2x4xi1>
  %2 = vector.mask %v4_i1, %v4 { vector.transfer_read %mN[%i], %f : memref<?xf32>, vector<4xf32> } {tag} : vector<4xi1> -> vector<4xf32>
  vector.mask %v4_i1 { vector.transfer_write %v4, %mN[%i] : vector<4xf32>, memref<?xf32> } : vector<4xi1>
  %3 = vector.mask %v2x4_i1 { vector.contract {indexing_maps = [affine_map<(m, k) -> (m, k)>, affine_map<(m, k) -> (k)>, affine_map<(m, k) -> (m)>], iterator_types = ["parallel", "reduction"]} %v2x4, %v4, %v2 : vector<2x4xf32>, vector<4xf32> into vector<2xf32> } : vector<2x4xi1> -> vector<2xf32>
  %4 = vector.mask %v4_i1 { vector.yield %v4 : vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  vector.mask %v4_i1 {} : vector<4xi1>
  return
}

func.func @memory(
    %mN: memref<?xf32>, %i: index, %v4: vector<4xf32>,
    %rows: memref<4xvector<4xf32>>, %v4_i1: vector<4xi1>, %tN: tensor<?xf32>,
    %v4_i32: vector<4xi32>, %tNxN: tensor<?x?xf32>, %j: index,
    %f: f32, %v4x2_i1: vector<4x2xi1>, %m2x4: memref<2x4xf32>) {
  %0 = vector.load %mN[%i] {alignment = 16, nontemporal = true} : memref<?xf32>, vector<4xf32>
  vector.store %v4, %rows[%i] {alignment = 4} : memref<4xvector<4xf32>>, vector<4xf32>
  %1 = vector.maskedload %mN[%i], %v4_i1, %v4 {alignment = 4} : memref<?xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.maskedstore %mN[%i], %v4_i1, %v4 {alignment = 4} : memref<?xf32>, vector<4xi1>, vector<4xf32>
  %2 = vector.expandload %mN[%i], %v4_i1, %v4 {alignment = 4} : memref<?xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.compressstore %mN[%i], %v4_i1, %v4 {alignment = 4} : memref<?xf32>, vector<4xi1>, vector<4xf32>
  %3 = vector.gather %tN[%i] [%v4_i32], %v4_i1, %v4 {alignment = 4} : tensor<?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  %4 = vector.scatter %tN[%i] [%v4_i32], %v4_i1, %v4 {alignment = 4} : tensor<?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> -> tensor<?xf32>
  %5 = vector.transfer_read %tNxN[%i, %j], %f, %v4x2_i1 {in_bounds = [true, true, false], permutation_map = affine_map<(i, j) -> (j, 0, i)>} : tensor<?x?xf32>, vector<2x3x4xf32>
  %6 = vector.transfer_read %rows[%i], %v4 : memref<4xvector<4xf32>>, vector<2x4xf32>
  %7 = vector.transfer_write %v4, %tNxN[%i, %j], %v4_i1 {in_bounds = [true]} : vector<4xf32>, tensor<?x?xf32>
  %8 = vector.type_cast %m2x4 : memref<2x4xf32> to memref<vector<2x4xf32>>
  return
}

func.func @print(%v4: vector<4xf32>, %i: index) {
  vector.print %v4 : vector<4xf32> punctuation <comma>
  vector.print %i : index
  vector.print str "done\n"
  vector.print punctuation <open>
  return
}

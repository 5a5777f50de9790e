// RUN: opt --allow-unregistered-dialect

func.func @loops(%n: index, %i: index, %f: f32, %k: i32) {
  affine.for %row = 0 to %n step 2 {
    affine.for %column = max affine_map<(d0) -> (d0, 1)>(%row) to min affine_map<(d0)[s0] -> (d0 + 8, s0)>(%row)[%n] {
    }
  } {tag}
  %0:2 = affine.for %row = affine_map<(d0) -> (d0 * 2)>(%i) to -4 iter_args(%x = %f, %y = %k) -> (f32, i32) {
    affine.yield %x, %y : f32, i32
  }
  affine.parallel (%row, %column) = (0, max(%i, symbol(%n) - 1)) to (%n + %i, min(8, %i)) step (1, 4) {
  } {tag}
  %1:2 = affine.parallel (%row) = (0) to (4) reduce ("addf", "ori") -> (f32, i32) {
    affine.yield %f, %k : f32, i32
  }
  affine.parallel () = () to () {
  }
  return
}

func.func @conditions(%i: index, %n: index, %f: f32) {
  affine.if affine_set<(d0)[s0] : (d0 - s0 >= 0, s0 == 0)>(%i)[%n] {
  } {tag}
  %0 = affine.if affine_set<(d0) : (d0 >= 0)>(%i) -> f32 {
    affine.yield %f : f32
  } else {
    affine.yield %f : f32
  }
  return
}

func.func @indices(%i: index, %n: index, %j: index) {
  %0 = affine.apply affine_map<(d0)[s0] -> (d0 floordiv 4 + s0)>(%i)[%n] {tag}
  %1 = affine.min affine_map<(d0) -> (d0, 4)>(%i)
  %2 = affine.max affine_map<()[s0] -> (s0, 0)>()[%n]
  %3:3 = affine.delinearize_index %i into (%n, 4) : index, index, index
  %4 = affine.linearize_index disjoint [%i, %j] by (%n, 4) : index
  %5 = affine.linearize_index [%i, %j] by (4) : index
  return
}

func.func @memory(
    %mNx4: memref<?x4xf32>, %i: index, %n: index,
    %j: index, %f: f32, %v4: vector<4xf32>,
    %m4: memref<4xf32>, %far: memref<4xf32, 1>, %m1_i32: memref<1xi32>) {
  %0 = affine.load %mNx4[%i + symbol(%n) * 2, %j mod 4] {tag} : memref<?x4xf32>
  affine.store %f, %mNx4[%i, %i] : memref<?x4xf32>
  %1 = affine.vector_load %mNx4[%i, 0] : memref<?x4xf32>, vector<4xf32>
  affine.vector_store %v4, %mNx4[%i - %j, 0] : memref<?x4xf32>, vector<4xf32>
  affine.prefetch %m4[%i], write, locality<2>, instr : memref<4xf32>
  affine.prefetch %m4[0], read, locality<0>, data : memref<4xf32>
  affine.dma_start %m4[%i], %far[%j + 1], %m1_i32[0], %n, %i, %j : memref<4xf32>, memref<4xf32, 1>, memref<1xi32>
  affine.dma_wait %m1_i32[0], %n : memref<1xi32>
  return
}

func.func @symbols_from_within_a_loop(%n: index, %tN: tensor<?xf32>, %f: f32) {
  affine.for %row = 0 to 4 {
    %one = arith.constant 1 : index
    %sum = arith.addi %n, %one : index
    %buffer = memref.alloc(%sum) : memref<4x?xf32>
    %cast = memref.cast %buffer : memref<4x?xf32> to memref<?x?xf32>
    %width = memref.dim %cast, %one : memref<?x?xf32>
    %length = tensor.dim %tN, %row : tensor<?xf32>
    %next = affine.apply affine_map<(d0) -> (d0 + 1)>(%row)
    affine.store %f, %buffer[%next + symbol(%width), symbol(%length)] : memref<4x?xf32>
  }
  return
}

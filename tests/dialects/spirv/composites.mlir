// RUN: opt

func.func @composites(%i: i32, %f: f32, %f2: vector<2xf32>, %f3: vector<3xf32>, %pb: !spirv.ptr<i32, StorageBuffer>, %st: !spirv.struct<(f32, !spirv.array<4 x i32>)>, %ma: !spirv.coopmatrix<8x16xi8, Subgroup, MatrixA>, %mb: !spirv.coopmatrix<16x4xi8, Subgroup, MatrixB>, %mc: !spirv.coopmatrix<8x4xi32, Subgroup, MatrixAcc>, %m23: !spirv.matrix<2 x vector<3xf32>>, %m42: !spirv.matrix<4 x vector<2xf32>>) {
  %c = spirv.Constant 1 : i32
  %0 = spirv.CompositeConstruct %f, %f2 : (f32, vector<2xf32>) -> vector<3xf32>
  %1 = spirv.CompositeConstruct %f3, %f3 : (vector<3xf32>, vector<3xf32>) -> !spirv.matrix<2 x vector<3xf32>>
  %2 = spirv.CompositeConstruct %f : (f32) -> !spirv.coopmatrix<8x4xf32, Subgroup, MatrixAcc>
  %3 = spirv.CompositeExtract %st[1 : i32, 3 : i32] : !spirv.struct<(f32, !spirv.array<4 x i32>)>
  %4 = spirv.CompositeInsert %f, %m23[1 : i32, 2 : i32] : f32 into !spirv.matrix<2 x vector<3xf32>>
  %5 = spirv.VectorExtractDynamic %f3[%i] : vector<3xf32>, i32
  %6 = spirv.VectorInsertDynamic %f, %f3[%i] : vector<3xf32>, i32
  %7 = spirv.VectorShuffle [4 : i32, -1 : i32] %f2, %f3 : vector<2xf32>, vector<3xf32> -> vector<2xf32>
  %8 = spirv.MatrixTimesMatrix %m23, %m42 : !spirv.matrix<2 x vector<3xf32>>, !spirv.matrix<4 x vector<2xf32>> -> !spirv.matrix<4 x vector<3xf32>>
  %9 = spirv.MatrixTimesScalar %m23, %f : !spirv.matrix<2 x vector<3xf32>>, f32
  %10 = spirv.MatrixTimesVector %m23, %f2 : !spirv.matrix<2 x vector<3xf32>>, vector<2xf32> -> vector<3xf32>
  %11 = spirv.VectorTimesMatrix %f3, %m23 : vector<3xf32>, !spirv.matrix<2 x vector<3xf32>> -> vector<2xf32>
  %12 = spirv.Transpose %m23 : !spirv.matrix<2 x vector<3xf32>> -> !spirv.matrix<3 x vector<2xf32>>
  %13 = spirv.KHR.CooperativeMatrixLength : !spirv.coopmatrix<8x16xi8, Subgroup, MatrixA>
  %14 = spirv.KHR.CooperativeMatrixLoad %pb, %i, <RowMajor>, <Aligned>, 16 : !spirv.ptr<i32, StorageBuffer>, i32 -> !spirv.coopmatrix<8x4xi32, Subgroup, MatrixAcc>
  spirv.KHR.CooperativeMatrixStore %pb, %mc, %i, <ColumnMajor>, <Volatile> : !spirv.ptr<i32, StorageBuffer>, !spirv.coopmatrix<8x4xi32, Subgroup, MatrixAcc>, i32
  %15 = spirv.KHR.CooperativeMatrixMulAdd %ma, %mb, %mc, <ASigned|AccSat> : !spirv.coopmatrix<8x16xi8, Subgroup, MatrixA>, !spirv.coopmatrix<16x4xi8, Subgroup, MatrixB> -> !spirv.coopmatrix<8x4xi32, Subgroup, MatrixAcc>
  %16 = spirv.Undef : !spirv.struct<(f32, !spirv.array<4 x i32>)>
  %17 = spirv.Constant true
  %18 = spirv.Constant dense<1.0> : !spirv.coopmatrix<8x4xf32, Subgroup, MatrixAcc>
  %19 = spirv.Constant dense<[[1, 2], [3, 4]]> : !spirv.arm.tensor<2x2xi32>
  %20 = spirv.Constant -3 : si32
  %21 = spirv.Constant 1.5 : f16
  %22 = spirv.Constant dense<[1, 2]> : vector<2xi32>
  %23 = spirv.Constant dense<1.0> : tensor<2x3xf32> : !spirv.array<2 x !spirv.array<3 x f32>>
  %24 = spirv.Constant [dense<3.0> : vector<2xf32>] : !spirv.array<1 x vector<2xf32>>
  %25 = spirv.EXT.ConstantCompositeReplicate [1 : i32] : !spirv.array<3 x vector<2xi32>>
  %26 = spirv.SpecConstantOperation wraps "spirv.IAdd"(%c, %c) : (i32, i32) -> i32
  return
}

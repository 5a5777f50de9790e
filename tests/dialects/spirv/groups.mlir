// RUN: opt

func.func @groups(%b: i1, %i: i32, %u: ui32, %f: f32, %i3: vector<3xi32>, %i4: vector<4xi32>) {
  %c = spirv.Constant 1 : i32
  %0 = spirv.KHR.GroupFMul <Workgroup> <Reduce> %f : f32
  %1 = spirv.GroupFAdd <Workgroup> <Reduce> %f : f32
  %2 = spirv.GroupFMax <Workgroup> <Reduce> %f : f32
  %3 = spirv.GroupFMin <Workgroup> <Reduce> %f : f32
  %4 = spirv.GroupIAdd <Subgroup> <InclusiveScan> %i : i32
  %5 = spirv.KHR.GroupIMul <Subgroup> <InclusiveScan> %i : i32
  %6 = spirv.GroupSMax <Subgroup> <InclusiveScan> %i : i32
  %7 = spirv.GroupSMin <Subgroup> <InclusiveScan> %i : i32
  %8 = spirv.GroupUMax <Subgroup> <InclusiveScan> %i : i32
  %9 = spirv.GroupUMin <Subgroup> <InclusiveScan> %i : i32
  %10 = spirv.GroupBroadcast <Workgroup> %f, %i3 : f32, vector<3xi32>
  %11 = spirv.KHR.SubgroupBallot %b : vector<4xi32>
  %12 = spirv.GroupNonUniformBallot <Subgroup> %b : vector<4xi32>
  %13 = spirv.GroupNonUniformBallotFindLSB <Subgroup> %i4 : vector<4xi32>, i32
  %14 = spirv.GroupNonUniformBallotFindMSB <Subgroup> %i4 : vector<4xi32>, i32
  %15 = spirv.GroupNonUniformBallotBitCount <Subgroup> <Reduce> %i4 : vector<4xi32> -> i32
  %16 = spirv.GroupNonUniformBroadcast <Subgroup> %f, %c : f32, i32
  %17 = spirv.GroupNonUniformElect <Workgroup> : i1
  %18 = spirv.GroupNonUniformFAdd <Subgroup> <ClusteredReduce> %f cluster_size(%c) : f32, i32 -> f32
  %19 = spirv.GroupNonUniformFMax <Subgroup> <ClusteredReduce> %f cluster_size(%c) : f32, i32 -> f32
  %20 = spirv.GroupNonUniformFMin <Subgroup> <ClusteredReduce> %f cluster_size(%c) : f32, i32 -> f32
  %21 = spirv.GroupNonUniformFMul <Subgroup> <ClusteredReduce> %f cluster_size(%c) : f32, i32 -> f32
  %22 = spirv.GroupNonUniformIAdd <Subgroup> <Reduce> %i : i32 -> i32
  %23 = spirv.GroupNonUniformIMul <Subgroup> <Reduce> %i : i32 -> i32
  %24 = spirv.GroupNonUniformSMax <Subgroup> <Reduce> %i : i32 -> i32
  %25 = spirv.GroupNonUniformSMin <Subgroup> <Reduce> %i : i32 -> i32
  %26 = spirv.GroupNonUniformUMax <Subgroup> <Reduce> %i : i32 -> i32
  %27 = spirv.GroupNonUniformUMin <Subgroup> <Reduce> %i : i32 -> i32
  %28 = spirv.GroupNonUniformBitwiseAnd <Subgroup> <Reduce> %i : i32 -> i32
  %29 = spirv.GroupNonUniformBitwiseOr <Subgroup> <Reduce> %i : i32 -> i32
  %30 = spirv.GroupNonUniformBitwiseXor <Subgroup> <Reduce> %i : i32 -> i32
  %31 = spirv.GroupNonUniformLogicalAnd <Subgroup> <ExclusiveScan> %b : i1 -> i1
  %32 = spirv.GroupNonUniformLogicalOr <Subgroup> <ExclusiveScan> %b : i1 -> i1
  %33 = spirv.GroupNonUniformLogicalXor <Subgroup> <ExclusiveScan> %b : i1 -> i1
  %34 = spirv.GroupNonUniformShuffle <Subgroup> %f, %u : f32, ui32
  %35 = spirv.GroupNonUniformShuffleDown <Subgroup> %f, %u : f32, ui32
  %36 = spirv.GroupNonUniformShuffleUp <Subgroup> %f, %u : f32, ui32
  %37 = spirv.GroupNonUniformShuffleXor <Subgroup> %f, %u : f32, ui32
  %38 = spirv.GroupNonUniformRotateKHR <Subgroup> %f, %i, cluster_size(%c) : f32, i32, i32 -> f32
  %39 = spirv.GroupNonUniformAll <Subgroup> %b : i1
  %40 = spirv.GroupNonUniformAny <Subgroup> %b : i1
  %41 = spirv.GroupNonUniformAllEqual <Subgroup> %f : f32, i1
  %42 = spirv.GroupNonUniformQuadSwap <Subgroup> %f %c : f32, i32
  return
}

// RUN: opt

func.func @memory(%i: i32, %l: i64, %f: f32, %pi: !spirv.ptr<i32, Workgroup>, %pf: !spirv.ptr<f32, Workgroup>, %pb: !spirv.ptr<i32, StorageBuffer>, %pg: !spirv.ptr<i32, Generic>, %ps: !spirv.ptr<!spirv.struct<(f32, !spirv.array<4 x i32>)>, Function>) {
  %c = spirv.Constant 1 : i32
  %0 = spirv.AtomicAnd <Device> <Acquire|UniformMemory> %pi, %i : !spirv.ptr<i32, Workgroup>
  %1 = spirv.AtomicExchange <Device> <Acquire|UniformMemory> %pi, %i : !spirv.ptr<i32, Workgroup>
  %2 = spirv.AtomicIAdd <Device> <Acquire|UniformMemory> %pi, %i : !spirv.ptr<i32, Workgroup>
  %3 = spirv.AtomicISub <Device> <Acquire|UniformMemory> %pi, %i : !spirv.ptr<i32, Workgroup>
  %4 = spirv.AtomicOr <Device> <Acquire|UniformMemory> %pi, %i : !spirv.ptr<i32, Workgroup>
  %5 = spirv.AtomicSMax <Device> <Acquire|UniformMemory> %pi, %i : !spirv.ptr<i32, Workgroup>
  %6 = spirv.AtomicSMin <Device> <Acquire|UniformMemory> %pi, %i : !spirv.ptr<i32, Workgroup>
  %7 = spirv.AtomicUMax <Device> <Acquire|UniformMemory> %pi, %i : !spirv.ptr<i32, Workgroup>
  %8 = spirv.AtomicUMin <Device> <Acquire|UniformMemory> %pi, %i : !spirv.ptr<i32, Workgroup>
  %9 = spirv.AtomicXor <Device> <Acquire|UniformMemory> %pi, %i : !spirv.ptr<i32, Workgroup>
  %10 = spirv.AtomicCompareExchange <Workgroup> <Release> <None> %pi, %i, %i : !spirv.ptr<i32, Workgroup>
  %11 = spirv.AtomicCompareExchangeWeak <Workgroup> <Release> <None> %pi, %i, %i : !spirv.ptr<i32, Workgroup>
  %12 = spirv.AtomicIDecrement <Device> <None> %pi : !spirv.ptr<i32, Workgroup>
  %13 = spirv.AtomicIIncrement <Device> <None> %pi : !spirv.ptr<i32, Workgroup>
  %14 = spirv.EXT.AtomicFAdd <Device> <None> %pf, %f : !spirv.ptr<f32, Workgroup>
  spirv.ControlBarrier <Workgroup>, <Device>, <Acquire|UniformMemory>
  spirv.MemoryBarrier <Device>, <Release>
  spirv.INTEL.ControlBarrierArrive <Workgroup> <Device> <None>
  spirv.INTEL.ControlBarrierWait <Workgroup> <Device> <None>
  %15 = spirv.ConvertPtrToU %pi : !spirv.ptr<i32, Workgroup> to i64
  %16 = spirv.ConvertUToPtr %l : i64 to !spirv.ptr<i32, Workgroup>
  %17 = spirv.PtrCastToGeneric %pi : !spirv.ptr<i32, Workgroup> to !spirv.ptr<i32, Generic>
  %18 = spirv.GenericCastToPtr %pg : !spirv.ptr<i32, Generic> to !spirv.ptr<i32, Workgroup>
  %19 = spirv.GenericCastToPtrExplicit %pg : !spirv.ptr<i32, Generic> to !spirv.ptr<i32, Workgroup>
  %20 = spirv.AccessChain %ps[%c, %i] : !spirv.ptr<!spirv.struct<(f32, !spirv.array<4 x i32>)>, Function>, i32, i32 -> !spirv.ptr<i32, Function>
  %21 = spirv.InBoundsPtrAccessChain %pi[%l] : !spirv.ptr<i32, Workgroup>, i64 -> !spirv.ptr<i32, Workgroup>
  %22 = spirv.PtrAccessChain %pi[%l] : !spirv.ptr<i32, Workgroup>, i64 -> !spirv.ptr<i32, Workgroup>
  %23 = spirv.Load "Workgroup" %pi ["Volatile|Aligned", 4] {note} : i32
  spirv.Store "Workgroup" %pi, %i ["Nontemporal"] : i32
  spirv.CopyMemory "Workgroup" %pi, "StorageBuffer" %pb ["Aligned", 4], ["Aligned", 8] : i32
  spirv.CopyMemory "Workgroup" %pi, "StorageBuffer" %pb : i32
  %24 = spirv.Variable init(%c) : !spirv.ptr<i32, Function>
  %25 = spirv.Variable {aliased_pointer} : !spirv.ptr<!spirv.ptr<i32, PhysicalStorageBuffer>, Function>
  %26 = spirv.INTEL.SubgroupBlockRead %pb : !spirv.ptr<i32, StorageBuffer> -> vector<3xi32>
  return
}

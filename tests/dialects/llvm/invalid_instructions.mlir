// RUN: opt --split-input-file --verify-diagnostics

llvm.func @test(%f: f32) {
  // expected-error @+1 {{needs operand `lhs` to be a signless integer or a vector that LLVM has whose element}}
  llvm.add %f, %f : f32
  llvm.return
}

// -----

llvm.func @test(%n: i32) {
  // expected-error @+1 {{expected a predicate in quotes, found `eq`}}
  llvm.icmp eq %n, %n : i32
  llvm.return
}

// -----

llvm.func @test(%vi: vector<4xi32>) {
  // expected-error @+1 {{cannot change the shape of vector<4xi32>}}
  llvm.sext %vi : vector<4xi32> to i64
  llvm.return
}

// -----

llvm.func @test(%n: i32) {
  // expected-error @+1 {{needs i32 to be wider than i32}}
  llvm.zext %n : i32 to i32
  llvm.return
}

// -----

llvm.func @test(%p: !llvm.ptr) {
  // expected-error @+1 {{can turn a pointer only into one of the same address space}}
  llvm.bitcast %p : !llvm.ptr to !llvm.ptr<1>
  llvm.return
}

// -----

llvm.func @test(%p: !llvm.ptr) {
  // expected-error @+1 {{can turn a pointer only into one of the same address space}}
  llvm.bitcast %p : !llvm.ptr to i64
  llvm.return
}

// -----

llvm.func @test(%p: !llvm.ptr) {
  // expected-error @+1 {{cannot cast between a pointer and a vector of them}}
  llvm.bitcast %p : !llvm.ptr to vector<4x!llvm.ptr>
  llvm.return
}

// -----

llvm.func @test(%st: !llvm.struct<(i32, array<2 x f32>)>) {
  // expected-error @+1 {{names member 2, which !llvm.struct<(i32, array<2 x f32>)> lacks}}
  "llvm.extractvalue"(%st) <{position = array<i64: 2>}> : (!llvm.struct<(i32, array<2 x f32>)>) -> i32
  llvm.return
}

// -----

llvm.func @test(%st: !llvm.struct<(i32, array<2 x f32>)>) {
  // expected-error @+1 {{gives i32 from that position}}
  "llvm.extractvalue"(%st) <{position = array<i64: 0>}> : (!llvm.struct<(i32, array<2 x f32>)>) -> f32
  llvm.return
}

// -----

llvm.func @test(%st: !llvm.struct<(i32, array<2 x f32>)>, %f: f32) {
  // expected-error @+1 {{needs i32 for that position}}
  "llvm.insertvalue"(%st, %f) <{position = array<i64: 0>}> : (!llvm.struct<(i32, array<2 x f32>)>, f32) -> !llvm.struct<(i32, array<2 x f32>)>
  llvm.return
}

// -----

llvm.func @test(%st: !llvm.struct<(i32, array<2 x f32>)>) {
  llvm.extractvalue %st[0, 0] : !llvm.struct<(i32, array<2 x f32>)>
  // expected-error @+1 {{names member 0, which i32 lacks}}
  llvm.return
}

// -----

llvm.func @test(%vs: vector<[4]xf32>) {
  // expected-error @+1 {{can only repeat the first element of a scalable vector}}
  llvm.shufflevector %vs, %vs [0, 1] : vector<[4]xf32>
  llvm.return
}

// -----

llvm.func @test(%f: f32) {
  // expected-error @+1 {{a shuffle takes a vector that LLVM has, and a mask that is not empty}}
  llvm.shufflevector %f, %f [0] : f32
  llvm.return
}

// -----

llvm.func @test(%n: i32) {
  // expected-error @+1 {{cannot allocate !llvm.target<"other">}}
  llvm.alloca %n x !llvm.target<"other"> : (i32) -> !llvm.ptr
  llvm.return
}

// -----

llvm.func @test(%p: !llvm.ptr, %n: i32) {
  // expected-error @+1 {{needs 0 values among its indices}}
  "llvm.getelementptr"(%p, %n) <{elem_type = i8, rawConstantIndices = array<i32: 0>}> : (!llvm.ptr, i32) -> !llvm.ptr
  llvm.return
}

// -----

llvm.func @test(%p: !llvm.ptr) {
  // expected-error @+1 {{takes `inbounds`, not the bit `inbounds_flag` alone}}
  llvm.getelementptr inbounds_flag %p[0] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.return
}

// -----

llvm.func @test(%p: !llvm.ptr, %n: i32) {
  // expected-error @+1 {{needs the constant number of a field of !llvm.struct<(i32, array<2 x f32>)>}}
  llvm.getelementptr %p[0, %n] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.struct<(i32, array<2 x f32>)>
  llvm.return
}

// -----

llvm.func @test(%p: !llvm.ptr) {
  // expected-error @+1 {{cannot index into i8}}
  llvm.getelementptr %p[0, 0] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.return
}

// -----

llvm.func @test(%p: !llvm.ptr) {
  // expected-error @+1 {{has a `syncscope`, but is not atomic}}
  llvm.load %p {syncscope = "agent"} : !llvm.ptr -> i32
  llvm.return
}

// -----

llvm.func @test(%p: !llvm.ptr) {
  // expected-error @+1 {{cannot access i7 atomically}}
  llvm.load %p atomic monotonic {alignment = 1} : !llvm.ptr -> i7
  llvm.return
}

// -----

llvm.func @test(%p: !llvm.ptr) {
  // expected-error @+1 {{cannot have the ordering `release`}}
  llvm.load %p atomic release {alignment = 4} : !llvm.ptr -> i32
  llvm.return
}

// -----

llvm.func @test(%n: i32, %p: !llvm.ptr) {
  // expected-error @+1 {{is atomic, so it needs an `alignment`}}
  llvm.store %n, %p atomic release : i32, !llvm.ptr
  llvm.return
}

// -----

llvm.func @test(%p: !llvm.ptr) {
  // expected-error @+1 {{is `dereferenceable`, but gives no pointer}}
  llvm.load %p dereferenceable<bytes = 4> : !llvm.ptr -> i32
  llvm.return
}

// -----

llvm.func @test(%p: !llvm.ptr, %n: i32) {
  // expected-error @+1 {{cannot update i32 with `fadd`}}
  llvm.atomicrmw fadd %p, %n monotonic : !llvm.ptr, i32
  llvm.return
}

// -----

llvm.func @test(%p: !llvm.ptr, %odd: i7) {
  // expected-error @+1 {{cannot update i7 with `add`}}
  llvm.atomicrmw add %p, %odd monotonic : !llvm.ptr, i7
  llvm.return
}

// -----

llvm.func @test(%p: !llvm.ptr, %n: i32) {
  // expected-error @+1 {{needs at least `monotonic`, not `unordered`}}
  llvm.atomicrmw add %p, %n unordered : !llvm.ptr, i32
  llvm.return
}

// -----

llvm.func @test(%p: !llvm.ptr, %odd: i7) {
  // expected-error @+1 {{cannot access i7 atomically}}
  llvm.cmpxchg %p, %odd, %odd monotonic monotonic : !llvm.ptr, i7
  llvm.return
}

// -----

llvm.func @test(%p: !llvm.ptr, %n: i32) {
  // expected-error @+1 {{writes nothing when it fails, so cannot then be `release`}}
  llvm.cmpxchg %p, %n, %n monotonic release : !llvm.ptr, i32
  llvm.return
}

// -----

llvm.func @test() {
  // expected-error @+1 {{needs an ordering stronger than `monotonic`}}
  llvm.fence monotonic
  llvm.return
}

// -----

llvm.func @test() {
  // expected-error @+1 {{cannot be `musttail`}}
  llvm.inline_asm tail_call_kind = <musttail> "", "" : () -> ()
  llvm.return
}

// -----

llvm.func @test(%f: f32) {
  // expected-error @+1 {{gives a structure of two f32}}
  llvm.intr.sincos(%f) : (f32) -> !llvm.struct<(f32, f64)>
  llvm.return
}

// -----

llvm.func @test(%vp: vector<4x!llvm.ptr>, %vm: vector<4xi1>) {
  // expected-error @+1 {{needs a pointer for each element of vector<2xf32>}}
  llvm.intr.masked.gather %vp, %vm {alignment = 1 : i32} : (vector<4x!llvm.ptr>, vector<4xi1>) -> vector<2xf32>
  llvm.return
}

// -----

llvm.func @test(%big: vector<8192xf32>) {
  // expected-error @+1 {{takes vectors of at most 131072 bits}}
  llvm.intr.vector.extract %big[0] : vector<4xf32> from vector<8192xf32>
  llvm.return
}

// -----

llvm.func @test(%vs: vector<[4]xf32>, %vf: vector<4xf32>) {
  // expected-error @+1 {{cannot have a scalable part of a fixed vector}}
  llvm.intr.vector.insert %vs, %vf[0] : vector<[4]xf32> into vector<4xf32>
  llvm.return
}

// -----

llvm.func @test(%vf: vector<4xf32>) {
  // expected-error @+1 {{gives twice the elements of vector<4xf32>}}
  "llvm.intr.vector.interleave2"(%vf, %vf) : (vector<4xf32>, vector<4xf32>) -> vector<4xf32>
  llvm.return
}

// -----

llvm.func @test() {
  // expected-error @+1 {{needs !llvm.array<2 x i8> for its string, not !llvm.array<3 x i8>}}
  llvm.mlir.constant("ab") : !llvm.array<3 x i8>
  llvm.return
}

// -----

llvm.func @test() {
  // expected-error @+1 {{cannot give 1 : i64 as f32}}
  llvm.mlir.constant(1) : f32
  llvm.return
}

// -----

llvm.func @test() {
  // expected-error @+1 {{cannot hold a value of f64 in f32}}
  llvm.mlir.constant(1.0) : f32
  llvm.return
}

// -----

llvm.func @test() {
  // expected-error @+1 {{cannot hold a value of f64 in i32}}
  llvm.mlir.constant(1.0) : i32
  llvm.return
}

// -----

llvm.func @test() {
  // expected-error @+1 {{cannot give a value of a target's own type}}
  llvm.mlir.constant(1) : !llvm.target<"spirv.Event">
  llvm.return
}

// -----

llvm.func @test() {
  // expected-error @+1 {{can only fill a scalable vector with one value}}
  llvm.mlir.constant(dense<[1.0, 2.0, 3.0, 4.0]> : vector<4xf32>) : vector<[4]xf32>
  llvm.return
}

// -----

llvm.func @test() {
  // expected-error @+1 {{needs a vector or an array for its elements}}
  llvm.mlir.constant(dense<1.0> : vector<4xf32>) : f32
  llvm.return
}

// -----

llvm.func @test() {
  // expected-error @+1 {{needs 2 elements for vector<2xf32>}}
  llvm.mlir.constant(dense<1.0> : vector<4xf32>) : vector<2xf32>
  llvm.return
}

// -----

llvm.func @test() {
  // expected-error @+1 {{cannot hold integers in vector<4xf32>}}
  llvm.mlir.constant(dense<1> : vector<4xi32>) : vector<4xf32>
  llvm.return
}

// -----

llvm.func @test() {
  // expected-error @+1 {{needs an array of values for !llvm.struct<(i32, array<2 x f32>)>, not 1 : i64}}
  llvm.mlir.constant(1) : !llvm.struct<(i32, array<2 x f32>)>
  llvm.return
}

// -----

llvm.func @test() {
  // expected-error @+1 {{needs 2 values for !llvm.struct<(i32, array<2 x f32>)>}}
  llvm.mlir.constant([1]) : !llvm.struct<(i32, array<2 x f32>)>
  llvm.return
}

// -----

llvm.func @test() {
  // expected-error @+1 {{needs a number of each field's type, not 1 : i64}}
  llvm.mlir.constant([1]) : !llvm.struct<(i32)>
  llvm.return
}

// -----

llvm.func @test() {
  // expected-error @+1 {{takes `dense<..>`, not a list, for an array of i64}}
  llvm.mlir.constant([1]) : !llvm.array<1 x i64>
  llvm.return
}

// -----

llvm.func @test() {
  // expected-error @+1 {{needs 2 values for !llvm.array<2 x struct<(i64)>>}}
  llvm.mlir.constant([[1]]) : !llvm.array<2 x struct<(i64)>>
  llvm.return
}

// -----

llvm.func @test() {
  // expected-error @+1 {{has no zero of !llvm.target<"other"> to give}}
  llvm.mlir.zero : !llvm.target<"other">
  llvm.return
}

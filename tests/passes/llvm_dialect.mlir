// RUN: opt --inline --sroa --mem2reg --sccp --canonicalize

llvm.func internal @twice(%address: !llvm.ptr) -> i32 {
  %x = llvm.load %address : !llvm.ptr -> i32
  %y = llvm.add %x, %x : i32
  llvm.return %y : i32
}

llvm.func @members(%x: i32) -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %pair = llvm.alloca %one x !llvm.struct<(f64, i32)> : (i32) -> !llvm.ptr
  %field = llvm.getelementptr inbounds %pair[0, 1] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(f64, i32)>
  llvm.store %x, %field : i32, !llvm.ptr
  %y = llvm.call @twice(%field) : (!llvm.ptr) -> i32
  llvm.return %y : i32
}

llvm.func @filled() -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %four = llvm.mlir.constant(4 : i32) : i32
  %byte = llvm.mlir.constant(1 : i8) : i8
  %slot = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  "llvm.intr.memset"(%slot, %byte, %four) <{isVolatile = false}> : (!llvm.ptr, i8, i32) -> ()
  %x = llvm.load %slot : !llvm.ptr -> i32
  llvm.return %x : i32
}

llvm.func @inserted(%x: i64) -> i64 {
  %none = llvm.mlir.undef : !llvm.struct<(i64, i64)>
  %one = llvm.insertvalue %x, %none[1] : !llvm.struct<(i64, i64)>
  %y = llvm.extractvalue %one[1] : !llvm.struct<(i64, i64)>
  llvm.return %y : i64
}

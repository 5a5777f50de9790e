// RUN: opt

#loop_annotation = #llvm.loop_annotation<mustProgress = true>
module {
  llvm.func @print(i32, ...) -> i32
  llvm.func @calls(%arg0: i32, %arg1: !llvm.ptr) attributes {personality = @print} {
    %0 = llvm.call fastcc tail @print(%arg0, %arg0) vararg(!llvm.func<i32 (i32, ...)>) ["deopt"(%arg0, %arg1 : i32, !llvm.ptr)] {fastmathFlags = #llvm.fastmath<fast>, no_inline} : (i32 {llvm.noundef}, i32) -> (i32 {llvm.noundef})
    llvm.call %arg1(%arg0) : !llvm.ptr, (i32) -> ()
    %1 = llvm.call_intrinsic "llvm.x"(%arg0) ["tag"()] {fastmathFlags = #llvm.fastmath<afn>} : (i32 {llvm.noundef}) -> i32
    llvm.call_intrinsic "llvm.y"() : () -> ()
    %2 = llvm.inline_asm has_side_effects is_align_stack tail_call_kind = <tail> asm_dialect = intel operand_attrs = [{}] "nop", "=r,r" %arg0 : (i32) -> i32
    %3 = llvm.mlir.zero : !llvm.ptr
    %4 = llvm.mlir.undef : !llvm.array<1 x ptr>
    %5 = llvm.invoke fastcc @print(%arg0) to ^bb2(%arg0 : i32) unwind ^bb1 vararg(!llvm.func<i32 (i32, ...)>) ["tag"()] {note} : (i32) -> i32
  ^bb1:  // pred: ^bb0
    %6 = llvm.landingpad cleanup (catch %3 : !llvm.ptr) (filter %4 : !llvm.array<1 x ptr>) : i32
    llvm.resume %6 : i32
  ^bb2(%7: i32):  // pred: ^bb0
    llvm.return
  }
  llvm.func @branches(%arg0: i1, %arg1: i32, %arg2: !llvm.ptr) attributes {personality = @print} {
    %0 = llvm.blockaddress <function = @branches, tag = <id = 1>> : !llvm.ptr
    llvm.cond_br %arg0 weights([1, 9]), ^bb1(%arg1 : i32), ^bb2 {loop_annotation = #loop_annotation}
  ^bb1(%1: i32):  // 3 preds: ^bb0, ^bb1, ^bb2
    llvm.switch %1 : i32, ^bb2 [
      -1: ^bb1(%arg1 : i32),
      2: ^bb3
    ] {branch_weights = array<i32: 1, 2, 3>}
  ^bb2:  // 2 preds: ^bb0, ^bb1
    llvm.blocktag <id = 1>
    llvm.indirectbr %arg2 : !llvm.ptr, [
    ^bb1(%arg1 : i32),
    ^bb3
    ]
  ^bb3:  // 2 preds: ^bb1, ^bb2
    llvm.switch %arg1 : i32, ^bb4 [
    ]
  ^bb4:  // pred: ^bb3
    llvm.br ^bb6(%arg1 : i32)
  ^bb5:  // no predecessors
    llvm.unreachable
  ^bb6(%2: i32):  // pred: ^bb4
    llvm.return
  }
}

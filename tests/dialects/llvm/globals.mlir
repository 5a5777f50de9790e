// RUN: opt

module {
  llvm.comdat @c {
    llvm.comdat_selector @s any
  }
  llvm.mlir.global internal hidden thread_local unnamed_addr constant @text("ab") comdat(@c::@s) {addr_space = 0 : i32, alignment = 4 : i64, dso_local}
  llvm.mlir.global common @zero(0 : i32) {addr_space = 1 : i32} : i32
  llvm.mlir.global external @h() {addr_space = 0 : i32} : i32 {
    %0 = llvm.mlir.undef : i32
    llvm.return %0 : i32
  }
  llvm.func weak protected local_unnamed_addr fastcc @f(%arg0: !llvm.ptr {llvm.align = 8 : i64, llvm.noalias}, %arg1: i8 {llvm.range = #llvm.constant_range<i8, -1, 12>}) vscale_range(1, 2) comdat(@c::@s) attributes {frame_pointer = #llvm.framePointerKind<"non-leaf">, memory_effects = #llvm.memory_effects<other = none, argMem = read, inaccessibleMem = write, errnoMem = readwrite, targetMem0 = none, targetMem1 = none>, sym_visibility = "private", target_features = #llvm.target_features<["+sse"]>, uwtable_kind = #llvm.uwtableKind<async>, vec_type_hint = #llvm.vec_type_hint<hint = i32, is_signed = true>} {
    llvm.return
  }
  llvm.mlir.alias private hidden thread_local unnamed_addr @a {dso_local} : i32 {
    %0 = llvm.mlir.addressof @h : !llvm.ptr
    llvm.return %0 : !llvm.ptr
  }
  llvm.func @r() -> !llvm.ptr {
    %0 = llvm.dso_local_equivalent @f : !llvm.ptr
    llvm.return %0 : !llvm.ptr
  }
  llvm.mlir.ifunc internal hidden unnamed_addr @i : !llvm.func<void ()>, !llvm.ptr @r {dso_local}
  llvm.mlir.ifunc external @j : !llvm.func<void ()>, !llvm.ptr @r
  llvm.mlir.global_ctors ctors = [@f], priorities = [1 : i32], data = [#llvm.zero]
  llvm.mlir.global_dtors dtors = [@f], priorities = [1 : i32], data = [@h]
  llvm.linker_options ["-lm"]
  llvm.module_flags [#llvm.mlir.module_flag<error, "a", 1 : i32>, #llvm.mlir.module_flag<append, "CG Profile", [#llvm.cgprofile_entry<from = @f, to = @r, count = 2>]>, #llvm.mlir.module_flag<error, "ProfileSummary", #llvm.profile_summary<format = InstrProf, total_count = 1, max_count = 1, max_internal_count = 1, max_function_count = 1, num_counts = 1, num_functions = 1, is_partial_profile = 0, partial_profile_ratio = 5.000000e-01 : f64, detailed_summary = <cut_off = 1, min_count = 1, num_counts = 1>, <cut_off = 2, min_count = 1, num_counts = 1>>>]
  module attributes {dlti.dl_spec = #dlti.dl_spec<!llvm.ptr = dense<64> : vector<4xi64>, !llvm.struct<()> = dense<32> : vector<1xi64>>, llvm.data_layout = "e-m:e-p270:32:32-p:64:64:64:32-i64:64-f80:128-a:0:64-n8:16:32:64-S128-Fn32-A5-ni:7:8"} {
  }
}

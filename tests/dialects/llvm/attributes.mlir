// RUN: opt --allow-unregistered-dialect

#access_group = #llvm.access_group<id = distinct[0]<>>
#access_group1 = #llvm.access_group<id = distinct[1]<>>
#loop_annotation = #llvm.loop_annotation<mustProgress = true>
#loop_distribute = #llvm.loop_distribute<disable = true>
#loop_interleave = #llvm.loop_interleave<count = 2 : i64>
#loop_licm = #llvm.loop_licm<disable = true>
#loop_peeled = #llvm.loop_peeled<>
#loop_pipeline = #llvm.loop_pipeline<initiationinterval = 1 : i64>
#loop_unroll = #llvm.loop_unroll<full = true>
#loop_unroll_and_jam = #llvm.loop_unroll_and_jam<count = 2 : i64>
#loop_unswitch = #llvm.loop_unswitch<partialDisable = true>
#mmra_tag = #llvm.mmra_tag<"a":"b">
#loop_vectorize = #llvm.loop_vectorize<disable = false, width = 4 : i32, followupAll = #loop_annotation>
#loop_annotation1 = #llvm.loop_annotation<disableNonforced = false, vectorize = #loop_vectorize, interleave = #loop_interleave, unroll = #loop_unroll, unrollAndJam = #loop_unroll_and_jam, licm = #loop_licm, distribute = #loop_distribute, pipeline = #loop_pipeline, peeled = #loop_peeled, unswitch = #loop_unswitch, parallelAccesses = #access_group, #access_group1>
module {
  "test.loop"() {a = #loop_annotation1} : () -> ()
  "test.others"() {a = [#mmra_tag, #llvm.target<triple = "a", chip = "b", features = <[]>>, #llvm.dependent_libraries<"a", "b">, #llvm<dso_local_equivalent @a>, #llvm<comdat any>, #llvm.mlir.workgroup_attribution<5 : i64, i32>, #llvm.address_space<1>, #llvm.poison, #llvm.overflow<nsw>]} : () -> ()
}

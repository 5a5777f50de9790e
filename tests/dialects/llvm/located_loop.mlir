// RUN: opt --allow-unregistered-dialect

#loc = loc("a.c":1:2)
#loc1 = loc(fused<"scope">[#loc])
#loop_annotation = #llvm.loop_annotation<startLoc = #loc1>
module {
  "test.loop"() {a = #loop_annotation} : () -> ()
}

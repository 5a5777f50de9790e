// RUN: opt --allow-unregistered-dialect --mlir-print-debuginfo
"a.graph"() <{map = affine_map<(i) -> (i + 1)>}> ({
^bb0(%in: !a.token<"x">  loc("in")):
  "a.sink"(%pair#1, %in) {set = affine_set<(i) : (i >= 0)>} : (i1, !a.token<"x">) -> () loc(#late)
  %pair:2 = "a.source"() : () -> (f8E5M2, i1) loc(fused["x.py":1:2, "y"])
}) : () -> () loc(unknown)
#late = loc(callsite("f" at "g.c":3:4))

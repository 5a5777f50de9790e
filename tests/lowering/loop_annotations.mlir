// RUN: opt --convert-scf-to-cf

// The llvm dialect's attributes move to the back edge. Others describe the operation that is gone.
#progress = #llvm.loop_annotation<mustProgress = true>
func.func @f(%n: index, %c: i1) {
  scf.for %i = %n to %n step %n {
  } {loop_annotation = #progress, other}
  scf.while : () -> () {
    scf.condition(%c)
  } do {
    cf.assert %c, "ran"
    scf.yield
  } attributes {loop_annotation = #progress}
  scf.while : () -> () {
    scf.condition(%c)
  } do {
    scf.yield
  } attributes {loop_annotation = #progress}
  return
}

// RUN: not run --input i1=false
func.func @main(%holds: i1) {
  vector.print str "printed first\n"
  cf.assert %holds, "braces {0} stay text"
  return
}

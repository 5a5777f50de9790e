// RUN: not run 
func.func private @elsewhere()
func.func @main() {
  func.call @elsewhere() : () -> ()
  return
}

// RUN: opt --allow-unregistered-dialect
// DIFFERS: mlir-opt refuses what depends on the traits of an operation that it does not know.
module {
  "device.kernel"() ({
    %0 = memref.alloca() : memref<f32>
    func.call @helper() : () -> ()
    scf.forall (%arg0) in (4) {
      scf.forall.in_parallel {
        "device.update"() : () -> ()
      }
    }
  }) : () -> ()
  func.func private @helper()
}

// RUN: opt --irdl-file=tests/dialects/irdl/geometry.mlir
module {
  func.func private @pair(!geo.pair<i32, [1, "a"]>)
  func.func @f(%arg0: !geo.canvas, %arg1: !geo.point<f32>, %arg2: i8, %arg3: f32) {
    %0 = "geo.distance"(%arg1, %arg1) : (!geo.point<f32>, !geo.point<f32>) -> f32
    "geo.draw"(%arg0) {colour = #geo.colour<"red">} : (!geo.canvas) -> ()
    "geo.draw"(%arg0, %arg1, %arg1) {colour = #geo.colour<"red">, note} : (!geo.canvas, !geo.point<f32>, !geo.point<f32>) -> ()
    %1 = "geo.clip"(%arg2, %arg2, %arg3) {operandSegmentSizes = array<i32: 2, 1>} : (i8, i8, f32) -> i8
    "geo.clip"() {operandSegmentSizes = array<i32: 0, 0>} : () -> ()
    "geo.repeat"() ({
    ^bb0(%arg4: index):
      llvm.unreachable
    }, {
    }) : () -> ()
    return
  }
}

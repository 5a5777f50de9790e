// RUN: opt --allow-unregistered-dialect

module {
  %0:5 = "test.types"() : () -> (!quant.any<i8<-8:7>:f32>, !quant.any<u8>, !quant.calibrated<f32<-0.998:1.250000e+00>>, !quant.uniform<u8<1:200>:bf16:1, {2.000000e+02,1.000000e-01:3}>, !quant.uniform<i4:f16:{0:1, 1:2}, {{1.000000e+00, 2.000000e+00:3}, {9.997550e-02:-1, 4.000000e+00}}>)
  func.func @test(%arg0: f32, %arg1: tensor<2x4xf32>, %arg2: tensor<*xf32>, %arg3: tensor<2x4x!quant.uniform<i8:f32:0, {5.000000e-01,2.500000e-01:1}>>, %arg4: !quant.uniform<i8:f32, 5.000000e-01:3>, %arg5: i8) {
    %1 = quant.qcast %arg0 {note} : f32 to !quant.uniform<i8:f32, 5.000000e-01:3>
    %2 = quant.qcast %arg1 : tensor<2x4xf32> to tensor<2x4x!quant.uniform<i8:f32:{1:2}, {{1.000000e+00, 2.000000e+00}}>>
    %3 = quant.qcast %arg2 : tensor<*xf32> to tensor<*x!quant.uniform<i8:f32, 5.000000e-01:3>>
    %4 = quant.dcast %arg3 : tensor<2x4x!quant.uniform<i8:f32:0, {5.000000e-01,2.500000e-01:1}>> to tensor<2x4xf32>
    %5 = quant.scast %arg4 : !quant.uniform<i8:f32, 5.000000e-01:3> to i8
    %6 = quant.scast %arg5 : i8 to !quant.uniform<i8:f32, 5.000000e-01:3>
    return
  }
}

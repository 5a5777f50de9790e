// A small network that paints: three layers turn the place of
// each pixel into a colour. Other seeds give other pictures.

!places = tensor<1x65536x4xf32>
!hidden = tensor<1x65536x16xf32>
!colours = tensor<1x65536x3xf32>
!zero = tensor<1xf32>

func.func @main(%w1: tensor<1x4x16xf32>,
                %w2: tensor<1x16x16xf32>,
                %w3: tensor<1x16x3xf32>) -> tensor<256x256x3xf32> {
  %z = arith.constant dense<0.0> : !zero
  %x = call @places() : () -> !places

  %a1 = tosa.matmul %x, %w1, %z, %z
      : (!places, tensor<1x4x16xf32>, !zero, !zero) -> !hidden
  %h1 = tosa.sin %a1 : (!hidden) -> !hidden
  %a2 = tosa.matmul %h1, %w2, %z, %z
      : (!hidden, tensor<1x16x16xf32>, !zero, !zero) -> !hidden
  %h2 = tosa.tanh %a2 : (!hidden) -> !hidden
  %a3 = tosa.matmul %h2, %w3, %z, %z
      : (!hidden, tensor<1x16x3xf32>, !zero, !zero) -> !colours
  %rgb = tosa.sigmoid %a3 : (!colours) -> !colours

  %shape = tosa.const_shape {values = dense<[256, 256, 3]>
      : tensor<3xindex>} : () -> !tosa.shape<3>
  %image = tosa.reshape %rgb, %shape
      : (!colours, !tosa.shape<3>) -> tensor<256x256x3xf32>
  return %image : tensor<256x256x3xf32>
}

// For each pixel: x, y, its distance from the centre, and 1.
func.func private @places() -> !places {
  %places = tensor.generate {
  ^pixel(%batch: index, %pixel: index, %feature: index):
    %c256 = arith.constant 256 : index
    %column = arith.remui %pixel, %c256 : index
    %row = arith.divui %pixel, %c256 : index
    %x = func.call @centred(%column) : (index) -> f32
    %y = func.call @centred(%row) : (index) -> f32
    %xx = arith.mulf %x, %x : f32
    %yy = arith.mulf %y, %y : f32
    %square = arith.addf %xx, %yy : f32
    %distance = math.sqrt %square : f32
    %one = arith.constant 1.0 : f32
    %value = scf.index_switch %feature -> f32
      case 0 { scf.yield %x : f32 }
      case 1 { scf.yield %y : f32 }
      case 2 { scf.yield %distance : f32 }
      default { scf.yield %one : f32 }
    tensor.yield %value : f32
  } : !places
  return %places : !places
}

func.func private @centred(%index: index) -> f32 {
  %middle = arith.constant 128.0 : f32
  %unit = arith.constant 28.0 : f32
  %integer = arith.index_cast %index : index to i32
  %float = arith.sitofp %integer : i32 to f32
  %offset = arith.subf %float, %middle : f32
  %scaled = arith.divf %offset, %unit : f32
  return %scaled : f32
}

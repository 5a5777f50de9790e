// RUN: opt --split-input-file --canonicalize

func.func @static_slices(%whole: tensor<9x9xf32>, %part: tensor<?x3xf32>) -> (tensor<?x3xf32>, tensor<9x9xf32>) {
  %two = arith.constant 2 : index
  %taken = tensor.extract_slice %whole[%two, 0] [%two, 3] [1, 1] : tensor<9x9xf32> to tensor<?x3xf32>
  %put = tensor.insert_slice %part into %whole[1, %two] [%two, 3] [1, 1] : tensor<?x3xf32> into tensor<9x9xf32>
  return %taken, %put : tensor<?x3xf32>, tensor<9x9xf32>
}

// -----

func.func @reshapes(%a: tensor<6x10xi8>, %b: tensor<?x6xi8>, %n: index) -> (tensor<2x3x10xi8>, tensor<?x3xi8>) {
  %flat = tensor.collapse_shape %a [[0, 1]] : tensor<6x10xi8> into tensor<60xi8>
  %finer = tensor.expand_shape %flat [[0, 1, 2]] output_shape [2, 3, 10] : tensor<60xi8> into tensor<2x3x10xi8>
  %wide = tensor.expand_shape %b [[0], [1, 2]] output_shape [%n, 2, 3] : tensor<?x6xi8> into tensor<?x2x3xi8>
  %crossed = tensor.collapse_shape %wide [[0, 1], [2]] : tensor<?x2x3xi8> into tensor<?x3xi8>
  return %finer, %crossed : tensor<2x3x10xi8>, tensor<?x3xi8>
}

// -----

func.func @pads(%a: tensor<5xf32>, %x: f32, %n: index) -> tensor<?xf32> {
  %first = tensor.pad %a low[1] high[%n] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<5xf32> to tensor<?xf32>
  %second = tensor.pad %first low[2] high[3] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<?xf32> to tensor<?xf32>
  return %second : tensor<?xf32>
}

// -----

func.func @elements(%n: index, %at: index) -> (index, index, i16, i16) {
  %zero = arith.constant 0 : index
  %two = arith.constant 2 : index
  %squares = tensor.generate %n {
  ^bb0(%i: index):
    %square = arith.muli %i, %i : index
    tensor.yield %square : index
  } : tensor<?xindex>
  %size = tensor.dim %squares, %zero : tensor<?xindex>
  %one = tensor.extract %squares[%at] : tensor<?xindex>
  %few = arith.constant sparse<[[2]], [7]> : tensor<5xi16>
  %stored = tensor.extract %few[%two] : tensor<5xi16>
  %absent = tensor.extract %few[%zero] : tensor<5xi16>
  return %size, %one, %stored, %absent : index, index, i16, i16
}

// -----

func.func @concat(%a: tensor<2x?xf32>, %b: tensor<3x7xf32>) -> tensor<?x?xf32> {
  %both = tensor.concat dim(0) %a, %b : (tensor<2x?xf32>, tensor<3x7xf32>) -> tensor<?x?xf32>
  return %both : tensor<?x?xf32>
}

// -----

func.func @splat(%x: f32) -> (tensor<?xf32>, index) {
  %zero = arith.constant 0 : index
  %three = arith.constant 3 : index
  %all = tensor.splat %x[%three] : tensor<?xf32>
  %size = tensor.dim %all, %zero : tensor<?xf32>
  return %all, %size : tensor<?xf32>, index
}

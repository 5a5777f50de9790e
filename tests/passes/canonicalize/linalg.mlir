// RUN: opt --split-input-file --canonicalize

func.func @pad_of_fill(%a: tensor<?x4xf32>, %x: f32, %n: index) -> tensor<?x6xf32> {
  %filled = linalg.fill ins(%x : f32) outs(%a : tensor<?x4xf32>) -> tensor<?x4xf32>
  %padded = tensor.pad %filled low[%n, 1] high[2, 1] {
  ^bb0(%i: index, %j: index):
    tensor.yield %x : f32
  } : tensor<?x4xf32> to tensor<?x6xf32>
  return %padded : tensor<?x6xf32>
}

// -----

func.func @insert_padded(%a: tensor<3xf32>, %into: tensor<20xf32>, %x: f32, %at: index) -> tensor<20xf32> {
  %filled = linalg.fill ins(%x : f32) outs(%into : tensor<20xf32>) -> tensor<20xf32>
  %padded = tensor.pad %a low[2] high[1] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<3xf32> to tensor<6xf32>
  %put = tensor.insert_slice %padded into %filled[%at] [6] [1] : tensor<6xf32> into tensor<20xf32>
  return %put : tensor<20xf32>
}

// -----

func.func @shared_sizes(%a: tensor<3x5xf32>, %b: tensor<?x7xf32>, %c: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %product = linalg.matmul ins(%a, %b : tensor<3x5xf32>, tensor<?x7xf32>) outs(%c : tensor<?x?xf32>) -> tensor<?x?xf32>
  return %product : tensor<?x?xf32>
}

// -----

func.func @transpose_first(%a: tensor<2x3xf32>, %b: tensor<2x5x3xf32>, %c: tensor<3x2x5xf32>) -> tensor<3x2x5xf32> {
  %wide = linalg.broadcast ins(%a : tensor<2x3xf32>) outs(%b : tensor<2x5x3xf32>) dimensions = [1]
  %turned = linalg.transpose ins(%wide : tensor<2x5x3xf32>) outs(%c : tensor<3x2x5xf32>) permutation = [2, 0, 1]
  return %turned : tensor<3x2x5xf32>
}

// -----

func.func @round_trip(%a: tensor<12xf32>, %b: tensor<3x4xf32>, %c: tensor<12xf32>, %x: f32) -> tensor<12xf32> {
  %packed = linalg.pack %a padding_value(%x : f32) inner_dims_pos = [0] inner_tiles = [4] into %b : tensor<12xf32> -> tensor<3x4xf32>
  %plain = linalg.unpack %packed inner_dims_pos = [0] inner_tiles = [4] into %c : tensor<3x4xf32> -> tensor<12xf32>
  return %plain : tensor<12xf32>
}

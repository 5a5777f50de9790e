// RUN: opt --canonicalize

module {
  func.func @fill(%arg0: vector<4xf32>, %arg1: tensor<?xvector<4xf32>>) -> tensor<?xvector<4xf32>> {
    %0 = linalg.fill ins(%arg0 : vector<4xf32>) outs(%arg1 : tensor<?xvector<4xf32>>) -> tensor<?xvector<4xf32>>
    return %0 : tensor<?xvector<4xf32>>
  }
}

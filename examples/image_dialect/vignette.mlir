// All of this becomes one loop nest, which reads the photo through a view.
func.func @main(%photo: tensor<?x?xf32>, %weights: tensor<?xf32>) -> tensor<?x?xf32> {
  %flipped = image.flip %photo : tensor<?x?xf32> to tensor<?x?xf32>
  %shaded = image.shade %flipped by %weights {
  ^bb0(%weight: f32, %pixel: f32):
    %new = arith.mulf %pixel, %weight : f32
    image.yield %new : f32
  } : (tensor<?xf32>, tensor<?x?xf32>) -> tensor<?x?xf32>
  %negative = image.invert %shaded : tensor<?x?xf32>
  %result = arith.addf %negative, %flipped : tensor<?x?xf32>
  return %result : tensor<?x?xf32>
}

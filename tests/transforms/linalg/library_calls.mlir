// RUN: opt --convert-linalg-to-std

func.func @twice(%x: f32, %a: memref<?x4xf32, 1>) {
  linalg.fill ins(%x : f32) outs(%a : memref<?x4xf32, 1>)
  linalg.fill ins(%x : f32) outs(%a : memref<?x4xf32, 1>)
  return
}

// RUN: opt --gpu-kernel-outlining='data-layout-str=#dlti.dl_spec<index=32:i32>'

func.func @f(%n: index, %m: memref<?xindex>) {
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n) threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) {
    gpu.launch blocks(%bx2, %by2, %bz2) in (%gx2 = %n, %gy2 = %n, %gz2 = %n) threads(%tx2, %ty2, %tz2) in (%sx2 = %n, %sy2 = %n, %sz2 = %n) {
      memref.store %tx2, %m[%bx] : memref<?xindex>
      gpu.terminator
    }
    gpu.terminator
  }
  return
}

// RUN: opt --split-input-file --canonicalize

func.func @launch(%n: index, %out: memref<?xindex>) {
  %one = arith.constant 1 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %one, %gy = %one, %gz = %one) threads(%tx, %ty, %tz) in (%sx = %n, %sy = %one, %sz = %one) {
    gpu.barrier
    gpu.barrier
    memref.store %bx, %out[%tx] : memref<?xindex>
    gpu.terminator
  }
  return
}

// -----

func.func @waits_and_sizes(%n: index) -> index {
  %zero = arith.constant 0 : index
  %idle = gpu.wait async
  gpu.wait [%idle]
  %buffer = gpu.alloc(%n) : memref<?xf32>
  %size = memref.dim %buffer, %zero : memref<?xf32>
  return %size : index
}

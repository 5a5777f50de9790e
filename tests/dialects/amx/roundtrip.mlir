// RUN: opt

module {
  func.func @tile_zero() {
    %0 = amx.tile_zero : !amx.tile<16x16xf32>
    return
  }
  func.func @tile_load(%arg0: memref<?x?xi8>, %arg1: index, %arg2: index) {
    %0 = amx.tile_load %arg0[%arg1, %arg2] : memref<?x?xi8> into !amx.tile<16x64xi8>
    return
  }
  func.func @tile_load_2(%arg0: memref<10xf32>, %arg1: index, %arg2: index) {
    %0 = amx.tile_load %arg0[%arg1], %arg2 : memref<10xf32> into !amx.tile<16x16xf32>
    return
  }
  func.func @tile_store(%arg0: memref<?x?xi8>, %arg1: index, %arg2: index, %arg3: !amx.tile<16x64xi8>) {
    amx.tile_store %arg0[%arg1, %arg2], %arg3 : memref<?x?xi8>, !amx.tile<16x64xi8>
    return
  }
  func.func @tile_store_2(%arg0: memref<?x?xi8>, %arg1: index, %arg2: index, %arg3: !amx.tile<16x64xi8>) {
    amx.tile_store %arg0[%arg1, %arg2], %arg3, %arg1 : memref<?x?xi8>, !amx.tile<16x64xi8>
    return
  }
  func.func @tile_muli(%arg0: !amx.tile<16x64xi8>, %arg1: !amx.tile<16x16xi32>) {
    %0 = amx.tile_muli %arg0 zext, %arg0 zext, %arg1 : !amx.tile<16x64xi8>, !amx.tile<16x64xi8>, !amx.tile<16x16xi32>
    return
  }
  func.func @tile_mulf(%arg0: !amx.tile<16x32xbf16>, %arg1: !amx.tile<16x32xbf16>, %arg2: !amx.tile<16x16xf32>) {
    %0 = amx.tile_mulf %arg0, %arg1, %arg2 : !amx.tile<16x32xbf16>, !amx.tile<16x32xbf16>, !amx.tile<16x16xf32>
    return
  }
}

// RUN: opt

module {
  func.func @get_tile() {
    %0 = arm_sme.get_tile : vector<[4]x[4]xf32>
    return
  }
  func.func @zero() {
    %0 = arm_sme.zero : vector<[4]x[4]xf32>
    return
  }
  func.func @copy_tile(%arg0: vector<[4]x[4]xf32>) {
    %0 = arm_sme.copy_tile %arg0 : vector<[4]x[4]xf32>
    return
  }
  func.func @streaming_vl() {
    %0 = arm_sme.streaming_vl <half>
    return
  }
  func.func @tile_load(%arg0: memref<?x?xf32>, %arg1: index, %arg2: index) {
    %0 = arm_sme.tile_load %arg0[%arg1, %arg2] : memref<?x?xf32>, vector<[4]x[4]xf32>
    return
  }
  func.func @tile_load_2(%arg0: memref<?x?xf32>, %arg1: index, %arg2: index, %arg3: f32, %arg4: vector<[4]x[4]xi1>) {
    %0 = arm_sme.tile_load %arg0[%arg1, %arg2], %arg3, %arg4 layout<vertical> : memref<?x?xf32>, vector<[4]x[4]xf32>
    return
  }
  func.func @tile_store(%arg0: vector<[4]x[4]xf32>, %arg1: memref<?x?xf32>, %arg2: index, %arg3: index, %arg4: vector<[4]x[4]xi1>) {
    arm_sme.tile_store %arg0, %arg1[%arg2, %arg3], %arg4 layout<vertical> : memref<?x?xf32>, vector<[4]x[4]xf32>
    return
  }
  func.func @load_tile_slice(%arg0: memref<?x?xf32>, %arg1: index, %arg2: index, %arg3: vector<[4]xi1>, %arg4: vector<[4]x[4]xf32>) {
    %0 = arm_sme.load_tile_slice %arg0[%arg1, %arg2], %arg3, %arg4, %arg1 layout<vertical> : memref<?x?xf32>, vector<[4]xi1>, vector<[4]x[4]xf32>
    return
  }
  func.func @store_tile_slice(%arg0: vector<[4]x[4]xf32>, %arg1: index, %arg2: vector<[4]xi1>, %arg3: memref<?x?xf32>, %arg4: index) {
    arm_sme.store_tile_slice %arg0, %arg1, %arg2, %arg3[%arg1, %arg4] layout<vertical> : memref<?x?xf32>, vector<[4]xi1>, vector<[4]x[4]xf32>
    return
  }
  func.func @insert_tile_slice(%arg0: vector<[4]xf32>, %arg1: vector<[4]x[4]xf32>, %arg2: index) {
    %0 = arm_sme.insert_tile_slice %arg0, %arg1[%arg2] layout<vertical> : vector<[4]xf32> into vector<[4]x[4]xf32>
    return
  }
  func.func @extract_tile_slice(%arg0: vector<[4]x[4]xf32>, %arg1: index) {
    %0 = arm_sme.extract_tile_slice %arg0[%arg1] layout<vertical> : vector<[4]xf32> from vector<[4]x[4]xf32>
    return
  }
  func.func @outerproduct(%arg0: vector<[4]xf32>) {
    %0 = arm_sme.outerproduct %arg0, %arg0 : vector<[4]xf32>, vector<[4]xf32>
    return
  }
  func.func @outerproduct_2(%arg0: vector<[4]xf32>, %arg1: vector<[4]x[4]xf32>, %arg2: vector<[4]xi1>) {
    %0 = arm_sme.outerproduct %arg0, %arg0 kind<sub> acc(%arg1) masks(%arg2, %arg2) : vector<[4]xf32>, vector<[4]xf32>
    return
  }
  func.func @fmopa_2way(%arg0: vector<[8]xf16>, %arg1: vector<[4]x[4]xf32>, %arg2: vector<[8]xi1>) {
    %0 = arm_sme.fmopa_2way %arg0, %arg0 acc(%arg1) masks(%arg2, %arg2) : vector<[8]xf16>, vector<[8]xf16> into vector<[4]x[4]xf32>
    return
  }
  func.func @fmops_2way(%arg0: vector<[8]xf16>) {
    %0 = arm_sme.fmops_2way %arg0, %arg0 : vector<[8]xf16>, vector<[8]xf16> into vector<[4]x[4]xf32>
    return
  }
  func.func @smopa_2way(%arg0: vector<[8]xi16>, %arg1: vector<[4]x[4]xi32>, %arg2: vector<[8]xi1>) {
    %0 = arm_sme.smopa_2way %arg0, %arg0 acc(%arg1) masks(%arg2, %arg2) : vector<[8]xi16>, vector<[8]xi16> into vector<[4]x[4]xi32>
    return
  }
  func.func @smopa_4way(%arg0: vector<[16]xi8>, %arg1: vector<[4]x[4]xi32>, %arg2: vector<[16]xi1>) {
    %0 = arm_sme.smopa_4way %arg0, %arg0 acc(%arg1) masks(%arg2, %arg2) : vector<[16]xi8>, vector<[16]xi8> into vector<[4]x[4]xi32>
    return
  }
  func.func @smops_2way(%arg0: vector<[8]xi16>) {
    %0 = arm_sme.smops_2way %arg0, %arg0 : vector<[8]xi16>, vector<[8]xi16> into vector<[4]x[4]xi32>
    return
  }
  func.func @smops_4way(%arg0: vector<[16]xi8>) {
    %0 = arm_sme.smops_4way %arg0, %arg0 : vector<[16]xi8>, vector<[16]xi8> into vector<[4]x[4]xi32>
    return
  }
  func.func @sumopa_4way(%arg0: vector<[16]xi8>, %arg1: vector<[4]x[4]xi32>, %arg2: vector<[16]xi1>) {
    %0 = arm_sme.sumopa_4way %arg0, %arg0 acc(%arg1) masks(%arg2, %arg2) : vector<[16]xi8>, vector<[16]xi8> into vector<[4]x[4]xi32>
    return
  }
  func.func @sumops_4way(%arg0: vector<[16]xi8>) {
    %0 = arm_sme.sumops_4way %arg0, %arg0 : vector<[16]xi8>, vector<[16]xi8> into vector<[4]x[4]xi32>
    return
  }
  func.func @umopa_2way(%arg0: vector<[8]xi16>, %arg1: vector<[4]x[4]xi32>, %arg2: vector<[8]xi1>) {
    %0 = arm_sme.umopa_2way %arg0, %arg0 acc(%arg1) masks(%arg2, %arg2) : vector<[8]xi16>, vector<[8]xi16> into vector<[4]x[4]xi32>
    return
  }
  func.func @umopa_4way(%arg0: vector<[16]xi8>, %arg1: vector<[4]x[4]xi32>, %arg2: vector<[16]xi1>) {
    %0 = arm_sme.umopa_4way %arg0, %arg0 acc(%arg1) masks(%arg2, %arg2) : vector<[16]xi8>, vector<[16]xi8> into vector<[4]x[4]xi32>
    return
  }
  func.func @umops_2way(%arg0: vector<[8]xi16>) {
    %0 = arm_sme.umops_2way %arg0, %arg0 : vector<[8]xi16>, vector<[8]xi16> into vector<[4]x[4]xi32>
    return
  }
  func.func @umops_4way(%arg0: vector<[16]xi8>) {
    %0 = arm_sme.umops_4way %arg0, %arg0 : vector<[16]xi8>, vector<[16]xi8> into vector<[4]x[4]xi32>
    return
  }
  func.func @usmopa_4way(%arg0: vector<[16]xi8>, %arg1: vector<[4]x[4]xi32>, %arg2: vector<[16]xi1>) {
    %0 = arm_sme.usmopa_4way %arg0, %arg0 acc(%arg1) masks(%arg2, %arg2) : vector<[16]xi8>, vector<[16]xi8> into vector<[4]x[4]xi32>
    return
  }
  func.func @usmops_4way(%arg0: vector<[16]xi8>) {
    %0 = arm_sme.usmops_4way %arg0, %arg0 : vector<[16]xi8>, vector<[16]xi8> into vector<[4]x[4]xi32>
    return
  }
  func.func @intr_ld1b_horiz(%arg0: vector<[4]xi1>, %arg1: !llvm.ptr, %arg2: i32) {
    "arm_sme.intr.ld1b.horiz"(%arg0, %arg1, %arg2) <{tile_id = 0 : i32}> : (vector<[4]xi1>, !llvm.ptr, i32) -> ()
    return
  }
  func.func @intr_ld1b_vert(%arg0: vector<[4]xi1>, %arg1: !llvm.ptr, %arg2: i32) {
    "arm_sme.intr.ld1b.vert"(%arg0, %arg1, %arg2) <{tile_id = 0 : i32}> : (vector<[4]xi1>, !llvm.ptr, i32) -> ()
    return
  }
  func.func @intr_ld1d_horiz(%arg0: vector<[4]xi1>, %arg1: !llvm.ptr, %arg2: i32) {
    "arm_sme.intr.ld1d.horiz"(%arg0, %arg1, %arg2) <{tile_id = 0 : i32}> : (vector<[4]xi1>, !llvm.ptr, i32) -> ()
    return
  }
  func.func @intr_ld1d_vert(%arg0: vector<[4]xi1>, %arg1: !llvm.ptr, %arg2: i32) {
    "arm_sme.intr.ld1d.vert"(%arg0, %arg1, %arg2) <{tile_id = 0 : i32}> : (vector<[4]xi1>, !llvm.ptr, i32) -> ()
    return
  }
  func.func @intr_ld1h_horiz(%arg0: vector<[4]xi1>, %arg1: !llvm.ptr, %arg2: i32) {
    "arm_sme.intr.ld1h.horiz"(%arg0, %arg1, %arg2) <{tile_id = 0 : i32}> : (vector<[4]xi1>, !llvm.ptr, i32) -> ()
    return
  }
  func.func @intr_ld1h_vert(%arg0: vector<[4]xi1>, %arg1: !llvm.ptr, %arg2: i32) {
    "arm_sme.intr.ld1h.vert"(%arg0, %arg1, %arg2) <{tile_id = 0 : i32}> : (vector<[4]xi1>, !llvm.ptr, i32) -> ()
    return
  }
  func.func @intr_ld1q_horiz(%arg0: vector<[4]xi1>, %arg1: !llvm.ptr, %arg2: i32) {
    "arm_sme.intr.ld1q.horiz"(%arg0, %arg1, %arg2) <{tile_id = 0 : i32}> : (vector<[4]xi1>, !llvm.ptr, i32) -> ()
    return
  }
  func.func @intr_ld1q_vert(%arg0: vector<[4]xi1>, %arg1: !llvm.ptr, %arg2: i32) {
    "arm_sme.intr.ld1q.vert"(%arg0, %arg1, %arg2) <{tile_id = 0 : i32}> : (vector<[4]xi1>, !llvm.ptr, i32) -> ()
    return
  }
  func.func @intr_ld1w_horiz(%arg0: vector<[4]xi1>, %arg1: !llvm.ptr, %arg2: i32) {
    "arm_sme.intr.ld1w.horiz"(%arg0, %arg1, %arg2) <{tile_id = 0 : i32}> : (vector<[4]xi1>, !llvm.ptr, i32) -> ()
    return
  }
  func.func @intr_ld1w_vert(%arg0: vector<[4]xi1>, %arg1: !llvm.ptr, %arg2: i32) {
    "arm_sme.intr.ld1w.vert"(%arg0, %arg1, %arg2) <{tile_id = 0 : i32}> : (vector<[4]xi1>, !llvm.ptr, i32) -> ()
    return
  }
  func.func @intr_mopa(%arg0: vector<[16]xi1>, %arg1: vector<[16]xi1>, %arg2: vector<[16]xi8>, %arg3: vector<[16]xi8>) {
    "arm_sme.intr.mopa"(%arg0, %arg1, %arg2, %arg3) <{tile_id = 0 : i32}> : (vector<[16]xi1>, vector<[16]xi1>, vector<[16]xi8>, vector<[16]xi8>) -> ()
    return
  }
  func.func @intr_mopa_wide(%arg0: vector<[16]xi1>, %arg1: vector<[16]xi1>, %arg2: vector<[16]xi8>, %arg3: vector<[16]xi8>) {
    "arm_sme.intr.mopa.wide"(%arg0, %arg1, %arg2, %arg3) <{tile_id = 0 : i32}> : (vector<[16]xi1>, vector<[16]xi1>, vector<[16]xi8>, vector<[16]xi8>) -> ()
    return
  }
  func.func @intr_mops(%arg0: vector<[16]xi1>, %arg1: vector<[16]xi1>, %arg2: vector<[16]xi8>, %arg3: vector<[16]xi8>) {
    "arm_sme.intr.mops"(%arg0, %arg1, %arg2, %arg3) <{tile_id = 0 : i32}> : (vector<[16]xi1>, vector<[16]xi1>, vector<[16]xi8>, vector<[16]xi8>) -> ()
    return
  }
  func.func @intr_mops_wide(%arg0: vector<[16]xi1>, %arg1: vector<[16]xi1>, %arg2: vector<[16]xi8>, %arg3: vector<[16]xi8>) {
    "arm_sme.intr.mops.wide"(%arg0, %arg1, %arg2, %arg3) <{tile_id = 0 : i32}> : (vector<[16]xi1>, vector<[16]xi1>, vector<[16]xi8>, vector<[16]xi8>) -> ()
    return
  }
  func.func @intr_read_horiz(%arg0: vector<[4]xf32>, %arg1: vector<[4]xi1>, %arg2: i32) {
    %0 = "arm_sme.intr.read.horiz"(%arg0, %arg1, %arg2) <{tile_id = 0 : i32}> : (vector<[4]xf32>, vector<[4]xi1>, i32) -> vector<[4]xf32>
    return
  }
  func.func @intr_read_vert(%arg0: vector<[4]xf32>, %arg1: vector<[4]xi1>, %arg2: i32) {
    %0 = "arm_sme.intr.read.vert"(%arg0, %arg1, %arg2) <{tile_id = 0 : i32}> : (vector<[4]xf32>, vector<[4]xi1>, i32) -> vector<[4]xf32>
    return
  }
  func.func @intr_smopa_wide(%arg0: vector<[16]xi1>, %arg1: vector<[16]xi1>, %arg2: vector<[16]xi8>, %arg3: vector<[16]xi8>) {
    "arm_sme.intr.smopa.wide"(%arg0, %arg1, %arg2, %arg3) <{tile_id = 0 : i32}> : (vector<[16]xi1>, vector<[16]xi1>, vector<[16]xi8>, vector<[16]xi8>) -> ()
    return
  }
  func.func @intr_smopa_za32(%arg0: vector<[16]xi1>, %arg1: vector<[16]xi1>, %arg2: vector<[16]xi8>, %arg3: vector<[16]xi8>) {
    "arm_sme.intr.smopa.za32"(%arg0, %arg1, %arg2, %arg3) <{tile_id = 0 : i32}> : (vector<[16]xi1>, vector<[16]xi1>, vector<[16]xi8>, vector<[16]xi8>) -> ()
    return
  }
  func.func @intr_smops_wide(%arg0: vector<[16]xi1>, %arg1: vector<[16]xi1>, %arg2: vector<[16]xi8>, %arg3: vector<[16]xi8>) {
    "arm_sme.intr.smops.wide"(%arg0, %arg1, %arg2, %arg3) <{tile_id = 0 : i32}> : (vector<[16]xi1>, vector<[16]xi1>, vector<[16]xi8>, vector<[16]xi8>) -> ()
    return
  }
  func.func @intr_smops_za32(%arg0: vector<[16]xi1>, %arg1: vector<[16]xi1>, %arg2: vector<[16]xi8>, %arg3: vector<[16]xi8>) {
    "arm_sme.intr.smops.za32"(%arg0, %arg1, %arg2, %arg3) <{tile_id = 0 : i32}> : (vector<[16]xi1>, vector<[16]xi1>, vector<[16]xi8>, vector<[16]xi8>) -> ()
    return
  }
  func.func @intr_st1b_horiz(%arg0: vector<[4]xi1>, %arg1: !llvm.ptr, %arg2: i32) {
    "arm_sme.intr.st1b.horiz"(%arg0, %arg1, %arg2) <{tile_id = 0 : i32}> : (vector<[4]xi1>, !llvm.ptr, i32) -> ()
    return
  }
  func.func @intr_st1b_vert(%arg0: vector<[4]xi1>, %arg1: !llvm.ptr, %arg2: i32) {
    "arm_sme.intr.st1b.vert"(%arg0, %arg1, %arg2) <{tile_id = 0 : i32}> : (vector<[4]xi1>, !llvm.ptr, i32) -> ()
    return
  }
  func.func @intr_st1d_horiz(%arg0: vector<[4]xi1>, %arg1: !llvm.ptr, %arg2: i32) {
    "arm_sme.intr.st1d.horiz"(%arg0, %arg1, %arg2) <{tile_id = 0 : i32}> : (vector<[4]xi1>, !llvm.ptr, i32) -> ()
    return
  }
  func.func @intr_st1d_vert(%arg0: vector<[4]xi1>, %arg1: !llvm.ptr, %arg2: i32) {
    "arm_sme.intr.st1d.vert"(%arg0, %arg1, %arg2) <{tile_id = 0 : i32}> : (vector<[4]xi1>, !llvm.ptr, i32) -> ()
    return
  }
  func.func @intr_st1h_horiz(%arg0: vector<[4]xi1>, %arg1: !llvm.ptr, %arg2: i32) {
    "arm_sme.intr.st1h.horiz"(%arg0, %arg1, %arg2) <{tile_id = 0 : i32}> : (vector<[4]xi1>, !llvm.ptr, i32) -> ()
    return
  }
  func.func @intr_st1h_vert(%arg0: vector<[4]xi1>, %arg1: !llvm.ptr, %arg2: i32) {
    "arm_sme.intr.st1h.vert"(%arg0, %arg1, %arg2) <{tile_id = 0 : i32}> : (vector<[4]xi1>, !llvm.ptr, i32) -> ()
    return
  }
  func.func @intr_st1q_horiz(%arg0: vector<[4]xi1>, %arg1: !llvm.ptr, %arg2: i32) {
    "arm_sme.intr.st1q.horiz"(%arg0, %arg1, %arg2) <{tile_id = 0 : i32}> : (vector<[4]xi1>, !llvm.ptr, i32) -> ()
    return
  }
  func.func @intr_st1q_vert(%arg0: vector<[4]xi1>, %arg1: !llvm.ptr, %arg2: i32) {
    "arm_sme.intr.st1q.vert"(%arg0, %arg1, %arg2) <{tile_id = 0 : i32}> : (vector<[4]xi1>, !llvm.ptr, i32) -> ()
    return
  }
  func.func @intr_st1w_horiz(%arg0: vector<[4]xi1>, %arg1: !llvm.ptr, %arg2: i32) {
    "arm_sme.intr.st1w.horiz"(%arg0, %arg1, %arg2) <{tile_id = 0 : i32}> : (vector<[4]xi1>, !llvm.ptr, i32) -> ()
    return
  }
  func.func @intr_st1w_vert(%arg0: vector<[4]xi1>, %arg1: !llvm.ptr, %arg2: i32) {
    "arm_sme.intr.st1w.vert"(%arg0, %arg1, %arg2) <{tile_id = 0 : i32}> : (vector<[4]xi1>, !llvm.ptr, i32) -> ()
    return
  }
  func.func @intr_sumopa_wide(%arg0: vector<[16]xi1>, %arg1: vector<[16]xi1>, %arg2: vector<[16]xi8>, %arg3: vector<[16]xi8>) {
    "arm_sme.intr.sumopa.wide"(%arg0, %arg1, %arg2, %arg3) <{tile_id = 0 : i32}> : (vector<[16]xi1>, vector<[16]xi1>, vector<[16]xi8>, vector<[16]xi8>) -> ()
    return
  }
  func.func @intr_sumops_wide(%arg0: vector<[16]xi1>, %arg1: vector<[16]xi1>, %arg2: vector<[16]xi8>, %arg3: vector<[16]xi8>) {
    "arm_sme.intr.sumops.wide"(%arg0, %arg1, %arg2, %arg3) <{tile_id = 0 : i32}> : (vector<[16]xi1>, vector<[16]xi1>, vector<[16]xi8>, vector<[16]xi8>) -> ()
    return
  }
  func.func @intr_umopa_wide(%arg0: vector<[16]xi1>, %arg1: vector<[16]xi1>, %arg2: vector<[16]xi8>, %arg3: vector<[16]xi8>) {
    "arm_sme.intr.umopa.wide"(%arg0, %arg1, %arg2, %arg3) <{tile_id = 0 : i32}> : (vector<[16]xi1>, vector<[16]xi1>, vector<[16]xi8>, vector<[16]xi8>) -> ()
    return
  }
  func.func @intr_umopa_za32(%arg0: vector<[16]xi1>, %arg1: vector<[16]xi1>, %arg2: vector<[16]xi8>, %arg3: vector<[16]xi8>) {
    "arm_sme.intr.umopa.za32"(%arg0, %arg1, %arg2, %arg3) <{tile_id = 0 : i32}> : (vector<[16]xi1>, vector<[16]xi1>, vector<[16]xi8>, vector<[16]xi8>) -> ()
    return
  }
  func.func @intr_umops_wide(%arg0: vector<[16]xi1>, %arg1: vector<[16]xi1>, %arg2: vector<[16]xi8>, %arg3: vector<[16]xi8>) {
    "arm_sme.intr.umops.wide"(%arg0, %arg1, %arg2, %arg3) <{tile_id = 0 : i32}> : (vector<[16]xi1>, vector<[16]xi1>, vector<[16]xi8>, vector<[16]xi8>) -> ()
    return
  }
  func.func @intr_umops_za32(%arg0: vector<[16]xi1>, %arg1: vector<[16]xi1>, %arg2: vector<[16]xi8>, %arg3: vector<[16]xi8>) {
    "arm_sme.intr.umops.za32"(%arg0, %arg1, %arg2, %arg3) <{tile_id = 0 : i32}> : (vector<[16]xi1>, vector<[16]xi1>, vector<[16]xi8>, vector<[16]xi8>) -> ()
    return
  }
  func.func @intr_usmopa_wide(%arg0: vector<[16]xi1>, %arg1: vector<[16]xi1>, %arg2: vector<[16]xi8>, %arg3: vector<[16]xi8>) {
    "arm_sme.intr.usmopa.wide"(%arg0, %arg1, %arg2, %arg3) <{tile_id = 0 : i32}> : (vector<[16]xi1>, vector<[16]xi1>, vector<[16]xi8>, vector<[16]xi8>) -> ()
    return
  }
  func.func @intr_usmops_wide(%arg0: vector<[16]xi1>, %arg1: vector<[16]xi1>, %arg2: vector<[16]xi8>, %arg3: vector<[16]xi8>) {
    "arm_sme.intr.usmops.wide"(%arg0, %arg1, %arg2, %arg3) <{tile_id = 0 : i32}> : (vector<[16]xi1>, vector<[16]xi1>, vector<[16]xi8>, vector<[16]xi8>) -> ()
    return
  }
  func.func @intr_write_horiz(%arg0: i32, %arg1: vector<[4]xi1>, %arg2: vector<[4]xf32>) {
    "arm_sme.intr.write.horiz"(%arg0, %arg1, %arg2) <{tile_id = 0 : i32}> : (i32, vector<[4]xi1>, vector<[4]xf32>) -> ()
    return
  }
  func.func @intr_write_vert(%arg0: i32, %arg1: vector<[4]xi1>, %arg2: vector<[4]xf32>) {
    "arm_sme.intr.write.vert"(%arg0, %arg1, %arg2) <{tile_id = 0 : i32}> : (i32, vector<[4]xi1>, vector<[4]xf32>) -> ()
    return
  }
  func.func @intr_cntsd() {
    %0 = "arm_sme.intr.cntsd"() : () -> i64
    return
  }
  func.func @intr_str(%arg0: i32, %arg1: !llvm.ptr, %arg2: i32) {
    "arm_sme.intr.str"(%arg0, %arg1, %arg2) : (i32, !llvm.ptr, i32) -> ()
    return
  }
  func.func @intr_zero() {
    "arm_sme.intr.zero"() <{tile_mask = 3 : i32}> : () -> ()
    return
  }
}

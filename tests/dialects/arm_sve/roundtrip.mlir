// RUN: opt

module {
  func.func @sdot(%arg0: vector<[4]xi32>, %arg1: vector<[16]xi8>, %arg2: vector<[16]xi8>) {
    %0 = arm_sve.sdot %arg0, %arg1, %arg2 : vector<[16]xi8> to vector<[4]xi32>
    return
  }
  func.func @intr_sdot(%arg0: vector<[4]xi32>, %arg1: vector<[16]xi8>, %arg2: vector<[16]xi8>) {
    %0 = "arm_sve.intr.sdot"(%arg0, %arg1, %arg2) : (vector<[4]xi32>, vector<[16]xi8>, vector<[16]xi8>) -> vector<[4]xi32>
    return
  }
  func.func @udot(%arg0: vector<[4]xi32>, %arg1: vector<[16]xi8>, %arg2: vector<[16]xi8>) {
    %0 = arm_sve.udot %arg0, %arg1, %arg2 : vector<[16]xi8> to vector<[4]xi32>
    return
  }
  func.func @intr_udot(%arg0: vector<[4]xi32>, %arg1: vector<[16]xi8>, %arg2: vector<[16]xi8>) {
    %0 = "arm_sve.intr.udot"(%arg0, %arg1, %arg2) : (vector<[4]xi32>, vector<[16]xi8>, vector<[16]xi8>) -> vector<[4]xi32>
    return
  }
  func.func @smmla(%arg0: vector<[4]xi32>, %arg1: vector<[16]xi8>, %arg2: vector<[16]xi8>) {
    %0 = arm_sve.smmla %arg0, %arg1, %arg2 : vector<[16]xi8> to vector<[4]xi32>
    return
  }
  func.func @intr_smmla(%arg0: vector<[4]xi32>, %arg1: vector<[16]xi8>, %arg2: vector<[16]xi8>) {
    %0 = "arm_sve.intr.smmla"(%arg0, %arg1, %arg2) : (vector<[4]xi32>, vector<[16]xi8>, vector<[16]xi8>) -> vector<[4]xi32>
    return
  }
  func.func @ummla(%arg0: vector<[4]xi32>, %arg1: vector<[16]xi8>, %arg2: vector<[16]xi8>) {
    %0 = arm_sve.ummla %arg0, %arg1, %arg2 : vector<[16]xi8> to vector<[4]xi32>
    return
  }
  func.func @intr_ummla(%arg0: vector<[4]xi32>, %arg1: vector<[16]xi8>, %arg2: vector<[16]xi8>) {
    %0 = "arm_sve.intr.ummla"(%arg0, %arg1, %arg2) : (vector<[4]xi32>, vector<[16]xi8>, vector<[16]xi8>) -> vector<[4]xi32>
    return
  }
  func.func @usmmla(%arg0: vector<[4]xi32>, %arg1: vector<[16]xi8>, %arg2: vector<[16]xi8>) {
    %0 = arm_sve.usmmla %arg0, %arg1, %arg2 : vector<[16]xi8> to vector<[4]xi32>
    return
  }
  func.func @intr_usmmla(%arg0: vector<[4]xi32>, %arg1: vector<[16]xi8>, %arg2: vector<[16]xi8>) {
    %0 = "arm_sve.intr.usmmla"(%arg0, %arg1, %arg2) : (vector<[4]xi32>, vector<[16]xi8>, vector<[16]xi8>) -> vector<[4]xi32>
    return
  }
  func.func @intr_bfmmla(%arg0: vector<[4]xf32>, %arg1: vector<[8]xbf16>, %arg2: vector<[8]xbf16>) {
    %0 = arm_sve.intr.bfmmla %arg0, %arg1, %arg2 : vector<[8]xbf16> to vector<[4]xf32>
    return
  }
  func.func @intr_add(%arg0: vector<[4]xi1>, %arg1: vector<[4]xi32>, %arg2: vector<[4]xi32>) {
    %0 = "arm_sve.intr.add"(%arg0, %arg1, %arg2) : (vector<[4]xi1>, vector<[4]xi32>, vector<[4]xi32>) -> vector<[4]xi32>
    return
  }
  func.func @masked_addi(%arg0: vector<[4]xi1>, %arg1: vector<[4]xi32>, %arg2: vector<[4]xi32>) {
    %0 = arm_sve.masked.addi %arg0, %arg1, %arg2 : vector<[4]xi1>, vector<[4]xi32>
    return
  }
  func.func @intr_sub(%arg0: vector<[4]xi1>, %arg1: vector<[4]xi32>, %arg2: vector<[4]xi32>) {
    %0 = "arm_sve.intr.sub"(%arg0, %arg1, %arg2) : (vector<[4]xi1>, vector<[4]xi32>, vector<[4]xi32>) -> vector<[4]xi32>
    return
  }
  func.func @masked_subi(%arg0: vector<[4]xi1>, %arg1: vector<[4]xi32>, %arg2: vector<[4]xi32>) {
    %0 = arm_sve.masked.subi %arg0, %arg1, %arg2 : vector<[4]xi1>, vector<[4]xi32>
    return
  }
  func.func @intr_mul(%arg0: vector<[4]xi1>, %arg1: vector<[4]xi32>, %arg2: vector<[4]xi32>) {
    %0 = "arm_sve.intr.mul"(%arg0, %arg1, %arg2) : (vector<[4]xi1>, vector<[4]xi32>, vector<[4]xi32>) -> vector<[4]xi32>
    return
  }
  func.func @masked_muli(%arg0: vector<[4]xi1>, %arg1: vector<[4]xi32>, %arg2: vector<[4]xi32>) {
    %0 = arm_sve.masked.muli %arg0, %arg1, %arg2 : vector<[4]xi1>, vector<[4]xi32>
    return
  }
  func.func @intr_sdiv(%arg0: vector<[4]xi1>, %arg1: vector<[4]xi32>, %arg2: vector<[4]xi32>) {
    %0 = "arm_sve.intr.sdiv"(%arg0, %arg1, %arg2) : (vector<[4]xi1>, vector<[4]xi32>, vector<[4]xi32>) -> vector<[4]xi32>
    return
  }
  func.func @masked_divi_signed(%arg0: vector<[4]xi1>, %arg1: vector<[4]xi32>, %arg2: vector<[4]xi32>) {
    %0 = arm_sve.masked.divi_signed %arg0, %arg1, %arg2 : vector<[4]xi1>, vector<[4]xi32>
    return
  }
  func.func @intr_udiv(%arg0: vector<[4]xi1>, %arg1: vector<[4]xi32>, %arg2: vector<[4]xi32>) {
    %0 = "arm_sve.intr.udiv"(%arg0, %arg1, %arg2) : (vector<[4]xi1>, vector<[4]xi32>, vector<[4]xi32>) -> vector<[4]xi32>
    return
  }
  func.func @masked_divi_unsigned(%arg0: vector<[4]xi1>, %arg1: vector<[4]xi32>, %arg2: vector<[4]xi32>) {
    %0 = arm_sve.masked.divi_unsigned %arg0, %arg1, %arg2 : vector<[4]xi1>, vector<[4]xi32>
    return
  }
  func.func @intr_fadd(%arg0: vector<[4]xi1>, %arg1: vector<[4]xf32>, %arg2: vector<[4]xf32>) {
    %0 = "arm_sve.intr.fadd"(%arg0, %arg1, %arg2) : (vector<[4]xi1>, vector<[4]xf32>, vector<[4]xf32>) -> vector<[4]xf32>
    return
  }
  func.func @masked_addf(%arg0: vector<[4]xi1>, %arg1: vector<[4]xf32>, %arg2: vector<[4]xf32>) {
    %0 = arm_sve.masked.addf %arg0, %arg1, %arg2 : vector<[4]xi1>, vector<[4]xf32>
    return
  }
  func.func @intr_fsub(%arg0: vector<[4]xi1>, %arg1: vector<[4]xf32>, %arg2: vector<[4]xf32>) {
    %0 = "arm_sve.intr.fsub"(%arg0, %arg1, %arg2) : (vector<[4]xi1>, vector<[4]xf32>, vector<[4]xf32>) -> vector<[4]xf32>
    return
  }
  func.func @masked_subf(%arg0: vector<[4]xi1>, %arg1: vector<[4]xf32>, %arg2: vector<[4]xf32>) {
    %0 = arm_sve.masked.subf %arg0, %arg1, %arg2 : vector<[4]xi1>, vector<[4]xf32>
    return
  }
  func.func @intr_fmul(%arg0: vector<[4]xi1>, %arg1: vector<[4]xf32>, %arg2: vector<[4]xf32>) {
    %0 = "arm_sve.intr.fmul"(%arg0, %arg1, %arg2) : (vector<[4]xi1>, vector<[4]xf32>, vector<[4]xf32>) -> vector<[4]xf32>
    return
  }
  func.func @masked_mulf(%arg0: vector<[4]xi1>, %arg1: vector<[4]xf32>, %arg2: vector<[4]xf32>) {
    %0 = arm_sve.masked.mulf %arg0, %arg1, %arg2 : vector<[4]xi1>, vector<[4]xf32>
    return
  }
  func.func @intr_fdiv(%arg0: vector<[4]xi1>, %arg1: vector<[4]xf32>, %arg2: vector<[4]xf32>) {
    %0 = "arm_sve.intr.fdiv"(%arg0, %arg1, %arg2) : (vector<[4]xi1>, vector<[4]xf32>, vector<[4]xf32>) -> vector<[4]xf32>
    return
  }
  func.func @masked_divf(%arg0: vector<[4]xi1>, %arg1: vector<[4]xf32>, %arg2: vector<[4]xf32>) {
    %0 = arm_sve.masked.divf %arg0, %arg1, %arg2 : vector<[4]xi1>, vector<[4]xf32>
    return
  }
  func.func @convert_from_svbool(%arg0: vector<2x[16]xi1>) {
    %0 = arm_sve.convert_from_svbool %arg0 : vector<2x[4]xi1>
    return
  }
  func.func @convert_to_svbool(%arg0: vector<[4]xi1>) {
    %0 = arm_sve.convert_to_svbool %arg0 : vector<[4]xi1>
    return
  }
  func.func @intr_convert_from_svbool(%arg0: vector<[16]xi1>) {
    %0 = "arm_sve.intr.convert.from.svbool"(%arg0) : (vector<[16]xi1>) -> vector<[4]xi1>
    return
  }
  func.func @intr_convert_to_svbool(%arg0: vector<[4]xi1>) {
    %0 = "arm_sve.intr.convert.to.svbool"(%arg0) : (vector<[4]xi1>) -> vector<[16]xi1>
    return
  }
  func.func @dupq_lane(%arg0: vector<[4]xf32>) {
    %0 = arm_sve.dupq_lane %arg0[1] : vector<[4]xf32>
    return
  }
  func.func @intr_dupq_lane(%arg0: vector<[4]xf32>) {
    %0 = "arm_sve.intr.dupq_lane"(%arg0) <{lane = 1 : i64}> : (vector<[4]xf32>) -> vector<[4]xf32>
    return
  }
  func.func @psel(%arg0: vector<[4]xi1>, %arg1: vector<[16]xi1>, %arg2: index) {
    %0 = arm_sve.psel %arg0, %arg1[%arg2] : vector<[4]xi1>, vector<[16]xi1>
    return
  }
  func.func @intr_psel(%arg0: vector<[16]xi1>, %arg1: vector<[4]xi1>, %arg2: i32) {
    %0 = "arm_sve.intr.psel"(%arg0, %arg1, %arg2) : (vector<[16]xi1>, vector<[4]xi1>, i32) -> vector<[16]xi1>
    return
  }
  func.func @intr_whilelt(%arg0: i64, %arg1: i64) {
    %0 = "arm_sve.intr.whilelt"(%arg0, %arg1) : (i64, i64) -> vector<[4]xi1>
    return
  }
  func.func @zip_x2(%arg0: vector<[4]xf32>, %arg1: vector<[4]xf32>) {
    %resultV1, %resultV2 = arm_sve.zip.x2 %arg0, %arg1 : vector<[4]xf32>
    return
  }
  func.func @intr_zip_x2(%arg0: vector<[4]xf32>, %arg1: vector<[4]xf32>) {
    %0 = "arm_sve.intr.zip.x2"(%arg0, %arg1) : (vector<[4]xf32>, vector<[4]xf32>) -> !llvm.struct<(vector<[4]xf32>, vector<[4]xf32>)>
    return
  }
  func.func @zip_x4(%arg0: vector<[4]xf32>, %arg1: vector<[4]xf32>, %arg2: vector<[4]xf32>, %arg3: vector<[4]xf32>) {
    %resultV1, %resultV2, %resultV3, %resultV4 = arm_sve.zip.x4 %arg0, %arg1, %arg2, %arg3 : vector<[4]xf32>
    return
  }
  func.func @intr_zip_x4(%arg0: vector<[4]xf32>, %arg1: vector<[4]xf32>, %arg2: vector<[4]xf32>, %arg3: vector<[4]xf32>) {
    %0 = "arm_sve.intr.zip.x4"(%arg0, %arg1, %arg2, %arg3) : (vector<[4]xf32>, vector<[4]xf32>, vector<[4]xf32>, vector<[4]xf32>) -> !llvm.struct<(vector<[4]xf32>, vector<[4]xf32>, vector<[4]xf32>, vector<[4]xf32>)>
    return
  }
}

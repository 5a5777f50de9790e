// RUN: opt
// DIFFERS: mlir-opt 22 does not register this dialect

module {
  func.func @v_iv(%arg0: vector<[4]xf32>, %arg1: i32) {
    %0 = "vcix.v.iv"(%arg0, %arg1) <{imm = 5 : i32, opcode = 3 : i32}> : (vector<[4]xf32>, i32) -> vector<[4]xf32>
    return
  }
  func.func @v_sv(%arg0: vector<[4]xf32>, %arg1: f32, %arg2: i64) {
    %0 = "vcix.v.sv"(%arg0, %arg1, %arg2) <{opcode = 1 : i64}> : (vector<[4]xf32>, f32, i64) -> vector<[4]xf32>
    return
  }
  func.func @v_sv_2(%arg0: vector<[4]xf32>, %arg1: vector<[4]xf32>) {
    %0 = "vcix.v.sv"(%arg0, %arg1) <{opcode = 1 : i64}> : (vector<[4]xf32>, vector<[4]xf32>) -> vector<[4]xf32>
    return
  }
}

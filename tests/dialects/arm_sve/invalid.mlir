// RUN: opt --split-input-file --verify-diagnostics

func.func @f(%arg0: vector<[16]xi1>) {
  // expected-error @+1 {{needs operand `src` to be a scalable 1-D vector of length 2}}
  %0 = arm_sve.dupq_lane %arg0[1] : vector<[16]xi1>
  return
}

// -----

func.func @f(%arg0: vector<[4]xf32>) {
  // expected-error @+1 {{needs operand `source` to be a mask whose last and only scalable size}}
  %0 = arm_sve.convert_to_svbool %arg0 : vector<[4]xf32>
  return
}

// -----

func.func @f(%arg0: i8, %arg1: i8) {
  // expected-error @+1 {{needs operand `base` to be i64}}
  %0 = "arm_sve.intr.whilelt"(%arg0, %arg1) : (i8, i8) -> vector<[4]xi1>
}

// -----

func.func @f(%arg0: vector<[16]xi8>) {
  // expected-error @+1 {{needs operand `svbool` to be vector<[16]xi1>}}
  %0 = "arm_sve.intr.convert.from.svbool"(%arg0) : (vector<[16]xi8>) -> vector<[4]xi1>
  return
}

// -----

func.func @f(%arg0: vector<[4]xi1>, %arg1: vector<[4]xi1>) {
  // expected-error @+1 {{needs operand `source_v1` to be a scalable 1-D vector of length 2}}
  %resultV1, %resultV2 = arm_sve.zip.x2 %arg0, %arg1 : vector<[4]xi1>
  return
}

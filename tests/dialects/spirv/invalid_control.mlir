// RUN: opt --split-input-file --verify-diagnostics

spirv.func @switch(%i: f32) "None" {
  // expected-error @+1 {{needs an integer to switch on, not}}
  spirv.Switch %i : f32, [default: ^a(%i : f32), -1: ^a(%i : f32), 2: ^b]
^a(%n: f32):
  spirv.Switch %n : f32, [default: ^b]
^b:
  spirv.Unreachable
}

// -----

spirv.func @f(%b: i1) "None" {
  // expected-error @+1 {{weights for 2 successors}}
  spirv.BranchConditional %b [1], ^a, ^a
^a:
  spirv.Return
}

// -----

spirv.func @loop(%b: i1, %i: i32) -> i32 "Inline|Pure" {
  %0 = spirv.mlir.loop control(Unroll) -> i32 {
    spirv.Branch ^header(%i : i32)
  ^header(%n: i32):
    // expected-error @+1 {{needs a weight that is not zero}}
    spirv.BranchConditional %b [0, 0], ^body, ^merge
  ^body:
    spirv.Branch ^latch
  ^latch:
    spirv.Branch ^header(%n : i32)
  ^merge:
    spirv.mlir.merge %n : i32
  }
  spirv.ReturnValue %0 : i32
}

// -----

  "spirv.func"() <{function_control = #spirv.function_control<None>, function_type = (i32) -> (), sym_name = "switch"}> ({
  ^bb0(%arg0: i32):
    // expected-error @+1 {{needs literals of type}}
    "spirv.Switch"(%arg0, %arg0, %arg0)[^bb1, ^bb1, ^bb2] <{case_operand_segments = array<i32: 1, 0>, literals = dense<[-1, 2]> : vector<2xi4>, operandSegmentSizes = array<i32: 1, 1, 1>}> : (i32, i32, i32) -> ()
  ^bb1(%0: i32):  // 2 preds: ^bb0, ^bb0
    "spirv.Switch"(%0)[^bb2] <{case_operand_segments = array<i32>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
  ^bb2:  // 2 preds: ^bb0, ^bb1
    "spirv.Unreachable"() : () -> ()
  }) : () -> ()

// -----

func.func @f(%i: i32) {
  // expected-error @+1 {{needs a literal for each of}}
  "spirv.Switch"(%i)[^a, ^a] <{case_operand_segments = array<i32: 0>, literals = dense<1> : vector<2xi32>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
^a:
  return
}

// -----

  "spirv.func"() <{function_control = #spirv.function_control<None>, function_type = (i32) -> (), sym_name = "switch"}> ({
  ^bb0(%arg0: i32):
    // expected-error @+1 {{needs `case_operand_segments` to divide its operands among its targets}}
    "spirv.Switch"(%arg0, %arg0, %arg0)[^bb1, ^bb1, ^bb2] <{case_operand_segments = array<i32: 1, 2>, literals = dense<[-1, 2]> : vector<2xi32>, operandSegmentSizes = array<i32: 1, 1, 1>}> : (i32, i32, i32) -> ()
  ^bb1(%0: i32):  // 2 preds: ^bb0, ^bb0
    "spirv.Switch"(%0)[^bb2] <{case_operand_segments = array<i32>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
  ^bb2:  // 2 preds: ^bb0, ^bb1
    "spirv.Unreachable"() : () -> ()
  }) : () -> ()

// -----

spirv.func @f() "None" {
  // expected-error @+1 {{cannot end an entry block}}
  spirv.Unreachable
}

// -----

spirv.func @call(%i: i32) -> i32 "None" {
  // expected-error @+1 {{which is no 'spirv.func'}}
  %0 = spirv.FunctionCall @nope(%i) : (i32) -> i32
  spirv.ReturnValue %0 : i32
}

// -----

spirv.func @f() "None" {
  // expected-error @+1 {{needs a last block with only 'spirv.mlir.merge'}}
  spirv.mlir.selection {
    spirv.Return
  }
  spirv.Return
}

// -----

spirv.func @f() "None" {
  // expected-error @+1 {{merges only in its last block}}
  spirv.mlir.selection {
    spirv.mlir.merge
  ^merge:
    spirv.mlir.merge
  }
  spirv.Return
}

// -----

spirv.func @f() "None" {
  // expected-error @+1 {{needs a header block}}
  spirv.mlir.selection {
    spirv.mlir.merge
  }
  spirv.Return
}

// -----

spirv.func @f() "None" {
  // expected-error @+1 {{needs an entry, a header and a continue block}}
  spirv.mlir.loop {
    spirv.mlir.merge
  }
  spirv.Return
}

// -----

spirv.func @f() "None" {
  // expected-error @+1 {{needs an entry block that only branches to the header}}
  spirv.mlir.loop {
    spirv.Branch ^latch
  ^header:
    spirv.Branch ^latch
  ^latch:
    spirv.Branch ^header
  ^merge:
    spirv.mlir.merge
  }
  spirv.Return
}

// -----

spirv.func @f() "None" {
  // expected-error @+1 {{needs its continue block, the last but one, to branch to the header}}
  spirv.mlir.loop {
    spirv.Branch ^header
  ^header:
    spirv.Branch ^latch
  ^latch:
    spirv.Branch ^merge
  ^merge:
    spirv.mlir.merge
  }
  spirv.Return
}

// -----

spirv.func @f() "None" {
  // expected-error @+1 {{goes back to its header only from the continue block}}
  spirv.mlir.loop {
    spirv.Branch ^header
  ^header:
    spirv.Branch ^body
  ^body:
    spirv.Branch ^header
  ^latch:
    spirv.Branch ^header
  ^merge:
    spirv.mlir.merge
  }
  spirv.Return
}

// RUN: opt --split-input-file

spirv.func @loop(%b: i1, %i: i32) -> i32 "Inline|Pure" {
  %0 = spirv.mlir.loop control(Unroll) -> i32 {
    spirv.Branch ^header(%i : i32)
  ^header(%n: i32):
    spirv.BranchConditional %b [5, 0], ^body, ^merge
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

spirv.func @selection(%b: i1) "None" {
  spirv.mlir.selection control(Flatten) {
    spirv.BranchConditional %b, ^then, ^merge
  ^then:
    spirv.Kill
  ^merge:
    spirv.mlir.merge
  }
  spirv.mlir.loop {
  }
  spirv.Return
}

// -----

spirv.func @switch(%i: i32) "None" {
  spirv.Switch %i : i32, [default: ^a(%i : i32), -1: ^a(%i : i32), 2: ^b]
^a(%n: i32):
  spirv.Switch %n : i32, [default: ^b]
^b:
  spirv.Unreachable
}

// -----

spirv.func @call(%i: i32) -> i32 "None" {
  %0 = spirv.FunctionCall @call(%i) : (i32) -> i32
  spirv.ReturnValue %0 : i32
}

// -----

spirv.func @tasks(%i: i32, %p: !spirv.ptr<i32, TaskPayloadWorkgroupEXT>) "None" {
  spirv.EXT.EmitMeshTasks %i, %i, %i, %p : i32, i32, i32, !spirv.ptr<i32, TaskPayloadWorkgroupEXT>
}

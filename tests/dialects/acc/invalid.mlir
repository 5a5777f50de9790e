// RUN: opt --split-input-file --verify-diagnostics

func.func @f(%i: i32, %n: index, %o: index) {
  // expected-error @+1 {{takes `num`, `dim` or `static` in a `gang` clause, not `}}
  acc.loop gang({size=%i : i32}) control(%x : index) = (%n : index) to (%o : index) step (%n : index) {
    acc.yield
  } attributes {independent = [#acc.device_type<none>]}
  return
}

// -----

func.func @f(%n: index, %o: index) {
  // expected-error @+1 {{is combined with `kernels`, `parallel` or `serial`, not `}}
  acc.loop combined(data) control(%x : index) = (%n : index) to (%o : index) step (%n : index) {
    acc.yield
  } attributes {independent = [#acc.device_type<none>]}
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @+1 {{needs an extent or an upper bound}}
  %s = acc.bounds lowerbound(%n : index)
  return
}

// -----

func.func @f(%a: memref<10xf32>) {
  // expected-error @+1 {{cannot be a part of an `}}
  acc.delete accPtr(%a : memref<10xf32>) {dataClause = #acc<data_clause acc_copy>}
  return
}

// -----

func.func @f(%a: memref<10xf32>) {
  // expected-error @+1 {{cannot have the modifiers `}}
  acc.detach accPtr(%a : memref<10xf32>) {modifiers = #acc<data_clause_modifier zero>}
  return
}

// -----

func.func @f(%p: !llvm.ptr) {
  // expected-error @+1 {{needs as its `varType` what}}
  %d = acc.copyin varPtr(%p : !llvm.ptr) varType(!llvm.ptr) -> !llvm.ptr
  return
}

// -----

func.func @f(%a: memref<10xf32>) {
  // expected-error @+1 {{needs memref<10xf32> on the device too}}
  %d = acc.cache varPtr(%a : memref<10xf32>)   -> !llvm.ptr
  return
}

// -----

func.func @f(%arg0: memref<10xf32>) {
  // expected-error @+1 {{needs a recipe}}
  %0 = acc.reduction varPtr(%arg0 : memref<10xf32>) -> memref<10xf32>
  return
}

// -----

func.func @f(%a: memref<10xf32>) {
  // expected-error @+1 {{needs @none to be an acc.private.recipe}}
  %d = acc.private varPtr(%a : memref<10xf32>) recipe(@none) -> memref<10xf32>
  return
}

// -----

func.func @f(%arg0: memref<10xf32>) {
  %0 = acc.cache varPtr(%arg0 : memref<10xf32>) -> memref<10xf32>
  // expected-error @+1 {{needs each of `data_clause_operands` to come from acc.copyin or acc.create or acc.deviceptr or acc.getdeviceptr or acc.present or acc.declare_device_resident or acc.declare_link}}
  acc.declare dataOperands(%0 : memref<10xf32>) {
  }
  return
}

// -----

acc.private.recipe @own : memref<10xf32> init {
^bb0(%x: memref<10xf32>):
  acc.yield %x : memref<10xf32>
} destroy {
^bb0(%x: memref<10xf32>):
  acc.terminator
}
func.func @f(%a: memref<10xf32>) {
  %d = acc.private varPtr(%a : memref<10xf32>) recipe(@own) -> memref<10xf32>
  // expected-error @+1 {{repeats one of `private_operands`}}
  acc.parallel private(%d, %d : memref<10xf32>, memref<10xf32>) {
    acc.yield
  }
  return
}

// -----

func.func @f(%i: i32) {
  // expected-error @+1 {{needs as many steps as bounds}}
  "acc.loop"(%i) <{operandSegmentSizes = array<i32: 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0>}> ({
    acc.yield
  }) : (i32) -> ()
  return
}

// -----

func.func @f(%n: index, %o: index) {
  // expected-error @+1 {{needs one `inclusiveUpperbound` for each bound}}
  acc.loop  control(%x : index) = (%n : index) to (%o : index) step (%n : index) {
    acc.yield
  } attributes {independent = [#acc.device_type<none>], inclusiveUpperbound = array<i1: true, true>}
  return
}

// -----

"func.func"() <{function_type = (memref<10xf32>, index, index) -> (), sym_name = "f"}> ({
^bb0(%arg0: memref<10xf32>, %arg1: index, %arg2: index):
  %0 = "acc.cache"(%arg0) <{dataClause = #acc<data_clause acc_cache>, implicit = true, modifiers = #acc<data_clause_modifier none>, operandSegmentSizes = array<i32: 1, 0, 0, 0>, structured = true, varType = f32}> : (memref<10xf32>) -> memref<10xf32>
  // expected-error @+1 {{needs a device for each `collapse`}}
  "acc.loop"(%0) <{auto_ = [#acc.device_type<none>], collapse = [2], collapseDeviceType = [], gang = [#acc.device_type<none>], operandSegmentSizes = array<i32: 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0>, worker = [#acc.device_type<none>]}> ({
    "scf.for"(%arg1, %arg2, %arg1) ({
    ^bb0(%arg3: index):
      "scf.for"(%arg1, %arg2, %arg1) ({
      ^bb0(%arg4: index):
        "scf.yield"() : () -> ()
      }) : (index, index, index) -> ()
      "scf.yield"() : () -> ()
    }) : (index, index, index) -> ()
    "acc.yield"() : () -> ()
  }) : (memref<10xf32>) -> ()
  "func.return"() : () -> ()
}) : () -> ()

// -----

func.func @f(%i: i32) {
  // expected-error @+1 {{needs a kind for each operand of `gang`}}
  "acc.loop"(%i) <{operandSegmentSizes = array<i32: 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0>}> ({
    acc.yield
  }) : (i32) -> ()
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{needs a body}}
  acc.loop {
  } attributes {independent = [#acc.device_type<none>]}
  return
}

// -----

func.func @f(%n: index, %o: index) {
  // expected-error @+1 {{is unstructured, so it has no induction variables}}
  acc.loop  control(%x : index) = (%n : index) to (%o : index) step (%n : index) {
    acc.yield
  } attributes {independent = [#acc.device_type<none>], unstructured}
  return
}

// -----

func.func @f(%n: index, %o: index) {
  // expected-error @+1 {{may run no iteration, so it cannot give results}}
  %r = acc.loop control(%x : index) = (%n : index) to (%o : index) step (%n : index) {
    acc.yield
  } (i32) attributes {independent = [#acc.device_type<none>]}
  return
}

// -----

func.func @f(%n: index, %o: index) {
  // expected-error @+1 {{takes only one of `auto_`, `independent` and `seq` for `}}
  acc.loop  control(%x : index) = (%n : index) to (%o : index) step (%n : index) {
    acc.yield
  } attributes {independent = [#acc.device_type<none>], seq = [#acc.device_type<none>]}
  return
}

// -----

func.func @f(%arg0: i32) {
  // expected-error @+1 {{needs `auto_`, `independent` or `seq`}}
  %0 = acc.loop {
    acc.yield %arg0 : i32
  }(i32) attributes {gang = [#acc.device_type<none>], unstructured}
  return
}

// -----

func.func @f(%n: index, %o: index) {
  // expected-error @+1 {{cannot have `gang`, `worker` or `vector` with `seq`}}
  acc.loop gang control(%x : index) = (%n : index) to (%o : index) step (%n : index) {
    acc.yield
  } attributes {seq = [#acc.device_type<none>]}
  return
}

// -----

func.func @f(%n: index, %o: index) {
  // expected-error @+1 {{collapses loops that stand side by side}}
  acc.loop {
    scf.for %x = %n to %o step %n {
    }
    scf.for %y = %n to %o step %n {
    }
    acc.yield
  } attributes {independent = [#acc.device_type<none>], collapse = [2], collapseDeviceType = [#acc.device_type<none>]}
  return
}

// -----

"func.func"() <{function_type = (memref<10xf32>, f64, f64) -> (), sym_name = "f"}> ({
^bb0(%arg0: memref<10xf32>, %arg1: f64, %arg2: f64):
  %0 = "acc.cache"(%arg0) <{dataClause = #acc<data_clause acc_cache>, implicit = false, modifiers = #acc<data_clause_modifier none>, operandSegmentSizes = array<i32: 1, 0, 0, 0>, structured = true, varType = f32}> : (memref<10xf32>) -> memref<10xf32>
  // expected-error @+1 {{has no induction variables, so it must hold a nest of}}
  "acc.loop"(%0) <{auto_ = [#acc.device_type<none>], collapse = [8], collapseDeviceType = [#acc.device_type<none>], gang = [#acc.device_type<none>], operandSegmentSizes = array<i32: 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0>, worker = [#acc.device_type<none>]}> ({
    "scf.for"(%arg1, %arg2, %arg1) ({
    ^bb0(%arg3: f64):
      "scf.for"(%arg1, %arg2, %arg1) ({
      ^bb0(%arg4: f64):
        "scf.yield"() : () -> ()
      }) : (f64, f64, f64) -> ()
      "scf.yield"() : () -> ()
    }) : (f64, f64, f64) -> ()
    "acc.yield"() : () -> ()
  }) : (memref<10xf32>) -> ()
  "func.return"() : () -> ()
}) : () -> ()

// -----

"func.func"() <{function_type = () -> (), sym_name = "f"}> ({
  // expected-error @+1 {{needs an operand or a `defaultAttr`}}
  "acc.data"() <{operandSegmentSizes = array<i32: 0, 0, 0, 0>}> ({
    "acc.terminator"() : () -> ()
  }) : () -> ()
  "func.return"() : () -> ()
}) : () -> ()

// -----

func.func @f(%i: i32) {
  // expected-error @+1 {{has `async` both with and without an operand}}
  acc.wait async(%i : i32) attributes {async}
  return
}

// -----

func.func @f(%i: i32) {
  // expected-error @+1 {{has a `wait_devnum`, but no queues to wait for}}
  acc.wait wait_devnum(%i : i32)
  return
}

// -----

func.func @f(%i: i32, %a: memref<10xf32>) {
  // expected-error @+1 {{has `wait` both with and without operands}}
  acc.exit_data wait(%i : i32) dataOperands(%a : memref<10xf32>) attributes {wait}
  return
}

// -----

func.func @f(%arg0: f64) {
  %0 = acc.loop {
    // expected-error @+1 {{cannot stand in a region that runs on the device}}
    acc.init
    acc.yield %arg0 : f64
  }(f64) attributes {independent = [#acc.device_type<none>], unstructured}
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{needs `default_async`, `device_num` or `device_type`}}
  acc.set
  return
}

// -----

func.func @f(%n: index, %o: index) {
  // expected-error @+1 {{has `nvidia` twice in `gang`}}
  acc.loop  control(%x : index) = (%n : index) to (%o : index) step (%n : index) {
    acc.yield
  } attributes {independent = [#acc.device_type<none>], gang = [#acc.device_type<nvidia>, #acc.device_type<nvidia>]}
  return
}

// -----

"func.func"() <{function_type = (memref<10xf32>, i1, i32, index, i32, i32) -> (), sym_name = "f"}> ({
^bb0(%arg0: memref<10xf32>, %arg1: i1, %arg2: i32, %arg3: index, %arg4: i32, %arg5: i32):
  %0 = "acc.update_device"(%arg0) <{dataClause = #acc<data_clause acc_update_device>, implicit = false, modifiers = #acc<data_clause_modifier none>, operandSegmentSizes = array<i32: 1, 0, 0, 0>, structured = true, varType = f32}> : (memref<10xf32>) -> memref<10xf32>
  // expected-error @+1 {{needs a device for each of `}}
  "acc.update"(%arg1, %arg2, %arg3, %arg2, %arg4, %arg5, %0) <{asyncOperandsDeviceType = [#acc.device_type<none>, #acc.device_type<nvidia>, #acc.device_type<none>, #acc.device_type<nvidia>], hasWaitDevnum = [true, false], ifPresent, operandSegmentSizes = array<i32: 1, 2, 3, 1>, waitOnly = [#acc.device_type<radeon>], waitOperandsDeviceType = [#acc.device_type<none>, #acc.device_type<nvidia>], waitOperandsSegments = array<i32: 2, 1>}> : (i1, i32, index, i32, i32, i32, memref<10xf32>) -> ()
  "func.return"() : () -> ()
}) : () -> ()

// -----

func.func @f(%i: i32) {
  // expected-error @+1 {{takes at most 3 of `numGangs` for a device}}
  acc.parallel num_gangs({%i : i32, %i : i32, %i : i32, %i : i32}) {
    acc.yield
  }
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{has segments that do not add up to `}}
  acc.parallel {
    acc.yield
  } attributes {numGangsSegments = array<i32: 2>}
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{needs a device for each segment of `}}
  acc.parallel {
    acc.yield
  } attributes {numGangsDeviceType = [#acc.device_type<nvidia>]}
  return
}

// -----

func.func @f(%i: i32) {
  // expected-error @+1 {{has both `asyncOnly` and operands for `none`}}
  acc.parallel async(%i : i32) {
    acc.yield
  } attributes {asyncOnly = [#acc.device_type<none>]}
  return
}

// -----

// expected-error @+1 {{needs its `destroy` region to take 1 of memref<10xf32> first}}
acc.private.recipe @own : memref<10xf32> init {
^bb0(%arg0: memref<10xf32>):
  acc.yield %arg0 : memref<10xf32>
} destroy {
^bb0(%arg0: memref<1xf32>):
  acc.terminator
}
func.func @f(%arg0: memref<10xf32>) {
  %0 = acc.private varPtr(%arg0 : memref<10xf32>) recipe(@own) -> memref<10xf32>
  acc.parallel private(%0 : memref<10xf32>) {
    acc.yield
  }
  return
}

// -----

// expected-error @+1 {{needs its `copy` region to take the original and the copy}}
acc.firstprivate.recipe @r : memref<10xf32> init {
^bb0(%x: memref<10xf32>):
  acc.yield %x : memref<10xf32>
} copy {
^bb0(%x: memref<10xf32>):
  acc.yield %x : memref<10xf32>
}

// -----

// expected-error @+1 {{needs its `combiner` region to yield one}}
acc.reduction.recipe @r : memref<10xf32> reduction_operator <add> init {
^bb0(%x: memref<10xf32>):
  acc.yield %x : memref<10xf32>
} combiner {
^bb0(%x: memref<10xf32>, %y: memref<10xf32>):
  acc.yield
}

// -----

// expected-error @+1 {{cannot be both `gang` and `vector` for `none`}}
acc.routine @r func(@g) gang vector

// -----

// expected-error @+1 {{has a level of parallelism for all devices, so it takes none for a particular one}}
acc.routine @r func(@g) gang vector([#acc.device_type<nvidia>])

// -----

func.func @f(%arg0: i1, %arg1: memref<i32>, %arg2: i8) {
  // expected-error @+1 {{cannot keep i8 in memref<i32>}}
  acc.atomic.write if(%arg0) %arg1 = %arg2 : memref<i32>, i8
  return
}

// -----

"func.func"() <{function_type = (i1, memref<i32>, memref<i32>) -> (), sym_name = "f"}> ({
^bb0(%arg0: i1, %arg1: memref<i32>, %arg2: memref<i32>):
  "acc.atomic.capture"(%arg0) ({
    // expected-error @+1 {{reads and writes the same location}}
    "acc.atomic.read"(%arg1, %arg1) <{element_type = i32}> : (memref<i32>, memref<i32>) -> ()
    "acc.atomic.update"(%arg2) ({
    ^bb0(%arg3: i32):
      "acc.yield"(%arg3) : (i32) -> ()
    }) : (memref<i32>) -> ()
    "acc.terminator"() : () -> ()
  }) : (i1) -> ()
  "func.return"() : () -> ()
}) : () -> ()

// -----

func.func @f(%arg0: i1, %arg1: memref<i32>, %arg2: memref<i32>) {
  // expected-error @+1 {{needs two atomic operations and a terminator in its region}}
  acc.atomic.capture if(%arg0) {
    acc.atomic.update %arg2 : memref<i32> {
    ^bb0(%arg3: i32):
      acc.yield %arg3 : i32
    }
  }
  return
}

// -----

"func.func"() <{function_type = (i1, memref<i32>, memref<i32>) -> (), sym_name = "f"}> ({
^bb0(%arg0: i1, %arg1: memref<i32>, %arg2: memref<i32>):
  "acc.atomic.capture"(%arg0) ({
    // expected-error @+1 {{must access the same location as the other operation of the capture}}
    "acc.atomic.read"(%arg2, %arg1) <{element_type = i32}> : (memref<i32>, memref<i32>) -> ()
    "acc.atomic.update"(%arg1) ({
    ^bb0(%arg3: i32):
      "acc.yield"(%arg3) : (i32) -> ()
    }) : (memref<i32>) -> ()
    "acc.terminator"() : () -> ()
  }) : (i1) -> ()
  "func.return"() : () -> ()
}) : () -> ()

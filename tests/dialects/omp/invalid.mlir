// RUN: opt --split-input-file --verify-diagnostics

func.func @f(%p: !llvm.ptr) {
  // expected-error @+1 {{needs one type for each variable of `}}
  omp.task private(@none %p -> %x : !llvm.ptr, i32) {
    omp.terminator
  }
  return
}

// -----

func.func @f(%i: i32) {
  // expected-error @+1 {{takes one modifier of its schedule, and then `simd`}}
  omp.wsloop schedule(static, simd, monotonic) {
    omp.loop_nest (%iv) : i32 = (%i) to (%i) step (%i) {
      omp.yield
    }
  }
  return
}

// -----

func.func @f(%m: memref<i32>, %i: i32) {
  // expected-error @+1 {{has no hint `often`}}
  omp.atomic.write %m = %i hint(often) : memref<i32>, i32
  return
}

// -----

func.func @f(%q: !llvm.ptr, %p: !llvm.ptr) {
  // expected-error @+1 {{needs an index for each member}}
  %r = omp.map.info var_ptr(%q : !llvm.ptr, f32) map_clauses(to) capture(ByCopy) members(%p : [] : !llvm.ptr) -> !llvm.ptr
  return
}

// -----

func.func @f(%arg0: bf16, %arg1: bf16) {
  omp.wsloop schedule(auto, none, simd) {
    // expected-error @+1 {{needs bounds and a step for each of its variables}}
    omp.loop_nest (%arg2, %arg3) : bf16 = (%arg0, %arg0) to (%arg1, %arg1) inclusive step (%arg0) collapse(2) tiles(4, 8) {
      omp.yield
    }
  }
  return
}

// -----

func.func @f(%p: !llvm.ptr, %i: i32) {
  // expected-error @+1 {{repeats a variable in `}}
  omp.simd nontemporal(%p, %p : !llvm.ptr, !llvm.ptr) {
    omp.loop_nest (%iv) : i32 = (%i) to (%i) step (%i) {
      omp.yield
    }
  }
  return
}

// -----

"func.func"() <{function_type = (!llvm.ptr, memref<i32>) -> (), sym_name = "f"}> ({
^bb0(%arg0: !llvm.ptr, %arg1: memref<i32>):
  %0 = "omp.map.info"(%arg0) <{map_capture_type = #omp<variable_capture_kind(ByRef)>, map_type = #omp<clause_map_flags to>, operandSegmentSizes = array<i32: 1, 0, 0, 0>, partial_map = false, var_type = i32}> : (!llvm.ptr) -> !llvm.ptr
  // expected-error @+1 {{needs one of `depend_kinds` for each of `depend_vars`}}
  "omp.target_enter_data"(%arg0, %arg1, %0) <{nowait, operandSegmentSizes = array<i32: 2, 0, 0, 1>}> : (!llvm.ptr, memref<i32>, !llvm.ptr) -> ()
  "func.return"() : () -> ()
}) : () -> ()

// -----

omp.declare_reduction @sum : f32 init {
^bb0(%x: f32):
  omp.yield(%x : f32)
} combiner {
^bb0(%x: f32, %y: f32):
  omp.yield(%y : f32)
} atomic {
^bb0(%x: !llvm.ptr, %y: !llvm.ptr):
  omp.yield
}
func.func @f(%p: !llvm.ptr) {
  // expected-error @+1 {{block arguments for its clauses}}
  "omp.parallel"(%p) <{operandSegmentSizes = array<i32: 0, 0, 0, 0, 0, 1>, reduction_syms = [@sum]}> ({
    omp.terminator
  }) : (!llvm.ptr) -> ()
  return
}

// -----

func.func @f(%p: !llvm.ptr) {
  // expected-error @+1 {{needs an allocator for each variable of `allocate`}}
  "omp.parallel"(%p) <{operandSegmentSizes = array<i32: 1, 0, 0, 0, 0, 0>}> ({
    omp.terminator
  }) : (!llvm.ptr) -> ()
  return
}

// -----

omp.declare_reduction @sum : f32 init {
^bb0(%x: f32):
  omp.yield(%x : f32)
} combiner {
^bb0(%x: f32, %y: f32):
  omp.yield(%y : f32)
} atomic {
^bb0(%x: !llvm.ptr, %y: !llvm.ptr):
  omp.yield
}
func.func @f(%p: !llvm.ptr) {
  // expected-error @+1 {{needs one of `reduction_byref` for each variable}}
  "omp.parallel"(%p) <{operandSegmentSizes = array<i32: 0, 0, 0, 0, 0, 1>, reduction_syms = [@sum], reduction_byref = array<i1: true, true>}> ({
  ^bb0(%x: !llvm.ptr):
    omp.terminator
  }) : (!llvm.ptr) -> ()
  return
}

// -----

// expected-error @+1 {{cannot be both contended and uncontended}}
omp.critical.declare @lock hint(uncontended, contended)
func.func @f() {
  omp.critical(@lock) {
    omp.terminator
  }
  return
}

// -----

// expected-error @+1 {{cannot be both speculative and nonspeculative}}
omp.critical.declare @lock hint(nonspeculative, speculative)
func.func @f() {
  omp.critical(@lock) {
  }
  return
}

// -----

func.func @f(%q: !llvm.ptr) {
  // expected-error @+1 {{to be an omp.declare_reduction}}
  omp.parallel reduction(@none %q -> %y : !llvm.ptr) {
    omp.terminator
  }
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{needs a map index for each private variable}}
  omp.target {
    omp.terminator
  } {private_maps = array<i64: 0>}
  return
}

// -----

func.func @f(%q: !llvm.ptr) {
  // expected-error @+1 {{needs @none to be an omp.private}}
  omp.parallel private(@none %q -> %y : !llvm.ptr) {
    omp.terminator
  }
  return
}

// -----

omp.private {type = private} @own : i32 dealloc {
^bb0(%x: !llvm.ptr):
  omp.yield
}
func.func @f(%m: memref<i32>) {
  // expected-error @+1 {{needs a !llvm.ptr for @own}}
  omp.parallel private(@own %m -> %y : memref<i32>) {
    omp.terminator
  }
  return
}

// -----

omp.private {type = firstprivate} @first : i32 copy {
^bb0(%x: !llvm.ptr, %y: !llvm.ptr):
  omp.yield(%y : !llvm.ptr)
}
func.func @f(%p: !llvm.ptr, %i: i32) {
  // expected-error @+1 {{takes no firstprivate variable}}
  omp.simd private(@first %p -> %x : !llvm.ptr) {
    omp.loop_nest (%iv) : i32 = (%i) to (%i) step (%i) {
      omp.yield
    }
  }
  return
}

// -----

func.func @f(%p: !llvm.ptr) {
  // expected-error @+1 {{needs @none to be a function}}
  omp.single copyprivate(%p -> @none : !llvm.ptr) {
    omp.terminator
  }
  return
}

// -----

func.func private @copy(!llvm.ptr)
func.func @f(%p: !llvm.ptr) {
  // expected-error @+1 {{needs @copy to take two of !llvm.ptr}}
  omp.single copyprivate(%p -> @copy : !llvm.ptr) {
    omp.terminator
  }
  return
}

// -----

func.func @f(%i: i32) {
  // expected-error @+1 {{holds at most one omp.distribute}}
  omp.parallel {
    omp.distribute {
      omp.loop_nest (%iv) : i32 = (%i) to (%i) step (%i) {
        omp.yield
      }
    }
    omp.distribute {
      omp.loop_nest (%iv) : i32 = (%i) to (%i) step (%i) {
        omp.yield
      }
    }
    omp.terminator
  } {omp.composite}
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{is marked `omp.composite` exactly when it holds an omp.distribute}}
  omp.parallel {
    omp.terminator
  } {omp.composite}
  return
}

// -----

func.func @f(%i: i32) {
  // expected-error @+1 {{is composite, so it holds no construct beside its omp.distribute}}
  omp.parallel {
    omp.barrier
    omp.distribute {
      omp.loop_nest (%iv) : i32 = (%i) to (%i) step (%i) {
        omp.yield
      }
    }
    omp.terminator
  } {omp.composite}
  return
}

// -----

func.func @f() {
  omp.target ompx_bare {
    omp.teams {
      // expected-error @+1 {{must stand directly in an omp.target, or outside every construct}}
      omp.teams {
        omp.terminator
      }
      omp.terminator
    }
    omp.terminator
  }
  return
}

// -----

func.func @f(%i: i32, %l: i64) {
  // expected-error @+1 {{needs an upper number of teams, of the lower one's type}}
  omp.teams num_teams(%i : i32 to %l : i64) {
    omp.terminator
  }
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{holds nothing but omp.section and omp.terminator}}
  omp.sections {
    omp.section {
      omp.cancel cancellation_construct_type(sections)
      omp.terminator
    }
    acc.init
    omp.terminator
  }
  return
}

// -----

func.func @f() {
  omp.teams {
    // expected-error @+1 {{needs exactly one omp.terminator}}
    omp.workdistribute {
      omp.flush
    }
    omp.terminator
  }
  return
}

// -----

func.func @f() {
  omp.teams {
    // expected-error @+1 {{cannot hold an omp.barrier}}
    omp.workdistribute {
      omp.barrier
      omp.terminator
    }
    omp.terminator
  }
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{must stand directly in an omp.teams}}
  omp.workdistribute {
    omp.terminator
  }
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{to be an omp.critical.declare}}
  omp.critical(@none) {
    omp.terminator
  }
  return
}

// -----

func.func @f(%i: i32, %l: i64) {
  omp.simd {
    omp.loop_nest (%iv) : i32 = (%i) to (%i) step (%i) {
      // expected-error @+1 {{must stand in an omp.wsloop whose `ordered` clause counts loops}}
      omp.ordered depend_type(dependsink) depend_vec(%l : i64) {doacross_num_loops = 1 : i64}
      omp.yield
    }
  }
  return
}

// -----

func.func @f(%arg0: i32, %arg1: i64) {
  omp.wsloop ordered(1) {
    omp.loop_nest (%arg2) : i32 = (%arg0) to (%arg0) step (%arg0) {
      // expected-error @+1 {{needs a `doacross_num_loops` of}}
      omp.ordered depend_type(dependsink) depend_vec(%arg1 : i64)
      omp.yield
    }
  }
  return
}

// -----

func.func @f(%arg0: i32) {
  omp.wsloop {
    omp.loop_nest (%arg1) : i32 = (%arg0) to (%arg0) step (%arg0) {
      // expected-error @+1 {{needs an omp.simd, or an omp.wsloop with `ordered(0)`}}
      omp.ordered.region {
        omp.terminator
      }
      omp.yield
    }
  }
  return
}

// -----

func.func @f(%arg0: memref<i32>, %arg1: i32) {
  // expected-error @+1 {{cannot have the order `}}
  omp.atomic.write %arg0 = %arg1 memory_order(acq_rel) : memref<i32>, i32
}

// -----

func.func @f(%m2: memref<i32>, %m: memref<i32>) {
  // expected-error @+1 {{` itself, not on what it holds}}
  omp.atomic.capture {
    omp.atomic.read %m2 = %m hint(none) : memref<i32>, memref<i32>, i32
    omp.atomic.update %m : memref<i32> {
    ^bb0(%x: i32):
      omp.yield(%x : i32)
    }
  }
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{must stand in the construct that is cancelled}}
  omp.cancel cancellation_construct_type(loop)
  return
}

// -----

func.func @f(%arg0: i1) {
  omp.parallel {
    // expected-error @+1 {{does not stand directly in a construct of the kind `}}
    omp.cancel cancellation_construct_type(loop) if(%arg0)
    omp.terminator
  }
  return
}

// -----

func.func @f(%i: i32) {
  omp.wsloop nowait {
    omp.loop_nest (%iv) : i32 = (%i) to (%i) step (%i) {
      // expected-error @+1 {{cannot cancel a construct with `}}
      omp.cancel cancellation_construct_type(loop)
      omp.yield
    }
  }
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @+1 {{needs an extent or an upper bound}}
  %r = omp.map.bounds lower_bound(%n : index)
  return
}

// -----

func.func @f(%arg0: !llvm.ptr) {
  %0 = omp.map.info var_ptr(%arg0 : !llvm.ptr, i32) map_clauses(from) capture(ByRef) -> !llvm.ptr
  // expected-error @+1 {{` to come from an omp.map.info}}
  omp.target_data map_entries(%arg0 : !llvm.ptr) {
    omp.terminator
  }
  return
}

// -----

func.func @f(%q: !llvm.ptr) {
  // expected-error @+1 {{to be an omp.declare_mapper}}
  %r = omp.map.info var_ptr(%q : !llvm.ptr, f32) map_clauses(to) capture(ByCopy) mapper(@none) -> !llvm.ptr
  return
}

// -----

omp.declare_mapper @m : i32 {
^bb0(%x: !llvm.ptr):
  // expected-error @+1 {{cannot have a block argument among its `map_entries`}}
  omp.declare_mapper.info map_entries(%x : !llvm.ptr)
}

// -----

func.func @f(%arg0: !llvm.ptr, %arg1: i32) {
  %0 = omp.map.info var_ptr(%arg0 : !llvm.ptr, i32) map_clauses(always) capture(ByRef) -> !llvm.ptr
  // expected-error @+1 {{cannot map a variable with `}}
  omp.target_update map_entries(%0 : !llvm.ptr)
  return
}

// -----

func.func @f(%arg0: !llvm.ptr, %arg1: i32) {
  %0 = omp.map.info var_ptr(%arg0 : !llvm.ptr, i32) map_clauses(tofrom) capture(ByRef) -> !llvm.ptr
  // expected-error @+1 {{copies each variable either `to` or `from` the device}}
  omp.target_update device(%arg1 : i32) map_entries(%0 : !llvm.ptr)
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{needs `map_entries`, `use_device_addr` or `use_device_ptr`}}
  omp.target_data {
    omp.terminator
  }
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{needs a map index for each private variable}}
  omp.target {
    omp.terminator
  } {private_maps = array<i64: 0>}
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{holds at most one omp.teams}}
  omp.target {
    omp.teams {
      omp.terminator
    }
    omp.teams {
      omp.terminator
    }
    omp.terminator
  }
  return
}

// -----

func.func @f(%i: i32) {
  // expected-error @+1 {{uses for something other than the launch's size}}
  omp.target host_eval(%i -> %x : i32) {
    omp.parallel num_threads(%x : i32) {
      omp.wsloop {
        omp.loop_nest (%iv) : i32 = (%x) to (%x) step (%x) {
          omp.yield
        }
      }
      omp.terminator
    }
    omp.terminator
  }
  return
}

// -----

// expected-error @+1 {{needs its `init` region to take 1 of f16}}
omp.declare_reduction @sum : f16 init {
^bb0(%arg0: f32):
  omp.yield(%arg0 : f32)
} combiner {
^bb0(%arg0: f32, %arg1: f32):
  omp.yield(%arg1 : f32)
}
func.func @f(%arg0: !llvm.ptr) {
  omp.sections nowait reduction(@sum %arg0 -> %arg1 : !llvm.ptr) {
    omp.section {
    ^bb0(%arg2: !llvm.ptr):
      omp.terminator
    }
    omp.terminator
  }
  return
}

// -----

// expected-error @+1 {{` region to yield one}}
omp.declare_reduction @r : f32 init {
^bb0(%x: f32):
  omp.yield
} combiner {
}

// -----

// expected-error @+1 {{needs its `atomic` region to take pointers to}}
omp.declare_reduction @sum : f32 init {
^bb0(%x: f32):
  omp.yield(%x : f32)
} combiner {
^bb0(%x: f32, %y: f32):
  omp.yield(%y : f32)
} atomic {
^bb0(%x: memref<i32>, %y: memref<i32>):
  omp.yield
}

// -----

omp.private {type = private} @p : i32 dealloc {
^bb0(%x: i32):
  // expected-error @+1 {{must be an omp.yield of}}
  omp.terminator
}

// -----

// expected-error @+1 {{needs all of its regions to take}}
omp.private {type = private} @p : i32 init {
^bb0(%x: i32, %y: f32):
  omp.yield(%x : i32)
}

// -----

// expected-error @+1 {{has a `copy` region exactly when it is firstprivate}}
omp.private {type = private} @first : i32 init {
^bb0(%arg0: !llvm.ptr, %arg1: !llvm.ptr):
  omp.yield(%arg1 : !llvm.ptr)
} copy {
^bb0(%arg0: !llvm.ptr, %arg1: !llvm.ptr):
  omp.yield(%arg1 : !llvm.ptr)
} dealloc {
^bb0(%arg0: !llvm.ptr):
  omp.yield
}

// -----

// expected-error @+1 {{must end in an omp.declare_mapper.info}}
omp.declare_mapper @m : i32 {
  omp.terminator
}

// -----

"func.func"() <{function_type = (!llvm.ptr, i64) -> (), sym_name = "f"}> ({
^bb0(%arg0: !llvm.ptr, %arg1: i64):
  %0 = "omp.threadprivate"(%arg0) : (!llvm.ptr) -> !llvm.ptr
  // expected-error @+1 {{needs an alignment that is a power of two}}
  "omp.allocate_dir"(%arg0, %arg1) <{align = 9 : i64, operandSegmentSizes = array<i32: 1, 1>}> : (!llvm.ptr, i64) -> ()
  "func.return"() : () -> ()
}) : () -> ()

// -----

func.func @f(%arg0: i32) {
  // expected-error @+1 {{must hold exactly one operation}}
  omp.wsloop ordered(0) {
    omp.barrier
    omp.loop_nest (%arg1) : i32 = (%arg0) to (%arg0) step (%arg0) {
      omp.ordered.region {
        omp.terminator
      }
      omp.yield
    }
  }
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{must hold an omp.loop_nest or another wrapper}}
  omp.wsloop {
    omp.barrier
  }
  return
}

// -----

func.func @f(%i: i32) {
  // expected-error @+1 {{cannot be combined with another wrapper}}
  omp.loop {
    omp.simd {
      omp.loop_nest (%iv) : i32 = (%i) to (%i) step (%i) {
        omp.yield
      }
    } {omp.composite}
  }
  return
}

// -----

func.func @f(%arg0: i32) {
  omp.parallel {
    // expected-error @+1 {{wraps an omp.wsloop only in a composite omp.parallel}}
    omp.distribute {
      omp.wsloop {
        omp.simd {
          omp.loop_nest (%arg1) : i32 = (%arg0) to (%arg0) step (%arg0) {
            omp.yield
          }
        } {omp.composite}
      } {omp.composite}
    } {omp.composite}
    omp.terminator
  }
  return
}

// -----

func.func @f(%arg0: i32) {
  omp.parallel {
    omp.wsloop {
      // expected-error @+1 {{cannot wrap an omp.simd}}
      omp.simd {
        omp.simd {
          omp.loop_nest (%arg1) : i32 = (%arg0) to (%arg0) step (%arg0) {
            omp.yield
          }
        } {omp.composite}
      } {omp.composite}
    } {omp.composite}
    omp.terminator
  } {omp.composite}
  return
}

// -----

func.func @f(%arg0: i1, %arg1: i32) {
  omp.taskloop final(%arg0) nogroup num_tasks(%arg1: i32) {
    // expected-error @+1 {{is marked `omp.composite` exactly when it is one of several wrappers}}
    omp.simd {
      omp.loop_nest (%arg2) : i32 = (%arg1) to (%arg1) step (%arg1) {
        omp.yield
      }
    }
  } {omp.composite}
  return
}

// -----

func.func @f() {
  omp.wsloop {
    // expected-error @+1 {{needs at least one loop}}
    "omp.loop_nest"() ({
      omp.yield
    }) : () -> ()
  }
  return
}

// -----

func.func @f(%i: i32) {
  omp.wsloop {
    // expected-error @+1 {{collapses more loops than it has}}
    omp.loop_nest (%iv) : i32 = (%i) to (%i) step (%i) collapse(2) {
      omp.yield
    }
  }
  return
}

// -----

func.func @f(%i: i32) {
  omp.wsloop {
    // expected-error @+1 {{tiles more loops than it has}}
    omp.loop_nest (%x) : i32 = (%i) to (%i) step (%i) tiles(2, 2) {
      omp.yield
    }
  }
  return
}

// -----

func.func @f(%i: i32) {
  // expected-error @+1 {{must stand directly in a loop wrapper}}
  omp.loop_nest (%iv) : i32 = (%i) to (%i) step (%i) {
    omp.yield
  }
  return
}

// -----

func.func @f(%i: i32) {
  // expected-error @+1 {{has a `simdlen` above its `safelen`}}
  omp.simd safelen(2) simdlen(4) {
    omp.loop_nest (%iv) : i32 = (%i) to (%i) step (%i) {
      omp.yield
    }
  }
  return
}

// -----

func.func @f(%p: !llvm.ptr, %i: i32) {
  // expected-error @+1 {{needs alignments above zero}}
  omp.simd aligned(%p : !llvm.ptr -> 0 : i64) {
    omp.loop_nest (%iv) : i32 = (%i) to (%i) step (%i) {
      omp.yield
    }
  }
  return
}

// -----

func.func @f(%arg0: i32) {
  // expected-error @+1 {{needs `dist_schedule_static` for a chunk size}}
  omp.distribute dist_schedule_chunk_size(%arg0 : i32) order(concurrent) {
    omp.loop_nest (%arg1) : i32 = (%arg0) to (%arg0) step (%arg0) {
      omp.yield
    }
  }
  return
}

// -----

omp.declare_reduction @sum : f32 init {
^bb0(%x: f32):
  omp.yield(%x : f32)
} combiner {
^bb0(%x: f32, %y: f32):
  omp.yield(%y : f32)
} atomic {
^bb0(%x: !llvm.ptr, %y: !llvm.ptr):
  omp.yield
}
func.func @f(%q: !llvm.ptr, %i: i32) {
  // expected-error @+1 {{cannot have both `reduction` and `nogroup`}}
  omp.taskloop nogroup reduction(@sum %q -> %y : !llvm.ptr) {
    omp.loop_nest (%iv) : i32 = (%i) to (%i) step (%i) {
      omp.yield
    }
  }
  return
}

// -----

omp.declare_reduction @sum : f32 init {
^bb0(%x: f32):
  omp.yield(%x : f32)
} combiner {
^bb0(%x: f32, %y: f32):
  omp.yield(%y : f32)
} atomic {
^bb0(%x: !llvm.ptr, %y: !llvm.ptr):
  omp.yield
}
func.func @f(%q: !llvm.ptr, %i: i32) {
  // expected-error @+1 {{has a variable in both `reduction` and `in_reduction`}}
  omp.taskloop in_reduction(@sum %q -> %x : !llvm.ptr) reduction(@sum %q -> %y : !llvm.ptr) {
    omp.loop_nest (%iv) : i32 = (%i) to (%i) step (%i) {
      omp.yield
    }
  }
  return
}

// -----

func.func @f(%i: i32) {
  // expected-error @+1 {{cannot have both `grainsize` and `num_tasks`}}
  omp.taskloop grainsize(%i : i32) num_tasks(%i : i32) {
    omp.loop_nest (%iv) : i32 = (%i) to (%i) step (%i) {
      omp.yield
    }
  }
  return
}

// -----

func.func @f(%arg0: i32) {
  omp.single nowait {
    // expected-error @+1 {{must stand in an omp.workshare}}
    omp.workshare.loop_wrapper {
      omp.loop_nest (%arg1) : i32 = (%arg0) to (%arg0) step (%arg0) {
        omp.yield
      }
    }
    omp.terminator
  }
  return
}

// -----

func.func @f(%i: i32) {
  omp.wsloop {
    omp.loop_nest (%iv) : i32 = (%i) to (%i) step (%i) {
      // expected-error @+1 {{is either inclusive or exclusive}}
      omp.scan
      omp.yield
    }
  }
  return
}

// -----

"omp.declare_reduction"() <{sym_name = "sum", type = f32}> ({
}, {
^bb0(%arg6: f32):
  "omp.yield"(%arg6) : (f32) -> ()
}, {
^bb0(%arg4: f32, %arg5: f32):
  "omp.yield"(%arg5) : (f32) -> ()
}, {
}, {
}, {
}) : () -> ()
"func.func"() <{function_type = (!llvm.ptr, i32) -> (), sym_name = "f"}> ({
^bb0(%arg0: !llvm.ptr, %arg1: i32):
  "omp.wsloop"(%arg0) <{operandSegmentSizes = array<i32: 0, 0, 0, 0, 0, 1, 0>, reduction_byref = array<i1: false>, reduction_syms = [@sum]}> ({
  ^bb0(%arg2: !llvm.ptr):
    "omp.loop_nest"(%arg1, %arg1, %arg1) ({
    ^bb0(%arg3: i32):
      // expected-error @+1 {{must stand in an omp.wsloop or omp.simd with an `inscan` reduction}}
      "omp.scan"(%arg2) <{operandSegmentSizes = array<i32: 1, 0>}> : (!llvm.ptr) -> ()
      "omp.yield"() : () -> ()
    }) : (i32, i32, i32) -> ()
  }) : (!llvm.ptr) -> ()
  "func.return"() : () -> ()
}) : () -> ()

// -----

func.func @f(%i: i32) {
  // expected-error @+1 {{stands for more than one loop}}
  %h = omp.new_cli
  omp.canonical_loop(%h) %x : i32 in range(%i) {
    acc.terminator
  }
  omp.tile (%h) <- (%h) sizes(%i : i32)
  return
}

// -----

func.func @f(%arg0: i32, %arg1: i32) {
  // expected-error @+1 {{is transformed more than once}}
  %canonloop = omp.new_cli
  %canonloop_d1 = omp.new_cli
  %grid1 = omp.new_cli
  %grid2 = omp.new_cli
  %intratile1 = omp.new_cli
  %intratile2 = omp.new_cli
  omp.canonical_loop(%canonloop) %iv : i32 in range(%arg0) {
    omp.canonical_loop(%canonloop_d1) %iv_d1 : i32 in range(%arg1) {
      omp.terminator
    }
    omp.terminator
  }
  omp.tile (%grid1, %grid2, %intratile1, %intratile2) <- (%canonloop, %canonloop_d1) sizes(%arg0, %arg1 : i32, i32)
  omp.tile (%grid1, %grid2, %intratile1, %intratile2) <- (%canonloop, %canonloop_d1) sizes(%arg0, %arg1 : i32, i32)
  omp.unroll_heuristic(%intratile2)
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{is transformed, but stands for no loop}}
  %h = omp.new_cli
  omp.unroll_heuristic(%h)
  return
}

// -----

func.func @f(%i: i32) {
  // expected-error @+1 {{needs one block argument, of}}
  "omp.canonical_loop"(%i) ({
    omp.terminator
  }) : (i32) -> ()
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{needs a loop to tile}}
  "omp.tile"() <{operandSegmentSizes = array<i32: 0, 0, 0>}> : () -> ()
  return
}

// -----

func.func @f(%arg0: i32, %arg1: i32) {
  %canonloop = omp.new_cli
  %canonloop_d1 = omp.new_cli
  %grid1 = omp.new_cli
  %grid2 = omp.new_cli
  %intratile1 = omp.new_cli
  %intratile2 = omp.new_cli
  omp.canonical_loop(%canonloop) %iv : i32 in range(%arg0) {
    omp.canonical_loop(%canonloop_d1) %iv_d1 : i32 in range(%arg1) {
      omp.terminator
    }
    omp.terminator
  }
  // expected-error @+1 {{needs one size for each loop}}
  omp.tile (%grid1, %grid2, %intratile1, %intratile2) <- (%canonloop) sizes(%arg0, %arg1 : i32, i32)
  omp.unroll_heuristic(%intratile2)
  return
}

// -----

func.func @f(%i: i32) {
  %h = omp.new_cli
  %u = omp.new_cli
  omp.canonical_loop(%h) %x : i32 in range(%i) {
    acc.terminator
  }
  // expected-error @+1 {{makes two loops of each that it tiles}}
  omp.tile (%u) <- (%h) sizes(%i : i32)
  return
}

// -----

func.func @f(%i: i32) {
  %h = omp.new_cli
  %u = omp.new_cli
  %v = omp.new_cli
  %w = omp.new_cli
  omp.canonical_loop(%h) %x : i32 in range(%i) {
    acc.terminator
  }
  omp.canonical_loop(%u) %x : i32 in range(%i) {
    acc.terminator
  }
  omp.tile (%v, %w) <- (%h) sizes(%i : i32)
  // expected-error @+1 {{can tile a nest only if each of its loops is an omp.canonical_loop}}
  omp.tile <- (%u, %w) sizes(%i, %i : i32, i32)
  return
}

// -----

func.func @f(%arg0: i32, %arg1: i32) {
  %canonloop = omp.new_cli
  %canonloop_d1 = omp.new_cli
  %grid1 = omp.new_cli
  %grid2 = omp.new_cli
  %intratile1 = omp.new_cli
  %intratile2 = omp.new_cli
  omp.canonical_loop(%canonloop) %iv : i32 in range(%arg0) {
    omp.canonical_loop(%canonloop_d1) %iv_d1 : i32 in range(%arg1) {
      omp.terminator
    }
    acc.init
    omp.terminator
  }
  // expected-error @+1 {{needs each loop to be all that the one before it holds}}
  omp.tile (%grid1, %grid2, %intratile1, %intratile2) <- (%canonloop, %canonloop_d1) sizes(%arg0, %arg1 : i32, i32)
  omp.unroll_heuristic(%intratile2)
  return
}

// -----

func.func @f(%i: i32) {
  %h = omp.new_cli
  %u = omp.new_cli
  omp.canonical_loop(%h) %x : i32 in range(%i) {
    omp.canonical_loop(%u) %y : i32 in range(%x) {
      acc.terminator
    }
    omp.terminator
  }
  // expected-error @+1 {{needs loops whose lengths do not depend on one another}}
  omp.tile <- (%h, %u) sizes(%i, %i : i32, i32)
  return
}

// -----

func.func @f(%m: memref<i32>, %l: i64) {
  // expected-error @+1 {{cannot keep i64 in memref<i32>}}
  omp.atomic.write %m = %l : memref<i32>, i64
  return
}

// -----

func.func @f(%arg0: memref<i32>, %arg1: memref<i32>) {
  // expected-error @+1 {{reads and writes the same location}}
  omp.atomic.read %arg0 = %arg0 hint(contended, nonspeculative) memory_order(acquire) : memref<i32>, memref<i32>, i32
  return
}

// -----

func.func @f(%m: memref<i32>, %i: i32) {
  // expected-error @+1 {{needs a region whose one argument is the old value}}
  omp.atomic.update %m : memref<i32> {
    omp.yield(%i : i32)
  }
  return
}

// -----

func.func @f(%m: memref<i32>, %l: i64) {
  // expected-error @+1 {{must yield one i32, the new value}}
  omp.atomic.update %m : memref<i32> {
  ^bb0(%x: i32):
    omp.yield(%l : i64)
  }
  return
}

// -----

func.func @f(%arg0: memref<i32>, %arg1: memref<i32>) {
  // expected-error @+1 {{needs two atomic operations and a terminator in its region}}
  omp.atomic.capture memory_order(seq_cst) {
    omp.atomic.update %arg0 : memref<i32> {
    ^bb0(%arg2: i32):
      omp.yield(%arg2 : i32)
    }
  }
  return
}

// -----

func.func @f(%m2: memref<i32>, %m: memref<i32>) {
  omp.atomic.capture {
    // expected-error @+1 {{must be a read before an update or a write, or an update before a read}}
    omp.atomic.read %m2 = %m : memref<i32>, memref<i32>, i32
    omp.atomic.read %m2 = %m : memref<i32>, memref<i32>, i32
  }
  return
}

// -----

func.func @f(%m2: memref<i32>, %m: memref<i32>, %i: i32) {
  omp.atomic.capture {
    // expected-error @+1 {{must access the same location as the other operation of the capture}}
    omp.atomic.read %m2 = %m : memref<i32>, memref<i32>, i32
    omp.atomic.write %m2 = %i : memref<i32>, i32
  }
  return
}

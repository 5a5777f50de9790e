// RUN: opt

module {
  omp.declare_reduction @sum : f32 init {
  ^bb0(%arg0: f32):
    omp.yield(%arg0 : f32)
  } combiner {
  ^bb0(%arg0: f32, %arg1: f32):
    omp.yield(%arg1 : f32)
  }
  omp.private {type = private} @own : i32
  func.func private @copy(!llvm.ptr, !llvm.ptr)
  omp.critical.declare @lock hint(uncontended, speculative)
  omp.declare_mapper @mapper : i32 {
  ^bb0(%arg0: !llvm.ptr):
    %0 = omp.map.info var_ptr(%arg0 : !llvm.ptr, i32) map_clauses(to) capture(ByRef) -> !llvm.ptr
    omp.declare_mapper.info map_entries(%0 : !llvm.ptr)
  }
  omp.private {type = firstprivate} @first : i32 init {
  ^bb0(%arg0: !llvm.ptr, %arg1: !llvm.ptr):
    omp.yield(%arg1 : !llvm.ptr)
  } copy {
  ^bb0(%arg0: !llvm.ptr, %arg1: !llvm.ptr):
    omp.yield(%arg1 : !llvm.ptr)
  } dealloc {
  ^bb0(%arg0: !llvm.ptr):
    omp.yield
  }
  omp.declare_reduction @whole : !llvm.ptr attributes {byref_element_type = f32} alloc {
  ^bb0(%arg0: !llvm.ptr):
    omp.yield(%arg0 : !llvm.ptr)
  } init {
  ^bb0(%arg0: !llvm.ptr, %arg1: !llvm.ptr):
    omp.yield(%arg1 : !llvm.ptr)
  } combiner {
  ^bb0(%arg0: !llvm.ptr, %arg1: !llvm.ptr):
    omp.yield(%arg1 : !llvm.ptr)
  } atomic {
  ^bb0(%arg0: !llvm.ptr, %arg1: !llvm.ptr):
    omp.yield
  } cleanup {
  ^bb0(%arg0: !llvm.ptr):
    omp.yield
  } data_ptr_ptr {
  ^bb0(%arg0: !llvm.ptr):
    omp.yield(%arg0 : !llvm.ptr)
  }
  func.func private @marked() attributes {omp.declare_target = #omp.declaretarget<device_type = (nohost), capture_clause = (link), automap = true>, omp.flags = #omp.flags<debug_kind = 1, no_gpu_lib = true, openmp_device_version = 52>, omp.requires = #omp<clause_requires reverse_offload|unified_address>, omp.threads = #omp<numthreadstype strict>, omp.version = #omp.version<version = 52>}
  func.func @parallel(%arg0: i64, %arg1: !llvm.ptr, %arg2: i1, %arg3: i32, %arg4: !llvm.ptr) {
    omp.parallel allocate(%arg0 : i64 -> %arg1 : !llvm.ptr) if(%arg2) num_threads(%arg3 : i32) proc_bind(close) private(@own %arg1 -> %arg5 : !llvm.ptr) private_barrier reduction(mod: task, byref @sum %arg4 -> %arg6, @sum %arg1 -> %arg7 : !llvm.ptr, !llvm.ptr) {
      omp.terminator
    }
    return
  }
  func.func @teams(%arg0: i64, %arg1: !llvm.ptr, %arg2: i1, %arg3: i32, %arg4: i32, %arg5: i32, %arg6: !llvm.ptr) {
    omp.teams allocate(%arg0 : i64 -> %arg1 : !llvm.ptr) if(%arg2) num_teams(%arg3 : i32 to %arg4 : i32) thread_limit(%arg5 : i32) reduction(@sum %arg6 -> %arg7 : !llvm.ptr) {
      omp.terminator
    }
    return
  }
  func.func @sections(%arg0: !llvm.ptr) {
    omp.sections nowait reduction(@sum %arg0 -> %arg1 : !llvm.ptr) {
      omp.section {
      ^bb0(%arg2: !llvm.ptr):
        omp.terminator
      }
      omp.terminator
    }
    return
  }
  func.func @single(%arg0: !llvm.ptr) {
    omp.single copyprivate(%arg0 -> @copy : !llvm.ptr) nowait private(@own %arg0 -> %arg1 : !llvm.ptr) {
      omp.terminator
    }
    return
  }
  func.func @workshare(%arg0: i32) {
    omp.workshare nowait {
      omp.workshare.loop_wrapper {
        omp.loop_nest (%arg1) : i32 = (%arg0) to (%arg0) step (%arg0) {
          omp.yield
        }
      }
      omp.terminator
    }
    return
  }
  func.func @teams_2() {
    omp.teams {
      omp.workdistribute {
        omp.flush
        omp.terminator
      }
      omp.terminator
    }
    return
  }
  func.func @master(%arg0: i32, %arg1: memref<i32>) {
    omp.master {
      omp.terminator
    }
    omp.masked filter(%arg0 : i32) {
      omp.terminator
    }
    omp.barrier
    omp.taskyield
    omp.flush(%arg1 : memref<i32>)
    return
  }
  func.func @wsloop(%arg0: memref<i32>, %arg1: i32, %arg2: i32) {
    omp.wsloop linear(%arg0 = %arg1 : memref<i32>) nowait order(reproducible:concurrent) schedule(dynamic = %arg2 : i32, monotonic, simd) {
      omp.loop_nest (%arg3) : i32 = (%arg1) to (%arg1) step (%arg1) {
        omp.yield
      }
    } {linear_var_types = [i32]}
    return
  }
  func.func @wsloop_2(%arg0: index, %arg1: index) {
    omp.wsloop schedule(auto, none, simd) {
      omp.loop_nest (%arg2, %arg3) : index = (%arg0, %arg0) to (%arg1, %arg1) inclusive step (%arg0, %arg0) collapse(2) tiles(4, 8) {
        omp.yield
      }
    }
    return
  }
  func.func @simd(%arg0: !llvm.ptr, %arg1: !llvm.ptr, %arg2: i1, %arg3: i32) {
    omp.simd aligned(%arg0 : !llvm.ptr -> 32 : i64, %arg1 : !llvm.ptr -> 8 : i64) if(%arg2) nontemporal(%arg0, %arg1 : !llvm.ptr, !llvm.ptr) safelen(8) simdlen(4) private(@own %arg0 -> %arg4 : !llvm.ptr) {
      omp.loop_nest (%arg5) : i32 = (%arg3) to (%arg3) step (%arg3) {
        omp.yield
      }
    }
    return
  }
  func.func @distribute(%arg0: i32) {
    omp.distribute dist_schedule_static dist_schedule_chunk_size(%arg0 : i32) order(concurrent) {
      omp.loop_nest (%arg1) : i32 = (%arg0) to (%arg0) step (%arg0) {
        omp.yield
      }
    }
    return
  }
  func.func @parallel_2(%arg0: i32) {
    omp.parallel {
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
    } {omp.composite}
    return
  }
  func.func @loop(%arg0: !llvm.ptr, %arg1: i32) {
    omp.loop bind(thread) reduction(@sum %arg0 -> %arg2 : !llvm.ptr) {
      omp.loop_nest (%arg3) : i32 = (%arg1) to (%arg1) step (%arg1) {
        omp.yield
      }
    }
    return
  }
  func.func @wsloop_3(%arg0: !llvm.ptr, %arg1: i32) {
    omp.wsloop reduction(mod: inscan, @sum %arg0 -> %arg2 : !llvm.ptr) {
      omp.loop_nest (%arg3) : i32 = (%arg1) to (%arg1) step (%arg1) {
        omp.scan inclusive(%arg2 : !llvm.ptr)
        omp.yield
      }
    }
    return
  }
  func.func @wsloop_4(%arg0: i32) {
    omp.wsloop ordered(0) {
      omp.loop_nest (%arg1) : i32 = (%arg0) to (%arg0) step (%arg0) {
        omp.ordered.region {
          omp.terminator
        }
        omp.yield
      }
    }
    return
  }
  func.func @simd_2(%arg0: i32) {
    omp.simd {
      omp.loop_nest (%arg1) : i32 = (%arg0) to (%arg0) step (%arg0) {
        omp.ordered.region par_level_simd {
          omp.terminator
        }
        omp.yield
      }
    }
    return
  }
  func.func @wsloop_5(%arg0: i32, %arg1: i64) {
    omp.wsloop ordered(1) {
      omp.loop_nest (%arg2) : i32 = (%arg0) to (%arg0) step (%arg0) {
        omp.ordered depend_type(dependsink) depend_vec(%arg1 : i64) {doacross_num_loops = 1 : i64}
        omp.yield
      }
    }
    return
  }
  func.func @canonical_loop(%arg0: i32, %arg1: i32) {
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
    omp.unroll_heuristic(%intratile2)
    return
  }
  func.func @canonical_loop_2(%arg0: i32) {
    %canonloop_s0 = omp.new_cli
    %cli = omp.new_cli
    omp.canonical_loop(%canonloop_s0) %iv_s0 : i32 in range(%arg0) {
      omp.terminator
    }
    omp.canonical_loop %iv_s1 : i32 in range(%arg0) {
      omp.canonical_loop %iv_s1_d1 : i32 in range(%arg0) {
        omp.canonical_loop %iv_s1_d1_s0 : i32 in range(%arg0) {
          omp.terminator
        }
        omp.canonical_loop %iv_s1_d1_s1 : i32 in range(%arg0) {
          omp.terminator
        }
        omp.terminator
      }
      omp.terminator
    }
    omp.tile  <- (%canonloop_s0) sizes(%arg0 : i32)
    return
  }
  func.func @canonical_loop_3(%arg0: i1, %arg1: i32) {
    scf.if %arg0 {
      omp.canonical_loop %iv_r0 : i32 in range(%arg1) {
        omp.canonical_loop %iv_r0_d1 : i32 in range(%arg1) {
          omp.parallel {
            omp.canonical_loop %iv_r0_d2 : i32 in range(%arg1) {
              omp.terminator
            }
            omp.terminator
          }
          omp.terminator
        }
        omp.terminator
      }
    } else {
      omp.canonical_loop %iv_r1 : i32 in range(%arg1) {
        omp.terminator
      }
    }
    return
  }
  func.func @task(%arg0: i64, %arg1: !llvm.ptr, %arg2: memref<i32>, %arg3: i1, %arg4: i32, %arg5: !llvm.ptr) {
    omp.task allocate(%arg0 : i64 -> %arg1 : !llvm.ptr) depend(taskdependin -> %arg1 : !llvm.ptr, taskdependinoutset -> %arg2 : memref<i32>) final(%arg3) if(%arg3) mergeable priority(%arg4 : i32) untied detach(%arg1 : !llvm.ptr) in_reduction(@sum %arg5 -> %arg6 : !llvm.ptr) private(@own %arg1 -> %arg7 : !llvm.ptr) {
      omp.cancel cancellation_construct_type(taskgroup)
      omp.terminator
    }
    return
  }
  func.func @taskloop(%arg0: i32, %arg1: !llvm.ptr, %arg2: !llvm.ptr) {
    omp.taskloop grainsize(strict, %arg0: i32) in_reduction(@sum %arg1 -> %arg3 : !llvm.ptr) reduction(@sum %arg2 -> %arg4 : !llvm.ptr) {
      omp.loop_nest (%arg5) : i32 = (%arg0) to (%arg0) step (%arg0) {
        omp.cancellation_point cancellation_construct_type(taskgroup)
        omp.yield
      }
    }
    return
  }
  func.func @taskloop_2(%arg0: i1, %arg1: i32) {
    omp.taskloop final(%arg0) nogroup num_tasks(%arg1: i32) {
      omp.simd {
        omp.loop_nest (%arg2) : i32 = (%arg1) to (%arg1) step (%arg1) {
          omp.yield
        }
      } {omp.composite}
    } {omp.composite}
    return
  }
  func.func @taskgroup(%arg0: !llvm.ptr, %arg1: !llvm.ptr, %arg2: memref<i32>) {
    omp.taskgroup task_reduction(@sum %arg0 -> %arg3 : !llvm.ptr) {
      omp.terminator
    }
    omp.taskwait depend(taskdependin -> %arg1 : !llvm.ptr, taskdependinoutset -> %arg2 : memref<i32>) nowait
    return
  }
  func.func @critical() {
    omp.critical(@lock) {
      omp.terminator
    }
    return
  }
  func.func @atomic_read(%arg0: memref<i32>, %arg1: memref<i32>) {
    omp.atomic.read %arg0 = %arg1 hint(contended, nonspeculative) memory_order(acquire) : memref<i32>, memref<i32>, i32
    return
  }
  func.func @atomic_write(%arg0: memref<i32>, %arg1: i32) {
    omp.atomic.write %arg0 = %arg1 memory_order(release) : memref<i32>, i32
    return
  }
  func.func @atomic_update(%arg0: memref<i32>) {
    omp.atomic.update %arg0 : memref<i32> {
    ^bb0(%arg1: i32):
      omp.yield(%arg1 : i32)
    } {atomic_control = #omp.atomic_control<remote_memory = true>}
    return
  }
  func.func @atomic_capture(%arg0: memref<i32>, %arg1: memref<i32>) {
    omp.atomic.capture memory_order(seq_cst) {
      omp.atomic.update %arg0 : memref<i32> {
      ^bb0(%arg2: i32):
        omp.yield(%arg2 : i32)
      }
      omp.atomic.read %arg1 = %arg0 : memref<i32>, memref<i32>, i32
    }
    return
  }
  func.func @parallel_3(%arg0: i1) {
    omp.parallel {
      omp.cancel cancellation_construct_type(parallel) if(%arg0)
      omp.terminator
    }
    return
  }
  func.func @wsloop_6(%arg0: i32) {
    omp.wsloop {
      omp.loop_nest (%arg1) : i32 = (%arg0) to (%arg0) step (%arg0) {
        omp.cancel cancellation_construct_type(loop)
        omp.yield
      }
    }
    return
  }
  func.func @sections_2() {
    omp.sections {
      omp.section {
        omp.cancel cancellation_construct_type(sections)
        omp.terminator
      }
      omp.terminator
    }
    return
  }
  func.func @map_bounds(%arg0: index, %arg1: index, %arg2: !llvm.ptr, %arg3: !llvm.ptr) {
    %0 = omp.map.bounds lower_bound(%arg0 : index) upper_bound(%arg1 : index) extent(%arg1 : index) stride(%arg0 : index) start_idx(%arg0 : index) {stride_in_bytes = true}
    %1 = omp.map.info var_ptr(%arg2 : !llvm.ptr, i32) map_clauses(delete, return_param, storage, private, literal, attach, attach_always, attach_none, attach_auto, ref_ptr, ref_ptee, ref_ptr_ptee, is_device_ptr) capture(ByRef) -> !llvm.ptr
    %2 = omp.map.info var_ptr(%arg3 : !llvm.ptr, f32) map_clauses(always, implicit, ompx_hold, close, present, tofrom) capture(ByCopy) var_ptr_ptr(%arg2 : !llvm.ptr) mapper(@mapper) members(%1, %1 : [0, 1], [2] : !llvm.ptr, !llvm.ptr) bounds(%0) -> !llvm.ptr {name = "x", partial_map = true}
    return
  }
  func.func @target(%arg0: !llvm.ptr, %arg1: memref<i32>, %arg2: i32, %arg3: i1, %arg4: !llvm.ptr, %arg5: i32) {
    %0 = omp.map.info var_ptr(%arg0 : !llvm.ptr, i32) map_clauses(tofrom) capture(ByRef) -> !llvm.ptr
    omp.target depend(taskdependin -> %arg0 : !llvm.ptr, taskdependinoutset -> %arg1 : memref<i32>) device(%arg2 : i32) if(%arg3) is_device_ptr(%arg4 : !llvm.ptr) nowait thread_limit(%arg5 : i32) has_device_addr(%0 -> %arg6 : !llvm.ptr) map_entries(%0 -> %arg7 : !llvm.ptr) private(@own %arg0 -> %arg8 [map_idx=0] : !llvm.ptr) {
      omp.terminator
    }
    return
  }
  func.func @target_2(%arg0: i32, %arg1: i32) {
    omp.target host_eval(%arg0 -> %arg2, %arg1 -> %arg3 : i32, i32) {
      omp.teams num_teams( to %arg3 : i32) {
        omp.parallel num_threads(%arg3 : i32) {
          omp.distribute {
            omp.wsloop {
              omp.loop_nest (%arg4) : i32 = (%arg2) to (%arg2) step (%arg2) {
                omp.yield
              }
            } {omp.composite}
          } {omp.composite}
          omp.terminator
        } {omp.composite}
        omp.terminator
      }
      omp.terminator
    }
    return
  }
  func.func @target_3() {
    omp.target ompx_bare {
      omp.teams {
        omp.terminator
      }
      omp.terminator
    }
    return
  }
  func.func @target_data(%arg0: !llvm.ptr, %arg1: i32, %arg2: i1) {
    %0 = omp.map.info var_ptr(%arg0 : !llvm.ptr, i32) map_clauses(from) capture(ByRef) -> !llvm.ptr
    omp.target_data device(%arg1 : i32) if(%arg2) map_entries(%0 : !llvm.ptr) use_device_addr(%0 -> %arg3 : !llvm.ptr) use_device_ptr(%0 -> %arg4 : !llvm.ptr) {
      omp.terminator
    }
    return
  }
  func.func @target_data_2(%arg0: !llvm.ptr) {
    %0 = omp.map.info var_ptr(%arg0 : !llvm.ptr, i32) map_clauses(from) capture(ByRef) -> !llvm.ptr
    omp.target_data map_entries(%0 : !llvm.ptr) {
      omp.terminator
    }
    return
  }
  func.func @target_enter_data(%arg0: !llvm.ptr, %arg1: memref<i32>) {
    %0 = omp.map.info var_ptr(%arg0 : !llvm.ptr, i32) map_clauses(to) capture(ByRef) -> !llvm.ptr
    omp.target_enter_data depend(taskdependin -> %arg0 : !llvm.ptr, taskdependinoutset -> %arg1 : memref<i32>) map_entries(%0 : !llvm.ptr) nowait
    return
  }
  func.func @target_exit_data(%arg0: !llvm.ptr, %arg1: i1) {
    %0 = omp.map.info var_ptr(%arg0 : !llvm.ptr, i32) map_clauses(from) capture(ByRef) -> !llvm.ptr
    omp.target_exit_data if(%arg1) map_entries(%0 : !llvm.ptr)
    return
  }
  func.func @target_update(%arg0: !llvm.ptr, %arg1: i32) {
    %0 = omp.map.info var_ptr(%arg0 : !llvm.ptr, i32) map_clauses(to) capture(ByRef) -> !llvm.ptr
    omp.target_update device(%arg1 : i32) map_entries(%0 : !llvm.ptr)
    return
  }
  func.func @target_allocmem(%arg0: i32, %arg1: i32, %arg2: index, %arg3: index) {
    %0 = omp.target_allocmem %arg0 : i32, f32(%arg1 : i32), %arg2, %arg3 {uniq_name = "x"}
    omp.target_freemem %arg0, %0 : i32, i64
    return
  }
  func.func @threadprivate(%arg0: !llvm.ptr, %arg1: i64) {
    %0 = omp.threadprivate %arg0 : !llvm.ptr -> !llvm.ptr
    omp.allocate_dir(%arg0 : !llvm.ptr) align(8) allocator(%arg1)
    return
  }
}

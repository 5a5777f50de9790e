// RUN: opt

module {
  acc.private.recipe @own : memref<10xf32> init {
  ^bb0(%arg0: memref<10xf32>):
    acc.yield %arg0 : memref<10xf32>
  } destroy {
  ^bb0(%arg0: memref<10xf32>):
    acc.terminator
  }
  acc.firstprivate.recipe @first : memref<10xf32> init {
  ^bb0(%arg0: memref<10xf32>):
    acc.yield %arg0 : memref<10xf32>
  } copy {
  ^bb0(%arg0: memref<10xf32>, %arg1: memref<10xf32>):
    acc.yield %arg0 : memref<10xf32>
  } destroy {
  ^bb0(%arg0: memref<10xf32>):
    acc.terminator
  }
  acc.reduction.recipe @sum : memref<10xf32> reduction_operator <add> init {
  ^bb0(%arg0: memref<10xf32>):
    acc.yield %arg0 : memref<10xf32>
  } combiner {
  ^bb0(%arg0: memref<10xf32>, %arg1: memref<10xf32>):
    acc.yield %arg0 : memref<10xf32>
  } destroy {
  ^bb0(%arg0: memref<10xf32>):
    acc.terminator
  }
  acc.routine @vectorized func(@g) bind(@h, "named" [#acc.device_type<nvidia>]) vector  nohost implicit
  acc.routine @ganged func(@g) gang([#acc.device_type<radeon>], dim: 1 : i64 [#acc.device_type<nvidia>]) worker ([#acc.device_type<star>]) seq ([#acc.device_type<host>])
  acc.global_ctor @start {
    acc.terminator
  }
  acc.global_dtor @end {
    acc.terminator
  }
  func.func private @marked() attributes {acc.construct = #acc<construct acc_construct_loop>, acc.declare = #acc.declare<dataClause =  acc_create, implicit = true>, acc.declare_action = #acc.declare_action<preAlloc = @g, postDealloc = @h>, acc.kind = #acc.recipe_kind<private_recipe>, acc.routine_info = #acc.routine_info<[@g, @h]>, acc.specialized_routine = #acc.specialized_routine<@g, <gang_dim2>, "g">, acc.var_name = #acc.var_name<"x">}
  func.func @firstprivate_map(%arg0: memref<10xf32>) {
    %0 = acc.firstprivate_map varPtr(%arg0 : memref<10xf32>) -> memref<10xf32>
    return
  }
  func.func @deviceptr(%arg0: memref<10xf32>) {
    %0 = acc.deviceptr varPtr(%arg0 : memref<10xf32>) -> memref<10xf32>
    return
  }
  func.func @present(%arg0: memref<10xf32>) {
    %0 = acc.present varPtr(%arg0 : memref<10xf32>) -> memref<10xf32>
    return
  }
  func.func @nocreate(%arg0: memref<10xf32>) {
    %0 = acc.nocreate varPtr(%arg0 : memref<10xf32>) -> memref<10xf32>
    return
  }
  func.func @attach(%arg0: memref<10xf32>) {
    %0 = acc.attach varPtr(%arg0 : memref<10xf32>) -> memref<10xf32>
    return
  }
  func.func @getdeviceptr(%arg0: memref<10xf32>) {
    %0 = acc.getdeviceptr varPtr(%arg0 : memref<10xf32>) -> memref<10xf32>
    return
  }
  func.func @update_device(%arg0: memref<10xf32>) {
    %0 = acc.update_device varPtr(%arg0 : memref<10xf32>) -> memref<10xf32>
    return
  }
  func.func @use_device(%arg0: memref<10xf32>) {
    %0 = acc.use_device varPtr(%arg0 : memref<10xf32>) -> memref<10xf32>
    return
  }
  func.func @declare_device_resident(%arg0: memref<10xf32>) {
    %0 = acc.declare_device_resident varPtr(%arg0 : memref<10xf32>) -> memref<10xf32>
    return
  }
  func.func @declare_link(%arg0: memref<10xf32>) {
    %0 = acc.declare_link varPtr(%arg0 : memref<10xf32>) -> memref<10xf32>
    return
  }
  func.func @cache(%arg0: memref<10xf32>) {
    %0 = acc.cache varPtr(%arg0 : memref<10xf32>) -> memref<10xf32>
    return
  }
  func.func @bounds(%arg0: index, %arg1: index, %arg2: i32, %arg3: memref<10xf32>, %arg4: !llvm.ptr) {
    %0 = acc.bounds lowerbound(%arg0 : index) upperbound(%arg1 : index) extent(%arg2 : i32) stride(%arg0 : index) startIdx(%arg0 : index) {strideInBytes = true}
    %1 = acc.get_lowerbound %0 : (!acc.data_bounds_ty) -> index
    %2 = acc.get_upperbound %0 : (!acc.data_bounds_ty) -> index
    %3 = acc.get_extent %0 : (!acc.data_bounds_ty) -> index
    %4 = acc.get_stride %0 : (!acc.data_bounds_ty) -> index
    %5 = acc.copyin varPtr(%arg3 : memref<10xf32>) varType(tensor<10xf32>) varPtrPtr(%arg4 : !llvm.ptr) bounds(%0) async(%arg2 : i32) -> memref<10xf32> {dataClause = #acc<data_clause acc_copy>, modifiers = #acc<data_clause_modifier readonly>, name = "a", structured = false}
    acc.copyout accPtr(%5 : memref<10xf32>) bounds(%0) async to varPtr(%arg3 : memref<10xf32>)
    return
  }
  func.func @delete(%arg0: !llvm.ptr, %arg1: i32) {
    %0 = acc.create varPtr(%arg0 : !llvm.ptr) varType(f32) -> !llvm.ptr {implicit = true}
    acc.delete accPtr(%0 : !llvm.ptr) async(%arg1 : i32 [#acc.device_type<nvidia>])
    return
  }
  func.func @detach(%arg0: memref<10xf32>, %arg1: memref<10xf32>) {
    acc.detach accPtr(%arg0 : memref<10xf32>)
    acc.update_host accPtr(%arg0 : memref<10xf32>) to varPtr(%arg1 : memref<10xf32>)
    return
  }
  func.func @parallel(%arg0: memref<10xf32>, %arg1: i32, %arg2: index, %arg3: i32, %arg4: i32, %arg5: i1) {
    %0 = acc.copyin varPtr(%arg0 : memref<10xf32>) -> memref<10xf32>
    acc.parallel combined(loop) dataOperands(%0 : memref<10xf32>) async(%arg1 : i32, %arg2 : index [#acc.device_type<nvidia>]) num_gangs({%arg1 : i32, %arg3 : i32}, {%arg2 : index} [#acc.device_type<nvidia>]) num_workers(%arg1 : i32 [#acc.device_type<nvidia>]) vector_length(%arg3 : i32) wait([#acc.device_type<radeon>], {devnum: %arg1 : i32, %arg3 : i32}, {%arg4 : i32} [#acc.device_type<nvidia>]) self(%arg5) if(%arg5) {
      acc.yield
    } attributes {defaultAttr = #acc<defaultvalue none>}
    return
  }
  func.func @parallel_2(%arg0: memref<10xf32>) {
    %0 = acc.private varPtr(%arg0 : memref<10xf32>) recipe(@own) -> memref<10xf32>
    acc.parallel private(%0 : memref<10xf32>) {
      acc.yield
    }
    return
  }
  func.func @serial(%arg0: memref<10xf32>) {
    %0 = acc.firstprivate varPtr(%arg0 : memref<10xf32>) recipe(@first) -> memref<10xf32>
    acc.serial async firstprivate(%0 : memref<10xf32>) wait {
      acc.yield
    } attributes {selfAttr}
    return
  }
  func.func @loop(%arg0: memref<10xf32>, %arg1: index, %arg2: index) {
    %0 = acc.reduction varPtr(%arg0 : memref<10xf32>) recipe(@sum) -> memref<10xf32>
    acc.loop reduction(%0 : memref<10xf32>) control(%arg3 : index) = (%arg1 : index) to (%arg2 : index)  step (%arg1 : index) {
      acc.yield
    } attributes {seq = [#acc.device_type<none>]}
    return
  }
  func.func @kernels(%arg0: memref<10xf32>, %arg1: i32) {
    %0 = acc.present varPtr(%arg0 : memref<10xf32>) -> memref<10xf32>
    acc.kernels dataOperands(%0 : memref<10xf32>) num_gangs({%arg1 : i32}) {
      acc.terminator
    }
    return
  }
  func.func @kernel_environment(%arg0: memref<10xf32>, %arg1: i32, %arg2: index, %arg3: i32, %arg4: i32) {
    %0 = acc.copyin varPtr(%arg0 : memref<10xf32>) -> memref<10xf32>
    acc.kernel_environment dataOperands(%0 : memref<10xf32>) async(%arg1 : i32, %arg2 : index [#acc.device_type<nvidia>]) wait([#acc.device_type<radeon>], {devnum: %arg1 : i32, %arg3 : i32}, {%arg4 : i32} [#acc.device_type<nvidia>]) {
      acc.wait
    }
    return
  }
  func.func @loop_2(%arg0: i32, %arg1: i32, %arg2: i32, %arg3: index, %arg4: index) {
    acc.loop combined(kernels) gang([#acc.device_type<radeon>], {num=%arg0 : i32, dim=%arg1 : i32, static=%arg2 : i32} [#acc.device_type<nvidia>]) worker(%arg0 : i32) vector tile({%arg0 : i32, %arg2 : i32}) control(%arg5 : index) = (%arg3 : index) to (%arg4 : index)  step (%arg3 : index) {
      acc.yield
    } attributes {collapse = [1], collapseDeviceType = [#acc.device_type<none>], inclusiveUpperbound = array<i1: true>, independent = [#acc.device_type<none>]}
    return
  }
  func.func @loop_3(%arg0: memref<10xf32>, %arg1: index, %arg2: index) {
    %0 = acc.cache varPtr(%arg0 : memref<10xf32>) -> memref<10xf32>
    acc.loop gang worker cache(%0 : memref<10xf32>) {
      scf.for %arg3 = %arg1 to %arg2 step %arg1 {
        scf.for %arg4 = %arg1 to %arg2 step %arg1 {
        }
      }
      acc.yield
    } attributes {auto_ = [#acc.device_type<none>], collapse = [2], collapseDeviceType = [#acc.device_type<none>]}
    return
  }
  func.func @loop_4(%arg0: i32) {
    %0 = acc.loop {
      acc.yield %arg0 : i32
    }(i32) attributes {independent = [#acc.device_type<none>], unstructured}
    return
  }
  func.func @data(%arg0: memref<10xf32>, %arg1: i1, %arg2: i32, %arg3: index, %arg4: i32, %arg5: i32) {
    %0 = acc.create varPtr(%arg0 : memref<10xf32>) -> memref<10xf32>
    acc.data if(%arg1) async(%arg2 : i32, %arg3 : index [#acc.device_type<nvidia>]) dataOperands(%0 : memref<10xf32>) wait([#acc.device_type<radeon>], {devnum: %arg2 : i32, %arg4 : i32}, {%arg5 : i32} [#acc.device_type<nvidia>]) {
      acc.terminator
    }
    return
  }
  func.func @data_2() {
    acc.data {
      acc.terminator
    } attributes {defaultAttr = #acc<defaultvalue present>}
    return
  }
  func.func @host_data(%arg0: memref<10xf32>, %arg1: i1) {
    %0 = acc.use_device varPtr(%arg0 : memref<10xf32>) -> memref<10xf32>
    acc.host_data if(%arg1) dataOperands(%0 : memref<10xf32>) {
      acc.terminator
    } attributes {ifPresent}
    return
  }
  func.func @enter_data(%arg0: memref<10xf32>, %arg1: i1, %arg2: i32, %arg3: i32, %arg4: index) {
    %0 = acc.create varPtr(%arg0 : memref<10xf32>) -> memref<10xf32>
    acc.enter_data if(%arg1) async(%arg2 : i32) wait_devnum(%arg3 : i32) wait(%arg2, %arg4 : i32, index) dataOperands(%0 : memref<10xf32>)
    return
  }
  func.func @exit_data(%arg0: memref<10xf32>) {
    %0 = acc.getdeviceptr varPtr(%arg0 : memref<10xf32>) -> memref<10xf32>
    acc.exit_data async wait dataOperands(%0 : memref<10xf32>) attributes {finalize}
    return
  }
  func.func @update(%arg0: memref<10xf32>, %arg1: i1, %arg2: i32, %arg3: index, %arg4: i32, %arg5: i32) {
    %0 = acc.update_device varPtr(%arg0 : memref<10xf32>) -> memref<10xf32>
    acc.update if(%arg1) async(%arg2 : i32, %arg3 : index [#acc.device_type<nvidia>]) wait([#acc.device_type<radeon>], {devnum: %arg2 : i32, %arg4 : i32}, {%arg5 : i32} [#acc.device_type<nvidia>]) dataOperands(%0 : memref<10xf32>) attributes {ifPresent}
    return
  }
  func.func @declare_enter(%arg0: memref<10xf32>) {
    %0 = acc.declare_link varPtr(%arg0 : memref<10xf32>) -> memref<10xf32>
    %1 = acc.declare_enter dataOperands(%0 : memref<10xf32>)
    acc.declare_exit token(%1)
    acc.declare_exit dataOperands(%0 : memref<10xf32>)
    return
  }
  func.func @declare(%arg0: memref<10xf32>) {
    %0 = acc.present varPtr(%arg0 : memref<10xf32>) -> memref<10xf32>
    acc.declare dataOperands(%0 : memref<10xf32>) {
    }
    return
  }
  func.func @init(%arg0: i32, %arg1: i1, %arg2: index) {
    acc.init device_num(%arg0 : i32) if(%arg1) attributes {device_types = [#acc.device_type<nvidia>]}
    acc.shutdown device_num(%arg2 : index)
    return
  }
  func.func @set(%arg0: i32, %arg1: i32, %arg2: i1) {
    acc.set default_async(%arg0 : i32) device_num(%arg1 : i32) if(%arg2) attributes {device_type = #acc.device_type<nvidia>}
    return
  }
  func.func @wait(%arg0: i32, %arg1: i32, %arg2: i32, %arg3: i1) {
    acc.wait(%arg0, %arg1 : i32, i32) async(%arg2 : i32) wait_devnum(%arg0 : i32) if(%arg3)
    return
  }
  func.func @atomic_write(%arg0: i1, %arg1: memref<i32>, %arg2: i32) {
    acc.atomic.write if(%arg0) %arg1 = %arg2 : memref<i32>, i32
    return
  }
  func.func @atomic_capture(%arg0: i1, %arg1: memref<i32>, %arg2: memref<i32>) {
    acc.atomic.capture if(%arg0) {
      acc.atomic.read %arg1 = %arg2 : memref<i32>, memref<i32>, i32
      acc.atomic.update %arg2 : memref<i32> {
      ^bb0(%arg3: i32):
        acc.yield %arg3 : i32
      }
    }
    return
  }
}

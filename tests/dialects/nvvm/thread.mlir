// RUN: opt
module {
  func.func @inline_ptx(%arg0: f32, %arg1: f32, %arg2: f32, %arg3: f32, %arg4: i1, %arg5: i32, %arg6: i32, %arg7: i32, %arg8: vector<4xi8>, %arg9: vector<4xi8>, %arg10: vector<2xi16>, %arg11: !llvm.ptr<3>, %arg12: !llvm.ptr<3>, %arg13: i128) {
    %0:2 = nvvm.inline_ptx "mov.b32 $0, $1;" ro(%arg0, %arg1 : f32, f32) rw(%arg2, %arg3 : f32, f32), predicate = %arg4 -> f32, f32
    %1:2 = nvvm.inline_ptx "mov.b32 $0, $1;" ro(%arg0, %arg1 : f32, f32) rw(%arg2, %arg3 : f32, f32) -> f32, f32
    %2 = nvvm.rcp.approx.ftz.f %arg0 : f32
    %3 = nvvm.prmt <default> %arg7, %arg5, %arg6 : i32
    %4 = nvvm.prmt <rc16> %arg6, %arg5 : i32
    %5 = nvvm.dot.accumulate.4way %arg8 <signed>, %arg9 <signed>, %arg5 : vector<4xi8>, vector<4xi8>
    %6 = nvvm.dot.accumulate.2way %arg10 <signed>, %arg8 <signed>, %arg5 {b_hi = true} : vector<2xi16>, vector<4xi8>
    nvvm.nanosleep %arg5
    nvvm.pmevent mask = 1
    nvvm.pmevent id = 4
    nvvm.setmaxregister  decrease 32
    nvvm.griddepcontrol  wait
    nvvm.clusterlaunchcontrol.try.cancel multicast, %arg11, %arg12
    nvvm.clusterlaunchcontrol.try.cancel %arg11, %arg12
    %7 = nvvm.clusterlaunchcontrol.query.cancel query =  is_canceled, %arg13 : i1
    nvvm.exit
    nvvm.breakpoint
    return
  }
}


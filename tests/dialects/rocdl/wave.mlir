// RUN: opt
module {
  func.func @workitem_id_x(%arg0: i32, %arg1: i32, %arg2: i32, %arg3: i32, %arg4: i1) {
    %0 = rocdl.workitem.id.x range <i32, 0, 64> : i32
    %1 = rocdl.workitem.id.y range <i32, 0, 64> : i32
    %2 = rocdl.workitem.id.z range <i32, 0, 64> : i32
    %3 = rocdl.workgroup.id.x range <i32, 0, 64> : i32
    %4 = rocdl.workgroup.id.y range <i32, 0, 64> : i32
    %5 = rocdl.workgroup.id.z range <i32, 0, 64> : i32
    %6 = rocdl.cluster.id.x range <i32, 0, 64> : i32
    %7 = rocdl.cluster.id.y range <i32, 0, 64> : i32
    %8 = rocdl.cluster.id.z range <i32, 0, 64> : i32
    %9 = rocdl.workgroup.dim.x range <i32, 0, 64> : i32
    %10 = rocdl.workgroup.dim.y range <i32, 0, 64> : i32
    %11 = rocdl.workgroup.dim.z range <i32, 0, 64> : i32
    %12 = rocdl.grid.dim.x range <i32, 0, 64> : i32
    %13 = rocdl.grid.dim.y range <i32, 0, 64> : i32
    %14 = rocdl.grid.dim.z range <i32, 0, 64> : i32
    %15 = rocdl.wavefrontsize range <i32, 0, 64> : i32
    %16 = rocdl.mbcnt.lo %arg0, %arg1 {arg_attrs = [{llvm.noundef}], res_attrs = [{llvm.noundef}]} : (i32, i32) -> i32
    %17 = rocdl.mbcnt.hi %arg0, %arg1 {arg_attrs = [{llvm.noundef}], res_attrs = [{llvm.noundef}]} : (i32, i32) -> i32
    %18 = rocdl.ds_swizzle %arg0, %arg1 : (i32, i32) -> i32
    %19 = rocdl.ds_bpermute %arg0, %arg1 : (i32, i32) -> i32
    %20 = rocdl.ballot %arg4 : i32
    %21 = rocdl.readfirstlane %arg0 : i32
    %22 = rocdl.readlane %arg0, %arg1 : (i32, i32) -> i32
    %23 = rocdl.update.dpp %arg0, %arg1 with 1, 1, 1, true : i32
    %24 = rocdl.permlanex16 %arg0, %arg1, %arg2, %arg3, true, true : i32, i32
    %25 = rocdl.permlane16.swap %arg0, %arg1, true, true : (i32, i32) -> <(i32, i32)>
    %26 = rocdl.permlane32.swap %arg0, %arg1, true, true : (i32, i32) -> <(i32, i32)>
    return
  }
}


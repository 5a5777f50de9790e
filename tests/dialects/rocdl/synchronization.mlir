// RUN: opt
#alias_scope_domain = #llvm.alias_scope_domain<id = "d">
#alias_scope = #llvm.alias_scope<id = "s", domain = #alias_scope_domain>
module {
  func.func @s_barrier(%arg0: !llvm.ptr<3>, %arg1: i64) {
    rocdl.s.barrier
    rocdl.barrier
    rocdl.s.barrier.init %arg0 member_cnt = 1 : !llvm.ptr<3>
    rocdl.s.barrier.signal.var %arg0 member_cnt = 1 : !llvm.ptr<3>
    rocdl.s.barrier.signal id = 1
    %0 = rocdl.s.barrier.signal.isfirst id = 1 -> i1
    rocdl.s.barrier.join %arg0 : !llvm.ptr<3>
    rocdl.s.wakeup.barrier %arg0 : !llvm.ptr<3>
    rocdl.s.barrier.leave id = 1
    rocdl.s.barrier.wait id = 1
    %1 = rocdl.s.get.barrier.state id = 1 -> i32
    %2 = rocdl.s.get.named.barrier.state %arg0 : !llvm.ptr<3> -> i32
    %3 = rocdl.ds.atomic.barrier.arrive.rtn.b64 %arg0, %arg1 {alias_scopes = [#alias_scope], noalias_scopes = [#alias_scope], tbaa = []} : !llvm.ptr<3>, i64 -> i64
    rocdl.ds.atomic.async.barrier.arrive.b64 %arg0 {alias_scopes = [#alias_scope], noalias_scopes = [#alias_scope], tbaa = []} : !llvm.ptr<3>
    rocdl.s.waitcnt 1
    rocdl.s.wait.dscnt 1
    rocdl.s.wait.loadcnt 1
    rocdl.s.wait.storecnt 1
    rocdl.s.wait.expcnt 1
    rocdl.s.wait.asynccnt 1
    rocdl.s.wait.tensorcnt 1
    rocdl.s.sleep 1
    rocdl.s.nop 1
    rocdl.s.setprio 1
    rocdl.sched.barrier 1
    rocdl.sched.group.barrier 1, 1, 1
    rocdl.iglp.opt 1
    return
  }
}


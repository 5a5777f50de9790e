// RUN: opt

#access_group = #llvm.access_group<id = distinct[0]<>>
#alias_scope_domain = #llvm.alias_scope_domain<id = "d">
#alias_scope = #llvm.alias_scope<id = "s", domain = #alias_scope_domain>
module {
  llvm.func @memory(%arg0: !llvm.ptr, %arg1: i32, %arg2: i8, %arg3: i64) {
    llvm.intr.experimental.noalias.scope.decl #alias_scope
    llvm.intr.invariant.end %arg0, 0, %arg0 : !llvm.ptr
    %0 = llvm.intr.invariant.start 0, %arg0 : !llvm.ptr
    %1 = llvm.intr.launder.invariant.group %arg0 : !llvm.ptr
    %2 = llvm.intr.strip.invariant.group %arg0 : !llvm.ptr
    llvm.intr.lifetime.end %arg0 : !llvm.ptr
    llvm.intr.lifetime.start %arg0 : !llvm.ptr
    llvm.intr.stackrestore %arg0 : !llvm.ptr
    "llvm.intr.memcpy"(%arg0, %arg0, %arg1) <{access_groups = [#access_group], alias_scopes = [#alias_scope], isVolatile = true, noalias_scopes = [#alias_scope]}> : (!llvm.ptr, !llvm.ptr, i32) -> ()
    "llvm.intr.memmove"(%arg0, %arg0, %arg1) <{access_groups = [#access_group], alias_scopes = [#alias_scope], isVolatile = true, noalias_scopes = [#alias_scope]}> : (!llvm.ptr, !llvm.ptr, i32) -> ()
    "llvm.intr.memcpy.inline"(%arg0, %arg0) <{access_groups = [#access_group], alias_scopes = [#alias_scope], isVolatile = true, len = 8 : i64, noalias_scopes = [#alias_scope]}> : (!llvm.ptr, !llvm.ptr) -> ()
    "llvm.intr.memset"(%arg0, %arg2, %arg1) <{access_groups = [#access_group], alias_scopes = [#alias_scope], isVolatile = true, noalias_scopes = [#alias_scope]}> : (!llvm.ptr, i8, i32) -> ()
    "llvm.intr.memset.inline"(%arg0, %arg2) <{access_groups = [#access_group], alias_scopes = [#alias_scope], isVolatile = true, len = 8 : i64, noalias_scopes = [#alias_scope]}> : (!llvm.ptr, i8) -> ()
    "llvm.intr.prefetch"(%arg0) <{cache = 2 : i32, hint = 2 : i32, rw = 2 : i32}> : (!llvm.ptr) -> ()
    %3 = llvm.intr.ptrmask %arg0, %arg3 : (!llvm.ptr, i64) -> !llvm.ptr
    %4 = llvm.intr.stacksave : !llvm.ptr
    %5 = "llvm.intr.threadlocal.address"(%arg0) : (!llvm.ptr) -> !llvm.ptr
    llvm.intr.vacopy %arg0 to %arg0 : !llvm.ptr, !llvm.ptr
    llvm.intr.vaend %arg0 : !llvm.ptr
    llvm.intr.vastart %arg0 : !llvm.ptr
    llvm.return
  }
}

// RUN: opt
#alias_scope_domain = #llvm.alias_scope_domain<id = "d">
#alias_scope = #llvm.alias_scope<id = "s", domain = #alias_scope_domain>
module {
  func.func @make_buffer_rsrc(%arg0: !llvm.ptr, %arg1: i16, %arg2: i64, %arg3: i32, %arg4: i32, %arg5: i32, %arg6: i32, %arg7: i32, %arg8: i32, %arg9: !llvm.ptr<8>, %arg10: !llvm.ptr<3>, %arg11: vector<4xi32>) {
    %0 = rocdl.make.buffer.rsrc %arg0, %arg1, %arg2, %arg3 : !llvm.ptr to !llvm.ptr
    %1 = rocdl.raw.ptr.buffer.load %arg9, %arg3, %arg4, %arg5 {alias_scopes = [#alias_scope], noalias_scopes = [#alias_scope], tbaa = []} : i32
    rocdl.raw.ptr.buffer.load.lds %arg9, %arg10, %arg3, %arg4, %arg5, %arg6, %arg7 {alias_scopes = [#alias_scope], noalias_scopes = [#alias_scope], tbaa = []}
    rocdl.raw.ptr.buffer.store %arg3, %arg9, %arg4, %arg5, %arg6 {alias_scopes = [#alias_scope], noalias_scopes = [#alias_scope], tbaa = []} : i32
    rocdl.raw.ptr.buffer.atomic.fadd %arg3, %arg9, %arg4, %arg5, %arg6 {alias_scopes = [#alias_scope], noalias_scopes = [#alias_scope], tbaa = []} : i32
    rocdl.raw.ptr.buffer.atomic.fmax %arg3, %arg9, %arg4, %arg5, %arg6 {alias_scopes = [#alias_scope], noalias_scopes = [#alias_scope], tbaa = []} : i32
    rocdl.raw.ptr.buffer.atomic.smax %arg3, %arg9, %arg4, %arg5, %arg6 {alias_scopes = [#alias_scope], noalias_scopes = [#alias_scope], tbaa = []} : i32
    rocdl.raw.ptr.buffer.atomic.umin %arg3, %arg9, %arg4, %arg5, %arg6 {alias_scopes = [#alias_scope], noalias_scopes = [#alias_scope], tbaa = []} : i32
    %2 = rocdl.raw.ptr.buffer.atomic.cmpswap %arg3, %arg4, %arg9, %arg5, %arg6, %arg7 {alias_scopes = [#alias_scope], noalias_scopes = [#alias_scope], tbaa = []} : i32
    %3 = rocdl.raw.buffer.load %arg11, %arg3, %arg4, %arg5 : i32
    rocdl.raw.buffer.store %arg3, %arg11, %arg4, %arg5, %arg6 : i32
    rocdl.raw.buffer.atomic.fadd %arg3, %arg11, %arg4, %arg5, %arg6 : i32
    rocdl.raw.buffer.atomic.fmax %arg3, %arg11, %arg4, %arg5, %arg6 : i32
    rocdl.raw.buffer.atomic.smax %arg3, %arg11, %arg4, %arg5, %arg6 : i32
    rocdl.raw.buffer.atomic.umin %arg3, %arg11, %arg4, %arg5, %arg6 : i32
    %4 = rocdl.raw.buffer.atomic.cmpswap(%arg3, %arg4, %arg5, %arg6, %arg7, %arg8) : i32, i32
    return
  }
}


// RUN: opt
#alias_scope_domain = #llvm.alias_scope_domain<id = "d">
#alias_scope = #llvm.alias_scope<id = "s", domain = #alias_scope_domain>
module {
  func.func @ds_read_tr4_b64(%arg0: !llvm.ptr<3>, %arg1: !llvm.ptr<1>, %arg2: !llvm.ptr, %arg3: i32, %arg4: vector<4xi32>, %arg5: vector<4xi32>, %arg6: vector<4xi32>, %arg7: vector<8xi32>) {
    %0 = rocdl.ds.read.tr4.b64 %arg0 {alias_scopes = [#alias_scope], noalias_scopes = [#alias_scope], tbaa = []} : <3> -> i32
    %1 = rocdl.ds.read.tr8.b64 %arg0 {alias_scopes = [#alias_scope], noalias_scopes = [#alias_scope], tbaa = []} : <3> -> i32
    %2 = rocdl.ds.read.tr6.b96 %arg0 {alias_scopes = [#alias_scope], noalias_scopes = [#alias_scope], tbaa = []} : <3> -> i32
    %3 = rocdl.ds.read.tr16.b64 %arg0 {alias_scopes = [#alias_scope], noalias_scopes = [#alias_scope], tbaa = []} : <3> -> i32
    %4 = rocdl.global.load.tr4.b64 %arg1 {alias_scopes = [#alias_scope], noalias_scopes = [#alias_scope], tbaa = []} : !llvm.ptr<1> -> i32
    %5 = rocdl.global.load.tr.b64 %arg1 {alias_scopes = [#alias_scope], noalias_scopes = [#alias_scope], tbaa = []} : !llvm.ptr<1> -> i32
    %6 = rocdl.global.load.tr6.b96 %arg1 {alias_scopes = [#alias_scope], noalias_scopes = [#alias_scope], tbaa = []} : !llvm.ptr<1> -> i32
    %7 = rocdl.global.load.tr.b128 %arg1 {alias_scopes = [#alias_scope], noalias_scopes = [#alias_scope], tbaa = []} : !llvm.ptr<1> -> i32
    %8 = rocdl.ds.load.tr4.b64 %arg0 {alias_scopes = [#alias_scope], noalias_scopes = [#alias_scope], tbaa = []} : !llvm.ptr<3> -> i32
    %9 = rocdl.ds.load.tr8.b64 %arg0 {alias_scopes = [#alias_scope], noalias_scopes = [#alias_scope], tbaa = []} : !llvm.ptr<3> -> i32
    %10 = rocdl.ds.load.tr6.b96 %arg0 {alias_scopes = [#alias_scope], noalias_scopes = [#alias_scope], tbaa = []} : !llvm.ptr<3> -> i32
    %11 = rocdl.ds.load.tr16.b128 %arg0 {alias_scopes = [#alias_scope], noalias_scopes = [#alias_scope], tbaa = []} : !llvm.ptr<3> -> i32
    rocdl.load.to.lds %arg2, %arg0, 1, 1, 1 {alias_scopes = [#alias_scope], noalias_scopes = [#alias_scope], tbaa = []} : !llvm.ptr
    rocdl.global.load.lds %arg1, %arg0, 1, 1, 1 {alias_scopes = [#alias_scope], noalias_scopes = [#alias_scope], tbaa = []}
    rocdl.global.load.async.to.lds.b128 %arg1, %arg0, 1, 1 {alias_scopes = [#alias_scope], noalias_scopes = [#alias_scope], tbaa = []} : !llvm.ptr<1>, !llvm.ptr<3>
    rocdl.global.load.async.to.lds.b32 %arg1, %arg0, 1, 1 {alias_scopes = [#alias_scope], noalias_scopes = [#alias_scope], tbaa = []} : !llvm.ptr<1>, !llvm.ptr<3>
    rocdl.global.load.async.to.lds.b64 %arg1, %arg0, 1, 1 {alias_scopes = [#alias_scope], noalias_scopes = [#alias_scope], tbaa = []} : !llvm.ptr<1>, !llvm.ptr<3>
    rocdl.global.load.async.to.lds.b8 %arg1, %arg0, 1, 1 {alias_scopes = [#alias_scope], noalias_scopes = [#alias_scope], tbaa = []} : !llvm.ptr<1>, !llvm.ptr<3>
    rocdl.cluster.load.async.to.lds.b128 %arg1, %arg0, 1, 1, %arg3 {alias_scopes = [#alias_scope], noalias_scopes = [#alias_scope], tbaa = []} : !llvm.ptr<1>, !llvm.ptr<3>
    rocdl.cluster.load.async.to.lds.b32 %arg1, %arg0, 1, 1, %arg3 {alias_scopes = [#alias_scope], noalias_scopes = [#alias_scope], tbaa = []} : !llvm.ptr<1>, !llvm.ptr<3>
    rocdl.cluster.load.async.to.lds.b64 %arg1, %arg0, 1, 1, %arg3 {alias_scopes = [#alias_scope], noalias_scopes = [#alias_scope], tbaa = []} : !llvm.ptr<1>, !llvm.ptr<3>
    rocdl.cluster.load.async.to.lds.b8 %arg1, %arg0, 1, 1, %arg3 {alias_scopes = [#alias_scope], noalias_scopes = [#alias_scope], tbaa = []} : !llvm.ptr<1>, !llvm.ptr<3>
    rocdl.tensor.load.to.lds {alias_scopes = [#alias_scope], noalias_scopes = [#alias_scope], tbaa = []} %arg4, %arg7, %arg5, %arg6 cachepolicy 1 : vector<4xi32>, vector<8xi32>
    rocdl.tensor.store.from.lds {alias_scopes = [#alias_scope], noalias_scopes = [#alias_scope], tbaa = []} %arg4, %arg7, %arg5, %arg6 cachepolicy 1 : vector<4xi32>, vector<8xi32>
    rocdl.tensor.load.to.lds.d2 {alias_scopes = [#alias_scope], noalias_scopes = [#alias_scope], tbaa = []} %arg4, %arg7 cachepolicy 1 : vector<4xi32>, vector<8xi32>
    rocdl.tensor.store.from.lds.d2 {alias_scopes = [#alias_scope], noalias_scopes = [#alias_scope], tbaa = []} %arg4, %arg7 cachepolicy 1 : vector<4xi32>, vector<8xi32>
    rocdl.global.prefetch %arg1, scope 1 {alias_scopes = [#alias_scope], noalias_scopes = [#alias_scope], tbaa = []} : !llvm.ptr<1>
    rocdl.flat.prefetch %arg2, scope 1 {alias_scopes = [#alias_scope], noalias_scopes = [#alias_scope], tbaa = []} : !llvm.ptr
    return
  }
}


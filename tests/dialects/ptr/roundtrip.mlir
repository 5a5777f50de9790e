// RUN: opt

module {
  func.func @f(%arg0: !ptr.ptr<#ptr.generic_space>, %arg1: memref<f32, #ptr.generic_space>, %arg2: i32, %arg3: vector<2xf32>, %arg4: vector<2xi1>, %arg5: vector<2x!ptr.ptr<#ptr.generic_space>>, %arg6: vector<3xi32>) {
    %0 = ptr.constant {layout = #ptr.spec<size = 64, abi = 32, preferred = 64, index = 32>} #ptr.null : !ptr.ptr<#ptr.generic_space>
    %1 = ptr.constant #ptr.address<4096> : !ptr.ptr<#ptr.generic_space>
    %2 = ptr.to_ptr %arg1 : memref<f32, #ptr.generic_space> -> <#ptr.generic_space>
    %3 = ptr.get_metadata %arg1 : memref<f32, #ptr.generic_space>
    %4 = ptr.from_ptr %arg0 metadata %3 : <#ptr.generic_space> -> memref<f32, #ptr.generic_space>
    %5 = ptr.from_ptr %arg0 : <#ptr.generic_space> -> memref<f32, #ptr.generic_space>
    %6 = ptr.ptr_add inbounds %arg0, %arg6 : !ptr.ptr<#ptr.generic_space>, vector<3xi32>
    %7 = ptr.ptr_add %arg0, %arg2 : !ptr.ptr<#ptr.generic_space>, i32
    %8 = ptr.ptr_diff nuw|nsw %arg0, %arg0 : !ptr.ptr<#ptr.generic_space> -> i64
    %9 = ptr.type_offset f32 : index
    %10 = ptr.load %arg0 : !ptr.ptr<#ptr.generic_space> -> i32
    %11 = ptr.load volatile %arg0 atomic syncscope("a") acquire nontemporal invariant invariant_group alignment = 4 : !ptr.ptr<#ptr.generic_space> -> i32
    ptr.store volatile %arg2, %arg0 nontemporal : i32, !ptr.ptr<#ptr.generic_space>
    %12 = ptr.masked_load %arg0, %arg4, %arg3 alignment = 8 : !ptr.ptr<#ptr.generic_space> -> vector<2xf32>
    ptr.masked_store %arg3, %arg0, %arg4 : vector<2xf32>, !ptr.ptr<#ptr.generic_space>
    %13 = ptr.gather %arg5, %arg4, %arg3 : vector<2x!ptr.ptr<#ptr.generic_space>> -> vector<2xf32>
    ptr.scatter %arg3, %arg5, %arg4 alignment = 4 : vector<2xf32>, vector<2x!ptr.ptr<#ptr.generic_space>>
    return
  }
}

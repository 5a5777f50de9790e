// RUN: opt

#map = affine_map<(d0) -> (d0)>
#map1 = affine_map<(d0, d1) -> (d1, d0)>
#sparse = #sparse_tensor.encoding<{ map = (d0, d1) -> (d0 : compressed(nonunique), d1 : singleton), crdWidth = 32 }>
#sparse1 = #sparse_tensor.encoding<{ map = (d0, d1) -> (d0 : dense, d1 : compressed) }>
#sparse2 = #sparse_tensor.encoding<{ map = (d0, d1) -> (d0 : compressed(nonunique, nonordered), d1 : singleton(nonordered)), crdWidth = 32 }>
#sparse3 = #sparse_tensor.encoding<{ map = (d0 : #sparse_tensor<slice(1, ?, 1)>, d1 : #sparse_tensor<slice(?, 8, 2)>) -> (d0 : dense, d1 : compressed) }>
#sparse4 = #sparse_tensor.encoding<{ map = (d0, d1) -> (d0 : dense, d1 : compressed) }>
#sparse5 = #sparse_tensor.encoding<{ map = (d0, d1) -> (d1 : dense, d0 : compressed) }>
#sparse6 = #sparse_tensor.encoding<{ map = (d0, d1) -> (d0 : compressed, d1 : singleton) }>
module {
  func.func @storage(%arg0: tensor<5xindex>, %arg1: tensor<6x2xi32>, %arg2: tensor<6xf32>, %arg3: tensor<4x8xf32, #sparse>, %arg4: tensor<4x8xf32, #sparse1>, %arg5: memref<?xf32>, %arg6: memref<?xi1>, %arg7: memref<?xindex>, %arg8: index, %arg9: tensor<4x8xf32>, %arg10: f32, %arg11: tensor<4x8xf32, #sparse2>, %arg12: tensor<4x8xf32, #sparse3>, %arg13: !sparse_tensor.storage_specifier<#sparse4>) {
    %c0 = arith.constant 0 : index
    %c2 = arith.constant 2 : index
    %0 = sparse_tensor.assemble (%arg0, %arg1), %arg2 : (tensor<5xindex>, tensor<6x2xi32>), tensor<6xf32> to tensor<4x8xf32, #sparse>
    %ret_levels:2, %ret_values, %lvl_lens:2, %val_len = sparse_tensor.disassemble %arg3 : tensor<4x8xf32, #sparse> out_lvls(%arg0, %arg1 : tensor<5xindex>, tensor<6x2xi32>) out_vals(%arg2 : tensor<6xf32>) -> (tensor<5xindex>, tensor<6x2xi32>), tensor<6xf32>, (index, tensor<i32>), index
    %values, %filled, %added, %count = sparse_tensor.expand %arg4 : tensor<4x8xf32, #sparse1> to memref<?xf32>, memref<?xi1>, memref<?xindex>
    %1 = sparse_tensor.compress %arg5, %arg6, %arg7, %arg8 into %arg4[%arg8] : memref<?xf32>, memref<?xi1>, memref<?xindex>, tensor<4x8xf32, #sparse1>
    %2 = sparse_tensor.concatenate %arg4, %arg9 {dimension = 0 : index} : tensor<4x8xf32, #sparse1>, tensor<4x8xf32> to tensor<8x8xf32, #sparse1>
    %3 = sparse_tensor.convert %arg4 : tensor<4x8xf32, #sparse1> to tensor<?x8xf32>
    %4 = sparse_tensor.coordinates %arg3 {level = 1 : index} : tensor<4x8xf32, #sparse> to memref<?xi32, strided<[?], offset: ?>>
    %5 = sparse_tensor.coordinates_buffer %arg3 : tensor<4x8xf32, #sparse> to memref<?xi32>
    %6 = sparse_tensor.positions %arg4 {level = 1 : index} : tensor<4x8xf32, #sparse1> to memref<?xindex>
    %7 = sparse_tensor.values %arg4 : tensor<4x8xf32, #sparse1> to memref<?xf32>
    %8:2 = sparse_tensor.crd_translate  lvl_to_dim[%arg8, %arg8] as #sparse5 {note} : index, index
    %9 = sparse_tensor.has_runtime_library
    %10 = sparse_tensor.load %arg4 hasInserts : tensor<4x8xf32, #sparse1>
    %11 = sparse_tensor.lvl %arg4, %c0 : tensor<4x8xf32, #sparse1>
    %12 = sparse_tensor.new %arg8 : index to tensor<4x8xf32, #sparse1>
    %13 = sparse_tensor.number_of_entries %arg4 : tensor<4x8xf32, #sparse1>
    sparse_tensor.out %arg4, %arg8 : tensor<4x8xf32, #sparse1>, index
    sparse_tensor.print %arg4 : tensor<4x8xf32, #sparse1>
    %outBuffer, %newSize = sparse_tensor.push_back inbounds %arg8, %arg5, %arg10, %c2 : index, memref<?xf32>, f32, index
    %14 = sparse_tensor.reinterpret_map %arg4 : tensor<4x8xf32, #sparse1> to tensor<8x4xf32, #sparse5>
    %15 = sparse_tensor.reorder_coo  quick_sort %arg11 : tensor<4x8xf32, #sparse2> to tensor<4x8xf32, #sparse>
    %16 = sparse_tensor.slice.offset %arg12 at 1 : tensor<4x8xf32, #sparse3>
    %17 = sparse_tensor.slice.stride %arg12 at 0 : tensor<4x8xf32, #sparse3>
    sparse_tensor.sort  heap_sort %arg8, %arg7 jointly %arg5 {ny = 1 : index, perm_map = #map} : memref<?xindex> jointly memref<?xf32>
    %18 = sparse_tensor.storage_specifier.init with %arg13 : from !sparse_tensor.storage_specifier<#sparse4> to !sparse_tensor.storage_specifier<#sparse6>
    %19 = sparse_tensor.storage_specifier.get %arg13  val_mem_sz : !sparse_tensor.storage_specifier<#sparse4>
    %20 = sparse_tensor.storage_specifier.set %arg13  lvl_sz at 1 with %arg8 : !sparse_tensor.storage_specifier<#sparse4>
    return
  }
  func.func @computing(%arg0: f32, %arg1: tensor<4x8xf32, #sparse1>, %arg2: tensor<4x8xf32>, %arg3: !sparse_tensor.iterator<#sparse1, lvls = 0>, %arg4: !sparse_tensor.iterator<#sparse1, lvls = 1>, %arg5: !sparse_tensor.iter_space<#sparse1, lvls = 0 to 2>, %arg6: index) {
    %0 = sparse_tensor.binary %arg0, %arg0 : f32, f32 to f32
     overlap = {
    ^bb0(%arg7: f32, %arg8: f32):
      sparse_tensor.yield %arg7 : f32
    }
     left = identity
     right = {
    ^bb0(%arg7: f32):
      sparse_tensor.yield %arg7 : f32
    }
    %1 = sparse_tensor.unary %arg0 : f32 to f32
     present = {
    ^bb0(%arg7: f32):
      sparse_tensor.yield %arg7 : f32
    }
     absent = {
    }
    %2 = sparse_tensor.reduce %arg0, %arg0, %arg0 : f32 {
    ^bb0(%arg7: f32, %arg8: f32):
      sparse_tensor.yield %arg7 : f32
    }
    %3 = sparse_tensor.select %arg0 : f32 {
    ^bb0(%arg7: f32):
      %true = arith.constant true
      sparse_tensor.yield %true : i1
    }
    %4 = sparse_tensor.foreach in %arg1 init(%arg0) {order = #map1} : tensor<4x8xf32, #sparse1>, f32 -> f32 do {
    ^bb0(%arg7: index, %arg8: index, %arg9: f32, %arg10: f32):
      sparse_tensor.yield %arg9 : f32
    }
    sparse_tensor.foreach in %arg2 : tensor<4x8xf32> do {
    ^bb0(%arg7: index, %arg8: index, %arg9: f32):
    }
    %5 = sparse_tensor.extract_iteration_space %arg1 at %arg3 lvls = 1 : tensor<4x8xf32, #sparse1>, !sparse_tensor.iterator<#sparse1, lvls = 0> -> !sparse_tensor.iter_space<#sparse1, lvls = 1>
    %6 = sparse_tensor.extract_value %arg1 at %arg4 : tensor<4x8xf32, #sparse1>, !sparse_tensor.iterator<#sparse1, lvls = 1>
    %7 = sparse_tensor.iterate %arg9 in %arg5 at(_, %arg8) iter_args(%arg7 = %arg6) : !sparse_tensor.iter_space<#sparse1, lvls = 0 to 2>  -> index {
      sparse_tensor.yield %arg8 : index
    }
    sparse_tensor.iterate %arg7 in %arg5 : !sparse_tensor.iter_space<#sparse1, lvls = 0 to 2>  {
    }
    %8 = sparse_tensor.coiterate (%arg5, %arg5) at(%arg8, _) iter_args(%arg7 = %arg6) : (!sparse_tensor.iter_space<#sparse1, lvls = 0 to 2>, !sparse_tensor.iter_space<#sparse1, lvls = 0 to 2>) -> index
    case %arg9, _ {
      sparse_tensor.yield %arg8 : index
    }
    case %arg9, %arg10 {
      sparse_tensor.yield %arg7 : index
    }
    return
  }
}

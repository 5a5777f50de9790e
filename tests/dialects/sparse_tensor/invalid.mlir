// RUN: opt --split-input-file --verify-diagnostics --allow-unregistered-dialect

func.func @test(%pos: tensor<5xindex>, %crd: tensor<6x2xi32>, %val: tensor<6xf32>) {
  // expected-error @+1 {{needs a result of static shape}}
  sparse_tensor.assemble (%pos, %crd), %val : (tensor<5xindex>, tensor<6x2xi32>), tensor<6xf32> to tensor<?x8xf32, #sparse_tensor.encoding<{map = (i, j) -> (i : compressed(nonunique), j : singleton), crdWidth = 32}>>
  return
}

// -----

func.func @test(%pos: tensor<5xindex>, %val: tensor<6xf32>) {
  // expected-error @+1 {{needs rows of 2 coordinates in its last buffer}}
  sparse_tensor.assemble (%pos, %pos), %val : (tensor<5xindex>, tensor<5xindex>), tensor<6xf32> to tensor<4x8xf32, #sparse_tensor.encoding<{map = (i, j) -> (i : compressed(nonunique), j : singleton), crdWidth = 32}>>
  return
}

// -----

func.func @test(%pos: tensor<5xindex>, %val: tensor<6xf32>) {
  // expected-error @+1 {{has 1 buffer elements, but the encoding calls for 2}}
  sparse_tensor.assemble (%pos), %val : (tensor<5xindex>), tensor<6xf32> to tensor<4x8xf32, #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>>
  return
}

// -----

func.func @test(%pos: tensor<5xindex>) {
  // expected-error @+1 {{needs tensor<5xindex> and tensor<4x8xf32, #sparse_tensor.encoding<{ map = (d0, d1)}}
  sparse_tensor.assemble (%pos, %pos), %pos : (tensor<5xindex>, tensor<5xindex>), tensor<5xindex> to tensor<4x8xf32, #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>>
  return
}

// -----

func.func @test(%t: tensor<4x8xf32, #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>>, %pos: tensor<5xindex>, %val: tensor<6xf32>) {
  // expected-error @+1 {{has tensor<7xf32> as returned buffer 2, but its operands calls for tensor<6xf32>}}
  sparse_tensor.disassemble %t : tensor<4x8xf32, #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>> out_lvls(%pos, %pos : tensor<5xindex>, tensor<5xindex>) out_vals(%val : tensor<6xf32>) -> (tensor<5xindex>, tensor<5xindex>), tensor<7xf32>, (index, index), index
  return
}

// -----

func.func @test(%t: tensor<4x8xf32, #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>>) {
  // expected-error @+1 {{names level 2, which its tensor lacks}}
  sparse_tensor.positions %t {level = 2 : index} : tensor<4x8xf32, #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>> to memref<?xindex>
  return
}

// -----

func.func @test(%t: tensor<4x8xf32, #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>>) {
  // expected-error @+1 {{needs levels that share a buffer of coordinates}}
  sparse_tensor.coordinates_buffer %t : tensor<4x8xf32, #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>> to memref<?xindex>
  return
}

// -----

func.func @test(%t: tensor<4x8xf32, #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>>) {
  // expected-error @+1 {{gives a buffer of f32}}
  sparse_tensor.values %t : tensor<4x8xf32, #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>> to memref<?xindex>
  return
}

// -----

func.func @test(%t: tensor<4x8xf32, #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>>) {
  // expected-error @+1 {{gives a buffer with the batch levels' sizes and then a dynamic one}}
  sparse_tensor.values %t : tensor<4x8xf32, #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>> to memref<?x?xf32>
  return
}

// -----

func.func @test(%t: tensor<4x8xf32, #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>>) {
  // expected-error @+1 {{cannot give a slice}}
  sparse_tensor.convert %t : tensor<4x8xf32, #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>> to tensor<4x8xf32, #sparse_tensor.encoding<{map = (i : #sparse_tensor<slice(1, ?, 1)>, j : #sparse_tensor<slice(?, 8, 2)>) -> (i : dense, j : compressed)}>>
  return
}

// -----

func.func @test(%dy: tensor<?x8xf32>) {
  // expected-error @+1 {{can forget sizes, but not change them}}
  sparse_tensor.convert %dy : tensor<?x8xf32> to tensor<4x8xf32, #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>>
  return
}

// -----

func.func @test(%ix: index) {
  // expected-error @+1 {{turns 2 coordinates into 2}}
  sparse_tensor.crd_translate dim_to_lvl [%ix] as #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}> {note} : index, index
  return
}

// -----

func.func @test(%t: tensor<4x8xf32, #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>>) {
  %two = arith.constant 2 : index
  // expected-error @+1 {{names level 2, which its tensor lacks}}
  sparse_tensor.lvl %t, %two : tensor<4x8xf32, #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>>
  return
}

// -----

func.func @test(%t: tensor<4x8xf32, #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>>) {
  // expected-error @+1 {{cannot change a width}}
  sparse_tensor.reinterpret_map %t : tensor<4x8xf32, #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>> to tensor<4x8xf32, #sparse_tensor.encoding<{map = (i, j) -> (i : compressed(nonunique), j : singleton), crdWidth = 32}>>
  return
}

// -----

func.func @test(%t: tensor<4x8xf32, #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>>) {
  // expected-error @+1 {{cannot change the types of the levels}}
  sparse_tensor.reinterpret_map %t : tensor<4x8xf32, #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>> to tensor<4x8xf32, #sparse_tensor.encoding<{map = (i, j) -> (i : compressed, j : compressed)}>>
  return
}

// -----

func.func @test(%t: tensor<4x8xf32, #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>>) {
  // expected-error @+1 {{cannot change the sizes of the levels}}
  sparse_tensor.reinterpret_map %t : tensor<4x8xf32, #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>> to tensor<4x8xf32, #sparse_tensor.encoding<{map = (i, j) -> (j : dense, i : compressed)}>>
  return
}

// -----

func.func @test(%t: tensor<4x8xf32, #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>>) {
  // expected-error @+1 {{only sorts lists of distinct coordinates}}
  sparse_tensor.reorder_coo quick_sort %t : tensor<4x8xf32, #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>> to tensor<4x8xf32, #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>>
  return
}

// -----

func.func @test(%u: tensor<4x8xf32, #sparse_tensor.encoding<{map = (i, j) -> (i : compressed(nonunique, nonordered), j : singleton(nonordered)), crdWidth = 32}>>) {
  // expected-error @+1 {{cannot change the map}}
  sparse_tensor.reorder_coo quick_sort %u : tensor<4x8xf32, #sparse_tensor.encoding<{map = (i, j) -> (i : compressed(nonunique, nonordered), j : singleton(nonordered)), crdWidth = 32}>> to tensor<4x8xf32, #sparse_tensor.encoding<{map = (i, j) -> (j : compressed(nonunique), i : singleton), crdWidth = 32}>>
  return
}

// -----

func.func @test(%cut: tensor<4x8xf32, #sparse_tensor.encoding<{map = (i : #sparse_tensor<slice(1, ?, 1)>, j : #sparse_tensor<slice(?, 8, 2)>) -> (i : dense, j : compressed)}>>) {
  // expected-error @+1 {{names dimension 2, which its slice lacks}}
  sparse_tensor.slice.offset %cut at 2 : tensor<4x8xf32, #sparse_tensor.encoding<{map = (i : #sparse_tensor<slice(1, ?, 1)>, j : #sparse_tensor<slice(?, 8, 2)>) -> (i : dense, j : compressed)}>>
  return
}

// -----

func.func @test(%spec: !sparse_tensor.storage_specifier<#sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>>) {
  // expected-error @+1 {{takes a level for all but `val_mem_sz`}}
  sparse_tensor.storage_specifier.get %spec lvl_sz : !sparse_tensor.storage_specifier<#sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>>
  return
}

// -----

func.func @test(%spec: !sparse_tensor.storage_specifier<#sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>>) {
  // expected-error @+1 {{has an offset and a stride only for a slice}}
  sparse_tensor.storage_specifier.get %spec dim_offset at 0 : !sparse_tensor.storage_specifier<#sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>>
  return
}

// -----

func.func @test(%cspec: !sparse_tensor.storage_specifier<#sparse_tensor.encoding<{map = (i, j) -> (i : compressed(nonunique), j : singleton), crdWidth = 32}>>) {
  // expected-error @+1 {{has no positions for a singleton level}}
  sparse_tensor.storage_specifier.get %cspec pos_mem_sz at 1 : !sparse_tensor.storage_specifier<#sparse_tensor.encoding<{map = (i, j) -> (i : compressed(nonunique), j : singleton), crdWidth = 32}>>
  return
}

// -----

func.func @test(%t: tensor<4x8xf32, #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>>) {
  // expected-error @+1 {{needs at least two inputs}}
  sparse_tensor.concatenate %t {dimension = 0 : index} : tensor<4x8xf32, #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>> to tensor<4x8xf32, #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>>
  return
}

// -----

func.func @test(%t: tensor<4x8xf32, #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>>) {
  // expected-error @+1 {{names a dimension that its result lacks}}
  sparse_tensor.concatenate %t, %t {dimension = 2 : index} : tensor<4x8xf32, #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>>, tensor<4x8xf32, #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>> to tensor<4x8xf32, #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>>
  return
}

// -----

func.func @test(%t: tensor<4x8xf32, #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>>, %dy: tensor<?x8xf32>) {
  // expected-error @+1 {{needs inputs of static shape, and of its result's rank}}
  sparse_tensor.concatenate %t, %dy {dimension = 0 : index} : tensor<4x8xf32, #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>>, tensor<?x8xf32> to tensor<?x8xf32>
  return
}

// -----

func.func @test(%t: tensor<4x8xf32, #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>>) {
  // expected-error @+1 {{has inputs that do not make up 4 along dimension 0}}
  sparse_tensor.concatenate %t, %t {dimension = 0 : index} : tensor<4x8xf32, #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>>, tensor<4x8xf32, #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>> to tensor<4x8xf32, #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>>
  return
}

// -----

func.func @test(%ix: index, %mv: memref<?xf32>, %f: f32) {
  %zero = arith.constant 0 : index
  // expected-error @+1 {{must add at least one copy}}
  sparse_tensor.push_back %ix, %mv, %f, %zero : index, memref<?xf32>, f32, index
  return
}

// -----

func.func @test(%mv: memref<?xf32>, %mb: memref<?xi1>, %mx: memref<?xindex>, %ix: index, %t: tensor<4x8xf32, #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>>) {
  // expected-error @+1 {{needs 1 coordinates, for all levels but the last}}
  sparse_tensor.compress %mv, %mb, %mx, %ix into %t[] : memref<?xf32>, memref<?xi1>, memref<?xindex>, tensor<4x8xf32, #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>>
  return
}

// -----

func.func @test(%ix: index, %mx: memref<?xindex>) {
  // expected-error @+1 {{needs `perm_map` to be a permutation of its keys}}
  sparse_tensor.sort quick_sort %ix, %mx {perm_map = affine_map<(i, j) -> (i, i)>} : memref<?xindex>
  return
}

// -----

func.func @test(%m1: memref<1xindex>) {
  %two = arith.constant 2 : index
  // expected-error @+1 {{needs room for 4 elements in a buffer}}
  sparse_tensor.sort quick_sort %two, %m1 {perm_map = affine_map<(i) -> (i)>, ny = 1 : index} : memref<1xindex>
  return
}

// -----

func.func @test(%f: f32) {
  // expected-error @+1 {{has 1 block arguments, but its type calls for 2}}
  sparse_tensor.binary %f, %f : f32, f32 to f32 overlap = {
  ^bb0(%x: f32):
    sparse_tensor.yield %x : f32
  } left = {} right = {}
  return
}

// -----

func.func @test(%f: f32, %ix: index) {
  // expected-error @+1 {{cannot pass index on as f32}}
  sparse_tensor.binary %f, %ix : f32, index to f32 overlap = {} left = {} right = identity
  return
}

// -----

func.func @test(%f: f32) {
  // expected-error @+1 {{needs `absent` to yield the same value for every element}}
  sparse_tensor.unary %f : f32 to f32 present = {} absent = {
    sparse_tensor.yield %f : f32
  }
  return
}

// -----

func.func @test(%f: f32) {
  // expected-error @+1 {{needs sparse_tensor.yield to end its region}}
  sparse_tensor.reduce %f, %f, %f : f32 {
  ^bb0(%x: f32, %y: f32):
    "test.end"() : () -> ()
  }
  return
}

// -----

func.func @test(%f: f32) {
  // expected-error @+1 {{has f32 as yielded value 0, but its type calls for i1}}
  sparse_tensor.select %f : f32 {
  ^bb0(%x: f32):
    sparse_tensor.yield %x : f32
  }
  return
}

// -----

func.func @test(%t: tensor<4x8xf32, #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>>) {
  // expected-error @+1 {{needs an order of 2 levels}}
  sparse_tensor.foreach in %t {order = affine_map<(i) -> (i)>} : tensor<4x8xf32, #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>> do {
  ^bb0(%i: index, %j: index, %x: f32):
  }
  return
}

// -----

func.func @test(%t: tensor<4x8xf32, #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>>, %f: f32) {
  // expected-error @+1 {{has 0 results, but its initial values calls for 1}}
  sparse_tensor.foreach in %t init(%f) : tensor<4x8xf32, #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>>, f32 do {
  ^bb0(%i: index, %j: index, %x: f32, %y: f32):
  }
  return
}

// -----

func.func @test(%t: tensor<4x8xf32, #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>>) {
  // expected-error @+1 {{a range of levels cannot be empty or negative}}
  sparse_tensor.extract_iteration_space %t lvls = 1 to 1 : tensor<4x8xf32, #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>> -> !sparse_tensor.iter_space<#sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>, lvls = 0 to 2>
  return
}

// -----

func.func @test(%t: tensor<4x8xf32, #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>>) {
  // expected-error @+1 {{gives the space of its own tensor and levels}}
  sparse_tensor.extract_iteration_space %t lvls = 0 : tensor<4x8xf32, #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>> -> !sparse_tensor.iter_space<#sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>, lvls = 0 to 2>
  return
}

// -----

func.func @test(%t: tensor<4x8xf32, #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>>) {
  // expected-error @+1 {{takes an iterator exactly when it starts below the first level}}
  sparse_tensor.extract_iteration_space %t lvls = 1 : tensor<4x8xf32, #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>> -> !sparse_tensor.iter_space<#sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>, lvls = 1>
  return
}

// -----

func.func @test(%t: tensor<4x8xf32, #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>>, %low: !sparse_tensor.iterator<#sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>, lvls = 1>) {
  // expected-error @+1 {{needs an iterator over the levels just above}}
  sparse_tensor.extract_iteration_space %t at %low lvls = 1 : tensor<4x8xf32, #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>>, !sparse_tensor.iterator<#sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>, lvls = 1> -> !sparse_tensor.iter_space<#sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>, lvls = 1>
  return
}

// -----

func.func @test(%t: tensor<4x8xf32, #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>>, %top: !sparse_tensor.iterator<#sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>, lvls = 0>) {
  // expected-error @+1 {{needs an iterator over its tensor's last level}}
  sparse_tensor.extract_value %t at %top : tensor<4x8xf32, #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>>, !sparse_tensor.iterator<#sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>, lvls = 0>
  return
}

// -----

func.func @test(%s: !sparse_tensor.iter_space<#sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>, lvls = 0 to 2>) {
  // expected-error @+1 {{asks for a coordinate that its space lacks}}
  sparse_tensor.iterate %it in %s at(_, _, %k) : !sparse_tensor.iter_space<#sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>, lvls = 0 to 2> {}
  return
}

// -----

func.func @test(%s: !sparse_tensor.iter_space<#sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>, lvls = 0 to 2>, %ix: index, %f: f32) {
  // expected-error @+1 {{has f32 as yielded value 0, but its type calls for index}}
  sparse_tensor.iterate %it in %s iter_args(%x = %ix) : !sparse_tensor.iter_space<#sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>, lvls = 0 to 2> -> index {
    sparse_tensor.yield %f : f32
  }
  return
}

// -----

func.func @test(%s: !sparse_tensor.iter_space<#sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>, lvls = 0 to 2>) {
  // expected-error @+1 {{needs a different case for each region}}
  sparse_tensor.coiterate (%s) : (!sparse_tensor.iter_space<#sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>, lvls = 0 to 2>) case %a {} case %a {}
  return
}

// RUN: opt --split-input-file --verify-diagnostics

// expected-error @+1 {{has no metadata}}
func.func private @f(!ptr.ptr_metadata<!ptr.ptr<#ptr.generic_space>>)

// -----

// expected-error @+1 {{whole number}}
module attributes {a.b = #ptr.spec<size = 7, abi = 8, preferred = 8>} {}

// -----

// expected-error @+1 {{preferred alignment}}
module attributes {a.b = #ptr.spec<size = 8, abi = 16, preferred = 8>} {}

// -----

func.func @f(%p: !ptr.ptr<#ptr.generic_space>, %m: memref<f32, #ptr.generic_space>, %i: i32, %v: vector<2xf32>, %k: vector<2xi1>, %ps: vector<2x!ptr.ptr<#ptr.generic_space>>, %o: vector<3xi32>) {
  // expected-error @+1 {{pointer to a pointer}}
  ptr.to_ptr %p : !ptr.ptr<#ptr.generic_space> -> !ptr.ptr<#ptr.generic_space>
  return
}

// -----

func.func @f(%p: !ptr.ptr<#ptr.generic_space>, %m: memref<f32, #ptr.generic_space>, %i: i32, %v: vector<2xf32>, %k: vector<2xi1>, %ps: vector<2x!ptr.ptr<#ptr.generic_space>>, %o: vector<3xi32>) {
  // expected-error @+1 {{memory space}}
  ptr.from_ptr %p : !ptr.ptr<#ptr.generic_space> -> memref<f32>
  return
}

// -----

func.func @f(%p: !ptr.ptr<#ptr.generic_space>, %m: memref<f32, #ptr.generic_space>, %i: i32, %v: vector<2xf32>, %k: vector<2xi1>, %ps: vector<2x!ptr.ptr<#ptr.generic_space>>, %o: vector<3xi32>) {
  // expected-error @+1 {{one shape}}
  ptr.ptr_add %ps, %o : vector<2x!ptr.ptr<#ptr.generic_space>>, vector<3xi32>
  return
}

// -----

func.func @f(%p: !ptr.ptr<#ptr.generic_space>, %m: memref<f32, #ptr.generic_space>, %i: i32, %v: vector<2xf32>, %k: vector<2xi1>, %ps: vector<2x!ptr.ptr<#ptr.generic_space>>, %o: vector<3xi32>) {
  // expected-error @+1 {{cannot give}}
  ptr.ptr_diff %ps, %ps : vector<2x!ptr.ptr<#ptr.generic_space>> -> tensor<2xi64>
  return
}

// -----

func.func @f(%p: !ptr.ptr<#ptr.generic_space>, %m: memref<f32, #ptr.generic_space>, %i: i32, %v: vector<2xf32>, %k: vector<2xi1>, %ps: vector<2x!ptr.ptr<#ptr.generic_space>>, %o: vector<3xi32>) {
  // expected-error @+1 {{power of two}}
  ptr.load %p alignment = 3 : !ptr.ptr<#ptr.generic_space> -> i32
  return
}

// -----

func.func @f(%p: !ptr.ptr<#ptr.generic_space>, %m: memref<f32, #ptr.generic_space>, %i: i32, %v: vector<2xf32>, %k: vector<2xi1>, %ps: vector<2x!ptr.ptr<#ptr.generic_space>>, %o: vector<3xi32>) {
  // expected-error @+1 {{this ordering}}
  ptr.load %p atomic release alignment = 4 : !ptr.ptr<#ptr.generic_space> -> i32
  return
}

// -----

func.func @f(%p: !ptr.ptr<#ptr.generic_space>, %m: memref<f32, #ptr.generic_space>, %i: i32, %v: vector<2xf32>, %k: vector<2xi1>, %ps: vector<2x!ptr.ptr<#ptr.generic_space>>, %o: vector<3xi32>) {
  // expected-error @+1 {{this ordering}}
  ptr.store %i, %p atomic acquire alignment = 4 : i32, !ptr.ptr<#ptr.generic_space>
  return
}

// -----

func.func @f(%p: !ptr.ptr<#ptr.generic_space>, %m: memref<f32, #ptr.generic_space>, %i: i32, %v: vector<2xf32>, %k: vector<2xi1>, %ps: vector<2x!ptr.ptr<#ptr.generic_space>>, %o: vector<3xi32>) {
  // expected-error @+1 {{needs an alignment}}
  ptr.load %p atomic acquire : !ptr.ptr<#ptr.generic_space> -> i32
  return
}

// -----

func.func @f(%p: !ptr.ptr<#ptr.generic_space>, %m: memref<f32, #ptr.generic_space>, %i: i32, %v: vector<2xf32>, %k: vector<2xi1>, %ps: vector<2x!ptr.ptr<#ptr.generic_space>>, %o: vector<3xi32>) {
  // expected-error @+1 {{not atomic}}
  ptr.load %p atomic syncscope("a") not_atomic : !ptr.ptr<#ptr.generic_space> -> i32
  return
}

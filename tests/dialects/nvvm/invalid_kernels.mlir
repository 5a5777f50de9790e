// RUN: opt --split-input-file --verify-diagnostics

// expected-error @+1 {{a level from 0 to 3}}
gpu.module @m [#nvvm.target<O = 4>] {}

// -----

// expected-error @+1 {{not empty}}
gpu.module @m [#nvvm.target<triple = "">] {}

// -----

// expected-error @+1 {{not empty}}
gpu.module @m [#nvvm.target<chip = "">] {}

// -----

// expected-error @+1 {{an array of strings}}
gpu.module @m [#nvvm.target<link = [1]>] {}

// -----

// expected-error @+1 {{is no llvm.func}}
func.func private @f() attributes {nvvm.kernel}

// -----

// expected-error @+1 {{the oldest chip is sm_20}}
gpu.module @m [#nvvm.target<chip = "sm_13">] {}

// -----

gpu.module @m [#nvvm.target<chip = "sm_80">] {
  llvm.func @f() {
    // expected-error @+1 {{does not exist on sm_80}}
    nvvm.cluster.wait
    llvm.return
  }
}

// -----

gpu.module @m [#nvvm.target<chip = "sm_90">] {
  llvm.func @f() {
    // expected-error @+1 {{does not exist on sm_90}}
    nvvm.wgmma.fence.aligned
    llvm.return
  }
}

// -----

gpu.module @m [#nvvm.target<chip = "sm_100a">] {
  llvm.func @f() {
    // expected-error @+1 {{does not exist on sm_100a}}
    nvvm.wgmma.fence.aligned
    llvm.return
  }
}

// -----

// expected-error @+1 {{targets}}
gpu.module @m [#nvvm.mma_layout<row>] {}

// -----

// expected-error @+1 {{one to three sizes}}
llvm.func @f() attributes {nvvm.maxntid = array<i32: 1, 2, 3, 4>}

// -----

// expected-error @+1 {{to be an integer}}
llvm.func @f() attributes {nvvm.maxnreg = "many"}

// -----

// expected-error @+1 {{needs `nvvm.cluster_dim`}}
llvm.func @f() attributes {nvvm.blocksareclusters, nvvm.reqntid = array<i32: 32>}

// -----

// expected-error @+1 {{is no kernel}}
llvm.func @f(!llvm.ptr {llvm.byval = i32, nvvm.grid_constant})

// -----

// expected-error @+1 {{to have no value}}
llvm.func @f(!llvm.ptr {llvm.byval = i32, nvvm.grid_constant = 1}) attributes {nvvm.kernel}

// -----

// expected-error @+1 {{needs `llvm.byval`}}
llvm.func @f(!llvm.ptr {nvvm.grid_constant}) attributes {nvvm.kernel}

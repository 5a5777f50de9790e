// RUN: opt
module {
  gpu.module @plain [#rocdl.target] {
    llvm.func @k() attributes {rocdl.kernel} {
      llvm.return
    }
  }
  gpu.module @full [#rocdl.target<O = 3, triple = "amdgcn-amd-amdpal", chip = "gfx942", features = "+xnack", abi = "500", flags = {fast}, link = ["ocml.bc"]>] {
  }
}


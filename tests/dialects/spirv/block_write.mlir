// RUN: opt --split-input-file
// DIFFERS: mlir-opt leaves out the storage class, and cannot read the result.

func.func @write(%p: !spirv.ptr<i32, StorageBuffer>, %v: vector<3xi32>) {
  spirv.INTEL.SubgroupBlockWrite "StorageBuffer" %p, %v : vector<3xi32>
  return
}

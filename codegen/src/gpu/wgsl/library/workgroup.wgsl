var<workgroup> least_so_far: atomic<u32>;

var<workgroup> least_of_all: u32;

// WGSL knows the answer to be uniform, so a branch on it may hold a barrier.
fn least_in_workgroup(x: u32, thread: u32) -> u32 {
    if thread == 0u {
        atomicStore(&least_so_far, 0xffffffffu);
    }
    workgroupBarrier();
    atomicMin(&least_so_far, x);
    workgroupBarrier();
    if thread == 0u {
        least_of_all = atomicLoad(&least_so_far);
    }
    return workgroupUniformLoad(&least_of_all);
}

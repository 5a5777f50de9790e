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

// The thread's lane, its subgroup's number, and the number of subgroups.
var<private> subgroup: vec3<u32>;

// A NaN takes the place that is given in the order of the floats: 0 or 0xffffffff.
fn order_with_nan(x: f32, place: u32) -> u32 {
    return select(order_f32(x), place, isnan_f32(x));
}

fn from_order(place: u32) -> f32 {
    return bitcast<f32>(select(~place, place & 0x7fffffffu, place >= 0x80000000u));
}

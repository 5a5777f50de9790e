//! What another crate can add: dialects, interfaces, analyses and conversions.

mod analyses;
mod declarations;
#[cfg(feature = "cpu")]
mod emitter;
mod expansion;
mod irdl;
mod mistakes;
mod ranges;

use marlstone::{
    ir::{Arena, Operation, Value},
    parser,
};

#[track_caller]
fn read(ir: &mut Arena, source: &str) -> Operation {
    let module = parser::parse_module(ir, source).unwrap();
    module.verify(ir).unwrap();
    *module
}

/// The operands of the `"see.values"` operations, in order.
fn seen_values(root: Operation, ir: &Arena) -> Vec<Value> {
    let probes = root.walk(ir).filter(|operation| operation.name(ir) == "see.values");
    probes.flat_map(|probe| probe.operands(ir).to_vec()).collect()
}

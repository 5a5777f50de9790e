//! How much stack compiled code needs.

use cranelift_module::{FuncId, ModuleReloc, ModuleRelocTarget};
use hashbrown::HashMap;

/// Room for a return address, saved registers and outgoing arguments.
const CALL_BYTES: usize = 256;

struct Frame {
    bytes: usize,
    /// The functions that it calls or takes the address of.
    callees: Vec<FuncId>,
}

/// The frames of all functions in a module.
#[derive(Default)]
pub(super) struct Frames(HashMap<FuncId, Frame>);

impl Frames {
    pub(super) fn add(&mut self, function: FuncId, bytes: usize, relocations: &[ModuleReloc]) {
        let callee = |relocation: &ModuleReloc| match relocation.name {
            ModuleRelocTarget::User { namespace: 0, index } => Some(FuncId::from_u32(index)),
            _ => None,
        };
        self.0.insert(
            function,
            Frame { bytes: bytes + CALL_BYTES, callees: relocations.iter().filter_map(callee).collect() },
        );
    }

    /// The bytes of the longest chain of calls. Where functions call each other in a circle, those of all frames.
    pub(super) fn deepest_stack(&self) -> usize {
        // A function is taken once all of its callers are, and then the deepest stack above it is known.
        let mut callers: HashMap<FuncId, usize> = self.0.keys().map(|&function| (function, 0)).collect();
        for callee in self.0.values().flat_map(|frame| &frame.callees) {
            callers.entry(*callee).and_modify(|count| *count += 1);
        }
        let mut ready: Vec<FuncId> = callers.iter().filter(|(_, count)| **count == 0).map(|(&id, _)| id).collect();
        let mut above: HashMap<FuncId, usize> = HashMap::new();
        let mut deepest = 0;
        while let Some(function) = ready.pop() {
            let frame = &self.0[&function];
            let depth = above.get(&function).unwrap_or(&0) + frame.bytes;
            deepest = deepest.max(depth);
            callers.remove(&function);
            for callee in &frame.callees {
                let Some(count) = callers.get_mut(callee) else { continue };
                let known = above.entry(*callee).or_default();
                *known = depth.max(*known);
                *count -= 1;
                if *count == 0 {
                    ready.push(*callee);
                }
            }
        }
        if callers.is_empty() { deepest } else { self.0.values().map(|frame| frame.bytes).sum() }
    }
}

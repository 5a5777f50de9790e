//! Turns each `linalg.generic` on memrefs into loops: in a good order, on threads, and on vectors.

mod body;
mod contraction;
mod loops;
mod nest;
mod plan;
mod reduction;

pub(crate) use contraction::Contraction;
use hashbrown::{HashMap, HashSet};
use marlstone_ir::{Arena, Operation};
use marlstone_linalg::Structured;
use marlstone_lowering::Emitter;
pub(crate) use nest::Linear;
use nest::Nest;

/// What the pipeline knows of the IR that it leaves. It is kept apart from the IR, so that no input can claim it.
#[derive(Default)]
pub(crate) struct Lowered {
    in_range: HashSet<Operation>,
    contractions: HashMap<Operation, Contraction>,
}

impl Lowered {
    /// Whether an access needs no check of its own.
    pub(crate) fn is_in_range(&self, access: Operation) -> bool {
        self.in_range.contains(&access)
    }

    /// Each `linalg.generic` that is left is one of these.
    pub(crate) fn contraction(&self, generic: Operation) -> Option<&Contraction> {
        self.contractions.get(&generic)
    }
}

/// With `has_kernels`, large contractions stay as they are, for the runtime.
pub(crate) fn schedule(root: Operation, ir: &mut Arena, has_kernels: bool) -> Lowered {
    let mut lowered = Lowered::default();
    let mut pending: Vec<Structured> = root.walk_post_order(ir).filter_map(|it| Structured::of(it, ir)).collect();
    // A contraction may do away with the fill before it, so consumers go first; but what is nested goes before that.
    pending.sort_by_cached_key(|it| it.ancestors(ir).filter(|&outer| Structured::of(outer, ir).is_some()).count());
    while let Some(structured) = pending.pop() {
        if !structured.is_alive(ir) {
            continue;
        }
        let emitter = &mut Emitter::before(ir, structured);
        let nest = Nest::new(emitter, structured);
        if let Some(contraction) = has_kernels.then(|| Contraction::recognise(&nest, emitter)).flatten() {
            lowered.contractions.insert(*structured, contraction);
            continue;
        }
        let plan = plan::Plan::new(&nest, emitter);
        let mut generator = loops::Generator { nest: &nest, plan: &plan, in_range: &mut lowered.in_range };
        generator.emit(emitter);
        structured.erase(ir);
    }
    lowered
}

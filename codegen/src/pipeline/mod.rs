//! The lowering that comes before a back end: from any supported dialect down to loops on memrefs and short vectors.

mod copies;
mod schedule;

use hashbrown::{HashMap, HashSet};
use marlstone_func::FuncOperation;
use marlstone_ir::{Arena, Operation, Result, builtin::ModuleOperation, pass::Pass};
use marlstone_lowering::{CallGraph, passes};
pub(crate) use schedule::{Contraction, Linear};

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

/// The steps before the loops are made.
static STEPS: &[&Pass] = &[
    &passes::TOSA_TO_SCF,
    &passes::TOSA_TO_LINALG_NAMED,
    &passes::TOSA_TO_LINALG,
    &passes::TOSA_TO_TENSOR,
    &passes::TOSA_TO_ARITH,
    &passes::LOWER_AFFINE,
    &passes::CONVERT_ELEMENTWISE_TO_LINALG,
    &passes::DECOMPOSE_TENSOR_OPERATIONS,
    &passes::LINALG_GENERALIZE_NAMED_OPS,
    &passes::LINALG_FUSE_ELEMENTWISE_OPS,
    &passes::CONVERT_COMPLEX_TO_STANDARD,
    &passes::ONE_SHOT_BUFFERIZE,
    &passes::CONVERT_BUFFERIZATION_TO_MEMREF,
    &passes::BUFFER_DEALLOCATION_PIPELINE,
    &passes::SCF_FORALL_TO_PARALLEL,
    &copies::EXPAND_STRIDED_COPIES,
];

/// Lowers the entry points and all that they reach, and erases the other functions. `observe` sees each step's result.
pub(crate) fn lower(
    module: ModuleOperation,
    ir: &mut Arena,
    entries: &[FuncOperation],
    has_kernels: bool,
    observe: &mut dyn FnMut(&str, Operation, &Arena),
) -> Result<Lowered> {
    let reached: HashSet<FuncOperation> =
        CallGraph::reached_from(entries.iter().copied(), ir).functions().iter().copied().collect();
    for function in module.walk_post_order(ir).filter_map(|it| it.cast::<FuncOperation>(ir)).collect::<Vec<_>>() {
        if reached.contains(&function) {
            function.set_sym_visibility(ir, (!entries.contains(&function)).then_some("private"));
        } else {
            function.erase(ir);
        }
    }
    for step in STEPS {
        step.run(*module, ir)?;
        observe(step.name(), *module, ir);
    }
    let lowered = schedule::schedule(*module, ir, has_kernels);
    observe("schedule-loops", *module, ir);
    Ok(lowered)
}

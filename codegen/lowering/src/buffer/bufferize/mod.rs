//! From tensors to memrefs, in place wherever that cannot be observed.
//!
//! # The model
//!
//! It is that of MLIR's one-shot analysis. Each tensor operand is either *in place*, so that the operation works on the
//! operand's own buffer, or *out of place*, so that it gets a new buffer first, with a copy of the elements if it needs
//! them. The analysis decides this for a whole function before anything changes. The rewrite then has no choices left.
//!
//! Tensors that may share memory form an *alias set*. Two of them are *equivalent* if they have the very same buffer.
//! An operation says what it does with each operand and where each result will be, through
//! [`Bufferizable`](marlstone_support::Bufferizable) or one of the interfaces that imply it.
//!
//! A write is in place unless:
//!
//! - the set is *read-only*: it holds a constant, an argument of a function with unknown callers, or memory that code
//!   on memrefs can reach, unless the function is about to overwrite that anyway;
//! - there is a *read-after-write conflict*: a tensor of the set is read after the write, or by the writer itself,
//!   without being defined anew in between;
//! - the memory comes from outside a parallel region, whose other iterations would write there too.
//!
//! Three reads are known not to conflict. A structured operation may read each element just as it writes it. An
//! insertion does not need the slice that it replaces, and may find its source there already. And nothing is lost by
//! overwriting a tensor whose elements are undefined.
//!
//! Views are always in place, so only writes are decided, and they are decided in program order. A tensor whose last
//! read is past then leaves its set for good, which keeps the analysis linear.
//!
//! # Loops, branches and calls
//!
//! Deciding in order needs one invariant: *a region argument shares its memory with no other tensor that the region can
//! see, if the region writes to it*. So an argument starts an alias set of its own, and whoever passes it a tensor keeps
//! the promise:
//!
//! - a loop's operand counts as written if the body writes to it;
//! - a terminator that goes round a loop, or returns from a function, copies each tensor whose memory comes from outside,
//!   or is passed twice;
//! - a branch gives its operands away, as if it wrote to them;
//! - a private function may write to its arguments, and its callers learn which from its summary.
//!
//! The rewrite may replace any buffer by a copy, as it must where a type asks for the identity layout. It therefore
//! never relies on an equivalence without looking at the actual memrefs.

mod access;
mod analysis;
mod buffers;
mod dialects;
mod globals;
mod partial;
mod prepare;
mod rewrite;

pub use analysis::AnalysisHeuristic;
pub use dialects::attach_interfaces;
use hashbrown::{HashMap, HashSet};
use marlstone_func::FuncOperation;
use marlstone_ir::{
    Arena, Operation, Result, Use, Value,
    pass::{Transform, TypedOption},
};
use marlstone_support::TensorAccess;
pub use partial::{LayoutChoice, OneShotBufferize};
pub use prepare::confine_to_own_slices;

use crate::{FuncGraph, tensor::decompose::decompose_tensor_operations};

/// `bufferize-module`: turns every tensor into a memref, across loops and function boundaries.
///
/// Functions take and return memrefs with the identity layout. A public function leaves its arguments as they are, and
/// returns new allocations. A private one may update them, and a result that is then simply an argument is dropped.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct BufferizeModule {
    /// Whether every write gets a buffer of its own, in place of the analysis.
    pub copy_before_write: bool,
}

impl Transform for BufferizeModule {
    const NAME: &str = "bufferize-module";
    const SUMMARY: &str = "Turn all tensors into memrefs, as the back ends need them";
    const OPTIONS: &[TypedOption<Self>] =
        &[TypedOption::new("copy-before-write", "Give every write a buffer of its own", |it| {
            &mut it.copy_before_write
        })];

    fn run(&self, root: Operation, ir: &mut Arena) -> Result<()> {
        attach_interfaces(ir.context());
        globals::convert_globals(root, ir)?;
        decompose_tensor_operations(root, ir);
        prepare::prepare(root, ir);
        let graph = FuncGraph::new(root, ir);
        let without_memrefs = analysis::functions_without_memrefs(&graph, ir);
        let mut decisions = Decisions { without_memrefs, ..Decisions::default() };
        let policy = analysis::Policy { copies_before_write: self.copy_before_write, ..Default::default() };
        for &function in graph.functions() {
            analysis::analyze(function, ir, &graph, policy, &mut decisions);
        }
        rewrite::rewrite(ir, &graph, &decisions)
    }
}

/// What the analysis tells the rewrite.
#[derive(Default)]
struct Decisions {
    out_of_place: HashMap<Use, NewBuffer>,
    /// The arguments and results of loops that are always the buffer that one operand brought in.
    steady: HashMap<Value, Steady>,
    /// For the private functions whose callers are all known, and analysed after them.
    summaries: HashMap<FuncOperation, Summary>,
    /// The functions whose calls cannot see a memref.
    without_memrefs: HashSet<FuncOperation>,
    /// Present if only a part is converted.
    borders: Option<partial::Borders>,
}

/// What an operand that is out of place gets.
#[derive(Clone, Copy, PartialEq, Eq)]
enum NewBuffer {
    Copied,
    Uninitialised,
}

#[derive(Clone, Copy)]
struct Steady {
    /// The position of the loop's operand.
    operand: usize,
    is_written: bool,
}

/// What a caller needs to know of a function.
struct Summary {
    /// For each argument.
    accesses: Vec<TensorAccess>,
    /// For each result, the argument whose very buffer it is. Every other tensor result is a new allocation.
    returned: Vec<Option<usize>>,
}

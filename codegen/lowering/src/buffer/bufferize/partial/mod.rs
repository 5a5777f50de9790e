//! `one-shot-bufferize`, with mlir-opt's options and conventions.
//!
//! It has the analysis of the [parent module](super), but converts only the operations that its options allow. Where a
//! converted operation meets another, `bufferization.to_buffer` and `to_tensor` stand between them. Nothing is known of the
//! memory behind such a border, so it is only read, and may have any layout.

mod control_flow;
mod functions;
pub(super) mod makers;
mod rewrite;
mod spaces;

use hashbrown::HashSet;
use marlstone_func::{CallOperation, FuncOperation};
use marlstone_ir::{
    Arena, DYNAMIC, MemRefType, Operation, Result, StridedLayoutAttribute, Traits, Type,
    definition::dialect_of,
    ensure,
    interfaces::RegionBranch,
    pass::{Choice, Transform, TypedOption},
};
use marlstone_linalg::SoftmaxOperation;
use marlstone_support::{Bufferizable, DestinationStyle, SharedOutputs};

use super::{
    Decisions,
    access::is_combining,
    analysis::{self, AnalysisHeuristic, Policy},
    attach_interfaces,
    buffers::buffer_type,
    globals, prepare,
};
use crate::{FuncGraph, tensor::decompose::decompose_where};

/// `one-shot-bufferize`: turns tensors into memrefs, in place wherever that cannot be observed.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct OneShotBufferize {
    /// Whether a loop may yield another buffer than it was given.
    pub allow_return_allocs_from_loops: bool,
    /// Whether an operation that cannot be converted stays, or is an error.
    pub allow_unknown_ops: bool,
    /// Of two writes that cannot both be in place, which one is.
    pub analysis_heuristic: AnalysisHeuristic,
    /// That of new buffers, in bytes.
    pub buffer_alignment: u64,
    /// Whether signatures, calls and returns are converted. A function may then write to its arguments.
    pub bufferize_function_boundaries: bool,
    /// Whether a write in a parallel region gets a new buffer if the other iterations would write to the same one.
    pub check_parallel_regions: bool,
    /// Whether every write gets a buffer of its own, in place of the analysis.
    pub copy_before_write: bool,
    /// If there are any, only these dialects are converted.
    pub dialect_filter: Vec<String>,
    /// The layout of the memrefs in signatures.
    pub function_boundary_type_conversion: LayoutChoice,
    /// Whether it is an error if nothing says which memory space a buffer is in.
    pub must_infer_memory_space: bool,
    /// The functions in which every write gets a buffer of its own.
    pub no_analysis_func_filter: Vec<String>,
    /// The layout of a memref that comes from an operation which is not converted.
    pub unknown_type_conversion: LayoutChoice,
    /// Whether the encoding of a tensor is the memory space of its buffer. Otherwise an encoding is refused.
    pub use_encoding_for_memory_space: bool,
}

/// The layout of a memref whose source is not known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LayoutChoice {
    /// For a function's result, that of what it returns. For anything else, as [`Self::Dynamic`].
    Inferred,
    /// Row-major. A buffer that is not is copied.
    Identity,
    /// Any strides and offset.
    Dynamic,
}

impl Choice for LayoutChoice {
    const CHOICES: &[(&str, Self)] = &[
        ("infer-layout-map", Self::Inferred),
        ("identity-layout-map", Self::Identity),
        ("fully-dynamic-layout-map", Self::Dynamic),
    ];
}

impl LayoutChoice {
    /// The memref that stands for a tensor. Other types stay.
    fn buffer_type(self, ty: Type<'_>) -> Type<'_> {
        if self == Self::Identity || !ty.is_tensor() { buffer_type(ty) } else { with_any_layout(buffer_type(ty)) }
    }
}

fn with_any_layout(ty: Type<'_>) -> Type<'_> {
    let Some(memref) = ty.cast::<MemRefType>() else { return ty };
    let layout = StridedLayoutAttribute::new(ty.context(), DYNAMIC, &vec![DYNAMIC; memref.rank()]);
    memref.with_layout(Some(layout.into())).into()
}

impl Default for OneShotBufferize {
    fn default() -> Self {
        Self {
            // mlir-opt refuses such loops by default. Converting them changes no program that it accepts.
            allow_return_allocs_from_loops: true,
            allow_unknown_ops: false,
            analysis_heuristic: AnalysisHeuristic::BottomUp,
            buffer_alignment: 64,
            bufferize_function_boundaries: false,
            check_parallel_regions: true,
            copy_before_write: false,
            dialect_filter: Vec::new(),
            function_boundary_type_conversion: LayoutChoice::Inferred,
            must_infer_memory_space: false,
            use_encoding_for_memory_space: false,
            no_analysis_func_filter: Vec::new(),
            unknown_type_conversion: LayoutChoice::Dynamic,
        }
    }
}

impl Transform for OneShotBufferize {
    const NAME: &str = "one-shot-bufferize";
    const SUMMARY: &str = "Turn tensors into memrefs, in place where possible";
    const OPTIONS: &[TypedOption<Self>] = &[
        TypedOption::new("allow-return-allocs-from-loops", "Let a loop yield another buffer than it was given", |it| {
            &mut it.allow_return_allocs_from_loops
        }),
        TypedOption::new("allow-unknown-ops", "Leave what cannot be converted", |it| &mut it.allow_unknown_ops),
        TypedOption::new("analysis-heuristic", "The order in which writes may claim a buffer", |it| {
            &mut it.analysis_heuristic
        }),
        TypedOption::new("buffer-alignment", "That of new buffers, in bytes", |it| &mut it.buffer_alignment),
        TypedOption::new("bufferize-function-boundaries", "Convert signatures and calls too", |it| {
            &mut it.bufferize_function_boundaries
        }),
        TypedOption::new("check-parallel-regions", "Keep parallel iterations from writing to one buffer", |it| {
            &mut it.check_parallel_regions
        }),
        TypedOption::new("copy-before-write", "Give every write a buffer of its own", |it| &mut it.copy_before_write),
        TypedOption::new("dialect-filter", "Convert only these dialects", |it| &mut it.dialect_filter),
        TypedOption::new("function-boundary-type-conversion", "The layout of the memrefs in signatures", |it| {
            &mut it.function_boundary_type_conversion
        }),
        TypedOption::new("must-infer-memory-space", "Fail where nothing gives a buffer its memory space", |it| {
            &mut it.must_infer_memory_space
        }),
        TypedOption::new("no-analysis-func-filter", "Copy before every write in these functions", |it| {
            &mut it.no_analysis_func_filter
        }),
        TypedOption::new("unknown-type-conversion", "The layout of a memref whose source is not converted", |it| {
            &mut it.unknown_type_conversion
        }),
        TypedOption::new("use-encoding-for-memory-space", "Take a tensor's encoding as its memory space", |it| {
            &mut it.use_encoding_for_memory_space
        }),
    ];

    fn run(&self, root: Operation, ir: &mut Arena) -> Result<()> {
        let alignment = self.buffer_alignment;
        ensure!(alignment == 0 || alignment.is_power_of_two(), "cannot align buffers to {alignment} bytes");
        ensure!(
            !(self.must_infer_memory_space && self.use_encoding_for_memory_space),
            "cannot be bufferized with both must-infer-memory-space and use-encoding-for-memory-space"
        );
        attach_interfaces(ir.context());
        if self.allows("ml_program") {
            globals::convert_globals(root, ir)?;
        }
        decompose_where(root, ir, |operation, ir| {
            let has_own_rewrite = makers::is_maker(operation, ir) || operation.is::<SoftmaxOperation>(ir);
            self.allows(operation.name(ir)) && !has_own_rewrite && operation.constant_value(ir).is_none()
        });
        prepare::prepare(root, ir);
        let graph = FuncGraph::new(root, ir);
        let kept = self.kept_operations(&graph, ir)?;
        let called = graph.functions().iter().flat_map(|it| it.walk(ir)).filter_map(|it| graph.callee(it)).collect();
        let borders = Borders { kept, called, converts_functions: self.bufferize_function_boundaries };
        self.check_spaces(&graph, &borders, ir)?;
        let without_memrefs = analysis::functions_without_memrefs(&graph, ir);
        let mut decisions = Decisions { without_memrefs, borders: Some(borders), ..Decisions::default() };
        for &function in graph.functions() {
            let is_unanalysed = self.no_analysis_func_filter.iter().any(|name| name == function.sym_name(ir));
            let policy = Policy {
                copies_before_write: self.copy_before_write || is_unanalysed,
                ignores_parallel_regions: !self.check_parallel_regions,
                heuristic: self.analysis_heuristic,
            };
            analysis::analyze(function, ir, &graph, policy, &mut decisions);
        }
        rewrite::rewrite(ir, &graph, &decisions, self)
    }
}

/// Where the conversion ends.
pub(super) struct Borders {
    /// The operations that stay on tensors.
    pub(super) kept: HashSet<Operation>,
    /// The functions that the module calls itself.
    pub(super) called: HashSet<FuncOperation>,
    pub(super) converts_functions: bool,
}

fn has_tensors(operation: Operation, ir: &Arena) -> bool {
    operation.operand_types(ir).chain(operation.result_types(ir)).any(Type::is_tensor)
}

impl OneShotBufferize {
    /// Takes the name of a dialect or an operation.
    fn allows(&self, name: &str) -> bool {
        let dialect = dialect_of(name);
        self.dialect_filter.is_empty() || self.dialect_filter.iter().any(|allowed| allowed == dialect)
    }

    fn kept_operations(&self, graph: &FuncGraph, ir: &Arena) -> Result<HashSet<Operation>> {
        let mut kept = HashSet::new();
        for operation in graph.functions().iter().flat_map(|it| it.walk(ir)).filter(|&it| has_tensors(it, ir)) {
            if !self.converts(operation, ir)? {
                kept.insert(operation);
            }
        }
        Ok(kept)
    }

    fn converts(&self, operation: Operation, ir: &Arena) -> Result<bool> {
        if operation.is::<FuncOperation>(ir) || operation.is::<CallOperation>(ir) {
            return Ok(self.bufferize_function_boundaries);
        }
        // What hands a tensor on goes with the operation around it.
        let hands_on = operation.has(ir, Traits::Terminator) || is_combining(operation, ir);
        if let Some(parent) = operation.parent_operation(ir).filter(|_| hands_on) {
            return self.converts(parent, ir);
        }
        let is_known = operation.interface::<Bufferizable>(ir).is_some()
            || operation.interface::<RegionBranch>(ir).is_some()
            || operation.interface::<SharedOutputs>(ir).is_some()
            || operation.interface::<DestinationStyle>(ir).is_some()
            || operation.constant_value(ir).is_some();
        let is_allowed = self.allows(operation.name(ir));
        if is_allowed && !is_known && !self.allow_unknown_ops {
            return Err(operation.unsupported(ir, "cannot be bufferized; allow-unknown-ops would leave it on tensors"));
        }
        Ok(is_allowed && is_known)
    }
}

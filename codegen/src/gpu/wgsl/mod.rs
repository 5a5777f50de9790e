//! Translates the body of a launch to WGSL, operation by operation. Every name in a shader is made here, so no text of
//! the input reaches one.

/// Appends a formatted line to a [`Writer`]'s code.
macro_rules! line {
    ($writer:expr, $($format:tt)*) => {{
        let text = format!($($format)*);
        $writer.code.line(&text)
    }};
}

mod access;
mod arithmetic;
mod arrays;
mod atomics;
mod bindings;
mod blocks;
mod code;
mod collectives;
mod control;
mod floats;
mod integers;
mod kernel;
mod library;
mod longs;
mod masks;
mod matrices;
mod threads;
mod tiles;
mod values;
mod views;

use bindings::Bindings;
pub(super) use bindings::Inputs;
use code::Code;
use control::Flow;
use hashbrown::HashMap;
pub(super) use kernel::{Kernel, Variant};
use marlstone_cf::AssertOperation;
use marlstone_gpu::{AllReduceOperation, GpuDialectOperation as Gpu, MmaMatrixType};
use marlstone_ir::{Arena, Block, Operation, Result, Traits, Value};
use marlstone_lowering::loops::Bounds;
use marlstone_memref::MemRefDialectOperation as MemRef;
use marlstone_scf::ScfDialectOperation as Scf;
use marlstone_vector::VectorDialectOperation as Vector;
pub(super) use tiles::Product;
use tiles::Tiles;
use values::Held;

use super::{
    analysis::Analyses,
    launch::{Launch, Query},
    operator::Choice,
    unsupported,
};

/// The kernel of a launch, and what a dispatch must give it.
pub(super) fn translate(launch: &Launch, bounds: &Bounds, ir: &Arena) -> Result<(Kernel, Inputs)> {
    let (mut kernel, inputs) = Writer::new(launch, bounds, None, ir).write(launch)?;
    let mut types = launch.body.walk(ir).flat_map(|operation| operation.result_types(ir));
    if types.any(|ty| ty.is::<MmaMatrixType>()) {
        // A kernel with no form for a matrix unit, such as one of integer matrices, keeps the portable one.
        let cooperative = Writer::new(launch, bounds, Some(Tiles::default()), ir).write(launch).ok();
        let is_possible = |form: &Kernel| form.tiles.as_ref().is_some_and(|it| it.sides().next().is_some());
        kernel.cooperative = cooperative.map(|(form, _)| form).filter(is_possible).map(Box::new);
    }
    if launch.body.walk(ir).any(|operation| operation.is::<AllReduceOperation>(ir)) {
        let writer = Writer { has_subgroups: true, ..Writer::new(launch, bounds, None, ir) };
        kernel.subgroup_body = Some(writer.write(launch)?.0.body).filter(|body| *body != kernel.body);
    }
    Ok((kernel, inputs))
}

struct Writer<'a, 'c> {
    ir: &'a Arena<'c>,
    analyses: Analyses<'a>,
    /// The operation that a failed check blames.
    current: Operation,
    /// A value that is not here comes from the host.
    values: HashMap<Value, Held>,
    code: Code,
    bindings: Bindings,
    flow: Flow,
    /// Set if matrices are written for a matrix unit.
    tiles: Option<Tiles>,
    /// Whether reductions are written for a device with operations on subgroups.
    has_subgroups: bool,
}

impl<'a, 'c> Writer<'a, 'c> {
    fn new(launch: &Launch, bounds: &'a Bounds, tiles: Option<Tiles>, ir: &'a Arena<'c>) -> Self {
        Self {
            ir,
            analyses: Analyses::new(launch, bounds, tiles.is_some(), ir),
            current: launch.operation,
            values: HashMap::new(),
            code: Code::new(),
            bindings: Bindings::new(launch.operation, ir),
            flow: Flow::default(),
            tiles,
            has_subgroups: false,
        }
    }

    fn write(mut self, launch: &Launch) -> Result<(Kernel, Inputs)> {
        self.bind_launch_arguments(launch)?;
        if self.analyses.uniformity.needs_lockstep {
            self.in_lockstep(|writer| writer.region(launch.body, &[]))?;
        } else {
            self.region(launch.body, &[])?;
        }
        Ok(self.bindings.into_kernel(self.code.finish(), self.tiles))
    }

    /// Writes a block with these arguments, and gives its terminator, which is left to the caller.
    fn block(&mut self, block: Block, arguments: &[String]) -> Result<Operation> {
        let ir = self.ir;
        let outer = self.current;
        self.define_all(block.arguments(ir), arguments)?;
        for operation in block.operations(ir).filter(|it| !it.has(ir, Traits::Terminator)) {
            self.current = operation;
            let written = self.with_mask_if_needed(operation, |writer| writer.operation(operation));
            written.map_err(|error| operation.blame(ir, error))?;
        }
        self.current = outer;
        block.terminator(ir).ok_or_else(unsupported)
    }

    /// Writes a block with these arguments, and gives what it yields.
    fn yielded(&mut self, block: Block, arguments: &[String]) -> Result<Vec<String>> {
        let terminator = self.block(block, arguments)?;
        self.names(terminator.operands(self.ir))
    }

    fn operation(&mut self, operation: Operation) -> Result<()> {
        let ir = self.ir;
        if operation.has(ir, Traits::ConstantLike) {
            // Constants are written where they are first used.
            Ok(())
        } else if let Some(choice) = Choice::of(operation, ir) {
            self.choose_region(operation, &choice)
        } else if let Some(query) = Query::of(operation, ir) {
            self.answer(query, operation.results(ir)[0])
        } else if let Some(operation) = Scf::of(operation, ir) {
            self.loop_operation(operation)
        } else if let Some(operation) = MemRef::of(operation, ir) {
            self.memref_operation(operation)
        } else if let Some(operation) = Vector::of(operation, ir) {
            self.vector_operation(operation)
        } else if let Some(operation) = Gpu::of(operation, ir) {
            self.gpu_operation(operation)
        } else if let Some(assertion) = operation.cast::<AssertOperation>(ir) {
            let condition = self.name(assertion.arg(ir))?;
            self.check(&condition, &format!("failed: {}", assertion.msg(ir)));
            Ok(())
        } else {
            self.arithmetic(operation)
        }
    }

    /// Whether the current operation is proven to need no check of its 32 bits, its divisor or its step.
    fn is_narrow(&self) -> bool {
        self.analyses.bounds.fits_in_32_bits(self.current)
    }

    /// Whether the current operation may leave a dimension of its memref.
    fn may_leave(&self, dimension: usize) -> bool {
        !self.analyses.bounds.stays_in_dimension(self.current, dimension)
    }

    /// Makes the call fail unless a condition holds. The shader goes on, which wgpu's own bounds make harmless.
    fn check(&mut self, condition: &str, message: &str) {
        let number = self.bindings.add_check(self.current.error(self.ir, message));
        line!(self, "check({condition}, {number}u);");
    }
}

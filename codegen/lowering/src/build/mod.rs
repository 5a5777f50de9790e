//! Emitting IR. The built-in lowerings, the Burn binding and your own dialects all use the one [`Emitter`].
//!
//! | To emit | Use |
//! | --- | --- |
//! | Arithmetic on whole tensors | [`Emitter::map`], [`Emitter::compute`], [`Emitter::fold`], on a [`Tensor`] |
//! | Reshapes, slices and joins | [`Emitter::reshape`], [`Emitter::slice`], [`Emitter::update`], [`Emitter::concat`] |
//! | Arithmetic on scalars | [`Emitter::evaluate`], with the operators and methods of [`Scalar`] |
//! | Loops and conditionals | [`Emitter::for_loop`], [`Emitter::parallel_loop`], [`Emitter::choose`], [`Emitter::generic`] |
//! | The same on dynamic sizes and any elements | [`Emitter::reshape_to`], [`Emitter::extract_slice`], [`Emitter::pad`] |
//! | Scans and sorts | [`Emitter::scan`], [`Emitter::sort`], [`Emitter::for_each_index`] |
//! | Sizes, which fold where they are static | [`Emitter::size`], [`Emitter::add`], [`Emitter::affine_apply`] |
//! | Memory | [`Emitter::allocate`], [`Emitter::load`], [`Emitter::store`], [`Emitter::copy`] |
//! | Any other operation | [`Emitter::apply`], or its builder: `builder(e.location)..build(e)` |
//!
//! ```
//! use marlstone_ir::{Result, Value};
//! use marlstone_lowering::build::Emitter;
//!
//! fn swish(e: &mut Emitter, input: Value) -> Result<Value> {
//!     let x = e.tensor(input)?;
//!     let y = e.map([x], |[x]| x / ((-x).exp() + 1.0))?;
//!     Ok(e.convert(y, x.element)?.value)
//! }
//! ```

mod indices;
mod networks;
mod rearrange;
mod scalars;
mod sequences;
mod shaped;
mod structure;
mod tensors;

use std::ops::{Deref, DerefMut};

use marlstone_arith::{self as arith, IntegerPredicate};
use marlstone_ir::{
    Arena, Attribute, Block, Builder, Create, FloatAttribute, InsertionPoint, IntegerAttribute, Location, Mapping,
    Operation, OperationDefinition, OperationState, OperationView, Type, Value,
};
pub(crate) use networks::Overlap;
pub use rearrange::Padding;
pub use scalars::{Body, Element, Number, Operand, Scalar};
pub use sequences::{Comparison, LoopBody};
pub use shaped::SliceSpec;
pub(crate) use shaped::split;
pub use tensors::{Access, Span, Tensor, axes, broadcast_shape};

/// A [`Builder`] with a location for all that it creates.
pub struct Emitter<'a, 'c> {
    builder: Builder<'a, 'c>,
    /// The location of what is created next.
    pub location: Location<'c>,
    /// Whether scans, sorts and scatters are for a GPU, which gains by more work in fewer steps.
    pub(crate) has_many_threads: bool,
}

impl<'a, 'c> Emitter<'a, 'c> {
    /// An emitter at any point.
    pub fn new(ir: &'a mut Arena<'c>, point: InsertionPoint, location: Location<'c>) -> Self {
        Self { builder: Builder::new(ir, point), location, has_many_threads: false }
    }

    /// An emitter just before an operation, with its location.
    pub fn before(ir: &'a mut Arena<'c>, anchor: impl Into<Operation>) -> Self {
        let anchor = anchor.into();
        let location = anchor.location(ir);
        Self::new(ir, InsertionPoint::Before(anchor), location)
    }

    /// Runs `emit` at the end of a block, and comes back.
    pub fn within<T>(&mut self, block: Block, emit: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.builder.insertion_point();
        self.builder.set_insertion_point(InsertionPoint::End(block));
        let result = emit(self);
        self.builder.set_insertion_point(outer);
        result
    }

    /// Creates an operation that has only operands and results.
    pub fn plain(
        &mut self,
        definition: &'static OperationDefinition,
        operands: &[Value],
        results: &[Type<'c>],
    ) -> Operation {
        let mut state = OperationState::new(definition, self.location);
        state.add_operands(operands);
        state.add_results(results);
        self.create(&state)
    }

    /// Creates a `V` with one result of the type of its last operand, as arithmetic has.
    pub fn apply<V: OperationView>(&mut self, operands: &[Value]) -> Value {
        let ty = operands.last().expect("arithmetic has an operand").ty(self);
        self.yielding::<V>(operands, ty)
    }

    /// Creates a `V` with one result of a given type, as a cast has.
    pub fn yielding<V: OperationView>(&mut self, operands: &[Value], ty: impl Into<Type<'c>>) -> Value {
        self.plain(V::definition(), operands, &[ty.into()]).results(self)[0]
    }

    /// The same bits under an integer type of another signedness.
    pub fn relabel(&mut self, value: Value, ty: Type<'c>) -> Value {
        if value.ty(self) == ty {
            value
        } else {
            self.yielding::<marlstone_ir::builtin::UnrealizedConversionCastOperation>(&[value], ty)
        }
    }

    /// An `arith.constant`.
    pub fn constant(&mut self, value: impl Into<Attribute<'c>>) -> Value {
        let value = value.into();
        let mut state = OperationState::new(arith::ConstantOperation::definition(), self.location);
        state.set_attribute("value", value);
        state.add_results(value.ty().as_slice());
        self.create(&state).results(self)[0]
    }

    /// A constant of an integer or index type.
    pub fn integer(&mut self, ty: Type<'c>, value: i64) -> Value {
        self.constant(IntegerAttribute::new(ty, value))
    }

    /// A constant of a float type.
    pub fn float(&mut self, ty: Type<'c>, value: f64) -> Value {
        self.constant(FloatAttribute::new(ty, value))
    }

    /// The zero of a float, integer or index type.
    pub fn zero(&mut self, ty: Type<'c>) -> Value {
        if ty.is_float() { self.float(ty, 0.0) } else { self.integer(ty, 0) }
    }

    /// A constant `i1`.
    pub fn truth(&mut self, value: bool) -> Value {
        self.integer(Type::i1(self.context()), value.into())
    }

    /// An `arith.cmpi`.
    pub fn compare(&mut self, predicate: IntegerPredicate, lhs: Value, rhs: Value) -> Value {
        arith::CmpIOperation::builder(self.location).predicate(predicate).lhs(lhs).rhs(rhs).build(self).result(self)
    }

    /// A `cf.assert`.
    pub fn assert(&mut self, condition: Value, message: &str) {
        let assertion = marlstone_cf::AssertOperation::builder(self.location).arg(condition).msg("").build(self);
        let message = marlstone_ir::StringAttribute::new(self.context(), message);
        assertion.set_attribute(self, "msg", message);
    }

    /// Copies a block's operations here, but for its terminator, and gives what that would have yielded.
    pub fn inline_copy(&mut self, block: Block, arguments: &[Value]) -> Vec<Value> {
        self.inline_mapped(block, arguments, &mut Mapping::new())
    }

    /// As [`Self::inline_copy`], with a mapping that it uses and adds to.
    pub(crate) fn inline_mapped(&mut self, block: Block, arguments: &[Value], mapping: &mut Mapping) -> Vec<Value> {
        mapping.insert_all(block.arguments(self), arguments);
        let mut operations: Vec<Operation> = block.operations(self).collect();
        let terminator = operations.pop();
        operations.into_iter().for_each(|operation| _ = self.insert_clone(operation, mapping));
        terminator.map_or(&[][..], |it| it.operands(self)).iter().map(|&value| mapping.value(value)).collect()
    }

    /// Creates an operation like `original`, with `change` applied, and moves the regions' contents over to it.
    /// The caller replaces the original.
    pub fn rebuild(&mut self, original: Operation, change: impl FnOnce(&mut OperationState<'c>)) -> Operation {
        let mut state = original.to_state(self);
        change(&mut state);
        for region in original.regions(self).to_vec() {
            let new_home = self.create_region();
            region.move_blocks_to(self, new_home, None);
            state.add_region(new_home);
        }
        self.create(&state)
    }
}

impl<'c> Create<'c> for Emitter<'_, 'c> {
    fn arena(&mut self) -> &mut Arena<'c> {
        &mut self.builder
    }

    fn create(&mut self, state: &OperationState<'c>) -> Operation {
        self.builder.create(state)
    }
}

impl<'a, 'c> Deref for Emitter<'a, 'c> {
    type Target = Builder<'a, 'c>;

    fn deref(&self) -> &Self::Target {
        &self.builder
    }
}

impl DerefMut for Emitter<'_, '_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.builder
    }
}

/// The operations in a tree that `select` picks, innermost first, as a list that may outlive changes.
pub fn collect<T>(root: Operation, ir: &Arena, select: impl FnMut(Operation) -> Option<T>) -> Vec<T> {
    root.walk_post_order(ir).filter_map(select).collect()
}

/// The type that arith computes in, for one that may have a sign.
pub(crate) fn signless_type(ty: Type<'_>) -> Type<'_> {
    ty.bit_width().filter(|_| ty.is_integer()).map_or(ty, |width| Type::integer(ty.context(), width))
}

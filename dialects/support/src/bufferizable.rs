//! How an operation on tensors becomes one on memrefs.

use std::ops::Range;

use marlstone_ir::{Arena, Builder, Interface, Operation, Result, Use, Value};

/// An operation on tensors that bufferization can rewrite.
///
/// Many operations need none. Bufferization knows what to do with one that has [`LoopNest`](crate::LoopNest),
/// [`DestinationStyle`](crate::DestinationStyle), `RegionBranch`, `Branch` or `Call`, and with a constant.
pub struct Bufferizable {
    /// What the operation does with a tensor operand.
    pub access: fn(Use, &Arena) -> TensorAccess,
    /// Where a tensor result will be.
    pub placement: fn(Value, &Arena) -> Placement,
    /// Emits the same operation on memrefs, with a builder that stands just before it.
    ///
    /// The tensor operands have been replaced by their buffers, which may have any strided layout. An operand that
    /// the operation writes to may be changed. The results still have their tensor types.
    pub rewrite: fn(Operation, &mut Builder) -> Result<Rewritten>,
}

impl Interface for Bufferizable {}

/// What an operation does with a tensor operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TensorAccess {
    /// It asks for the shape, and touches no element.
    Shape,
    /// It reads elements.
    Read,
    /// It touches no element, but a result shows them in the same memory.
    View,
    /// It replaces every element, and reads none.
    Overwrite,
    /// It changes some elements, or reads the old ones.
    Update,
    /// It replaces the elements of its [`Slice`](crate::Slice), and keeps the others.
    Insert {
        /// The position of the operand that has the new elements.
        source: usize,
    },
    /// It hands the memory to code on memrefs, which may keep it for any time.
    Expose {
        /// Whether that code may change it.
        is_written: bool,
    },
}

impl TensorAccess {
    /// Whether the operand's elements matter to the operation, or live on in its result.
    pub fn reads(self) -> bool {
        !matches!(self, Self::Shape | Self::Overwrite)
    }

    /// Whether the operand's memory changes.
    pub fn writes(self) -> bool {
        matches!(self, Self::Overwrite | Self::Update | Self::Insert { .. } | Self::Expose { is_written: true })
    }
}

/// Where a tensor result will be. The numbers are positions of operands.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Placement {
    /// In a new allocation.
    Allocated,
    /// In a new allocation, whose elements have no values yet.
    Undefined,
    /// In the very buffer of a tensor operand, element for element.
    Same(usize),
    /// In the operation's [`Slice`](crate::Slice) of a tensor operand's buffer.
    Slice(usize),
    /// Anywhere in the buffer of a tensor operand.
    View(usize),
    /// In the buffer of one of several tensor operands, which is chosen at run time.
    AnyOf(Range<usize>),
    /// In the memory of a memref operand. If that may change while the tensor is needed, the operation gets a copy.
    Memory(usize),
}

/// What became of an operation that was bufferized.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Rewritten {
    /// It works on memrefs as it now is.
    Kept,
    /// It is to be erased, and these values take the place of its results.
    Replaced(Vec<Value>),
}

/// A loop whose iterations may run at the same time, and fill disjoint slices of shared tensors.
///
/// The tensors are its last region arguments and its results. Its terminator holds the
/// [`ParallelCombining`](crate::ParallelCombining) operations that fill them.
pub struct SharedOutputs {
    /// The operand field with the tensors' first values.
    pub field: &'static str,
}

impl Interface for SharedOutputs {
    fn check(&self, operation: &'static marlstone_ir::OperationDefinition) -> marlstone_ir::Result<()> {
        operation.require_operand(self.field)
    }
}

impl SharedOutputs {
    /// The position of the loop's field among its operand fields, if it has this interface.
    pub fn field_of(operation: Operation, ir: &Arena) -> Option<usize> {
        let name = operation.interface::<Self>(ir)?.field;
        operation.definition(ir).operands.iter().position(|field| field.name == name)
    }

    /// The loop's shared tensors. There are none unless it has this interface.
    pub fn of(operation: Operation, ir: &Arena) -> Vec<SharedOutput> {
        let Some(field) = Self::field_of(operation, ir) else { return Vec::new() };
        let positions = operation.operand_field_range(ir, field);
        let arguments = operation.regions(ir)[0].arguments(ir);
        let arguments = &arguments[arguments.len() - positions.len()..];
        let mut shared = Vec::new();
        for (slot, index) in positions.enumerate() {
            let initial = Use { operation, index };
            shared.push(SharedOutput { initial, argument: arguments[slot], result: operation.results(ir)[slot] });
        }
        shared
    }
}

/// One tensor of a loop with [`SharedOutputs`].
#[derive(Clone, Copy, Debug)]
pub struct SharedOutput {
    /// The operand that it starts as.
    pub initial: Use,
    /// What the body knows it as.
    pub argument: Value,
    /// What it ends as.
    pub result: Value,
}

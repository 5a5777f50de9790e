//! Whether a write in place would change something that is still to be read.

use marlstone_ir::{Arena, Operation, Use, Value};
use marlstone_linalg::{IteratorType, Structured};
use marlstone_tensor as tensor;

use super::{buffers::Buffers, is_choice};
use crate::SliceSpec;

/// Whether the operand's old elements matter to the operation, or live on in its result.
pub(super) fn is_read(Use { operation, index }: Use, ir: &Arena) -> bool {
    if let Some(structured) = Structured::of(operation, ir) {
        let is_replaced = index >= structured.inputs(ir).len() && structured.indexing_maps(ir)[index].is_permutation();
        return !is_replaced || structured.reads_operand(ir, index);
    }
    !is_shape_query(operation, ir)
}

fn is_shape_query(operation: Operation, ir: &Arena) -> bool {
    operation.is::<tensor::DimOperation>(ir) || operation.is::<tensor::RankOperation>(ir)
}

fn is_insertion(operation: Operation, ir: &Arena) -> bool {
    operation.is::<tensor::InsertSliceOperation>(ir) || operation.is::<tensor::ParallelInsertSliceOperation>(ir)
}

/// When a use happens, seen from a write.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Timing {
    Before,
    /// In another arm of a choice. A write further on may still come before it.
    Instead,
    /// By the writer itself, or in its regions.
    During,
    /// Later in the program, or in a later iteration of a loop.
    After,
}

fn timing(tensor: Value, user: Operation, writer: Operation, ir: &Arena) -> Timing {
    let home = tensor.parent_block(ir);
    let mut timing = None;
    let mut inner = None;
    for around in writer.ancestors(ir) {
        if timing.is_none() {
            let level = user.ancestors(ir).find(|it| it.parent_region(ir) == around.parent_region(ir));
            timing = level.map(|level| match level == around {
                true if inner.is_none() => Timing::During,
                true if is_choice(around, ir) => Timing::Instead,
                false if level.is_before(ir, around) => Timing::Before,
                _ => Timing::After,
            });
        }
        // Whatever lies between the definition and the write, and holds the use too, must run only once.
        let is_branched_to =
            around.parent_block(ir) != home && around.parent_block(ir).is_some_and(|it| !it.is_entry(ir));
        let is_defined_inside =
            tensor.parent_region(ir).is_some_and(|region| around.regions(ir).iter().any(|it| it.contains(ir, region)));
        if inner.is_some() && is_defined_inside {
            break;
        }
        if is_branched_to || inner.is_some() && !is_choice(around, ir) && around.contains(ir, user) {
            return Timing::After;
        }
        inner = Some(around);
    }
    timing.unwrap_or(Timing::Before)
}

impl Buffers {
    pub(super) fn can_write_in_place(&mut self, write: Use, ir: &Arena) -> bool {
        let writer = write.operation;
        let class = self.class(writer.operands(ir)[write.index]);
        // What is past for this write is past for all that follow, so long chains stay linear.
        class.members.retain(|&member| member.users(ir).any(|user| timing(member, user, writer, ir) != Timing::Before));
        let (is_read_only, members) = (class.is_read_only, class.members.clone());
        !is_read_only
            && members.into_iter().all(|member| member.uses(ir).all(|other| !self.conflicts(write, member, other, ir)))
    }

    fn conflicts(&self, write: Use, member: Value, other: Use, ir: &Arena) -> bool {
        let written = write.operation.operands(ir)[write.index];
        let is_elsewhere = || {
            other.index == 1
                && is_insertion(other.operation, ir)
                && self.lies_in_slice(written, other.operation, ir, true)
        };
        match timing(member, other.operation, write.operation, ir) {
            Timing::Before | Timing::Instead => false,
            // The insertion will put this part of its destination back anyway, unless an earlier iteration spoilt it.
            Timing::After => {
                is_read(other, ir) && !(is_elsewhere() && self.is_sliced_afresh(member, write.operation, ir))
            }
            Timing::During if other == write || is_shape_query(other.operation, ir) => false,
            Timing::During => other.operation != write.operation || !self.is_in_step(write, other, ir),
        }
    }

    /// Whether the writer runs at most once for each time that the tensor is defined.
    fn is_sliced_afresh(&self, tensor: Value, writer: Operation, ir: &Arena) -> bool {
        timing(tensor, writer, writer, ir) == Timing::During
    }

    /// Whether another operand of the writer is read at each element just as that element is written.
    fn is_in_step(&self, write: Use, other: Use, ir: &Arena) -> bool {
        let [written, read] = [write, other].map(|it| it.operation.operands(ir)[it.index]);
        if is_insertion(write.operation, ir) {
            return self.lies_in_slice(read, write.operation, ir, false);
        }
        Structured::of(write.operation, ir).is_some_and(|structured| {
            let maps = structured.indexing_maps(ir);
            other.index < structured.inputs(ir).len()
                && self.first_with_buffer_of(written) == self.first_with_buffer_of(read)
                && maps[write.index] == maps[other.index]
                && maps[write.index].is_permutation()
                && structured.iterator_types(ir).iter().all(|&iterator| iterator == IteratorType::Parallel)
        })
    }

    /// Whether a tensor's buffer is the slice that an insertion replaces or, if `may_be_part`, a slice of that.
    fn lies_in_slice(&self, mut tensor: Value, insertion: Operation, ir: &Arena, may_be_part: bool) -> bool {
        let destination = self.first_with_buffer_of(insertion.operands(ir)[1]);
        while let Some(extract) = self.first_with_buffer_of(tensor).defined_by::<tensor::ExtractSliceOperation>(ir) {
            tensor = extract.source(ir);
            if self.first_with_buffer_of(tensor) == destination {
                return SliceSpec::of(*extract, ir) == SliceSpec::of(insertion, ir);
            }
            if !may_be_part {
                break;
            }
        }
        false
    }
}

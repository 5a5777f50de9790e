//! Lets threads that have parted still meet. A WGSL barrier must be reached by the whole workgroup, so in lockstep all
//! threads take every way that leads to one, and a mask says which of them do the work there.
//!
//! While [`Writer::mask`] is set, the text stands inside exactly one `if mask {`, and all that encloses that is uniform.

use marlstone_func::CallOperation;
use marlstone_ir::{Block, Operation, Region, Result};

use super::{Writer, divergence::steers_apart};
use crate::gpu::planner::callee;

/// The threads that an operation, or anything that it runs, waits for.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Meeting {
    Nobody,
    Subgroup,
    Workgroup,
}

impl Writer<'_, '_> {
    pub(super) fn meeting(&mut self, operation: Operation) -> Meeting {
        // The entry that is made first ends a recursion of calls.
        if let Err(known) = self.meetings.try_insert(operation, Meeting::Nobody) {
            return *known.entry.get();
        }
        let (ir, name) = (self.ir, operation.name(self.ir));
        let called = operation.cast::<CallOperation>(ir).and_then(|call| callee(call, &mut self.symbols, ir).ok());
        let meeting = match name {
            "gpu.barrier" | "gpu.all_reduce" => Meeting::Workgroup,
            "gpu.shuffle" | "gpu.subgroup_reduce" => Meeting::Subgroup,
            _ if self.tiles.is_some() && name.starts_with("gpu.subgroup_mma_") => Meeting::Subgroup,
            _ => {
                let blocks = called.map_or(operation, |it| *it).regions(ir).iter().flat_map(|it| it.blocks(ir));
                blocks.map(|block| self.meeting_in(block)).max().unwrap_or(Meeting::Nobody)
            }
        };
        self.meetings.insert(operation, meeting);
        meeting
    }

    pub(super) fn meeting_in(&mut self, block: Block) -> Meeting {
        block.operations(self.ir).map(|it| self.meeting(it)).max().unwrap_or(Meeting::Nobody)
    }

    /// Whether threads may part on their way to a meeting. Nothing is known of the values in a called function.
    pub(super) fn needs_lockstep(&mut self, body: Region) -> bool {
        let ir = self.ir;
        body.walk(ir).any(|operation| {
            let is_fork = operation.is::<CallOperation>(ir)
                || self.divergent.as_ref().is_some_and(|values| steers_apart(operation, values, ir));
            let mut later_blocks = operation.parent_region(ir).into_iter().flat_map(|it| it.blocks(ir).skip(1));
            match operation.successors(ir) {
                _ if !is_fork => false,
                [] => self.meeting(operation) != Meeting::Nobody,
                _ => later_blocks.any(|block| self.meeting_in(block) != Meeting::Nobody),
            }
        })
    }

    /// Writes code for the threads for which `condition` holds, at a place that the whole workgroup reaches.
    pub(super) fn masked(&mut self, condition: &str, body: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let mask = self.variable("bool");
        line!(self, "{mask} = {condition};");
        self.under(mask, body)
    }

    fn under(&mut self, mask: String, body: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        line!(self, "if {mask} {{");
        self.mask = Some(mask);
        body(self)?;
        self.mask = None;
        line!(self, "}}");
        Ok(())
    }

    /// Writes code that the whole workgroup runs. It gets the condition that a thread is really there.
    pub(super) fn together<T>(&mut self, body: impl FnOnce(&mut Self, &str) -> Result<T>) -> Result<T> {
        let Some(mask) = self.mask.take() else { return body(self, "true") };
        line!(self, "}}");
        let result = body(self, &mask)?;
        line!(self, "if {mask} {{");
        self.mask = Some(mask);
        Ok(result)
    }

    /// Writes code that meets nobody, and so may branch as it likes.
    pub(super) fn alone(&mut self, body: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let mask = self.mask.take();
        let written = body(self);
        self.mask = mask;
        written
    }

    pub(super) fn when(&mut self, condition: &str, body: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        if self.mask.is_some() {
            return self.together(|writer, mask| writer.masked(&format!("{mask} && ({condition})"), body));
        }
        line!(self, "if {condition} {{");
        body(self)?;
        line!(self, "}}");
        Ok(())
    }

    /// A loop that [`Self::leave_if`] ends. In lockstep it turns until the last thread has left.
    pub(super) fn repeat(&mut self, body: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        if self.mask.is_none() {
            line!(self, "loop {{");
            body(self)?;
            line!(self, "}}");
            return Ok(());
        }
        self.together(|writer, outer| {
            let mask = writer.variable("bool");
            line!(writer, "{mask} = {outer};");
            line!(writer, "while least_in_workgroup(u32(!{mask}), thread) == 0u {{");
            writer.under(mask, body)?;
            line!(writer, "}}");
            Ok(())
        })
    }

    pub(super) fn leave_if(&mut self, condition: &str) {
        let Some(mask) = self.mask.clone() else { return line!(self, "if {condition} {{ break; }}") };
        line!(self, "{mask} = !({condition});");
        line!(self, "}}");
        line!(self, "if {mask} {{");
    }
}

//! Control flow under a mask: a variable that says whether a thread is at this place.
//!
//! While there is a mask, the text stands inside exactly one `if mask {`. A conditional closes that brace, and opens
//! one for each arm with a narrower mask. So all threads take every way, and only those under the mask do the work
//! there. That serves two ends.
//!
//! - A WGSL barrier must be reached by the whole workgroup. In *lockstep*, all that encloses the mask is uniform, so
//!   threads that have parted can still wait for each other.
//! - Conditionals do not nest, however deep they are in the IR. Drivers refuse or miscompile deep nesting.

use marlstone_ir::{Operation, Result};

use super::Writer;
use crate::gpu::{analysis::Scope, operator::Choice};

/// What the mask is there for.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Purpose {
    #[default]
    Lockstep,
    Flattening,
}

impl Writer<'_, '_> {
    pub(super) fn in_lockstep(&mut self, body: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        self.start_masking(Purpose::Lockstep, body)
    }

    pub(super) fn flattened(&mut self, body: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        self.start_masking(Purpose::Flattening, body)
    }

    fn start_masking(&mut self, purpose: Purpose, body: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let outer_purpose = std::mem::replace(&mut self.flow.purpose, purpose);
        let outer_hoists = std::mem::replace(&mut self.code.hoists_values, true);
        self.masked("true", body)?;
        self.flow.purpose = outer_purpose;
        self.code.hoists_values = outer_hoists;
        Ok(())
    }

    /// Writes an operation under the mask if that serves its purpose, and else as ordinary code inside its brace.
    pub(super) fn with_mask_if_needed(
        &mut self,
        operation: Operation,
        write: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let keeps_mask = match self.flow.purpose {
            Purpose::Lockstep => self.analyses.uniformity.scope(operation) != Scope::Thread,
            Purpose::Flattening => Choice::of(operation, self.ir).is_some_and(|choice| !choice.cases.is_empty()),
        };
        if keeps_mask { write(self) } else { self.alone(write) }
    }

    /// Writes code for the threads for which `condition` holds, at a place that the whole workgroup reaches.
    pub(super) fn masked(&mut self, condition: &str, body: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let mask = self.code.variable("bool");
        line!(self, "{mask} = {condition};");
        self.under(mask, body)
    }

    fn under(&mut self, mask: String, body: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        line!(self, "if {mask} {{");
        self.flow.mask = Some(mask);
        body(self)?;
        self.flow.mask = None;
        line!(self, "}}");
        Ok(())
    }

    /// Writes code that the whole workgroup runs. It gets the condition that a thread is really there.
    pub(super) fn together<T>(&mut self, body: impl FnOnce(&mut Self, &str) -> Result<T>) -> Result<T> {
        let Some(mask) = self.flow.mask.take() else { return body(self, "true") };
        line!(self, "}}");
        let result = body(self, &mask)?;
        line!(self, "if {mask} {{");
        self.flow.mask = Some(mask);
        Ok(result)
    }

    /// Writes code that waits for nobody, and so may branch as it likes.
    pub(super) fn alone(&mut self, body: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let mask = self.flow.mask.take();
        body(self)?;
        self.flow.mask = mask;
        Ok(())
    }

    pub(super) fn when(&mut self, condition: &str, body: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        if self.flow.mask.is_some() {
            return self.together(|writer, mask| writer.masked(&format!("{mask} & ({condition})"), body));
        }
        line!(self, "if {condition} {{");
        body(self)?;
        line!(self, "}}");
        Ok(())
    }

    /// A loop that [`Self::leave_if`] ends. In lockstep it turns until the last thread has left.
    pub(super) fn repeat(&mut self, body: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        if self.flow.mask.is_none() {
            line!(self, "loop {{");
            body(self)?;
            line!(self, "}}");
            return Ok(());
        }
        self.together(|writer, outer| {
            let mask = writer.code.variable("bool");
            line!(writer, "{mask} = {outer};");
            line!(writer, "while least_in_workgroup(u32(!{mask}), thread) == 0u {{");
            writer.under(mask, body)?;
            line!(writer, "}}");
            Ok(())
        })
    }

    pub(super) fn leave_if(&mut self, condition: &str) {
        let Some(mask) = self.flow.mask.clone() else { return line!(self, "if {condition} {{ break; }}") };
        line!(self, "{mask} = !({condition});");
        line!(self, "}}");
        line!(self, "if {mask} {{");
    }
}

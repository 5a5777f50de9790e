//! Letting each thread that reads a stretch of a module's functions work on them before it hands them over.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use marlstone_ir::{Arena, Block, Operation, Result, builtin::ModuleOperation};

use super::{OperationParser, Source, file};

/// Changes a block of unverified operations that use nothing from outside. It says false if it has spoilt them, and they
/// are then read again.
pub type Work<'w> = &'w (dyn Fn(Block, &mut Arena) -> bool + Sync);

/// What the readers of a file share.
pub(super) struct Treatment<'w> {
    work: Work<'w>,
    /// What does not suit one stretch will hardly suit the next.
    is_given_up: AtomicBool,
}

impl Treatment<'_> {
    pub(super) fn is_on(&self) -> bool {
        !self.is_given_up.load(Relaxed)
    }

    pub(super) fn give_up(&self) {
        self.is_given_up.store(true, Relaxed);
    }

    pub(super) fn apply(&self, items: Block, ir: &mut Arena) -> bool {
        (self.work)(items, ir)
    }
}

/// As [`parse_module`](super::parse_module), but the threads that read a long text do `work` on some of the operations
/// directly in the module, if that has no discardable attributes. Those operations are listed.
#[doc(hidden)]
pub fn parse_and_treat_module(ir: &mut Arena, source: Source, work: Work) -> Result<(ModuleOperation, Vec<Operation>)> {
    // The text may have to be read twice, and a second reading would give its resources other names.
    let has_resources = || memchr::memmem::find(source.text.as_bytes(), b"dense_resource").is_some();
    if !source.is_bytecode() && !has_resources() {
        let treatment = Treatment { work, is_given_up: AtomicBool::new(false) };
        let wrapper = file::empty_wrapper(ir, source);
        let body = wrapper.body(ir);
        let mut parser = OperationParser::new(ir, source);
        parser.treatment = Some(&treatment);
        let resources = parser.parse_top_level(body)?;
        let treated = std::mem::take(&mut parser.treated);
        drop(parser);
        wrapper.set_external_resources(ir, resources);
        let module = file::outermost_module(ir, wrapper);

        // Only the end of the text shows whether the first module is the only one, and has no attributes.
        let is_in_place = |item: &Operation| item.parent_operation(ir) == Some(*module);
        if treated.is_empty() || treated.iter().all(is_in_place) && !module.has_discardable_attributes(ir) {
            return Ok((module, treated));
        }
    }
    Ok((file::parse_module(ir, source)?, Vec::new()))
}

impl<'s> OperationParser<'s, '_> {
    /// The treatment, if the current block looks like the body of the file's module.
    pub(super) fn treatment_here(&self) -> Option<&'s Treatment<'s>> {
        let is_in_module = match &self.outer_partials[..] {
            [] => true,
            [owner] => {
                owner.state.definition() == ModuleOperation::definition()
                    && owner.state.discardable_attributes().is_empty()
            }
            _ => false,
        };
        self.treatment.filter(|_| is_in_module)
    }
}

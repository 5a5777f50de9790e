//! The mutable globals of one instance. They lie in one block, whose address compiled code finds in its call.

use std::ops::Range;

use marlstone_ir::{Diagnostic, Result};

use crate::{
    tensor::buffer::Buffer,
    translate::{Program, StateLayout},
};

/// What a new instance starts from.
#[derive(Default)]
pub(super) struct InitialState {
    length: usize,
    alignment: usize,
    /// The rest is zero, and so takes no memory until it is written.
    contents: Vec<(Range<usize>, Buffer)>,
}

pub(super) struct State {
    _memory: Buffer,
    pub(super) address: usize,
}

fn zeroed(length: usize) -> Result<Buffer> {
    Buffer::zeroed(length).ok_or_else(|| Diagnostic::error(format_args!("no memory for {length} bytes of globals")))
}

impl InitialState {
    pub(super) fn new(layout: &StateLayout, program: &Program) -> Result<Self> {
        let mut contents = Vec::new();
        for (offset, image) in layout.globals.iter().filter(|(_, image)| !program.starts_as_zeros(image)) {
            let mut buffer = zeroed(image.length)?;
            program.write_contents(image, &mut buffer.bytes_mut()[..image.length])?;
            contents.push((*offset..offset + image.length, buffer));
        }
        let alignment = layout.globals.iter().map(|(_, image)| image.alignment).max().unwrap_or(0);
        Ok(Self { length: layout.length, alignment, contents })
    }

    pub(super) fn instantiate(&self) -> Result<State> {
        let mut memory = zeroed(self.length.saturating_add(self.alignment))?;
        let padding = memory.bytes().as_ptr().addr().wrapping_neg() % self.alignment.max(1);
        let block = &mut memory.bytes_mut()[padding..];
        for (place, contents) in &self.contents {
            block[place.clone()].copy_from_slice(&contents.bytes()[..place.len()]);
        }
        Ok(State { address: block.as_mut_ptr().expose_provenance(), _memory: memory })
    }
}

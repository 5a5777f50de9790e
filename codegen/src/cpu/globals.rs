//! The memory of an executable's globals and constants.
//!
//! The small ones lie together in one block, so that they too get huge pages: a model streams through its weights, and
//! would otherwise wait on address translation. Even a constant is writable, so that a stray store cannot end the process.
//! A large resource that the code only reads is used where it lies, which may be a mapped file.

use std::sync::Arc;

use marlstone_ir::{Blob, Diagnostic, Result};

use super::linker::Linker;
use crate::{
    Tensor,
    tensor::buffer::{ALIGNMENT, Buffer, HUGE_PAGE},
    translate::{GlobalImage, Program},
};

/// It is only kept alive.
#[expect(dead_code, reason = "compiled code has the addresses")]
pub(super) struct Globals {
    block: Buffer,
    tensors: Vec<Tensor>,
    blobs: Vec<Arc<Blob>>,
}

impl Globals {
    /// Fills the globals, and tells the linker where they are.
    pub(super) fn place(images: &[GlobalImage], program: &mut Program, linker: &Linker) -> Result<Self> {
        let mut tensors = Vec::new();
        let mut blobs = Vec::new();
        let mut copied = Vec::new();
        for image in images {
            if let Some(bytes) = program.borrowed_contents(image) {
                linker.register(&image.symbol, bytes.cast());
            } else if image.length >= HUGE_PAGE
                && image.alignment <= ALIGNMENT
                && let Some(mut tensor) = program.take_contents(image)
            {
                linker.register(&image.symbol, tensor.bytes_mut().as_mut_ptr().cast());
                tensors.push(tensor);
            } else if image.length >= HUGE_PAGE
                && let Some(blob) = program.shared_contents(image)
                && (image.alignment <= ALIGNMENT || blob.bytes.as_ptr().addr().is_multiple_of(image.alignment))
            {
                linker.register(&image.symbol, blob.bytes.as_ptr().cast());
                blobs.push(blob);
            } else {
                copied.push(image);
            }
        }

        let room = |image: &GlobalImage| image.length.max(1).next_multiple_of(ALIGNMENT) + image.alignment - ALIGNMENT;
        let length = copied.iter().map(|image| room(image)).fold(0, usize::saturating_add);
        let Some(mut block) = Buffer::zeroed(length) else {
            let largest = copied.iter().max_by_key(|image| image.length);
            let fault = Diagnostic::error(format_args!("finds no memory for {length} bytes"));
            return Err(largest.iter().fold(fault, |fault, image| program.blame(image, fault)));
        };
        let mut rest = block.bytes_mut();
        for image in copied {
            let (memory, later) = rest.split_at_mut(room(image));
            let padding = memory.as_ptr().addr().wrapping_neg() % image.alignment;
            let memory = &mut memory[padding..];
            program.write_contents(image, &mut memory[..image.length])?;
            // What is copied is freed at once, so that there is never a second copy of all.
            program.take_contents(image);
            linker.register(&image.symbol, memory.as_mut_ptr().cast());
            rest = later;
        }
        Ok(Self { block, tensors, blobs })
    }
}

//! `llvm.alloca`. Cranelift's frames have a fixed size, so room that is large, of a varying size, or outside the entry
//! block comes from the heap. Those blocks are a list, each starting with the address of the one before.

use cranelift_codegen::ir::{condcodes::IntCC, types::I64};
use marlstone_ir::{Diagnostic, IntegerAttribute, Result, ensure};
use marlstone_llvm::AllocaOperation;

use super::layout::Sizes;
use crate::translate::{Translator, code::Reg};

const MAX_BYTES_IN_FRAME: u64 = 64 << 10;
/// That of the frame's room, and of `malloc`.
const NATURAL_ALIGNMENT: u64 = 16;

impl Translator<'_, '_, '_> {
    pub(super) fn begin_frame(&mut self) {
        self.newest_room = Some(self.code.stack_words(&[self.code.word(0)]));
    }

    fn newest_room(&self) -> Result<Reg> {
        self.newest_room.ok_or_else(|| Diagnostic::error("must stand in an llvm.func to be compiled"))
    }

    pub(super) fn llvm_alloca(&mut self, alloca: AllocaOperation) -> Result<Reg> {
        let (ir, code, size) = (self.ir, self.code, Sizes::default().of(alloca.elem_type(self.ir))?);
        let asked = alloca.attribute(ir, "alignment").and_then(|it| it.cast::<IntegerAttribute>());
        let alignment = size.alignment.max(asked.map_or(0, |it| it.to_u64()));
        ensure!(alignment.is_power_of_two() && alignment <= 1 << 32, "has an alignment that is no small power of two");
        let slack = code.word(alignment.saturating_sub(NATURAL_ALIGNMENT) as i64);
        let count = self.low_word(alloca.array_size(ir), false)?;
        let bytes = code.plus(code.times(count, code.word(size.bytes as i64)), slack);
        let newest = self.newest_room()?;
        let runs_once = alloca.parent_block(ir).is_some_and(|block| block.is_entry(ir));
        let start = match code.constant_of(bytes).filter(|&bytes| runs_once && bytes as u64 <= MAX_BYTES_IN_FRAME) {
            Some(bytes) => code.stack_room(bytes as usize),
            None => {
                let header = code.word(NATURAL_ALIGNMENT as i64);
                let block = self.call_import("malloc", &[code.plus(bytes, header)], Some(I64))[0];
                code.leave_if(code.icmp(IntCC::Equal, block, code.word(0)), || self.llvm_unreachable());
                code.store(code.load(I64, newest, 0), block, 0);
                code.store(block, newest, 0);
                code.plus(block, header)
            }
        };
        Ok(if alignment <= NATURAL_ALIGNMENT { start } else { code.mask(code.plus(start, slack), !(alignment - 1)) })
    }

    pub(super) fn save_frame(&self) -> Result<Reg> {
        Ok(self.code.load(I64, self.newest_room()?, 0))
    }

    /// Frees the blocks that are newer than a mark. The mark 0 is before them all.
    pub(super) fn restore_frame(&mut self, mark: Reg) -> Result<()> {
        let (code, newest) = (self.code, self.newest_room()?);
        let (test, release, done) = (code.block(&[]), code.block(&[]), code.block(&[]));
        code.jump(test, &[]);
        code.enter(test);
        let block = code.load(I64, newest, 0);
        code.branch(code.icmp(IntCC::Equal, block, mark), (done, &[]), (release, &[]));
        code.enter(release);
        code.store(code.load(I64, block, 0), newest, 0);
        self.call_import("free", &[block], None);
        code.jump(test, &[]);
        code.enter(done);
        Ok(())
    }
}

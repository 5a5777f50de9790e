//! `llvm.alloca`. Cranelift's frames have a fixed size, so room that is large, of a varying size, or outside the entry
//! block comes from the heap. Those blocks are a list, each starting with the address of the one before.

use cranelift_codegen::ir::{condcodes::IntCC, types::I64};
use marlstone_ir::{Arena, Diagnostic, IntegerAttribute, Result, ensure};
use marlstone_llvm::{AllocaOperation, DataLayout, LLVMFuncOperation};

use crate::translate::{Translator, code::Reg};

const MAX_BYTES_IN_FRAME: u64 = 64 << 10;
/// That of the frame's room, and of `malloc`.
const NATURAL_ALIGNMENT: u64 = 16;

/// What an allocation takes.
struct Room {
    element_bytes: u64,
    alignment: u64,
    /// All its bytes, if it goes in the frame.
    in_frame: Option<u64>,
}

impl Room {
    fn of(alloca: AllocaOperation, ir: &Arena) -> Result<Self> {
        let size = DataLayout::default().size(alloca.elem_type(ir))?;
        let asked = alloca.attribute(ir, "alignment").and_then(|it| it.cast::<IntegerAttribute>());
        let alignment = size.alignment.max(asked.map_or(0, |it| it.to_u64()));
        ensure!(alignment.is_power_of_two() && alignment <= 1 << 32, "has an alignment that is no small power of two");
        let runs_once = alloca.parent_block(ir).is_some_and(|block| block.is_entry(ir))
            && alloca.parent_operation(ir).is_some_and(|parent| parent.is::<LLVMFuncOperation>(ir));
        let count = alloca.array_size(ir).constant_integer(ir).and_then(|count| count.to_u64()).filter(|_| runs_once);
        let bytes = count
            .and_then(|count| count.checked_mul(size.stride)?.checked_add(alignment.saturating_sub(NATURAL_ALIGNMENT)));
        Ok(Self { element_bytes: size.stride, alignment, in_frame: bytes.filter(|&bytes| bytes <= MAX_BYTES_IN_FRAME) })
    }
}

impl Translator<'_, '_, '_> {
    /// Starts the list, if the function needs one.
    pub(super) fn begin_frame(&mut self, function: LLVMFuncOperation) -> Result<()> {
        let ir = self.ir;
        for alloca in function.walk(ir).filter_map(|operation| operation.cast::<AllocaOperation>(ir)) {
            if Room::of(alloca, ir).map_err(|error| alloca.blame(ir, error))?.in_frame.is_none() {
                self.newest_room = Some(self.code.stack_words(&[self.code.word(0)]));
                break;
            }
        }
        Ok(())
    }

    pub(super) fn end_frame(&mut self) {
        self.restore_frame(self.code.word(0));
    }

    pub(super) fn llvm_alloca(&mut self, alloca: AllocaOperation) -> Result<Reg> {
        let code = self.code;
        let Room { element_bytes, alignment, in_frame } = Room::of(alloca, self.ir)?;
        let slack = code.word(alignment.saturating_sub(NATURAL_ALIGNMENT) as i64);
        let start = match in_frame {
            Some(bytes) => code.stack_room(bytes as usize),
            None => {
                let newest =
                    self.newest_room.ok_or_else(|| Diagnostic::error("must stand in an llvm.func to be compiled"))?;
                let count = self.low_word(alloca.array_size(self.ir), false)?;
                let bytes = code.plus(code.times(count, code.word(element_bytes as i64)), slack);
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

    pub(super) fn save_frame(&self) -> Reg {
        self.newest_room.map_or_else(|| self.code.word(0), |newest| self.code.load(I64, newest, 0))
    }

    /// Frees the blocks that are newer than a mark. The mark 0 is before them all.
    pub(super) fn restore_frame(&mut self, mark: Reg) {
        let code = self.code;
        let Some(newest) = self.newest_room else { return };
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
    }
}

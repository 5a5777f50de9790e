//! `memref.alloca`. Cranelift's frames have a fixed size, so one that is large, of a varying size, or still needed when it
//! runs again comes from the heap.
//!
//! Each such operation has a word in the frame that starts a list of its blocks. A block begins with a header: the
//! address of the one before, and its own length. The list is freed when the function returns. If the operation's earlier
//! results are out of reach when it runs again, the list has one block, which is used again.

use cranelift_codegen::ir::{condcodes::IntCC, types::I64};
use marlstone_arith::MinSIOperation;
use marlstone_ir::{Arena, MemRefType, Operation, Result, Traits, Value};
use marlstone_memref::AllocaOperation;
use marlstone_support::{Mixed, MixedList, constant_integer};

use super::{Translator, allocation::alignment_of, code::Reg, representation::Numbers};

const MAX_BYTES_IN_FRAME: i64 = 16 << 10;
const FRAME_ALIGNMENT: u64 = 16;
/// It keeps the alignment of the heap.
const HEADER_BYTES: i64 = 64;
const LINK: i32 = 0;
const LENGTH: i32 = 8;

/// The blocks of one `memref.alloca`.
#[derive(Clone, Copy)]
pub(super) struct BlockList {
    /// Where the frame holds the address of the newest.
    head: Reg,
    /// The memref, or a view of it, can be handed out of its block.
    escapes: bool,
}

impl Translator<'_, '_, '_> {
    /// Starts a list for each `memref.alloca` in a function or outlined loop that may need one.
    pub(super) fn begin_allocas(&mut self, root: Operation) {
        let ir = self.ir;
        for alloca in root.walk(ir).filter_map(|operation| operation.cast::<AllocaOperation>(ir)) {
            let escapes = may_escape(alloca.memref(ir), ir);
            if escapes || most_bytes(alloca, ir).is_none_or(|bytes| bytes > MAX_BYTES_IN_FRAME) {
                let head = self.code.stack_words(&[self.code.word(0)]);
                self.allocas.insert(alloca, BlockList { head, escapes });
            }
        }
    }

    /// Frees all lists. A faulty program may return such a memref, whose memory then lasts until the call ends.
    pub(super) fn end_allocas(&mut self, returned: &[Value]) -> Result<()> {
        let mut kept = Vec::new();
        for &value in returned {
            if !self.allocas.is_empty() && value.ty(self.ir).is_shaped() && !value.ty(self.ir).is_vector() {
                kept.push(self.memref(value)?.base);
            }
        }
        for list in self.allocas.values().copied().collect::<Vec<_>>() {
            self.free_blocks(list, if list.escapes { &kept } else { &[] });
        }
        Ok(())
    }

    pub(super) fn alloca(&mut self, alloca: AllocaOperation) -> Result<()> {
        let code = self.code;
        let result = alloca.memref(self.ir);
        let sizes = self.sizes_of(result, alloca.dynamic_sizes(self.ir))?;
        let mut view = self.layout(result, &sizes)?;
        let list = self.allocas.get(&alloca).copied();
        let small = code.constant_of(view.length).or_else(|| most_bytes(alloca, self.ir));
        let small = small.filter(|bytes| (0..=MAX_BYTES_IN_FRAME).contains(bytes));
        let alignment = Some(alignment_of(*alloca, self.ir)).filter(|&it| it > FRAME_ALIGNMENT).unwrap_or(1);
        let slack = alignment.cast_signed() - 1;
        let start = match list.filter(|list| list.escapes || small.is_none()) {
            None => code.stack_room((small.unwrap_or_default() + slack) as usize),
            Some(list) => {
                let length = code.plus(view.length, code.word(HEADER_BYTES + slack));
                if list.escapes {
                    self.push_block(list, length)
                } else {
                    self.reuse_block(list, length)
                }
                code.plus(code.load(I64, list.head, 0), code.word(HEADER_BYTES))
            }
        };
        view.base = if slack == 0 { start } else { code.mask(code.plus(start, code.word(slack)), !(alignment - 1)) };
        self.bind_view(result, &view)
    }

    fn push_block(&mut self, list: BlockList, length: Reg) {
        let code = self.code;
        let block = self.allocate(length);
        code.store(code.load(I64, list.head, 0), block, LINK);
        code.store(length, block, LENGTH);
        code.store(block, list.head, 0);
    }

    /// Keeps the list's one block if that is long enough, and else replaces it.
    fn reuse_block(&mut self, list: BlockList, length: Reg) {
        let code = self.code;
        let [measure, replace, done] = [(); 3].map(|()| code.block(&[]));
        let block = code.load(I64, list.head, 0);
        code.branch(code.icmp(IntCC::Equal, block, code.word(0)), (replace, &[]), (measure, &[]));

        code.enter(measure);
        let fits = code.icmp(IntCC::UnsignedLessThanOrEqual, length, code.load(I64, block, LENGTH));
        code.branch(fits, (done, &[]), (replace, &[]));

        code.enter(replace);
        self.free_blocks(list, &[]);
        self.push_block(list, length);
        code.jump(done, &[]);
        code.enter(done);
    }

    /// Empties a list, and frees each block that holds none of the `kept` addresses.
    fn free_blocks(&mut self, list: BlockList, kept: &[Reg]) {
        let code = self.code;
        let [test, unlink, free, done] = [(); 4].map(|()| code.block(&[]));
        code.jump(test, &[]);

        code.enter(test);
        let block = code.load(I64, list.head, 0);
        code.branch(code.icmp(IntCC::Equal, block, code.word(0)), (done, &[]), (unlink, &[]));

        code.enter(unlink);
        code.store(code.load(I64, block, LINK), list.head, 0);
        let mut is_kept = code.truth(false);
        for &address in kept {
            let is_inside =
                code.icmp(IntCC::UnsignedLessThan, code.isub(address, block), code.load(I64, block, LENGTH));
            is_kept = code.either(is_kept, is_inside);
        }
        code.branch(is_kept, (test, &[]), (free, &[]));

        code.enter(free);
        self.free_address(block);
        code.jump(test, &[]);
        code.enter(done);
    }
}

fn may_escape(memref: Value, ir: &Arena) -> bool {
    let aliases = marlstone_lowering::aliases_of(memref, ir);
    aliases.iter().flat_map(|alias| alias.users(ir)).any(|user| user.has(ir, Traits::Terminator))
}

/// No less than its length, if each of its sizes is a constant or the lesser of a constant and something else.
fn most_bytes(alloca: AllocaOperation, ir: &Arena) -> Option<i64> {
    let ty = alloca.memref(ir).ty(ir).cast::<MemRefType>().filter(|ty| ty.has_identity_layout())?;
    let bound = |size: Mixed| match size {
        Mixed::Static(size) => Some(size),
        Mixed::Dynamic(size) => {
            size.defined_by::<MinSIOperation>(ir)?.operands(ir).iter().find_map(|&it| constant_integer(it, ir))
        }
    };
    let element = Numbers::of(ty.element_type()).ok()?.bytes() as i64;
    MixedList::new(ty.shape(), alloca.dynamic_sizes(ir))
        .iter()
        .try_fold(element, |bytes, size| bytes.checked_mul(bound(size)?.max(0)))
}
